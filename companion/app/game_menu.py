"""The menu of an open game."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.app.joining.invite import open_invite
from companion.app.reference import reference_body
from companion.app.settings import theme_choice
from companion.ui.foresight.debrief import open_debrief
from companion.ui.foresight.table_odds import switch_label, switch_odds
from companion.ui.table.frame import MenuItem
from companion.ui.table.orders import open_log
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import ask_text
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, in_rows


def open_menu(seat: Seat[Any], own: Sequence[MenuItem]) -> None:
    device, open_game = seat.device, seat.open_game
    rules = partial(
        device.open, "Rules", partial(reference_body, open_game.definition.reference), 800
    )
    rename = partial(ask_text, device, "Rename game", "Name", open_game.name, open_game.rename)
    items = [
        *own,
        MenuItem("Log", ft.Icons.HISTORY, partial(open_log, seat)),
        MenuItem("Rules", ft.Icons.MENU_BOOK, rules),
        MenuItem("Debrief", ft.Icons.INSIGHTS, partial(open_debrief, device, open_game)),
    ]
    if device.is_master and device.services.hosting:
        items.append(
            MenuItem("Invite a device", ft.Icons.QR_CODE, partial(open_invite, device, open_game))
        )
    if device.is_master:
        items.append(MenuItem(switch_label(device), ft.Icons.PERCENT, partial(switch_odds, device)))
        items.append(MenuItem("Rename game", ft.Icons.EDIT_OUTLINED, rename))
        items.append(MenuItem("Home", ft.Icons.HOME_OUTLINED, partial(device.go, "/")))

    def entry(item: MenuItem) -> ft.Control:
        def tap() -> object:
            device.close()
            return item.tap()

        return button(item.label, tap, "plain", picture=item.picture, height=56, expand=True)

    def make() -> ft.Control:
        pairs = in_rows(map(entry, items), 2)
        if device.is_master:
            return column(*pairs, theme_choice(device))
        name = open_game.players.get(device.actor, "")
        return column(note(f"Your seat: {name}. The game master can change it.", 15), *pairs)

    device.open(open_game.name, make, 460)
