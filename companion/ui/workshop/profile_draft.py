"""A profile that is being edited, and where it goes when it is saved."""

from collections.abc import Mapping
from typing import Any, Generic, Self, TypeVar

from companion.engine import editing
from companion.engine.appearance import BaseProfile
from companion.engine.errors import BadInput
from companion.engine.icon_search import suggest_icon
from companion.engine.model import checked
from companion.engine.packs import singular
from companion.ui.device import Device
from companion.ui.kept import Kept
from companion.ui.reactive.once import once
from companion.ui.workshop.appearance import spare_colour
from companion.ui.workshop.collections import (
    P,
    is_preset,
    library_key,
    own_alias,
    pack_at,
    save_or_copy,
)
from companion.ui.workshop.entries import Entry

T = TypeVar("T", bound=BaseProfile)


class BaseProfileDraft(Generic[P, T]):
    pack_type: type[P]

    def __init__(self, device: Device, pack_key: str, kind: str, profile: T, key: str = "") -> None:
        """With no key, or in a preset, it is saved as a new profile."""
        self.device, self.pack_key, self.kind, self.profile = device, pack_key, kind, profile
        self.existing = "" if is_preset(pack_key) else key
        self.pack = pack_at(device, pack_key, self.pack_type)  # as it was on opening
        self.name = profile.name  # as typed
        self.default_name = profile.name
        self.unpicked_icon = ""  # a new profile's, while its icon still follows its name
        self.save = once(self._store, then=self.leave)
        self.kept = Kept(device, self)

    @classmethod
    def new(cls, device: Device, pack_key: str, kind: str, blank: T) -> Self:
        draft = cls(device, pack_key, kind, blank)
        draft.change(colour=spare_colour(blank.colour, draft.pack.of(kind).values()))
        draft.name, draft.unpicked_icon = "", blank.icon
        return draft

    @classmethod
    def of(cls, device: Device, pack_key: str, kind: str, key: str, copy: bool) -> Self:
        profile = pack_at(device, pack_key, cls.pack_type).of(kind).get(key)
        if profile is None:
            raise BadInput("That profile is not in this collection.")
        return cls(device, pack_key, kind, profile, "" if copy else key)

    @property
    def title(self) -> str:
        return f"{'Edit' if self.existing else 'Build a'} {singular(self.kind)}"

    @property
    def save_label(self) -> str:
        return "Save a copy" if is_preset(self.pack_key) else f"Save {singular(self.kind)}"

    @property
    def way_back(self) -> str:
        own = self.pack_key == own_alias(self.device, self.pack_type)
        return "/workshop" if own else f"/workshop/{self.pack_key}/{self.kind}"

    def entered(self) -> Mapping[str, object]:
        return {"profile": self.profile, "name": self.name, "unpicked_icon": self.unpicked_icon}

    def enter(self, parts: Mapping[str, Any]) -> None:
        self.profile, self.name = self.profile.model_validate(parts["profile"]), str(parts["name"])
        self.unpicked_icon = str(parts["unpicked_icon"])

    def change(self, **fields: Any) -> None:
        self.profile = self.changed(**fields)
        if "icon" in fields:
            self.unpicked_icon = ""

    def changed(self, **fields: Any) -> T:
        return checked(self.profile, **fields)

    def rename(self, typed: str) -> None:
        self.name = typed
        self.change(name=typed if typed.strip() else self.default_name)
        if self.unpicked_icon:
            self.profile = self.changed(icon=suggest_icon(typed) or self.unpicked_icon)

    def named(self) -> T:
        return self.profile

    def place(self, pack: P, profile: T) -> tuple[P, str]:
        """Into the collection as it is now, which another device may have changed."""
        if self.existing:
            return editing.put(pack, self.kind, self.existing, profile), self.existing
        return editing.copy(pack, self.kind, profile)

    def catch_up(self, now: P) -> list[str]:
        """Follow what has changed in the collection meanwhile, and return what to tell the user."""
        return []

    async def _store(self) -> Entry[T]:
        device, pack_type = self.device, self.pack_type
        into = own_alias(device, pack_type) if is_preset(self.pack_key) else self.pack_key
        now = pack_at(device, into, pack_type)
        notices = self.catch_up(now)
        opening, theirs = (pack.of(self.kind).get(self.existing) for pack in (self.pack, now))
        profile, overruled = editing.with_both_changes(opening, self.named(), theirs)
        pack, key = self.place(now, profile)
        into = await save_or_copy(device, library_key(device, into, pack_type), pack, overruled)
        if notices:
            device.say(" ".join(notices))
        self.kept.finish()
        return Entry(into, "", self.kind, key, pack.of(self.kind)[key])

    async def leave(self, saved: Entry[T]) -> None:
        await self.device.go(f"/workshop/{saved.collection}/{self.kind}")
