"""Refusing a file that would cost too much to parse, by counting before any parser sees it."""

import re
from itertools import islice
from zipfile import ZipFile

from companion.engine import limits
from companion.engine.errors import OverLimit

# A TOML string of any of its four kinds, or a comment. Each branch matches as far as it can and
# never fails, so that the search takes one pass.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
# A key with more dots than tables may be nested.
_DEEP_KEY = re.compile(rf"\.(?:[^.=,\n]*+\.){{{limits.PACK_NESTING - 1}}}")
# A key or a number that is longer than is allowed.
_LONG_WORD = re.compile(rf"(?<![\w-])[\w-]{{{limits.PACK_WORD + 1}}}")
# Where a list or a table opens or closes.
_BRACKET = re.compile(r"[\[\]{}]")
_MOST_DOTS = 100_000  # each can make a table, which costs more than a value

# The start of an XML file: a "<", after any spaces or byte order mark.
_START_OF_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")
# The tag that opens a row, with or without a namespace. It leads with "row" to be quick to find.
_ROW_TAG = re.compile(rb"row[ />](?<=[<:]row.)(?<!/row.)")
# The number that a row's tag gives it.
_ROW_NUMBER = re.compile(rb'row r="([0-9]{1,7})')
# The address of a cell whose column has three letters.
_FAR_CELL = re.compile(rb' r="[A-Z]{3}')
_CELL_TAGS = (b"<c ", b"<c>", b"<c/", b":c ")
# A far cell is one in a column with three letters. openpyxl makes up an empty cell for each column
# before it, so it is counted as this many cells, which is a rough weight.
_CELLS_PER_FAR_CELL = 100
_MOST_TAGS = 800_000
_MOST_ROW_NUMBERS = 2 * 2**20  # a row left out still costs a little, and a sheet can have 2**20


def check_pack(source: str) -> None:
    """Refuse TOML that has too many values, too long a word, or too deep a nesting."""
    most = limits.PACK_VALUES
    # The skeleton is the source without its strings and comments, but with all of its lines.
    skeleton, strings = _STRING_OR_COMMENT.subn(_placeholder, source, count=most + 1)
    values = sum(skeleton.count(mark) for mark in "\n,[{")
    escapes = source.count("\\")
    if max(strings, values, escapes) > most:
        raise OverLimit(f"a pack can have at most {most:,} lines and values")
    if word := _LONG_WORD.search(skeleton):
        raise _refusal(word, f"a key or a number can have at most {limits.PACK_WORD} characters")
    if skeleton.count(".") > _MOST_DOTS:
        raise OverLimit(f"a pack's keys can have at most {_MOST_DOTS:,} dots in all")
    too_deep = f"keys, lists and tables can be nested at most {limits.PACK_NESTING} deep"
    if key := _DEEP_KEY.search(skeleton):
        raise _refusal(key, too_deep)
    depth = 0
    for bracket in islice(_BRACKET.finditer(skeleton), 2 * most):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > limits.PACK_NESTING:
            raise _refusal(bracket, too_deep)


def _placeholder(string_or_comment: re.Match[str]) -> str:
    """Return one quote, and as many line ends as the match has."""
    return '"' + "\n" * string_or_comment[0].count("\n")


def _refusal(match: re.Match[str], reason: str) -> OverLimit:
    """Return a refusal that names the line on which a match begins."""
    line = match.string.count("\n", 0, match.start()) + 1
    return OverLimit(f"line {line}: {reason}")


def check_entries(value: object) -> None:
    """Refuse parsed TOML that has too long a list or table anywhere in it.

    Validation would describe each wrong entry, at a kilobyte apiece.
    """
    if not isinstance(value, dict | list):
        return
    if len(value) > limits.PACK_ENTRIES:
        raise OverLimit(f"a list or a table can have at most {limits.PACK_ENTRIES:,} entries")
    entries = value.values() if isinstance(value, dict) else value
    for entry in entries:
        check_entries(entry)


def check_workbook(archive: ZipFile) -> None:
    """Refuse a workbook of too many rows, cells or tags. Empty, formatted cells cost as much."""
    advice = "copy the roster to a new workbook, or save it as CSV"
    tags = 0
    rows = 0
    cells = 0
    row_numbers = 0  # the highest of each sheet, added up
    for member in archive.infolist():
        part = archive.read(member)
        if not _START_OF_XML.match(part):  # a picture, say
            continue
        tags += part.count(b"<")
        rows += _count_matches(_ROW_TAG, part, up_to=limits.SHEET_ROWS + 1)
        cells += sum(part.count(tag) for tag in _CELL_TAGS)
        cells += _CELLS_PER_FAR_CELL * _count_matches(_FAR_CELL, part, up_to=limits.SHEET_CELLS)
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
        row_numbers += max(map(int, _ROW_NUMBER.findall(part)), default=0)
        if tags > _MOST_TAGS or row_numbers > _MOST_ROW_NUMBERS:
            raise OverLimit(f"this workbook holds too much besides a roster; {advice}")


def _count_matches(pattern: re.Pattern[bytes], data: bytes, up_to: int) -> int:
    return sum(1 for _ in islice(pattern.finditer(data), up_to))
