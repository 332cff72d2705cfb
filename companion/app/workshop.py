"""The workshop's first screen: every collection."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.content.packs import BasePack
from companion.ui.device import Build, Device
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


def _appearances(pack: BasePack) -> Iterator[Appearance]:
    """Yield the profiles' portraits a kind at a time in turn, such as a tower and then a creep."""
    profiles_by_kind = [pack.of(kind).values() for kind in pack.kinds]
    for one_of_each_kind in zip_longest(*profiles_by_kind):
        for profile in one_of_each_kind:
            if profile:
                yield profile.appearance


def _collection_row(device: Device, key: str, pack: BasePack) -> ft.Control:
    about = note(f"{device.games[pack.game].name}: {pack.summary}")
    caption = column(text(pack.name, 18, display=True, lines=2), about, gap=2)
    content: ft.Control
    if device.layout == "phone":
        content = column(caption, portraits(_appearances(pack), most=5, size=32))
    else:
        content = row(grow(caption), portraits(_appearances(pack), most=6, size=44))
    card = card_button(content, partial(device.go, f"/workshop/{key}"), expand=True)
    if not is_preset(key):
        return row(card)
    copy = partial(copy_collection, device, pack)
    return row(card, button("Copy", copy, name=f"Copy {pack.name}"))


def _own_collections(device: Device) -> ft.Control:
    """List the user's collections, of every game."""
    rows = [
        _collection_row(device, key, pack)
        for key, pack in collections(device).items()
        if not is_preset(key)
    ]
    if not rows:
        rows = [note("Nothing yet. Build a profile, import a spreadsheet, or copy a preset.", 15)]
    return column(*rows, gap=6)


def _presets(device: Device, game_id: str) -> ft.Control:
    rows = [
        _collection_row(device, key, pack)
        for key, pack in collections(device).items()
        if is_preset(key) and pack.game == game_id
    ]
    return column(*rows, gap=6)


def _shortcuts_and_search(device: Device, game_id: str) -> ft.Control:
    workshop = screens_of(device.games[game_id]).workshop
    return column(row(*shortcuts(device, workshop)), library_search(device, workshop), gap=12)


def _ask_for_new_collection(device: Device, game_id: str) -> None:
    game = device.games[game_id]

    async def create(name: str) -> None:
        pack = game.pack_type(name=typed_title(device, name))
        key = await device.data_folder.library.save(pack)
        await device.go(f"/workshop/{key}")

    ask_text(device, f"New {game.name} collection", "Name", start="", save=create)


def overview_screen(device: Device) -> Build:
    library = device.data_folder.library
    game_id = Var(device.games.first.id)  # of the open tab

    def build() -> ft.Control:
        new_button = button(
            "New collection",
            lambda: _ask_for_new_collection(device, game_id()),
            picture=ft.Icons.CREATE_NEW_FOLDER_OUTLINED,
        )
        return page(
            device,
            "Workshop",
            hint(device, "workshop"),
            tab_row({game.id: game.name for game in device.games}, game_id, game_id.set),
            live(game_id, partial(_shortcuts_and_search, device)),
            section(
                "Your collections",
                live(lambda: library.packs, lambda _: _own_collections(device)),
                flow(new_button, *import_buttons(device, None, game_id)),
            ),
            section("Presets, read-only", live(game_id, partial(_presets, device))),
            most=900,
            tool=recent_changes_button(device),
        )

    return build
