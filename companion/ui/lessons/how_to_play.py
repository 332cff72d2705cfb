"""Lessons that are asked for: one at full size, or all of a game's."""

from functools import partial
from typing import Any

import flet as ft

from companion.engine.table.lessons import Card, all_cards
from companion.ui import theme
from companion.ui.game_screens import screens_of
from companion.ui.lessons.picture import diagram_picture
from companion.ui.lessons.reading import start_again
from companion.ui.maps.view import map_view
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.keywords import keywords
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import MIDDLE, TOP, column, group, grow, panel, row

HOW_TO_PLAY = "How to play"

_DIALOG_WIDTH = 760
_MARGINS = 72  # between the screen's edges and a card's contents, both sides together
_PICTURE_BESIDE = 260  # its width, where it stands beside the words
_WIDEST_PICTURE = 440


def _picture(seat: Seat[Any], card: Card, width: float) -> ft.Control:
    map, words = screens_of(seat.open_game.definition).map(seat.game)
    if card.shows_map and map:
        return ft.Container(map_view(seat.device, map, words, width), width=width)
    return diagram_picture(card.diagram, width, width)


def _picture_above(seat: Seat[Any], card: Card) -> ft.Control:
    width = min(_WIDEST_PICTURE, seat.device.width - _MARGINS)
    return column(row(_picture(seat, card, width), alignment=MIDDLE), text(card.text, 17))


def _keywords(seat: Seat[Any], card: Card) -> ft.Control | None:
    return keywords(seat.device, card.terms) if card.terms else None


def open_card(seat: Seat[Any], card: Card) -> None:
    """Open one card in a dialog, with its picture large and its keywords."""

    def build() -> ft.Control:
        return column(_picture_above(seat, card), _keywords(seat, card))

    seat.device.open(card.title, build)


def _listed(seat: Seat[Any], card: Card) -> ft.Control:
    title = text(card.title, 19, display=True)
    content: ft.Control
    if seat.device.layout == "phone":
        content = column(title, _picture_above(seat, card), _keywords(seat, card))
    else:
        words = grow(column(title, text(card.text, 17), _keywords(seat, card), gap=4))
        picture = _picture(seat, card, _PICTURE_BESIDE)
        content = row(picture, words, gap=14, vertical_alignment=TOP)
    return group(panel(content, theme.CARD))


def open_how_to_play(seat: Seat[Any]) -> None:
    """Open all of the game's cards. The game master may also have them come again during play."""
    device = seat.device
    lessons = screens_of(seat.open_game.definition).lessons

    def build() -> ft.Control:
        again = None
        if device.is_master:
            tap = partial(device.close_after, partial(start_again, seat))
            again = button("Show these again as we play", tap, picture=ft.Icons.LIGHTBULB_OUTLINE)
        return column(again, *(_listed(seat, card) for card in all_cards(lessons, seat.game)))

    device.open(HOW_TO_PLAY, build, width=_DIALOG_WIDTH)
