"""The list of saved games, on the home screen."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

import flet as ft

from companion.engine.definition import Games
from companion.session.campaign_reach import on_deleting_game
from companion.session.campaigns import place_in_campaign
from companion.session.listings import GameListing
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import each, when
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import note, tag, text, titled
from companion.ui.widgets.layout import column, grow, panel, row
from companion.ui.workshop.edits import ask_first

_AT_A_TIME = 20


def _last_played(listing: GameListing) -> str:
    """Return when a game was last played, as in "yesterday, 20:15"."""
    played_at = datetime.fromtimestamp(listing.time)
    days_ago = (datetime.now().date() - played_at.date()).days
    if days_ago == 0:
        return f"today, {played_at:%H:%M}"
    if days_ago == 1:
        return f"yesterday, {played_at:%H:%M}"
    return f"{played_at.day} {played_at:%b %Y, %H:%M}"


def describe_game(games: Games, listing: GameListing, place: str = "") -> str:
    """Return the line under a game's name: why it cannot be read, or how far it got and when.

    `place` is its place in a campaign, which is given in place of its kind.
    """
    if listing.problem:
        return listing.problem
    kind = games[listing.game].name if listing.game in games else listing.game
    return f"{place or kind} · {listing.progress} · {_last_played(listing)}"


def _emblem(device: Device, listing: GameListing) -> ft.Control | None:
    if device.layout == "phone" or listing.game not in device.games:
        return None
    return screens_of(device.games[listing.game]).emblem.badge(44)


def _result_tag(listing: GameListing) -> ft.Control | None:
    if not listing.result:
        return None
    label = listing.verdict or listing.result.capitalize()
    return tag(label, "good" if listing.result == "victory" else "bad", size=13)


class _Entry(NamedTuple):
    listing: GameListing
    is_deleted: bool
    place: str = ""  # in its campaign, which may be renamed or deleted while this is shown


class PastGames:
    """The list of saved games. It outlives a redrawing, so that Undo delete stays on offer."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._showing = _AT_A_TIME
        self._deleted: dict[str, GameListing] = {}  # by id, since this screen was opened

    def build(self, games: Callable[[], list[GameListing]]) -> ft.Control:
        def entries() -> list[_Entry]:
            return self._entries(games())

        open_bin = partial(self._device.go, "/bin")
        heading = row(
            text("Past games", 22, display=True, expand=True),
            button("Bin", open_bin, picture=ft.Icons.DELETE_OUTLINE),
        )
        none_yet = "None yet. Every tap is saved, and your games will be listed here."
        return column(
            heading,
            when(lambda: not entries(), lambda: note(none_yet, 15)),
            each(column(), entries, self._row),
            when(
                lambda: len(games()) > self._showing,
                lambda: button("Show older games", self._show_older),
            ),
        )

    def _entries(self, games: list[GameListing]) -> list[_Entry]:
        """Return the entries that are shown, the latest first."""
        by_id = {game.id: _Entry(game, is_deleted=True) for game in self._deleted.values()}
        for game in games:  # another device may have restored one
            by_id[game.id] = _Entry(game, is_deleted=False)
        latest_first = sorted(by_id.values(), key=lambda entry: entry.listing.time, reverse=True)
        campaigns = self._device.data_folder.campaigns
        return [
            entry._replace(place=place_in_campaign(campaigns, entry.listing))
            for entry in latest_first[: self._showing]
        ]

    def _show_older(self) -> None:
        self._showing += _AT_A_TIME

    def _row(self, entry: _Entry) -> ft.Control:
        if entry.is_deleted:
            return self._deleted_row(entry.listing)
        return self._game_row(entry.listing, entry.place)

    def _deleted_row(self, listing: GameListing) -> ft.Control:
        # The row stays, with a gap where Delete was, so that a double tap deletes no other game.
        caption = note(f"Deleted {listing.name}", 15, lines=2, expand=True)
        restore = partial(self._restore, listing)
        undo = button("Undo delete", restore, name=f"Undo delete of {listing.name}")
        return panel(row(caption, undo), pad=ft.Padding(16, 4, 56, 4), height=72)

    def _game_row(self, listing: GameListing, place: str) -> ft.Control:
        device = self._device
        about = describe_game(device.games, listing, place)
        caption = titled(listing.name, about, size=17, small=13, gap=2)
        card = card_button(
            row(_emblem(device, listing), grow(caption), _result_tag(listing), gap=10),
            partial(device.go, f"/game/{quote(listing.id)}"),
            bgcolor=theme.CLEAR,
            expand=True,
        )
        rename_button = None
        if not listing.problem:
            rename = partial(self._rename, listing)
            ask = partial(ask_text, device, "Rename game", "Name", listing.name, rename)
            rename_button = icon_button(ft.Icons.EDIT_OUTLINED, f"Rename {listing.name}", ask)
        delete = partial(self._ask_or_delete, listing)
        delete_button = icon_button(ft.Icons.DELETE_OUTLINE, f"Delete {listing.name}", delete)
        return panel(row(card, rename_button, delete_button, gap=0), pad=4)

    async def _rename(self, listing: GameListing, name: str) -> None:
        open_game = await self._device.data_folder.game(listing.id)
        await open_game.rename(name)

    async def _ask_or_delete(self, listing: GameListing) -> None:
        """Delete a game at once, unless it is a campaign's: then say first what that means."""
        sentences = on_deleting_game(self._device.data_folder, listing)
        if not sentences:
            await self._delete(listing)
            return

        def body() -> ft.Control:
            return column(*(text(sentence, 16) for sentence in sentences), gap=10)

        delete = partial(self._delete, listing)
        ask_first(self._device, "A campaign uses this", body, "Delete anyway", delete)

    async def _delete(self, listing: GameListing) -> None:
        await self._device.data_folder.delete(listing.id)
        self._deleted[listing.id] = listing

    async def _restore(self, listing: GameListing) -> None:
        await self._device.data_folder.restore(listing.id)
        self._deleted.pop(listing.id, None)
