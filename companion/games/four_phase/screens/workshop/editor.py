"""The editor of a monster, a tower with its levels, a trap or a gate."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.ui.device import Build
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button, primary
from companion.ui.widgets.forms import labelled, owned_stepper, text_field
from companion.ui.widgets.labels import section
from companion.ui.widgets.layout import group, row
from companion.ui.widgets.pages import page
from companion.ui.workshop.appearance import identity
from .building_form import gate_sections, tower_sections, trap_sections
from .monster_form import monster_sections
from .profile_draft import ProfileDraft, stat_card


def _sections(draft: ProfileDraft) -> list[ft.Control]:
    """Return the sections that this kind of profile has."""
    if draft.kind == "monsters":
        return monster_sections(draft)
    if draft.kind == "gates":
        return gate_sections(draft)
    if draft.kind == "traps":
        return trap_sections(draft)
    return tower_sections(draft)


def _miniature_section(draft: ProfileDraft) -> ft.Control:
    note_field = text_field(
        "Note",
        draft.profile.note,
        lambda typed: draft.change(note=typed),
        most=limits.NOTE_LENGTH,
    )
    owned = owned_stepper(
        draft.device,
        "miniatures owned",
        lambda: draft.profile.models,
        lambda models: draft.change(models=models),
    )
    return section("The miniature", labelled("Miniatures owned", owned), note_field)


def editor_screen(draft: ProfileDraft) -> Build:
    """Return the editor for a draft, with whatever was left unsaved in it restored."""
    device = draft.device
    draft.draft_keeper.restore()

    def card() -> ft.Control:
        return group(live(lambda: draft.profile, stat_card), identifier="profile-card")

    def build() -> ft.Control:
        wide = device.layout == "wide"
        open_card = partial(device.open, "Card", card, width=400)
        show_card = None if wide else button("Show the card", open_card, "plain", height=56)
        return page(
            device,
            draft.title,
            identity(device, lambda: draft.profile, draft.change, draft.name, draft.rename),
            *_sections(draft),
            _miniature_section(draft),
            aside=card() if wide else None,
            footer=row(show_card, primary(draft.save_label, draft.save, expand=True)),
            back=partial(device.go, draft.way_back),
            draft_keeper=draft.draft_keeper,
            most=1000,
        )

    return build
