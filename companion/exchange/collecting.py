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
    """Two packs made one."""

    pack: BasePack
    clashes: list[str]  # names that both packs use, for different things


def added(ours: BasePack, theirs: BasePack, on_clash: OnClash | None) -> Merged:
    """Return our pack with theirs added. `on_clash` says what to do where both use a name."""
    merger = Merger(on_clash)
    return Merged(added_by(merger, ours, theirs), merger.clashes)


def added_by(merger: Merger, ours: BasePack, theirs: BasePack) -> BasePack:
    """Add their pack to ours. The merger records the clashes, and where each entry went."""
    if type(ours) is not type(theirs):
        raise BadInput(f"{theirs.name} and {ours.name} are for different games, so cannot be one")
    try:
        return ours.merged(theirs, merger)
    except ValidationError as error:
        problems = explain(error, type(ours))
        raise BadInput(f"{theirs.name} does not fit in with {ours.name}: {problems}") from None


def together(packs: Sequence[BasePack]) -> BasePack:
    """Return one pack of every profile and scenario, each under its own name.

    Each scenario plays as it did.
    """
    if len(packs) == 1:
        return packs[0]
    whole = packs[0]
    for pack in packs[1:]:
        whole = added(whole.pinned(), pack, on_clash=None).pack
    names = ", ".join(pack.name for pack in packs)
    description = f"From {names}"[: limits.NOTE_LENGTH].strip()
    return whole.replace(name="Library", description=description)


def named_apart(pack: BasePack, others: Sequence[BasePack]) -> BasePack:
    """Return the pack, under a name that none of the others has."""
    taken = {fold(other.name) for other in others}
    if fold(pack.name) not in taken:
        return pack
    free_name = next(name for name in numbered(pack.name) if fold(name) not in taken)
    return pack.replace(name=free_name)
