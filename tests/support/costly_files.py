"""Small files that would take minutes or gigabytes to read, with what their refusals say."""

import io
import json
import random
from zipfile import ZIP_DEFLATED, ZipFile

from companion.exchange import workbooks


def zipped(members):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def workbook(rows, sheets=0):
    """One creep, and then some more XML."""
    with ZipFile(io.BytesIO(workbooks.write([["Name", "Value"], ["Imp", 1]]))) as book:
        members = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace(b"</sheetData>", b"".join(rows) + b"</sheetData>")
    return zipped(members | {f"xl/worksheets/more{n}.xml": members[sheet] for n in range(sheets)})


def backup(members, games=(), packs=None):
    contents = json.dumps({"format": 1, "packs": packs or {}, "games": list(games)})
    return zipped({"backup.json": contents, **members})


def _cycle(size):
    tower = '[towers.t{}]\nname = "T"\nupgrades = ["t{}"]\n'
    return "".join(tower.format(n, (n + 1) % size) for n in range(size))


def _line_ends(megabytes, padding):
    noise = random.Random(1).randbytes(padding)
    return backup({"games/a.journal": b"\n" * megabytes * 2**20, "noise": noise}, "a")


def _padded_library(megabytes):
    noise = random.Random(1).randbytes(10**6)
    return zipped({"backup.json": b" " * megabytes * 2**20, "noise": noise})


FILES = {
    "dotted.toml": (lambda: "a" + ".a" * 20_000 + " = 1", "line 1: keys, lists and tables can be"),
    "quoted.toml": (lambda: "\n[a" + ' . "a"' * 20_000 + "]", "line 2: keys, lists and tables"),
    "nested.toml": (lambda: "game = " + "[" * 400 + "]" * 400, "nested at most 16 deep"),
    "inline.toml": (lambda: "game = " + "{a=" * 400 + "1" + "}" * 400, "nested at most 16 deep"),
    "hex.toml": (lambda: "game = 0x" + "f" * 5_000, "at most 100 characters"),
    "cycle.toml": (lambda: _cycle(4_000), "(3,996 more)"),
    "values.toml": (lambda: "a = [" + "1," * 4_000_000 + "]", "250,000 lines and values"),
    "entries.toml": (lambda: "[creeps.c]\ntraits = [" + "1," * 20_000 + "]", "10,000 entries"),
    "profiles.toml": (lambda: "".join(f"[creeps.c{n}]\n" for n in range(5_001)), "5,000 profiles"),
    "key.toml": (lambda: f'["{"k" * 50_000}"]\n' * 2, "not valid TOML"),
    "rows.xlsx": (
        lambda: workbook(b'<row r="%d" s="1" customFormat="1"/>' % n for n in range(3, 10**6)),
        "at most 20,000 rows",
    ),
    "cells.xlsx": (
        lambda: workbook(
            b'<row r="%d">' % n + b'<c s="1"/>' * 200 + b"</row>" for n in range(3, 999)
        ),
        "at most 150,000 cells",
    ),
    "wide.xlsx": (
        lambda: workbook(b'<row><c r="XFD%d"/></row>' % n for n in range(3, 9_999)),
        "at most 150,000 cells",
    ),
    "sheets.xlsx": (lambda: workbook([b'<row r="1048576"/>'], 9), "too much besides a roster"),
    "damaged.zip": (
        lambda: backup({f"damaged/{n}": str(n) for n in range(1_000)}),
        "at most 100 damaged files",
    ),
    "members.zip": (lambda: backup({str(n): "" for n in range(20_000)}), "at most 20,000 files"),
    "listing.zip": (lambda: backup({str(n): "" for n in range(50_000)}), "at most 40,020 files"),
    "packs.zip": (lambda: backup({}, packs=dict.fromkeys(range(5_001))), "5,000 collections"),
    "line-ends.zip": (lambda: _line_ends(100, 0), "200 times its size"),
    "padded.zip": (lambda: _line_ends(251, 2 * 10**6), "at most 250 MB besides its photos"),
    "smaller.zip": (lambda: _line_ends(200, 2 * 10**6), "A game's file is damaged"),
    "library.zip": (lambda: _padded_library(65), "its library can be at most 64 MB"),
}


def write(folder, name):
    data = FILES[name][0]()
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name
