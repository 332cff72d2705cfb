"""A roster with no header: what each of its lines is.

Comments, headings and the names of sections are known by themselves. The other lines are the
*items*, and each of those is judged among the rest: a bare name is a profile in a list of bare
names, but a title above a list of prices.
"""

import re
from collections.abc import Iterator, Sequence

from companion.engine.sheets.cells import is_total
from companion.engine.sheets.entries import Entry, heading_in, passed_over, weapons_in
from companion.engine.sheets.layout import Layout
from companion.engine.sheets.line_parts import LONGEST, Line
from companion.engine.sheets.names import set_remarks_apart
from companion.engine.sheets.one_line import read_line
from companion.engine.sheets.reader import Reader
from companion.engine.sheets.results import BareNumbers, TakenFor
from companion.engine.sheets.rows import Record, Row, Sheet

_NO_HEADER = (
    "there is no header; name the columns, as in 'Name,Kind,Options,Value,Models', or write"
    " lines such as '12x Goblin' for a count and 'Goblin : 1' for a price"
)
_STRANGE_HEADER = (
    "there is no header that says which column holds the names; head that one 'Name', and others"
    " such as 'Qty' or 'Value'"
)
_NO_COUNT = "has no count, so it is unlimited; if it is a heading, leave it out"
# Words and then a year, as in "Painting log 2031".
_ENDS_IN_A_YEAR = re.compile(r".*[^\W\d] (?:19|20)\d\d")
_NUMBER_OR_DATE = re.compile(r"\d[-\d/.]*")
_NUMBERS_UNDER: dict[str, BareNumbers] = {"value": "prices", "models": "counts"}


def entries(sheet: Sheet, reader: Reader) -> Iterator[Entry]:
    """Yield an entry for each row."""
    read = list(_read_rows(sheet, reader))
    lines = [line for _, line in read if line]
    if reader.is_inventory:  # whose names are those on the table, and so are best short
        set_remarks_apart(lines)
    items = _Items(lines, reader)
    section = ""
    position = 0
    for entry, line in read:
        if line:
            entry = items.judged(_with_remark(entry, line), position)
            position += 1
        if entry.taken_for is TakenFor.SECTION:
            section = entry.record.text("name").strip(": ")
        yield entry._replace(section=section)


def _with_remark(entry: Entry, line: Line) -> Entry:
    """Return an item's entry, brought up to date if a remark has been set apart from its name."""
    if "note" not in line.fields:
        return entry
    record = entry.record._replace(cells=line.cells)
    weapons = (*entry.weapons, line.fields["note"])  # a remark such as "bow" suggests gear
    return entry._replace(record=record, weapons=weapons, warning=line.doubt)


def _read_rows(sheet: Sheet, reader: Reader) -> Iterator[tuple[Entry, Line | None]]:
    """Yield each row's entry. An item comes with its line, and has yet to be judged."""
    layout = reader.layout
    kind = layout.kind_named(sheet.title)
    headed_as: BareNumbers = ""  # what a heading such as "Name : Qty" has said of the numbers
    first_item: Line | None = None
    for row in sheet.rows:
        cells = row.filled
        headings = cells[0].split(":", 2) if len(cells) == 1 else cells
        fields = _fields_headed(headings, layout)
        if len(cells) == 1 and (announced := layout.kind_announced(cells[0])):
            kind = announced
            yield passed_over(row, TakenFor.SECTION, layout), None
        elif cells[0].startswith("#") and not reader.flaw_in(row, row.cells.index(cells[0])):
            warning = f"{heading_in(row)[:80]!r} is left out as a heading"
            yield passed_over(row, TakenFor.SECTION, layout)._replace(warning=warning), None
        elif len(fields) == 2 or (fields and not first_item):
            kind = layout.kind_named(headings[0]) or kind
            headed_as = _NUMBERS_UNDER.get(fields[-1], "")
            yield passed_over(row, TakenFor.HEADER, layout), None
        else:
            # Under a header that is not understood, nothing shows that the numbers are counts.
            expects_counts = reader.is_inventory and not (first_item and _is_a_header(first_item))
            entry, line = _item(row, kind, headed_as, expects_counts, reader)
            first_item = first_item or line
            yield entry, line


def _is_a_header(line: Line) -> bool:
    """Return whether a line may head columns, though in words that are not known."""
    cells = "".join([line.name, *line.other_cells])
    return bool(line.other_cells) and not line.bare_number and not any(map(str.isdecimal, cells))


def _fields_headed(headings: Sequence[str], layout: Layout) -> list[str]:
    """Return the fields of a row such as "Name" or "Unit : Value", or none if it is no heading."""
    if len(headings) > 2 or not all(map(layout.is_sure, headings)):
        return []
    name, *others = [layout.field_under(heading) for heading in headings]
    if name == "name" and set(others) <= {"options", "value", "models"}:
        return [name, *others]
    return []


def _item(
    row: Row, kind: str, headed_as: BareNumbers, expects_counts: bool, reader: Reader
) -> tuple[Entry, Line]:
    """Return an item's entry and its line. `kind` is that of its section or its sheet, if any."""
    numbers = headed_as or reader.bare_numbers
    if expects_counts:
        numbers = numbers or "counts"
    colon_is_a_price = not reader.is_inventory and headed_as != "counts"
    line = read_line(row.filled, reader.layout, numbers, colon_is_a_price)
    is_said_to_be_a_price = headed_as == "prices" or (numbers == "prices" and line.bare_number)
    has_own_price = bool(is_said_to_be_a_price) and "value" in line.fields
    record = Record(row.place, line.cells, listed_as=kind, has_own_price=has_own_price)
    if reader.is_inventory and "value" in line.fields and not record.has_stats:
        line.doubt = "its price is passed over, as it may be another game's"
    entry = Entry(
        record,
        row.text,
        weapons=(*weapons_in(record), *line.other_cells),
        warning=line.doubt,
        has_bare_number=bool(line.bare_number) and not headed_as,
        lacks_a_header=line.has_cells,
    )
    first, *others = [index for index, cell in enumerate(row.cells) if cell]
    if flaw := reader.check_cells(row, {first: "name"} | dict.fromkeys(others, "cell")):
        return entry.unclear(flaw), line
    return entry, line


class _Items:
    """The items of one list, each of which is judged in the light of the others."""

    def __init__(self, lines: list[Line], reader: Reader) -> None:
        self.lines = lines
        # "Total: 19" shows nothing of how the other lines are written.
        items = [*lines[:1], *(line for line in lines[1:] if not is_total(line.name))]
        self.titles = _count_titles(items)
        self.is_inventory = reader.is_inventory
        self.needs_values = any(map(_gives_a_value, items)) and not reader.is_inventory
        self.has_counts = any("models" in line.fields for line in items)
        telling = [line for line in items if line.is_marked or not line.is_only_a_name]
        self.is_a_marked_list = bool(telling) and all(line.is_marked for line in telling)

    def judged(self, entry: Entry, position: int) -> Entry:
        """Return the entry of the item at this position, as what it turns out to be."""
        line = self.lines[position]
        shown = repr(entry.text[:80])
        if entry.cause:
            return entry
        if position < self.titles or (position == 0 and self._is_dated_title(entry)):
            title = entry.taken_as(TakenFor.TITLE, f"{shown} is taken as a title")
            return title._replace(has_bare_number=False)
        if position > 0 and is_total(line.name):
            return entry.as_total()
        if line.is_only_a_name and not line.is_marked:
            if _is_a_sentence(entry.text):
                return entry.taken_as(TakenFor.REMARK)
            if self._heads_a_section(position):
                return entry.taken_as(TakenFor.SECTION, f"{shown} is left out as a heading")
        if line.has_cells and line.is_only_a_name and _is_a_header(self.lines[0]):
            return entry.unclear(_STRANGE_HEADER)
        if line.other_cells and line.is_only_a_name:
            return entry.unclear(_NO_HEADER)
        if line.problem:
            return entry.unclear(f"{shown} {line.problem}")
        if self.is_inventory and _NUMBER_OR_DATE.fullmatch(line.name):
            return entry.unclear(f"{shown} begins with a number where a name should be")
        if line.is_only_a_name and self.needs_values:
            return entry.unclear(f"{shown} needs a value, as in 'Goblin : 1'")
        if line.is_only_a_name and self.has_counts and not line.is_marked:
            return entry._replace(warning=entry.warning or f"{shown} {_NO_COUNT}")
        return entry

    def _is_dated_title(self, entry: Entry) -> bool:
        """Return whether a first line's bare number is a year, and a list follows it."""
        if not entry.has_bare_number or not _ENDS_IN_A_YEAR.fullmatch(entry.text[:LONGEST]):
            return False
        return len(self.lines) > 1

    def _heads_a_section(self, position: int) -> bool:
        """Return whether a bare name introduces the items below, by a colon or by their marks."""
        if position + 1 == len(self.lines):
            return False
        line, below = self.lines[position : position + 2]
        if line.name.endswith(":"):
            return not self.needs_values  # among prices, it may be a line that lacks its own
        return self.is_a_marked_list and below.is_marked and not line.bare_number


def _gives_a_value(line: Line) -> bool:
    """Return whether a line has a price or options after a divider, as "Goblin : 1" has."""
    return line.divided and ("value" in line.fields or "options" in line.fields)


def _is_a_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?")) and text.count(" ") >= 2


def _count_titles(lines: list[Line]) -> int:
    """Return how many lines at the top are not profiles."""
    if any(line.divided for line in lines):
        return next(index for index, line in enumerate(lines) if not _could_be_a_title(line))
    if len(lines) < 2 or not _could_be_a_title(lines[0]):
        return 0
    first, *others = lines
    return 1 if first.name.endswith(":") or all(map(_is_itemised, others)) else 0


def _could_be_a_title(line: Line) -> bool:
    has_a_number_in_cells = line.has_cells and any(map(str.isdecimal, line.other_cells))
    has_a_stray_number = line.problem and not line.bare_number
    if line.divided or has_a_number_in_cells or has_a_stray_number:
        return False
    return not _is_itemised(line) and "options" not in line.fields


def _is_itemised(line: Line) -> bool:
    """Return whether a line reads as an item of a list: it has a list mark or a count."""
    return line.is_marked or "models" in line.fields
