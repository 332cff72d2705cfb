"""A roster as it comes from a file, and as it goes on to a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

SheetCell = str | int | None  # as it is written to a file
# Given a row's cells, returns how many fields they name, or 0 if the row is no header.
HeaderScore = Callable[[Sequence[str]], int]

MOST_COLUMNS = 1_000
_ROWS_SEARCHED_FOR_A_HEADER = 50


class Row(NamedTuple):
    """A row that is not empty. Its cells have no stray spaces."""

    place: str  # such as "row 7"
    cells: Sequence[str]
    flaws: Mapping[int, str] = {}  # by a cell's index, why it is not what somebody typed

    def cell(self, index: int) -> str:
        """Return the cell at this index, or "" if the row ends before it."""
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    """A sheet of a workbook, or the whole of a text file."""

    title: str
    rows: Sequence[Row]


class Record(NamedTuple):
    """One profile's filled cells, by field. A field can have several columns."""

    place: str
    cells: dict[str, list[str]]
    columns: frozenset[str] = frozenset()  # the fields that its table has, filled or not
    listed_as: str = ""  # the kind that its heading, its section or its sheet gives, if any

    def text(self, field: str) -> str:
        """Return a field's first filled cell, or "" if it has none."""
        cells = self.cells.get(field)
        return cells[0] if cells else ""


def find_header(rows: Sequence[Row], score: HeaderScore) -> int | None:
    """Return the index of the first header, or None if there is none near the top."""
    for index, row in enumerate(rows[:_ROWS_SEARCHED_FOR_A_HEADER]):
        if score(row.cells):
            return index
    return None
