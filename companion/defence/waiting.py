"""How both tower defences speak of creeps that wait for a miniature."""

from collections.abc import Sequence

from companion.engine.words import some, tallied


def waiting_line(names: Sequence[str], *, table_is_full: bool) -> str:
    """Say which creeps cannot be placed as the table stands, or nothing if there are none.

    >>> waiting_line(["Wolf", "Wolf"], table_is_full=False)
    'Waiting for a miniature: 2 × Wolf'
    """
    if not names:
        return ""
    if table_is_full:
        return f"Waiting for room: {tallied(names)}"
    return f"Waiting for a miniature: {tallied(names)}"


def too_few_owned(names: Sequence[str]) -> str:
    """Say at set-up that one wave alone has more of these creeps than are owned."""
    return f"A wave has more of {some(names, 3)} than you own, so some may wait for a miniature."
