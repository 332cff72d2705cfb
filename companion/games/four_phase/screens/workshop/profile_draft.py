"""A profile that is being edited, its card, and where it goes when it is saved."""

from typing import Any

import flet as ft

from companion.engine.model import clean_name
from companion.games.four_phase.content import cards, editing
from companion.games.four_phase.content.profiles import Kind, Profile
from companion.games.four_phase.content.scenario import Pack
from companion.games.four_phase.screens.wording import worth
from companion.ui.device import Device
from companion.ui.widgets.basics import flow, tag, text
from companion.ui.widgets.profiles import framed_card
from companion.ui.workshop.collections import OWN, OWN_NAME, collection, is_preset, own_key

HOME = f"{OWN}-four-phase"


def pack_at(device: Device, key: str) -> Pack:
    key = own_key(device, Pack) if key == HOME else key
    pack = collection(device, key) if key else Pack(name=OWN_NAME)
    assert isinstance(pack, Pack)
    return pack


def stat_card(profile: Profile) -> ft.Control:
    card = cards.card(profile)
    figures = (
        tag(f"{label} {value}", size=14) for label, value in card.figures if label != "Price"
    )
    lines = text("\n".join(" ".join(filter(None, line)) for line in card.lines), 14)
    body = flow(*figures, gap=4), lines
    return framed_card(profile.name, profile.appearance, worth(profile), *body)


class ProfileDraft:
    def __init__(
        self, device: Device, home: str, kind: Kind, profile: Profile, key: str = ""
    ) -> None:
        """With no key, or in a preset, it is saved as a new profile."""
        self.device, self.home, self.kind, self.profile = device, home, kind, profile
        self.key = "" if is_preset(home) else key
        self.name, self._fallback = profile.name, profile.name
        self.saving = False

    @property
    def way_back(self) -> str:
        return "/workshop" if self.home == HOME else f"/workshop/{self.home}/{self.kind}"

    def get(self, field: str) -> Any:
        return getattr(self.profile, field)

    def change(self, **fields: Any) -> None:
        self.profile = editing.changed(self.profile, **fields)

    def rename(self, typed: str) -> None:
        self.name = typed
        self.change(name=clean_name(typed) if typed.strip() else self._fallback)

    async def save(self) -> None:
        if self.saving:  # a double tap must not make two
            return
        device, self.saving = self.device, True
        try:
            home = own_key(device, Pack) if self.home == HOME or is_preset(self.home) else self.home
            pack = editing.put(pack_at(device, home or HOME), self.kind, self.key, self.profile)
            home = await device.data_folder.library.save(pack, home)
        except Exception:
            self.saving = False
            raise
        await device.go(f"/workshop/{home}/{self.kind}")
