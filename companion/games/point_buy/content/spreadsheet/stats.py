"""Options that have a column to themselves: a tick, a count, a creep's health or its move."""

from collections.abc import Iterable

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import is_blank, tick, whole_number
from companion.engine.sheets.rows import Record
from companion.engine.words import fold
from .. import catalogue
from ..options import TICK, Counts
from .cells import CREEP_OPTIONS, TOWER_OPTIONS

STATS = {"health": ("extra-health",), "move": ("fast", "slow")}

_LIMITS = {**TOWER_OPTIONS, **CREEP_OPTIONS}
_MOVES = {"slow": catalogue.SLOW_MOVE, "normal": catalogue.MOVE, "fast": catalogue.FAST_MOVE}


def options_in(field: str, cell: str) -> dict[str, int]:
    """How often the cell takes each option that its column is about.

    >>> options_in("health", "4"), options_in("move", '12"'), options_in(TICK + "armour", "x")
    ({'extra-health': 3}, {'fast': 1, 'slow': 0}, {'armour': 1})
    """
    if is_blank(cell):
        return {}
    if field == "health":
        return {"extra-health": whole_number(cell, "health", 1) - catalogue.BASE_HEALTH}
    if field == "move":
        move = _MOVES.get(fold(cell)) or whole_number(cell, "move", 1)
        if move not in _MOVES.values():
            raise BadInput(f"a creep's move is 4, 6 or 12, not {move}")
        return {key: int(move == _MOVES[key]) for key in STATS["move"]}
    if not field.startswith(TICK):
        return {}
    key, ticked = field.removeprefix(TICK), tick(cell)
    if ticked is None and _LIMITS[key] == 1:
        raise BadInput(f"{cell[:80]!r} under {key!r} is neither yes nor no; write x, or nothing")
    return {key: whole_number(cell, f"count of {key!r}", 0) if ticked is None else int(ticked)}


def ticked(record: Record, fields: Iterable[str]) -> dict[str, int]:
    """What those of a record's columns say together."""
    counts: dict[str, int] = {}
    for field in fields:
        for cell in record.cells.get(field, ()):
            counts = agreed(counts, options_in(field, cell))
    return counts


def agreed(one: Counts, other: Counts) -> dict[str, int]:
    for key in one:
        if one[key] != other.get(key, one[key]):
            raise BadInput(
                f"two columns disagree on {key!r}, as {one[key]} and {other[key]}; keep one"
            )
    return {**one, **other}


def covered(columns: Iterable[str]) -> set[str]:
    """The options that these columns decide."""
    ticks = {column.removeprefix(TICK) for column in columns if column.startswith(TICK)}
    return ticks | {key for column in columns for key in STATS.get(column, ())}
