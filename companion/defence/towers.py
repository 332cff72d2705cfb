"""What players build and own."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import count, product

from companion.engine.content.appearance import BaseProfile
from companion.engine.model import Frozen
from companion.engine.rules.units import BY_NUMBER
from companion.engine.table.standing import PlacedMiniature

_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O would pass for a creep's number


class Source(Frozen):
    """Who gets the credit. It outlives a tower that is sold."""

    name: str
    owner: str
    tower: str | None = None


def by_the_game_master(owner: str) -> Source:
    """For what a correction causes. No tower has the credit, but a player has the bounty."""
    return Source(name="the game master", owner=owner)


class Structure(Frozen):
    """A tower, a trap or a gate on the table."""

    id: str
    number: int  # its place in the order of building
    profile: str
    owner: str
    name: str
    kills: int = 0
    letter: str = ""  # on its base; a game of the first release has none stored

    @property
    def source(self) -> Source:
        return _source(self.name, self.owner, self.id)


@lru_cache(maxsize=1024)  # a forecast asks at every hit
def _source(name: str, owner: str, tower: str) -> Source:
    return Source(name=name, owner=owner, tower=tower)


def _free_letters(structures: Iterable[Structure]) -> Iterator[str]:
    taken = {structure.letter for structure in structures}
    every = ("".join(word) for size in count(1) for word in product(_ALPHABET, repeat=size))
    return (letter for letter in every if letter not in taken)


def letters(structures: Mapping[str, Structure]) -> dict[str, str]:
    """By id."""
    free = _free_letters(structures.values())
    return {s.id: s.letter or next(free) for s in sorted(structures.values(), key=BY_NUMBER)}


def next_letter(structures: Mapping[str, Structure]) -> str:
    taken = set(letters(structures).values())
    return next(letter for letter in _free_letters(()) if letter not in taken)


def structure_miniature(structure: Structure, profile: BaseProfile, letter: str) -> PlacedMiniature:
    """Return a structure's miniature with no markers. A name of its own does not hide its kind."""
    is_usual_name = structure.name.rstrip("0123456789 ") == profile.name.rstrip("0123456789 ")
    return PlacedMiniature(
        structure.id,
        structure.name,
        structure.profile,
        profile.appearance,
        letter,
        also_called=(letter,) if is_usual_name else (profile.name, letter),
        owner=structure.owner,
    )
