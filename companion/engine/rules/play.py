"""The working copy on which one action is played out."""

from collections.abc import Container
from typing import Any, Generic

from companion.engine.errors import Refused
from companion.engine.model import Changes, replaced
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.dice import roll
from companion.engine.rules.events import Corrected, Event, Noted
from companion.engine.rules.state import Outcome, State


class BasePlay(Generic[State]):
    """Collects events while `game` is replaced step by step. A refusal just drops it."""

    # While this is off, as in a forecast, a handler may leave out an event that only people read:
    # a roll, a wound, a payment. It must never decide anything else.
    logged = True
    _counted: dict[str, int] | None = None

    def __init__(self, game: State, action: Action | None = None) -> None:
        self.game = game
        self.events: list[Event] = []

    def outcome(self, label: str) -> Outcome[State]:
        return Outcome(self.game, tuple(self.events), label)

    def set(self, **changes: Changes[State]) -> None:
        self.game = replaced(self.game, changes)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def corrected(self, what: str, old: object, new: object) -> str:
        """Logs a correction, and gives its label for undo."""
        if old == new:
            raise Refused(f"No change: {what} stays at {old}.")
        self.tell(Corrected(what=what, old=str(old), new=str(new)))
        return f"Correct {what}"

    def face(self, stream: str, sides: int) -> int:
        """The app rolls one die."""
        dice = self.game.dice
        if dice.thrown is not self._counted:  # one copy counts all the rolls of this action
            self._counted = dict(dice.thrown)
            self.set(dice=replaced(dice, {"thrown": self._counted}))
        return roll(dice.seed, self._counted, stream, sides)


def switch_dice(play: BasePlay[Any], action: SwitchDice) -> str:
    play.set(app_dice=action.app_dice)
    play.tell(Noted(text=f"The {'app rolls' if action.app_dice else 'players roll'} from now on"))
    return f"Switch to {'app' if action.app_dice else 'real'} dice"


def require_within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refused(f"{what} must be from {least:,} to {most:,}.")


def require_profile(profile: str, profiles: Container[str]) -> None:
    if profile not in profiles:
        raise Refused("That profile is not in this game.")
