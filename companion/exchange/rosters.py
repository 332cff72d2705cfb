"""Reading a roster: which game it is for, and then its rows as that game's profiles."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.definition import Games
from companion.engine.errors import BadInput, OverLimit
from companion.engine.sheets import lines, tables
from companion.engine.sheets.layout import plain
from companion.engine.sheets.reader import Column, Reader
from companion.engine.sheets.rows import WIDEST, HeaderScore, Record, Sheet, find_header
from companion.engine.sheets.spreadsheet import Spreadsheet
from companion.engine.words import fold

# Where text divides into cells depends on what counts as a header.
Source = Callable[[HeaderScore], Sequence[Sheet]]


class Choices(NamedTuple):
    """What the user has said about a roster."""

    game: str = ""
    meanings: Mapping[str, str] = {}  # the field for a heading, or "" to leave it out
    into: BasePack | None = None  # the collection that it is to join
    likely_game: str = ""  # for a roster whose columns do not tell


UNSAID = Choices()


class Attempt(NamedTuple):
    game: str
    reader: Reader
    outcome: BasePack | BadInput


def spreadsheets(games: Games) -> dict[str, Spreadsheet[Any]]:
    return {game.id: game.spreadsheet for game in games if game.spreadsheet}


def read(games: Games, source: Source, name: str, choices: Choices) -> Attempt:
    able = spreadsheets(games)
    if choices.game:
        return _attempt(choices.game, able[choices.game], source, name, choices)
    readers = {game: Reader(spreadsheet.layout) for game, spreadsheet in able.items()}

    def score(cells: Sequence[str]) -> int:
        return max(reader.header_score(cells) for reader in readers.values())

    found = ((sheet.rows, find_header(sheet.rows, score)) for sheet in source(score))
    cells = [cell for rows, at in found if at is not None for cell in rows[at].cells[:WIDEST]]
    claims = {game: able[game].layout.claim(set(map(plain, cells))) for game in able}
    likely = choices.into.game if choices.into else choices.likely_game
    first, *others = sorted(able, key=lambda game: (-claims[game], game != likely))
    attempt = _attempt(first, able[first], source, name, choices)
    if rival := next((game for game in others if claims[game] > 1), ""):
        knows_more = readers[rival].header_score(cells) > readers[first].header_score(cells)
        if knows_more and isinstance(attempt.outcome, BadInput):
            first, rival = rival, first
            attempt = _attempt(first, able[first], source, name, choices)
        both = f"it is read for {games[first].name}, but has {games[rival].name} columns too"
        attempt.reader.warnings.insert(0, both)
    return attempt


def _attempt(
    game: str, spreadsheet: Spreadsheet[Any], source: Source, name: str, choices: Choices
) -> Attempt:
    held = choices.into.items() if choices.into and choices.into.game == game else ()
    known: dict[str, str] = {}
    for item in held:
        known[fold(item.name)] = "" if fold(item.name) in known else item.kind
    reader = Reader(spreadsheet.layout, choices.meanings, known)
    try:
        try:
            records = _records(source(reader.header_score), reader)
        except lines.NoHeader:
            reader = Reader(spreadsheet.layout, choices.meanings, known, lenient=True)
            records = _under_any_header(source, reader)
        return Attempt(game, reader, spreadsheet.read(records, reader, name))
    except BadInput as error:
        return Attempt(game, reader, error)


def _under_any_header(source: Source, reader: Reader) -> list[Record]:
    """If not even the names have a known heading, the user can explain the first row."""
    try:
        return _records(source(reader.header_score), reader)
    except lines.NoHeader:
        with suppress(BadInput, ValueError):
            top, below = source(lambda cells: sum(map(bool, cells)))[0].rows[:2]
            if not re.search(r"\d", "".join(top.cells)):
                for index, heading in enumerate(top.cells[:WIDEST]):
                    column = Column(heading, below.cell(index)[:40], reader.field_under(heading))
                    reader.columns |= {heading: column} if heading else {}
        raise


def _records(sheets: Sequence[Sheet], reader: Reader) -> list[Record]:
    starts = [find_header(sheet.rows, reader.header_score) for sheet in sheets]
    has_tables = any(start is not None for start in starts)
    records: list[Record] = []
    for sheet, start in zip(sheets, starts, strict=True):
        if start is not None:
            records += tables.records(sheet, start, reader)
        elif has_tables:
            reader.warnings.append(f"sheet {sheet.title!r} has no header, so it is left out")
        else:
            records += lines.records(sheet, reader)
    if not records:
        raise BadInput("there are no profiles in it; add a row such as 'Goblin : 1'")
    if len(records) > limits.PROFILES:
        raise OverLimit(f"there can be at most {limits.PROFILES:,} profiles")
    return records
