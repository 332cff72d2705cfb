"""The builder: tap options, and watch the price and the stat card change."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.words import count, signed
from companion.games.point_buy.content import builder as building
from companion.games.point_buy.content import catalogue as book
from companion.games.point_buy.content import editing
from companion.games.point_buy.content.profiles import TowerProfile
from companion.games.point_buy.screens.profiles import stat_card
from companion.games.point_buy.screens.workshop.builder_links import children, upgrades
from companion.games.point_buy.screens.workshop.profile_draft import Blueprint
from companion.ui import theme
from companion.ui.device import Make
from companion.ui.reactive.live import live, shared, when
from companion.ui.widgets.basics import (
    column,
    group,
    grow,
    icon,
    line,
    note,
    pad,
    row,
    section,
    text,
)
from companion.ui.widgets.buttons import card_button, icon_button, primary
from companion.ui.widgets.forms import labelled, owned_stepper, stepper, text_field
from companion.ui.widgets.pages import page
from companion.ui.workshop.appearance import identity
from companion.ui.workshop.collections import OWN, is_preset


def _take(plan: Blueprint, key: str, times: int) -> None:
    plan.profile = building.take(plan.profile, key, times)


def _option(plan: Blueprint, key: str, name: str, cost: int, effect: str, most: int) -> ft.Control:
    times = shared(lambda: building.taken(plan.profile, key))
    barred = shared(lambda: building.why_not(plan.profile, key))
    title = text(lambda: name + f" ×{times()}" * (times() > 1), 15, bold=True, expand=True)
    words = column(
        row(title, text("×2" if key == "titan" else signed(cost), 15, theme.GOLD, bold=True)),
        text(lambda: barred() or effect, 12.5, lambda: theme.BAD if barred() else theme.DIM),
        gap=0,
    )
    mark = icon(
        lambda: (
            ft.Icons.CHECK_CIRCLE
            if times()
            else ft.Icons.BLOCK
            if barred()
            else ft.Icons.ADD_CIRCLE_OUTLINE
        ),
        20,
        lambda: theme.GOLD if times() else theme.DIM,
    )
    card = card_button(
        row(mark, grow(words)),
        lambda: _take(plan, key, int(not times())),
        lambda: bool(times()),
        padding=pad(8, 7),
        expand=True,
    )

    def nudge(picture: ft.IconData, verb: str, by: int) -> ft.Control:
        return icon_button(
            picture,
            f"One {verb} {name}",
            lambda: _take(plan, key, times() + by),
            "plain",
            enabled=lambda: times() + by >= 0,
        )

    more = [nudge(ft.Icons.REMOVE, "fewer", -1), nudge(ft.Icons.ADD, "more", 1)] if most > 1 else []
    return row(card, *more, gap=4)


def _options(plan: Blueprint, cards: list[ft.Control]) -> ft.Control:
    if plan.device.layout == "phone":
        return column(*cards, gap=6)
    pairs = ([*map(grow, cards[at : at + 2]), grow()][:2] for at in range(0, len(cards), 2))
    return column(*(row(*pair) for pair in pairs), gap=6)


def _tower_sections(plan: Blueprint) -> list[ft.Control]:
    weapons = [
        _option(plan, key, w.name, w.cost, w.effect, book.MOST_OF_A_WEAPON)
        for key, w in book.WEAPONS.items()
    ]
    abilities = [_option(plan, key, *ability) for key, ability in book.ABILITIES.items()]
    return [
        section("Weapons", _options(plan, weapons)),
        section("Abilities", _options(plan, abilities)),
        upgrades(plan),
    ]


def _creep_sections(plan: Blueprint) -> list[ft.Control]:
    base, extra = book.BASE_HEALTH, book.TRAITS["extra-health"]
    health = stepper(
        plan.device,
        "health",
        lambda: base + building.taken(plan.profile, "extra-health"),
        lambda total: _take(plan, "extra-health", total - base),
        base,
        base + extra.most,
    )
    traits = [
        _option(plan, key, *trait) for key, trait in book.TRAITS.items() if trait is not extra
    ]
    each = f"Each point above {base} is worth {signed(extra.cost)}"
    return [
        section("Traits", labelled("Health", health, each), _options(plan, traits)),
        children(plan),
    ]


def _particulars(plan: Blueprint) -> ft.Control:
    field, what = ("stated_cost", "cost") if plan.kind == "towers" else ("stated_value", "value")
    stated = stepper(
        plan.device,
        f"stated {what}",
        lambda: getattr(plan.profile, field) or 0,
        lambda number: plan.change(**{field: number or None}),
        shown=lambda number: str(number or "None"),
    )
    owned = owned_stepper(
        plan.device,
        "miniatures owned",
        lambda: plan.profile.models,
        lambda n: plan.change(models=n),
    )
    return section(
        "The miniature",
        labelled("Miniatures owned", owned),
        labelled(f"Stated {what}", stated, "Overrides the sum of its options"),
        text_field("Scale, such as 28 mm", plan.profile.scale, lambda s: plan.change(scale=s)),
        text_field(
            "Note", plan.profile.note, lambda n: plan.change(note=n), most=limits.NOTE_LENGTH
        ),
    )


def _price_line(plan: Blueprint) -> str:
    profile = plan.profile
    if isinstance(profile, TowerProfile):
        parent = plan.pack.towers.get(plan.parent)
        upgrade = f", upgrade {parent.upgrade_price(profile)}" if parent else ""
        return f"Costs {profile.cost}, sells for {profile.sale_price}{upgrade}"
    return f"Worth {count(profile.value, 'point')}"


def _bill(plan: Blueprint) -> ft.Control:
    def make(profile: editing.Profile) -> ft.Control:
        lines = (
            row(text(name, 14, expand=True), text(signed(cost) if index else str(cost), 14))
            for index, (name, cost) in enumerate(building.itemised(profile))
        )
        total = row(
            text("Total", bold=True, expand=True), text(str(editing.price(profile)), bold=True)
        )
        sums = section("The sum", *lines, line(), total, gap=6)
        return column(stat_card(profile, plan.names()), sums, gap=12)

    return group(live(lambda: plan.profile, make), identifier="bill")


def builder_screen(plan: Blueprint) -> Make:
    device, what = plan.device, plan.kind.removesuffix("s")
    home = "/workshop" if plan.home == OWN else f"/workshop/{plan.home}/{plan.kind}"
    back = f"/game/{plan.game}" if plan.game else home
    label = "Save and bring in" if plan.game else "Save a copy" if is_preset(plan.home) else "Save"

    def make() -> ft.Control:
        phone = device.layout == "phone"
        warnings = shared(lambda: " ".join(building.warnings(plan.profile)))
        price = column(
            text(partial(_price_line, plan), 16 if phone else 20, theme.GOLD, bold=True),
            when(
                warnings,
                lambda: note(lambda: f"Warning: {warnings()}", 12 if phone else 14, lines=3),
            ),
            gap=0,
        )
        save = primary(
            f"{label}{f' {what}' * (label == 'Save')}", plan.save, width=140 if phone else 280
        )
        show = partial(device.open, "Card and sum", partial(_bill, plan), 400)
        card = icon_button(ft.Icons.BADGE_OUTLINED, "Show the card and the sum", show, "plain")
        wide = device.layout == "wide"
        return page(
            device,
            f"Edit {what}" if plan.existing else f"Build a {what}",
            identity(device, lambda: plan.profile, plan.change, plan.name, plan.rename),
            *(_tower_sections if plan.kind == "towers" else _creep_sections)(plan),
            _particulars(plan),
            aside=_bill(plan) if wide else None,
            footer=row(group(price, identifier="price", expand=True), None if wide else card, save),
            back=partial(device.go, back),
            most=1240,
        )

    return make
