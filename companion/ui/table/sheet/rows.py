"""A creep's row: its portrait, health and tags, then its move, its toggles and its cells."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Tap, bind, each, live, shared
from companion.ui.table.health import health_bar, health_figures
from companion.ui.table.portrait import portrait
from companion.ui.table.seat import Seat
from companion.ui.table.sheet.cells import Aim, CellPlace, cell_button, first_that_fits
from companion.ui.table.sheet.model import CreepFace, Sheet, Toggle
from companion.ui.table.sheet.places import Places
from companion.ui.table.sheet.plan import GAP, TOGGLE_WIDTH
from companion.ui.table.tags import Tag, tag_row
from companion.ui.table.tower_list import TowerKey
from companion.ui.theme import LOOKS
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import art, icon, note, text
from companion.ui.widgets.layout import CENTRE, CENTRED, MIDDLE, column, grow, pad, row

_HOW_TO_HIT = "Tap the roll that succeeded. Hold a row for its details."
_INSET = 2  # between a row's edge and what is in it
_LARGE_TOGGLE = 1.4  # how much larger a toggle's words are where there is room
_TALLEST_TOGGLE = 100
_TALL_ROW = 240  # from this height, a creep's portrait stands above its name
_BELOW_THE_PORTRAIT = 104


def _move_column(
    face: Callable[[], CreepFace], width: float, height: float, scale: float
) -> ft.Control:
    def captions() -> tuple[str, ...]:
        return face().move.captions or ("move",)

    lines = 2 if height >= 76 * scale else 1
    tight = ft.TextStyle(height=1.05)
    size = min(height * 0.44, width * 0.42)
    figure = text(lambda: face().move.distance, size, bold=True, lines=1, fitted=True, style=tight)
    caption = note(
        lambda: first_that_fits(captions(), width, 14 * scale, lines),
        14 * scale,
        fitted=True,
        lines=lines,
        centred=True,
        style=tight,
        semantics_label=lambda: captions()[0],
    )
    return column(figure, caption, gap=0, width=width, horizontal_alignment=CENTRED)


def _details(
    face: Callable[[], CreepFace], room: float, height: float, scale: float, *, with_move: bool
) -> ft.Control:
    """Show the name, the health and the tags, in two lines or three. The move may join them."""
    as_built = face()
    three_lines = height >= 70 * scale
    is_large = height >= 100 * scale and room >= 180 * scale
    size = (16 if room < 130 * scale else 19) * scale
    if is_large:
        size = 25 * scale
    size = min(size, height / (3.7 if three_lines else 2.7))

    def tags() -> tuple[Tag, ...]:
        captions = face().move.captions
        if with_move and captions and face().move.is_notable:
            return (Tag(captions[0], short=captions[-1]), *face().tags)
        return face().tags

    # A screen reader has the name from the portrait.
    name = text(as_built.name, size - 1, bold=True, lines=1, fitted=True, semantics_label="")
    name.expand = True
    move = None
    if with_move:
        move = text(lambda: face().move.distance, size + 1, bold=True, lines=1, fitted=True)
    top = row(name, move, gap=4)
    health = health_figures(face, size, fitted=True)
    beside_health = room - (len(f"{as_built.most}/{as_built.most}") * size * 0.6 + 6)
    if not three_lines:
        chips = live(tags, partial(tag_row, beside_health, 14 * scale), expand=True)
        return column(top, row(health, chips, gap=6), gap=0)
    bar = health_bar(face, min(beside_health, 200))
    chips = live(tags, partial(tag_row, room, 14 * scale))
    return column(top, row(health, bar, gap=6), chips, gap=0)


def _creep(face: Callable[[], CreepFace], room: float, height: float, scale: float) -> ft.Control:
    """Show the creep itself. Its move has a column of its own where there is room."""
    as_built = face()
    spoken_name = f"{as_built.name} #{as_built.number}"
    if height >= _TALL_ROW:
        size = min(height - _BELOW_THE_PORTRAIT - 12, room * 0.55)
        large = portrait(as_built.appearance, str(as_built.number), size, spoken_name)
        top = row(large, _move_column(face, min(130, room - size - 14), size, scale), gap=6)
        below = _details(face, room - 8, _BELOW_THE_PORTRAIT, scale, with_move=False)
        return ft.Container(column(top, below, gap=4, alignment=MIDDLE), padding=4)
    portrait_size = max(36, min(height, room * 0.28))
    picture = portrait(as_built.appearance, str(as_built.number), portrait_size, spoken_name)
    room -= portrait_size + 6
    move = None
    if room >= 170 * scale:
        move_width = min(110, max(56 * scale, room * 0.26))
        move = _move_column(face, move_width, height, scale)
        room -= move_width + 6
    details = _details(face, room, height, scale, with_move=move is None)
    return row(picture, grow(details), move, gap=6)


def _toggle_button(
    toggle: Callable[[], Toggle], number: int, tap: Tap, height: float, scale: float
) -> ft.Control:
    """Draw a toggle as its words. While it is on it shows a tick above them."""
    as_built = toggle()

    def look() -> theme.Look:
        return LOOKS["solid" if toggle().on else "outline"]

    tight = ft.TextStyle(height=1)
    words = text(
        as_built.words,
        14 * scale,
        lambda: look().ink,
        fitted=True,
        lines=2,
        centred=True,
        style=tight,
        semantics_label="",
    )
    tick = icon(ft.Icons.CHECK, 24 if height >= 70 * scale else 15, LOOKS["solid"].ink)
    bind(tick, visible=lambda: toggle().on)
    where = None
    if as_built.where and height >= 48 * scale:
        where = note(as_built.where, 14, fitted=True, lines=1, style=tight, semantics_label="")
        bind(where, visible=lambda: not toggle().on)
    content = column(tick, words, where, gap=0, horizontal_alignment=CENTRED)
    width = round(TOGGLE_WIDTH * scale)
    box = ft.Container(content, width=width, height=height, border_radius=10, alignment=CENTRE)
    bind(box, bgcolor=lambda: look().fill, border=lambda: theme.edge(look().edge))
    name = f"{as_built.name}, #{number}"
    return tappable(box, tap, label=name, selected=lambda: toggle().on, fixed=True)


def _toggles(
    sheet: Sheet,
    creep_id: str,
    face: Callable[[], CreepFace],
    *,
    room_for: int,
    height: float,
    scale: float,
) -> ft.Control:
    """Show the creep's toggles. Any beyond `room_for` take from the creep, so no cell moves."""

    def width() -> float:
        places = max(room_for, len(face().toggles))
        return max(0, places * (round(TOGGLE_WIDTH * scale) + GAP) - GAP)

    def while_off() -> list[Toggle]:
        return [toggle._replace(on=False) for toggle in face().toggles]

    def draw(built_for: Toggle) -> ft.Control:
        def toggle() -> Toggle:
            return next(toggle for toggle in face().toggles if toggle.key == built_for.key)

        tap = partial(sheet.toggle, creep_id, built_for.key)
        return _toggle_button(toggle, face().number, tap, height, scale)

    holder = row(gap=GAP, alignment=ft.MainAxisAlignment.END)
    return each(bind(holder, width=width), while_off, draw)


class _GridPlace(NamedTuple):
    line: int
    column: int


class _Cells:
    """The cells of one row: every tower's, or those of the tower that is in view."""

    def __init__(self, seat: Seat[Any], sheet: Sheet, places: Places, creep_id: str) -> None:
        self._places = places
        aims: list[Callable[[], Aim | None]] = []
        self._grid: list[_GridPlace] = []
        if places.plan.whole:
            for line, towers in enumerate(places.plan.in_lines(places.towers)):
                in_line = [partial(self._aim, key, way) for key in towers for way in key.ways]
                aims += in_line
                self._grid += [_GridPlace(line, index) for index in range(len(in_line))]
        else:
            for index in range(max((len(key.ways) for key in places.towers), default=0)):
                aims.append(partial(self._aim_in_view, index))
                self._grid.append(_GridPlace(0, index))
        self.all = [CellPlace(seat, sheet, creep_id, aim) for aim in aims]

    def _aim(self, tower: TowerKey, way: str) -> Aim | None:
        return Aim(tower, way) if tower.id in self._places.faces else None

    def _aim_in_view(self, index: int) -> Aim | None:
        tower = self._places.tower_in_view()
        if tower is None or index >= len(tower.ways):
            return None
        return self._aim(tower, tower.ways[index])

    def _width(self) -> float:
        plan = self._places.plan
        if plan.whole:
            return plan.head.width
        tower = self._places.tower_in_view()
        ways = len(tower.ways) if tower else 1
        return (plan.cells_width + GAP) // ways - GAP

    def draw(self, number: int) -> ft.Control | None:
        if not self.all:
            return None
        plan = self._places.plan
        lines = max(1, len(plan.lines))
        all_lines = plan.row.height - plan.above_cells
        pitch = all_lines / lines
        height = pitch - 2 * _INSET
        # Each has a position of its own, so that a blank one moves no other.
        cells: list[ft.Control] = []
        for place, (line, index) in zip(self.all, self._grid, strict=True):
            cell = cell_button(place, number, self._width, height, plan.scale, lettered=lines > 1)
            holder = ft.Container(cell, top=line * pitch)
            cells.append(bind(holder, left=partial(self._left, index)))
        return ft.Stack(cells, width=plan.cells_width, height=all_lines - 2 * _INSET)

    def _left(self, index: int) -> float:
        return index * (self._width() + GAP)


def creep_row(seat: Seat[Any], sheet: Sheet, places: Places, creep_id: str) -> ft.Control:
    """Draw a living creep's row. Its name, number and portrait are read once."""
    plan = places.plan
    scale = plan.scale
    face = shared(partial(sheet.face, creep_id))
    number = face().number
    height = (plan.above_cells or plan.row.height) - 2 * _INSET
    cells = _Cells(seat, sheet, places, creep_id)
    # With one tower in view, the creep is as good to tap as its first cell.
    first_cell = cells.all[0] if cells.all and not plan.whole else None

    def tap() -> object:
        if first_cell and first_cell.shown().aim:
            return first_cell.tap()
        if not cells.all:
            return sheet.details(creep_id)
        seat.device.say(_HOW_TO_HIT)
        return None

    room = plan.creep_width - 2 * _INSET
    toggle_scale = scale
    for_large_toggles = plan.toggles * TOGGLE_WIDTH * scale * (_LARGE_TOGGLE - 1)
    if room - for_large_toggles >= 306 * scale and height >= 64 * scale:
        toggle_scale *= _LARGE_TOGGLE
        room -= for_large_toggles
    creep = tappable(
        ft.Container(_creep(face, room, height, scale), height=height, bgcolor=theme.CLEAR),
        tap,
        hold=partial(sheet.details, creep_id),
        meaning=lambda: first_cell and first_cell.shown().meaning,
        repeats=lambda: first_cell is not None and first_cell.shown().cell.repeats,
        fixed=True,
        identifier=f"creep-{number}",
        selected=lambda: True if face().marked else None,
        expand=True,
    )
    toggles = _toggles(
        sheet,
        creep_id,
        face,
        # With room to spare, every row's move stands in one column.
        room_for=plan.toggles if room >= 200 * scale else 0,
        height=min(height, _TALLEST_TOGGLE),
        scale=toggle_scale,
    )
    content: ft.Control
    if plan.above_cells:
        above = ft.Container(row(creep, toggles, gap=GAP), padding=pad(_INSET, 0))
        content = column(above, row(cells.draw(number), alignment=MIDDLE), gap=2 * _INSET)
        padding = pad(0, _INSET)
    else:
        content = row(creep, toggles, cells.draw(number), gap=GAP)
        padding = ft.Padding(_INSET, _INSET, 0, _INSET)
    box = ft.Container(content, border_radius=12, padding=padding)
    return bind(box, bgcolor=lambda: theme.RAISED if face().marked else theme.CARD)


def empty_row(seat: Seat[Any], number: int) -> ft.Control:
    """Show how the creep with this number left, in the place that it keeps until the step ends."""
    sign = seat.gone.get(number)
    picture = art(sign.icon, 24, theme.DIM) if sign else None
    caption = note(sign.text if sign else f"#{number} is free", lines=2)
    caption.expand = True
    caption.expand_loose = True
    return ft.Container(
        row(picture, caption, alignment=MIDDLE),
        border=theme.edge(theme.LINE),
        border_radius=12,
        padding=4,
    )
