"""The workshop's first screen: every collection."""

from functools import partial
from itertools import chain, zip_longest

import flet as ft

from companion.engine.content.packs import BasePack
from companion.ui.device import Device, Make
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import Var, live
from companion.ui.widgets.buttons import button, card_button, tab_row
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.hints import hint
from companion.ui.widgets.labels import note, section, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.pages import page
from companion.ui.widgets.portraits import portraits
from companion.ui.workshop.collections import collections, copy_collection, is_preset, typed_title
from companion.ui.workshop.edits import recent_changes_button
from companion.ui.workshop.importing import import_buttons
from companion.ui.workshop.profile_lists import library_search
from companion.ui.workshop.routes import shortcuts


def overview_screen(device: Device) -> Make:
    library, games = device.data_folder.library, device.games
    game = Var(games.first.id)

    def entry(key: str, pack: BasePack) -> ft.Control:
        about = note(f"{games[pack.game].name}: {pack.summary}")
        words = column(text(pack.name, 18, display=True, lines=2), about, gap=2)
        # Some of each kind, such as a tower and then a creep.
        profiles = chain(*zip_longest(*(pack.of(kind).values() for kind in pack.kinds)))
        looks = (profile.appearance for profile in profiles if profile)
        face: ft.Control
        if device.layout == "phone":
            face = column(words, portraits(looks, 5, 32))
        else:
            face = row(grow(words), portraits(looks, 6, 44))
        opener = card_button(face, partial(device.go, f"/workshop/{key}"), expand=True)
        copy = partial(copy_collection, device, pack)
        return row(
            opener, button("Copy", copy, name=f"Copy {pack.name}") if is_preset(key) else None
        )

    def own(_: object) -> ft.Control:
        packs = (item for item in collections(device).items() if not is_preset(item[0]))
        none = note("Nothing yet. Build a profile, import a spreadsheet, or copy a preset.", 15)
        return column(*[entry(*item) for item in packs] or [none], gap=6)

    def presets(of: str) -> ft.Control:
        packs = collections(device).items()
        return column(*(entry(k, p) for k, p in packs if is_preset(k) and p.game == of), gap=6)

    def tools(of: str) -> ft.Control:
        workshop = screens_of(games[of]).workshop
        return column(row(*shortcuts(device, workshop)), library_search(device, workshop), gap=12)

    async def create(name: str) -> None:
        key = await library.save(games[game()].pack_type(name=typed_title(device, name)))
        await device.go(f"/workshop/{key}")

    def ask() -> None:
        ask_text(device, f"New {games[game()].name} collection", "Name", "", create)

    def make() -> ft.Control:
        new = button("New collection", ask, picture=ft.Icons.CREATE_NEW_FOLDER_OUTLINED)
        return page(
            device,
            "Workshop",
            hint(device, "workshop"),
            tab_row({each.id: each.name for each in games}, game, game.set),
            live(game, tools),
            section(
                "Your collections",
                live(lambda: library.packs, own),
                flow(new, *import_buttons(device, None, game)),
            ),
            section("Presets, read-only", live(game, presets)),
            most=900,
            tool=recent_changes_button(device),
        )

    return make
