"""A roster with no header: lines such as `Goblin : 1`, `- 12x Goblin` or `Ogre (4 pts)`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import is_total
from companion.engine.sheets.layout import Layout
from companion.engine.sheets.reader import Reader
from companion.engine.sheets.rows import Record, Row, Sheet
from companion.engine.words import fold

_LONGEST = 200  # beyond this a line is a name and its options, and is not searched for more
_MARK = re.compile(
    r"(?:[-*+–—]\s+|[•◦▪‣·●☐☑]\s*|\d{1,3}[.)]\s+|\[[ xX]?\]\s*)+|[-*](?=[^\W\d]+\b[^*]*$)"
)
_COUNTS = (
    re.compile(r"^(\d+) ?(?:x\s|[×*])\s*", re.I),
    re.compile(r"^[x×](\d+)\s+"),
    re.compile(r"(?:[\s,;(\[]+x|[\s,;(\[]*×) ?(\d+)[)\]]?(?=$|[\s,;])"),
    re.compile(r"[\s,;(\[]+(\d+) ?(?:x|×|models?|minis?|miniatures?|owned)[)\]]?$", re.I),
)
_PRICE = re.compile(
    r"[\s,;(\[@=]+(?:[-–—]\s+)?(-?\d(?:[\d.,]*\d)?) ?(?:points?|pts?\.?|gold|gp)( each)?[)\]]?"
    r"(?=$|[\s,;])",
    re.I,
)
_PAIR = re.compile(r"([^\t;,]+)[\t;,]\s*(\d+(?:[.,]0+)?)")
_ASIDE = re.compile(r"(.+?)(?:\s+[-–—]\s+|\s*[=(,;\t]\s*)(.+?)\)?")


class NoHeader(BadInput):
    """The rows have columns, and nothing says what they are."""


class Line(NamedTuple):
    fields: dict[str, str]
    divided: bool = False  # by a colon, or into cells
    itemised: bool = False  # by a list mark or an "x"
    doubt: str = ""  # what was assumed
    problem: str = ""


def records(sheet: Sheet, reader: Reader) -> Iterator[Record]:
    layout = reader.layout
    found: list[tuple[Row, Line, str]] = []
    kind = layout.kind(sheet.title)
    for row in sheet.rows:
        cells = [cell for cell in row.cells if cell]
        for at in (at for at, cell in enumerate(row.cells) if cell):
            reader.check_cell(row, at, "name" if row.cells[at] is cells[0] else "cell")
        if len(cells) == 1 and (section := layout.section(cells[0])):
            kind = section
        elif not cells[0].startswith("#") and (found or not _is_heading(cells, layout)):
            found.append((row, read_line(cells, layout), kind))
    titles = _titles([line for _, line, _ in found])
    priced = any(line.divided for _, line, _ in found)
    for at, (row, line, kind) in enumerate(found):
        first, name = next(filter(None, row.cells))[:80], line.fields["name"]
        if at < titles:
            reader.warn(row.place, f"{first!r} is taken as a title")
        elif line.problem:
            raise BadInput(f"{row.place}: {first!r} {line.problem}")
        elif not name or (len(line.fields) == 1 and re.search(r"[,;\t|]", name) and not priced):
            raise NoHeader(
                f"{row.place}: there is no header; name the columns, as in"
                " 'Name,Kind,Options,Value,Models', or write lines such as 'Goblin : 1'"
            )
        elif len(line.fields) == 1 and priced:
            raise BadInput(f"{row.place}: {first!r} needs a value, as in 'Goblin : 1'")
        elif 0 < at == len(found) - 1 and is_total(name):
            reader.warn(row.place, "left out, as it looks like a total")
        else:
            if line.doubt:
                reader.warn(row.place, line.doubt)
            yield Record(row.place, {f: [cell] for f, cell in line.fields.items()}, listed_as=kind)


def _is_heading(cells: list[str], layout: Layout) -> bool:
    """Such as "Name : Points"."""
    words = cells[0].split(":") if len(cells) == 1 else cells
    fields = [layout.field(word) for word in words if layout.is_sure(word)]
    return fields == ["name", "value"][: len(words)] or (
        len(words) == 2 and fields == ["name", "options"]
    )


def _titles(lines: list[Line]) -> int:
    """How many lines at the top are not profiles."""
    if any(line.divided for line in lines):
        is_row = (
            line.divided or line.itemised or "options" in line.fields or not line.fields["name"]
            for line in lines
        )
        return next(at for at, found in enumerate(is_row) if found)
    items = [line.itemised or "models" in line.fields for line in lines]
    if len(lines) > 1 and not items[0] and all(items[1:]) and lines[0].fields["name"]:
        return 1
    return int(len(lines) > 1 and lines[0].fields["name"].endswith(":"))


def read_line(cells: list[str], layout: Layout) -> Line:
    """Its name is empty if it has too many cells to be a line."""
    if len(cells) > 2:
        return Line({"name": ""})
    mark = _MARK.match(cells[0][:_LONGEST])
    name = cells[0][mark.end() :] if mark and cells[0][mark.end() :] else cells[0]
    name, rest = (name, cells[1]) if len(cells) == 2 else _divide(name, layout)
    fields: dict[str, str] = {}
    each = False

    def take(words: str) -> str:
        nonlocal each
        if len(words) > _LONGEST:
            return words
        if "value" not in fields and (price := _PRICE.search(words)):
            fields["value"], each = price[1], bool(price[2])
            words = words[: price.start()] + words[price.end() :]
        count = next(filter(None, (pattern.search(words) for pattern in _COUNTS)), None)
        if count and "models" not in fields:
            fields["models"] = count[1]
            words = words[: count.start()] + words[count.end() :]
        return words

    if rest:
        if re.search(r"[^\W\d]", re.sub(_NUMBER_WORDS, "", fold(rest))):
            price = _PRICE.search(f" {rest[-_LONGEST:]}")
            if price and price.end() > min(len(rest), _LONGEST):
                fields["value"], rest = price[1], rest[: -len(price[0])]
            fields["options"] = rest
        elif left := take(f" {rest}").strip(" ,;"):
            fields["value"] = rest if "value" in fields else left
    had = set(fields)
    name = take(name).strip()
    if fields.keys() != had:
        name = name.strip(" ,;-–—") or cells[0]
    line = Line(fields, bool(rest), bool(mark) or "models" in fields)
    line = _loose(name, line, layout) if not rest and len(name) <= _LONGEST else line
    fields.setdefault("name", name)
    if rest and "models" not in fields and re.match(r"\d+ [^\W\d]", name):
        return line._replace(doubt=f"{name!r} is taken as a name; for a count, write an x after it")
    if {"models", "value"} <= fields.keys() and not (rest or each or line.doubt):
        return line._replace(doubt=f"{fields['value']} is taken as the price of one, not of all")
    return line


_NUMBER_WORDS = r"points?|pts?|gold|gp|each|models?|minis?\b|miniatures?|owned|x"


def _divide(words: str, layout: Layout) -> tuple[str, str]:
    """A name, and its price or its options. Either may hold a colon of its own."""
    if ":" in words:
        name, _, rest = words.partition(":")
        if ":" in rest and not layout.fits("options", rest):
            name, _, rest = words.rpartition(":")
        return (name.strip(), rest.strip()) if name.strip() and rest.strip() else (words, "")
    pair = _PAIR.fullmatch(words[:_LONGEST])
    return (pair[1], pair[2]) if pair else (words, "")


def _loose(name: str, line: Line, layout: Layout) -> Line:
    """With no colon, a number or an aside has to be made out from where it stands."""
    fields = line.fields
    if "models" not in fields and (counted := re.fullmatch(r"(\d+) +([^\W\d].*)", name)):
        fields["models"], name = counted.groups()
    if (aside := _ASIDE.fullmatch(name)) and layout.fits("options", aside[2]):
        name, fields["options"] = aside.groups()
    elif "value" not in fields and (priced := re.fullmatch(r"(.+?)(?: [-–—] | ?= ?)(\d+)", name)):
        name, fields["value"] = priced.groups()
        line = line._replace(
            doubt=f"{priced[2]} is taken as a price; for a count, write x{priced[2]}"
        )
    elif "value" not in fields and (last := re.search(r"[ (\[](\d+)[)\]]?$", name)):
        ways = f"'x{last[1]}' for a count, or ': {last[1]}' for a price"
        if "models" in fields:
            line = line._replace(doubt=f"{last[1]} is taken as part of the name {name!r}")
        elif not re.search(r"[,;\t|]", name):
            line = line._replace(problem=f"does not say what {last[1]} is; write {ways}")
    if len(fields) and re.search(r"[,;\t|]\s*\d|[\t|]", name):
        line = line._replace(problem="has a part that is not clear; write '12x Goblin : 1'")
    fields["name"] = name
    return line
