"""The best way to give each row of a table of scores a column of its own."""

from collections.abc import Sequence
from math import inf


def best_matching(scores: Sequence[Sequence[float]]) -> list[int]:
    """Return a different column for each row, such that the scores add up to the most.

    There must be at least as many columns as rows. This is the Hungarian method: rows join one at
    a time, each along the cheapest chain of moves by the rows before it.

    >>> best_matching([[9, 8], [7, 1]])
    [1, 0]
    """
    if not scores:
        return []
    columns = len(scores[0])
    entry = columns  # an extra column, which holds each row until it has one of its own
    row_in: dict[int, int] = {}  # by column
    row_prices = [0.0] * len(scores)
    column_prices = [0.0] * (columns + 1)

    for joining in range(len(scores)):
        row_in[entry] = joining
        cost_to = [inf] * columns
        came_from = [entry] * columns
        unreached = list(range(columns))
        reached = []
        column = entry
        while column in row_in:
            reached.append(column)
            row = row_in[column]
            for other in unreached:
                cost = -scores[row][other] - row_prices[row] - column_prices[other]
                if cost < cost_to[other]:
                    cost_to[other] = cost
                    came_from[other] = column
            column = min(unreached, key=cost_to.__getitem__)
            step = cost_to[column]
            for other in reached:
                row_prices[row_in[other]] += step
                column_prices[other] -= step
            for other in unreached:
                cost_to[other] -= step
            unreached.remove(column)
        while column != entry:
            row_in[column] = row_in[came_from[column]]
            column = came_from[column]

    column_of = {row: column for column, row in row_in.items() if column != entry}
    return [column_of[row] for row in range(len(scores))]
