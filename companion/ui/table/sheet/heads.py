"""The towers above the sheet: a head over each one's columns, or a strip to choose one from."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import bind, live
from companion.ui.table.seat import Seat
from companion.ui.table.sheet.cells import first_that_fits
from companion.ui.table.sheet.model import Sheet
from companion.ui.table.sheet.places import Places
from companion.ui.table.sheet.plan import GAP
from companion.ui.table.tower_list import TowerFace, TowerKey
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import (
    CENTRE,
    CENTRED,
    MIDDLE,
    Size,
    column,
    grow,
    in_rows,
    row,
    scrolling,
)

_CORNER_WIDTH = 200
_ALL_IN_SIGHT = "Every tower's roll is below. Hold a tower for its details."


def _is_upright_phone(seat: Seat[Any]) -> bool:
    return seat.device.layout == "phone" and not seat.device.on_its_side


def _readiness(face: TowerFace) -> list[str]:
    """Return the ways to write a tower's range and what it has left, the longest first."""
    in_full = " · ".join(part for part in (face.reach, face.state) if part)
    if not face.shots:
        return [in_full, face.state if face.spent else face.reach or face.state]
    return [in_full, f"{face.reach} ×{face.shots}", f"{face.reach}×{face.shots}"]


def _content(key: TowerKey, face: Callable[[], TowerFace], size: Size, scale: float) -> ft.Control:
    """Show the portrait above the words, or beside them where the head is wide and low."""
    is_beside = size.height < 110 and size.width >= size.height + 84 * scale
    has_name = is_beside or size.height >= 40 + 40 * scale
    if is_beside:
        portrait_size = min(64, size.height - 8)
        room = size.width - portrait_size - 12
    else:
        portrait_size = size.height - 6 - (2 if has_name else 1) * 17.5 * scale
        portrait_size = min(portrait_size, size.width - 4)
        room = size.width - 4
    is_tall = size.height >= (70 if is_beside else 100)
    type_size = 17 if room >= 130 * scale and is_tall else 14
    if not is_beside and type_size > 14:
        portrait_size -= 8 * scale

    def spoken() -> str:
        shown = face()
        parts = [shown.reach, shown.state, shown.owner]
        return " ".join(part for part in (parts if has_name else [shown.name, *parts]) if part)

    picture = ft.Container(key.portrait(portrait_size))
    bind(picture, opacity=lambda: 0.5 if face().spent else 1)
    name = None
    if has_name:
        name = text(
            lambda: face().name,
            type_size,
            lambda: theme.DIM if face().spent else theme.INK,
            bold=True,
            lines=1,
        )
    readiness_size = type_size * scale if room >= 56 * scale else type_size
    readiness = text(
        lambda: first_that_fits(_readiness(face()), room, readiness_size * 0.95),
        readiness_size,
        lambda: face().colour,
        bold=True,
        lines=1,
        fitted=True,
        semantics_label=spoken,
    )
    if is_beside:
        words = ft.Container(column(name, readiness, gap=0), expand=True, expand_loose=True)
        return row(picture, words, gap=6, alignment=MIDDLE)
    return column(picture, name, readiness, gap=0, alignment=MIDDLE, horizontal_alignment=CENTRED)


def _head(seat: Seat[Any], sheet: Sheet, places: Places, key: TowerKey, size: Size) -> ft.Control:
    """Draw one tower, or say in its place that it has gone."""
    whole = places.plan.whole
    # A phone's sheet is whole in some turns only. A tap from habit must then mark or open nothing.
    is_tapped_from_habit = whole and _is_upright_phone(seat)

    def face() -> TowerFace:
        return places.faces[key.id]

    def goes_to_the_game() -> bool:
        may_mark = whole and not is_tapped_from_habit
        return sheet.asks_for_towers() or (may_mark and sheet.marks_towers())

    def tap() -> object:
        if goes_to_the_game():
            return sheet.towers.tap(key.id)
        if is_tapped_from_habit:
            seat.device.say(_ALL_IN_SIGHT)
            return None
        if whole:
            return sheet.towers.details(key.id)
        sheet.in_view.set(key.id)
        return None

    def is_chosen() -> bool:
        if whole or sheet.asks_for_towers():
            return face().chosen
        return sheet.in_view() == key.id

    def draw(stands: bool) -> ft.Control:
        if not stands:
            return ft.Container(note(f"{key.letter} is gone", centred=True), alignment=CENTRE)
        return card_button(
            _content(key, face, size, seat.device.scale),
            tap,
            is_chosen,
            hold=partial(sheet.towers.details, key.id),
            identifier=key.id,
            meaning=lambda: (goes_to_the_game(), face().meaning),
            fixed=True,
            padding=0,
            bgcolor=theme.PANEL if whole else theme.CARD,
        )

    return live(lambda: key.id in places.faces, draw, width=size.width, height=size.height)


def _over_the_columns(
    seat: Seat[Any], sheet: Sheet, places: Places, head: Callable[[TowerKey, Size], ft.Control]
) -> ft.Control:
    """Set each head over its tower's columns. Any purses go in the corner that they leave."""
    plan = places.plan

    def size_of(key: TowerKey) -> Size:
        return Size(len(key.ways) * (plan.head.width + GAP) - GAP, plan.head.height)

    lines = [
        row(*(head(key, size_of(key)) for key in line), gap=GAP)
        for line in plan.in_lines(places.towers)
    ]
    corner = None
    if plan.creep_width >= _CORNER_WIDTH and not _is_upright_phone(seat):
        corner = ft.Container(scrolling(sheet.towers.above()), width=_CORNER_WIDTH)
    over_the_cells = column(*lines, gap=GAP, width=plan.cells_width)
    return row(corner, grow(), over_the_cells, gap=0, height=plan.heads_height)


def heads(seat: Seat[Any], sheet: Sheet, places: Places) -> ft.Control | None:
    """Return the towers, as the sheet's plan has them."""
    plan = places.plan
    if not places.towers:
        return None
    head = partial(_head, seat, sheet, places)
    if plan.whole:
        return _over_the_columns(seat, sheet, places, head)
    chips = [head(key, plan.head) for key in places.towers]
    lines = round(plan.heads_height / plan.head.height)
    strip = column(*in_rows(chips, ceil(len(chips) / lines), gap=GAP), gap=GAP)
    strip.horizontal_alignment = ft.CrossAxisAlignment.START
    return row(strip, scroll=ft.ScrollMode.AUTO)
