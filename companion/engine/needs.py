"""What to take out of the box for a game."""

from typing import NamedTuple

from companion.engine.content.appearance import Appearance


class NeededMiniature(NamedTuple):
    """One sort of miniature to take out, and how many of it."""

    name: str
    appearance: Appearance
    many: int | None = None  # None where the players decide as they go


class Group(NamedTuple):
    """Miniatures that are listed under one title, such as the towers."""

    title: str
    remark: str
    miniatures: tuple[NeededMiniature, ...]


class Thing(NamedTuple):
    """Something other than a miniature or a die, such as a tape measure."""

    icon: str
    words: str


class Needs(NamedTuple):
    """All that a scenario needs on the table: miniatures, dice and other things."""

    groups: tuple[Group, ...]
    dice: dict[int, int]  # how many, by their sides
    things: tuple[Thing, ...]  # markers and the like
