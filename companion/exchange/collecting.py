"""Putting packs together: into a collection of the library, or into one file."""

from collections.abc import Sequence

from pydantic import ValidationError

from companion.core import limits
from companion.core.errors import BadInput
from companion.core.packs import BasePack
from companion.exchange.packs import explain
from companion.games.point_buy.merging import Merged, OnClash, merge, pinned
from companion.games.point_buy.naming import numbered
from companion.games.point_buy.scenario import Pack
from companion.games.point_buy.sheet_cells import fold


def added(ours: BasePack, theirs: BasePack, on_clash: OnClash | None) -> Merged:
    if not (isinstance(ours, Pack) and isinstance(theirs, Pack)):
        raise BadInput(f"{theirs.name} and {ours.name} cannot be put in one collection.")
    try:
        return merge(ours, theirs, on_clash)
    except ValidationError as error:
        why = explain(error, Pack)
        raise BadInput(f"{theirs.name} does not fit in with {ours.name}: {why}") from None


def together(packs: Sequence[BasePack]) -> BasePack:
    """Every profile and scenario under its own name. Each scenario plays as it did."""
    whole, *rest = packs
    if rest and isinstance(whole, Pack):
        whole = whole.but(
            name="Library",
            description=f"From {', '.join(p.name for p in packs)}"[: limits.NOTE_LENGTH].strip(),
            scenarios={key: pinned(s, whole) for key, s in whole.scenarios.items()},
        )
    for pack in rest:
        whole = added(whole, pack, None).pack
    return whole


def named_apart(pack: BasePack, others: Sequence[BasePack]) -> BasePack:
    """The pack, under a name that none of the others has."""
    taken = {fold(other.name) for other in others}
    if fold(pack.name) not in taken:
        return pack
    return pack.but(name=next(name for name in numbered(pack.name) if fold(name) not in taken))
