"""What a game supplies so that its profiles can be read from a roster, and written to one."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from companion.engine.content.packs import BasePack
from companion.engine.sheets.layout import Layout
from companion.engine.sheets.reader import Reader
from companion.engine.sheets.rows import Record, SheetCell

Pack = TypeVar("Pack", bound=BasePack)


class Spreadsheet(NamedTuple, Generic[Pack]):
    layout: Layout
    read: Callable[[Sequence[Record], Reader, str], Pack]  # the last is the pack's name
    rows: Callable[[Pack], list[list[SheetCell]]]
    # Plain text, if that can say it all.
    lines: Callable[[Pack], list[str] | None] = lambda _: None
