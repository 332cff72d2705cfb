"""A pack from a file of any format, and back. The extension picks the format."""

from pathlib import Path, PurePath
from typing import Any, NamedTuple

from companion.engine import limits
from companion.engine.definition import Games
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import tidy
from companion.engine.packs import BasePack
from companion.engine.spreadsheet import Spreadsheet, find_header
from companion.engine.words import count, listed
from companion.exchange import delimited, packs, text, workbooks

EXTENSIONS = ("toml", "xlsx", "csv", "tsv", "txt")

_MOST_WARNINGS = 20


class Reading(NamedTuple):
    pack: BasePack
    warnings: list[str]


def extension(file_name: str) -> str:
    return PurePath(file_name).suffix.lower().removeprefix(".")


def read_file(games: Games, path: Path) -> Reading:
    return read(games, path.name, text.read_bytes(path))


def read(games: Games, file_name: str, data: bytes) -> Reading:
    stem = PurePath(file_name).stem[: limits.NAME_LENGTH]
    try:
        pack, warnings = _read(
            games, extension(file_name), data, tidy(stem, len(stem), "") or "Roster"
        )
    except BadInput as error:
        raise type(error)(f"{file_name}: {error}") from None
    if len(warnings) > _MOST_WARNINGS:
        warnings[_MOST_WARNINGS:] = [f"and {len(warnings) - _MOST_WARNINGS:,} more"]
    return Reading(pack, warnings)


def _read(games: Games, kind: str, data: bytes, name: str) -> tuple[BasePack, list[str]]:
    if len(data) > limits.FILE_BYTES:
        raise OverLimit(f"a file can be at most {limits.FILE_BYTES // 2**20} MB")
    if kind == "zip":
        raise BadInput("a backup is restored whole, in Settings or by `companion import`")
    if kind in ("toml", ""):
        return packs.parse_pack(games, text.decode(data), name), []
    if kind not in EXTENSIONS:
        raise BadInput(f"this kind of file cannot be read; save it as {_choices()}")
    if not data:
        raise BadInput("the file is empty")
    _, spreadsheet = _with_a_spreadsheet(games)
    score = spreadsheet.header_score
    if kind != "xlsx" and not data.startswith(b"PK\x03\x04"):
        return spreadsheet.read([delimited.read(text.decode(data), score)], name)
    sheets = workbooks.read(data)
    tables = {
        t: rows for t, rows in sheets.items() if find_header(rows, score) is not None
    } or sheets
    pack, warnings = spreadsheet.read(list(tables.values()), name)
    unread = [f"sheet {t!r} has no header, so it is left out" for t in sheets if t not in tables]
    return pack, unread + warnings


def write(games: Games, pack: BasePack, kind: str) -> bytes:
    if kind not in EXTENSIONS:
        raise BadInput(f"The file's name must end in {_choices()}, or in .zip for a backup.")
    if kind == "toml":
        return packs.write_pack(pack).encode()
    game, spreadsheet = _with_a_spreadsheet(games)
    if not fits_a_roster(games, pack):
        cause = f"A roster holds {game} {spreadsheet.holds}, and {pack.name} has none."
        raise BadInput(f"{cause} Export it as a pack.")
    if kind == "txt" and (lines := spreadsheet.lines(pack)):
        return "".join(f"{line}\n" for line in lines).encode()
    if kind == "xlsx":
        return workbooks.write(spreadsheet.rows(pack))
    return delimited.write(spreadsheet.rows(pack), "," if kind == "csv" else "\t")


def _with_a_spreadsheet(games: Games) -> tuple[str, Spreadsheet[Any]]:
    return next((game.name, game.spreadsheet) for game in games if game.spreadsheet)


def fits_a_roster(games: Games, pack: BasePack) -> bool:
    return bool(games[pack.game].spreadsheet and pack.items())


def left_out_of_a_roster(pack: BasePack) -> str:
    if scenarios := len(pack.scenarios):
        return (
            f"A roster leaves out {count(scenarios, 'scenario')}; a pack (.toml) holds everything."
        )
    return ""


def _choices() -> str:
    return listed((f".{kind}" for kind in EXTENSIONS), "or")
