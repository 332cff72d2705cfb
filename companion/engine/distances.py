"""Writing a distance in the unit that the players measure in.

Every distance in the rules, in files and in saved games is a number of inches. `distance` puts one
into words in the current unit, as a locale would. A device sets that unit while it draws or
handles a tap, and printing sets it for a printout. Anywhere else it is inches.

So text with a distance in it is made when it is shown, and is never a constant or cached.
`Wording` serves for a constant, and `Measured` for what a journal stores.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from itertools import zip_longest
from typing import Literal, NamedTuple

# "cm" converts. "small-cm" reads the same numbers as centimetres, for small miniatures.
Distances = Literal["inches", "cm", "small-cm"]

# Rather than 2.54, so that moves and ranges still add up, and can be found on a tape.
CM_TO_THE_INCH = Decimal("2.5")

_unit: ContextVar[Distances] = ContextVar("unit of distance", default="inches")


def current_unit() -> Distances:
    return _unit.get()


@contextmanager
def distances_in(unit: Distances) -> Iterator[None]:
    """Write distances in this unit until the block ends."""
    token = _unit.set(unit)
    try:
        yield
    finally:
        _unit.reset(token)


def distance(inches: int) -> str:
    """Return a distance in the current unit.

    >>> distance(3)
    '3"'
    >>> with distances_in("cm"):
    ...     distance(3).split()
    ['7.5', 'cm']
    """
    if current_unit() == "cm":
        centimetres = (inches * CM_TO_THE_INCH).normalize()
        return _with_unit(f"{centimetres:f}")
    return _with_unit(str(inches))


def distance_gained(inches: int) -> str:
    """Return a distance that is added to another, with its plus sign."""
    return f"+{distance(inches)}"


def rolled_distance(sides: int) -> str:
    """Return a distance that one die decides, such as d3"."""
    if current_unit() == "cm":
        return _with_unit(f"d{sides} × {CM_TO_THE_INCH}")
    return _with_unit(f"d{sides}")


def _with_unit(amount: str) -> str:
    return f'{amount}"' if current_unit() == "inches" else f"{amount}\u00a0cm"


# The text of a constant. One that has a distance in it is a function, to be called when shown.
Wording = str | Callable[[], str]


def worded(wording: Wording) -> str:
    return wording() if callable(wording) else wording


class Measured(NamedTuple):
    """Text that can be stored, and whose distances are still numbers.

    >>> str(Measured("Within {} of {}", (3, 'Big 6" Slime')))
    'Within 3" of Big 6" Slime'
    """

    template: str  # with "{}" for each value
    values: tuple[int | str, ...]  # a number is a distance in inches; a text stays as it is

    def __str__(self) -> str:
        values = [distance(value) if isinstance(value, int) else value for value in self.values]
        pairs = zip_longest(self.template.split("{}"), values, fillvalue="")
        return "".join(words + value for words, value in pairs)


StoredText = str | Measured
