"""Small files that would take minutes or gigabytes to read, with what their refusals say."""

import io
import json
import random
from collections.abc import Callable
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from companion.exchange import workbooks


def zipped(members):
    """Return the bytes of a zip file that holds `members`, a dict from name to contents."""
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def workbook(rows, sheets=0):
    """Return a roster of one creep followed by `rows` of XML, with `sheets` copies of its sheet."""
    with ZipFile(io.BytesIO(workbooks.write([["Name", "Value"], ["Imp", 1]]))) as book:
        members = {name: book.read(name) for name in book.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace(b"</sheetData>", b"".join(rows) + b"</sheetData>")
    for number in range(sheets):
        members[f"xl/worksheets/more{number}.xml"] = members[sheet]
    return zipped(members)


def backup(members, games=(), packs=None):
    """Return a backup that lists these games and packs, and holds `members` as its other files."""
    contents = json.dumps({"format": 1, "packs": packs or {}, "games": list(games)})
    return zipped({"backup.json": contents, **members})


def _cycle(size):
    """Return a pack of towers that upgrade to each other in a ring."""
    tower = '[towers.t{}]\nname = "T"\nupgrades = ["t{}"]\n'
    return "".join(tower.format(n, (n + 1) % size) for n in range(size))


def _line_ends(megabytes, padding):
    """Return a backup whose one game is all line ends.

    `padding` bytes of noise keep down the ratio by which the whole file expands.
    """
    noise = random.Random(1).randbytes(padding)
    return backup({"games/a.journal": b"\n" * megabytes * 2**20, "noise": noise}, games=["a"])


def _padded_library(megabytes):
    noise = random.Random(1).randbytes(10**6)
    return zipped({"backup.json": b" " * megabytes * 2**20, "noise": noise})


class CostlyFile(NamedTuple):
    """How to make a file's contents, and some words of the message that refuses it."""

    contents: Callable[[], str | bytes]
    cause: str


FILES = {
    "dotted.toml": CostlyFile(
        lambda: "a" + ".a" * 20_000 + " = 1", "line 1: keys, lists and tables can be"
    ),
    "quoted.toml": CostlyFile(
        lambda: "\n[a" + ' . "a"' * 20_000 + "]", "line 2: keys, lists and tables"
    ),
    "nested.toml": CostlyFile(lambda: "game = " + "[" * 400 + "]" * 400, "nested at most 16 deep"),
    "inline.toml": CostlyFile(
        lambda: "game = " + "{a=" * 400 + "1" + "}" * 400, "nested at most 16 deep"
    ),
    "hex.toml": CostlyFile(lambda: "game = 0x" + "f" * 5_000, "at most 100 characters"),
    "cycle.toml": CostlyFile(lambda: _cycle(4_000), "(3,996 more)"),
    "values.toml": CostlyFile(lambda: "a = [" + "1," * 4_000_000 + "]", "250,000 lines and values"),
    "entries.toml": CostlyFile(
        lambda: "[creeps.c]\ntraits = [" + "1," * 20_000 + "]", "10,000 entries"
    ),
    "profiles.toml": CostlyFile(
        lambda: "".join(f"[creeps.c{n}]\n" for n in range(5_001)), "5,000 profiles"
    ),
    "key.toml": CostlyFile(lambda: f'["{"k" * 50_000}"]\n' * 2, "not valid TOML"),
    "rows.xlsx": CostlyFile(
        lambda: workbook(b'<row r="%d" s="1" customFormat="1"/>' % n for n in range(3, 10**6)),
        "at most 20,000 rows",
    ),
    "cells.xlsx": CostlyFile(
        lambda: workbook(
            b'<row r="%d">' % n + b'<c s="1"/>' * 200 + b"</row>" for n in range(3, 999)
        ),
        "at most 150,000 cells",
    ),
    "wide.xlsx": CostlyFile(
        lambda: workbook(b'<row><c r="XFD%d"/></row>' % n for n in range(3, 9_999)),
        "at most 150,000 cells",
    ),
    "sheets.xlsx": CostlyFile(
        lambda: workbook([b'<row r="1048576"/>'], sheets=9), "too much besides a roster"
    ),
    "damaged.zip": CostlyFile(
        lambda: backup({f"damaged/{n}": str(n) for n in range(1_000)}),
        "at most 100 damaged files",
    ),
    "members.zip": CostlyFile(
        lambda: backup({str(n): "" for n in range(20_000)}), "at most 20,000 files"
    ),
    "listing.zip": CostlyFile(
        lambda: backup({str(n): "" for n in range(50_000)}), "at most 40,020 files"
    ),
    "packs.zip": CostlyFile(
        lambda: backup({}, packs=dict.fromkeys(range(5_001))), "5,000 collections"
    ),
    "line-ends.zip": CostlyFile(lambda: _line_ends(megabytes=100, padding=0), "200 times its size"),
    "padded.zip": CostlyFile(
        lambda: _line_ends(megabytes=251, padding=2 * 10**6), "at most 250 MB besides its photos"
    ),
    "smaller.zip": CostlyFile(
        lambda: _line_ends(megabytes=200, padding=2 * 10**6), "A game's file is damaged"
    ),
    "library.zip": CostlyFile(lambda: _padded_library(65), "its library can be at most 64 MB"),
}


def write(folder, name):
    """Write one of the `FILES` into the folder, and return its path."""
    data = FILES[name].contents()
    path = folder / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path
