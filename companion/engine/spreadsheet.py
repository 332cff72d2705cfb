"""What a game supplies so that its profiles can be read from a roster, and written to one."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from companion.engine.packs import BasePack

Pack = TypeVar("Pack", bound=BasePack)
SheetCell = str | int | None
HeaderScore = Callable[[Sequence[str]], int]  # how many fields a row names; 0 if it is no header

_TITLE_ROWS = 50


class Row(NamedTuple):
    """A row that is not empty. Its cells have no stray spaces."""

    place: str  # such as "row 7"
    cells: Sequence[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Spreadsheet(NamedTuple, Generic[Pack]):
    holds: str  # such as "towers and creeps"
    header_score: HeaderScore
    # From sheets and a name: the pack, and a sentence for all that was assumed or left out.
    read: Callable[[Sequence[Sequence[Row]], str], tuple[Pack, list[str]]]
    rows: Callable[[Pack], list[list[SheetCell]]]
    lines: Callable[[Pack], list[str] | None]  # plain text, if that can say it all


def find_header(rows: Sequence[Row], score: HeaderScore) -> int | None:
    return next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if score(row.cells)), None)
