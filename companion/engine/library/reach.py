"""An edit's *reach*: what it changes besides its *subject*, the thing that is being edited.

It is found by comparing the library before and after, so no kind of edit can forget to say.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from companion.engine.content.links import Linked
from companion.engine.content.miniatures import Miniature, MiniatureProfile
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.library.contents import Contents
from companion.engine.words import listed, some


class Subject(NamedTuple):
    """What the player means to change: a collection, one entry of it, or a miniature."""

    collection: str = ""  # its key, or "" if the subject is in no one collection
    entry: tuple[str, str] | None = None  # its kind and its id; None is the whole collection
    miniature: str | None = None

    def covers(self, collection: str, kind: str, key: str, entry: object) -> bool:
        """Return whether this entry is part of what the player means to change."""
        miniature = entry.miniature if isinstance(entry, MiniatureProfile) else None
        if miniature and miniature == self.miniature:
            return True
        return collection == self.collection and self.entry in (None, (kind, key))


class Reached(NamedTuple):
    """A profile or scenario that an edit changes as a side effect, with a sentence on how."""

    collection: str  # by name
    name: str
    sentence: str


def reach(before: Contents, after: Contents, subject: Subject) -> list[Reached]:
    """List the profiles and scenarios outside `subject` that differ between two versions."""
    reached = []
    for collection, old in before.packs.items():
        new = after.packs.get(collection, old)
        if new is old:
            continue
        for kind in (*old.kinds, "scenarios"):
            for key, entry in old.of(kind).items():
                if subject.covers(collection, kind, key, entry):
                    continue
                if sentence := _what_happens(old, new, kind, key):
                    reached.append(Reached(old.name, entry.name, sentence))
    return reached


def _only_follows_its_base(old: BasePack, new: BasePack, kind: str, key: str) -> bool:
    """Say whether an entry is an upgrade that needs no mention beside its base's.

    Its base is the profile whose miniature it keeps. The loss of one that the player has refined
    is always worth a mention.
    """
    base = old.bases(kind).get(key)
    if base is None:
        return False
    if key in new.of(kind):
        return bool(new.of(kind).get(base) != old.of(kind)[base])
    return base not in new.of(kind) and old.is_ready_made(kind, key)


def _what_happens(old: BasePack, new: BasePack, kind: str, key: str) -> str:
    """Say what becomes of one entry, or nothing if it stands as it did."""
    entry = old.of(kind)[key]
    if key in new.of(kind) and key in old.bases(kind) and key not in new.bases(kind):
        return f"{entry.name} stays, but cannot be bought until a tower upgrades to it."
    if _only_follows_its_base(old, new, kind, key):
        return ""
    if key not in new.of(kind):
        return f"{entry.name} is deleted."
    if new.of(kind)[key] == entry:
        return ""
    if isinstance(entry, BaseScenario):
        return _to_a_scenario(entry, old, new)
    return _to_a_profile(entry, new.of(kind)[key], old.of(kind), new.of(kind))


def _to_a_scenario(scenario: BaseScenario, old: BasePack, new: BasePack) -> str:
    """Say which profiles a scenario loses, or nothing if it loses none."""
    lost = []
    for kind in old.kinds:
        keys = scenario.ids_listed(kind)
        worth_naming = [key for key in keys if not _only_follows_its_base(old, new, kind, key)]
        lost += _deleted(worth_naming, old.of(kind), new.of(kind))
    return f"The scenario {scenario.name} loses {some(lost, 5)}." if lost else ""


def _to_a_profile(
    was: Linked, now: Linked, old: Mapping[str, Linked], new: Mapping[str, Linked]
) -> str:
    """Say how a profile changes. `old` and `new` are all the profiles of its kind."""
    if lost := _deleted(was.links, old, new):
        loss = f"{was.name} loses its {was.link_name} {some(lost, 5)}"
        gained = [new[key].name for key in dict.fromkeys(now.links) if key not in was.links]
        return f"{loss}, and gets {some(gained, 5)} instead." if gained else f"{loss}."
    if isinstance(was, MiniatureProfile) and isinstance(now, MiniatureProfile):
        changes = list(_differences(was.as_miniature(), now.as_miniature()))
        if was.miniature and changes:
            return f"{was.name} gets {listed(changes)}."
    # Gaining a link to a profile that is new is how an upgrade is built.
    without_new_links = now.relinked({key: None for key in now.links if key not in old})
    return "" if without_new_links == was else f"{was.name} changes too."


def _deleted(
    keys: Iterable[str], old: Mapping[str, Linked], new: Mapping[str, Linked]
) -> list[str]:
    """Return the names of those of these profiles that `new` lacks."""
    return [old[key].name for key in dict.fromkeys(keys) if key not in new]


def _differences(was: Miniature, now: Miniature) -> Iterator[str]:
    """Yield the words for each thing about a miniature that has changed."""
    if now.name != was.name:
        yield f"the name {now.name}"
    if now.models != was.models:
        yield f"a count of {_count(now)} in place of {_count(was)}"
    if now.photo != was.photo:
        yield "another photo" if now.photo else "no photo"
    if (now.icon, now.colour) != (was.icon, was.colour):
        yield "another icon or colour"


def _count(miniature: Miniature) -> str:
    return "Any" if miniature.models is None else f"{miniature.models:,}"
