"""The wave generator that both tower defences use.

A wave's *power* is the total value that its creeps should come to. A *parent* is a creep that
brings others, its *children*, which need miniatures too.

A wave is drawn one creep at a time, and a creep is accepted only if the rest of the power can still
be made up exactly. So the wave always comes to its power, or to the largest total below it that
the creeps can make. The totals that can be made are held as the bits of one integer: bit n is set
if n can be made, and adding a creep worth v shifts them all by v.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from heapq import nlargest
from operator import sub
from typing import NamedTuple

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.table.news import Notice

_ONLY_ZERO = 1  # the bits of the totals that no creeps at all can make


class Need(NamedTuple):
    """Miniatures of one profile, of which only so many are owned."""

    id: str
    needed: int
    owned: int


class Candidate(NamedTuple):
    """A creep or monster, as far as rolling a wave needs to know it."""

    id: str
    name: str
    value: int
    models: int | None  # miniatures owned; None is as many as needed
    brings: tuple[Need, ...] = ()  # the miniatures that its children need, and theirs

    @property
    def needs(self) -> tuple[Need, ...]:
        """The miniatures that one such creep takes. Profiles with no count are left out."""
        if self.models is None:
            return self.brings
        return (Need(self.id, 1, self.models), *self.brings)

    @property
    def fits(self) -> bool:
        """Whether there are miniatures for one of it."""
        return all(need.needed <= need.owned for need in self.needs)

    def restocked(self, owned: Callable[[str, int], int]) -> "Candidate":
        """Return a copy in which other numbers of miniatures are owned.

        `owned` takes a profile's id and its present number, and returns the new number.
        """
        return self._replace(
            models=None if self.models is None else owned(self.id, self.models),
            brings=tuple(need._replace(owned=owned(need.id, need.owned)) for need in self.brings),
        )


class Wave(NamedTuple):
    """The creeps that were rolled, in order, and the power that they were rolled for."""

    power: int
    creeps: tuple[Candidate, ...]

    @property
    def total(self) -> int:
        return sum(creep.value for creep in self.creeps)


def shortfall(power: int, total: int, unit: str = "creep") -> str:
    """Return why a wave that was just rolled misses its power, or "" if it does not."""
    if total < power:
        return f"These {unit}s cannot make power {power}, so the wave is {total} of {power}."
    if total > power:
        return f"Every {unit} is worth more than power {power}, so the wave is one of the cheapest."
    return ""


def check_power(power: int) -> None:
    """Raise an error unless a wave can have this power."""
    if power < 1:
        raise BadInput("A wave's power must be at least 1.")
    if power > limits.WAVE_POWER:
        raise OverLimit(f"A wave's power can be at most {limits.WAVE_POWER:,}.")


def roll_wave(
    candidates: Sequence[Candidate], power: int, roll: Callable[[int], int], *, fit: bool = False
) -> Wave:
    """Draw creeps, uniformly among those that leave the rest of the power reachable.

    `roll(n)` gives a face from 1 to n. With `fit`, the wave and its children need no more
    miniatures than are owned, unless no creep's children fit even alone.
    """
    check_power(power)
    owned = sorted(creep for creep in candidates if creep.models != 0)
    if not owned:
        raise BadInput("There is no creep with a miniature to roll a wave from.")
    fitting = [creep for creep in owned if creep.fits] if fit else []
    usable = fitting or owned
    least_value = min(creep.value for creep in usable)
    if least_value > power:
        cheapest = [creep for creep in usable if creep.value == least_value]
        return Wave(power, (cheapest[roll(len(cheapest)) - 1],))

    pool = [creep for creep in owned if creep.value <= power]
    box = None
    if fitting and any(creep.brings for creep in pool):
        box = _Box(pool)
    return Wave(power, _draw(pool, power, roll, box, fit=fit))


def _draw(
    pool: list[Candidate], power: int, roll: Callable[[int], int], box: "_Box | None", *, fit: bool
) -> tuple[Candidate, ...]:
    """Draw creeps up to the largest total that can be made, using up `pool`.

    There is a `box` only if children's miniatures must be counted too.
    """
    # No wave holds more creeps than its power, so that stands for "as many as needed".
    copies_left = {creep.id: creep.models if fit and creep.models else power for creep in pool}
    stock: Counter[int] = Counter()  # how many creeps are left, by value
    for creep in pool:
        stock[creep.value] += copies_left[creep.id]
    totals = _totals(stock, power)
    reachable = box.totals(power) if box else totals
    power_left = reachable.bit_length() - 1  # the largest total that can be made

    drawn = []
    while power_left and pool:
        pick = pool[roll(len(pool)) - 1]
        stock[pick.value] -= 1
        rest = power_left - pick.value
        if fit and rest >= 0:
            totals = _totals(stock, rest)  # only a counted stock runs down
        if rest < 0 or not (totals >> rest) & 1:
            # A value that leads nowhere now never will, so drawing again stays uniform.
            del stock[pick.value]
            pool = [creep for creep in pool if creep.value != pick.value]
        elif box and not box.take(pick, rest):
            stock[pick.value] -= copies_left[pick.id] - 1
            pool.remove(pick)
        else:
            drawn.append(pick)
            power_left = rest
            copies_left[pick.id] -= 1
            if copies_left[pick.id] == 0:
                pool.remove(pick)
    return tuple(drawn)


# A *way* is how many of each shared miniature are left, once some parents have been taken. This
# maps each way to the totals, as bits, that those parents can come to.
_Ways = dict[tuple[int, ...], int]


class _Box:
    """The miniatures that are left, where parents draw on the same ones as other creeps."""

    def __init__(self, pool: Sequence[Candidate]) -> None:
        # By the profile's id.
        self._left = {need.id: need.owned for creep in pool for need in creep.needs}
        self._parents = [creep for creep in pool if creep.brings and creep.fits]
        self._childless = [creep for creep in pool if not creep.brings]
        # The ids of the profiles that are some parent's children.
        self._shared = sorted({need.id for creep in self._parents for need in creep.brings})
        # An exact answer is a knapsack of many dimensions. Past this many ways of sharing out the
        # children, the thriftiest are followed: the wave still fits, but may fall short.
        # The 20,000 is a rough bound on the work, which grows with the square of the parents.
        self._most_ways = max(4, 20_000 // max(1, len(self._parents)) ** 2)

    def take(self, creep: Candidate, rest: int) -> bool:
        """Take out a creep's miniatures if they are there and the others can make up `rest`.

        Return whether they were taken.
        """
        before = self._left
        self._left = before | {need.id: before[need.id] - need.needed for need in creep.needs}
        if min(self._left.values()) >= 0 and self._can_make(rest):
            return True
        self._left = before
        return False

    def totals(self, most: int) -> int:
        """Return the totals up to `most` that the miniatures left can make, as bits."""
        untouched = tuple(self._left[key] for key in self._shared)
        ways = {untouched: _ONLY_ZERO}
        for parent in self._parents:
            self._add_parent(ways, parent, most)
            if len(ways) > self._most_ways:
                ways = {way: ways[way] for way in nlargest(self._most_ways, ways, key=sum)}
        totals = 0
        for way, parents_totals in ways.items():
            left = self._left | dict(zip(self._shared, way, strict=True))
            totals |= self._with_childless(left, parents_totals, most)
        return totals

    def _can_make(self, total: int) -> bool:
        # Childless creeps alone are much quicker to check, and are usually enough.
        if self._with_childless(self._left, _ONLY_ZERO, total) >> total:
            return True
        return bool(self.totals(total) >> total)

    def _add_parent(self, ways: _Ways, parent: Candidate, most: int) -> None:
        """Add to `ways` all that follow from taking this parent once or more."""
        mask = _every_total(most)
        needs = {need.id: need.needed for need in parent.needs}
        cost = [needs.get(key, 0) for key in self._shared]
        most_copies = min(self._left.get(parent.id, most), self._most_ways)
        for way, totals in list(ways.items()):
            for _ in range(most_copies):
                way = tuple(map(sub, way, cost))
                totals = (totals << parent.value) & mask
                if not totals or min(way) < 0:
                    break
                ways[way] = ways.get(way, 0) | totals

    def _with_childless(self, left: Mapping[str, int], totals: int, most: int) -> int:
        """Return what `totals` can be brought to by childless creeps, with `left` miniatures."""
        stock: Counter[int] = Counter()
        for creep in self._childless:
            stock[creep.value] += left.get(creep.id, most)
        return _totals(stock, most, totals)


def _every_total(most: int) -> int:
    """Return the bits of all the totals from 0 to `most`."""
    return (2 << most) - 1


def _totals(stock: Mapping[int, int], most: int, totals: int = _ONLY_ZERO) -> int:
    """Return the totals up to `most` that `stock` (how many, by value) can bring `totals` to."""
    mask = _every_total(most)
    for value, copies in sorted(stock.items()):
        if totals == mask:  # the cheap creeps alone often reach every total
            break
        # Batches of 1, 2, 4 and so on can make up any number of copies, in few steps.
        usable = min(copies, most // value)
        batch = 1
        while usable:
            batch = min(batch, usable)
            totals = (totals | totals << (value * batch)) & mask
            usable -= batch
            batch *= 2
    return totals


def misses_its_power(wave: int, why: str) -> Notice | None:
    """Return the warning for the wave with this number, or None if `why` is empty."""
    return Notice("warn", f"Wave {wave} misses its power", why) if why else None
