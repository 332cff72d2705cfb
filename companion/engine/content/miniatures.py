"""A real miniature, and the profiles that refer to it in each game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, NamedTuple, Self

from companion.engine.content.appearance import Appearance, BaseProfile, Colour, Icon, Photo
from companion.engine.content.gear import GEAR, fitted
from companion.engine.content.links import Ids
from companion.engine.content.packs import BasePack, Id
from companion.engine.content.roles import ROLES
from companion.engine.model import IF_ANY, Count, Named, Note, one_of

OWN_NAME = "My miniatures"

RoleId = Annotated[str, one_of("role", tuple(ROLES))]
GearId = Annotated[str, one_of("gear", tuple(GEAR))]


class Miniature(Named):
    """What a miniature is in every game. The rest of a profile belongs to its own game."""

    models: Count | None = None  # how many are owned; None is as many as are needed
    icon: Icon
    colour: Colour
    photo: Photo = ""
    role: Annotated[RoleId | None, IF_ANY] = None
    gear: Annotated[tuple[GearId, ...], IF_ANY] = ()  # if empty, it has its role's usual gear

    @property
    def appearance(self) -> Appearance:
        return Appearance(self.icon, self.colour, self.photo)

    def outfitted(self, role: str, gear: tuple[str, ...]) -> Self:
        """Return this miniature in a role, with that gear. The role's usual gear is not stored."""
        held = fitted(role, gear)
        return self.replace(role=role, gear=() if held == fitted(role) else held)

    def looks_like(self, other: "Miniature") -> bool:
        """Say whether the two have the same name, count and portrait."""
        return self.replace(role=other.role, gear=other.gear) == other


class MiniatureProfile(BaseProfile):
    """A profile that may refer to a miniature, whose fields it then shows as its own."""

    miniature: Annotated[Id | None, IF_ANY] = None
    role: Annotated[RoleId | None, IF_ANY] = None
    gear: Annotated[tuple[GearId, ...], IF_ANY] = ()
    # Each kind declares these itself, for their place in a written pack.
    if TYPE_CHECKING:
        models: Count | None = None
        note: Note = ""

    def as_miniature(self) -> Miniature:
        """Return the miniature as this profile shows it."""
        return Miniature(
            name=self.name,
            models=self.models,
            icon=self.icon,
            colour=self.colour,
            photo=self.photo,
            role=self.role,
            gear=self.gear,
        )

    def showing(self, miniature: Miniature) -> Self:
        """Return this profile with the miniature's name, count, portrait, role and gear."""
        return self.replace(**dict(miniature))

    def for_another_miniature(self) -> Self:
        """Return a copy that stands for other models, of which no count is known yet."""
        return self.replace(miniature=None, role=None, gear=(), models=None)

    def with_stats_of(self, usual: Self) -> Self:
        """Return this profile with a role's usual stats. A kind that has links keeps them too."""
        return usual.showing(self.as_miniature()).replace(miniature=self.miniature, note=self.note)

    def updated(self, by: Self, ids: Ids) -> Self:
        """Take what `by` states, but stay the same miniature.

        A file's profile with no count, photo, icon or colour says nothing about those, so a
        miniature keeps its own.
        """
        profile = super().updated(by, ids)
        profile = profile.replace(miniature=self.miniature, role=self.role, gear=self.gear)
        if not self.miniature:
            return profile
        if profile.models is None:
            profile = profile.replace(models=self.models)
        if not profile.photo:
            profile = profile.replace(photo=self.photo)
        if by.miniature:  # an exported miniature means its icon and colour, whichever they are
            return profile
        declared_fields = type(self).model_fields
        if profile.icon == declared_fields["icon"].default:
            profile = profile.replace(icon=self.icon)
        if profile.colour == declared_fields["colour"].default:
            profile = profile.replace(colour=self.colour)
        return profile


class ReferringProfile(NamedTuple):
    """A profile that refers to a miniature, and its place in its pack."""

    kind: str
    key: str
    profile: MiniatureProfile
    miniature: str  # the id of the miniature


def references(pack: BasePack) -> list[ReferringProfile]:
    """Return the profiles of a pack that refer to a miniature."""
    return [
        ReferringProfile(kind, key, profile, profile.miniature)
        for kind in pack.kinds
        for key, profile in pack.of(kind).items()
        if isinstance(profile, MiniatureProfile) and profile.miniature
    ]


def miniature_id(bits: int) -> str:
    """Make an id from 48 random bits, so that no two people's miniatures meet.

    >>> miniature_id(255)
    'miniature-0000000000ff'
    """
    return f"miniature-{bits:012x}"


def shoebox_key(pack_type: type[BasePack]) -> str:
    """Return the library's key for the collection that My miniatures makes for a game.

    The key stays the same if the user renames the collection.
    """
    return f"miniatures-{pack_type.game}"


def own_key_in(packs: Mapping[str, BasePack], game: str, title: str, name: str = OWN_NAME) -> str:
    """Return the key of a game's collection that the app itself made, or "" if there is none.

    It is called `name`, perhaps with the game's `title` after it.
    """
    of_the_game = {key: pack for key, pack in packs.items() if pack.game == game}
    if name == OWN_NAME:
        for key, pack in of_the_game.items():
            if key == shoebox_key(type(pack)):
                return key
    names = name, f"{name} ({title})"
    return next((key for key, pack in of_the_game.items() if pack.name in names), "")
