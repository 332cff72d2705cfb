"""Putting a list's miniatures into the box, as one change to the library."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from companion.defence.arrivals.suggesting import Arrival, ids_by_name
from companion.defence.box.shoebox import Shoebox
from companion.engine.content import editing
from companion.engine.content.miniatures import Miniature, miniature_id, references
from companion.engine.content.packs import BasePack
from companion.engine.library.contents import Contents, with_references
from companion.engine.model import checked
from companion.engine.numbering import free_id
from companion.engine.words import fold


def new_count(owned: int | None, listed: int | None, adds_up: bool) -> int | None:
    """Return how many of a miniature there are after an import. None is as many as are needed.

    >>> new_count(10, 4, adds_up=False), new_count(10, 4, adds_up=True), new_count(10, None, False)
    (4, 14, 10)
    """
    if listed is None:
        return owned
    if not adds_up:
        return listed
    return None if owned is None else owned + listed


class Delivery(NamedTuple):
    """A list as the user has settled it, which can be added to any version of the box."""

    pack: BasePack  # what the list was read as
    arrivals: Sequence[Arrival]
    adds_up: bool  # whether a count is added to that of a namesake in the box, or replaces it
    seed: int  # 48 random bits, from which the new miniatures' ids are made

    def added_to(self, box_in: Callable[[Contents], Shoebox], contents: Contents) -> Contents:
        """Return the library with the new miniatures in both defences, and the others recounted.

        `box_in` returns the box in a version of the library.
        """
        box = box_in(contents)
        in_box = ids_by_name(box)
        new: dict[str, Arrival] = {}
        known: dict[str, Arrival] = {}
        for position, arrival in enumerate(self.arrivals):
            if key := in_box.get(fold(arrival.miniature.name)):
                known[key] = arrival
            else:
                new[miniature_id(self.seed ^ position)] = arrival

        box = box_in(self._recounted(box, known))
        box = box_in(self._with_listed_stats(box, new, known))
        box = box_in(box.with_added({key: arrival.miniature for key, arrival in new.items()}))
        return self._with_notes(box, new)

    def _recounted(self, box: Shoebox, known: Mapping[str, Arrival]) -> Contents:
        miniatures: dict[str, Miniature] = dict(box.contents.miniatures)
        for key, arrival in known.items():
            models = new_count(miniatures[key].models, arrival.miniature.models, self.adds_up)
            miniatures[key] = checked(miniatures[key], models=models)
        return Contents.filled_in(miniatures, box.contents.packs)

    def _with_listed_stats(
        self, box: Shoebox, new: Mapping[str, Arrival], known: Mapping[str, Arrival]
    ) -> Contents:
        """Put the profiles that keep the list's stats into the collection of the list's game."""
        keeping = {key: arrival for key, arrival in new.items() if arrival.keeps_stats}
        if not keeping:
            return box.contents
        collection_key, own = box.collection(self.pack.game, box.contents)
        tables = {}
        for kind in own.kinds:
            table = dict(own.of(kind))
            ids: dict[str, str] = {}  # each profile's id in `table`, by its id in the list
            for key, arrival in known.items():
                reference = box.references(key).get(self.pack.game)
                if reference and reference.kind == arrival.kind == kind:
                    ids[arrival.key] = reference.key
            listed = self.pack.of(kind)
            coming = {}
            for key, arrival in keeping.items():
                if arrival.kind == kind:
                    profile = listed[arrival.key].showing(arrival.miniature)
                    coming[arrival.key] = profile.replace(miniature=key)
                    ids[arrival.key] = key
            # A child that has no line of its own comes as a profile with no miniature.
            for head in [key for key in coming if listed[key].links]:
                for member in editing.family(self.pack, kind, head):
                    if member not in ids:
                        coming[member] = listed[member]
                        ids[member] = free_id(member, {*table, *ids.values()})
            for key, profile in coming.items():
                table[ids[key]] = editing.relinked(profile, ids)
            tables[kind] = table
        return box.contents.with_packs({collection_key: checked(own, **tables)})

    def _with_notes(self, box: Shoebox, new: Mapping[str, Arrival]) -> Contents:
        """Give each new miniature's profiles the note that the list has for it."""
        notes = {key: self.pack.of(one.kind)[one.key].note for key, one in new.items()}
        packs = {}
        for game, pack in box.packs.items():
            noted = [
                reference._replace(profile=reference.profile.replace(note=note))
                for reference in references(pack)
                if (note := notes.get(reference.miniature))
            ]
            if noted:
                packs[box.keys[game]] = with_references(pack, noted)
        return box.contents.with_packs(packs) if packs else box.contents
