"""Profiles, with where each is kept."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from companion.engine.content.packs import BasePack, BaseRoster
from companion.ui.device import Device
from companion.ui.workshop.collections import collections

T = TypeVar("T")


@dataclass(frozen=True)
class LibraryEntry(Generic[T]):
    """A profile, with its collection, kind and id."""

    collection: str  # the collection's key
    title: str  # the collection's name, in a list that draws on several; otherwise ""
    kind: str
    key: str
    profile: T = field(hash=False)  # lists hash their items, and some profiles hold a dict

    @property
    def route(self) -> str:
        """The address of this profile's editor."""
        return f"/workshop/{self.collection}/{self.kind}/{quote(self.key, safe='')}"


def entries(
    roster: BaseRoster, kinds: Iterable[str], collection: str = "", title: str = ""
) -> list[LibraryEntry[Any]]:
    """Return a roster's profiles of these kinds.

    An upgrade that keeps another profile's miniature is left out. It is found in that one's tree.
    """
    return [
        LibraryEntry(collection, title, kind, key, profile)
        for kind in kinds
        for key, profile in roster.of(kind).items()
        if key not in roster.bases(kind)
    ]


def library_entries(
    device: Device, pack_type: type[BasePack], kind: str = ""
) -> list[LibraryEntry[Any]]:
    """Return the profiles in every collection of one game: of one `kind`, or else of all."""
    listed = []
    for pack_key, pack in collections(device).items():
        if isinstance(pack, pack_type):
            kinds = [kind] if kind else pack.kinds
            listed += entries(pack, kinds, pack_key, pack.name)
    return listed
