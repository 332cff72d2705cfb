"""The place on a table screen where the lesson that is due appears.

A card covers nothing. A layout puts it under a part that scrolls, so that the card's coming and
going only shows less or more of that part. Whatever is planned to fit its room, such as the sheet,
leaves `kept_height` free. That never shrinks within a step, so nothing moves when a card is read.

A card stays until it is read, even if play moves on: one player may tap while another reads aloud.
"""

from functools import partial
from typing import Any

import flet as ft

from companion.engine.table.lessons import Due, first_due
from companion.ui.game_screens import screens_of
from companion.ui.lessons import reading
from companion.ui.lessons.card import CardPlan, lesson_card, plan_card
from companion.ui.reactive.live import Live, live, now, shared
from companion.ui.table.seat import Seat
from companion.ui.widgets.layout import Size, column

_GAP = 6  # above the card


class LessonSlot:
    """Shows one card at a time, in at most this `room`. Create it before what it makes way for."""

    def __init__(self, seat: Seat[Any], room: Live[Size]) -> None:
        self._seat = seat
        self._room = room
        self._screens = screens_of(seat.open_game.definition)
        self._on_show: Due | None = None
        self._step = seat.open_game.moment.step
        self._kept_height = 0.0
        self._played_at_last_card: int | None = None
        self._plan = shared(self._follow)

    def _follow(self) -> CardPlan | None:
        """Return the plan of the card to show now, if there is one, and keep room for it."""
        seat = self._seat
        step = seat.open_game.moment.step
        if step != self._step:
            self._step = step
            self._kept_height = 0
        self._on_show = self._to_show()
        if self._on_show is None:
            return None
        self._played_at_last_card = seat.open_game.played
        width, height = now(self._room)
        plan = plan_card(seat, self._on_show, Size(width, height - _GAP))
        self._kept_height = max(self._kept_height, plan.size.height + _GAP)
        return plan

    def _to_show(self) -> Due | None:
        """Return the lesson on show if it is still unread, or else the first that is due."""
        seat = self._seat
        if not (reading.wants_lessons(seat) and self._screens.has_room_for_lessons(seat.game)):
            return None
        read = reading.lessons_read(seat)
        lessons = self._screens.lessons
        if not seat.device.is_small:
            lessons = [lesson for lesson in lessons if not lesson.is_for_phones]
        due = first_due(lessons, seat.game, read)
        if self._on_show is None or self._on_show.id in read:
            return due
        if due and due.id == self._on_show.id:
            return due  # its example may have changed
        return self._on_show

    def is_showing(self) -> bool:
        """Return whether a card is on show."""
        return self._plan() is not None

    def kept_height(self) -> float:
        """Return the height that the tallest card of this step has taken, or 0 with no card."""
        return self._kept_height

    def briefly_kept_height(self) -> float:
        """Return `kept_height` until the first action after the cards are read, and then 0.

        This is for a layout that is arranged anew with each action.
        """
        if self._seat.open_game.played == self._played_at_last_card:
            return self._kept_height
        return 0

    def control(self) -> ft.Control:
        """Return the card, which takes no room while none is due."""
        return live(
            self._plan, partial(_card_if_due, self._seat), padding=ft.Padding.only(top=_GAP)
        )

    def under(self, part: ft.Control) -> ft.Control:
        """Return a part that expands and scrolls, with the card at its foot."""
        return column(part, self.control(), gap=0, expand=True)


def _card_if_due(seat: Seat[Any], plan: CardPlan | None) -> ft.Control | None:
    return lesson_card(seat, plan) if plan else None
