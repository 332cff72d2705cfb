"""The lessons' pictures of the suggested board: all of it, a few spaces, and a platform's turn."""

from companion.engine.content.appearance import Appearance
from companion.engine.table.diagram import Arrow, Diagram, Figure, Part, Point, Tile, Words
from ..content import board

_ACROSS = (18, 56, 100, 144, 182)
_DOWN = (11, 37, 63, 89)
_SPACE = (26, 18)
_PLATFORM_COLOURS = ("green", "blue", "pink", "purple")


def _line(start: Point, end: Point, thickness: float = 3, colour: str = "") -> Tile:
    """Return a level or an upright line."""
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    size = (max(thickness, abs(end[0] - start[0])), max(thickness, abs(end[1] - start[1])))
    return Tile("", middle, size, colour)


def _point(position: int) -> Point:
    across, down = board.place_in_grid(position)
    return _ACROSS[across], _DOWN[down]


def _colour(position: int, targets: tuple[int, ...]) -> str:
    if targets:
        return "yellow" if position in targets else "grey"
    for leaves, colour in zip(board.PLATFORMS, _PLATFORM_COLOURS, strict=True):
        if position in leaves:
            return colour
    return ""


def whole_board(targets: tuple[int, ...] = ()) -> Diagram:
    """Return the board with a colour for each platform, or else with only its targets coloured."""
    parts = [_line(_point(one), _point(other)) for one, other in board.lines()]
    parts += [_line(_point(leaf), _point(path), 7, "brown") for leaf, path in board.BRIDGES]
    for line in board.GRID:
        for position in line:
            colour = _colour(position, targets)
            parts.append(Tile(str(position), _point(position), _SPACE, colour, is_round=True))
    return parts


def joined_spaces(left: Appearance, right: Appearance, y: float = 50) -> list[Part]:
    """Return two spaces and the line between them."""
    left_space = (44, y)
    right_space = (156, y)
    return [
        _line(left_space, right_space, 5),
        Tile("", left_space, (58, 58), is_round=True),
        Tile("", right_space, (58, 58), is_round=True),
        Figure(left, left_space, size=38),
        Figure(right, right_space, size=38),
    ]


def path_and_bridge(unit: Appearance) -> Diagram:
    """Return a unit on the path, with its two kinds of step: along it, and over a bridge."""
    start = (84, 26)
    on_the_path = (84, 80)
    leaf = (170, 26)
    return (
        _line(start, on_the_path),
        _line(start, leaf, 7, "brown"),
        Tile("", start, (40, 40), is_round=True),
        Tile("19", on_the_path, (32, 32), is_round=True),
        Tile("8", leaf, (32, 32), _PLATFORM_COLOURS[1], is_round=True),
        Figure(unit, start, size=30),
        Arrow((56, 36), (56, 76), "yellow"),
        Arrow((108, 12), (148, 12), "yellow"),
        Words("path", (26, 54), size=16),
        Words("bridge", (130, 46), size=14),
        Words("leaf", (174, 56), size=14),
    )


def _platform(left: float, units: dict[int, Appearance]) -> list[Part]:
    """Return the first platform with these units on its leaves. The numbers stand clear of them."""
    corners = {1: (left, 27), 2: (left + 40, 27), 3: (left + 40, 73), 4: (left, 73)}
    parts: list[Part] = [
        _line(corners[one], corners[other]) for one, other in board.lines() if one in corners
    ]
    for leaf, at in corners.items():
        parts.append(Tile(str(leaf), at, (30, 30), _PLATFORM_COLOURS[0], is_round=True))
        if leaf in units:
            parts.append(Figure(units[leaf], at, str(leaf), size=28))
    return parts


def platform_turning(first: Appearance, second: Appearance) -> Diagram:
    """Return a platform before and after a turn, in which two units each go on by one leaf."""
    return (
        *_platform(24, {1: first, 3: second}),
        Arrow((84, 50), (116, 50), "yellow"),
        *_platform(140, {2: first, 4: second}),
    )
