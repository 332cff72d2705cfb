"""Rosters as XLSX. openpyxl is slow to load, so it is imported on first use."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from datetime import date, time, timedelta
from itertools import islice, repeat
from typing import Any

from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.sheets.rows import Row, Sheet, SheetCell
from companion.exchange.archives import unpacking
from companion.exchange.delimited import filled_rows
from companion.exchange.sizes import check_workbook

UNPACKED_BYTES = 50 * 2**20

_LAST_ROW, _WIDEST = 2**20, 256
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
_DAMAGED = "this is not a workbook that can be read; save it again as XLSX or CSV"


def read(data: bytes) -> list[Sheet]:
    """The rows of each visible sheet that has any."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    with (
        unpacking(data, UNPACKED_BYTES, limits.WORKBOOK_MEMBERS, _DAMAGED) as archive,
        warnings.catch_warnings(),
    ):
        check_workbook(archive)
        if "xl/workbook.xml" in archive.namelist() and _STRICT in archive.read("xl/workbook.xml"):
            raise BadInput(
                "this is a Strict Open XML workbook; save it as an ordinary .xlsx, or as CSV"
            )
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        formulas = None
        if any(re.search(rb"[<:]f[ >]", part) for part in parts):
            formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = {
            sheet.title: rows
            for sheet in visible
            if (rows := filled_rows(_rows(sheet, formulas and formulas[sheet.title])))
        }
    for title, rows in sheets.items():
        where = f"sheet {title!r}, " if len(sheets) > 1 else ""
        width = max(len(row.cells) for row in rows)
        rows[:] = [Row(where + r.place, [r.cell(i) for i in range(width)], r.flaws) for r in rows]
    return [Sheet(title, rows) for title, rows in sheets.items()]


def _rows(sheet: Any, formulas: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs state them wrongly
    if formulas:
        formulas.reset_dimensions()
    written = formulas.iter_rows(values_only=True) if formulas else repeat(())
    rows = zip(sheet.iter_rows(), written, strict=False)
    for number, (cells, typed) in enumerate(islice(rows, _LAST_ROW), 1):
        if cells:
            pairs = zip(cells[:_WIDEST], typed or repeat(None), strict=False)
            texts = [_text(cell, formula) for cell, formula in pairs]
            flaws = {at: why for at, text in enumerate(texts) if text and (why := _flaw(cells[at]))}
            yield Row(f"row {number}", texts, flaws)


def _flaw(cell: Any) -> str:
    if cell.value is None:
        return "is a formula with no saved result; open the workbook, and save it again"
    if isinstance(cell.value, date | time | timedelta):
        return "has become a date or a time; format the cell as text, and type it again"
    return ""


def _text(cell: Any, formula: object) -> str:
    if cell.value is None:
        # A formula that was never worked out must not pass for an empty cell.
        return formula if isinstance(formula, str) and cell.data_type == "n" else ""
    if isinstance(cell.value, float):
        return f"{cell.value:.12g}"
    return str(cell.value).replace("_x000D_", "")


def write(rows: Sequence[Sequence[SheetCell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font  # type: ignore[import-untyped]

    book = Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Roster", "B2"
    for number, row in enumerate(rows, 1):
        for index, value in enumerate(row, 1):
            cell = sheet.cell(number, index, None if value == "" else value)
            if value and isinstance(value, str):
                if len(value) > 32_767 or re.search("[\ufffe\uffff]", value):
                    raise BadInput(f"A workbook cannot hold {row[0]!r}. Export it as CSV.")
                cell.data_type = "s"  # or "=1+1" would be a formula
                cell.quotePrefix = value[0] in "=+-@"
    for heading, column in zip(sheet[1], zip(*rows, strict=True), strict=True):
        heading.font = Font(bold=True)
        widest = max(len(str(value or "")) for value in column)
        sheet.column_dimensions[heading.column_letter].width = min(50, widest + 3)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
