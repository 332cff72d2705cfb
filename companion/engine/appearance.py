"""How a profile looks, wherever it is shown."""

from typing import TYPE_CHECKING, Annotated, NamedTuple

from companion.engine.icons import ICONS
from companion.engine.links import Linked
from companion.engine.model import one_of

# Pale, for dark ink: the same on paper and in both themes.
FILLS = {
    "red": "#ff9d94",
    "orange": "#ffb578",
    "yellow": "#f3d96b",
    "green": "#9fdc8c",
    "teal": "#86dfd0",
    "blue": "#9cc6ff",
    "purple": "#cfb0ff",
    "pink": "#ffabd6",
    "brown": "#d4b08f",
    "grey": "#c5cbd6",
}
COLOURS = tuple(FILLS)
Colour = Annotated[str, one_of("colour", COLOURS)]
Icon = Annotated[str, one_of("icon", ICONS)]


class Appearance(NamedTuple):
    icon: str
    colour: str

    def coloured(self, colour: str) -> "Appearance":
        return self._replace(colour=colour)


class BaseProfile(Linked):
    # Each kind declares these itself, for its own defaults and their place in a written pack.
    if TYPE_CHECKING:
        icon: Icon = "flag"
        colour: Colour = "grey"

    @property
    def appearance(self) -> Appearance:
        return Appearance(self.icon, self.colour)
