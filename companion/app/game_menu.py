"""The menu of an open game."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.app.campaigns.honours import HONOURS, open_honours
from companion.app.campaigns.story import evening_number
from companion.app.joining.invite import open_invite
from companion.app.reference import reference_body
from companion.app.settings import theme_choice
from companion.defence.play import evening_of
from companion.ui.device import Device
from companion.ui.foresight.debrief import open_debrief
from companion.ui.foresight.table_odds import switch_label, switch_odds
from companion.ui.game_screens import screens_of
from companion.ui.lessons.how_to_play import HOW_TO_PLAY, open_how_to_play
from companion.ui.maps.view import open_map
from companion.ui.reactive.live import live
from companion.ui.table.frame import MenuItem, TableView, dice_name, is_cramped, redo_name
from companion.ui.table.log import open_log
from companion.ui.table.order_rows import open_earlier_orders
from companion.ui.table.seat import Seat
from companion.ui.table.standing import STANDING, open_standing
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import column, grow, in_rows


def open_menu(view: TableView) -> None:
    """Open the menu. A player's is shorter than the game master's."""
    seat = view.selection.seat
    device = seat.device

    def sections(_: object) -> ft.Control:
        return column(
            _section(device, "In play", _play_items(view)),
            _section(device, "Look up", _look_up_items(view)),
            _section(device, "This game", _game_items(seat)) if device.is_master else None,
            gap=14,
        )

    def build() -> ft.Control:
        your_seat = None
        if seat.player:
            name = seat.open_game.players.get(device.actor, "")
            your_seat = note(f"Your seat: {name}. The game master can change it.", 15)
        return column(
            _evening_heading(seat),
            note(seat.game.description, 15) if seat.game.description else None,
            your_seat,
            live(lambda: (device.layout, is_cramped(device)), sections),
            theme_choice(device) if device.is_master else None,
            gap=14,
        )

    device.open(seat.open_game.name, build, width=560)


def _evening_heading(seat: Seat[Any]) -> ft.Control | None:
    """Say which evening of a campaign this is, and its title unless the game is named for that."""
    evening = evening_of(seat.game)
    if not evening:
        return None
    if evening.title == seat.open_game.name:
        return text(evening_number(evening), 17, bold=True)
    return text(f"{evening_number(evening)}: {evening.title}", 17, bold=True)


def _play_items(view: TableView) -> list[MenuItem]:
    """Return the game's own items. On a cramped screen, Redo and the dice move here too."""
    seat = view.selection.seat
    items = []
    if is_cramped(seat.device):
        if seat.open_game.to_redo:
            items.append(MenuItem(redo_name(seat), ft.Icons.REDO, seat.redo))
        if view.dice:
            items.append(view.dice)
        else:
            items.append(MenuItem(dice_name(seat), "rolling-dices", view.selection.switch_dice))
    items.extend(view.menu())
    return items


def _look_up_items(view: TableView) -> list[MenuItem]:
    seat = view.selection.seat
    device = seat.device

    def open_rules() -> None:
        reference = seat.open_game.definition.reference
        device.open("Rules", partial(reference_body, reference), width=800)

    items = [
        MenuItem(STANDING, "chess-pawn", partial(open_standing, seat)),
        MenuItem("Log", "scroll-unfurled", partial(open_log, seat)),
        MenuItem("Rules", ft.Icons.MENU_BOOK, open_rules),
        MenuItem("Debrief", ft.Icons.INSIGHTS, partial(open_debrief, device, seat.open_game)),
    ]
    screens = screens_of(seat.open_game.definition)
    if screens.lessons:
        how_to_play = partial(open_how_to_play, seat)
        items.append(MenuItem(HOW_TO_PLAY, ft.Icons.LIGHTBULB_OUTLINE, how_to_play))
    evening = evening_of(seat.game)
    if evening and seat.campaign_route:
        honours = partial(open_honours, device, evening.campaign)
        items.append(MenuItem(HONOURS, "laurels-trophy", honours))
    map, words = screens.map(seat.game)
    if map:
        items.append(MenuItem("Map", "treasure-map", partial(open_map, device, map, words)))
    if seat.open_game.checklist.earlier_count:
        items.append(
            MenuItem("Earlier orders", ft.Icons.HISTORY, partial(open_earlier_orders, seat))
        )
    # `view.dice` is set only in a game whose rules roll nothing, so it has no odds to show.
    if device.is_master and not view.dice:
        items.append(MenuItem(switch_label(device), ft.Icons.PERCENT, partial(switch_odds, device)))
    return items


def _game_items(seat: Seat[Any]) -> list[MenuItem]:
    """Return the items that only the game master has."""
    device = seat.device
    open_game = seat.open_game
    items = []
    if device.services.hosting:
        invite = partial(open_invite, device, open_game)
        items.append(MenuItem("Invite a device", ft.Icons.QR_CODE, invite))
    rename = partial(ask_text, device, "Rename game", "Name", open_game.name, open_game.rename)
    items.append(MenuItem("Rename game", ft.Icons.EDIT_OUTLINED, rename))
    if route := seat.campaign_route:
        items.append(MenuItem("Campaign", "knight-banner", partial(device.go, route)))
    items.append(MenuItem("Home", ft.Icons.HOME_OUTLINED, partial(device.go, "/")))
    return items


def _section(device: Device, title: str, items: Sequence[MenuItem]) -> ft.Control | None:
    """Draw the items as a grid under a heading, or return None if there are none."""
    if not items:
        return None
    across = 2 if device.layout == "phone" else 3
    cells = [_item_button(device, item) for item in items]
    while len(cells) % across != 0:
        cells.append(grow())  # so that the last row's buttons are no wider than the rest
    return column(caps(title, size=14), *in_rows(cells, across, gap=6), gap=6)


def _item_button(device: Device, item: MenuItem) -> ft.Control:
    def tap() -> object:
        device.close()
        return item.tap()

    return button(item.label, tap, "plain", picture=item.picture, expand=True)
