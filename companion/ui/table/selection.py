"""What one device has chosen but not yet sent, and how long that lasts."""

from collections.abc import Callable
from typing import Generic, NamedTuple

from companion.engine.state import Moment, State
from companion.ui.table.orders import open_log
from companion.ui.table.seat import Seat


class Primary(NamedTuple):
    label: str
    tap: Callable[[Moment], object]  # is given the moment that the button showed


class Change(NamedTuple):
    """What has happened to the game since the selection last looked, on any device."""

    step: bool  # it is another turn or phase
    moment: bool  # that, or another question
    undone: bool


class BaseSelection(Generic[State]):
    def __init__(self, seat: Seat[State]) -> None:
        self.seat, self.device = seat, seat.device
        self._moment, self._seq = seat.open_game.moment, seat.open_game.journal.next_seq

    def follow(self, change: Change) -> None:
        """Drop whatever the game has overtaken."""
        raise NotImplementedError

    def next_step(self) -> Primary:
        """The primary button, while the game is going."""
        raise NotImplementedError

    @property
    def game(self) -> State:
        return self.seat.game

    @property
    def master(self) -> bool:
        return self.seat.player is None

    def catch_up(self) -> None:
        open_game = self.seat.open_game
        moment, seq = open_game.moment, open_game.journal.next_seq
        undone = seq != self._seq and bool(open_game.just_undone)
        change = Change(moment.step != self._moment.step, moment != self._moment, undone)
        self._moment, self._seq = moment, seq
        self.follow(change)

    def primary(self) -> Primary:
        self.catch_up()
        if not self.seat.open_game.is_over:
            return self.next_step()
        if self.master:
            return Primary("Finish, and go home", lambda _: self.device.go("/"))
        return Primary("Game over: see the log", lambda _: open_log(self.seat))

    def pick(self, choice: str, value: object) -> None:
        setattr(self, choice, value)


def flipped(marks: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in marks if other != key) if key in marks else (*marks, key)
