"""Point-Buy's part of the workshop: its routes, and bringing a profile into a game."""

from functools import partial
from typing import cast
from urllib.parse import quote

import flet as ft

from companion.engine.errors import BadInput
from companion.games.point_buy.content import builder, editing
from companion.games.point_buy.content.editing import Kind
from companion.games.point_buy.screens.profiles import (
    KINDS,
    Entry,
    library_entries,
    pick_profile,
    profile_row,
    search_words,
)
from companion.games.point_buy.screens.workshop.builder import builder_screen
from companion.games.point_buy.screens.workshop.collection import collection_screen, profile_route
from companion.games.point_buy.screens.workshop.profile_draft import (
    ProfileDraft,
    blank,
    bring_into_game,
    pack_at,
)
from companion.games.point_buy.screens.workshop.roller import roller_screen
from companion.games.point_buy.screens.workshop.scenario_editor import scenario_screen
from companion.ui.device import Device, Make
from companion.ui.widgets.basics import column, note
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.appearance import spare_colour
from companion.ui.workshop.collections import OWN
from companion.ui.workshop.routes import Workshop


def _build_buttons(device: Device, suffix: str = "", expand: bool = True) -> list[ft.Control]:
    return [
        button(
            f"Build a {kind.removesuffix('s')}",
            partial(device.go, f"/workshop/{OWN}/new/{kind}{suffix}"),
            "solid",
            picture=picture,
            height=56,
            expand=expand,
        )
        for kind, picture in zip(KINDS, (ft.Icons.CASTLE, ft.Icons.PETS), strict=True)
    ]


def _search(device: Device) -> ft.Control:
    def card(entry: Entry) -> ft.Control:
        return card_button(
            profile_row(entry.profile, entry.title), partial(device.go, profile_route(entry))
        )

    return search_list(
        lambda: device.data_folder.library.packs,
        lambda _: library_entries(device, KINDS),
        search_words,
        card,
        label="Search every collection",
        only_when_asked=True,
    )


def _draft(device: Device, home: str, kind: Kind, key: str, how: str) -> ProfileDraft:
    profile = editing.profiles(pack_at(device, home), kind).get(key)
    if profile is None:
        raise BadInput("That profile is not in this collection.")
    if how in ("smaller", "larger", "titan"):
        return ProfileDraft(device, home, kind, builder.resized(profile, cast(builder.Size, how)))
    if how == "upgrade" and kind == "towers":
        name = f"{profile.name[:76].rstrip()} II"
        draft = ProfileDraft(
            device, home, kind, profile.replace(name=name, upgrades=(), stated_cost=None)
        )
        draft.parent = key
        return draft
    return ProfileDraft(device, home, kind, profile, "" if how else key)


def _screen(device: Device, home: str, rest: list[str]) -> Make:
    match rest:
        case ["new", "towers" | "creeps" as kind, *game]:
            draft = ProfileDraft(device, home, kind, blank(kind))
            others = editing.profiles(draft.pack, kind).values()
            draft.change(colour=spare_colour(draft.profile.colour, others))
            draft.game, draft.name = "".join(game[:1]), ""
            return builder_screen(draft)
        case ["roll"]:
            return roller_screen(device, home)
        case ["new", "scenarios"]:
            return scenario_screen(device, home, "")
        case ["scenarios", key]:
            return scenario_screen(device, home, key)
        case ["towers" | "creeps" as kind, key, *how]:
            return builder_screen(_draft(device, home, kind, key, "".join(how)))
    return collection_screen(device, home, "".join(rest[:1]))


def open_bring(device: Device, game_id: str) -> None:
    def bring(entry: Entry) -> object:
        device.close()
        source = pack_at(device, entry.collection)
        return bring_into_game(device, game_id, source, entry.kind, entry.key)

    def pick() -> None:
        pick_profile(device, "Bring into this game", library_entries(device, KINDS), bring)

    device.open(
        "New profile",
        lambda: column(
            note("A tower goes on sale, and a creep joins the rolled waves."),
            *_build_buttons(device, f"/{quote(game_id)}", expand=False),
            button("Pick one from the library", pick),
        ),
        400,
    )


WORKSHOP = Workshop(_build_buttons, _search, _screen)
