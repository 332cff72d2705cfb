"""What to take out of the box for a game."""

from typing import NamedTuple

from companion.engine.content.appearance import Appearance


class NeededMiniature(NamedTuple):
    name: str
    appearance: Appearance
    many: int | None = None  # None where the players decide as they go


class Group(NamedTuple):
    title: str
    remark: str
    miniatures: tuple[NeededMiniature, ...]


class Thing(NamedTuple):
    icon: str
    words: str


class Needs(NamedTuple):
    groups: tuple[Group, ...]
    dice: dict[int, int]  # how many, by their sides
    things: tuple[Thing, ...]  # markers and the like
