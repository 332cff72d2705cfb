"""A roster with no header: which of its lines are profiles, and a record for each."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import is_total
from companion.engine.sheets.layout import Layout
from companion.engine.sheets.one_line import Line, has_separator, read_line
from companion.engine.sheets.reader import Reader
from companion.engine.sheets.rows import Record, Row, Sheet


class NoHeader(BadInput):
    """The rows have columns, and nothing says what they are."""


class _Entry(NamedTuple):
    """A row that may be a profile."""

    row: Row
    line: Line
    listed_as: str  # the kind that its section or its sheet gives, if any


def records(sheet: Sheet, reader: Reader) -> Iterator[Record]:
    """Yield a record for each profile. Titles at the top and a total at the end are left out."""
    entries = _entries(sheet, reader)
    titles = _count_titles([entry.line for entry in entries])
    any_is_divided = any(entry.line.divided for entry in entries)
    for index, (row, line, listed_as) in enumerate(entries):
        if index < titles:
            reader.warn(row.place, f"{row.filled[0][:80]!r} is taken as a title")
            continue
        _check_line(row, line, any_is_divided)
        is_last_of_several = index > 0 and index == len(entries) - 1
        if is_last_of_several and is_total(line.name):
            reader.warn(row.place, "left out, as it looks like a total")
            continue
        if line.doubt:
            reader.warn(row.place, line.doubt)
        cells = {field: [cell] for field, cell in line.fields.items()}
        yield Record(row.place, cells, listed_as=listed_as)


def _entries(sheet: Sheet, reader: Reader) -> list[_Entry]:
    """Return the rows that are not comments, headings, or the beginnings of sections."""
    layout = reader.layout
    entries: list[_Entry] = []
    kind = layout.kind_named(sheet.title)
    for row in sheet.rows:
        _check_cells(row, reader)
        cells = row.filled
        if len(cells) == 1 and (announced := layout.kind_announced(cells[0])):
            kind = announced
            continue
        is_comment = cells[0].startswith("#")
        is_heading = not entries and _is_heading(cells, layout)
        if not is_comment and not is_heading:
            entries.append(_Entry(row, read_line(cells, layout), kind))
    return entries


def _check_cells(row: Row, reader: Reader) -> None:
    """Check a row's cells for a spreadsheet's flaws. The first that is filled is the name."""
    first, *others = [index for index, cell in enumerate(row.cells) if cell]
    reader.check_cell(row, first, "name")
    for index in others:
        reader.check_cell(row, index, "cell")


def _check_line(row: Row, line: Line, any_is_divided: bool) -> None:
    """Refuse a line that is not a profile, or that lacks a value where other lines give theirs."""
    shown = row.filled[0][:80]
    if line.problem:
        raise BadInput(f"{row.place}: {shown!r} {line.problem}")
    is_only_a_name = len(line.fields) == 1
    seems_to_be_cells = is_only_a_name and has_separator(line.name) and not any_is_divided
    if not line.name or seems_to_be_cells:
        raise NoHeader(
            f"{row.place}: there is no header; name the columns, as in"
            " 'Name,Kind,Options,Value,Models', or write lines such as 'Goblin : 1'"
        )
    if is_only_a_name and any_is_divided:
        raise BadInput(f"{row.place}: {shown!r} needs a value, as in 'Goblin : 1'")


def _is_heading(cells: list[str], layout: Layout) -> bool:
    """Return whether a row heads the lines below it, as "Name" or "Name : Points" does."""
    headings = cells[0].split(":") if len(cells) == 1 else cells
    fields = [layout.field_under(heading) for heading in headings if layout.is_sure(heading)]
    if len(headings) == 1:
        return fields == ["name"]
    if len(headings) == 2 and fields == ["name", "options"]:
        return True
    return fields == ["name", "value"]


def _count_titles(lines: list[Line]) -> int:
    """Return how many lines at the top are not profiles."""
    if any(line.divided for line in lines):
        return next(index for index, line in enumerate(lines) if not _could_be_a_title(line))
    if len(lines) < 2:
        return 0
    first, *others = lines
    heads_a_list = not _is_an_item(first) and all(map(_is_an_item, others))
    if first.name and heads_a_list:
        return 1
    return 1 if first.name.endswith(":") else 0


def _could_be_a_title(line: Line) -> bool:
    looks_like_a_profile = line.divided or line.itemised or "options" in line.fields
    return bool(line.name) and not looks_like_a_profile


def _is_an_item(line: Line) -> bool:
    """Return whether a line reads as an item of a list: it has a list mark or a count."""
    return line.itemised or "models" in line.fields
