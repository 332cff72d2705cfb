"""Rosters, read from text or from a workbook that is made on the spot."""

import io

from openpyxl import Workbook

from companion.exchange import formats
from companion.exchange.rosters import RosterChoices
from companion.games import GAMES


def read(source, name="roster.csv", **choices):
    """Read text or bytes as an import of a file with that name would."""
    data = source.encode() if isinstance(source, str) else source
    return formats.read(GAMES, name, data, RosterChoices(**choices))


def held(pack):
    """Return the kind, name, price and number of models of each Point-Buy profile."""
    rows = []
    for item in pack.items():
        price = item.facts.get("cost") or item.facts["value"]
        rows.append((item.kind, item.name, price, item.facts["models"]))
    return rows


def workbook(**sheets):
    """Return the bytes of a workbook. Each keyword is a sheet's title, with its rows."""
    book = Workbook()
    out = io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()
