"""The builder: tap options, and watch the price and the stat card change."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.words import count, signed
from companion.ui import theme
from companion.ui.device import Make
from companion.ui.reactive.live import live, shared, when
from companion.ui.widgets.buttons import card_button, icon_button, primary
from companion.ui.widgets.forms import labelled, owned_stepper, stepper, text_field
from companion.ui.widgets.labels import icon, note, section, text
from companion.ui.widgets.layout import column, group, grow, line, pad, row
from companion.ui.widgets.pages import page
from companion.ui.workshop.appearance import identity
from ...content import builder, catalogue
from ...content.profiles import Profile, TowerProfile, price_of
from ..profiles import stat_card
from .builder_house import creep_house_rules, tower_house_rules
from .builder_links import children, upgrades
from .profile_draft import ProfileDraft


def _take(draft: ProfileDraft, key: str, times: int) -> None:
    draft.profile = builder.take(draft.profile, key, times)


def _option(
    draft: ProfileDraft, key: str, name: str, cost: int, effect: str, most: int
) -> ft.Control:
    times = shared(lambda: builder.taken(draft.profile, key))
    barred = shared(lambda: builder.why_not(draft.profile, key))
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
            else catalogue.ICONS[key]
        ),
        30,
        lambda: theme.GOLD if times() else theme.DIM,
    )
    card = card_button(
        row(mark, grow(words)),
        lambda: _take(draft, key, int(not times())),
        lambda: bool(times()),
        padding=pad(8, 7),
        expand=True,
    )

    def nudge(picture: ft.IconData, verb: str, by: int) -> ft.Control:
        return icon_button(
            picture,
            f"One {verb} {name}",
            lambda: _take(draft, key, times() + by),
            "plain",
            enabled=lambda: times() + by >= 0,
            repeats=True,
        )

    more = [nudge(ft.Icons.REMOVE, "fewer", -1), nudge(ft.Icons.ADD, "more", 1)] if most > 1 else []
    return row(card, *more, gap=4)


def _options(draft: ProfileDraft, cards: list[ft.Control]) -> ft.Control:
    if draft.device.layout == "phone":
        return column(*cards, gap=6)
    pairs = ([*map(grow, cards[at : at + 2]), grow()][:2] for at in range(0, len(cards), 2))
    return column(*(row(*pair) for pair in pairs), gap=6)


def _tower_sections(draft: ProfileDraft) -> list[ft.Control]:
    weapons = [
        _option(draft, key, w.name, w.cost, w.effect, catalogue.MOST_OF_A_WEAPON)
        for key, w in catalogue.WEAPONS.items()
    ]
    abilities = [
        _option(draft, key, a.name, a.cost, a.effect, a.most)
        for key, a in catalogue.ABILITIES.items()
    ]
    return [
        section("Weapons", _options(draft, weapons)),
        section("Abilities", _options(draft, abilities)),
        tower_house_rules(draft),
        upgrades(draft),
    ]


def _creep_sections(draft: ProfileDraft) -> list[ft.Control]:
    base, extra = catalogue.BASE_HEALTH, catalogue.TRAITS["extra-health"]
    health = stepper(
        draft.device,
        "health",
        lambda: base + builder.taken(draft.profile, "extra-health"),
        lambda total: _take(draft, "extra-health", total - base),
        base,
        base + extra.most,
    )
    traits = [
        _option(draft, key, t.name, t.cost, t.effect, t.most)
        for key, t in catalogue.TRAITS.items()
        if t is not extra
    ]
    each = f"Each point above {base} is worth {signed(extra.cost)}"
    return [
        section("Traits", labelled("Health", health, each), _options(draft, traits)),
        creep_house_rules(draft),
        children(draft),
    ]


def _particulars(draft: ProfileDraft) -> ft.Control:
    field, what = ("stated_cost", "cost") if draft.kind == "towers" else ("stated_value", "value")
    stated = stepper(
        draft.device,
        f"stated {what}",
        lambda: getattr(draft.profile, field) or 0,
        lambda number: draft.change(**{field: number or None}),
        shown=lambda number: str(number or "None"),
    )
    owned = owned_stepper(
        draft.device,
        "miniatures owned",
        lambda: draft.profile.models,
        lambda n: draft.change(models=n),
    )
    return section(
        "The miniature",
        labelled("Miniatures owned", owned),
        labelled(f"Stated {what}", stated, "Overrides the sum of its options"),
        text_field("Scale, such as 28 mm", draft.profile.scale, lambda s: draft.change(scale=s)),
        text_field(
            "Note", draft.profile.note, lambda n: draft.change(note=n), most=limits.NOTE_LENGTH
        ),
    )


def _price_line(draft: ProfileDraft) -> str:
    profile = draft.profile
    if isinstance(profile, TowerProfile):
        parent = draft.pack.towers.get(draft.parent)
        upgrade = f", upgrade {parent.upgrade_price(profile)}" if parent else ""
        return f"Costs {profile.cost}, sells for {profile.sale_price}{upgrade}"
    return f"Worth {count(profile.value, 'point')}"


def _card_and_sum(draft: ProfileDraft) -> ft.Control:
    def make(profile: Profile) -> ft.Control:
        lines = (
            row(text(name, 14, expand=True), text(signed(cost) if index else str(cost), 14))
            for index, (name, cost) in enumerate(builder.itemised(profile))
        )
        total = row(text("Total", bold=True, expand=True), text(str(price_of(profile)), bold=True))
        sums = section("The sum", *lines, line(), total, gap=6)
        return column(stat_card(profile, draft.pack), sums, gap=12)

    return group(live(lambda: draft.profile, make), identifier="profile-card")


def builder_screen(draft: ProfileDraft) -> Make:
    device = draft.device
    draft.kept.restore()

    def make() -> ft.Control:
        phone = device.layout == "phone"
        warnings = shared(lambda: " ".join(builder.warnings(draft.profile)))
        price = column(
            text(partial(_price_line, draft), 16 if phone else 20, theme.GOLD, bold=True),
            when(
                warnings,
                lambda: note(lambda: f"Warning: {warnings()}", 12 if phone else 14, lines=3),
            ),
            gap=0,
        )
        save = primary(draft.save_label, draft.save, width=140 if phone else 280)
        show = partial(device.open, "Card and sum", partial(_card_and_sum, draft), 400)
        card = icon_button(ft.Icons.BADGE_OUTLINED, "Show the card and the sum", show, "plain")
        wide = device.layout == "wide"
        return page(
            device,
            draft.title,
            identity(device, lambda: draft.profile, draft.change, draft.name, draft.rename),
            *(_tower_sections if draft.kind == "towers" else _creep_sections)(draft),
            _particulars(draft),
            aside=_card_and_sum(draft) if wide else None,
            footer=row(group(price, identifier="price", expand=True), None if wide else card, save),
            back=partial(device.go, draft.way_back),
            kept=draft.kept,
            most=1240,
        )

    return make
