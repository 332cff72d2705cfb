"""A counter, a status or a unit as a row of a list."""

from collections.abc import Iterator

from companion.engine.content.appearance import Appearance
from companion.engine.content.lending import PlainUnit
from companion.engine.rules.statuses import Status
from companion.engine.words import count
from companion.ui.widgets.profiles import ListedProfile
from ..content.table import Counter
from .part_dialogs import STATUS_COLOUR


def listed(part: Counter | Status | PlainUnit, source: str = "") -> ListedProfile:
    """Return a counter, status or unit as a row of a list. `source` names its collection."""
    facts = ", ".join(_facts(part)).capitalize()
    stats = part.stats if isinstance(part, PlainUnit) else ""
    about = " · ".join(words for words in (facts, stats, source) if words)
    if isinstance(part, Status):
        return ListedProfile(part.name, part.name, about, Appearance(part.icon, STATUS_COLOUR))
    return ListedProfile(part.name, part.name, about, part.appearance)


def _facts(part: Counter | Status | PlainUnit) -> Iterator[str]:
    if isinstance(part, Status):
        if part.turns:
            yield count(part.turns, "turn")
        if part.damage:
            yield f"{part.damage} damage a turn"
    elif isinstance(part, PlainUnit):
        if part.health:
            yield f"{part.health} health"
        if part.bounty:
            yield f"bounty {part.bounty}"
    else:
        yield f"from {part.start}"
        if part.each:
            yield "for each player"
        if part.bounties:
            yield "takes bounties"
        if part.refills:
            yield "refills each turn"
