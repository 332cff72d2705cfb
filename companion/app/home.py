"""The first screen: carry on, start a game, or look through past ones."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

import flet as ft

from companion.app.joining.tablet import tablet_button
from companion.app.past_games import PastGames, describe_game
from companion.app.quitting import quit_button
from companion.app.web_app import banners
from companion.engine.content.appearance import Appearance
from companion.engine.definition import AnyGame
from companion.engine.errors import CompanionError
from companion.engine.table.standing import miniatures_in
from companion.session.campaigns import place_in_campaign
from companion.session.listings import GameListing
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Build, Device
from companion.ui.emblem import BANNER_INK, Emblem
from companion.ui.game_screens import GameScreens, screens_of
from companion.ui.reactive.live import Var, live, on, shared
from companion.ui.widgets.buttons import button, card_button, icon_button, tappable
from companion.ui.widgets.labels import art, boxed_text, caps, note, text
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

_BESIDE_THE_NAME = 128  # the app's picture and the settings' button, with their gaps
_GAP = 14


def _portraits_of(game: OpenGame[Any]) -> Sequence[Appearance]:
    """Return the portraits that a game chooses for itself, or else those on its table."""
    own_portraits = screens_of(game.definition).portraits
    if own_portraits:
        return own_portraits(game.state)
    enemy_first = reversed(miniatures_in(game.standing))
    return [miniature.appearance for miniature in enemy_first]


def _portraits(device: Device, listing: GameListing, most: int, size: float) -> ft.Control:
    """Draw a saved game's portraits, or its emblem while it has none.

    They arrive after the rest of the screen, which does not wait for a long game to be read.
    """
    open_game = Var[OpenGame[Any] | None](None)

    async def read() -> None:
        with suppress(CompanionError):  # Continue says what is wrong
            open_game.set(await device.data_folder.game(listing.id))

    def appearances() -> Sequence[Appearance]:
        game = open_game()
        return () if game is None else _portraits_of(game)

    def build(shown_appearances: Sequence[Appearance]) -> ft.Control:
        if shown_appearances or listing.game not in device.games:
            return portraits(shown_appearances, most, size)
        emblem = screens_of(device.games[listing.game]).emblem
        return row(emblem.badge(size), tight=True)

    device.later(read())
    return live(appearances, build, height=size)


class _WayOn(NamedTuple):
    """The button that leads on from the last game."""

    label: str
    route: str


def _way_on(device: Device, listing: GameListing) -> _WayOn:
    """Return the way to a game, or to its campaign once it is finished, for the next evening."""
    game_route = f"/game/{quote(listing.id)}"
    if not listing.result or listing.played_on:
        return _WayOn("Continue", game_route)
    if device.data_folder.campaigns.find(listing.campaign):
        return _WayOn("The campaign", f"/campaigns/{listing.campaign}")
    return _WayOn("See the result", game_route)


def _latest_game(device: Device, listing: GameListing) -> ft.Control:
    """Draw the panel from which the last game is carried on."""
    compact = is_compact(device)

    def about() -> str:
        place = place_in_campaign(device.data_folder.campaigns, listing)
        return describe_game(device.games, listing, place)

    caption = column(
        caps("Your latest game", theme.GOLD, 13),
        text(listing.name, 24 if compact else 32, display=True, lines=2),
        note(about, 14 if compact else 16, lines=2),
        gap=2,
    )
    carry_on = button(
        lambda: _way_on(device, listing).label,
        lambda: device.go(_way_on(device, listing).route),
        "solid",
        size=18,
        height=56,
        radius=28,
        expand=True,
        announce_rest=True,
    )
    # The button has its own width, so that it holds still as the portraits arrive.
    content: ft.Control
    if device.layout == "phone":
        faces = _portraits(device, listing, most=3 if device.width >= 380 else 2, size=48)
        content = column(caption, row(grow(faces), row(carry_on, width=150)))
    elif device.layout == "upright":
        faces = _portraits(device, listing, most=3, size=52)
        content = row(grow(caption), faces, row(carry_on, width=190), gap=20)
    else:
        faces = _portraits(device, listing, most=5, size=52 if compact else 72)
        content = row(grow(caption), faces, row(carry_on, width=240), gap=20)
    return panel(content, pad=14 if compact else 20, border=theme.edge(theme.GOLD, width=2))


def _play_button(device: Device, game: AnyGame, emblem: Emblem) -> ft.Control:
    label = f"Play {game.name}"
    caption = text(label, 16, emblem.shade, bold=True, lines=2, centred=True, semantics_label=label)
    box = ft.Container(caption, height=52, alignment=CENTRE, bgcolor=BANNER_INK, border_radius=12)
    return tappable(box, partial(device.go, f"/new/{game.id}"), expand=True, announce_rest=True)


def _rules_button(device: Device, game: AnyGame) -> ft.Control:
    caption = text(
        "Rules", 16, BANNER_INK, lines=2, centred=True, semantics_label=f"Rules of {game.name}"
    )
    border = theme.edge(ft.Colors.with_opacity(0.6, BANNER_INK))
    box = ft.Container(
        caption, width=68, height=52, alignment=CENTRE, border=border, border_radius=12
    )
    return tappable(box, partial(device.go, f"/rules/{game.id}"))


def _game_poster(device: Device, game: AnyGame, screens: GameScreens) -> ft.Control:
    """Draw a game's icon, name and pitch."""
    compact = is_compact(device)
    icon = screens.emblem.icon
    name = text(game.name, 23 if compact else 28, BANNER_INK, display=True, lines=1)
    pitch = text(screens.pitch, 14 if compact else 15, BANNER_INK)
    if device.layout == "phone":
        return row(art(icon, 72, BANNER_INK), grow(column(name, pitch, gap=2)), gap=14)
    if compact:
        return column(row(art(icon, 40, BANNER_INK), grow(name)), pitch, gap=4)
    picture = ft.Container(art(icon, 148, BANNER_INK), alignment=CENTRE, padding=pad(0, 8))
    return column(picture, name, pitch, gap=4)


def _game_tile(device: Device, game: AnyGame) -> ft.Control:
    screens = screens_of(game)
    # People tap the picture as readily as the button, so it starts a game too.
    poster = ft.GestureDetector(
        _game_poster(device, game, screens),
        on_tap=on(partial(device.go, f"/new/{game.id}")),
        exclude_from_semantics=True,
    )
    buttons = row(_play_button(device, game, screens.emblem), _rules_button(device, game))
    content = column(poster, buttons, gap=12, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
    padding = 14 if is_compact(device) else 16
    tile = screens.emblem.banner(content, padding=padding, border_radius=16)
    expand = None if device.layout == "phone" else True
    return ft.Semantics(content=tile, container=True, expand=expand)


def _game_tiles(device: Device) -> list[ft.Control]:
    """Return a tile for each kind of game, in rows where there is room."""
    tiles = [_game_tile(device, game) for game in device.games]
    if device.layout == "phone":
        return tiles
    fit_one_row = len(tiles) <= 3 or device.layout == "wide"
    across = len(tiles) if fit_one_row else 2
    return in_rows(tiles, across, gap=_GAP, vertical_alignment=STRETCH, intrinsic_height=True)


def _tool_card(
    device: Device, picture: str, title: str, pitch: str, route: str, spoken: str = ""
) -> ft.Control:
    """Draw a card that leads to `route`. A screen reader says `spoken`, or else the title."""
    wide = device.layout == "wide"
    heading = text(title, 20 if wide else 19, display=True, semantics_label=spoken or title)
    caption = column(heading, note(pitch, semantics_label=""), gap=2)
    content = row(art(picture, 48 if wide else 44, theme.GOLD), grow(caption), gap=14)
    expand = None if device.layout == "phone" else True
    go = partial(device.go, route)
    return card_button(content, go, bgcolor=theme.PANEL, padding=14, expand=expand)


def _tool_cards(device: Device) -> list[ft.Control]:
    """Return the cards for all that is not a single game, in rows where there is room."""
    card = partial(_tool_card, device)
    cards = [
        card("knight-banner", "Campaigns", "A story in a few evenings", "/campaigns"),
        card("rolling-dices", "Roll a wave", "For either defence, with no game", "/roll"),
        card("goblin-head", "My miniatures", "Play with what you own", "/miniatures"),
        card(
            "anvil",
            "Workshop",
            "Profiles, scenarios and cards",
            "/workshop",
            spoken="Open the workshop",
        ),
    ]
    if device.layout == "phone":
        return cards
    across = 4 if device.layout == "wide" else 2
    return in_rows(cards, across, gap=_GAP, vertical_alignment=STRETCH, intrinsic_height=True)


def _notices(device: Device, notices: Sequence[str]) -> ft.Control | None:
    """Draw what the data folder has to tell the user, or return None if there is nothing."""
    if not notices:
        return None
    look = theme.LOOKS["bad"]
    lines = [text(notice, 15, look.ink) for notice in notices]
    dismiss = button("Dismiss", device.data_folder.notices.clear)
    return panel(row(grow(column(*lines)), dismiss), look.fill)


def home_screen(device: Device) -> Build:
    past_games = PastGames(device)

    def build() -> ft.Control:
        games = shared(device.data_folder.games)
        compact = is_compact(device)
        is_phone = device.layout == "phone"

        def latest_readable() -> GameListing | None:
            return next((game for game in games() if not game.problem), None)

        name_width = device.width - 2 * margin(device, most=1100) - _BESIDE_THE_NAME
        heading = row(
            art("guarded-tower", 40 if compact else 56, theme.GOLD),
            boxed_text(
                "Companion", name_width, 60, 28 if compact else 40, display=True, expand=True
            ),
            None if is_phone else tablet_button(device),
            None if is_phone else quit_button(device),  # Settings has it too
            icon_button("cog", "Settings", partial(device.go, "/settings"), "outline"),
            gap=12,
        )
        body = column(
            heading,
            live(lambda: tuple(device.data_folder.notices), partial(_notices, device)),
            *banners(device),
            live(latest_readable, lambda latest: _latest_game(device, latest) if latest else None),
            *_game_tiles(device),
            *_tool_cards(device),
            tablet_button(device) if is_phone else None,
            past_games.build(games),
            gap=10 if compact else _GAP,
        )
        padding = pad(margin(device, most=1100), 10 if compact else 24)
        return scrolling(ft.Container(body, padding=padding))

    return build
