"""A roster's header: which column holds what, under any of the names that people give it."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.spreadsheet import Row, find_header
from companion.engine.words import fold

# The first name of each is the one that Companion writes.
HEADINGS = {
    "name": ("Name", "Unit", "Unit name", "Profile", "Creep", "Tower", "Creep name", "Tower name"),
    "kind": ("Kind", "Type"),
    "options": ("Options", "Option", "Traits", "Trait", "Weapons", "Weapon", "Abilities"),
    "value": ("Value", "Points", "Cost", "Pts", "Point value", "Points value", "Point cost"),
    "models": ("Models", "Owned", "Qty", "Quantity", "Miniatures", "Minis", "Models owned"),
    "upgrades": ("Upgrades", "Upgrades to"),
    "summoning": ("Summons",),
    "splitting": ("Splits into",),
    "transport": ("Carries",),
    "children": ("Children",),
    "icon": ("Icon",),
    "colour": ("Colour", "Color"),
    "scale": ("Scale",),
    "note": ("Notes", "Note"),
    "id": ("Id",),
}
KINDS = {"tower": "tower", "towers": "tower", "creep": "creep", "creeps": "creep"}

_PRICED_BY = ("options", "value", "models")
_WIDEST = 1_000


class Record(NamedTuple):
    """One profile's cells, by field. A field can have several columns."""

    place: str
    cells: dict[str, list[str]]
    columns: frozenset[str] = frozenset()  # the fields that its table has, filled or not

    def text(self, field: str) -> str:
        return next(iter(self.cells.get(field, ())), "")


def _plain(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", fold(heading[:80]))


_FIELDS = {_plain(name): field for field, names in HEADINGS.items() for name in names}
_RANK = {name: rank for rank, name in enumerate(_FIELDS)}


def header_score(cells: Sequence[str]) -> int:
    """How many fields this row names, or 0 if it is no header."""
    fields = {_FIELDS.get(_plain(cell)) for cell in cells[:_WIDEST]} - {None}
    return len(fields) if "name" in fields and len(fields) > 1 else 0


def records(rows: Sequence[Row], warnings: list[str]) -> Iterator[Record]:
    """The profiles on one sheet, whether it is a table or `Goblin : 1` lines."""
    if (start := find_header(rows, header_score)) is None:
        yield from _lines(rows, warnings)
        return
    # A header can come again, above a second table. "Unit, tower, ..." is a profile.
    starts = [start] + [
        at
        for at in range(start + 1, len(rows))
        if header_score(rows[at].cells) and _is_all_headings(rows[at], rows[start])
    ]
    for at, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        header, body = rows[at], rows[at + 1 : end]
        columns = _columns(header, body, warnings)
        for row in body:
            if any(row.cells[len(header.cells) :]):
                raise BadInput(
                    f"{row.place}: it has more cells than the header; put quotes around any"
                    " cell that holds a comma or a semicolon"
                )
            cells: dict[str, list[str]] = {}
            for index, field in columns:
                if cell := row.cell(index):
                    cells.setdefault(field, []).append(cell)
            record = Record(row.place, cells, frozenset(field for _, field in columns))
            is_total = re.fullmatch(r"(grand |sub)?(totals?|sum):?", fold(record.text("name")))
            if is_total and row is body[-1] and "kind" not in cells:
                warnings.append(f"{row.place}: left out, as it looks like a total")
            elif cells:
                yield record


def _is_all_headings(row: Row, first: Row) -> bool:
    headings = [_plain(cell) for cell in row.cells if cell]
    known = {*_FIELDS, *map(_plain, first.cells)}
    return all(h in known for h in headings) and not any(h in KINDS for h in headings[1:])


def _columns(header: Row, body: Sequence[Row], warnings: list[str]) -> list[tuple[int, str]]:
    if len(header.cells) > _WIDEST and any(header.cells[_WIDEST:]):
        raise BadInput(f"{header.place}: a roster can have at most {_WIDEST:,} columns")
    headings = [_plain(cell) for cell in header.cells[:_WIDEST]]
    present = {_FIELDS.get(heading) for heading in headings}
    columns = []
    for index, heading in enumerate(headings):
        field = _FIELDS.get(heading)
        filled = [cell for row in body if (cell := row.cell(index))]
        if heading == "type" and not any(fold(cell) in KINDS for cell in filled):
            field = None  # such as Infantry or Monster
        if heading == "id" and len(set(map(fold, filled))) < len(filled):
            field = None
        if field:
            columns.append((index, field))
        elif filled:
            shown = header.cells[index][:80]
            wanted = [n for n, f in _FIELDS.items() if f in _PRICED_BY and f not in present]
            if close := get_close_matches(heading, wanted, 1, 0.8):
                suggestion = next(n for n in HEADINGS[_FIELDS[close[0]]] if _plain(n) == close[0])
                raise BadInput(f"{header.place}: no column {shown!r}; did you mean {suggestion!r}?")
            warnings.append(f"the column {repr(shown) if shown else index + 1} is not used")
    return sorted(columns, key=lambda column: _RANK[headings[column[0]]])


def _lines(rows: Sequence[Row], warnings: list[str]) -> Iterator[Record]:
    begun = False
    for row in rows:
        cells = [cell for cell in row.cells if cell]
        if cells[0].startswith("#"):
            continue
        if len(cells) == 1 and ":" in cells[0]:
            cells = [part.strip() for part in cells[0].rsplit(":", 1)]
        elif pair := re.fullmatch(r"([^\t;,]+)[\t;,]\s*(\d+([.,]0+)?)", cells[0][:200]):
            cells[:1] = pair[1], pair[2]
        if not begun and header_score(cells):  # "Name : Points"
            continue
        if len(cells) == 2 and cells[1]:
            is_number = not re.search(r"[^\W\d]", re.sub(r"points?|pts?", "", fold(cells[1])))
            field = "value" if is_number else "options"
            yield Record(row.place, {"name": [cells[0]], field: [cells[1]]})
            begun = True
        elif begun or row is rows[-1] or len(cells) > 2:
            break
        else:
            warnings.append(f"{row.place}: {cells[0][:80]!r} is taken as a title")
    else:
        return
    if begun:
        raise BadInput(f"{row.place}: {cells[0][:80]!r} needs a value, as in 'Goblin : 1'")
    raise BadInput(
        f"{rows[0].place}: there is no header; name the columns, as in"
        " 'Name,Kind,Options,Value,Models', or write lines such as 'Goblin : 1'"
    )
