"""The published statuses.

They are kept apart from the catalogue, so that pricing a profile need not load pydantic.
"""

from collections.abc import Iterable

from companion.engine.rules.statuses import Status
from .catalogue import SLOWED_BY, TICKS, StatusId

# In the order in which they land, tick and end. Each is keyed by its adjective.
STATUSES: dict[StatusId, Status] = {
    "stunned": Status(
        name="Stun",
        adjective="stunned",
        verb="stuns",
        icon="knocked-out-stars",
        colour="yellow",
        tone="info",
        turns=1,
        loses_turn=True,
        immunity="immune-stun",
    ),
    "frozen": Status(
        name="Freeze",
        adjective="frozen",
        verb="freezes",
        icon="snowflake",
        colour="blue",
        tone="info",
        turns=1,
        loses_turn=True,
        cancels="burning",
        immunity="immune-freeze",
    ),
    "slowed": Status(
        name="Slow",
        adjective="slowed",
        verb="slows",
        icon="snail",
        colour="purple",
        tone="info",
        turns=1,
        move=-SLOWED_BY,
        immunity="immune-slow",
    ),
    "poisoned": Status(
        name="Poison",
        adjective="poisoned",
        verb="poisons",
        icon="poison-bottle",
        colour="green",
        tone="good",
        turns=TICKS,
        damage=1,
        counts_ticks=True,
        immunity="immune-poison",
    ),
    "burning": Status(
        name="Burn",
        adjective="burning",
        verb="burns",
        icon="flame",
        colour="red",
        tone="bad",
        turns=TICKS,
        damage=1,
        counts_ticks=True,
        cancels="frozen",
        immunity="immune-burn",
    ),
}
# For each status, the id of the ability that makes a tower's hits bring it.
BROUGHT_BY: dict[StatusId, str] = {
    "stunned": "stuns",
    "frozen": "freeze",
    "slowed": "slows",
    "poisoned": "poison",
    "burning": "burn",
}
_PLACES: dict[str, int] = {key: place for place, key in enumerate(STATUSES)}


def status_order(status: Status) -> tuple[int, str]:
    """Return a sort key: the published statuses in their order, and then house ones by name."""
    return _PLACES.get(status.key, len(_PLACES)), status.name


def ticking_names(statuses: Iterable[Status]) -> list[str]:
    """Return the names of the statuses that do damage, each once and in order."""
    ticking = sorted((status for status in statuses if status.damage), key=status_order)
    return list({status.key: status.noun for status in ticking}.values())
