"""An abacus: ten rows by four categories. Rows and categories count from 1, as the dice do.

Township keeps a player's whole town on one. The four categories are also called L1 to L4: offence,
defence, spell and movement. So an "L3 bead" is a bead in a row's spell category.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field

from companion.engine.model import Count, Frozen

ROWS = range(1, 11)
OFFENCE, DEFENCE, SPELL, MOVEMENT = 1, 2, 3, 4
CATEGORIES = {OFFENCE: "offence", DEFENCE: "defence", SPELL: "spell", MOVEMENT: "movement"}

Rainbow = Literal[
    "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink", "brown", "white"
]
BeadColour = Literal[Rainbow, "lime", "wood", "grey", "black"]
BEAD_COLOURS: tuple[BeadColour, ...] = get_args(BeadColour)
RowColours = Annotated[tuple[BeadColour, ...], Field(min_length=10, max_length=10)]
RAINBOW: tuple[BeadColour, ...] = get_args(Rainbow)


class Cell(NamedTuple):
    """One category of one row."""

    row: int
    category: int


class Beads(Frozen):
    """Some beads of one cell."""

    row: int
    category: int
    count: int

    @property
    def cell(self) -> Cell:
        return Cell(self.row, self.category)


class Abacus(Frozen):
    """How many beads stand in each cell. The rest of a row's beads are free."""

    size: int | None = 10  # beads a row; None is unlimited
    rows: tuple[tuple[Count, Count, Count, Count], ...] = ((0, 0, 0, 0),) * len(ROWS)

    def at(self, row: int, category: int) -> int:
        """Return the number of beads in this cell."""
        return self.rows[row - 1][category - 1]

    def free(self, row: int) -> int | None:
        """Return the number of free beads in this row, or None if rows have no limit."""
        if self.size is None:
            return None
        return self.size - sum(self.rows[row - 1])

    def fitting(self, row: int, beads: int) -> int:
        """Return how many of this number of beads the row has room for."""
        free = self.free(row)
        return beads if free is None else min(beads, free)

    def total(self, category: int | None = None) -> int:
        """Return the number of beads in this category, or with None in all four."""
        if category is None:
            return sum(sum(counts) for counts in self.rows)
        return sum(self.at(row, category) for row in ROWS)

    def filled_cells(self) -> Iterator[Beads]:
        """Yield the beads of each cell that is not empty, row by row."""
        for row, counts in zip(ROWS, self.rows, strict=True):
            for category, count in zip(CATEGORIES, counts, strict=True):
                if count:
                    yield Beads(row=row, category=category, count=count)

    def rows_with(self, category: int) -> list[int]:
        """Return the rows that have a bead in this category."""
        return [row for row in ROWS if self.at(row, category)]

    def slid(self, row: int, category: int, change: int) -> "Abacus":
        """Return this abacus with `change` beads added to one cell, or taken if it is negative.

        The caller checks that they fit.
        """
        counts = list(self.rows[row - 1])
        counts[category - 1] += change
        offence, defence, spell, movement = counts
        return self.replace(
            rows=(*self.rows[: row - 1], (offence, defence, spell, movement), *self.rows[row:])
        )


def gathered(beads: Iterable[Beads]) -> tuple[Beads, ...]:
    """Return these beads added up: one entry for each cell that has any, in the abacus's order."""
    counts: dict[Cell, int] = {}
    for entry in beads:
        counts[entry.cell] = counts.get(entry.cell, 0) + entry.count
    return tuple(
        Beads(row=row, category=category, count=count)
        for (row, category), count in sorted(counts.items())
        if count
    )


def in_row(beads: Sequence[Beads], row: int) -> int:
    """Return how many of these beads are in this row."""
    return sum(entry.count for entry in beads if entry.row == row)
