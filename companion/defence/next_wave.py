"""Putting a gentler or a fiercer wave in the place of the one that comes next.

Finding such a wave takes simulated games (`analysis/tuning/next_wave.py`), and the real game may
move on meanwhile. So the action carries both the new wave and the `Matchup` that it was found for,
and is refused in any other.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from companion.defence.play import DefencePlay, WavePlan
from companion.defence.waves import Candidate
from companion.engine import limits
from companion.engine.errors import Refused, WrongPhase, refuse
from companion.engine.model import Frozen, clean_name
from companion.engine.rules.actions import Action
from companion.engine.rules.events import Noted
from companion.engine.words import tallied

Direction = Literal["gentler", "fiercer"]

OUT_OF_DATE = "The wave or the towers have changed since that was worked out. Ask again."


class Matchup(Frozen):
    """The next wave, and the defence that stands against it."""

    number: int
    creeps: tuple[str, ...]  # profile ids, in order
    towers: tuple[tuple[str, str, int], ...]  # each structure's id, profile and level, sorted


class ChangeWave(Action):
    """Make the next wave gentler or fiercer. Only the game master may."""

    matchup: Matchup  # as it stood when the new wave was worked out
    direction: Direction
    creeps: tuple[str, ...]  # the new wave's profile ids, in order
    name: str = ""  # the new wave's


class NextWave(NamedTuple):
    """A game's next wave, and the bounds within which it may be changed."""

    matchup: Matchup
    plan: WavePlan
    candidates: Mapping[str, Candidate]  # every creep of the roster, by id
    free: Mapping[str, int]  # the miniatures that one lane may use, by each counted profile's id

    @property
    def number(self) -> int:
        return self.matchup.number

    @property
    def creeps(self) -> tuple[str, ...]:
        return self.matchup.creeps

    @property
    def name(self) -> str:
        return self.plan.wave_name(self.number)

    @property
    def boss(self) -> str | None:
        """The id of the last wave's dearest creep, or None in any other wave."""
        if self.number != self.plan.last_wave:
            return None
        owned = [key for key in self.creeps if self.candidates[key].models != 0]
        return max(owned, key=lambda key: self.candidates[key].value, default=None)

    @property
    def stand_ins(self) -> tuple[tuple[str, ...], ...]:
        """The set waves of a scenario that ends with this wave, in which to simulate it."""
        return (self.creeps,) * self.number

    def in_words(self, creeps: Sequence[str]) -> str:
        return tallied(self.candidates[key].name for key in creeps)

    def why_not(self, creeps: Sequence[str]) -> str:
        """Return why these creeps may not take the wave's place, or "" if they may."""
        if not creeps:
            return "A wave cannot be empty."
        if any(key not in self.candidates for key in creeps):
            return "This game has no such creep."
        if self.boss and self.boss not in creeps:
            return f"The last wave keeps its boss, {self.candidates[self.boss].name}."
        if self.power_of(creeps) > max(limits.WAVE_POWER, self.power_of(self.creeps)):
            return f"A wave can have a power of at most {limits.WAVE_POWER:,}."
        # The wave may be short of some miniature as it is. It must only be made no shorter.
        needed_before = self._miniatures(self.creeps)
        for key, needed in self._miniatures(creeps).items():
            if needed > max(needed_before[key], self.free.get(key, 0)):
                return f"Too few miniatures are free for {self.candidates[key].name}."
        return ""

    def power_of(self, creeps: Sequence[str]) -> int:
        return sum(self.candidates[key].value for key in creeps)

    def _miniatures(self, creeps: Sequence[str]) -> Counter[str]:
        """Return the miniatures that these creeps and their children take, where counted."""
        taken: Counter[str] = Counter()
        for key in creeps:
            for need in self.candidates[key].needs:
                taken[need.id] += need.needed
        return taken


def accept_change(play: DefencePlay[Any, Any], wave: NextWave, action: ChangeWave) -> str:
    """Check a change, put it in the plan and the log, and return the label for undo.

    The caller must then put the new creeps where its game keeps the coming wave.
    """
    if action.matchup != wave.matchup:
        raise WrongPhase(OUT_OF_DATE)
    if action.creeps == wave.creeps:
        raise Refused("No change: the wave stays as it is.")
    refuse(wave.why_not(action.creeps))
    name = clean_name(action.name) if action.name else ""
    play.set(plan=_with_set_wave(wave.plan, wave.number, action.creeps, name))
    line = (
        f"Wave {wave.number} was made {action.direction}:"
        f" {wave.in_words(action.creeps)}, in place of {wave.in_words(wave.creeps)}"
    )
    play.tell(Noted(text=line))
    return f"Make wave {wave.number} {action.direction}"


def forget_name(play: DefencePlay[Any, Any], number: int) -> None:
    """Take its name from a wave that is rolled anew, since that told of other creeps."""
    plan: WavePlan = play.game.plan
    if plan.wave_name(number):
        play.set(plan=_with_set_wave(plan, number, plan.waves[number - 1], name=""))


def _with_set_wave(plan: WavePlan, number: int, creeps: tuple[str, ...], name: str) -> WavePlan:
    """Return the plan with this in a set wave's place. A rolled wave is no part of the plan."""
    waves = list(plan.waves)
    names = list(plan.wave_names)
    if number <= len(waves):
        waves[number - 1] = creeps
    if number <= len(names):
        names[number - 1] = name
    return plan.replace(waves=tuple(waves), wave_names=tuple(names))
