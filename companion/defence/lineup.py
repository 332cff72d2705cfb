"""A rolled wave that a game master then arranges: keeping, swapping and moving creeps."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from companion.defence.missed_power import why_power_is_missed
from companion.defence.waves import Candidate, Wave, roll_wave
from companion.engine import limits
from companion.engine.errors import OverLimit


class Place(NamedTuple):
    creep: Candidate
    kept: bool = False


class Lineup(NamedTuple):
    power: int = 0
    places: tuple[Place, ...] = ()
    # Once players have had a hand in it, the creeps are not to blame for a missed power.
    by_hand: bool = False

    @property
    def wave(self) -> Wave:
        return Wave(self.power, tuple(place.creep for place in self.places))

    def warning(self, candidates: Sequence[Candidate], *, fit: bool = False) -> str:
        """Return why the total is not the power, or nothing if it is."""
        total = self.wave.total
        if total == self.power or not self.by_hand:
            return why_power_is_missed(self.power, total, candidates, fit=fit)
        gap = f"{abs(total - self.power)} {'over' if total > self.power else 'short of'}"
        return f"With the creeps that you kept or swapped, the wave is {gap} power {self.power}."

    def rolled(
        self,
        candidates: Sequence[Candidate],
        power: int,
        roll: Callable[[int], int],
        *,
        fit: bool = False,
    ) -> "Lineup":
        """Kept creeps hold their places, and the rest of the power is rolled around them."""
        kept = [(index, place) for index, place in enumerate(self.places) if place.kept]
        if not kept:
            wave = roll_wave(candidates, power, roll, fit=fit)
            return Lineup(power, tuple(map(Place, wave.creeps)))
        if power > limits.WAVE_POWER:
            raise OverLimit(f"A wave's power can be at most {limits.WAVE_POWER:,}.")
        held = [place.creep for _, place in kept]
        rest = power - sum(creep.value for creep in held)
        pool = [c for c in _spare(candidates, held if fit else None) if c.value <= rest]
        drawn = roll_wave(pool, rest, roll, fit=fit).creeps if pool else ()
        whole = {creep.id: creep for creep in candidates}
        places = [Place(whole[creep.id]) for creep in drawn]
        for index, place in kept:
            places.insert(index, place)
        return Lineup(power, tuple(places), by_hand=True)

    def keeping(self, index: int, kept: bool = True) -> "Lineup":
        return self._with(index, Place(self.places[index].creep, kept))

    def swaps(
        self, index: int, candidates: Sequence[Candidate], *, fit: bool = False
    ) -> list[Candidate]:
        """What could take this place, the nearest in value first."""
        leaving = self.places[index].creep
        staying = [place.creep for at, place in enumerate(self.places) if at != index]
        spare = {c.id for c in _spare(candidates, staying if fit else None)} - {leaving.id}
        return sorted(
            (creep for creep in candidates if creep.id in spare),
            key=lambda creep: (abs(creep.value - leaving.value), creep.name.casefold()),
        )

    def swapped(self, index: int, creep: Candidate) -> "Lineup":
        return self._with(index, Place(creep, self.places[index].kept))._replace(by_hand=True)

    def moved(self, index: int, to: int) -> "Lineup":
        places = list(self.places)
        places.insert(max(0, to), places.pop(index))
        return self._replace(places=tuple(places))

    def _with(self, index: int, place: Place) -> "Lineup":
        return self._replace(places=(*self.places[:index], place, *self.places[index + 1 :]))


def _spare(candidates: Iterable[Candidate], taken: Sequence[Candidate] | None) -> list[Candidate]:
    """Those that can be fielded beside the `taken`, with the miniatures that are then left."""
    if taken is None:
        return [creep for creep in candidates if creep.models != 0]
    used: Counter[str] = Counter()
    for creep in taken:
        used.update({need.id: need.needed for need in creep.needs})
    left = (creep.restocked(lambda key, owned: owned - used[key]) for creep in candidates)
    return [creep for creep in left if creep.fits]
