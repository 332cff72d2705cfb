"""Making names and ids that nothing else has."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import chain, count, islice

from companion.engine import limits
from companion.engine.words import fold


def unused_name(name: str, taken: Container[str]) -> str:
    """Return the name, with the first free number after it if it is taken.

    >>> unused_name("Archer", {"Archer", "Archer 2"})
    'Archer 3'
    """
    if name not in taken:
        return name
    stem = name[: limits.NAME_LENGTH - 6].rstrip()  # which leaves room for the number
    candidates = (f"{stem} {number}" for number in count(2))
    return next(candidate for candidate in candidates if candidate not in taken)


def name_apart(name: str, folded_names: Container[str]) -> str:
    """Return the name, with a number if it is taken. `folded_names` have been through `fold`.

    >>> name_apart("Orc", {"orc", "orc 2"})
    'Orc 3'
    """
    tried: set[str] = set()
    candidate = name
    while fold(candidate) in folded_names:
        tried.add(candidate)
        candidate = unused_name(name, tried)
    return candidate


def free_id(name: str, taken: Container[str]) -> str:
    """Return an id that is made from a name, and is not taken.

    >>> free_id("Orc Boss!", {"orc-boss"})
    'orc-boss-2'
    """
    hyphenated = re.sub(r"[\W_]+", "-", fold(name))
    # 60 leaves room for a number, within the 80 characters of an id.
    stem = hyphenated[:60].strip("-") or "profile"
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def numbered(name: str) -> Iterator[str]:
    """Yield "Goblin (2)", "Goblin (3)" and so on, each short enough to be a name."""
    for number in count(2):
        ending = f" ({number})"
        yield name[: limits.NAME_LENGTH - len(ending)].rstrip() + ending


def seating(names: Sequence[str], player_count: int) -> tuple[str, ...]:
    """Return these players' names, cut short or filled up to `player_count`.

    >>> seating(["player 2"], 3), seating(["Ada", "Bo"], 1)
    (('player 2', 'Player 3', 'Player 4'), ('Ada',))
    """
    taken = {fold(name) for name in names}
    numbered_players = (f"Player {number}" for number in count(len(names) + 1))
    newcomers = (name for name in numbered_players if fold(name) not in taken)
    return tuple(islice(chain(names, newcomers), player_count))


def is_placeholder(name: str) -> bool:
    """Return whether a name is one that `seating` makes up.

    >>> is_placeholder("player 2"), is_placeholder("Ada")
    (True, False)
    """
    # Its numbers can pass the number of players, since it skips those that are taken.
    return fold(name) in map(fold, seating((), 2 * limits.PLAYERS))
