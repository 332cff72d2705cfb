"""The first screen: carry on, start a game, or look through past ones."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

import flet as ft

from companion.app.past_games import PastGames, about
from companion.app.web_app import banners
from companion.engine.content.appearance import Appearance
from companion.engine.definition import AnyGame
from companion.engine.errors import CompanionError
from companion.engine.table.standing import miniatures_in
from companion.session.data_folder import Listing
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.emblem import INK
from companion.ui.game_screens import screens_of
from companion.ui.reactive.live import Var, live, on, shared
from companion.ui.widgets.buttons import button, card_button, icon_button, tappable
from companion.ui.widgets.labels import art, caps, note, text
from companion.ui.widgets.layout import (
    CENTRE,
    STRETCH,
    column,
    grow,
    in_rows,
    pad,
    panel,
    row,
    scrolling,
)
from companion.ui.widgets.pages import is_compact, margin
from companion.ui.widgets.portraits import portraits

_GAP = 14


def _portraits(device: Device, listing: Listing, most: int, size: float) -> ft.Control:
    """They follow the rest of the screen, which does not wait for a long game to be read."""
    opened = Var[OpenGame[Any] | None](None)

    async def read() -> None:
        with suppress(CompanionError):  # Continue says what is wrong
            opened.set(await device.data_folder.game(listing.id))

    def looks() -> Sequence[Appearance]:
        if (game := opened()) is None:
            return ()
        if own := screens_of(game.definition).portraits:
            return own(game.state)
        enemy_first = reversed(miniatures_in(game.standing))
        return [miniature.appearance for miniature in enemy_first]

    def make(now: Sequence[Appearance]) -> ft.Control:
        if now or listing.game not in device.games:
            return portraits(now, most, size)
        return row(screens_of(device.games[listing.game]).emblem.badge(size), tight=True)

    device.later(read())
    return live(looks, make, height=size)


def _latest(device: Device, listing: Listing) -> ft.Control:
    small, phone = is_compact(device), device.layout == "phone"
    words = column(
        caps("Your latest game", theme.GOLD, 13),
        text(listing.name, 24 if small else 32, display=True, lines=2),
        note(about(device.games, listing), 14 if small else 16, lines=2),
        gap=2,
    )
    carry_on = partial(device.go, f"/game/{quote(listing.id)}")
    label = "See the result" if listing.result and not listing.played_on else "Continue"
    tap = button(
        label, carry_on, "solid", size=18, height=56, radius=28, expand=True, announce_rest=True
    )
    content: ft.Control
    if phone:
        # The button has its own width, so that it holds still as the portraits arrive.
        faces = _portraits(device, listing, 2 + (device.width >= 380), 48)
        content = column(words, row(grow(faces), row(tap, width=150)))
    else:
        wide = device.layout == "wide"
        faces = _portraits(device, listing, 5 if wide else 3, 72 if wide and not small else 52)
        content = row(grow(words), faces, row(tap, width=240 if wide else 190), gap=20)
    return panel(content, pad=14 if small else 20, border=theme.edge(theme.GOLD, 2))


def _game(device: Device, game: AnyGame) -> ft.Control:
    screens, small = screens_of(game), is_compact(device)
    emblem, play = screens.emblem, partial(device.go, f"/new/{game.id}")

    def key(label: str, name: str, route: str, solid: bool) -> ft.Control:
        ink = emblem.shade if solid else INK
        box = ft.Container(
            text(label, 16, ink, bold=solid, lines=2, centred=True, semantics_label=name),
            width=None if solid else 68,
            height=52,
            alignment=CENTRE,
            bgcolor=INK if solid else None,
            border=None if solid else theme.edge(ft.Colors.with_opacity(0.6, INK)),
            border_radius=12,
        )
        return tappable(box, partial(device.go, route), expand=solid or None, announce_rest=solid)

    name = text(game.name, 23 if small else 28, INK, display=True, lines=1)
    pitch = text(screens.pitch, 14 if small else 15, INK)
    face: ft.Control
    if device.layout == "phone":
        face = row(art(emblem.icon, 72, INK), grow(column(name, pitch, gap=2)), gap=14)
    elif small:
        face = column(row(art(emblem.icon, 40, INK), grow(name)), pitch, gap=4)
    else:
        picture = ft.Container(art(emblem.icon, 148, INK), alignment=CENTRE, padding=pad(0, 8))
        face = column(picture, name, pitch, gap=4)
    keys = row(
        key(f"Play {game.name}", f"Play {game.name}", f"/new/{game.id}", solid=True),
        key("Rules", f"Rules of {game.name}", f"/rules/{game.id}", solid=False),
    )
    # The picture invites a finger as much as the button does.
    inviting = ft.GestureDetector(face, on_tap=on(play), exclude_from_semantics=True)
    content = column(inviting, keys, gap=12, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
    tile = emblem.banner(content, padding=14 if small else 16, border_radius=16)
    return ft.Semantics(content=tile, container=True, expand=device.layout != "phone" or None)


def _games(device: Device) -> list[ft.Control]:
    tiles = [_game(device, game) for game in device.games]
    if device.layout == "phone":
        return tiles
    across = len(tiles) if len(tiles) <= 3 or device.layout == "wide" else 2
    return in_rows(tiles, across, gap=_GAP, vertical_alignment=STRETCH, intrinsic_height=True)


def _tools(device: Device) -> list[ft.Control]:
    across = device.layout != "phone"

    def tool(picture: str, title: str, pitch: str, route: str, name: str = "") -> ft.Control:
        roomy = device.layout == "wide"
        heading = text(title, 22 if roomy else 19, display=True, semantics_label=name or title)
        words = column(heading, note(pitch, semantics_label=""), gap=2)
        content = row(art(picture, 60 if roomy else 44, theme.GOLD), grow(words), gap=14)
        go = partial(device.go, route)
        return card_button(content, go, bgcolor=theme.PANEL, padding=14, expand=across or None)

    tools = [
        tool("rolling-dices", "Roll a wave", "For either defence, with no game", "/roll"),
        tool("goblin-head", "My miniatures", "Play with what you own", "/miniatures"),
        tool(
            "anvil", "Workshop", "Profiles, scenarios and cards", "/workshop", "Open the workshop"
        ),
    ]
    if not across:
        return tools
    return [row(*tools, gap=_GAP, vertical_alignment=STRETCH, intrinsic_height=True)]


def home_screen(device: Device) -> Make:
    past = PastGames(device)

    def notices(shown: tuple[str, ...]) -> ft.Control | None:
        ink = theme.LOOKS["bad"].ink
        words = grow(column(*(text(notice, 15, ink) for notice in shown)))
        dismiss = button("Dismiss", device.data_folder.notices.clear)
        return panel(row(words, dismiss), theme.LOOKS["bad"].fill) if shown else None

    def make() -> ft.Control:
        games, small = shared(device.data_folder.games), is_compact(device)
        head = row(
            art("guarded-tower", 40 if small else 56, theme.GOLD),
            text("Companion", 28 if small else 40, display=True, expand=True),
            icon_button("cog", "Settings", partial(device.go, "/settings"), "outline"),
            gap=12,
        )
        body = column(
            head,
            live(lambda: tuple(device.data_folder.notices), notices),
            *banners(device),
            live(
                lambda: next((game for game in games() if not game.problem), None),
                lambda latest: _latest(device, latest) if latest else None,
            ),
            *_games(device),
            *_tools(device),
            past.make(games),
            gap=10 if small else _GAP,
        )
        return scrolling(ft.Container(body, padding=pad(margin(device, 1100), 10 if small else 24)))

    return make
