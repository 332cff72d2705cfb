"""The list of saved games, on the home screen."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from urllib.parse import quote

import flet as ft

from companion.engine.definition import Games
from companion.session.data_folder import Listing
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import Var, each, when
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import note, tag, text, titled
from companion.ui.widgets.layout import column, grow, panel, row

_AT_A_TIME = 20


def _when(listing: Listing) -> str:
    played = datetime.fromtimestamp(listing.time)
    days = (datetime.now().date() - played.date()).days
    day = {0: "today", 1: "yesterday"}.get(days, f"{played.day} {played:%b %Y}")
    return f"{day}, {played:%H:%M}"


def about(games: Games, listing: Listing) -> str:
    if listing.problem:
        return listing.problem
    game = games[listing.game].name if listing.game in games else listing.game
    return f"{game} · {listing.progress} · {_when(listing)}"


def _emblem(device: Device, listing: Listing) -> ft.Control | None:
    if device.layout == "phone" or listing.game not in device.games:
        return None
    return screens_of(device.games[listing.game]).emblem.badge(44)


def _past_game(
    device: Device, deleted: dict[str, Listing], entry: tuple[Listing, bool]
) -> ft.Control:
    listing, gone = entry

    async def rename(name: str) -> None:
        await (await device.data_folder.game(listing.id)).rename(name)

    async def restore() -> None:
        await device.data_folder.restore(listing.id)
        deleted.pop(listing.id, None)

    async def delete() -> None:
        await device.data_folder.delete(listing.id)
        deleted[listing.id] = listing

    if gone:
        # The row stays, with nothing where the bin was, so a double tap deletes no other game.
        what = note(f"Deleted {listing.name}", 15, lines=2, expand=True)
        undo = button("Undo delete", restore, name=f"Undo delete of {listing.name}")
        return panel(row(what, undo), pad=ft.Padding(16, 4, 56, 4), height=72)
    result = listing.result and tag(
        listing.verdict or listing.result.capitalize(),
        "good" if listing.result == "victory" else "bad",
        size=13,
    )
    words = titled(listing.name, about(device.games, listing), 17, 13, gap=2)
    ask = partial(ask_text, device, "Rename game", "Name", listing.name, rename)
    opener = card_button(
        row(_emblem(device, listing), grow(words), result, gap=10),
        partial(device.go, f"/game/{quote(listing.id)}"),
        bgcolor=theme.CLEAR,
        expand=True,
    )
    return panel(
        row(
            opener,
            None
            if listing.problem
            else icon_button(ft.Icons.EDIT_OUTLINED, f"Rename {listing.name}", ask),
            icon_button(ft.Icons.DELETE_OUTLINE, f"Delete {listing.name}", delete),
            gap=0,
        ),
        pad=4,
    )


class PastGames:
    """It outlives a redrawing, so that a deletion can still be undone after one."""

    def __init__(self, device: Device) -> None:
        self._device, self._showing = device, Var(_AT_A_TIME)
        self._deleted: dict[str, Listing] = {}

    def make(self, games: Callable[[], list[Listing]]) -> ft.Control:
        device, showing, deleted = self._device, self._showing, self._deleted

        def rows() -> list[tuple[Listing, bool]]:
            entries = {g.id: (g, True) for g in deleted.values()}
            entries |= {g.id: (g, False) for g in games()}
            return sorted(entries.values(), key=lambda entry: -entry[0].time)[: showing()]

        def older() -> ft.Control:
            return button("Show older games", lambda: showing.set(showing() + _AT_A_TIME))

        bin_ = button("Bin", partial(device.go, "/bin"), picture=ft.Icons.DELETE_OUTLINE)
        none = "None yet. Every tap is saved, and your games will be listed here."
        return column(
            row(text("Past games", 22, display=True, expand=True), bin_),
            when(lambda: not rows(), lambda: note(none, 15)),
            each(column(), rows, partial(_past_game, device, deleted)),
            when(lambda: len(games()) > showing(), older),
        )
