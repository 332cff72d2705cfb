"""A profile that is being edited, and where it goes when it is saved."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Generic, Self, TypeVar
from uuid import uuid4

from companion.engine.content import editing
from companion.engine.content.appearance import BaseProfile
from companion.engine.content.icon_search import suggest_icon
from companion.engine.content.miniatures import MiniatureProfile
from companion.engine.content.packs import singular
from companion.engine.errors import BadInput
from companion.engine.library.history import Edit
from companion.engine.library.reach import Subject
from companion.engine.model import checked
from companion.ui.device import Device
from companion.ui.drafts import DraftKeeper
from companion.ui.reactive.once import once
from companion.ui.workshop.appearance import spare_colour
from companion.ui.workshop.collections import (
    P,
    is_preset,
    library_key,
    own_alias,
    pack_at,
    saving,
    shoebox,
)
from companion.ui.workshop.edits import apply_edit, name_reach_first
from companion.ui.workshop.entries import LibraryEntry

T = TypeVar("T", bound=BaseProfile)


class BaseProfileDraft(Generic[P, T]):
    """A profile in its editor. Saving merges it with what other devices have changed meanwhile."""

    pack_type: type[P]

    def __init__(self, device: Device, pack_key: str, kind: str, profile: T, key: str = "") -> None:
        """Open a profile to edit. With no `key`, or in a preset, it is saved as a new one."""
        self.device = device
        self.pack_key = pack_key
        self.kind = kind
        self.profile = profile
        self.existing = "" if is_preset(pack_key) else key  # the id to save over; "" for a new one
        self.pack = pack_at(device, pack_key, self.pack_type)  # as it was on opening
        self.name = profile.name  # as typed
        self.default_name = profile.name  # used while the typed name is blank
        # A new profile's icon is suggested by its name, and is this one if the name suggests none.
        # It is "" for a stored profile, and once the user has picked an icon.
        self.unpicked_icon = ""
        self._notices: list[str] = []  # what `catch_up` returned, to be said once it is saved
        self._save_once = once(self._store, then=self.leave)
        self.draft_keeper = DraftKeeper(device, self)

    @classmethod
    def new(cls, device: Device, pack_key: str, kind: str, blank: T) -> Self:
        """Return the draft of a new profile, with no name yet and a colour that is little used."""
        draft = cls(device, pack_key, kind, blank)
        draft.change(colour=spare_colour(blank.colour, draft.pack.of(kind).values()))
        draft.name = ""
        draft.unpicked_icon = blank.icon
        return draft

    @classmethod
    def of(cls, device: Device, pack_key: str, kind: str, key: str, copy: bool) -> Self:
        """Return a draft that edits a stored profile, or a `copy` of it."""
        profile: Any = pack_at(device, pack_key, cls.pack_type).of(kind).get(key)
        if profile is None:
            raise BadInput("That profile is not in this collection.")
        if copy and isinstance(profile, MiniatureProfile):
            profile = profile.for_another_miniature()
        return cls(device, pack_key, kind, profile, "" if copy else key)

    @property
    def title(self) -> str:
        noun = singular(self.kind)
        return f"Edit {noun}" if self.existing else f"Build a {noun}"

    @property
    def save_label(self) -> str:
        return "Save a copy" if is_preset(self.pack_key) else f"Save {singular(self.kind)}"

    @property
    def way_back(self) -> str:
        """The route that Back leads to."""
        if self.pack_key == own_alias(self.device, self.pack_type):
            return "/workshop"
        return f"/workshop/{self.pack_key}/{self.kind}"

    def entered(self) -> Mapping[str, object]:
        """Return what is stored of this draft until it is saved."""
        return {"profile": self.profile, "name": self.name, "unpicked_icon": self.unpicked_icon}

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Restore what `entered` returned."""
        self.profile = self.profile.model_validate(stored["profile"])
        self.name = str(stored["name"])
        self.unpicked_icon = str(stored["unpicked_icon"])

    def change(self, **fields: Any) -> None:
        """Change the profile. Once an icon is picked, it stops following the name."""
        self.profile = self.changed(**fields)
        if "icon" in fields:
            self.unpicked_icon = ""

    def changed(self, **fields: Any) -> T:
        """Return the profile as it would be with these fields, or refuse them."""
        return checked(self.profile, **fields)

    def rename(self, typed: str) -> None:
        """Take the name as it is typed, and suggest an icon for it unless one has been picked."""
        self.name = typed
        self.change(name=typed if typed.strip() else self.default_name)
        if self.unpicked_icon:
            self.profile = self.changed(icon=suggest_icon(typed) or self.unpicked_icon)

    def named(self) -> T:
        """Return the profile with the name that it will be saved under."""
        return self.profile

    def place(self, pack: P, profile: T) -> tuple[P, str]:
        """Return the collection with the profile in it, and the profile's id there.

        `pack` is the collection as it stands, which another device may have changed.
        """
        if self.existing:
            return editing.put(pack, self.kind, self.existing, profile), self.existing
        return editing.copy(pack, self.kind, profile)

    def catch_up(self, now: P) -> list[str]:
        """Adjust the draft to the collection as it is `now`, and return sentences for the user.

        Another device may have changed it since the editor opened. A game may override this.
        """
        return []

    async def save(self) -> None:
        """Save the profile and leave, first naming anything else that this would change."""
        edit, _ = self._saving()
        await name_reach_first(self.device, edit, "Save anyway", self._save_once)

    async def _store(self) -> LibraryEntry[T]:
        edit, saved = self._saving()
        await apply_edit(self.device, edit)
        self.draft_keeper.finish()
        return saved

    def _saving(self) -> tuple[Edit, LibraryEntry[T]]:
        """Return the edit that saves this draft into the library as it is, and where it goes."""
        device = self.device
        destination = self.pack_key
        if is_preset(destination):
            destination = own_alias(device, self.pack_type)
        pack_now = pack_at(device, destination, self.pack_type)
        self._notices += self.catch_up(pack_now)

        as_opened = self.pack.of(self.kind).get(self.existing)
        as_stored = pack_now.of(self.kind).get(self.existing)
        merged, overruled = editing.with_both_changes(as_opened, self.named(), as_stored)
        miniature = merged.miniature if isinstance(merged, MiniatureProfile) else None
        has_new_name = as_stored is None or as_stored.name != merged.name
        if miniature and has_new_name:
            shoebox(device).require_free_name(miniature, merged.name)

        pack, key = self.place(pack_now, merged)
        profile = pack.of(self.kind)[key]
        pack_key = library_key(device, destination, self.pack_type) or uuid4().hex
        subject = Subject(pack_key, (self.kind, key), miniature)
        edit = saving(device, pack, profile.name, subject, overruled)
        if self._notices:
            edit = replace(edit, label=" ".join([edit.label, *self._notices]), undoable=True)
        return edit, LibraryEntry(pack_key, title="", kind=self.kind, key=key, profile=profile)

    async def leave(self, saved: LibraryEntry[T]) -> None:
        """Go to the list that the saved profile is in."""
        await self.device.go(f"/workshop/{saved.collection}/{self.kind}")
