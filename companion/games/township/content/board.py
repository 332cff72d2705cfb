"""The board that we suggest, since the published text numbers the positions but does not join them.

It is only ever drawn. No rule reads it, so players may use a board of their own.
"""

from itertools import pairwise

# The positions as they lie on the table, line by line. The path runs down the middle.
GRID = (
    (1, 2, 17, 5, 6),
    (4, 3, 18, 8, 7),
    (13, 14, 19, 9, 10),
    (16, 15, 20, 12, 11),
)
PLATFORMS = ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16))  # each runs clockwise
PATH = (17, 18, 19, 20)
# Every leaf that lies beside the path has a bridge to it.
BRIDGES = ((2, 17), (5, 17), (3, 18), (8, 18), (14, 19), (9, 19), (15, 20), (12, 20))


def place_in_grid(position: int) -> tuple[int, int]:
    """Return how far across and how far down a position lies, each counted from 0."""
    down = next(number for number, line in enumerate(GRID) if position in line)
    return GRID[down].index(position), down


def lines() -> list[tuple[int, int]]:
    """Return the pairs of positions that are joined along the path or around a platform."""
    pairs = list(pairwise(PATH))
    for leaves in PLATFORMS:
        pairs += pairwise((*leaves, leaves[0]))
    return pairs
