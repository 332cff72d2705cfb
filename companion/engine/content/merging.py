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

    What is already there is not added again. With no rule for a clash, two different entries of
    one name both keep it.
    """

    def __init__(self, on_clash: OnClash | None) -> None:
        self.on_clash = on_clash
        self.clashes: list[str] = []  # names that both packs use, for different things
        self.ids: dict[str, Ids] = {}  # where each profile that came has gone, by kind

    def add(
        self,
        held: Mapping[str, Entry],
        coming: Mapping[str, Entry],
        links: Callable[[Entry], Iterable[str]] = lambda _: (),
        relink: Callable[[Entry, Ids], list[Entry]] = lambda entry, _: [entry],
        update: Callable[[Entry, Entry, Ids], Entry] | None = None,
    ) -> tuple[dict[str, Entry], Ids]:
        """Return the entries of both tables, and the new id of each that came.

        `relink` returns the form to store, and then any others that count as the same entry.
        `update` returns what a held entry becomes when it is replaced by one that may say less.
        """
        table = _MergedTable(held, coming)
        new_ids: dict[str, str] = {}

        def replacing(key: str, stored: Entry, mine: Entry) -> Entry:
            return update(mine, coming[key], new_ids) if update else stored

        linked_first = TopologicalSorter({key: links(entry) for key, entry in coming.items()})
        for key in linked_first.static_order():
            forms = relink(coming[key], new_ids)
            new_ids[key] = self._place(table, key, forms, partial(replacing, key, forms[0]))
        order = (*held, *(new_ids[key] for key in coming))
        return {key: table.entries[key] for key in order}, new_ids

    def _place(
        self,
        table: "_MergedTable[Entry]",
        key: str,
        forms: list[Entry],
        replacing: Callable[[Entry], Entry],
    ) -> str:
        """Put one entry into the table, as the rule for a clash says, and return its id there."""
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
    """A table while entries are added. Each that was there can stand for only one that comes."""

    def __init__(self, held: Mapping[str, Entry], coming: Mapping[str, Entry]) -> None:
        self.entries = dict(held)
        self.unclaimed: dict[str, list[str]] = {}  # ids by folded name
        for key, entry in held.items():
            self.unclaimed.setdefault(fold(entry.name), []).append(key)
        self._names = {*self.unclaimed, *(fold(entry.name) for entry in coming.values())}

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
