"""Rosters as CSV, TSV, Markdown and plain text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.engine.sheets import markdown
from companion.engine.sheets.rows import HeaderScore, Row, SheetCell, find_header

_SEPARATORS = ",;\t|"
_MOST_ROWS = limits.PROFILES + 1_000  # room for titles and headers
# How much of a file is searched for a header, to find its separator.
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_LINES = 50
_INVISIBLE = "\ufeff\u200b\u2060"
_END_MARK = "\0"
_STAND_IN = "\x1a"  # for a NUL in the text, which would be taken for the end mark
_HAS_NUL = "it has an invisible character (a NUL) that is not text; type the row again"
_OPEN_QUOTE = 'a quote (") is never closed; add or remove one'
# The line by which a CSV tells Excel its separator.
_SEPARATOR_HINT = re.compile(r"\Asep=.$", re.MULTILINE)
# The start of a cell that a spreadsheet would run as a formula, unless an apostrophe came first.
_FORMULA = re.compile(r"'*[=+\-@]")
# Nothing at all, or a line under the header of a table in somebody's notes, or the fence around it.
_EMPTY_OR_RULE = re.compile(r"[-=_:+| ]*+|```\w*")


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """Return the rows that say anything, with the spaces around their cells removed."""
    filled = []
    for row in rows:
        cells = [cell.strip().strip(_INVISIBLE).strip() for cell in row.cells]
        if not _EMPTY_OR_RULE.fullmatch("".join(cells)):
            filled.append(row._replace(cells=cells))
        if len(filled) > _MOST_ROWS:
            raise OverLimit(f"there can be at most {limits.PROFILES:,} profiles")
    return filled


def read(source: str, header_score: HeaderScore) -> list[Row]:
    """Return a text's rows, divided by whichever separator shows a header.

    With no header, each line is one cell.
    """
    source = source.rstrip("\x1a\0")  # how some programs mark the end of a file
    source = _SEPARATOR_HINT.sub("", source.replace("\0", _STAND_IN))
    rows = _rows(source, header_score)
    return [row._replace(problem=_HAS_NUL) if _STAND_IN in row.text else row for row in rows]


def _rows(source: str, header_score: HeaderScore) -> list[Row]:
    if markdown.has_table(source):
        rows = filled_rows(markdown.rows(source))
        if find_header(rows, header_score) is not None:
            return rows
    if separator := _best_separator(source, header_score):
        return filled_rows(_divided_rows(source, separator))
    return filled_rows(_undivided_rows(source))


def _best_separator(source: str, header_score: HeaderScore) -> str:
    """Return the separator that gives the best header, or "" if none gives any."""
    lines = source.lstrip()[:_SAMPLE_CHARACTERS].split("\n")
    filled = (line for line in lines if line.strip(f"{_SEPARATORS} "))
    sample = list(islice(filled, _SAMPLE_LINES))
    scores = {}
    for separator in _SEPARATORS:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        scores[separator] = max(map(header_score, rows), default=0)
    best = max(scores, key=lambda separator: scores[separator])
    return best if scores[best] else ""


def _undivided_rows(source: str) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(source), 1):
        if line.strip():
            yield Row(f"row {number}", [_as_one_cell(line)])


def _as_one_cell(line: str) -> str:
    """Return a line without the padding and quotes that a spreadsheet gives a single column."""
    line = line.strip(",;\t \n")
    if line.startswith('"') and line.endswith('"'):
        return line[1:-1].replace('""', '"')
    return line


def _divided_rows(source: str, separator: str) -> Iterator[Row]:
    """Yield a text's rows. From any quote that is never closed onwards, each line is one row."""
    lines = source.split("\n")
    rows = _closed_rows(lines, separator)
    number = 0
    lines_read = 0
    for number, (cells, lines_read) in enumerate(rows, 1):  # noqa: B007 (both are used below)
        if any(cells):
            yield Row(f"row {number}", _unguarded(cells))
    for later_number, line in enumerate(lines[lines_read:], number + 1):
        if not line:
            continue
        place = f"row {later_number}"
        if closed := next(_closed_rows([line], separator), None):
            yield Row(place, _unguarded(closed[0]))
        else:
            problem = _OPEN_QUOTE if '"' in line else "a cell is too long"
            yield Row(place, line.replace('"', "").split(separator), problem=problem)


def _closed_rows(lines: list[str], separator: str) -> Iterator[tuple[list[str], int]]:
    """Yield each row's cells and the number of lines read so far, up to any quote left open."""
    # A quote that is never closed swallows the end mark, along with every row after it.
    marked = chain((f"{line}\n" for line in lines), [_END_MARK])
    rows = csv.reader(marked, delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):  # a cell is too long, which an open quote makes it
        for cells in rows:
            if cells and cells[-1].endswith(_END_MARK):
                return
            yield cells, rows.line_num


def write(rows: Iterable[Sequence[SheetCell]], separator: str) -> bytes:
    """Return rows as a file in UTF-8. It has a byte order mark, or Excel would garble accents."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator)
    for row in rows:
        writer.writerow([_guarded(cell) for cell in row])
    return out.getvalue().encode("utf-8-sig")


def _guarded(cell: SheetCell) -> SheetCell:
    """Return a cell with an apostrophe before it, if it would otherwise be run as a formula."""
    if isinstance(cell, str) and _FORMULA.match(cell):
        return f"'{cell}"
    return cell


def _unguarded(cells: list[str]) -> list[str]:
    """Return cells without the apostrophes that `_guarded` gave them."""
    stripped = [cell.strip() for cell in cells]
    return [cell.removeprefix("'") if _FORMULA.match(cell) else cell for cell in stripped]
