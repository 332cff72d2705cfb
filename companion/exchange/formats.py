"""A pack from a file of any format, and back. The extension picks the format."""

from pathlib import Path, PurePath
from typing import NamedTuple

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import tidy
from companion.engine.packs import BasePack
from companion.engine.words import count, listed
from companion.exchange import delimited, packs, text, workbooks
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.content.spreadsheet.columns import find_header
from companion.games.point_buy.content.spreadsheet.reading import read_roster
from companion.games.point_buy.content.spreadsheet.writing import roster_lines, roster_rows

EXTENSIONS = ("toml", "xlsx", "csv", "tsv", "txt")

_MOST_WARNINGS = 20


class Reading(NamedTuple):
    pack: BasePack
    warnings: list[str]


def extension(file_name: str) -> str:
    return PurePath(file_name).suffix.lower().removeprefix(".")


def read_file(path: Path) -> Reading:
    return read(path.name, text.read_bytes(path))


def read(file_name: str, data: bytes) -> Reading:
    stem = PurePath(file_name).stem[: limits.NAME_LENGTH]
    try:
        pack, warnings = _read(extension(file_name), data, tidy(stem, len(stem), "") or "Roster")
    except BadInput as error:
        raise type(error)(f"{file_name}: {error}") from None
    if len(warnings) > _MOST_WARNINGS:
        warnings[_MOST_WARNINGS:] = [f"and {len(warnings) - _MOST_WARNINGS:,} more"]
    return Reading(pack, warnings)


def _read(kind: str, data: bytes, name: str) -> tuple[BasePack, list[str]]:
    if len(data) > limits.FILE_BYTES:
        raise OverLimit(f"a file can be at most {limits.FILE_BYTES // 2**20} MB")
    if kind == "zip":
        raise BadInput("a backup is restored whole, in Settings or by `companion import`")
    if kind in ("toml", ""):
        return packs.parse_pack(text.decode(data), name), []
    if kind not in EXTENSIONS:
        raise BadInput(f"this kind of file cannot be read; save it as {_choices()}")
    if not data:
        raise BadInput("the file is empty")
    if kind != "xlsx" and not data.startswith(b"PK\x03\x04"):
        return read_roster([delimited.read(text.decode(data))], name)
    sheets = workbooks.read(data)
    tables = {t: rows for t, rows in sheets.items() if find_header(rows) is not None} or sheets
    pack, warnings = read_roster(list(tables.values()), name)
    unread = [f"sheet {t!r} has no header, so it is left out" for t in sheets if t not in tables]
    return pack, unread + warnings


def write(pack: BasePack, kind: str) -> bytes:
    if kind not in EXTENSIONS:
        raise BadInput(f"The file's name must end in {_choices()}, or in .zip for a backup.")
    if kind == "toml":
        return packs.write_pack(pack).encode()
    if not (isinstance(pack, Pack) and fits_a_roster(pack)):
        cause = f"A roster holds Point-Buy towers and creeps, and {pack.name} has none."
        raise BadInput(f"{cause} Export it as a pack.")
    if kind == "txt" and (lines := roster_lines(pack)):
        return "".join(f"{line}\n" for line in lines).encode()
    if kind == "xlsx":
        return workbooks.write(roster_rows(pack))
    return delimited.write(roster_rows(pack), "," if kind == "csv" else "\t")


def fits_a_roster(pack: BasePack) -> bool:
    return isinstance(pack, Pack) and bool(pack.towers or pack.creeps)


def left_out_of_a_roster(pack: BasePack) -> str:
    if scenarios := len(pack.list_scenarios()):
        return (
            f"A roster leaves out {count(scenarios, 'scenario')}; a pack (.toml) holds everything."
        )
    return ""


def _choices() -> str:
    return listed((f".{kind}" for kind in EXTENSIONS), "or")
