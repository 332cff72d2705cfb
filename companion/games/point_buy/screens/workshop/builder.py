"""The builder: tap options, and watch the price and the stat card change."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.words import count, signed
from companion.ui import theme
from companion.ui.device import Build
from companion.ui.reactive.live import live, shared, when
from companion.ui.widgets.buttons import icon_button, primary, toggle
from companion.ui.widgets.forms import labelled, owned_stepper, stepper, text_field
from companion.ui.widgets.labels import badge, note, section, text
from companion.ui.widgets.layout import column, flow, group, grow, line, panel, row
from companion.ui.widgets.pages import page
from companion.ui.workshop.appearance import identity
from ...content import builder, catalogue
from ...content.profiles import Profile, TowerProfile, price_of
from ..profiles import stat_card
from .builder_house import creep_house_rules, tower_house_rules
from .builder_links import children_section, upgrades_section
from .option_card import option_card
from .profile_draft import ProfileDraft


def _take(draft: ProfileDraft, key: str, copies: int) -> None:
    draft.profile = builder.take(draft.profile, key, copies)


def _option(
    draft: ProfileDraft, key: str, name: str, cost: int, effect: str, most: int
) -> ft.Control:
    """Return a published option's card, with buttons for fewer and more if it can be repeated."""
    copies = shared(lambda: builder.taken(draft.profile, key))
    why_barred = shared(lambda: builder.why_not(draft.profile, key))
    about = text(
        lambda: why_barred() or effect,
        size=12.5,
        colour=lambda: theme.BAD if why_barred() else theme.DIM,
    )
    card = option_card(
        name,
        price="×2" if key == "titan" else signed(cost),
        about=about,
        picture=lambda: ft.Icons.BLOCK if why_barred() else catalogue.ICONS[key],
        copies=copies,
        take=partial(_take, draft, key),
    )
    if most <= 1:
        return row(card, gap=4)

    def step_button(picture: ft.IconData, label: str, step: int) -> ft.Control:
        return icon_button(
            picture,
            label,
            lambda: _take(draft, key, copies() + step),
            "plain",
            enabled=lambda: copies() + step >= 0,
            repeats=True,
        )

    fewer = step_button(ft.Icons.REMOVE, f"One fewer {name}", step=-1)
    more = step_button(ft.Icons.ADD, f"One more {name}", step=1)
    return row(card, fewer, more, gap=4)


def _option_grid(draft: ProfileDraft, cards: list[ft.Control]) -> ft.Control:
    """Lay the cards out in one column on a phone, and otherwise in two."""
    if draft.device.layout == "phone":
        return column(*cards, gap=6)
    rows = []
    for first in range(0, len(cards), 2):
        cells = [grow(card) for card in cards[first : first + 2]]
        if len(cells) == 1:
            cells.append(grow())
        rows.append(row(*cells))
    return column(*rows, gap=6)


def _tower_sections(draft: ProfileDraft) -> list[ft.Control]:
    weapons = [
        _option(draft, key, weapon.name, weapon.cost, weapon.effect, catalogue.MOST_OF_A_WEAPON)
        for key, weapon in catalogue.WEAPONS.items()
    ]
    abilities = [
        _option(draft, key, ability.name, ability.cost, ability.effect, ability.most)
        for key, ability in catalogue.ABILITIES.items()
    ]
    return [
        section("Weapons", _option_grid(draft, weapons)),
        section("Abilities", _option_grid(draft, abilities)),
        tower_house_rules(draft),
        upgrades_section(draft),
    ]


def _health_row(draft: ProfileDraft) -> ft.Control:
    """Return a stepper for a creep's health, which takes the extra-health trait as needed."""
    base = catalogue.BASE_HEALTH
    extra_health = catalogue.TRAITS["extra-health"]
    health = stepper(
        draft.device,
        "health",
        lambda: base + builder.taken(draft.profile, "extra-health"),
        lambda total: _take(draft, "extra-health", total - base),
        least=base,
        most=base + extra_health.most,
    )
    about = f"Each point above {base} is worth {signed(extra_health.cost)}"
    return labelled("Health", health, about)


def _creep_sections(draft: ProfileDraft) -> list[ft.Control]:
    health = _health_row(draft)
    traits = [
        _option(draft, key, trait.name, trait.cost, trait.effect, trait.most)
        for key, trait in catalogue.TRAITS.items()
        if key != "extra-health"
    ]
    return [
        section("Traits", health, _option_grid(draft, traits)),
        creep_house_rules(draft),
        children_section(draft),
    ]


def _stated_price_row(draft: ProfileDraft) -> ft.Control:
    """Return a stepper for a tower's stated cost or a creep's stated value. 0 states none."""
    is_tower = draft.kind == "towers"

    def stated() -> int:
        price = draft.tower.stated_cost if is_tower else draft.creep.stated_value
        return price or 0

    def state(price: int) -> None:
        if is_tower:
            draft.change(stated_cost=price or None)
        else:
            draft.change(stated_value=price or None)

    label = "Stated cost" if is_tower else "Stated value"
    control = stepper(
        draft.device, label.lower(), stated, state, shown=lambda price: str(price or "None")
    )
    return labelled(label, control, "Overrides the sum of its options")


def _heading(draft: ProfileDraft) -> ft.Control:
    """Return the portrait and the name, and for an upgrade the choice of its miniature."""

    def portrait_and_name(keeps_a_miniature: bool) -> ft.Control:
        if not keeps_a_miniature:
            return identity(
                draft.device, lambda: draft.profile, draft.change, draft.name, draft.rename
            )
        name = grow(text_field("Name", draft.name, draft.rename))
        return panel(row(badge(draft.profile.appearance, 48), name, gap=12), pad=16)

    def about_its_miniature() -> str:
        base = draft.base
        if not draft.keeps_a_miniature:
            return "It needs a miniature of its own."
        if not base:
            return "No tower leads to it, so it cannot come into a game."
        return f"The {base.name} stays on the table. This is never bought by itself."

    heading = live(lambda: draft.keeps_a_miniature, portrait_and_name)
    can_keep_one = draft.base and not draft.profile.miniature
    if not can_keep_one and not draft.keeps_a_miniature:
        return heading
    same = toggle("Same miniature", lambda: draft.keeps_a_miniature, draft.flip_same_miniature)
    return column(heading, flow(same), note(about_its_miniature, size=14))


def _owned_row(draft: ProfileDraft) -> ft.Control:
    owned = owned_stepper(
        draft.device,
        "miniatures owned",
        lambda: draft.profile.models,
        lambda models: draft.change(models=models),
    )
    return labelled("Miniatures owned", owned)


def _miniature_section(draft: ProfileDraft) -> ft.Control:
    return section(
        "The miniature",
        when(lambda: not draft.keeps_a_miniature, partial(_owned_row, draft)),
        _stated_price_row(draft),
        text_field(
            "Scale, such as 28 mm", draft.profile.scale, lambda typed: draft.change(scale=typed)
        ),
        text_field(
            "Note",
            draft.profile.note,
            lambda typed: draft.change(note=typed),
            most=limits.NOTE_LENGTH,
        ),
    )


def _price_line(draft: ProfileDraft) -> str:
    profile = draft.profile
    if not isinstance(profile, TowerProfile):
        return f"Worth {count(profile.value, 'point')}"
    prices = f"Costs {profile.cost}, sells for {profile.sale_price}"
    if parent := draft.pack.towers.get(draft.parent):
        return f"{prices}, upgrade {parent.upgrade_price(profile)}"
    return prices


def _sum_section(profile: Profile) -> ft.Control:
    """Return the profile's price, item by item."""
    rows = []
    for index, (name, cost) in enumerate(builder.itemised(profile)):
        amount = str(cost) if index == 0 else signed(cost)
        rows.append(row(text(name, size=14, expand=True), text(amount, size=14)))
    total = row(text("Total", bold=True, expand=True), text(str(price_of(profile)), bold=True))
    return section("The sum", *rows, line(), total, gap=6)


def _card_and_sum(draft: ProfileDraft) -> ft.Control:
    def content(profile: Profile) -> ft.Control:
        return column(stat_card(profile, draft.pack), _sum_section(profile), gap=12)

    return group(live(lambda: draft.profile, content), identifier="profile-card")


def _footer(draft: ProfileDraft) -> ft.Control:
    """Return the price with any warnings, and Save. A button opens the card if it has no room."""
    device = draft.device
    phone = device.layout == "phone"
    warnings = shared(lambda: " ".join(builder.warnings(draft.profile)))

    def warning_note() -> ft.Control:
        return note(lambda: f"Warning: {warnings()}", size=12 if phone else 14, lines=3)

    def open_card() -> None:
        device.open("Card and sum", partial(_card_and_sum, draft), width=400)

    price = column(
        text(partial(_price_line, draft), size=16 if phone else 20, colour=theme.GOLD, bold=True),
        when(warnings, warning_note),
        gap=0,
    )
    card_button = None
    if device.layout != "wide":
        name = "Show the card and the sum"
        card_button = icon_button(ft.Icons.BADGE_OUTLINED, name, open_card, "plain")
    save = primary(draft.save_label, draft.save, width=140 if phone else 280)
    return row(group(price, identifier="price", expand=True), card_button, save)


def builder_screen(draft: ProfileDraft) -> Build:
    device = draft.device
    draft.draft_keeper.restore()

    def screen() -> ft.Control:
        footer = _footer(draft)
        heading = _heading(draft)
        sections = _tower_sections(draft) if draft.kind == "towers" else _creep_sections(draft)
        return page(
            device,
            draft.title,
            heading,
            *sections,
            _miniature_section(draft),
            aside=_card_and_sum(draft) if device.layout == "wide" else None,
            footer=footer,
            back=partial(device.go, draft.way_back),
            draft_keeper=draft.draft_keeper,
            most=1240,
        )

    return screen
