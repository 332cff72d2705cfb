"""The changes that one tower's draft makes to its collection's house weapons and statuses.

Towers hold their definitions by value, and a draft can lie for days while other drafts change the
same ones. So a draft notes where each of its definitions came from: the id in the collection's
table, which outlasts any change. Before it is shown or saved it catches up. Each definition that
it holds becomes what the collection has under that id now, with the draft's own changes on top,
and one that is new to the collection gets a number if its name has been taken meanwhile.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from companion.engine.content.editing import with_both_changes
from companion.engine.content.merging import Merger
from companion.engine.numbering import numbered
from companion.engine.words import fold
from . import builder
from .house import Defined, Replacements
from .profiles import TowerProfile
from .scenario import Pack

# A "definition" is a house weapon or status. Its origin is its id in the collection, or "" if it
# is from elsewhere.
Origins = Mapping[Defined, str]


class Change(NamedTuple):
    old: Defined | None  # None for a new definition
    new: Defined | None  # None for a deletion


class CaughtUp(NamedTuple):
    """A draft's definitions, once they are up to date with the collection."""

    changes: list[Change]
    replacements: Replacements  # what each definition that the draft holds has become
    notices: list[str]  # sentences for the user, about clashes and new names


def in_effect(steps: Iterable[Change]) -> list[Change]:
    """Return one change for each definition, from how it first stood to how it ends up."""
    changes: list[Change] = []
    for old, new in steps:
        earlier = next((change for change in changes if old and change.new == old), None)
        if earlier:
            changes.remove(earlier)
        original = earlier.old if earlier else old
        if original != new:
            changes.append(Change(original, new))
    return changes


def applied(pack: Pack, changes: Sequence[Change]) -> Pack:
    """Return the pack with the changes made, in its tables and on every tower."""
    if not changes:
        return pack
    # With the tables complete, a definition that is renamed keeps its id.
    changed = pack.defining().redefined({old: new for old, new in changes if old})
    return changed.defining(*(new for _, new in changes if new))


def applied_to_tower(tower: TowerProfile, changes: Sequence[Change]) -> TowerProfile:
    """Return the tower with the changes made. One that already has them stays as it is."""
    results = {change.new for change in changes}
    return builder.redefined(
        tower, {old: new for old, new in changes if old and old not in results}
    )


def towers_with(pack: Pack, definition: Defined, besides: str) -> list[str]:
    """Return the names of the towers that have a definition, except the one with id `besides`."""
    return sorted(
        tower.name
        for key, tower in pack.towers.items()
        if key != besides and definition in tower.definitions
    )


def named_apart(source: Pack, host: Pack) -> Pack:
    """Return `source`, adding a number to each name that `host` uses for a different definition."""
    _, renamed = host.agreed_with(source, Merger("keep-both"))
    return renamed


def caught_up(
    pack: Pack, changes: Sequence[Change], in_use: Iterable[Defined], origins: Origins
) -> CaughtUp:
    """Bring a draft's changes, and the other definitions that it holds, up to date with `pack`."""
    collection = _Collection(pack, origins)
    currents = [collection.counterpart(old) if old else None for old, _ in changes]
    for replaced in filter(None, currents):
        collection.free_name(replaced)
    rebased: list[Change] = []
    replacements: dict[Defined, Defined] = {}
    for (old, new), current in zip(changes, currents, strict=True):
        merged = None
        if new:
            merged = collection.named_apart(collection.with_both(old, new, current))
            replacements[new] = merged
        if current != merged:
            rebased.append(Change(current, merged))
    for definition in in_use:
        if definition not in replacements:
            replacements[definition] = collection.counterpart(definition) or collection.named_apart(
                definition
            )
    return CaughtUp(rebased, replacements, collection.notices)


def _label(definition: Defined) -> tuple[type, str]:
    """Return what must be unique in a collection. A weapon and a status may share a name."""
    return type(definition), fold(definition.name)


class _Collection:
    """A collection's definitions as they are now, while a draft is fitted in among them."""

    def __init__(self, pack: Pack, origins: Origins) -> None:
        self._origins = origins
        self._ids = pack.definition_ids()
        self._by_id = {(type(definition), key): definition for definition, key in self._ids.items()}
        self._by_name = {_label(definition): definition for definition in self._ids}
        self._name_holders = dict(self._by_name)
        self.notices: list[str] = []

    def counterpart(self, definition: Defined) -> Defined | None:
        """Return the collection's present version of a definition, or None if it has none.

        One whose origin was not noted is looked up by its name.
        """
        if definition in self._ids:
            return definition
        if definition in self._origins:
            return self._by_id.get((type(definition), self._origins[definition]))
        return self._by_name.get(_label(definition))

    def free_name(self, definition: Defined) -> None:
        self._name_holders.pop(_label(definition), None)

    def with_both(self, old: Defined | None, new: Defined, current: Defined | None) -> Defined:
        """Return the draft's edit, with whatever else has been changed in the collection's."""
        merged, overruled = with_both_changes(old, new, current)
        if overruled:
            self.notices.append(
                f"{new.name} was changed elsewhere too. Where they differ, your change stands."
            )
        return merged

    def named_apart(self, definition: Defined) -> Defined:
        """Return the definition, numbered if a different one has its name, and reserve the name."""
        for name in chain([definition.name], numbered(definition.name)):
            renamed = definition.replace(name=name)
            if self._name_holders.setdefault(_label(renamed), renamed) == renamed:
                break
        if renamed != definition:
            self.notices.append(
                f"This collection has another {definition.name}, "
                f"so this one is called {renamed.name}."
            )
        return renamed
