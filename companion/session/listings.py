"""What the list of games knows of each, so that it need not open them all."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from companion.defence.campaign.hero import Hero
from companion.defence.definition import DefenceDefinition
from companion.defence.play import evening_of
from companion.engine.definition import Games
from companion.engine.errors import CompanionError
from companion.engine.model import IF_ANY, Frozen
from companion.engine.rules.state import Result
from companion.session.open_game import OpenGame
from companion.storage.journal import MALFORMED, Journal, record_name
from companion.storage.records import USABLE_NAME, Records
from companion.storage.settings import Moment

_STALE_SECONDS = 60  # how far a game's time in the index may fall behind


class GameListing(Frozen):
    """A game's entry in the index."""

    id: str
    name: str
    game: str = ""  # the id of its kind of game, or "" if it cannot be read
    # `progress`, `result`, `verdict` and `played_on` are those of the rules' `Summary`.
    progress: str = ""
    result: Result | None = None
    time: Moment = 0  # when it was last played
    size: int = 0  # of the journal that this describes
    verdict: str = ""
    played_on: bool = False
    problem: str = ""  # why it cannot be opened, or "" if it can
    campaign: Annotated[str, IF_ANY] = ""  # the id of its campaign, which may have been deleted
    evening: Annotated[int, IF_ANY] = 0  # which of that campaign's evenings it is, from 1
    heroes: Annotated[tuple[Hero, ...], IF_ANY] = ()  # those kept, once such an evening has ended


def listing_of(open_game: OpenGame[Any]) -> GameListing:
    summary = open_game.ruleset.summary(open_game.state)
    evening = evening_of(open_game.state)
    return GameListing(
        id=open_game.id,
        name=open_game.name,
        game=open_game.definition.id,
        **summary._asdict(),
        time=open_game.journal.timeline.time,
        size=open_game.journal.size,
        campaign=evening.campaign if evening else "",
        evening=evening.number if evening else 0,
        heroes=_heroes_kept(open_game) if evening and summary.result else (),
    )


def _heroes_kept(open_game: OpenGame[Any]) -> tuple[Hero, ...]:
    assert isinstance(open_game.definition, DefenceDefinition)
    participants = open_game.definition.heroes.participants(open_game.state)
    return tuple(participant.hero for participant in participants if participant.hero)


def latest_first(listings: Iterable[GameListing]) -> list[GameListing]:
    return sorted(listings, key=lambda listing: listing.time, reverse=True)


def journals_among(sizes: Mapping[str, int], folder: str) -> dict[str, int]:
    """Return the size of each journal among a folder's records, by game id."""
    journals = {}
    for name, size in sorted(sizes.items()):
        game_id = name.removeprefix(f"{folder}/").removesuffix(".journal")
        if name == record_name(game_id, folder) and USABLE_NAME.fullmatch(game_id):
            journals[game_id] = size
    return journals


def is_listed_well_enough(listing: GameListing, listings: Mapping[str, GameListing]) -> bool:
    """Return whether a game is already listed first, and differs only by a little time."""
    old = listings.get(listing.id)
    if old is None:
        return False
    latest = max(listings.values(), key=lambda other: other.time)
    if old is not latest or listing.time - old.time >= _STALE_SECONDS:
        return False
    return listing == old.replace(time=listing.time, size=listing.size)


def is_up_to_date(known: GameListing, game_id: str, size: int) -> bool:
    """Return whether a listing still describes a journal that has this id and this size."""
    return not known.problem and known.id == game_id and known.size == size


async def read_listing(
    definitions: Games, records: Records, game_id: str, folder: str, size: int
) -> GameListing:
    """Open a journal, and return its listing, which gives the reason if it cannot be read."""
    try:
        journal = await Journal.open(records, game_id, folder)
        return listing_of(OpenGame(definitions, journal)).replace(size=size)
    except CompanionError as error:
        problem = str(error)
    except MALFORMED:
        problem = "Its file is damaged."
    return GameListing(id=game_id, name="Unreadable game", problem=problem)
