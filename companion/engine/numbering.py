"""The numbers and names that match entities to miniatures on the table."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import chain, count, islice

from companion.engine import limits
from companion.engine.words import fold


def unused_name(name: str, taken: Container[str]) -> str:
    """
    >>> unused_name("Archer", {"Archer", "Archer 2"})
    'Archer 3'
    """
    if name not in taken:
        return name
    stem = name[: limits.NAME_LENGTH - 6].rstrip()
    return next(free for n in count(2) if (free := f"{stem} {n}") not in taken)


def name_apart(name: str, folded: Container[str]) -> str:
    """Return the name, with a number if it is among the `folded` ones in any spelling.

    >>> name_apart("Orc", {"orc", "orc 2"})
    'Orc 3'
    """
    tried: set[str] = set()
    while fold(free := unused_name(name, tried)) in folded:
        tried.add(free)
    return free


def free_id(name: str, taken: Container[str]) -> str:
    """
    >>> free_id("Orc Boss!", {"orc-boss"})
    'orc-boss-2'
    """
    stem = re.sub(r"[\W_]+", "-", fold(name))[:60].strip("-") or "profile"
    return next(key for n in count(1) if (key := f"{stem}-{n}" if n > 1 else stem) not in taken)


def numbered(name: str) -> Iterator[str]:
    """'Goblin (2)', 'Goblin (3)' and so on, each short enough to be a name."""
    for number in count(2):
        ending = f" ({number})"
        yield name[: limits.NAME_LENGTH - len(ending)].rstrip() + ending


def seating(names: Sequence[str], many: int) -> tuple[str, ...]:
    """These players, cut short or filled up to that many.

    >>> seating(["player 2"], 3), seating(["Ada", "Bo"], 1)
    (('player 2', 'Player 3', 'Player 4'), ('Ada',))
    """
    taken = set(map(fold, names))
    spare = (name for n in count(len(names) + 1) if fold(name := f"Player {n}") not in taken)
    return tuple(islice(chain(names, spare), many))
