"""What stands on the real table in one state of a game.

Each thing has a key by which people know it too: the number or the letter on a base, or a cell of
an abacus. So a new creep that takes over the number 3 is a change to the same thing.
"""

from collections.abc import Mapping
from typing import NamedTuple

from companion.engine.content.appearance import Appearance
from companion.engine.distances import StoredText


class PlacedMiniature(NamedTuple):
    """A model on the table, with all its markers."""

    id: str  # of the unit or the tower that it stands for
    name: str  # as the game calls it, such as "Orc #2"
    profile: str  # another profile needs another model
    appearance: Appearance
    mark: str = ""  # the number or the letter on its base
    markers: tuple[StoredText, ...] = ()  # each completes "It is ...", as "poisoned" does
    unmarked: str = "has no markers"  # follows its name in an order, when it has no markers
    takes_beads: bool = False  # its markers are beads beside it, unless they are among `postures`
    postures: tuple[str, ...] = ()  # the markers that the model itself shows, as by lying down
    also_called: tuple[str, ...] = ()  # what an order must add to its name, such as its letter
    about: tuple[str, ...] = ()  # the facts that are needed to set it up again, such as its health
    owner: str = ""  # the player who looks after it
    always_there: bool = False  # it is on the table from the start, so no order says to place it

    @property
    def full_name(self) -> str:
        if not self.also_called:
            return self.name
        return f"{self.name} ({', '.join(self.also_called)})"


class Pile(NamedTuple):
    """Things that are only counted, such as the beads of one cell. It is listed even if empty."""

    many: int
    text: str  # such as "Row 1, L1: 6 beads"
    appearance: Appearance
    mark: str = ""  # the number or the letter on its picture
    owner: str = ""  # the player who looks after it, if any


class Deed(NamedTuple):
    """Something done by hand in this turn, such as a move, whose outcome only the table knows."""

    text: str  # the order to do it
    undone: str  # how the table should stand if it is taken back
    appearance: Appearance | None = None
    owner: str = ""


Thing = PlacedMiniature | Pile | Deed
Standing = Mapping[str, Thing]  # all that is on the table, by each thing's key


def miniatures_in(standing: Standing) -> list[PlacedMiniature]:
    return [thing for thing in standing.values() if isinstance(thing, PlacedMiniature)]


def marked_with(name: str) -> str:
    """Return the words for a marker that the players named, which stays as they wrote it."""
    return f"marked {name}"
