"""How a profile looks, wherever it is shown."""

import re
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import AfterValidator

from companion.engine.content.icons import ICONS
from companion.engine.content.links import Linked
from companion.engine.errors import BadInput
from companion.engine.model import IF_ANY, one_of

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
PHOTO_ID = "[0-9a-f]{32}"


def _check_photo(key: str) -> str:
    if key and not re.fullmatch(PHOTO_ID, key):
        raise BadInput("a photo is added in the app, which names it with 32 hex digits")
    return key


Photo = Annotated[str, AfterValidator(_check_photo), IF_ANY]


class Appearance(NamedTuple):
    """A portrait: an icon on a colour, or a photo."""

    icon: str
    colour: str
    photo: str = ""  # shown in place of the icon, if the data folder holds it

    def coloured(self, colour: str) -> "Appearance":
        return self._replace(colour=colour)


class BaseProfile(Linked):
    """A profile of any game, which has a name and a portrait."""

    photo: Photo = ""
    # Each kind declares these itself, for its own defaults and their place in a written pack.
    if TYPE_CHECKING:
        icon: Icon = "flag"
        colour: Colour = "grey"

    @property
    def appearance(self) -> Appearance:
        return Appearance(self.icon, self.colour, self.photo)

    @property
    def appearances(self) -> list[Appearance]:
        """Every portrait that it holds. A faction has one for each of its units."""
        return [self.appearance]
