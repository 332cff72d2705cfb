"""Rosters as CSV, TSV and plain text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.sheets.rows import HeaderScore, Row, SheetCell

_MOST_ROWS = limits.PROFILES + 1_000  # room for titles and headers
_SAMPLE = 100_000
# A spreadsheet would run such a cell as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")
_INVISIBLE = "\ufeff\u200b\u2060"
_END = "\0"
# A line under the header of a table in somebody's notes, or the fence around it.
_RULE = re.compile(r"[-=_:+| ]*+|```\w*")


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    tidy = (r._replace(cells=[c.strip().strip(_INVISIBLE).strip() for c in r.cells]) for r in rows)
    filled = list(
        islice((r for r in tidy if not _RULE.fullmatch("".join(r.cells))), _MOST_ROWS + 1)
    )
    if len(filled) > _MOST_ROWS:
        raise OverLimit(f"there can be at most {limits.PROFILES:,} profiles")
    return filled


def read(source: str, header_score: HeaderScore) -> list[Row]:
    """The separator is whichever shows a header. With no header, each line is one cell."""
    source = source.rstrip("\x1a\0")
    if "\0" in source:
        raise BadInput("this is not a text file; save it as CSV or XLSX")
    sample = source.lstrip()[:_SAMPLE].split("\n")
    lines = list(islice((line for line in sample if line.strip(",;\t| ")), 50))

    def score(separator: str) -> int:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return max(map(header_score, rows), default=0)

    if score(separator := max(",;\t|", key=score)):
        return filled_rows(_cells(source, separator))
    numbered = enumerate(io.StringIO(source), 1)
    return filled_rows(Row(f"row {n}", [_whole(line)]) for n, line in numbered if line.strip())


def _whole(line: str) -> str:
    """A spreadsheet pads a single column with separators, and may quote it."""
    line = line.strip(",;\t \n")
    return line[1:-1].replace('""', '"') if line[:1] == line[-1:] == '"' else line


def _cells(source: str, separator: str) -> Iterator[Row]:
    # A quote that is never closed swallows the end mark, along with every row after it.
    rows = csv.reader(io.StringIO(f"{source}\n{_END}"), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            if any(row) and row != [_END]:
                if row[-1].endswith(_END):
                    raise BadInput(f'row {number}: a quote (") is never closed; add or remove one')
                yield Row(f"row {number}", [_unguarded(cell.strip()) for cell in row])
    except csv.Error:
        raise BadInput(f'row {number + 1}: a cell is too long; is a quote (") left open?') from None


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write(rows: Iterable[Sequence[SheetCell]], separator: str) -> bytes:
    """With a BOM, without which Excel garbles accents."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")
