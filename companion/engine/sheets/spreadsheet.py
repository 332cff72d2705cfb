"""What a game supplies so that its profiles can be read from a roster, and written to one."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from companion.engine.content.packs import BasePack
from companion.engine.sheets.layout import Layout
from companion.engine.sheets.reader import Reader
from companion.engine.sheets.rows import Record, SheetCell

Pack = TypeVar("Pack", bound=BasePack)


class Spreadsheet(NamedTuple, Generic[Pack]):
    """One game's way of reading and writing rosters."""

    layout: Layout
    # Makes a pack of the records. The last argument is the name to give the pack.
    read: Callable[[Sequence[Record], Reader, str], Pack]
    # Returns a header, and then a row for each profile.
    rows: Callable[[Pack], list[list[SheetCell]]]
    # Returns lines of plain text, or None if those cannot say all that the rows would.
    lines: Callable[[Pack], list[str] | None] = lambda pack: None
