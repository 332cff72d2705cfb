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
class Entry(Generic[T]):
    collection: str
    title: str  # the collection's name, in a list that draws on several
    kind: str
    key: str
    profile: T = field(hash=False)  # lists hash their items, and some profiles hold a dict

    @property
    def route(self) -> str:
        return f"/workshop/{self.collection}/{self.kind}/{quote(self.key, safe='')}"


def entries(
    roster: BaseRoster, kinds: Iterable[str], collection: str = "", title: str = ""
) -> list[Entry[Any]]:
    return [Entry(collection, title, k, *item) for k in kinds for item in roster.of(k).items()]


def library_entries(device: Device, pack_type: type[BasePack], kind: str = "") -> list[Entry[Any]]:
    """From every collection of one game. With no `kind`, of all its kinds."""
    return [
        entry
        for key, pack in collections(device).items()
        if isinstance(pack, pack_type)
        for entry in entries(pack, [kind] if kind else pack.kinds, key, pack.name)
    ]
