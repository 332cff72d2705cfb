"""Putting packs together: into a collection of the library, or into one file."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import ValidationError

from companion.engine import limits
from companion.engine.content.merging import Merger, OnClash
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.numbering import numbered
from companion.engine.words import fold
from companion.exchange.packs import explain


class Merged(NamedTuple):
    pack: BasePack
    clashes: list[str]  # names that both packs use, for different things


def added(ours: BasePack, theirs: BasePack, on_clash: OnClash | None) -> Merged:
    merger = Merger(on_clash)
    return Merged(added_by(merger, ours, theirs), merger.clashes)


def added_by(merger: Merger, ours: BasePack, theirs: BasePack) -> BasePack:
    """Add their pack to ours. The merger is left knowing what clashed, and where each went."""
    if type(ours) is not type(theirs):
        raise BadInput(f"{theirs.name} and {ours.name} are for different games, so cannot be one")
    try:
        return ours.merged(theirs, merger)
    except ValidationError as error:
        why = explain(error, type(ours))
        raise BadInput(f"{theirs.name} does not fit in with {ours.name}: {why}") from None


def together(packs: Sequence[BasePack]) -> BasePack:
    """Every profile and scenario under its own name. Each scenario plays as it did."""
    whole, *rest = packs
    for pack in rest:
        whole = added(whole.pinned(), pack, None).pack
    about = f"From {', '.join(p.name for p in packs)}"[: limits.NOTE_LENGTH].strip()
    return whole.replace(name="Library", description=about) if rest else whole


def named_apart(pack: BasePack, others: Sequence[BasePack]) -> BasePack:
    """The pack, under a name that none of the others has."""
    taken = {fold(other.name) for other in others}
    if fold(pack.name) not in taken:
        return pack
    return pack.replace(name=next(name for name in numbered(pack.name) if fold(name) not in taken))
