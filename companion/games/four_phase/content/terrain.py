"""Maps: squares of terrain, with a start, an exit and an open route between them."""

from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.engine.distances import distance
from companion.engine.errors import BadInput
from companion.engine.model import Named
from companion.engine.rules.dice import Roller

Square = tuple[int, int]  # column, row

START = "S"
EXIT = "E"
OPEN = "."
OBSTACLES = {"T": "Woods", "#": "Rocks", "~": "Water", "H": "Ruins"}
SQUARE_INCHES = 6
TABLE_INCHES = (24, 96)  # the shortest side, and the longest

_FEWEST_SQUARES = TABLE_INCHES[0] // SQUARE_INCHES
_MOST_SQUARES = TABLE_INCHES[1] // SQUARE_INCHES
_MARKS = (START, EXIT, OPEN, *OBSTACLES)


class Terrain(Named):
    """A map, drawn as rows of text with one character, its mark, for each square."""

    rows: Annotated[tuple[str, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        drawn = "".join(self.rows)
        if len({len(row) for row in self.rows}) > 1:
            raise BadInput("every row of a map must be as long as the first")
        if not all(_FEWEST_SQUARES <= side <= _MOST_SQUARES for side in self.size):
            raise BadInput(f"a map has from {_FEWEST_SQUARES} to {_MOST_SQUARES} squares each way")
        if unknown_marks := set(drawn) - set(_MARKS):
            known = " ".join(_MARKS)
            raise BadInput(f"a map cannot hold {min(unknown_marks)!r}; its squares are {known}")
        if drawn.count(START) != 1 or drawn.count(EXIT) != 1:
            raise BadInput(f"a map needs one start ({START}) and one exit ({EXIT})")
        if not self.route():
            raise BadInput("this map has no open route from its start to its exit")
        return self

    @property
    def size(self) -> Square:
        """The number of squares across, and the number deep."""
        return len(self.rows[0]), len(self.rows)

    @property
    def inches(self) -> tuple[int, int]:
        """The table's width and depth."""
        across, deep = self.size
        return across * SQUARE_INCHES, deep * SQUARE_INCHES

    def route(self) -> list[Square]:
        """Return a shortest way from start to exit, with no diagonal step, or [] if none."""
        marks = {(x, y): mark for y, row in enumerate(self.rows) for x, mark in enumerate(row)}
        ways = [[square] for square, mark in marks.items() if mark == START]
        seen = {way[0] for way in ways}
        for way in ways:  # The list grows as it is read, so shorter ways are tried first.
            end = way[-1]
            if marks[end] == EXIT:
                return way
            for step in _beside(end):
                if step not in seen and marks.get(step) in (OPEN, EXIT):
                    seen.add(step)
                    ways.append([*way, step])
        return []

    @property
    def route_inches(self) -> int:
        return (len(self.route()) - 1) * SQUARE_INCHES


def _beside(square: Square) -> list[Square]:
    x, y = square
    return [(x + 1, y), (x, y + 1), (x, y - 1), (x - 1, y)]


def roll_terrain(across_inches: int, deep_inches: int, seed: int) -> Terrain:
    """Return a random map for a table of this size.

    Walls of terrain run the table's whole depth, with a gap in each, so that the route from left
    to right winds. The route is carved before any obstacle is placed, so it is always open.
    """
    least, most = TABLE_INCHES
    if not (least <= across_inches <= most and least <= deep_inches <= most):
        raise BadInput(
            f"Each side of the table must be from {distance(least)} to {distance(most)}."
        )
    across = across_inches // SQUARE_INCHES
    deep = deep_inches // SQUARE_INCHES
    roller = Roller(seed)

    walls = _roll_walls(roller, across)
    crossings = _roll_crossings(roller, [0, *walls, across - 1], deep)
    route = _route_through(crossings, walls)
    marks = _roll_obstacles(roller, across, deep, walls, route)
    marks[crossings[0]] = START
    marks[crossings[-1]] = EXIT

    rows = ["".join(marks.get((x, y), OPEN) for x in range(across)) for y in range(deep)]
    return Terrain(name="Random terrain", rows=tuple(rows))


def _pick(roller: Roller, choices: int) -> int:
    """Return a random number from 0 to `choices` - 1."""
    return roller.roll("terrain", choices) - 1


def _one_in(roller: Roller, chances: int) -> bool:
    return _pick(roller, chances) == 0


def _roll_walls(roller: Roller, across: int) -> list[int]:
    """Return the columns that are walls: two or three apart, and never at an edge."""
    walls = []
    x = 1 + _pick(roller, 2)
    while x < across - 1:
        walls.append(x)
        x += 2 + _pick(roller, 2)
    return walls


def _roll_crossings(roller: Roller, columns: list[int], deep: int) -> list[Square]:
    """Return where the route crosses each column, in the top and bottom halves by turns."""
    in_top_half = _pick(roller, 2) == 1
    crossings = []
    for x in columns:
        from_edge = _pick(roller, deep // 2)
        y = from_edge if in_top_half else deep - 1 - from_edge
        crossings.append((x, y))
        in_top_half = not in_top_half
    return crossings


def _route_through(crossings: list[Square], walls: list[int]) -> set[Square]:
    """Return the squares that join the crossings. The route changes rows only outside a wall."""
    route = set(crossings)
    for (from_x, from_y), (to_x, to_y) in pairwise(crossings):
        turn_x = from_x + 1 if from_x in walls else from_x
        route.update((x, from_y) for x in range(from_x, turn_x))
        route.update((turn_x, y) for y in range(min(from_y, to_y), max(from_y, to_y) + 1))
        route.update((x, to_y) for x in range(turn_x, to_x))
    return route


def _roll_obstacles(
    roller: Roller, across: int, deep: int, walls: list[int], route: set[Square]
) -> dict[Square, str]:
    """Return the mark of each obstacle: walls, mostly of one kind each, and a few strays."""
    marks = {}
    for x in range(across):
        wall_mark = _any_obstacle(roller)
        for y in range(deep):
            if (x, y) in route:
                continue
            if x in walls:
                marks[x, y] = _any_obstacle(roller) if _one_in(roller, 4) else wall_mark
            elif _one_in(roller, 9):
                marks[x, y] = _any_obstacle(roller)
    return marks


def _any_obstacle(roller: Roller) -> str:
    marks = sorted(OBSTACLES)
    return marks[_pick(roller, len(marks))]
