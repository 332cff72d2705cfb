"""A profile that is being edited, and its card."""

from collections.abc import Mapping
from typing import Any

import flet as ft

from companion.ui.device import Device
from companion.ui.widgets.keywords import words_button
from companion.ui.widgets.labels import tag, text
from companion.ui.widgets.layout import flow
from companion.ui.widgets.profiles import framed_card
from companion.ui.workshop.profile_draft import BaseProfileDraft
from ...content import cards, editing
from ...content.keywords import terms_of
from ...content.profiles import (
    Arms,
    BuildingProfile,
    GateProfile,
    MonsterProfile,
    Profile,
    TowerProfile,
    TrapProfile,
)
from ...content.scenario import Pack
from ..wording import worth


def stat_card(profile: Profile) -> ft.Control:
    """Draw a profile's card, with what its printed card says."""
    card = cards.card(profile)
    # A building's first figure is its price, which the frame shows.
    figures = card.figures if isinstance(profile, MonsterProfile) else card.figures[1:]
    tags = [tag(f"{label} {value}", size=14) for label, value in figures]
    lines = []
    for line in card.lines:
        lines.append(" ".join(part for part in line if part))
    return framed_card(
        profile.name,
        profile.appearance,
        worth(profile),
        flow(*tags, gap=4),
        text("\n".join(lines), 14),
        words_button(lambda: terms_of(profile)),
    )


class ProfileDraft(BaseProfileDraft[Pack, Profile]):
    """A monster or building in its editor. It remembers the parts that are switched off."""

    pack_type = Pack

    def __init__(
        self, device: Device, pack_key: str, kind: str, profile: Profile, key: str = ""
    ) -> None:
        super().__init__(device, pack_key, kind, profile, key)
        self.remembered = editing.remembered(profile)

    def entered(self) -> Mapping[str, object]:
        """Return what to store of this unsaved draft. The key "had" holds what is remembered."""
        return {**super().entered(), "had": self.remembered}

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Restore a draft from what `entered` returned."""
        super().enter(stored)
        self.remembered = editing.Remembered.model_validate(stored["had"])

    def changed(self, **fields: Any) -> Profile:
        profile, self.remembered = editing.changed(self.profile, self.remembered, **fields)
        return profile

    # The profile again, for the forms that know which kind it is.

    @property
    def monster(self) -> MonsterProfile:
        assert isinstance(self.profile, MonsterProfile)
        return self.profile

    @property
    def building(self) -> BuildingProfile:
        assert isinstance(self.profile, BuildingProfile)
        return self.profile

    @property
    def arms(self) -> Arms:
        assert isinstance(self.profile, Arms)
        return self.profile

    @property
    def tower(self) -> TowerProfile:
        assert isinstance(self.profile, TowerProfile)
        return self.profile

    @property
    def trap(self) -> TrapProfile:
        assert isinstance(self.profile, TrapProfile)
        return self.profile

    @property
    def gate(self) -> GateProfile:
        assert isinstance(self.profile, GateProfile)
        return self.profile
