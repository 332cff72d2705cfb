"""A roster with a header: which of its rows are profiles, and a record for each.

A sheet may hold several tables, one below another, each under its own header. A row such as
"Towers" begins a section, which gives its kind to the rows below it, even in the next table.
"""

from collections.abc import Iterator, Sequence

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import is_total
from companion.engine.sheets.columns import SIDE, fields_of_columns
from companion.engine.sheets.layout import heading_key
from companion.engine.sheets.reader import Reader, is_option_field
from companion.engine.sheets.rows import Record, Row, Sheet

_ROWS_SAMPLED_FOR_CAPITALS = 50


def records(sheet: Sheet, first_header: int, reader: Reader) -> Iterator[Record]:
    """Yield a record for each profile in a sheet. `first_header` is an index among its rows."""
    return _Tables(sheet, reader).records(first_header)


class _Tables:
    """A walk down the tables of one sheet, which keeps track of the section that it is in."""

    def __init__(self, sheet: Sheet, reader: Reader) -> None:
        self.rows = sheet.rows
        self.reader = reader
        self.layout = reader.layout
        self.kind_of_sheet = self.layout.kind_named(sheet.title)
        self.kind_of_section = ""
        # The kind that each section is of, by the index of the row that begins it.
        self.sections: dict[int, str] = {}
        for index, row in enumerate(self.rows):
            cells = row.filled
            if len(cells) == 1 and (kind := self.layout.kind_announced(cells[0])):
                self.sections[index] = kind

    def records(self, first_header: int) -> Iterator[Record]:
        for index, row in enumerate(self.rows[:first_header]):
            if index in self.sections:
                self.kind_of_section = self.sections[index]
            if self.reader.lenient:
                self.reader.warn(row.place, "left out, as it is above the header")
        start = first_header
        for index in range(first_header + 1, len(self.rows)):
            if _is_further_header(self.rows[index], self.rows[first_header], self.reader):
                yield from self._table(start, index)
                start = index
        yield from self._table(start, len(self.rows))

    def _table(self, start: int, end: int) -> Iterator[Record]:
        """Yield the records of the table whose header is at `start`, and that ends before `end`."""
        header = self.rows[start]
        indexes = range(start + 1, end)
        body = [self.rows[index] for index in indexes if index not in self.sections]
        columns = fields_of_columns(header, body, self.reader)
        fields = frozenset(columns.values()) - {SIDE}
        # A column of names may be headed by a kind, such as "Tower", which ends any section.
        kinds_of_names = {
            column: self.layout.kind_named(header.cells[column])
            for column, field in columns.items()
            if field == "name"
        }
        if any(kinds_of_names.values()):
            self.kind_of_section = ""

        for index in indexes:
            if index in self.sections:
                self.kind_of_section = self.sections[index]
                continue
            row = self.rows[index]
            cells = _cells_by_field(row, header, columns, self.reader)
            # A section may also begin in a row that has a remark beside the kind.
            is_only_a_name = cells.keys() - {"note"} == {"name"}
            if is_only_a_name and (kind := self.layout.kind_announced(cells["name"][0])):
                self.kind_of_section = kind
                continue
            sides = cells.pop(SIDE, [])
            record = Record(row.place, cells, fields, self._listed_as(row, sides, kinds_of_names))
            name = record.text("name")
            ends_a_section = index + 1 == end or index + 1 in self.sections
            looks_like_a_total = ends_a_section and is_total(name) and "kind" not in cells
            if looks_like_a_total:
                self.reader.warn(row.place, "left out, as it looks like a total")
            elif _is_a_subheading(record, row, body):
                self.reader.warn(row.place, f"{name[:80]!r} is left out as a heading")
            elif cells:
                yield record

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


def _is_a_subheading(record: Record, row: Row, body: Sequence[Row]) -> bool:
    """Return whether a row is a heading within a table, and so no profile.

    It is if it holds only a name, which ends in a colon or is in capitals while other rows are not.
    """
    if record.cells.keys() != {"name"} or len(row.filled) != 1:
        return False
    if "value" in record.columns:
        return False
    name = record.text("name")
    if name.endswith(":"):
        return True
    sample = body[:_ROWS_SAMPLED_FOR_CAPITALS]
    return name.isupper() and not all("".join(other.cells).isupper() for other in sample)


def _is_further_header(row: Row, first_header: Row, reader: Reader) -> bool:
    """Return whether a row heads another table. "Unit, tower" and "Unit, pistol" are profiles."""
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


def _cells_by_field(
    row: Row, header: Row, columns: dict[int, str], reader: Reader
) -> dict[str, list[str]]:
    """Return a row's filled cells under their fields, each checked for flaws."""
    if any(row.cells[len(header.cells) :]):
        raise BadInput(
            f"{row.place}: it has more cells than the header; put quotes around any"
            " cell that holds a comma or a semicolon"
        )
    cells: dict[str, list[str]] = {}
    for index, field in columns.items():
        if cell := row.cell(index):
            reader.check_cell(row, index, field)
            cells.setdefault(field, []).append(cell)
    return cells
