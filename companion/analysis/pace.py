"""How quickly the user plays, from the times in their finished games."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from statistics import median

from companion.analysis.running import Slicer
from companion.engine.definition import AnyGame
from companion.engine.errors import CompanionError
from companion.engine.length import Pace
from companion.storage.journal import MALFORMED, Journal
from companion.storage.models import read_events
from companion.storage.records import Records

LATEST = 5  # how many of the latest finished games set the pace
_BREAK_SECONDS = 600  # a longer gap between two actions is not play
_FEWEST_TURNS = 3  # a shorter game is not measured
_QUICKEST_TURN_SECONDS = 10  # a quicker game was tapped through, with no models moved


async def _seconds_a_turn(game: AnyGame, journal: Journal) -> float | None:
    """Return the average length of a game's turns, or None if it was not really played."""
    assert game.timing
    seconds = 0.0
    turns = 0
    previous_time = journal.header["time"]
    slicer = Slicer()
    for entry in map(journal.entry, [0, *chain(*journal.timeline.done)]):
        gap = entry["time"] - previous_time
        previous_time = entry["time"]
        if 0 < gap <= _BREAK_SECONDS:
            seconds += gap
        events = read_events(game.rules, entry)
        turns += sum(1 for event in events if game.timing.begins_turn(event))
        await slicer.pause()
    if turns < _FEWEST_TURNS or seconds < turns * _QUICKEST_TURN_SECONDS:
        return None
    return seconds / turns


async def own_pace(game: AnyGame, records: Records, finished_ids: Iterable[str]) -> Pace | None:
    """Return the median pace of the games with these ids, or None if none shows a pace.

    A game that cannot be read is passed over.
    """
    paces = []
    for game_id in finished_ids:
        with suppress(CompanionError, *MALFORMED):
            journal = await Journal.open(records, game_id)
            if seconds := await _seconds_a_turn(game, journal):
                paces.append(seconds)
    return Pace(median(paces), len(paces)) if paces else None
