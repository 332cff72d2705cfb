"""Rosters as XLSX. openpyxl is slow to load, so it is imported on first use."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from itertools import islice, repeat
from typing import Any
from zipfile import ZipFile

from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.sheets.rows import Row, Sheet, SheetCell
from companion.exchange.archives import unpacking
from companion.exchange.delimited import filled_rows
from companion.exchange.sizes import check_workbook

UNPACKED_BYTES = 50 * 2**20

_LAST_ROW = 2**20
_COLUMNS_READ = 256
_LONGEST_CELL = 32_767  # that Excel can hold
_STRICT_NAMESPACE = b"purl.oclc.org/ooxml/spreadsheetml"
_DAMAGED = "this is not a workbook that can be read; save it again as XLSX or CSV"
# The tag that opens a formula, with or without a namespace.
_FORMULA_TAG = re.compile(rb"[<:]f[ >]")
# The two characters that a name may have, but XML may not.
_NOT_IN_XML = re.compile("[\ufffe\uffff]")


def read(data: bytes) -> list[Sheet]:
    """Return each visible sheet that has any rows. The rows of a sheet are all of one length."""
    with (
        unpacking(data, UNPACKED_BYTES, limits.WORKBOOK_MEMBERS, _DAMAGED) as archive,
        warnings.catch_warnings(),
    ):
        check_workbook(archive)
        if _is_strict(archive):
            raise BadInput(
                "this is a Strict Open XML workbook; save it as an ordinary .xlsx, or as CSV"
            )
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        rows_by_title = _visible_sheets(data, archive)
    sheets = []
    for title, rows in rows_by_title.items():
        prefix = f"sheet {title!r}, " if len(rows_by_title) > 1 else ""
        width = max(len(row.cells) for row in rows)
        padded = []
        for row in rows:
            cells = [row.cell(index) for index in range(width)]
            padded.append(Row(prefix + row.place, cells, row.flaws))
        sheets.append(Sheet(title, padded))
    return sheets


def _is_strict(archive: ZipFile) -> bool:
    index = "xl/workbook.xml"
    return index in archive.namelist() and _STRICT_NAMESPACE in archive.read(index)


def _has_formulas(archive: ZipFile) -> bool:
    sheets = [name for name in archive.namelist() if "worksheets/" in name]
    return any(_FORMULA_TAG.search(archive.read(name)) for name in sheets)


def _visible_sheets(data: bytes, archive: ZipFile) -> dict[str, list[Row]]:
    """Return the filled rows of each visible sheet that has any, by its title."""
    from openpyxl import load_workbook  # type: ignore[import-untyped]

    # openpyxl gives either results or formulas, so a workbook with formulas is loaded twice.
    results = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    formulas = None
    if _has_formulas(archive):
        formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    rows_by_title = {}
    for sheet in results.worksheets:
        if sheet.sheet_state != "visible":
            continue
        with_formulas = formulas[sheet.title] if formulas else None
        if rows := filled_rows(_rows(sheet, with_formulas)):
            rows_by_title[sheet.title] = rows
    return rows_by_title


def _rows(sheet: Any, with_formulas: Any) -> Iterator[Row]:
    """Yield a sheet's rows. `with_formulas` is the same sheet as it was typed, or None."""
    sheet.reset_dimensions()  # some programs state them wrongly
    typed_rows: Iterable[Sequence[object]] = repeat(())
    if with_formulas:
        with_formulas.reset_dimensions()
        typed_rows = with_formulas.iter_rows(values_only=True)
    rows = zip(sheet.iter_rows(), typed_rows, strict=False)
    for number, (cells, typed) in enumerate(islice(rows, _LAST_ROW), 1):
        if not cells:
            continue
        pairs = zip(cells[:_COLUMNS_READ], typed or repeat(None), strict=False)
        texts = [_text(cell, formula) for cell, formula in pairs]
        flaws = {}
        for index, text in enumerate(texts):
            if text and (flaw := _flaw(cells[index])):
                flaws[index] = flaw
        yield Row(f"row {number}", texts, flaws)


def _flaw(cell: Any) -> str:
    """Return why a cell that has text is not what somebody typed, or "" if it is."""
    if cell.value is None:
        return "is a formula with no saved result; open the workbook, and save it again"
    if isinstance(cell.value, date | time | timedelta):
        return "has become a date or a time; format the cell as text, and type it again"
    return ""


def _text(cell: Any, formula: object) -> str:
    """Return a cell's value as text, or its formula if that was never worked out."""
    if cell.value is None:
        # A formula that was never worked out must not pass for an empty cell.
        return formula if isinstance(formula, str) and cell.data_type == "n" else ""
    if isinstance(cell.value, float):
        return f"{cell.value:.12g}"
    return str(cell.value).replace("_x000D_", "")  # how Excel writes a carriage return


def write(rows: Sequence[Sequence[SheetCell]]) -> bytes:
    """Return a workbook of one sheet, whose first row is a header and first column holds names.

    The rows must be of one length, and free of control characters, as a game's roster is.
    """
    from openpyxl import Workbook
    from openpyxl.styles import Font  # type: ignore[import-untyped]

    book = Workbook()
    sheet = book.active
    sheet.title = "Roster"
    sheet.freeze_panes = "B2"
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column_number, None if value == "" else value)
            if value and isinstance(value, str):
                if len(value) > _LONGEST_CELL or _NOT_IN_XML.search(value):
                    raise BadInput(f"A workbook cannot hold {row[0]!r}. Export it as CSV.")
                cell.data_type = "s"  # or "=1+1" would be a formula
                cell.quotePrefix = value[0] in "=+-@"
    columns = zip(*rows, strict=True)
    for heading, column in zip(sheet[1], columns, strict=True):
        heading.font = Font(bold=True)
        widest = max(len(str(value or "")) for value in column)
        # A width is in characters: the longest text and a margin, within a limit.
        sheet.column_dimensions[heading.column_letter].width = min(50, widest + 3)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
