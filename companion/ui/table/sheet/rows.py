"""A creep's row: its portrait, health and tags, then its move, its toggles and its cells."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import bind, each, live, shared
from companion.ui.table.portrait import portrait
from companion.ui.table.seat import Seat
from companion.ui.table.sheet.cells import Aim, CellPlace, cell_button, first_that_fits
from companion.ui.table.sheet.model import CreepFace, Sheet, Toggle
from companion.ui.table.sheet.places import Places
from companion.ui.table.sheet.plan import GAP, Plan
from companion.ui.table.tower_list import TowerKey
from companion.ui.table.unit_card import Tag, health_bar, health_figures, tag_row
from companion.ui.theme import TARGET
from companion.ui.widgets.buttons import button, tappable
from companion.ui.widgets.labels import art, note, text
from companion.ui.widgets.layout import CENTRED, MIDDLE, column, grow, row

_HOW_TO_HIT = "Tap the roll that succeeded. Hold a row for its details."
_INSET = 2  # between a row's edge and what is in it
_WORD_WIDTH = 30  # what a toggle's word adds to its width


def _has_words(plan: Plan, scale: float) -> bool:
    """Return whether there is room for the last toggle's word, in place of its picture."""
    return plan.creep_width >= 220 * scale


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
    size = 16 if room < 130 * scale else 19
    if is_large:
        size = 25

    def tags() -> tuple[Tag, ...]:
        captions = face().move.captions
        if with_move and captions:
            return (Tag(captions[0], short=captions[-1]), *face().tags)
        return face().tags

    # A screen reader has the name from the portrait.
    name = text(as_built.name, size - 1, bold=True, lines=1, expand=True, semantics_label="")
    move = None
    if with_move:
        move = text(lambda: face().move.distance, size + 1, bold=True, lines=1)
    top = row(name, move, gap=2)
    health = health_figures(face, size)
    beside_health = room - (len(f"{as_built.most}/{as_built.most}") * size * 0.6 + 6) * scale
    if not three_lines:
        chips = live(tags, partial(tag_row, beside_health, 14 * scale), expand=True)
        return column(top, row(health, chips, gap=6), gap=0)
    bar = health_bar(face, min(beside_health, 200))
    chips = live(tags, partial(tag_row, room, 14 * scale))
    return column(top, row(health, bar, gap=6), chips, gap=0)


def _creep(face: Callable[[], CreepFace], room: float, height: float, scale: float) -> ft.Control:
    """Show the creep itself. Its move has a column of its own where there is room."""
    as_built = face()
    portrait_size = max(36, min(height, room * 0.28))
    spoken_name = f"{as_built.name} #{as_built.number}"
    picture = portrait(as_built.appearance, str(as_built.number), portrait_size, spoken_name)
    room -= portrait_size + 6
    move = None
    if room >= 170 * scale:
        move_width = min(110, max(56 * scale, room * 0.26))
        move = _move_column(face, move_width, height, scale)
        room -= move_width + 6
    details = _details(face, room, height, scale, with_move=move is None)
    return row(picture, grow(details), move, gap=6)


def _toggles(
    sheet: Sheet, creep_id: str, face: Callable[[], CreepFace], plan: Plan, scale: float
) -> ft.Control:
    """Show the creep's toggles. Each takes its room from the creep, so that no cell moves."""
    number = face().number

    def keys() -> list[tuple[str, str]]:
        toggles = face().toggles
        worded = toggles[-1] if toggles and _has_words(plan, scale) else None
        return [(toggle.key, toggle.word if toggle is worded else "") for toggle in toggles]

    def draw(key_and_word: tuple[str, str]) -> ft.Control:
        key, word = key_and_word

        def toggle() -> Toggle:
            return next(toggle for toggle in face().toggles if toggle.key == key)

        def picture() -> theme.Picture:
            return ft.Icons.CHECK if toggle().on else toggle().picture

        return button(
            (lambda: f"{word}!" if toggle().on else word) if word else "",
            partial(sheet.toggle, creep_id, key),
            lambda: "solid" if toggle().on else "outline",
            picture=None if word else picture,
            name=lambda: f"{toggle().name}, #{number}",
            selected=lambda: toggle().on,
            width=(TARGET + _WORD_WIDTH) * scale if word else TARGET,
            height=min(76, plan.row.height - 2 * _INSET),
            radius=10,
            size=14,
            inset=2,
            fixed=True,
        )

    return each(row(gap=GAP), keys, draw)


class _Cells:
    """The cells of one row: every tower's, or those of the tower that is in view."""

    def __init__(self, seat: Seat[Any], sheet: Sheet, places: Places, creep_id: str) -> None:
        self._places = places
        self._scale = seat.device.scale
        aims: list[Callable[[], Aim | None]]
        if places.plan.whole:
            aims = [partial(self._aim, key, way) for key in places.towers for way in key.ways]
        else:
            most_ways = max((len(key.ways) for key in places.towers), default=0)
            aims = [partial(self._aim_in_view, index) for index in range(most_ways)]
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
        height = plan.row.height - 2 * _INSET
        # Each is placed by its left edge, so that a blank one moves no other.
        cells: list[ft.Control] = []
        for index, place in enumerate(self.all):
            cell = cell_button(place, number, self._width, height, self._scale)
            cells.append(bind(ft.Container(cell), left=partial(self._left, index)))
        return ft.Stack(cells, width=plan.cells_width, height=height)

    def _left(self, index: int) -> float:
        return index * (self._width() + GAP)


def creep_row(seat: Seat[Any], sheet: Sheet, places: Places, creep_id: str) -> ft.Control:
    """Draw a living creep's row. Its name, number and portrait are read once."""
    plan = places.plan
    scale = seat.device.scale
    face = shared(partial(sheet.face, creep_id))
    number = face().number
    height = plan.row.height - 2 * _INSET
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
    if face().toggles and _has_words(plan, scale):
        room -= (TARGET + _WORD_WIDTH) * scale - TARGET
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
    toggles = _toggles(sheet, creep_id, face, plan, scale)
    content = row(creep, toggles, cells.draw(number), gap=GAP)
    box = ft.Container(content, border_radius=12, padding=ft.Padding(_INSET, _INSET, 0, _INSET))
    return bind(box, bgcolor=lambda: theme.RAISED if face().marked else theme.CARD)


def empty_row(seat: Seat[Any], number: int) -> ft.Control:
    """Show how the creep with this number left, in the place that it keeps until the step ends."""
    sign = seat.gone.get(number)
    picture = art(sign.icon, 24, theme.DIM) if sign else None
    caption = note(sign.text if sign else f"#{number} is gone", lines=2)
    caption.expand = True
    caption.expand_loose = True
    return ft.Container(
        row(picture, caption, alignment=MIDDLE),
        border=theme.edge(theme.LINE),
        border_radius=12,
        padding=4,
    )
