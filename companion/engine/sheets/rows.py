"""A roster as it comes from a file, and as it goes on to a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

SheetCell = str | int | None  # as it is written to a file
# Given a row's cells, returns how many fields they name, or 0 if the row is no header.
HeaderScore = Callable[[Sequence[str]], int]

MOST_COLUMNS = 1_000
# Fields that do not bear on play.
COSMETIC_FIELDS = ("note", "scale", "icon", "colour")
_NOT_STATS = {"name", "kind", "models", "value", "id", *COSMETIC_FIELDS}
_ROWS_SEARCHED_FOR_A_HEADER = 50


class Row(NamedTuple):
    """A row that is not empty. Its cells have no stray spaces."""

    place: str  # such as "row 7"
    cells: Sequence[str]
    flaws: Mapping[int, str] = {}  # by a cell's index, why it is not what somebody typed
    problem: str = ""  # why its cells cannot be trusted, such as a quote that is never closed
    # Only Markdown shows these two.
    begins_table: bool = False
    is_prose: bool = False  # it is outside any table

    def cell(self, index: int) -> str:
        """Return the cell at this index, or "" if the row ends before it."""
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        """The row as it is shown to the user."""
        return " | ".join(self.filled)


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
    # Whether the user or the published layout has said that its value is this game's.
    has_own_price: bool = False

    @property
    def has_stats(self) -> bool:
        """Whether it says how the profile plays. A price alone may be another game's."""
        return self.has_own_price or not self.cells.keys() <= _NOT_STATS

    def text(self, field: str) -> str:
        """Return a field's first filled cell, or "" if it has none."""
        cells = self.cells.get(field)
        return cells[0] if cells else ""


def find_header(rows: Sequence[Row], score: HeaderScore) -> int | None:
    """Return the index of the first header that is near the top or begins a table, if any."""
    for index, row in enumerate(rows):
        may_be_a_header = index < _ROWS_SEARCHED_FOR_A_HEADER or row.begins_table
        if may_be_a_header and not row.is_prose and score(row.cells):
            return index
    return None
