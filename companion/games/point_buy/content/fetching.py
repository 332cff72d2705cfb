"""The miniatures that a wave takes out of the box."""

from collections import Counter
from collections.abc import Iterable

from companion.defence.fetching import Fetch
from .roster import Roster


def to_fetch(roster: Roster, wave: Iterable[str]) -> list[Fetch]:
    """List the wave's own creeps in the order of entry, and then what they bring."""
    entering = Counter(wave)
    with_children = entering + roster.brought_by(entering)
    return [
        Fetch(key, needed, children=needed - entering[key], owned=roster.creeps[key].models)
        for key, needed in with_children.items()
    ]
