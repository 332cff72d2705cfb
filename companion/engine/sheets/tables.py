"""A roster with a header: which column holds what, and a record for each row."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import is_blank, is_total
from companion.engine.sheets.layout import plain
from companion.engine.sheets.reader import Column, Reader
from companion.engine.sheets.rows import WIDEST, Record, Row, Sheet
from companion.engine.words import fold

_SIDE = "side"  # a column of kinds that is not headed Kind; the options may overrule it


def records(sheet: Sheet, start: int, reader: Reader) -> Iterator[Record]:
    """`start` is where the first header is. Another can come, above a second table."""
    rows, layout = sheet.rows, reader.layout
    starts = [start]
    starts += [n for n in range(start + 1, len(rows)) if _heads(rows[n], rows[start], reader)]
    sections = {at: kind for at, row in enumerate(rows) if (kind := _section(row, reader))}
    section = next((sections[at] for at in reversed(range(start)) if at in sections), "")
    for row in rows[:start] if reader.lenient else ():
        reader.warn(row.place, "left out, as it is above the header")
    for top, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        header = rows[top]
        body = [rows[at] for at in range(top + 1, end) if at not in sections]
        columns = _columns(header, body, reader)
        fields = frozenset(field for _, field in columns) - {_SIDE}
        names = {i: layout.kind(header.cells[i]) for i, field in columns if field == "name"}
        section = "" if any(names.values()) else section
        for at, row in enumerate(rows[top + 1 : end], top + 1):
            if at in sections:
                section = sections[at]
                continue
            cells = _cells(row, header, columns, reader)
            if cells.keys() - {"note"} == {"name"} and (kind := layout.section(cells["name"][0])):
                section = kind  # with a remark beside it
                continue
            side = layout.kind(cells.pop(_SIDE, [""])[0])
            headed = next((kind for index, kind in names.items() if row.cell(index)), "")
            record = Record(
                row.place, cells, fields, side or section or headed or layout.kind(sheet.title)
            )
            is_last = at + 1 == end or at + 1 in sections
            if is_last and is_total(record.text("name")) and "kind" not in cells:
                reader.warn(row.place, "left out, as it looks like a total")
            elif (
                cells.keys() == {"name"}
                and "value" not in fields
                and _stands_out(record.text("name"), row, body)
            ):
                reader.warn(
                    row.place,
                    f"{record.text('name')[:80]!r} is left out as a heading",
                )
            elif cells:
                yield record


def _section(row: Row, reader: Reader) -> str:
    filled = [cell for cell in row.cells if cell]
    return reader.layout.section(filled[0]) if len(filled) == 1 else ""


def _stands_out(name: str, row: Row, body: Sequence[Row]) -> bool:
    """Alone in its row, and in capitals where other rows are not, or before a colon."""
    is_shouted = name.isupper() and not all("".join(other.cells).isupper() for other in body[:50])
    return sum(map(bool, row.cells)) == 1 and (is_shouted or name.endswith(":"))


def _heads(row: Row, first: Row, reader: Reader) -> bool:
    """Whether it is a further header. "Unit, tower" and "Unit, pistol" are profiles."""
    score = reader.header_score(row.cells)
    if not score or score < min(2, reader.header_score(first.cells)):
        return False
    cells, earlier = [cell for cell in row.cells if cell], set(map(plain, first.cells))
    fresh = [reader.field_under(cell) for cell in cells if plain(cell) not in earlier]
    has_options = "options" in map(reader.field_under, first.cells)
    are_values = has_options and all(":" in reader.field_under(cell) for cell in cells[1:])
    return all(fresh) and not are_values and not any(map(reader.layout.kind, cells[1:]))


def _cells(
    row: Row, header: Row, columns: Sequence[tuple[int, str]], reader: Reader
) -> dict[str, list[str]]:
    if any(row.cells[len(header.cells) :]):
        raise BadInput(
            f"{row.place}: it has more cells than the header; put quotes around any"
            " cell that holds a comma or a semicolon"
        )
    cells: dict[str, list[str]] = {}
    for index, field in columns:
        if cell := row.cell(index):
            reader.check_cell(row, index, field)
            cells.setdefault(field, []).append(cell)
    return cells


def _columns(header: Row, body: Sequence[Row], reader: Reader) -> list[tuple[int, str]]:
    if any(header.cells[WIDEST:]):
        raise BadInput(f"{header.place}: a roster can have at most {WIDEST:,} columns")
    layout, said = reader.layout, reader.meanings
    headings = [cell or f"column {n}" for n, cell in enumerate(header.cells[:WIDEST], 1)]
    filled = [[cell for row in body if (cell := row.cell(i))] for i in range(len(headings))]
    rank = {heading: rank for rank, heading in enumerate(layout.fields)}
    order = sorted(
        range(len(headings)),
        key=lambda i: -1 if headings[i] in said else rank.get(plain(headings[i]), len(rank)),
    )
    fields: dict[int, str] = {}
    for index in order:
        heading = headings[index]
        if heading in said:
            fields[index] = said[heading]
        else:
            fields[index] = _field(heading, filled[index], set(fields.values()), reader)
    names = [index for index in order if fields[index] == "name"]
    for index in names[1:]:
        if both := next((row for row in body if row.cell(index) and row.cell(names[0])), None):
            if layout.kind(headings[index]) and layout.kind(headings[names[0]]):
                raise BadInput(
                    f"{both.place}: it names both {both.cell(names[0])[:80]!r} and"
                    f" {both.cell(index)[:80]!r}; put one table below the other"
                )
            fields[index] = ""
    used = [index for index in range(len(headings)) if filled[index]]
    for index in used:
        shown = "kind" if fields[index] == _SIDE else fields[index]
        reader.columns[headings[index]] = Column(headings[index], filled[index][0][:40], shown)
    for index in used:
        if not fields[index] and headings[index] not in said:
            _not_used(header, index, filled[index], set(fields.values()), reader)
    return [(index, fields[index]) for index in order if fields[index]]


def _field(heading: str, cells: Sequence[str], taken: set[str], reader: Reader) -> str:
    layout = reader.layout
    field, words = layout.field(heading), [cell for cell in set(cells) if not is_blank(cell)]
    if plain(heading) == "type" and not any(
        fold(c).removesuffix("s") in layout.kinds for c in cells
    ):
        field = ""  # such as Infantry or Cavalry
    if not field:
        are_kinds = words and all(map(layout.kind, words)) and not taken & {"kind", _SIDE}
        return _SIDE if are_kinds else ""
    if field == "id" and len(set(map(fold, cells))) < len(cells):
        return ""
    if layout.is_sure(heading):
        return field
    if field == "value" and "options" in taken:
        return ""  # the options give a price, so this may be what the miniature cost
    # A sheet that says what its profiles are can do without a column that was only guessed.
    fitting = all if field == "value" or taken & {"value", "options", "kind"} else any
    fits = not words or fitting(layout.fits(field, cell) for cell in words)
    return field if fits and field not in taken else ""


def _not_used(
    header: Row, index: int, cells: Sequence[str], taken: set[str], reader: Reader
) -> None:
    layout, shown = reader.layout, header.cells[index][:80]
    wanted = {plain(n): n for f in layout.vital if f not in taken for n in layout.headings[f]}
    field = layout.field(shown)
    if not field and (close := get_close_matches(plain(shown), wanted, 1, 0.8)):
        raise BadInput(f"{header.place}: no column {shown!r}; did you mean {wanted[close[0]]!r}?")
    misfit = field and next((c for c in cells if not (is_blank(c) or layout.fits(field, c))), "")
    why = f", as {misfit[:40]!r} does not fit it" if misfit else ""
    reader.warnings.append(f"the column {repr(shown) if shown else index + 1} is not used{why}")
