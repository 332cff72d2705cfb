"""A roster with a header: what each of its rows is.

A sheet may hold several tables, one below another, each under its own header. A row such as
"Towers" begins a section, which gives its kind to the rows below it, even in the next table.
"""

import re
from collections.abc import Iterator, Sequence

from companion.engine.sheets.cells import is_total
from companion.engine.sheets.columns import SIDE, fields_of_columns
from companion.engine.sheets.entries import Entry, heading_in, passed_over, weapons_in
from companion.engine.sheets.layout import heading_key
from companion.engine.sheets.reader import Reader, is_option_field
from companion.engine.sheets.results import TakenFor
from companion.engine.sheets.rows import Record, Row, Sheet

_ROWS_SAMPLED_FOR_CAPITALS = 50
# A number of miniatures, and then words in brackets: "5 (2 unpainted)".
_COUNT_AND_REMARK = re.compile(r"(?P<count>\d+) ?(?P<remark>\(.*\))", re.DOTALL)
_TOO_MANY_CELLS = (
    "it has more cells than the header; put quotes around any cell that holds a comma or a"
    " semicolon"
)


def entries(sheet: Sheet, first_header: int, reader: Reader) -> Iterator[Entry]:
    """Yield an entry for each row of a sheet. `first_header` is an index among its rows."""
    return _Tables(sheet, reader).entries(first_header)


class _Tables:
    """A walk down the tables of one sheet, which keeps track of the section that it is in."""

    def __init__(self, sheet: Sheet, reader: Reader) -> None:
        self.rows = sheet.rows
        self.reader = reader
        self.layout = reader.layout
        self.kind_of_sheet = self.layout.kind_named(sheet.title)
        self.kind_of_section = ""
        self.section = ""  # in the file's words

    def entries(self, first_header: int) -> Iterator[Entry]:
        for row in self.rows[:first_header]:
            yield self._outside_a_table(row)
        start = first_header
        for index in range(first_header + 1, len(self.rows)):
            if _is_further_header(self.rows[index], self.rows[first_header], self.reader):
                yield from self._table(self.rows[start], self.rows[start + 1 : index])
                start = index
        yield from self._table(self.rows[start], self.rows[start + 1 :])

    def _kind_announced(self, row: Row) -> str:
        cells = row.filled
        return self.layout.kind_announced(cells[0]) if len(cells) == 1 else ""

    def _outside_a_table(self, row: Row) -> Entry:
        """Return the entry for a row that is no table's: the start of a section, or a remark."""
        entry = passed_over(row, TakenFor.REMARK, self.layout)
        if kind := self._kind_announced(row):
            self.kind_of_section = kind
            self.section = heading_in(row)
            entry = entry.taken_as(TakenFor.SECTION)
        elif row.is_prose and row.text.startswith("#"):
            self.section = heading_in(row)
            warning = f"{self.section[:80]!r} is left out as a heading"
            entry = entry.taken_as(TakenFor.SECTION, warning)
        record = entry.record._replace(listed_as=self.kind_of_section or self.kind_of_sheet)
        return entry._replace(record=record, section=self.section)

    def _table(self, header: Row, below: Sequence[Row]) -> Iterator[Entry]:
        """Yield the entries of a header, and of the rows that come before the next one."""
        yield passed_over(header, TakenFor.HEADER, self.layout)
        body = [row for row in below if not row.is_prose and not self._kind_announced(row)]
        columns = fields_of_columns(header, body, self.reader)
        # A column of names may be headed by a kind, such as "Tower", which ends any section.
        kinds_of_names = {
            column: self.layout.kind_named(header.cells[column])
            for column, field in columns.items()
            if field == "name"
        }
        if any(kinds_of_names.values()):
            self.kind_of_section = ""
        fields = frozenset(columns.values()) - {SIDE}
        sample = body[:_ROWS_SAMPLED_FOR_CAPITALS]
        is_all_capitals = all(row.text.isupper() for row in sample)

        for row in below:
            if row.is_prose or self._kind_announced(row) or "name" not in fields:
                yield self._outside_a_table(row)
                continue
            cells = _cells_by_field(row, columns, self.reader)
            listed_as = self._listed_as(row, cells.pop(SIDE, []), kinds_of_names)
            has_own_price = "value" in cells and "value" in self.reader.meanings.values()
            record = Record(row.place, cells, fields, listed_as, has_own_price)
            entry = Entry(record, row.text, weapons=weapons_in(record))
            if flaw := self.reader.check_cells(row, columns):
                entry = entry.unclear(flaw)
            elif any(row.cells[len(header.cells) :]):
                entry = entry.unclear(_TOO_MANY_CELLS)
            else:
                entry = self._judged(entry, row, is_all_capitals)
            yield entry._replace(section=self.section)

    def _judged(self, entry: Entry, row: Row, is_all_capitals: bool) -> Entry:
        """Return a table's row as what it is: a profile, or else a section, a total or a remark."""
        cells = entry.record.cells
        name = entry.record.text("name")
        if not cells:
            return self._outside_a_table(row)
        # A section may also begin in a row that has a remark beside the kind.
        if cells.keys() - {"note"} == {"name"} and (kind := self.layout.kind_announced(name)):
            self.kind_of_section = kind
            self.section = name
            return entry.taken_as(TakenFor.SECTION)
        if is_total(name or row.filled[0]) and "kind" not in cells:
            return entry.as_total()
        if _is_a_subheading(entry.record, row, is_all_capitals):
            self.section = heading_in(row)
            return entry.taken_as(TakenFor.SECTION, f"{name[:80]!r} is left out as a heading")
        return entry

    def _listed_as(self, row: Row, sides: list[str], kinds_of_names: dict[int, str]) -> str:
        """Return the kind given by a row's side, section, heading or sheet, in that order."""
        if sides and (kind := self.layout.kind_named(sides[0])):
            return kind
        if self.kind_of_section:
            return self.kind_of_section
        for column, kind in kinds_of_names.items():
            if row.cell(column):
                return kind or self.kind_of_sheet
        return self.kind_of_sheet


def _is_a_subheading(record: Record, row: Row, is_all_capitals: bool) -> bool:
    """Return whether a row is a heading within a table, and so no profile.

    It is if it holds only a name, which ends in a colon or is in capitals while other rows are not.
    """
    if record.cells.keys() != {"name"} or len(row.filled) != 1:
        return False
    if "value" in record.columns:
        return False
    name = record.text("name")
    return name.endswith(":") or (name.isupper() and not is_all_capitals)


def _is_further_header(row: Row, first_header: Row, reader: Reader) -> bool:
    """Return whether a row heads another table. "Unit, tower" and "Unit, pistol" are profiles."""
    if row.begins_table or row.is_prose:
        return row.begins_table
    score = reader.header_score(row.cells)
    if not score or score < min(2, reader.header_score(first_header.cells)):
        return False
    first_keys = {heading_key(heading) for heading in first_header.cells}
    new_headings = [cell for cell in row.filled if heading_key(cell) not in first_keys]
    if not all(map(reader.field_under, new_headings)):
        return False
    after_the_name = row.filled[1:]
    if any(map(reader.layout.kind_named, after_the_name)):
        return False
    has_options_column = "options" in map(reader.field_under, first_header.cells)
    are_options = all(is_option_field(reader.field_under(cell)) for cell in after_the_name)
    return not (has_options_column and are_options)


def _cells_by_field(row: Row, columns: dict[int, str], reader: Reader) -> dict[str, list[str]]:
    """Return a row's filled cells under their fields."""
    cells: dict[str, list[str]] = {}
    for index, field in columns.items():
        cell = row.cell(index)
        if field == "models" and (remarked := _COUNT_AND_REMARK.fullmatch(cell)):
            cell = remarked["count"]
            remark = remarked["remark"][:80]
            reader.warn(row.place, f"there are taken to be {cell[:80]}; {remark!r} is left out")
        if cell:
            cells.setdefault(field, []).append(cell)
    return cells
