"""A pack from a file of any format, and back.

The extension picks the format, except where the contents show that the file has been renamed.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from companion.engine import limits
from companion.engine.armies import read_army
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import tidy
from companion.engine.sheets.reader import Column
from companion.engine.sheets.results import LineResult
from companion.engine.sheets.rows import HeaderScore, Sheet
from companion.engine.words import count, listed
from companion.exchange import (
    army_files,
    backups,
    delimited,
    packs,
    photos,
    rosters,
    sharing,
    text,
    workbooks,
)
from companion.exchange.archives import is_zip
from companion.exchange.rosters import UNSAID, RosterChoices

EXTENSIONS = ("toml", "xlsx", "csv", "tsv", "txt")  # that can be written
_READ_ONLY = ("md", *army_files.EXTENSIONS)

_MOST_WARNINGS = 20
# A file's own extension, and the .txt after it. A phone or Notepad may save Mine.toml as
# Mine.toml.txt, and a second copy as Mine.toml (1).txt.
_ADDED_TXT = re.compile(r"(?i)(\.(?:toml|xlsx|csv|tsv|md|rosz?|companion|zip))(?: ?\(\d+\))?\.txt$")
# The first two lines of every pack that Companion writes.
_START_OF_A_PACK = re.compile(r"format = \d+\ngame = ")


class Reading(NamedTuple):
    """The pack in a file, and all that was assumed or left out in reading it."""

    pack: BasePack
    warnings: list[str]


class Preview(NamedTuple):
    """The result of reading a file. A roster's columns are known even if it is refused."""

    outcome: Reading | BadInput
    game: str = ""  # the game that a roster was read for, or "" for any other file
    columns: Sequence[Column] = ()
    photos: Mapping[str, bytes] = {}  # a shared collection's photos, by id
    lines: Sequence[LineResult] = ()  # a roster's, in order; known even if it is refused


def extension(file_name: str) -> str:
    """Return a file's extension, in lower case and with no dot."""
    return PurePath(file_name).suffix.lower().removeprefix(".")


def is_a_backup(kind: str, data: bytes) -> bool:
    """Return whether a file with this extension is to be taken for a backup, sound or not."""
    if sharing.is_shared(data):
        return False
    return kind == backups.EXTENSION or backups.is_backup(data)


def read_file(games: Games, path: Path, choices: RosterChoices = UNSAID) -> Reading:
    return read(games, path.name, text.read_bytes(path), choices)


def photos_in(games: Games, path: Path) -> Mapping[str, bytes]:
    """Return the photos that come with a file. Only a shared collection has any."""
    if not path.is_file():  # a preset's id
        return {}
    data = text.read_bytes(path)
    if not sharing.is_shared(data):
        return {}
    return preview(games, path.name, data, UNSAID).photos


def read(games: Games, file_name: str, data: bytes, choices: RosterChoices = UNSAID) -> Reading:
    """Return the pack in a file's contents, or raise its refusal."""
    outcome = preview(games, file_name, data, choices).outcome
    if isinstance(outcome, BadInput):
        raise outcome
    return outcome


def preview(games: Games, file_name: str, data: bytes | str, choices: RosterChoices) -> Preview:
    """Return what a file holds, or why it is refused. `data` is text if it was pasted."""
    saved_as = _ADDED_TXT.sub(r"\1", file_name)
    stem = PurePath(saved_as).stem[: limits.NAME_LENGTH]
    name = tidy(stem, len(stem), "") or "Roster"
    try:
        if isinstance(data, str):
            result = _preview_pasted(games, data, name, choices)
        else:
            result = _preview_file(games, extension(saved_as), data, name, choices)
    except BadInput as error:
        result = Preview(error)
    outcome = result.outcome
    if isinstance(outcome, BadInput):
        return result._replace(outcome=type(outcome)(f"{file_name}: {outcome}"))
    too_many = len(outcome.warnings) - _MOST_WARNINGS
    if too_many > 0:
        outcome.warnings[_MOST_WARNINGS:] = [f"and {too_many:,} more"]
    return result


def _check_length(data: bytes | str) -> None:
    if len(data) > limits.FILE_BYTES:
        raise OverLimit(f"a file can be at most {limits.FILE_BYTES // 2**20} MB")


def _preview_pasted(games: Games, pasted: str, name: str, choices: RosterChoices) -> Preview:
    _check_length(pasted)
    return _preview_roster(_read_text(games, text.with_newlines(pasted), name, choices))


def _preview_file(
    games: Games, kind: str, data: bytes, name: str, choices: RosterChoices
) -> Preview:
    """Read a file whose extension is `kind`. The pack is called `name` unless it has its own."""
    if backups.is_backup(data) and not sharing.is_shared(data):
        raise BadInput("a backup is restored whole, in Settings or by `companion import`")
    if kind == sharing.EXTENSION or sharing.is_shared(data):
        return _preview_shared(games, sharing.read(data), name)
    if kind == backups.EXTENSION:
        raise BadInput(
            "this zip is neither a backup nor a shared collection; if it holds a list, unzip it"
            " and pick that"
        )
    _check_length(data)
    is_named_as_a_pack = kind in ("toml", "")
    if not is_named_as_a_pack:
        if not data:
            raise BadInput("the file is empty")
        if army := army_files.read_army_file(f"{name}.{kind}", data):
            return _preview_roster(rosters.from_army(games, army, name, choices))
        if kind not in (*EXTENSIONS, *_READ_ONLY):
            raise BadInput(f"this kind of file cannot be read; save it as {_listed_extensions()}")
        if kind == "xlsx" or is_zip(data):
            sheets = workbooks.read(data)
            return _preview_roster(rosters.read(games, lambda header_score: sheets, name, choices))
    source, warnings = text.decode(data)
    if is_named_as_a_pack or _START_OF_A_PACK.match(source):
        return Preview(Reading(packs.parse_pack(games, source, name), warnings))
    return _preview_roster(_read_text(games, source, name, choices), warnings)


def _preview_shared(games: Games, shared: sharing.Shared, name: str) -> Preview:
    source, warnings = text.decode(shared.pack)
    pack = packs.parse_pack(games, source, name)
    used = {key: shared.photos[key] for key in pack.photos & shared.photos.keys()}
    warnings += photos.lacking(len(pack.photos) - len(used))
    return Preview(Reading(pack, warnings), photos=used)


def _read_text(games: Games, source: str, name: str, choices: RosterChoices) -> rosters.Attempt:
    """Read a text as an army list if it is recognised as one, or else as a single sheet."""
    if army := army_files.read_army_file("", source) or read_army(source):
        return rosters.from_army(games, army, name, choices)

    def sheets(header_score: HeaderScore) -> list[Sheet]:
        return [Sheet(name, delimited.read(source, header_score))]

    return rosters.read(games, sheets, name, choices)


def _preview_roster(attempt: rosters.Attempt, earlier_warnings: Sequence[str] = ()) -> Preview:
    game, reader, outcome, lines = attempt
    columns = list(reader.columns.values())
    if isinstance(outcome, BadInput):
        return Preview(outcome, game, columns, lines=lines)
    distinct_warnings = list(dict.fromkeys([*earlier_warnings, *reader.warnings]))
    return Preview(Reading(outcome, distinct_warnings), game, columns, lines=lines)


def write(games: Games, pack: BasePack, kind: str) -> bytes:
    """Return a pack as a file whose extension is `kind`."""
    if kind not in EXTENSIONS:
        raise BadInput(
            f"The file's name must end in {_listed_extensions()},"
            f" in .{sharing.EXTENSION} to share photos too, or in .zip for a backup."
        )
    if kind == "toml":
        return packs.write_pack(pack).encode()
    spreadsheet = games[pack.game].spreadsheet
    if not spreadsheet or not pack.items():
        names = listed((games[game].name for game in rosters.spreadsheets(games)), "or")
        raise BadInput(
            f"A roster holds profiles for {names}, and {pack.name} has none. Export it as a pack."
        )
    if kind == "txt" and (lines := spreadsheet.lines(pack)):
        return "".join(f"{line}\n" for line in lines).encode()
    rows = spreadsheet.rows(pack)
    if kind == "xlsx":
        return workbooks.write(rows)
    return delimited.write(rows, separator="," if kind == "csv" else "\t")


def fits_a_roster(games: Games, pack: BasePack) -> bool:
    """Return whether a pack has profiles, and is for a game that has rosters."""
    return bool(games[pack.game].spreadsheet and pack.items())


def left_out_of_a_roster(pack: BasePack) -> str:
    """Return a sentence on what a roster of this pack would lack, or "" if nothing."""
    beyond = pack.beyond_a_roster()
    if pack.photos:
        lost = listed([*beyond, count(len(pack.photos), "photo")])
        return f"A roster leaves out {lost}; a shared file (.{sharing.EXTENSION}) holds everything."
    if beyond:
        return f"A roster leaves out {listed(beyond)}; a pack (.toml) holds everything."
    return ""


def _listed_extensions() -> str:
    return listed((f".{kind}" for kind in EXTENSIONS), "or")
