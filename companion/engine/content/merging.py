"""Adding one pack's entries to another's, so that every link still points where it did."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from graphlib import TopologicalSorter
from typing import Generic, Literal, TypeVar

from companion.engine.content.links import Ids
from companion.engine.model import Named
from companion.engine.numbering import free_id, numbered
from companion.engine.words import fold

OnClash = Literal["keep-both", "skip", "replace"]
Entry = TypeVar("Entry", bound=Named)


class Merger:
    """Adds the entries that come from one pack to another's, and notes what became of them.

    What is already there is not added again. A *clash* is two different entries of one name. If
    `on_clash` is None, both are kept, under that same name.
    """

    def __init__(self, on_clash: OnClash | None) -> None:
        self.on_clash = on_clash
        self.clashes: list[str] = []  # names that both packs use, for different things
        self.ids: dict[str, Ids] = {}  # where each profile that came has gone, by kind

    def add(
        self,
        existing: Mapping[str, Entry],
        incoming: Mapping[str, Entry],
        links: Callable[[Entry], Iterable[str]] = lambda _: (),
        relink: Callable[[Entry, Ids], list[Entry]] = lambda entry, _: [entry],
        update: Callable[[Entry, Entry, Ids], Entry] | None = None,
    ) -> tuple[dict[str, Entry], Ids]:
        """Merge two tables of entries by id. Return the result, and each incoming entry's new id.

        `links` returns the ids that an entry names. `relink` returns an entry's *forms* once those
        ids have moved: first the one to store, then any others that count as the same entry.
        `update` takes an existing entry, the incoming one that replaces it and the new ids, and
        returns the entry to store; without it, the incoming one is stored whole.
        """
        table = _MergedTable(existing, incoming)
        new_ids: dict[str, str] = {}

        def replacing(key: str, stored: Entry, mine: Entry) -> Entry:
            return update(mine, incoming[key], new_ids) if update else stored

        linked_first = TopologicalSorter({key: links(entry) for key, entry in incoming.items()})
        for key in linked_first.static_order():
            forms = relink(incoming[key], new_ids)
            new_ids[key] = self._place(table, key, forms, partial(replacing, key, forms[0]))
        order = (*existing, *(new_ids[key] for key in incoming))
        return {key: table.entries[key] for key in order}, new_ids

    def _place(
        self,
        table: "_MergedTable[Entry]",
        key: str,
        forms: list[Entry],
        replacing: Callable[[Entry], Entry],
    ) -> str:
        """Put one entry into the table, as the rule for a clash says, and return its id there.

        `replacing` returns what an existing entry would become if this one replaced it.
        """
        entry = forms[0]
        if (equal := table.claim_equal(forms)) is not None:
            return equal
        namesakes = table.unclaimed.get(fold(entry.name))
        if not self.on_clash or not namesakes:
            return table.insert(key, entry)
        mine = table.entries[namesakes[0]]
        replacement = replacing(mine)
        if replacement == mine:
            return namesakes.pop(0)
        self.clashes.append(entry.name)
        if self.on_clash == "keep-both":
            return table.insert_numbered(key, forms)
        if self.on_clash == "replace":
            table.entries[namesakes[0]] = replacement
        return namesakes.pop(0)


class _MergedTable(Generic[Entry]):
    """A table of entries in the middle of a merge.

    An incoming entry *claims* the existing one that it is matched with, so that no other is matched
    with it too.
    """

    def __init__(self, existing: Mapping[str, Entry], incoming: Mapping[str, Entry]) -> None:
        self.entries = dict(existing)
        # The ids of existing entries that are not yet claimed, by folded name.
        self.unclaimed: dict[str, list[str]] = {}
        for key, entry in existing.items():
            self.unclaimed.setdefault(fold(entry.name), []).append(key)
        self._names = {*self.unclaimed, *(fold(entry.name) for entry in incoming.values())}

    def claim_equal(self, forms: list[Entry]) -> str | None:
        """Claim an entry that equals one of these forms, and return its id, if there is one."""
        namesakes = self.unclaimed.get(fold(forms[0].name), [])
        for key in namesakes:
            if self.entries[key] in forms:
                namesakes.remove(key)
                return key
        return None

    def insert(self, key: str, entry: Entry) -> str:
        """Add an entry under this id, or another if that is taken, and return the id."""
        if key in self.entries:
            key = free_id(key, self.entries)
        self.entries[key] = entry
        return key

    def insert_numbered(self, key: str, forms: list[Entry]) -> str:
        """Add an entry with a number after its name, unless an earlier import did that."""
        names = numbered(forms[0].name)
        while True:
            name = next(names)
            renamed = [form.replace(name=name) for form in forms]
            if (equal := self.claim_equal(renamed)) is not None:
                return equal
            if fold(name) not in self._names:
                self._names.add(fold(name))
                return self.insert(key, renamed[0])
