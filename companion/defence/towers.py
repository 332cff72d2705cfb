"""What players build and own."""

from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import count, product

from companion.engine.content.appearance import BaseProfile
from companion.engine.model import Frozen
from companion.engine.rules.units import BY_NUMBER
from companion.engine.table.standing import PlacedMiniature

_ALPHABET = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # I and O would pass for a creep's number


class Source(Frozen):
    """The tower or player that is credited with damage or a kill. It outlives a sold tower."""

    name: str
    owner: str
    tower: str | None = None  # the tower's id, or None for a correction


def by_the_game_master(owner: str) -> Source:
    """Return the source of a kill that is made by a correction. `owner` gets the bounty."""
    return Source(name="the game master", owner=owner)


class Structure(Frozen):
    """A tower, a trap or a gate on the table."""

    id: str
    number: int  # its place in the order of building
    profile: str
    owner: str
    name: str
    kills: int = 0
    letter: str = ""  # on its base; if it is empty, `letters` finds it one

    @property
    def source(self) -> Source:
        return _source(self.name, self.owner, self.id)


@lru_cache(maxsize=1024)  # a forecast asks at every hit
def _source(name: str, owner: str, tower: str) -> Source:
    return Source(name=name, owner=owner, tower=tower)


def _free_letters(taken: Container[str]) -> Iterator[str]:
    """Yield A to Z, then AA and so on, without those that are taken."""
    for length in count(1):
        for characters in product(_ALPHABET, repeat=length):
            letter = "".join(characters)
            if letter not in taken:
                yield letter


def letters(structures: Mapping[str, Structure]) -> dict[str, str]:
    """Return each structure's letter by its id, in the order in which they were built."""
    free = _free_letters({structure.letter for structure in structures.values()})
    in_order = sorted(structures.values(), key=BY_NUMBER)
    return {structure.id: structure.letter or next(free) for structure in in_order}


def alphabetical(letter: str) -> tuple[int, str]:
    """Return the key that sorts structures' letters from A to Z, and then from AA."""
    return len(letter), letter


def next_letter(structures: Mapping[str, Structure]) -> str:
    """Return the first letter that none of these structures has."""
    return next(_free_letters(set(letters(structures).values())))


def has_usual_name(structure: Structure, profile: BaseProfile) -> bool:
    """Return whether a structure has its profile's name, perhaps with a number."""
    return structure.name.rstrip("0123456789 ") == profile.name.rstrip("0123456789 ")


def structure_miniature(structure: Structure, profile: BaseProfile, letter: str) -> PlacedMiniature:
    """Return a structure as it stands on the table, with no markers.

    If the players have renamed it, its full name also gives its profile's name.
    """
    return PlacedMiniature(
        structure.id,
        structure.name,
        structure.profile,
        profile.appearance,
        letter,
        also_called=(letter,) if has_usual_name(structure, profile) else (profile.name, letter),
        owner=structure.owner,
    )
