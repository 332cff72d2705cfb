"""Deleted games, until they are restored or deleted for good."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

import flet as ft

from companion.engine.words import count
from companion.session.listings import GameListing
from companion.ui.device import Device, Screen
from companion.ui.reactive.live import when
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.labels import note, text, titled
from companion.ui.widgets.layout import column, flow, grow, panel, row
from companion.ui.widgets.pages import page
from companion.ui.widgets.paging import Pager


def _ask_to_delete(device: Device, title: str, games: Sequence[GameListing]) -> None:
    """Ask whether to delete these games for good. Any that reach the bin meanwhile are spared."""
    what = games[0].name if len(games) == 1 else count(len(games), "game")
    delete = partial(device.data_folder.delete_for_good, *(game.id for game in games))

    def build() -> ft.Control:
        return column(
            text(f"{what} will be gone for good. This cannot be undone.", 16),
            row(
                button("Keep", device.close, expand=True),
                button("Delete for good", partial(device.close_after, delete), "bad", expand=True),
            ),
            gap=16,
        )

    device.open(title, build, width=440)


def _about(device: Device, game: GameListing) -> str:
    """Return the line under a game's name: why it cannot be read, or how far it got and when."""
    if game.problem:
        return game.problem
    last_played = datetime.fromtimestamp(game.time)
    kind = device.games[game.game].name
    return f"{kind} · {game.progress} · {last_played.day} {last_played:%b %Y}"


def _entry(device: Device, game: GameListing) -> ft.Control:
    async def restore() -> None:
        await device.data_folder.restore(game.id)
        device.say(f"{game.name} is back among your games.")

    ask = partial(_ask_to_delete, device, "Delete this game?", [game])
    return panel(
        row(
            grow(titled(game.name, _about(device, game), size=17, small=14, gap=2)),
            button("Restore", restore, name=f"Restore {game.name}"),
            icon_button(ft.Icons.DELETE_FOREVER_OUTLINED, f"Delete {game.name} for good", ask),
        ),
        pad=ft.Padding(16, 10, 6, 10),
    )


async def bin_screen(device: Device) -> Screen:
    await device.data_folder.read_bin()
    games = device.data_folder.binned
    pager = Pager("games", size=20)

    def about() -> str:
        if games():
            return "Deleted games wait here, and take up room, until you delete them for good."
        return "The bin is empty. A game that you delete waits here."

    def ask_to_empty() -> None:
        _ask_to_delete(device, "Empty the bin?", games())

    def empty_button() -> ft.Control:
        return flow(button("Empty the bin", ask_to_empty, "bad"))

    def build() -> ft.Control:
        entries = pager.rows(games, partial(_entry, device))
        return page(device, "Bin", note(about, 15), when(games, empty_button), entries)

    return Screen(build)
