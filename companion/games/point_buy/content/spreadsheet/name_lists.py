"""What people type into a cell that lists other profiles, such as a creep's children."""

import re
from collections.abc import Callable

from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.engine.sheets.cells import is_blank

_LONGEST_LIST = 50_000
_SEPARATORS = "\n;,"  # the strongest first
# "Goblin x2", "Goblin × 2", "Goblin=2".
_NAME_THEN_COUNT = re.compile(r"(?P<name>.+?) ?(?: x|[×*=]) ?(?P<times>[0-9]{1,9})", re.IGNORECASE)
# "2 Goblin", "2x Goblin".
_COUNT_THEN_NAME = re.compile(r"(?P<times>[0-9]{1,9}) ?[x×*]? (?P<name>.+)", re.IGNORECASE)


def listed_names(cell: str, is_name: Callable[[str], bool]) -> list[str]:
    """Return the names in a cell, each as often as it is counted.

    A text for which `is_name` is true stays whole, even if it holds a separator or a number.

    >>> listed_names("Goblin x2; Grim, the Red", lambda name: name == "Grim, the Red")
    ['Goblin', 'Goblin', 'Grim, the Red']
    """
    if len(cell) > _LONGEST_LIST:
        raise OverLimit(f"a list of names can have at most {_LONGEST_LIST:,} characters")
    counted = _counted_names(cell, _SEPARATORS, is_name)
    if sum(times for _, times in counted) > limits.PROFILES:
        raise OverLimit(f"a creep can bring at most {limits.DESCENDANTS} others")
    return [name for name, times in counted for _ in range(times)]


def count_in(text: str) -> re.Match[str] | None:
    """Return the match, with groups "name" and "times", if a text is a name and a count."""
    return _NAME_THEN_COUNT.fullmatch(text) or _COUNT_THEN_NAME.fullmatch(text)


def _counted_names(
    text: str, separators: str, is_name: Callable[[str], bool]
) -> list[tuple[str, int]]:
    """Return each name and its count, splitting by one separator after another as needed."""
    name = " ".join(text.split())
    if is_name(name):
        return [(name, 1)]
    times = 1
    if len(name) < limits.NOTE_LENGTH and (counted := count_in(name)):
        name = counted["name"]
        times = int(counted["times"])
    if is_name(name):
        return [(name, times)]
    if not separators:
        return [] if is_blank(name) else [(name, times)]
    strongest, weaker = separators[0], separators[1:]
    names = []
    for part in text.split(strongest):
        names += _counted_names(part, weaker, is_name)
    return names
