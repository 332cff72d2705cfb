"""The numbers and names that match entities to miniatures on the table."""

from collections.abc import Container
from itertools import count

from companion.core import limits


def lowest_free(taken: Container[int]) -> int:
    return next(number for number in count(1) if number not in taken)


def unused_name(name: str, taken: Container[str]) -> str:
    """
    >>> unused_name("Archer", {"Archer", "Archer 2"})
    'Archer 3'
    """
    if name not in taken:
        return name
    stem = name[: limits.NAME_LENGTH - 6].rstrip()
    return next(free for n in count(2) if (free := f"{stem} {n}") not in taken)
