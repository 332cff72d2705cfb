"""The wave generator that both tower defences use."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.orders import Instruction


class Candidate(NamedTuple):
    id: str
    name: str
    value: int
    models: int | None  # miniatures owned; None is as many as needed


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

    `roll(n)` gives a face from 1 to n. With `fit`, no profile is drawn more often than it has
    miniatures.
    """
    if power < 1:
        raise BadInput("A wave's power must be at least 1.")
    if power > limits.WAVE_POWER:
        raise OverLimit(f"A wave's power can be at most {limits.WAVE_POWER:,}.")
    owned = sorted(c for c in candidates if c.models != 0)
    if not owned:
        raise BadInput("There is no creep with a miniature to roll a wave from.")
    pool = [c for c in owned if c.value <= power]
    if not pool:
        least = min(c.value for c in owned)
        cheapest = [c for c in owned if c.value == least]
        return Wave(power, (cheapest[roll(len(cheapest)) - 1],))

    left = {c.id: c.models if fit and c.models else power for c in pool}
    stock: Counter[int] = Counter()
    for candidate in pool:
        stock[candidate.value] += left[candidate.id]
    totals = _totals(stock, power)
    rest = totals.bit_length() - 1
    drawn = []
    while rest:
        pick = pool[roll(len(pool)) - 1]
        stock[pick.value] -= 1
        after = rest - pick.value
        if after >= 0 and (_totals(stock, after) if fit else totals) >> after & 1:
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


def _totals(stock: Mapping[int, int], most: int) -> int:
    """Bit n is set if the stock (value: how many) can add up to exactly n, up to `most`."""
    totals, mask = 1, (2 << most) - 1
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


def misses_its_power(wave: int, why: str) -> Instruction | None:
    return Instruction("warn", f"Wave {wave} misses its power", why) if why else None
