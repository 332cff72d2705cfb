"""The state and the working copy that both tower defences build on."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

from companion.defence.campaign.evening import Evening
from companion.defence.campaign.hero import HeroRegister
from companion.defence.towers import Structure
from companion.defence.waves import Candidate, roll_wave
from companion.engine.errors import Refused
from companion.engine.model import IF_ANY, Frozen
from companion.engine.money import Money
from companion.engine.rules.events import Event, Noted
from companion.engine.rules.state import GameState, Result, Summary
from companion.engine.rules.statuses import Status
from companion.engine.rules.units import U, UnitsPlay, UnitsState
from companion.engine.table.news import Notice


class SwitchPutOff(Event):
    """A switch to app dice waits, because real dice may already have been rolled in this step."""

    reported: bool  # a real roll has been reported, so it is certain that they were

    def line(self) -> str:
        return "The app rolls from the next step"

    def notice(self) -> Notice:
        advice = ["It cannot know your misses, so finish this one with real dice"]
        if not self.reported:
            advice.append("If you have rolled none, switch again")
        return Notice("note", self.line(), ". ".join(advice))


class Ended(Event):
    """The game has been won or lost."""

    result: Result

    def line(self) -> str:
        return self.result.capitalize()


class Ending(Frozen):
    """How a game ended. In a game between people, `verdict` says who won."""

    result: Result
    verdict: str = ""


class Predecessor(Frozen):
    """Somebody whose seat was taken over, with what they had earned in it."""

    seat: str  # its id
    name: str
    kills: int
    bounty: Money


class WavePlan(Frozen):
    """Where a game's waves come from, and when they stop."""

    scale: int  # a rolled wave's power is this times its number
    waves: tuple[tuple[str, ...], ...]  # the set ones, as profile ids; any others are rolled
    wave_names: Annotated[tuple[str, ...], IF_ANY] = ()  # of the set waves, from the first
    last_wave: int | None  # None in an endless game

    def wave_name(self, number: int) -> str:
        """Return the name of the wave with this number, or "" if it has none."""
        if 1 <= number <= len(self.wave_names):
            return self.wave_names[number - 1]
        return ""


class DefenceState(UnitsState[U], Generic[U]):
    """What the states of both tower defences have, beyond their numbered units."""

    result: Result | None = None  # while it is set, play has stopped
    first_ending: Ending | None = None  # kept when the players play on
    markers: dict[str, tuple[Status, ...]] = {}  # by the id of a unit or a structure
    sitting_out: Annotated[tuple[str, ...], IF_ANY] = ()  # players' ids, sorted
    predecessors: Annotated[tuple[Predecessor, ...], IF_ANY] = ()  # earliest first
    evening: Annotated[Evening | None, IF_ANY] = None  # None unless it is a campaign's game
    heroes: Annotated[HeroRegister | None, IF_ANY] = None  # None if it has no heroes to record

    @property
    def structures(self) -> Mapping[str, Structure]:
        """The towers, traps and gates on the table, by id."""
        raise NotImplementedError

    def summary(self, progress: str, verdict: str = "", overrun: int = 0) -> Summary:
        """Return the game's summary. `overrun` counts the leaks since the last life was lost."""
        if overrun:
            progress = f"{progress} and {overrun} more lost"
        if ending := self.first_ending:
            return Summary(progress, ending.result, ending.verdict, played_on=not self.result)
        return Summary(progress, self.result, verdict)


def evening_of(state: GameState) -> Evening | None:
    """Return a game's place in a campaign, or None for any game that belongs to none."""
    return state.evening if isinstance(state, DefenceState) else None


S = TypeVar("S", bound=DefenceState[Any])


class DefencePlay(UnitsPlay[S, U]):
    """The working copy on which an action of either tower defence is played out."""

    def roll_wave(
        self, candidates: Sequence[Candidate], power: int, fit: bool = False
    ) -> tuple[str, ...]:
        """Roll a wave with the game's dice, and return its profiles' ids.

        With `fit`, it uses no more miniatures than are owned.
        """
        wave = roll_wave(candidates, power, partial(self.face, "waves"), fit=fit)
        return tuple(creep.id for creep in wave.creeps)

    def end(self, result: Result) -> None:
        self.set(result=result)
        self.tell(Ended(result=result))

    def play_on(self, verdict: str = "") -> None:
        """Let a game that has ended go on, and keep its first ending on record."""
        if not self.game.result:
            raise Refused("The game is still going.")
        first_ending = self.game.first_ending or Ending(result=self.game.result, verdict=verdict)
        self.set(result=None, first_ending=first_ending)
        self.tell(Noted(text="Playing on"))
