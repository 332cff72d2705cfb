"""Deciding which field each column of a table holds.

A *sure* heading, such as Name, can mean only one field. A *guessed* one, such as Model, may mean
something else.

What the user has said of a heading always stands. The other columns are taken in the order of the
layout's headings, the surest first, so that a guessed heading gets only a field that is still free,
and only if its cells fit. A filled column that gets no field is reported.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import is_blank
from companion.engine.sheets.layout import Layout, heading_key
from companion.engine.sheets.reader import Column, Reader
from companion.engine.sheets.rows import MOST_COLUMNS, Row
from companion.engine.words import fold

# The field of a column that holds kinds, such as "tower", but is not headed Kind. It is only a
# hint, which a row's options may overrule.
SIDE = "side"

_CURRENCIES = set("£€")  # a game's own money may be in dollars
_MOST_DIGITS_IN_A_COUNT = 3  # a longer number under Number is from a maker's catalogue


@dataclass
class _TableColumn:
    index: int
    heading: str  # such as "column 3", if the header gives none
    cells: list[str]  # those that are filled
    field: str = ""  # empty if it is not used


def fields_of_columns(header: Row, body: Sequence[Row], reader: Reader) -> dict[int, str]:
    """Return the field of each column that is used, by the column's index, the surest first."""
    if any(header.cells[MOST_COLUMNS:]):
        raise BadInput(f"{header.place}: a roster can have at most {MOST_COLUMNS:,} columns")
    columns = []
    for index, heading in enumerate(header.cells[:MOST_COLUMNS]):
        cells = [cell for row in body if (cell := row.cell(index))]
        columns.append(_TableColumn(index, heading or f"column {index + 1}", cells))

    surest_first = _surest_first(columns, reader)
    taken: set[str] = set()
    for column in surest_first:
        if column.heading in reader.meanings:
            column.field = reader.meanings[column.heading]
        else:
            column.field = _choose_field(column, taken, reader.layout)
        taken.add(column.field)
    _drop_second_names(surest_first, body, reader.layout)

    filled = [column for column in columns if column.cells]
    for column in filled:
        field = "kind" if column.field == SIDE else column.field
        reader.columns[column.heading] = Column(column.heading, column.cells[0][:40], field)
    for column in filled:
        if not column.field and column.heading not in reader.meanings:
            _report_unused(column, header, taken, reader)
    return {column.index: column.field for column in surest_first if column.field}


def _surest_first(columns: list[_TableColumn], reader: Reader) -> list[_TableColumn]:
    """Return the columns that the user explained, then the known ones, then the unknown."""
    ranks = {key: rank for rank, key in enumerate(reader.layout.fields)}

    def rank(column: _TableColumn) -> int:
        if column.heading in reader.meanings:
            return -1
        return ranks.get(heading_key(column.heading), len(ranks))

    return sorted(columns, key=rank)


def _choose_field(column: _TableColumn, taken: set[str], layout: Layout) -> str:
    """Return a column's field, or "" for none. `taken` are the fields of the surer columns."""
    field = layout.field_under(column.heading)
    values = [cell for cell in set(column.cells) if not is_blank(cell)]
    if not field or _is_another_sort_of_type(column, layout):
        holds_kinds = bool(values) and all(map(layout.kind_named, values))
        return SIDE if holds_kinds and taken.isdisjoint({"kind", SIDE}) else ""
    if field == "id" and _has_repeats(column.cells):
        return ""
    if field == "value" and _is_real_money(column):
        return ""
    if heading_key(column.heading) == "number" and _are_serial_numbers(column.cells):
        return ""
    if layout.is_sure(column.heading):
        return field
    if field == "name" and sum(map(str.isdecimal, column.cells)) > len(column.cells) / 2:
        return ""  # such as an Item or an Enemy that is a number
    if field == "value" and "options" in taken:
        return ""  # the options give a price, so this may be what the miniature cost
    # A sheet that says what its profiles are can do without a column that was only guessed.
    all_must_fit = field == "value" or not taken.isdisjoint({"value", "options", "kind"})
    verdicts = (layout.fits(field, value) for value in values)
    fits = all(verdicts) if all_must_fit else any(verdicts)
    if values and not fits:
        return ""
    return "" if field in taken else field


def _is_another_sort_of_type(column: _TableColumn, layout: Layout) -> bool:
    """Return whether a column is headed Type, but holds such things as Infantry or Cavalry."""
    if heading_key(column.heading) != "type":
        return False
    return not any(fold(cell).removesuffix("s") in layout.kinds for cell in column.cells)


def _is_real_money(column: _TableColumn) -> bool:
    return not _CURRENCIES.isdisjoint(column.heading)


def _are_serial_numbers(cells: list[str]) -> bool:
    """Return whether these cells seem to number the rows, or to come from a catalogue."""
    if any(len(cell) > _MOST_DIGITS_IN_A_COUNT and cell.isdecimal() for cell in cells):
        return True
    if not all(map(str.isdecimal, cells)):
        return False
    numbers = sorted(map(int, cells))
    return len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _has_repeats(cells: list[str]) -> bool:
    return len({fold(cell) for cell in cells}) < len(cells)


def _drop_second_names(
    surest_first: list[_TableColumn], body: Sequence[Row], layout: Layout
) -> None:
    """Stop using any further column of names that is filled in a row where the surest one is.

    If both are headed by a kind, they are two tables side by side, and those are refused.
    """
    names = [column for column in surest_first if column.field == "name"]
    if not names:
        return
    surest, *others = names
    for other in others:
        with_both = (row for row in body if row.cell(surest.index) and row.cell(other.index))
        row = next(with_both, None)
        if row is None:
            continue
        if layout.kind_named(surest.heading) and layout.kind_named(other.heading):
            raise BadInput(
                f"{row.place}: it names both {row.cell(surest.index)[:80]!r} and"
                f" {row.cell(other.index)[:80]!r}; put one table below the other"
            )
        other.field = ""


def _report_unused(column: _TableColumn, header: Row, taken: set[str], reader: Reader) -> None:
    """Warn that a column is not used, or refuse it if it seems to be a vital one misspelt."""
    layout = reader.layout
    heading = header.cells[column.index][:80]
    label = repr(heading) if heading else str(column.index + 1)
    field = layout.field_under(heading)
    if field == "value" and _is_real_money(column):
        reader.warnings.append(f"the column {label} is not used, as it is in real money")
        return
    if field:
        for cell in column.cells:
            if not is_blank(cell) and not layout.fits(field, cell):
                reader.warnings.append(
                    f"the column {label} is not used, as {cell[:40]!r} does not fit it"
                )
                return
    elif "name" in taken and (intended := _vital_heading_like(column, taken, layout)):
        if not reader.skips_unclear:  # or else the user is shown the column, and can explain it
            raise BadInput(f"{header.place}: no column {heading!r}; did you mean {intended!r}?")
        reader.warnings.append(f"the column {label} is not used; did you mean {intended!r}?")
        return
    if not reader.skips_unclear:  # or else the user is shown that already
        reader.warnings.append(f"the column {label} is not used")


def _vital_heading_like(column: _TableColumn, taken: set[str], layout: Layout) -> str:
    """Return the heading of a missing vital field that is spelt nearly like this one's, or "".

    Some cell must fit that field, so that Paints is not taken for Points.
    """
    missing = [field for field in layout.vital if field not in taken]
    by_key = {heading_key(known): known for field in missing for known in layout.headings[field]}
    close = get_close_matches(heading_key(column.heading), by_key, n=1, cutoff=0.8)
    if not close:
        return ""
    intended = by_key[close[0]]
    field = layout.field_under(intended)
    return intended if any(layout.fits(field, cell) for cell in column.cells) else ""
