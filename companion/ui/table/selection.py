"""What one device has chosen but not yet sent. None of it is dropped without a word."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from companion.engine.actions import Action, SwitchDice
from companion.engine.errors import WrongPhase
from companion.engine.state import State
from companion.session.open_game import OpenGame
from companion.storage.patches import Document
from companion.ui.reactive.live import Tap
from companion.ui.table.log import open_log
from companion.ui.table.seat import Seat


class Primary(NamedTuple):
    label: str
    tap: Tap


class Change(NamedTuple):
    """What has happened to the game since the selection last looked, on any device."""

    step: bool  # it is another turn or phase
    moment: bool  # that, or another question
    undone: bool


class Marks:
    """Marked units. Each mark holds for as long as it means what it did when it was made."""

    def __init__(self, meaning: Callable[[str], object]) -> None:
        """`meaning` is false for a unit that cannot have the mark."""
        self._meaning = meaning
        self._meant: dict[str, object] = {}

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(self._meant)

    def __contains__(self, key: str) -> bool:
        return key in self._meant

    def __len__(self) -> int:
        return len(self._meant)

    def set(self, keys: Iterable[str] = ()) -> None:
        self._meant = {key: self._meaning(key) for key in keys}

    def flip(self, key: str) -> None:
        self.set(flipped(self.keys, key))

    def drop_lapsed(self) -> bool:
        held = {k: meant for k, meant in self._meant.items() if meant and meant == self._meaning(k)}
        lapsed, self._meant = len(held) < len(self._meant), held
        return lapsed


# The selections of the devices at each game.
_AT: WeakKeyDictionary[OpenGame[Any], WeakSet["BaseSelection[Any]"]] = WeakKeyDictionary()


class BaseSelection(Generic[State]):
    # Attributes that outlast a restart: what the player has entered, and what it was entered for.
    entered: ClassVar[tuple[str, ...]] = ()
    context: ClassVar[tuple[str, ...]] = ()

    def __init__(self, seat: Seat[State]) -> None:
        self.seat, self.device = seat, seat.device
        self._moment, self._played = seat.open_game.moment, seat.open_game.played
        self._sending = False
        self._kept: Document = {}

    def follow(self, change: Change) -> None:
        """Drop whatever the game has overtaken. Marks look after themselves."""
        raise NotImplementedError

    def next_step(self) -> Primary:
        """The primary button, while the game is going."""
        raise NotImplementedError

    def reported(self) -> list[tuple[Action, Marks]]:
        """What the marks would tell the game, were they confirmed now."""
        return []

    @property
    def game(self) -> State:
        return self.seat.game

    @property
    def master(self) -> bool:
        return self.seat.player is None

    def arrive(self) -> None:
        """Takes up what this seat had entered, if the game has not moved on since."""
        open_game = self.seat.open_game
        _AT.setdefault(open_game, WeakSet()).add(self)
        kept = open_game.journal.timeline.entered.get(self.device.actor, {})
        if self._kept or kept.get("moment") != repr(open_game.moment):
            return
        self._kept = kept
        for name in (name for name in (*self.context, *self.entered) if name in kept):
            if isinstance(marks := getattr(self, name), Marks):
                marks.set(kept[name])
            else:
                setattr(self, name, _as_tuples(kept[name]))

    def leave(self) -> None:
        _AT.get(self.seat.open_game, WeakSet()).discard(self)

    def catch_up(self) -> None:
        open_game = self.seat.open_game
        moment, played = open_game.moment, open_game.played
        undone = played != self._played and bool(open_game.just_undone)
        change = Change(moment.step != self._moment.step, moment != self._moment, undone)
        self._moment, self._played = moment, played
        every = [marks for marks in vars(self).values() if isinstance(marks, Marks)]
        if [marks for marks in every if marks.drop_lapsed()] and not self._sending:
            self.device.say("The game has moved on, so a mark of yours no longer holds.")
        self.follow(change)
        self._keep()

    def _keep(self) -> None:
        def value(name: str) -> object:
            held = getattr(self, name)
            return held.keys if isinstance(held, Marks) else held

        kept: Document = {}
        if any(map(value, self.entered)):
            kept = {name: value(name) for name in (*self.context, *self.entered)}
            kept["moment"] = repr(self._moment)
        if kept != self._kept and not self._sending:
            self._kept = kept
            self.device.later(self.seat.open_game.keep_entered(self.device.actor, kept))

    async def send(self, action: Action, *spent: Marks) -> None:
        """`spent` are the marks that the action carries."""
        self._sending = True
        try:
            await self.seat.play(action)
            for marks in spent:
                marks.set()
        finally:
            self._sending = False

    async def move_on(self, action: Action, *spent: Marks) -> None:
        """Ends the step. What others have marked and not yet confirmed counts first."""
        self.seat.require(action)
        open_game, moment = self.seat.open_game, self.seat.open_game.moment
        waiting = [
            other for other in _AT.get(open_game, ()) if other is not self and other.reported()
        ]
        for other in waiting:
            await other.device.run(other.complete)
        if open_game.moment != moment:
            raise WrongPhase("Another player's marks came first, and have changed the game.")
        await self.send(action, *spent)

    async def complete(self) -> None:
        """Sends what is marked, and says so."""
        for action, marks in self.reported():
            await self.send(action, marks)
            if step := self.seat.open_game.to_undo:
                self.device.say(f"Your marks were counted: {step.label}.")

    async def switch_dice(self) -> None:
        await self.seat.play(SwitchDice(app_dice=not self.game.app_dice))

    def primary(self) -> Primary:
        self.catch_up()
        if not self.seat.open_game.is_over:
            return self.next_step()
        if self.master:
            return Primary("Finish, and go home", partial(self.device.go, "/"))
        return Primary("Game over: see the log", partial(open_log, self.seat))

    def pick(self, choice: str, value: object) -> None:
        setattr(self, choice, value)


def _as_tuples(value: object) -> object:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value


def flipped(marks: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in marks if other != key) if key in marks else (*marks, key)
