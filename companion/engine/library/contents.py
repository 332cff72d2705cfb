"""What the library holds: each miniature once, and the packs whose profiles refer to them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from companion.engine.content.miniatures import (
    Miniature,
    ReferringProfile,
    miniature_id,
    references,
)
from companion.engine.content.packs import BasePack


@dataclass(frozen=True)
class Contents:
    """One version of the library. Each change gives a new one.

    `miniatures` is the only place where a miniature is kept. Every profile in `packs` has been
    filled in from it, so a pack can be played or exported as it stands.
    """

    miniatures: Mapping[str, Miniature] = field(default_factory=dict)
    packs: dict[str, BasePack] = field(default_factory=dict)

    @classmethod
    def filled_in(
        cls, miniatures: Mapping[str, Miniature], packs: Mapping[str, BasePack]
    ) -> "Contents":
        """Fill in each profile from its miniature, and drop the miniatures that none refers to."""
        used = {}
        filled = {}
        for key, pack in packs.items():
            stale = []
            for reference in references(pack):
                miniature = miniatures[reference.miniature]
                used[reference.miniature] = miniature
                if reference.profile.as_miniature() != miniature:
                    stale.append(reference._replace(profile=reference.profile.showing(miniature)))
            filled[key] = with_references(pack, stale)
        return cls(used, filled)

    def with_miniature(self, key: str, miniature: Miniature) -> "Contents":
        return Contents.filled_in({**self.miniatures, key: miniature}, self.packs)

    def without_packs(self, keys: Collection[str]) -> "Contents":
        remaining = {key: pack for key, pack in self.packs.items() if key not in keys}
        return Contents.filled_in(self.miniatures, remaining)

    def with_packs(self, packs: Mapping[str, BasePack]) -> "Contents":
        """Store these packs, and the miniatures that their profiles show.

        A profile that already referred to its miniature writes to it. One that arrives with
        another version of a known miniature, as from an old file, becomes a miniature of its
        own, so that neither version is lost.
        """
        miniatures = dict(self.miniatures)
        stored = dict(self.packs)
        for key, pack in packs.items():
            staying, arriving = self._staying_and_arriving(key, pack)
            for reference in staying:
                known = self.miniatures[reference.miniature]
                shown = reference.profile.as_miniature()
                if not shown.looks_like(known):
                    shown = shown.replace(role=known.role, gear=known.gear)
                    miniatures[reference.miniature] = shown
            ids_in_pack = {reference.miniature for reference in staying}
            moved = []
            for reference in arriving:
                admitted_id = self._admit(reference, miniatures, ids_in_pack)
                ids_in_pack.add(admitted_id)
                if admitted_id != reference.miniature:
                    profile = reference.profile.replace(miniature=admitted_id)
                    moved.append(reference._replace(profile=profile))
            stored[key] = with_references(pack, moved)
        return Contents.filled_in(miniatures, stored)

    def _staying_and_arriving(
        self, key: str, pack: BasePack
    ) -> tuple[list[ReferringProfile], list[ReferringProfile]]:
        """Split a pack's references into those that its stored version has, and new ones."""
        earlier = references(self.packs[key]) if key in self.packs else ()
        known = {(old.kind, old.key, old.miniature) for old in earlier}
        staying = []
        arriving = []
        for reference in references(pack):
            if (reference.kind, reference.key, reference.miniature) in known:
                staying.append(reference)
            else:
                arriving.append(reference)
        return staying, arriving

    def _admit(
        self,
        reference: ReferringProfile,
        miniatures: dict[str, Miniature],
        ids_in_pack: Collection[str],
    ) -> str:
        """Find or add the miniature that a new profile shows, and return its id.

        A pack has at most one profile of a miniature, so `ids_in_pack` are passed over.
        """
        shown = reference.profile.as_miniature()
        key = reference.miniature
        while key in ids_in_pack or not miniatures.get(key, shown).looks_like(shown):
            key = _id_of_version(key, shown)
        known = miniatures.setdefault(key, shown)
        # An older file shows a role only in the games where the miniature has not been refined.
        if key not in self.miniatures and known.role is None:
            miniatures[key] = shown
        return key


def _id_of_version(key: str, version: Miniature) -> str:
    """Derive an id, so that copies which differ in the same way become the same miniature."""
    fields = version.replace(role=None, gear=()).model_dump_json()
    digest = sha256(f"{key} {fields}".encode()).digest()
    return miniature_id(int.from_bytes(digest[:6]))


def with_references(pack: BasePack, changed: Collection[ReferringProfile]) -> BasePack:
    """Return the pack with these profiles in their places, or the same object if there are none."""
    for kind in {reference.kind for reference in changed}:
        profiles = {change.key: change.profile for change in changed if change.kind == kind}
        pack = pack.with_profiles(kind, profiles)
    return pack
