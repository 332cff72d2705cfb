"""The wave roller's model: waves that are rolled with no game, and then arranged by hand.

A `Pool` is what may be rolled. A `RolledWave` is one wave, whose creeps can be kept, swapped,
moved and ticked off. A `WaveRun` is one collection's settings with all its waves so far. The last
two are stored, so they name creeps by id and look them up in the pool as it is today.
"""

from collections import Counter
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from companion.defence.scenario import Scale
from companion.defence.waves import Candidate, Wave, check_power, roll_wave, shortfall
from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.model import Count, Frozen

Roll = Callable[[int], int]  # takes a number of sides, and returns a face


@dataclass(frozen=True, kw_only=True)
class Pool:
    """A collection's creeps, and the terms on which a wave is rolled from them."""

    creeps: Mapping[str, Candidate]  # by id
    left_out: Collection[str] = ()  # the ids of those that are never rolled
    fit: bool = False  # whether a wave may need no more miniatures than are owned
    noun: str = "creep"  # what the game calls one of them

    @property
    def owned(self) -> list[Candidate]:
        """The creeps that have a miniature."""
        return [creep for creep in self.creeps.values() if creep.models != 0]

    @property
    def picked(self) -> list[Candidate]:
        """The creeps that a roll may bring."""
        return [creep for creep in self.owned if creep.id not in self.left_out]

    def spare(self, creeps: Sequence[Candidate], beside: Sequence[Candidate]) -> list[Candidate]:
        """Return those of `creeps` for which miniatures are left, in a wave that has `beside`."""
        if not self.fit:
            return list(creeps)
        in_use: Counter[str] = Counter()
        for creep in beside:
            in_use.update({need.id: need.needed for need in creep.needs})
        restocked = (creep.restocked(lambda key, owned: owned - in_use[key]) for creep in creeps)
        return [creep for creep in restocked if creep.fits]


class Entrant(Frozen):
    """One creep in a wave."""

    profile: str
    placed: bool = False  # its miniature is on the table
    kept: bool = False  # it stays in its place when the wave is rolled again


class RolledWave(Frozen):
    """One wave in the roller. Its *power* is the total value that its creeps should come to."""

    number: Scale = 1  # its place in the game: wave 1, wave 2 and so on
    power: Scale
    entrants: tuple[Entrant, ...] = ()  # in their order of entry
    # Whether players have kept or swapped a creep, which then explains a total that is not `power`.
    by_hand: bool = False

    @property
    def profiles(self) -> tuple[str, ...]:
        """The ids of its creeps, in order."""
        return tuple(entrant.profile for entrant in self.entrants)

    def wave(self, pool: Pool) -> Wave:
        """Return it with its creeps looked up."""
        return Wave(self.power, tuple(pool.creeps[key] for key in self.profiles))

    def rolled(self, pool: Pool, power: int, roll: Roll) -> Self:
        """Return it rolled afresh. Kept creeps hold their places, and count towards the power."""
        check_power(power)
        if not pool.owned:
            raise BadInput(f"There is no {pool.noun} with a miniature to roll a wave from.")
        if not pool.picked:
            raise BadInput(f"Pick at least one {pool.noun} to roll a wave from.")
        kept_by_index = {
            index: entrant for index, entrant in enumerate(self.entrants) if entrant.kept
        }
        if kept_by_index:
            staying = [pool.creeps[entrant.profile] for entrant in kept_by_index.values()]
            drawn = _roll_beside(staying, pool, power, roll)
        else:
            drawn = roll_wave(pool.picked, power, roll, fit=pool.fit).creeps
        entrants = [Entrant(profile=creep.id) for creep in drawn]
        for index, entrant in kept_by_index.items():
            entrants.insert(index, entrant)
        return self.replace(power=power, entrants=tuple(entrants), by_hand=bool(kept_by_index))

    def why_power_is_missed(self, pool: Pool) -> str:
        """Return why its total is not its power, or "" if it is.

        Values and counts may have changed since it was rolled, so the pool is blamed only if
        rolling from it today would give the same total.
        """
        power = self.power
        total = self.wave(pool).total
        if total == power:
            return ""
        if self.by_hand:
            cause = f"With the {pool.noun}s that you kept or swapped"
            if total > power:
                return f"{cause}, the wave is {total - power} over power {power}."
            return f"{cause}, the wave is {power - total} short of power {power}."
        if pool.picked:
            # The dice decide which creeps come, not what they add up to.
            fresh = roll_wave(pool.picked, power, lambda _sides: 1, fit=pool.fit)
            if fresh.total == total:
                return shortfall(power, total, pool.noun)
        return f"With the {pool.noun}s as they are now, this wave comes to {total}, not {power}."

    def swaps(self, index: int, pool: Pool) -> list[Candidate]:
        """Return the creeps that could take this place, the nearest in value first."""
        staying = list(self.wave(pool).creeps)
        leaving = staying.pop(index)
        spare_ids = {creep.id for creep in pool.spare(pool.owned, staying)} - {leaving.id}
        return sorted(
            (creep for creep in pool.owned if creep.id in spare_ids),
            key=lambda creep: (abs(creep.value - leaving.value), creep.name.casefold()),
        )

    def swapped(self, index: int, profile: str) -> Self:
        """Return it with a creep of this profile in place of the one at `index`."""
        newcomer = Entrant(profile=profile, kept=self.entrants[index].kept)
        return self._with_entrant(index, newcomer).replace(by_hand=True)

    def with_kept_flipped(self, index: int) -> Self:
        entrant = self.entrants[index]
        return self._with_entrant(index, entrant.replace(kept=not entrant.kept))

    def with_placed_flipped(self, index: int) -> Self:
        entrant = self.entrants[index]
        return self._with_entrant(index, entrant.replace(placed=not entrant.placed))

    def moved(self, index: int, to: int) -> Self:
        """Return it with one creep in another place. A place beyond either end means that end."""
        entrants = list(self.entrants)
        entrant = entrants.pop(index)
        entrants.insert(max(0, to), entrant)
        return self.replace(entrants=tuple(entrants))

    def among(self, known_ids: Container[str]) -> Self:
        """Return it without the creeps whose profiles have been deleted."""
        remaining = tuple(entrant for entrant in self.entrants if entrant.profile in known_ids)
        return self.replace(entrants=remaining)

    def _with_entrant(self, index: int, entrant: Entrant) -> Self:
        entrants = list(self.entrants)
        entrants[index] = entrant
        return self.replace(entrants=tuple(entrants))


def _roll_beside(
    staying: Sequence[Candidate], pool: Pool, power: int, roll: Roll
) -> Sequence[Candidate]:
    """Roll the part of the power that the staying creeps leave, which may be none of it."""
    power_left = power - sum(creep.value for creep in staying)
    affordable = [creep for creep in pool.spare(pool.picked, staying) if creep.value <= power_left]
    if not affordable:
        return ()
    return roll_wave(affordable, power_left, roll, fit=pool.fit).creeps


class WaveRun(Frozen):
    """How one collection's waves are rolled, and those that have been."""

    scale: Scale
    by_scale: bool = True  # whether a wave's power is scale × number, rather than `set_power`
    set_power: Scale = 10
    fit: bool | None = None  # as `Pool.fit`; None leaves it to the kind of collection
    left_out: tuple[str, ...] = ()  # as `Pool.left_out`
    waves: tuple[RolledWave, ...] = ()  # in the order in which they were first rolled
    at: Count = 0  # the index of the wave in hand, which is the one on screen

    @property
    def wave(self) -> RolledWave:
        """The wave in hand."""
        return self.waves[self.at]

    def power(self, number: int) -> int:
        """Return the power at which the wave with this number would be rolled."""
        if self.by_scale:
            return min(self.scale * number, limits.WAVE_POWER)
        return self.set_power

    def with_wave(self, wave: RolledWave) -> Self:
        """Return it with the wave in hand replaced."""
        waves = list(self.waves)
        waves[self.at] = wave
        return self.replace(waves=tuple(waves))

    def rolled_again(self, pool: Pool, roll: Roll) -> Self:
        return self.with_wave(self.wave.rolled(pool, self.power(self.wave.number), roll))

    def at_number(self, number: int, pool: Pool, roll: Roll) -> Self:
        """Return it with that wave in hand, which is rolled if it has not been yet."""
        for index, wave in enumerate(self.waves):
            if wave.number == number:
                return self.replace(at=index)
        fresh = RolledWave(number=number, power=self.power(number))
        longer = self.replace(waves=(*self.waves, fresh), at=len(self.waves))
        return longer.rolled_again(pool, roll)

    def started_again(self, pool: Pool, roll: Roll) -> Self:
        """Return its settings with only a first wave, which is empty if nothing can be rolled."""
        first_wave = RolledWave(power=self.power(1))
        if pool.picked:
            first_wave = first_wave.rolled(pool, first_wave.power, roll)
        return self.replace(waves=(first_wave,), at=0)

    def among(self, known_ids: Container[str]) -> Self:
        """Return it without the creeps whose profiles have been deleted."""
        waves = tuple(wave.among(known_ids) for wave in self.waves)
        last = max(0, len(waves) - 1)
        return self.replace(waves=waves, at=min(self.at, last))
