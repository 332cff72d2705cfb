"""Four-Phase's part of the workshop: its collections and its routes."""

from functools import partial
from typing import NamedTuple
from urllib.parse import quote

import flet as ft

from companion.engine.errors import BadInput
from companion.games.four_phase.content import editing
from companion.games.four_phase.content.profiles import BUILDINGS, KINDS, Kind
from companion.games.four_phase.content.scenario import Pack
from companion.games.four_phase.screens.scenario_form import scenario_screen
from companion.games.four_phase.screens.wording import listed, worth
from companion.games.four_phase.screens.workshop.editor import editor_screen
from companion.games.four_phase.screens.workshop.profile_draft import (
    HOME,
    ProfileDraft,
    pack_at,
    stat_card,
)
from companion.ui.device import Device, Make
from companion.ui.foresight.grid import open_grid
from companion.ui.widgets.basics import column, text
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.profiles import Listed, listed_row
from companion.ui.widgets.search_list import folded, search_list
from companion.ui.workshop import collection_page as pages
from companion.ui.workshop.appearance import spare_colour
from companion.ui.workshop.collections import collections, is_preset, save_with_undo
from companion.ui.workshop.routes import Workshop

_TABS: tuple[Kind, ...] = (*BUILDINGS, "monsters")


class Entry(NamedTuple):
    home: str
    kind: Kind
    item: Listed
    worth: int

    @property
    def route(self) -> str:
        return f"/workshop/{self.home}/{self.kind}/{quote(self.item.key, safe='')}"


_SORTS = {
    "By name": lambda entry: folded(entry.item.name),
    "Cheapest": lambda entry: entry.worth,
    "Dearest": lambda entry: -entry.worth,
}


def _entries(home: str, pack: Pack, kind: Kind) -> list[Entry]:
    return [Entry(home, kind, listed(key, p), worth(p)) for key, p in pack.of(kind).items()]


def _open_profile(device: Device, entry: Entry) -> None:
    home, kind, item, _ = entry
    pack = pack_at(device, home)
    users = editing.users(pack, kind, item.key)

    async def delete() -> None:
        left = editing.delete(pack_at(device, home), kind, item.key)
        await save_with_undo(device, home, left, pages.deleted(item.name, users))
        device.close()

    def make() -> ft.Control:
        return column(
            stat_card(pack.of(kind)[item.key]),
            button("Copy", partial(device.go, f"{entry.route}/copy"), "plain"),
            text(f"Used by {pages.used_by(users)}.") if users else None,
            None if is_preset(home) else button("Delete", delete, "bad"),
        )

    device.open("Copy" if is_preset(home) else "Copy or delete", make, 420)


def _tab(device: Device, home: str, kind: Kind) -> pages.Tab:
    def line(entry: Entry) -> ft.Control:
        edit, more = partial(device.go, entry.route), partial(_open_profile, device, entry)
        return pages.profile_line(listed_row(entry.item), entry.item.name, edit, more)

    def make() -> ft.Control:
        return search_list(
            partial(pack_at, device, home),
            lambda pack: _entries(home, pack, kind),
            lambda entry: entry.item.words,
            line,
            sorts=_SORTS,
            empty=f"No {kind} yet. Build one with the button below.",
        )

    return pages.Tab(make, f"Build a {kind.removesuffix('s')}", kind)


def _screen(device: Device, home: str, rest: list[str]) -> Make:
    pack = pack_at(device, home)
    match rest:
        case ["new", "scenarios"]:
            return scenario_screen(device, home, pack, "")
        case ["scenarios", key]:
            return scenario_screen(device, home, pack, key)
        case ["new", "monsters" | "towers" | "traps" | "gates" as kind]:
            draft = ProfileDraft(device, home, kind, editing.blank(kind))
            draft.change(colour=spare_colour(draft.profile.colour, pack.of(kind).values()))
            draft.name = ""
            return editor_screen(draft)
        case ["monsters" | "towers" | "traps" | "gates" as kind, key, *copy]:
            if key not in pack.of(kind):
                raise BadInput("That profile is not in this collection.")
            profile = pack.of(kind)[key]
            return editor_screen(ProfileDraft(device, home, kind, profile, "" if copy else key))
    tools = {"Odds": lambda: open_grid(device, pack_at(device, home))}
    tabs = {str(kind): _tab(device, home, kind) for kind in _TABS}
    tabs["scenarios"] = pages.scenarios_tab(device, home)
    return pages.collection_page(device, home, tabs, "".join(rest[:1]), tools)


def _shortcuts(device: Device) -> list[ft.Control]:
    return [
        button(
            f"Build a {kind.removesuffix('s')}",
            partial(device.go, f"/workshop/{HOME}/new/{kind}"),
            "solid",
            picture=picture,
            height=56,
            expand=True,
        )
        for kind, picture in (("towers", ft.Icons.CASTLE), ("monsters", ft.Icons.PETS))
    ]


def _search(device: Device) -> ft.Control:
    def every(_: object) -> list[Entry]:
        packs = [(k, pack) for k, pack in collections(device).items() if isinstance(pack, Pack)]
        return [
            entry for key, pack in packs for kind in KINDS for entry in _entries(key, pack, kind)
        ]

    return search_list(
        lambda: device.data_folder.library.packs,
        every,
        lambda entry: entry.item.words,
        lambda entry: card_button(listed_row(entry.item), partial(device.go, entry.route)),
        label="Search every collection",
        only_when_asked=True,
    )


WORKSHOP = Workshop(_shortcuts, _search, _screen)
