"""The parts of the builder that name other profiles: upgrades and children."""

from collections import Counter
from functools import partial

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import each, when
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.forms import choice, labelled, stepper
from companion.ui.widgets.labels import section, text, titled
from companion.ui.widgets.layout import column, flow, grow, pad, panel, row
from companion.ui.workshop.collections import library_key
from companion.ui.workshop.entries import Entry, entries, library_entries
from ...content.catalogue import BROODS, BroodKind
from ...content.profiles import Brood, CreepProfile, Profile, TowerProfile
from ...content.scenario import Pack
from ..profiles import pick_profile, profile_row
from .profile_draft import ProfileDraft


def _offered(draft: ProfileDraft) -> list[Entry[Profile]]:
    """This collection's profiles first, and then the rest of the library's."""
    here = library_key(draft.device, draft.pack_key, Pack)
    near = [entry for entry in entries(draft.pack, [draft.kind]) if entry.key != draft.key]
    every = library_entries(draft.device, Pack, draft.kind)
    return near + [entry for entry in every if entry.collection != here]


def upgrades(draft: ProfileDraft) -> ft.Control:
    def tower() -> TowerProfile:
        assert isinstance(draft.profile, TowerProfile)
        return draft.profile

    def add(entry: Entry[Profile]) -> None:
        draft.link(
            entry,
            lambda key: tower().replace(upgrades=tuple(dict.fromkeys((*tower().upgrades, key)))),
        )

    def branch(key: str) -> ft.Control:
        to = draft.pack.towers[key]
        cut = icon_button(
            ft.Icons.LINK_OFF,
            f"Cut the branch to {to.name}",
            lambda: draft.change(upgrades=tuple(k for k in tower().upgrades if k != key)),
        )
        price = text(lambda: f"+{tower().upgrade_price(to)}", 17, theme.GOLD, bold=True)
        return panel(row(grow(profile_row(to)), price, cut), theme.CARD, pad(8, 6))

    def pick() -> None:
        pick_profile(draft.device, "It can become", _offered(draft), add)

    return section(
        "Upgrades",
        each(column(gap=6), lambda: tower().upgrades, branch),
        flow(button("Add an upgrade", pick, picture=ft.Icons.ACCOUNT_TREE_OUTLINED)),
        gap=8,
    )


def _brood(draft: ProfileDraft, kind: BroodKind) -> ft.Control:
    option = BROODS[kind]

    def brood() -> Brood:
        held: Brood = getattr(draft.profile, kind)
        return held

    def units() -> tuple[str, ...]:
        return brood().units if brood() else ()

    def with_units(keys: tuple[str, ...]) -> CreepProfile:
        assert isinstance(draft.profile, CreepProfile)
        return draft.profile.with_units(kind, keys)

    def add(entry: Entry[Profile]) -> None:
        draft.link(entry, lambda key: with_units((*units(), key)))

    def set_count(key: str, wanted: int) -> None:
        spare = wanted - units().count(key)
        kept = [
            u for at, u in enumerate(units()) if u != key or units()[: at + 1].count(key) <= wanted
        ]
        entry = Entry[Profile]("", "", "creeps", key, draft.pack.creeps[key])
        draft.link(entry, lambda _: with_units((*kept, *[key] * spare)))

    def unit(key: str) -> ft.Control:
        child = draft.pack.creeps[key]
        many = stepper(
            draft.device,
            f"{kind} units of {child.name}",
            lambda: units().count(key),
            partial(set_count, key),
            most=option.most,
        )
        return row(grow(profile_row(child)), many)

    def set_field(field: str, value: object) -> None:
        draft.change(**{kind: {**dict(brood()), field: value}})

    def manner() -> ft.Control:
        rate = stepper(
            draft.device, f"{kind} rate", lambda: brood().rate, partial(set_field, "rate"), 1
        )
        places = {"set": "At a set position", "random": "At random"}
        return column(
            None if kind == "splitting" else labelled("Units a turn", rate, "The rate is free"),
            choice("", places, lambda: str(brood().position), partial(set_field, "position")),
        )

    def pick() -> None:
        pick_profile(draft.device, f"{option.name}: pick a creep", _offered(draft), add)

    about = titled(f"{option.name}, +{option.cost} a unit", option.effect, 15, 12.5)
    more = button("Add", pick, "plain", picture=ft.Icons.ADD, name=f"Add a {kind} unit")
    content = column(
        row(grow(about), more),
        when(units, lambda: column(each(column(), lambda: list(Counter(units())), unit), manner())),
    )
    return panel(content, theme.CARD, pad(10, 6))


def children(draft: ProfileDraft) -> ft.Control:
    return section("Children", *(_brood(draft, kind) for kind in BROODS), gap=6)
