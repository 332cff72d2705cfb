"""Options that have a column to themselves: a tick, a count, a creep's health or its move.

The field of an option's own column is `TICK` and then the option's id.
"""

from collections.abc import Iterable

from companion.engine.errors import BadInput
from companion.engine.sheets.cells import is_blank, tick, whole_number
from companion.engine.sheets.rows import Record
from companion.engine.words import fold
from .. import catalogue
from ..options import TICK, Counts
from .cells import CREEP_OPTIONS, TOWER_OPTIONS

# The options that each of a creep's stats decides.
STATS = {"health": ("extra-health",), "move": ("fast", "slow")}

_LIMITS = {**TOWER_OPTIONS, **CREEP_OPTIONS}
_MOVES = {"slow": catalogue.SLOW_MOVE, "normal": catalogue.MOVE, "fast": catalogue.FAST_MOVE}


def options_in(field: str, cell: str) -> dict[str, int]:
    """Return how often a cell takes each option that its column is about, which may be 0.

    >>> options_in("health", "4"), options_in("move", '12"'), options_in(TICK + "armour", "x")
    ({'extra-health': 3}, {'fast': 1, 'slow': 0}, {'armour': 1})
    """
    if is_blank(cell):
        return {}
    if field == "health":
        return {"extra-health": whole_number(cell, "health", least=1) - catalogue.BASE_HEALTH}
    if field == "move":
        return _options_for_move(cell)
    if field.startswith(TICK):
        key = field.removeprefix(TICK)
        return {key: _times_taken(key, cell)}
    return {}


def _options_for_move(cell: str) -> dict[str, int]:
    move = _MOVES.get(fold(cell)) or whole_number(cell, "move", least=1)
    if move not in _MOVES.values():
        raise BadInput(f"a creep's move is 4, 6 or 12, not {move}")
    return {key: 1 if move == _MOVES[key] else 0 for key in STATS["move"]}


def _times_taken(key: str, cell: str) -> int:
    """Return the count in an option's own column, where a tick is 1."""
    ticked = tick(cell)
    if ticked is not None:
        return 1 if ticked else 0
    if _LIMITS[key] == 1:
        raise BadInput(f"{cell[:80]!r} under {key!r} is neither yes nor no; write x, or nothing")
    return whole_number(cell, f"count of {key!r}", least=0)


def options_in_columns(record: Record, fields: Iterable[str]) -> dict[str, int]:
    """Return how often these columns of a record, together, take each option."""
    counts: dict[str, int] = {}
    for field in fields:
        for cell in record.cells.get(field, ()):
            counts = combined(counts, options_in(field, cell))
    return counts


def combined(first: Counts, second: Counts) -> dict[str, int]:
    """Return the counts of both, which must agree wherever both have an option."""
    for key in first:
        if key in second and first[key] != second[key]:
            raise BadInput(
                f"two columns disagree on {key!r}, as {first[key]} and {second[key]}; keep one"
            )
    return {**first, **second}


def options_decided_by(fields: Iterable[str]) -> set[str]:
    """Return the ids of the options that columns of these fields decide."""
    keys = set()
    for field in fields:
        if field.startswith(TICK):
            keys.add(field.removeprefix(TICK))
        keys.update(STATS.get(field, ()))
    return keys
