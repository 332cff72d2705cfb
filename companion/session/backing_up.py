"""Gathering a data folder's games for a backup, and trying out a backup's games for a restore."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from companion.engine.definition import Games
from companion.engine.errors import CompanionError
from companion.exchange.backups import Backup
from companion.session.open_game import OpenGame
from companion.storage import lines
from companion.storage.errors import Unreadable
from companion.storage.journal import MALFORMED, Journal, record_name
from companion.storage.records import USABLE_NAME, Records


async def gather_games(
    definitions: Games,
    records: Records,
    names: Mapping[str, str],
    open_games: Mapping[str, OpenGame[Any]],
) -> Backup:
    """Return a backup that holds only games: those in `names`, which gives each id's name.

    An open game is copied from memory. A damaged one goes in twice: the part that can be played as
    a game, and its whole file among the damaged files.
    """
    journals = {}
    damaged = []
    for game_id in names:
        file = None
        with suppress(OSError):
            file = await records.read(record_name(game_id))
        if game_id in open_games:
            journals[game_id] = open_games[game_id].journal.contents
        elif file is not None:
            with suppress(CompanionError):
                _, playable = await _playable(definitions, game_id, file)
                journals[game_id] = playable
        if file and _has_more_than(file, journals.get(game_id, b"")):
            damaged.append(file)
    lacks = [name for game_id, name in names.items() if game_id not in journals]
    return Backup(packs={}, games=journals, damaged=damaged, lacks=lacks)


async def try_games(definitions: Games, backup: Backup) -> dict[str, str]:
    """Return the names of a backup's games, by id. Raises `Unreadable` unless each plays whole."""
    names = {}
    for game_id, journal in backup.games.items():
        try:
            name, playable = await _playable(definitions, game_id, journal)
            names[game_id] = name
            if playable != journal:
                raise Unreadable("A game's file is damaged.")
        except CompanionError as error:
            raise Unreadable(f"This backup cannot be restored. {error}") from None
        await asyncio.sleep(0)  # other devices are playing
    return names


async def _playable(definitions: Games, game_id: str, journal: bytes) -> tuple[str, bytes]:
    """Open a journal in memory, and return its game's name and the lines that can be played."""
    if not USABLE_NAME.fullmatch(game_id) or not game_id.isprintable():
        raise Unreadable("A game's file has a name that cannot be used.")
    try:
        game: OpenGame[Any] = OpenGame(definitions, await Journal.in_memory(journal))
        game.ruleset.summary(game.state)  # the list of games must be able to show it
    except CompanionError:
        raise
    except MALFORMED as error:
        raise Unreadable("A game's file is damaged.") from error
    playable_lines = lines.sound(journal)[: game.journal.next_seq]
    return game.name, b"".join(playable_lines).rstrip(b"\r\n") + b"\n"


def _has_more_than(file: bytes, journal: bytes) -> bool:
    """Return whether a game's file goes on after the part that plays, by more than a torn line.

    They are compared in lines, since a migration changes a line's length.
    """
    lines_played = journal.count(b"\n")
    pieces = file.split(b"\n", maxsplit=lines_played)
    rest = pieces[-1] if len(pieces) > lines_played else b""
    return not lines.is_torn(rest)
