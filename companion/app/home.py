"""The first screen: carry on, start a game, or look through past ones."""

from datetime import datetime
from functools import partial
from typing import Any
from urllib.parse import quote

import flet as ft

from companion.app.web_app import banners
from companion.engine.definition import AnyGame, Games
from companion.session.data_folder import Listing
from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import Var, each, live, shared, when
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import caps, icon, note, tag, text, titled
from companion.ui.widgets.layout import column, grow, pad, panel, row, scrolling, square
from companion.ui.widgets.pages import margin

_AT_A_TIME = 20


def _when(listing: Listing) -> str:
    played = datetime.fromtimestamp(listing.time)
    days = (datetime.now().date() - played.date()).days
    day = {0: "today", 1: "yesterday"}.get(days, f"{played.day} {played:%b %Y}")
    return f"{day}, {played:%H:%M}"


def _about(games: Games, listing: Listing) -> str:
    if listing.problem:
        return listing.problem
    game = games[listing.game].name if listing.game in games else listing.game
    return f"{game} · {listing.progress} · {_when(listing)}"


def _tile(picture: ft.IconData, size: float, tone: theme.Tone) -> ft.Control:
    look = theme.LOOKS[tone]
    return square(icon(picture, size * 0.58, look.ink), size, look.fill, size * 0.28)


def _offer(device: Device, words: ft.Control, buttons: list[ft.Control], **box: Any) -> ft.Control:
    if device.layout == "phone":
        return panel(column(words, row(*buttons), gap=14), pad=16, **box)
    return panel(row(grow(words), row(*buttons, width=290), gap=20), pad=20, **box)


def _latest(device: Device, listing: Listing) -> ft.Control:
    words = column(
        caps("Your latest game", theme.GOLD),
        text(listing.name, 24, bold=True, lines=2),
        note(_about(device.games, listing), lines=2),
        gap=4,
    )
    carry_on = partial(device.go, f"/game/{quote(listing.id)}")
    label = "See the result" if listing.result and not listing.played_on else "Continue"
    tap = button(label, carry_on, "solid", size=18, height=56, radius=28, expand=True)
    return _offer(device, words, [tap], border=theme.edge(theme.GOLD, 2))


def _game(device: Device, game: AnyGame, first: bool) -> ft.Control:
    key, screens = game.id, screens_of(game)
    about = titled(game.title, screens.pitch, 20, 14, gap=4)
    play = partial(device.go, f"/new/{key}")
    tone: theme.Tone = "solid" if first else "gold"
    buttons: list[ft.Control] = [
        button(
            "Rules",
            partial(device.go, f"/rules/{key}"),
            name=f"Rules of {game.name}",
            height=56,
            radius=28,
        ),
        button(f"Play {game.name}", play, tone, size=17, height=56, radius=28, expand=True),
    ]
    return _offer(device, row(_tile(screens.picture, 64, "gold"), grow(about), gap=16), buttons)


def _workshop(device: Device) -> ft.Control:
    pitch = "Turn your miniatures into towers and creeps, roll waves, and print cards."
    about = titled("Workshop", pitch, 20, 14, gap=4)
    enter = partial(device.go, "/workshop")
    tap = button("Open the workshop", enter, size=17, height=56, radius=28, expand=True)
    return _offer(device, row(_tile(ft.Icons.HANDYMAN, 64, "info"), grow(about), gap=16), [tap])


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
    words = titled(listing.name, _about(device.games, listing), 17, 13, gap=2)
    ask = partial(ask_text, device, "Rename game", "Name", listing.name, rename)
    opener = card_button(
        row(grow(words), result),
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


def home_screen(device: Device) -> Make:
    showing = Var(_AT_A_TIME)
    deleted: dict[str, Listing] = {}

    def rows(games: list[Listing]) -> list[tuple[Listing, bool]]:
        entries = {g.id: (g, True) for g in deleted.values()} | {g.id: (g, False) for g in games}
        return sorted(entries.values(), key=lambda entry: -entry[0].time)[: showing()]

    def older() -> ft.Control:
        return button("Show older games", lambda: showing.set(showing() + _AT_A_TIME))

    def notices(shown: tuple[str, ...]) -> ft.Control | None:
        ink = theme.LOOKS["bad"].ink
        words = grow(column(*(text(notice, 15, ink) for notice in shown)))
        dismiss = button("Dismiss", device.data_folder.notices.clear)
        return panel(row(words, dismiss), theme.LOOKS["bad"].fill) if shown else None

    def make() -> ft.Control:
        games = shared(device.data_folder.games)
        phone = device.layout == "phone"
        title = titled(
            "Companion", "The game master's notepad", 28 if phone else 36, 14 if phone else 17
        )
        settings = icon_button(
            ft.Icons.SETTINGS, "Settings", partial(device.go, "/settings"), "plain"
        )
        head = row(
            _tile(ft.Icons.CASINO, 52 if phone else 68, "solid"), grow(title), settings, gap=14
        )
        body = column(
            ft.Container(head, padding=pad(0, 12 if phone else 24)),
            live(lambda: tuple(device.data_folder.notices), notices),
            *banners(device),
            live(
                lambda: next((game for game in games() if not game.problem), None),
                lambda latest: _latest(device, latest) if latest else None,
            ),
            ft.Container(caps("New game"), padding=ft.Padding.only(top=10)),
            *(_game(device, game, not games()) for game in device.games),
            _workshop(device),
            ft.Container(caps("Past games"), padding=ft.Padding.only(top=10)),
            when(
                lambda: not rows(games()),
                lambda: note("None yet. Every tap is saved, and your games will be listed here."),
            ),
            each(column(), lambda: rows(games()), partial(_past_game, device, deleted)),
            when(lambda: len(games()) > showing(), older),
            gap=12,
        )
        return scrolling(ft.Container(body, padding=pad(margin(device, 900), 12)))

    return make
