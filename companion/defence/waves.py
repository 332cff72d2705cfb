"""The wave generator that both tower defences use."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from heapq import nlargest
from operator import sub
from typing import NamedTuple

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.table.news import Notice


class Need(NamedTuple):
    """Miniatures of one profile, of which only so many are owned."""

    id: str
    needed: int
    owned: int


class Candidate(NamedTuple):
    id: str
    name: str
    value: int
    models: int | None  # miniatures owned; None is as many as needed
    brings: tuple[Need, ...] = ()  # for its children, and theirs

    @property
    def needs(self) -> tuple[Need, ...]:
        return self.brings if self.models is None else (Need(self.id, 1, self.models), *self.brings)

    @property
    def fits(self) -> bool:
        """Whether there are miniatures for one of it."""
        return all(need.needed <= need.owned for need in self.needs)

    def restocked(self, owned: Callable[[str, int], int]) -> "Candidate":
        """With other numbers owned. `owned` is given a profile's id and its number so far."""
        return self._replace(
            models=None if self.models is None else owned(self.id, self.models),
            brings=tuple(need._replace(owned=owned(need.id, need.owned)) for need in self.brings),
        )


class Wave(NamedTuple):
    power: int
    creeps: tuple[Candidate, ...]

    @property
    def total(self) -> int:
        return sum(creep.value for creep in self.creeps)


def shortfall(power: int, total: int, unit: str = "creep") -> str:
    """Why a wave does not add up to its power, or nothing if it does."""
    if total < power:
        return f"These {unit}s cannot make power {power}, so the wave is {total} of {power}."
    if total > power:
        return f"Every {unit} is worth more than power {power}, so the wave is one of the cheapest."
    return ""


def roll_wave(
    candidates: Sequence[Candidate], power: int, roll: Callable[[int], int], *, fit: bool = False
) -> Wave:
    """Draw creeps, uniformly among those that leave the rest of the power reachable.

    `roll(n)` gives a face from 1 to n. With `fit`, the wave and its children need no more
    miniatures than are owned, unless no creep's children fit even alone.
    """
    if power < 1:
        raise BadInput("A wave's power must be at least 1.")
    if power > limits.WAVE_POWER:
        raise OverLimit(f"A wave's power can be at most {limits.WAVE_POWER:,}.")
    owned = sorted(c for c in candidates if c.models != 0)
    if not owned:
        raise BadInput("There is no creep with a miniature to roll a wave from.")
    fitting = [c for c in owned if c.fits] if fit else []
    least = min(c.value for c in fitting or owned)
    if least > power:
        cheapest = [c for c in fitting or owned if c.value == least]
        return Wave(power, (cheapest[roll(len(cheapest)) - 1],))

    pool = [c for c in owned if c.value <= power]
    box = _Box(pool) if fitting and any(c.brings for c in pool) else None
    left = {c.id: c.models if fit and c.models else power for c in pool}
    stock: Counter[int] = Counter()
    for candidate in pool:
        stock[candidate.value] += left[candidate.id]
    totals = _totals(stock, power)
    rest = (box.totals(power) if box else totals).bit_length() - 1
    drawn = []
    while rest and pool:
        pick = pool[roll(len(pool)) - 1]
        stock[pick.value] -= 1
        after = rest - pick.value
        if after >= 0 and (_totals(stock, after) if fit else totals) >> after & 1:
            if box and not box.take(pick, after):
                stock[pick.value] -= left[pick.id] - 1
                pool.remove(pick)
                continue
            drawn.append(pick)
            rest = after
            left[pick.id] -= 1
            if not left[pick.id]:
                pool.remove(pick)
        else:
            # A value that leads nowhere now never will, so drawing again stays uniform.
            del stock[pick.value]
            pool = [c for c in pool if c.value != pick.value]
    return Wave(power, tuple(drawn))


class _Box:
    """The miniatures that are left, where parents draw on the same ones as other creeps."""

    def __init__(self, pool: Sequence[Candidate]) -> None:
        self.left = {need.id: need.owned for creep in pool for need in creep.needs}
        self._parents = [creep for creep in pool if creep.brings and creep.fits]
        self._others = [creep for creep in pool if not creep.brings]
        self._shared = sorted({need.id for creep in self._parents for need in creep.brings})
        # An exact answer is a knapsack of many dimensions. Past this many ways of sharing out the
        # children, the thriftiest are followed: the wave still fits, but may fall short.
        self._most_ways = max(4, 20_000 // max(1, len(self._parents)) ** 2)

    def take(self, creep: Candidate, rest: int) -> bool:
        """Takes out its miniatures, if they are there and the others can still make up `rest`."""
        before = self.left
        self.left = before | {need.id: before[need.id] - need.needed for need in creep.needs}
        if min(self.left.values()) >= 0 and (
            self._filled(self.left, 1, rest) >> rest or self.totals(rest) >> rest
        ):
            return True
        self.left = before
        return False

    def totals(self, most: int) -> int:
        """As `_totals`. For each way of leaving the shared miniatures, the parents' totals."""
        mask, ways = (2 << most) - 1, {tuple(self.left[key] for key in self._shared): 1}
        for parent in self._parents:
            needs = {need.id: need.needed for need in parent.needs}
            cost = [needs.get(key, 0) for key in self._shared]
            for way, totals in list(ways.items()):
                for _ in range(min(self.left.get(parent.id, most), self._most_ways)):
                    way, totals = tuple(map(sub, way, cost)), totals << parent.value & mask
                    if not totals or min(way) < 0:
                        break
                    ways[way] = ways.get(way, 0) | totals
            if len(ways) > self._most_ways:
                ways = {way: ways[way] for way in nlargest(self._most_ways, ways, key=sum)}
        found = 0
        for way, totals in ways.items():
            left = self.left | dict(zip(self._shared, way, strict=True))
            found |= self._filled(left, totals, most)
        return found

    def _filled(self, left: Mapping[str, int], totals: int, most: int) -> int:
        stock: Counter[int] = Counter()
        for creep in self._others:
            stock[creep.value] += left.get(creep.id, most)
        return _totals(stock, most, totals)


def _totals(stock: Mapping[int, int], most: int, totals: int = 1) -> int:
    """Bit n is set if the stock (value: how many) can bring one of `totals` to n, up to `most`."""
    mask = (2 << most) - 1
    for value, held in sorted(stock.items()):
        if totals == mask:  # the cheap creeps alone often reach every total
            break
        usable, batch = min(held, most // value), 1
        while usable:
            batch = min(batch, usable)
            totals = (totals | totals << value * batch) & mask
            usable -= batch
            batch *= 2
    return totals


def misses_its_power(wave: int, why: str) -> Notice | None:
    return Notice("warn", f"Wave {wave} misses its power", why) if why else None
