"""Choosing a map by its picture, or rolling a random one."""

from functools import partial
from typing import Any

import flet as ft

from companion.defence.maps.layouts import layouts
from companion.defence.maps.model import Map, size_text
from companion.defence.maps.rolling import RANDOM_NAME, roll_map
from companion.defence.maps.words import summary
from companion.ui.maps.map_draft import MapDraft
from companion.ui.maps.picture import map_thumbnail
from companion.ui.reactive.live import live
from companion.ui.setup.new_game import new_seed
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import titled
from companion.ui.widgets.layout import MIDDLE, TOP, column, flow, row

_DIALOG_WIDTH = 760
_GAP = 8
_CARD_EDGES = 16  # a card's padding and border, on both sides together


def roll_terrain(draft: MapDraft[Any, Any]) -> None:
    draft.pick_map(roll_map(draft.table, draft.scenario.map_shape, new_seed()))


def _maps_on_offer(draft: MapDraft[Any, Any]) -> list[Map]:
    """Return the layouts for the user's table, after the scenario's own map if that is another."""
    shape = draft.scenario.map_shape
    own = draft.own_map
    offered = layouts(draft.table, shape)
    if own and own.shape == shape and own not in offered:
        return [own, *offered]
    return offered


def _cards(draft: MapDraft[Any, Any], offered: list[Map], screen_width: float) -> ft.Control:
    device = draft.device
    room = min(_DIALOG_WIDTH, screen_width - 16) - 32
    across = 2 if device.layout == "phone" else 3
    width = int((room - _GAP * (across - 1)) / across)
    picture_width = width - _CARD_EDGES
    on_show = draft.on_any_map().map

    def card(map: Map) -> ft.Control:
        picture = map_thumbnail(map, picture_width, height=min(190, picture_width))
        contents = column(row(picture, alignment=MIDDLE), titled(map.name, summary(map)), gap=6)
        pick = partial(device.close_after, partial(draft.pick_map, map))
        return card_button(contents, pick, chosen=map == on_show, width=width, padding=6)

    return flow(*map(card, offered), gap=_GAP, vertical_alignment=TOP)


def open_map_choice(draft: MapDraft[Any, Any]) -> None:
    """Open the maps that suit the scenario and the user's table. Refuse a table that has none."""
    device = draft.device
    offered = _maps_on_offer(draft)

    def build() -> ft.Control:
        roll = partial(device.close_after, partial(roll_terrain, draft))
        return column(
            live(lambda: device.width, partial(_cards, draft, offered)),
            button(RANDOM_NAME, roll, picture="rolling-dices"),
            gap=12,
        )

    device.open(f"Maps for {size_text(draft.table)}", build, width=_DIALOG_WIDTH)
