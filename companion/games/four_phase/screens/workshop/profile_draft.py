"""A profile that is being edited, and its card."""

from collections.abc import Mapping
from typing import Any

import flet as ft

from companion.ui.device import Device
from companion.ui.widgets.labels import tag, text
from companion.ui.widgets.layout import flow
from companion.ui.widgets.profiles import framed_card
from companion.ui.workshop.profile_draft import BaseProfileDraft
from ...content import cards, editing
from ...content.profiles import MonsterProfile, Profile
from ...content.scenario import Pack
from ..wording import worth


def stat_card(profile: Profile) -> ft.Control:
    card = cards.card(profile)
    # A building's first figure is its price, which the frame shows.
    shown = card.figures if isinstance(profile, MonsterProfile) else card.figures[1:]
    figures = (tag(f"{label} {value}", size=14) for label, value in shown)
    lines = text("\n".join(" ".join(filter(None, line)) for line in card.lines), 14)
    body = flow(*figures, gap=4), lines
    return framed_card(profile.name, profile.appearance, worth(profile), *body)


class ProfileDraft(BaseProfileDraft[Pack, Profile]):
    pack_type = Pack

    def __init__(
        self, device: Device, pack_key: str, kind: str, profile: Profile, key: str = ""
    ) -> None:
        super().__init__(device, pack_key, kind, profile, key)
        self.had = editing.remembered(profile)

    def entered(self) -> Mapping[str, object]:
        return {**super().entered(), "had": self.had}

    def enter(self, parts: Mapping[str, Any]) -> None:
        super().enter(parts)
        self.had = editing.Remembered.model_validate(parts["had"])

    def get(self, field: str) -> Any:
        return getattr(self.profile, field)

    def changed(self, **fields: Any) -> Profile:
        profile, self.had = editing.changed(self.profile, self.had, **fields)
        return profile
