"""Rosters, read from text or from a workbook that is made on the spot."""

import io

from openpyxl import Workbook

from companion.exchange import formats
from companion.exchange.rosters import Choices
from companion.games import GAMES


def read(source, name="roster.csv", **choices):
    data = source.encode() if isinstance(source, str) else source
    return formats.read(GAMES, name, data, Choices(**choices))


def held(pack):
    """Kind, name, price and models of each Point-Buy profile."""
    facts = ((item, item.facts) for item in pack.items())
    return [(i.kind, i.name, f.get("cost") or f["value"], f["models"]) for i, f in facts]


def workbook(**sheets):
    book, out = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()
