"""Ids and names that nothing else has taken."""

import re
from collections.abc import Container, Iterator
from itertools import count

from companion.core import limits
from companion.games.point_buy.sheet_cells import fold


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
