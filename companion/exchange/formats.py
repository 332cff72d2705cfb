"""A pack from a file of any format, and back.

The extension picks the format, except where the contents show that the file has been renamed.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import tidy
from companion.engine.sheets.reader import Column
from companion.engine.sheets.rows import Sheet
from companion.engine.words import count, listed
from companion.exchange import backups, delimited, packs, photos, rosters, sharing, text, workbooks
from companion.exchange.archives import is_zip
from companion.exchange.rosters import UNSAID, Choices

EXTENSIONS = ("toml", "xlsx", "csv", "tsv", "txt")

_MOST_WARNINGS = 20
# A phone or Notepad may save Mine.toml as Mine.toml.txt, and a second copy as Mine.toml (1).txt.
_ADDED_TXT = re.compile(r"(?i)(\.(?:toml|xlsx|csv|tsv|companion|zip))(?: ?\(\d+\))?\.txt$")
_START_OF_A_PACK = re.compile(r"format = \d+\ngame = ")


class Reading(NamedTuple):
    pack: BasePack
    warnings: list[str]


class Preview(NamedTuple):
    """All that was made of a file. A roster's columns are known even if it is refused."""

    outcome: Reading | BadInput
    game: str = ""  # that a roster was read for
    columns: Sequence[Column] = ()
    places: Mapping[tuple[str, str], str] = {}  # each profile's row, by kind and id
    photos: Mapping[str, bytes] = {}  # that came with a shared collection


def extension(file_name: str) -> str:
    return PurePath(file_name).suffix.lower().removeprefix(".")


def is_a_backup(kind: str, data: bytes) -> bool:
    """Return whether a file with this extension is to be taken for a backup, sound or not."""
    if sharing.is_shared(data):
        return False
    return kind == backups.EXTENSION or backups.is_backup(data)


def read_file(games: Games, path: Path, choices: Choices = UNSAID) -> Reading:
    return read(games, path.name, text.read_bytes(path), choices)


def photos_in(games: Games, path: Path) -> Mapping[str, bytes]:
    """Return the photos that come with a file. Only a shared collection has any."""
    if not path.is_file():  # a preset's id
        return {}
    data = text.read_bytes(path)
    if not sharing.is_shared(data):
        return {}
    return preview(games, path.name, data, UNSAID).photos


def read(games: Games, file_name: str, data: bytes, choices: Choices = UNSAID) -> Reading:
    if isinstance(outcome := preview(games, file_name, data, choices).outcome, BadInput):
        raise outcome
    return outcome


def preview(games: Games, file_name: str, data: bytes | str, choices: Choices) -> Preview:
    """`data` is text if it was pasted."""
    saved_as = _ADDED_TXT.sub(r"\1", file_name)
    stem = PurePath(saved_as).stem[: limits.NAME_LENGTH]
    name = tidy(stem, len(stem), "") or "Roster"
    try:
        found = _preview(games, extension(saved_as), data, name, choices)
    except BadInput as error:
        found = Preview(error)
    if isinstance(outcome := found.outcome, BadInput):
        return found._replace(outcome=type(outcome)(f"{file_name}: {outcome}"))
    if (more := len(outcome.warnings) - _MOST_WARNINGS) > 0:
        outcome.warnings[_MOST_WARNINGS:] = [f"and {more:,} more"]
    return found


def _preview(games: Games, kind: str, data: bytes | str, name: str, choices: Choices) -> Preview:
    if isinstance(data, bytes):
        if is_a_backup(kind, data):
            raise BadInput("a backup is restored whole, in Settings or by `companion import`")
        if kind == sharing.EXTENSION or sharing.is_shared(data):
            return _shared(games, sharing.read(data), name)
    if len(data) > limits.FILE_BYTES:
        raise OverLimit(f"a file can be at most {limits.FILE_BYTES // 2**20} MB")
    if isinstance(data, str):
        return _roster(games, _text(text.with_newlines(data), name), name, choices, [])
    if kind in ("toml", ""):
        source, warnings = text.decode(data)
        return Preview(Reading(packs.parse_pack(games, source, name), warnings))
    if kind not in EXTENSIONS:
        raise BadInput(f"this kind of file cannot be read; save it as {_choices()}")
    if not data:
        raise BadInput("the file is empty")
    if kind == "xlsx" or is_zip(data):
        sheets = workbooks.read(data)
        return _roster(games, lambda _: sheets, name, choices, [])
    source, warnings = text.decode(data)
    if _START_OF_A_PACK.match(source):
        return Preview(Reading(packs.parse_pack(games, source, name), warnings))
    return _roster(games, _text(source, name), name, choices, warnings)


def _shared(games: Games, shared: sharing.Shared, name: str) -> Preview:
    source, warnings = text.decode(shared.pack)
    pack = packs.parse_pack(games, source, name)
    used = {key: shared.photos[key] for key in pack.photos & shared.photos.keys()}
    warnings += photos.lacking(len(pack.photos) - len(used))
    return Preview(Reading(pack, warnings), photos=used)


def _text(source: str, name: str) -> rosters.Source:
    return lambda score: [Sheet(name, delimited.read(source, score))]


def _roster(
    games: Games, source: rosters.Source, name: str, choices: Choices, warnings: list[str]
) -> Preview:
    game, reader, outcome = rosters.read(games, source, name, choices)
    said = list(dict.fromkeys(warnings + reader.warnings))
    result = outcome if isinstance(outcome, BadInput) else Reading(outcome, said)
    return Preview(result, game, list(reader.columns.values()), reader.places)


def write(games: Games, pack: BasePack, kind: str) -> bytes:
    if kind not in EXTENSIONS:
        ends = f"in .{sharing.EXTENSION} to share photos too, or in .zip for a backup"
        raise BadInput(f"The file's name must end in {_choices()}, {ends}.")
    if kind == "toml":
        return packs.write_pack(pack).encode()
    spreadsheet = games[pack.game].spreadsheet
    if not spreadsheet or not pack.items():
        names = listed((games[game].name for game in rosters.spreadsheets(games)), "or")
        cause = f"A roster holds profiles for {names}, and {pack.name} has none."
        raise BadInput(f"{cause} Export it as a pack.")
    if kind == "txt" and (lines := spreadsheet.lines(pack)):
        return "".join(f"{line}\n" for line in lines).encode()
    if kind == "xlsx":
        return workbooks.write(spreadsheet.rows(pack))
    return delimited.write(spreadsheet.rows(pack), "," if kind == "csv" else "\t")


def fits_a_roster(games: Games, pack: BasePack) -> bool:
    return bool(games[pack.game].spreadsheet and pack.items())


def left_out_of_a_roster(pack: BasePack) -> str:
    beyond = pack.beyond_a_roster()
    if pack.photos:
        lost = listed([*beyond, count(len(pack.photos), "photo")])
        return f"A roster leaves out {lost}; a shared file (.{sharing.EXTENSION}) holds everything."
    if beyond:
        return f"A roster leaves out {listed(beyond)}; a pack (.toml) holds everything."
    return ""


def _choices() -> str:
    return listed((f".{kind}" for kind in EXTENSIONS), "or")
