"""Gathering games and campaigns for a backup, and judging them for a restore or its undo."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from companion.engine.definition import Games
from companion.engine.errors import CompanionError
from companion.exchange.backups import Backup
from companion.exchange.restoring import Plan
from companion.session.listings import GameListing
from companion.session.open_game import OpenGame
from companion.storage import lines
from companion.storage.campaigns import SavedCampaign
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


def with_campaigns(backup: Backup, campaigns: Sequence[SavedCampaign]) -> Backup:
    """Add campaigns to a backup. An unreadable one is named, and goes in as a damaged file."""
    unreadable = [saved for saved in campaigns if saved.problem]
    return backup._replace(
        campaigns={saved.id: saved for saved in campaigns if not saved.problem},
        damaged=backup.damaged + [saved.file for saved in unreadable if saved.file],
        lacks=[*backup.lacks, *(saved.name for saved in unreadable)],
    )


class Unchanged(NamedTuple):
    """The ids of the games and campaigns that undoing a restore takes out."""

    games: list[str]
    campaigns: list[str]
    others: int  # how many more of those that it added are still here
    collections_in_use: set[str]  # the keys of those that a changed campaign draws on


def unchanged_since(
    plan: Plan,
    sizes: Mapping[str, int],
    listings: Sequence[GameListing],
    campaigns: Sequence[SavedCampaign],
) -> Unchanged:
    """Return what a restore added that has not changed. `sizes` are the games' records' today.

    A campaign changes when it is renamed or any evening of it is played, and then its games stay.
    """
    restored_sizes = {record_name(key): len(journal) for key, journal in plan.games.items()}
    sizes_then = plan.sizes_before | restored_sizes

    def is_changed(game: GameListing) -> bool:
        return sizes.get(record_name(game.id)) != sizes_then.get(record_name(game.id))

    added_games = [game for game in listings if game.id in plan.games]
    added_campaigns = [saved for saved in campaigns if saved.id in plan.campaigns]
    staying = {game.campaign for game in listings if game.campaign and is_changed(game)}
    staying |= {
        saved.id for saved in added_campaigns if saved.name != plan.campaigns[saved.id].name
    }
    games = [game for game in added_games if not is_changed(game) and game.campaign not in staying]
    campaign_ids = [saved.id for saved in added_campaigns if saved.id not in staying]
    others = len(added_games) - len(games) + len(added_campaigns) - len(campaign_ids)
    in_use = {saved.collection for saved in campaigns if saved.collection and saved.id in staying}
    return Unchanged([game.id for game in games], campaign_ids, others, in_use)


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
