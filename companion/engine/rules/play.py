"""The working copy on which one action is played out.

A state is frozen, so each `set` makes a copy of it. Copies are most of what an action costs, and a
forecast plays tens of thousands of actions: where changes belong together, make them in one `set`.
"""

from collections.abc import Container
from typing import Any, Generic

from companion.engine.errors import Refused
from companion.engine.model import Changes, replaced
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.dice import Dice, roll
from companion.engine.rules.events import Corrected, Event, Noted
from companion.engine.rules.state import Outcome, State


class BasePlay(Generic[State]):
    """One action in progress: the state so far, in `game`, and the events so far.

    If the action is refused, this is thrown away, so nothing has to be rolled back.
    """

    # While this is off, as in a forecast, a handler may leave out an event that only people read:
    # a roll, a wound, a payment. It must never decide anything else.
    logged = True
    # This action's own copy of the dice, once it has rolled. It joins the game with the next
    # change, or in the outcome, which saves a copy of the game.
    _dice: Dice | None = None

    def __init__(self, game: State, action: Action | None = None) -> None:
        self.game = game
        self.events: list[Event] = []

    def outcome(self, label: str) -> Outcome[State]:
        """Return the finished state with its events, under this label for undo."""
        if self._dice is not None and self.game.dice is not self._dice:
            self.set()  # with no changes, this only puts the rolled dice into the game
        return Outcome(self.game, tuple(self.events), label)

    def set(self, **changes: Changes[State]) -> None:
        """Change these fields of the game."""
        fields: dict[str, Any] = changes
        if self._dice is not None:
            fields["dice"] = self._dice
        self.game = replaced(self.game, fields)

    def tell(self, event: Event) -> None:
        """Add an event to the log."""
        self.events.append(event)

    def corrected(self, what: str, old: object, new: object) -> str:
        """Log a correction and return its label for undo, or refuse one that changes nothing."""
        if old == new:
            raise Refused(f"No change: {what} stays at {old}.")
        self.tell(Corrected(what=what, old=str(old), new=str(new)))
        return f"Correct {what}"

    def face(self, stream: str, sides: int) -> int:
        """Roll one of the app's dice, from the named stream, and return its face."""
        dice = self._dice
        if dice is None:
            before = self.game.dice
            dice = Dice(seed=before.seed, thrown=dict(before.thrown))
            self._dice = dice
        return roll(dice.seed, dice.thrown, stream, sides)


def switch_dice(play: BasePlay[Any], action: SwitchDice) -> str:
    """Change who rolls the dice from now on, and return the label for undo."""
    play.set(app_dice=action.app_dice)
    if action.app_dice:
        play.tell(Noted(text="The app rolls from now on"))
        return "Switch to app dice"
    play.tell(Noted(text="The players roll from now on"))
    return "Switch to real dice"


def require_within(what: str, value: int, least: int, most: int) -> None:
    """Refuse a value that is out of bounds. `what` names it, and opens the message."""
    if not least <= value <= most:
        raise Refused(f"{what} must be from {least:,} to {most:,}.")


def require_profile(profile: str, profiles: Container[str]) -> None:
    """Refuse the id of a profile that is not among these."""
    if profile not in profiles:
        raise Refused("That profile is not in this game.")
