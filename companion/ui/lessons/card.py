"""A lesson's card on the table screen: a picture, a few sentences, and the button that ends it.

A wide card has these side by side. A narrow one has its sentences under the rest.
"""

import math
import textwrap
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine.table.lessons import Card, Due
from companion.ui import theme
from companion.ui.game_screens import screens_of
from companion.ui.lessons import reading
from companion.ui.lessons.how_to_play import open_card
from companion.ui.lessons.picture import diagram_picture
from companion.ui.maps.picture import map_picture, map_thumbnail
from companion.ui.maps.view import open_map
from companion.ui.table.seat import Seat
from companion.ui.widgets import fitting
from companion.ui.widgets.buttons import button, tappable
from companion.ui.widgets.labels import boxed_text, icon, text
from companion.ui.widgets.layout import (
    CENTRE,
    END,
    Size,
    column,
    group,
    grow,
    panel,
    row,
    scrolling,
)

_LOOK = theme.LOOKS["info"]
_INSET = 8
_LEAST_WIDE = 640  # a card of this width has its parts side by side
_WIDE_PICTURE = Size(232, 116)
_WIDE_MAP = Size(330, 250)
_LEAST_MEASURED_MAP = 200  # a lower map has no room for its words and measurements
_TALLEST_NARROW_PICTURE = 88
_TALLEST_ON_A_PHONE = 60
_SCROLL_BAR = 8
_MAGNIFIER = 16  # it stands beside the picture, so that it hides nothing
_LEAST_TITLE_WIDTH = 88
_BUTTON_WIDTH = 72
_LINE_HEIGHT = 1.25  # the theme's, as a share of the text's size


class CardPlan(NamedTuple):
    """A card, and how large it and its parts are."""

    due: Due
    words: str  # the card's sentences for this device
    is_first: bool  # none has been read, so it offers to turn them all off
    size: Size
    picture: Size
    text_size: float

    @property
    def is_wide(self) -> bool:
        return self.size.width >= _LEAST_WIDE


def _text_height(words: str, width: float, size: float) -> float:
    lines = textwrap.wrap(words, max(1, int(width / (size * fitting.PLAIN_LETTER))))
    return len(lines) * math.ceil(size * _LINE_HEIGHT)


def _words(seat: Seat[Any], card: Card) -> str:
    if card.on_a_phone and seat.device.is_small:
        return f"{card.text} {card.on_a_phone}"
    return card.text


def plan_card(seat: Seat[Any], due: Due, room: Size) -> CardPlan:
    """Return the plan of a card that fills the room's width, and takes no more than its height."""
    scale = seat.device.scale
    words = _words(seat, due.card)
    is_first = not reading.lessons_read(seat)
    inner = Size(room.width - 2 * _INSET, room.height - 2 * _INSET)
    buttons_width = _BUTTON_WIDTH * scale + _INSET
    if room.width >= _LEAST_WIDE:
        text_size = 17
        wanted = _WIDE_MAP if due.card.shows_map else _WIDE_PICTURE
        picture = Size(wanted.width, min(wanted.height, inner.height))
        text_width = inner.width - picture.width - _MAGNIFIER - buttons_width - 2 * _INSET
        words_height = 28 * scale + _text_height(words, text_width, text_size * scale)
        height = max(picture.height, words_height)
    else:
        text_size = 14 if seat.device.is_small or room.height < 220 else 16
        text_width = inner.width - _SCROLL_BAR
        words_height = _text_height(words, text_width, text_size * scale) + 4
        beside = buttons_width + (buttons_width if is_first else _LEAST_TITLE_WIDTH + _INSET)
        beside += _MAGNIFIER
        largest = _TALLEST_ON_A_PHONE if seat.device.is_small else _TALLEST_NARROW_PICTURE
        tallest = min(largest, (inner.width - beside) / 2)
        picture_height = max(theme.TARGET, min(tallest, inner.height - words_height))
        picture_width = max(theme.TARGET, min(2 * picture_height, inner.width - beside))
        picture = Size(picture_width, picture_height)
        height = picture.height + words_height
    size = Size(room.width, min(room.height, height + 2 * _INSET))
    return CardPlan(due, words, is_first, size, picture, text_size)


def _picture(seat: Seat[Any], card: Card, room: Size) -> ft.Control:
    """Return the card's picture, a tap on which enlarges it."""
    map, words = screens_of(seat.open_game.definition).map(seat.game)
    if card.shows_map and map:
        enlarge = partial(open_map, seat.device, map, words)
        if room.height >= _LEAST_MEASURED_MAP:
            picture = map_picture(map, words, *room, type_size=12)
        else:
            picture = map_thumbnail(map, *room)
    else:
        enlarge = partial(open_card, seat, card)
        picture = diagram_picture(card.diagram, *room)
    magnifier = ft.Container(icon(ft.Icons.ZOOM_IN, _MAGNIFIER, _LOOK.ink), right=0, bottom=0)
    centred = ft.Container(picture, width=room.width, height=room.height, alignment=CENTRE)
    width = room.width + _MAGNIFIER
    box = ft.Container(ft.Stack([centred, magnifier], width=width), width=width, height=room.height)
    return tappable(box, enlarge, label="Enlarge the picture")


def _buttons(seat: Seat[Any], plan: CardPlan) -> list[ft.Control]:
    width = _BUTTON_WIDTH * seat.device.scale
    dismiss = partial(reading.mark_read, seat, plan.due.id)
    got_it = button("Got it", dismiss, "gold", width=width)
    if not plan.is_first:
        return [got_it]
    turn_off = partial(reading.turn_off, seat)
    return [button("No lessons", turn_off, size=14, width=width, inset=2), got_it]


def lesson_card(seat: Seat[Any], plan: CardPlan) -> ft.Control:
    """Draw a card. Its sentences scroll if they must."""
    card = plan.due.card
    picture = _picture(seat, card, plan.picture)
    buttons = _buttons(seat, plan)
    sentences = text(plan.words, plan.text_size, _LOOK.ink)
    content: ft.Control
    if plan.is_wide:
        title = text(card.title, 20, _LOOK.ink, display=True)
        words = grow(scrolling(title, sentences, gap=2))
        at_the_foot = column(*buttons, horizontal_alignment=END)
        content = row(picture, words, at_the_foot, gap=12, vertical_alignment=END)
    else:
        between = grow()
        if not plan.is_first:  # its second button takes the title's place
            taken = plan.picture.width + _BUTTON_WIDTH * seat.device.scale + 4 * _INSET
            room = Size(plan.size.width - taken - _MAGNIFIER, plan.picture.height)
            between.content = boxed_text(card.title, *room, 17, _LOOK.ink, display=True)
        words_under = scrolling(ft.Container(sentences, padding=ft.Padding.only(right=_SCROLL_BAR)))
        words_under.scroll = ft.ScrollMode.ALWAYS  # the bar is the sign that there is more
        gap = 4 if plan.is_first else _INSET
        content = column(row(picture, between, *buttons, gap=gap), words_under, gap=4, expand=True)
    width, height = plan.size
    box = panel(content, _LOOK.fill, _INSET, width=width, height=height)
    box.theme = ft.Theme(scrollbar_theme=ft.ScrollbarTheme(thumb_color=_LOOK.ink, thickness=4))
    return group(box, identifier="lesson")
