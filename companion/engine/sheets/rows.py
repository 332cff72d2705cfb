"""A roster as it comes from a file, and as it goes on to a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

SheetCell = str | int | None
HeaderScore = Callable[[Sequence[str]], int]  # how many fields a row names; 0 if it is no header

WIDEST = 1_000
_TITLE_ROWS = 50


class Row(NamedTuple):
    """A row that is not empty. Its cells have no stray spaces."""

    place: str  # such as "row 7"
    cells: Sequence[str]
    flaws: Mapping[int, str] = {}  # why a cell is not what somebody typed

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Sheet(NamedTuple):
    title: str
    rows: Sequence[Row]


class Record(NamedTuple):
    """One profile's cells, by field. A field can have several columns."""

    place: str
    cells: dict[str, list[str]]
    columns: frozenset[str] = frozenset()  # the fields that its table has, filled or not
    listed_as: str = ""  # the kind that its heading, its section or its sheet gives

    def text(self, field: str) -> str:
        return next(iter(self.cells.get(field, ())), "")


def find_header(rows: Sequence[Row], score: HeaderScore) -> int | None:
    return next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if score(row.cells)), None)
