"""A small picture as plain data, which `ui/lessons/picture.py` paints at any size.

A diagram is `WIDTH` by `HEIGHT`, measured from its top left corner. It is a sequence of parts, of
which the later lie on top. A colour is a name in `content.appearance.FILLS`, or "" for white.
"""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.content.appearance import Appearance

WIDTH = 200
HEIGHT = 100

Point = tuple[float, float]


class Figure(NamedTuple):
    """A portrait, with the number or the letter on its base if it has one."""

    appearance: Appearance
    at: Point
    mark: str = ""
    size: float = 36


class Symbol(NamedTuple):
    """An icon with no ground of its own."""

    icon: str
    at: Point
    colour: str = ""
    size: float = 32


class Words(NamedTuple):
    """A word or a figure, centred on a point."""

    text: str
    at: Point
    colour: str = ""
    size: float = 18


class Road(NamedTuple):
    points: Sequence[Point]


class Arrow(NamedTuple):
    start: Point
    end: Point
    colour: str = ""


class Ring(NamedTuple):
    """A dashed circle, which shows how far something reaches."""

    at: Point
    radius: float
    colour: str = ""


class Tick(NamedTuple):
    """A dark tick, to stand on a tile."""

    at: Point


class Tile(NamedTuple):
    """A filled shape with dark words on it, such as a button, a die or a bead."""

    text: str
    at: Point
    size: tuple[float, float]
    colour: str = ""
    is_round: bool = False


Part = Figure | Symbol | Words | Road | Arrow | Ring | Tick | Tile
Diagram = Sequence[Part]


def die(face: int, at: Point, colour: str = "") -> Tile:
    return Tile(str(face), at, (28, 28), colour)
