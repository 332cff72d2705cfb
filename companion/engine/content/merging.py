"""Adding one pack's entries to another's, so that every link still points where it did."""

from collections.abc import Callable, Iterable, Mapping
from graphlib import TopologicalSorter
from typing import Literal, TypeVar

from companion.engine.content.links import Ids
from companion.engine.model import Named
from companion.engine.numbering import free_id, numbered
from companion.engine.words import fold

OnClash = Literal["keep-both", "skip", "replace"]
Entry = TypeVar("Entry", bound=Named)


class Merger:
    """What is already there is not added again. With no rule, namesakes both keep their name."""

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
        """All the entries, and the new id of each that came.

        `relink` gives the form to store, and then any others that count as the same entry.
        `update` gives what a held entry becomes when it is replaced by one that may say less.
        """
        entries = dict(held)
        ids: dict[str, str] = {}
        unclaimed: dict[str, list[str]] = {}
        for key, entry in held.items():
            unclaimed.setdefault(fold(entry.name), []).append(key)
        names = {*unclaimed, *(fold(entry.name) for entry in coming.values())}

        def claim(forms: list[Entry]) -> str | None:
            keys = unclaimed.get(fold(forms[0].name), [])
            if (same := next((key for key in keys if held[key] in forms), None)) is not None:
                keys.remove(same)
            return same

        def place(key: str, forms: list[Entry]) -> str:
            entry = forms[0]
            if (same := claim(forms)) is not None:
                return same
            if self.on_clash and (namesakes := unclaimed.get(fold(entry.name))):
                mine = held[namesakes[0]]
                replaced = update(mine, coming[key], ids) if update else entry
                if replaced == mine:
                    return namesakes.pop(0)
                self.clashes.append(entry.name)
                if self.on_clash != "keep-both":
                    if self.on_clash == "replace":
                        entries[namesakes[0]] = replaced
                    return namesakes.pop(0)
                for name in numbered(entry.name):
                    if (same := claim([form.replace(name=name) for form in forms])) is not None:
                        return same
                    if fold(name) not in names:
                        names.add(fold(name))
                        entry = entry.replace(name=name)
                        break
            key = free_id(key, entries) if key in entries else key
            entries[key] = entry
            return key

        for key in TopologicalSorter({k: links(e) for k, e in coming.items()}).static_order():
            ids[key] = place(key, relink(coming[key], ids))
        return {key: entries[key] for key in (*held, *(ids[k] for k in coming))}, ids
