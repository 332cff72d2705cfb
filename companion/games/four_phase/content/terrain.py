"""Maps: squares of terrain, with a start, an exit and an open route between them."""

from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.engine.distances import distance
from companion.engine.errors import BadInput
from companion.engine.model import Named
from companion.engine.rules.dice import Roller

Square = tuple[int, int]  # column, row

START, EXIT, OPEN = "S", "E", "."
OBSTACLES = {"T": "Woods", "#": "Rocks", "~": "Water", "H": "Ruins"}
SQUARE_INCHES = 6
TABLE_INCHES = (24, 96)

_FEWEST, _MOST = (inches // SQUARE_INCHES for inches in TABLE_INCHES)


class Terrain(Named):
    rows: Annotated[tuple[str, ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        drawn = "".join(self.rows)
        if len({len(row) for row in self.rows}) > 1:
            raise BadInput("every row of a map must be as long as the first")
        if not all(_FEWEST <= side <= _MOST for side in self.size):
            raise BadInput(f"a map has from {_FEWEST} to {_MOST} squares each way")
        if strange := set(drawn) - {START, EXIT, OPEN, *OBSTACLES}:
            known = " ".join((START, EXIT, OPEN, *OBSTACLES))
            raise BadInput(f"a map cannot hold {min(strange)!r}; its squares are {known}")
        if drawn.count(START) != 1 or drawn.count(EXIT) != 1:
            raise BadInput(f"a map needs one start ({START}) and one exit ({EXIT})")
        if not self.route():
            raise BadInput("this map has no open route from its start to its exit")
        return self

    @property
    def size(self) -> Square:
        return len(self.rows[0]), len(self.rows)

    @property
    def inches(self) -> tuple[int, int]:
        across, deep = self.size
        return across * SQUARE_INCHES, deep * SQUARE_INCHES

    def route(self) -> list[Square]:
        """A shortest way from the start to the exit, side to side; empty if there is none."""
        marks = {(x, y): mark for y, row in enumerate(self.rows) for x, mark in enumerate(row)}
        ways = [[square] for square, mark in marks.items() if mark == START]
        seen = {way[0] for way in ways}
        for way in ways:
            if marks[way[-1]] == EXIT:
                return way
            for step in _beside(way[-1]):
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
    """Walls of terrain with a gap in each, so that the route winds. It is carved first."""
    least, most = TABLE_INCHES
    if not (least <= across_inches <= most and least <= deep_inches <= most):
        raise BadInput(
            f"Each side of the table must be from {distance(least)} to {distance(most)}."
        )
    across, deep = across_inches // SQUARE_INCHES, deep_inches // SQUARE_INCHES
    roller = Roller(seed)

    def pick(choices: int) -> int:
        return roller.roll("terrain", choices) - 1

    walls, x = [], 1 + pick(2)
    while x < across - 1:
        walls.append(x)
        x += 2 + pick(2)
    # The route crosses each wall in the other half of the table from the last.
    side, half = pick(2), deep // 2
    crossings = [
        (x, pick(half) if (index + side) % 2 else deep - 1 - pick(half))
        for index, x in enumerate((0, *walls, across - 1))
    ]
    carved = set(crossings)
    for (x1, y1), (x2, y2) in pairwise(crossings):
        turn = x1 + 1 if x1 in walls else x1
        carved |= {(x, y1) for x in range(x1, turn)} | {(x, y2) for x in range(turn, x2)}
        carved |= {(turn, y) for y in range(min(y1, y2), max(y1, y2) + 1)}
    kinds = sorted(OBSTACLES)
    marks = {}
    for x in range(across):
        wall = kinds[pick(len(kinds))]
        for y in range(deep):
            if (x, y) not in carved and (x in walls or not pick(9)):
                marks[x, y] = wall if x in walls and pick(4) else kinds[pick(len(kinds))]
    marks |= {crossings[0]: START, crossings[-1]: EXIT}
    rows = tuple("".join(marks.get((x, y), OPEN) for x in range(across)) for y in range(deep))
    return Terrain(name="Random terrain", rows=rows)
