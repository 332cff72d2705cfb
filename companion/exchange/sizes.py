"""Refusing a file that would cost too much to parse, by counting before any parser sees it."""

import re
from itertools import islice
from zipfile import ZipFile

from companion.engine import limits
from companion.engine.errors import OverLimit

# Each branch matches as far as it can and never fails, so that the search takes one pass.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"\.(?:[^.=,\n]*+\.){{{limits.PACK_NESTING - 1}}}")
_LONG_WORD = re.compile(rf"(?<![\w-])[\w-]{{{limits.PACK_WORD + 1}}}")
_MOST_DOTS = 100_000  # each can make a table, which costs more than a value

_MOST_TAGS = 800_000
_MOST_ROW_NUMBERS = 2 * 2**20  # a row left out still costs a little, and a sheet can have 2**20


def check_pack(source: str) -> None:
    most = limits.PACK_VALUES
    bare, strings = _STRING_OR_COMMENT.subn(
        lambda m: '"' + "\n" * m[0].count("\n"), source, most + 1
    )
    if max(strings, sum(map(bare.count, "\n,[{"))) > most or source.count("\\") > most:
        raise OverLimit(f"a pack can have at most {most:,} lines and values")

    def refuse(at: int, limit: str) -> OverLimit:
        line = bare.count("\n", 0, at) + 1
        return OverLimit(f"line {line}: {limit}")

    if word := _LONG_WORD.search(bare):
        raise refuse(
            word.start(), f"a key or a number can have at most {limits.PACK_WORD} characters"
        )
    too_deep = f"keys, lists and tables can be nested at most {limits.PACK_NESTING} deep"
    if bare.count(".") > _MOST_DOTS:
        raise OverLimit(f"a pack's keys can have at most {_MOST_DOTS:,} dots in all")
    if key := _DEEP_KEY.search(bare):
        raise refuse(key.start(), too_deep)
    depth = 0
    for bracket in islice(re.finditer(r"[\[\]{}]", bare), 2 * most):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > limits.PACK_NESTING:
            raise refuse(bracket.start(), too_deep)


def check_entries(value: object) -> None:
    """After parsing: each wrong entry would be described, at a kilobyte apiece."""
    if isinstance(value, dict | list):
        if len(value) > limits.PACK_ENTRIES:
            raise OverLimit(f"a list or a table can have at most {limits.PACK_ENTRIES:,} entries")
        for entry in value.values() if isinstance(value, dict) else value:
            check_entries(entry)


def check_workbook(archive: ZipFile) -> None:
    """Cells that are formatted but empty cost as much as any."""
    advice = "copy the roster to a new workbook, or save it as CSV"
    tags = rows = cells = numbers = 0
    for member in archive.infolist():
        part = archive.read(member)
        if not re.match(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<", part):  # a picture, say
            continue
        tags += part.count(b"<")
        rows += len(
            list(
                islice(
                    re.finditer(rb"row[ />](?<=[<:]row.)(?<!/row.)", part), limits.SHEET_ROWS + 1
                )
            )
        )
        cells += sum(map(part.count, (b"<c ", b"<c>", b"<c/", b":c ")))
        # All the cells before one in a far column are made up too, though more cheaply.
        cells += 100 * sum(
            1 for _ in islice(re.finditer(rb' r="[A-Z]{3}', part), limits.SHEET_CELLS)
        )
        if rows > limits.SHEET_ROWS:
            raise OverLimit(
                f"a workbook can have at most {limits.SHEET_ROWS:,} rows, counting empty ones that"
                f" are formatted; {advice}"
            )
        if cells > limits.SHEET_CELLS:
            raise OverLimit(
                f"a workbook can have at most {limits.SHEET_CELLS:,} cells, counting empty ones"
                f" that are formatted; {advice}"
            )
        numbers += max(map(int, re.findall(rb'row r="([0-9]{1,7})', part)), default=0)
        if tags > _MOST_TAGS or numbers > _MOST_ROW_NUMBERS:
            raise OverLimit(f"this workbook holds too much besides a roster; {advice}")
