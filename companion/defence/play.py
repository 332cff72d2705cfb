"""The state and the working copy that both tower defences build on."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from companion.defence.towers import Structure
from companion.defence.waves import Candidate, roll_wave
from companion.engine.errors import Refused
from companion.engine.model import Frozen
from companion.engine.rules.events import Event, Noted
from companion.engine.rules.state import Result, Summary
from companion.engine.rules.units import NamedMarker, U, UnitsPlay, UnitsState
from companion.engine.table.news import Notice


class SwitchPutOff(Event):
    reported: bool

    def line(self) -> str:
        return "The app rolls from the next step"

    def notice(self) -> Notice:
        why = "It cannot know your misses, so finish this one with real dice"
        sooner = "" if self.reported else ". If you have rolled none, switch again"
        return Notice("note", self.line(), why + sooner)


class Ended(Event):
    result: Result

    def line(self) -> str:
        return self.result.capitalize()


class Ending(Frozen):
    result: Result
    verdict: str = ""


class DefenceState(UnitsState[U], Generic[U]):
    result: Result | None = None  # while it is set, play has stopped
    first_ending: Ending | None = None  # kept when the players play on
    markers: dict[str, tuple[NamedMarker, ...]] = {}  # by the id of a unit or a structure

    @property
    def structures(self) -> Mapping[str, Structure]:
        raise NotImplementedError

    def summary(self, progress: str, verdict: str = "", overrun: int = 0) -> Summary:
        progress += f" and {overrun} more lost" * bool(overrun)
        if first := self.first_ending:
            return Summary(progress, first.result, first.verdict, played_on=not self.result)
        return Summary(progress, self.result, verdict)


S = TypeVar("S", bound=DefenceState[Any])


class DefencePlay(UnitsPlay[S, U]):
    def roll_wave(
        self, candidates: Sequence[Candidate], power: int, fit: bool = False
    ) -> tuple[str, ...]:
        wave = roll_wave(candidates, power, partial(self.face, "waves"), fit=fit)
        return tuple(creep.id for creep in wave.creeps)

    def end(self, result: Result) -> None:
        self.set(result=result)
        self.tell(Ended(result=result))

    def play_on(self, verdict: str = "") -> None:
        if not self.game.result:
            raise Refused("The game is still going.")
        first = self.game.first_ending or Ending(result=self.game.result, verdict=verdict)
        self.set(result=None, first_ending=first)
        self.tell(Noted(text="Playing on"))
