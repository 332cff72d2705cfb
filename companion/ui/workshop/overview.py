"""The workshop's first screen: every collection."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.core.model import clean_name
from companion.core.packs import BasePack
from companion.games import RULESETS, game_of
from companion.ui.device import Device, Make
from companion.ui.live import live
from companion.ui.widgets.basics import column, flow, note, row, section, text
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.pages import page
from companion.ui.workshop.collections import collections, copy_collection, is_preset
from companion.ui.workshop.transfer import import_button


class Bench(NamedTuple):
    """A game's part of the workshop."""

    shortcuts: Callable[[Device], list[ft.Control]]
    search: Callable[[Device], ft.Control]
    screen: Callable[[Device, str, list[str]], Make]  # from a collection's key and the route's rest


def overview_screen(device: Device, benches: Mapping[str, Bench]) -> ft.Control:
    library = device.shelf.library

    def entry(key: str, pack: BasePack) -> ft.Control:
        about = note(pack.summary.capitalize())
        words = column(text(pack.name, 17, bold=True, lines=2), about, gap=2)
        opener = card_button(words, partial(device.go, f"/workshop/{key}"), expand=True)
        copy = partial(copy_collection, device, pack)
        return row(
            opener, button("Copy", copy, name=f"Copy {pack.name}") if is_preset(key) else None
        )

    def listing(presets: bool) -> list[ft.Control]:
        packs = [item for item in collections(device).items() if game_of(item[1]) in benches]
        return [entry(key, pack) for key, pack in packs if is_preset(key) == presets]

    async def create(game: str, name: str) -> None:
        key = await library.save(RULESETS[game].pack_type(name=clean_name(name)))
        await device.go(f"/workshop/{key}")

    def new(game: str) -> ft.Control:
        ask = partial(ask_text, device, "New collection", "Name", "", partial(create, game))
        return button("New collection", ask, picture=ft.Icons.CREATE_NEW_FOLDER_OUTLINED)

    none = "Nothing yet. Build a profile, import a spreadsheet, or copy a preset."
    return page(
        device,
        "Workshop",
        *(row(*bench.shortcuts(device)) for bench in benches.values()),
        *(bench.search(device) for bench in benches.values()),
        section(
            "Your collections",
            live(
                lambda: library.packs, lambda _: column(*listing(False) or [note(none, 15)], gap=6)
            ),
            flow(*map(new, benches), import_button(device, None)),
        ),
        section("Presets, read-only", column(*listing(True), gap=6)),
        most=900,
    )
