"""Draws an abacus as the real one stands: on each rod L1, L2, the free beads, L3 and L4.

Each row of the abacus is one rod. L1 to L4 are the categories to which its beads can be moved:
offence, defence, spell and movement. The beads of one category on one rod are a "cell", and those
in no category are "free". A "group" is a cell or the free beads, known by its category or by FREE.

The picture has three layers, which `in_frame` stacks: the wooden frame, a canvas of beads for each
rod, and over those the rows of numbers. A screen on which cells can be tapped supplies its own top
layer. The fractions in this module only set the picture's proportions.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import flet as ft
from flet import canvas

from companion.engine.rules.abacus import DEFENCE, MOVEMENT, OFFENCE, ROWS, SPELL, Abacus
from companion.ui import theme
from companion.ui.abacus.beads import PAINT, rim, swatch
from companion.ui.widgets.labels import art, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, column, row

FREE = 0
ALONG = (OFFENCE, DEFENCE, FREE, SPELL, MOVEMENT)  # the groups on a rod, from the left
# The least height at which every cell can be tapped: ten rows, the top rail and the bottom edge.
LEAST_HEIGHT = 10 * theme.TARGET + 24

_WOOD = "#6a4526"
_ON_WOOD = "#fdf1dc"
_PICTURES = {OFFENCE: "broadsword", DEFENCE: "shield", SPELL: "magic-swirl", MOVEMENT: "footprint"}
_MOST_DRAWN = 12  # beads in a group; past that, only the number grows
# Where a group's beads lie in its room, from -1 (left) to 1: L1 and L4 are against the frame.
_ALIGNMENT = {OFFENCE: -1, DEFENCE: 0, FREE: 0, SPELL: 0, MOVEMENT: 1}
_OUTLINED_COLOURS = ("white", "black", "yellow")


class Frame(NamedTuple):
    """The measurements of one abacus."""

    width: float
    height: float
    post: float = theme.TARGET  # the width of the left post, which carries the rows' numbers

    @property
    def edge(self) -> float:
        """The thickness of the frame at the right and at the bottom."""
        return 4 if self.height < LEAST_HEIGHT + 8 else 7

    @property
    def rail(self) -> float:
        """The height of the top rail, which carries the groups' names."""
        return 20 if self.height < LEAST_HEIGHT + 8 else max(25, self.height / 22)

    @property
    def pitch(self) -> float:
        """The height of a row."""
        return (self.height - self.rail - self.edge) / len(ROWS)

    @property
    def rod(self) -> float:
        """The length of a rod."""
        return self.width - self.post - self.edge

    @property
    def figure(self) -> float:
        """The size of the number over a group, or 0 where the rods are too close for one."""
        return max(14, self.pitch / 3) if self.pitch >= 30 else 0

    def room(self, group: int) -> float:
        """Return the length of rod that a group has.

        The free beads get a little more, since they are often the whole row.
        """
        tappable_width = min(theme.TARGET, self.rod / 5)
        # Of 5.4 shares, each of the four cells has 1, and the free beads have 1.4.
        cell_width = max(self.rod / 5.4, tappable_width)
        return self.rod - 4 * cell_width if group == FREE else cell_width


def groups(abacus: Abacus, number: int) -> tuple[int, ...]:
    """Return the beads in each group along one rod. An unlimited row shows no free ones."""
    free = abacus.free(number) or 0
    return tuple(free if group == FREE else abacus.at(number, group) for group in ALONG)


def bead_places(frame: Frame, counts: Sequence[int]) -> list[list[tuple[float, float]]]:
    """Return, for each group, the left edge and width of each bead. They crowd together to fit."""
    places = []
    group_left = 0.0
    for group, beads in zip(ALONG, counts, strict=True):
        room = frame.room(group)
        drawn = min(beads, _MOST_DRAWN)
        # From one bead to the next: a 34th of the rod, or less if they would not fit.
        step = min(frame.rod / 34, (room - 7) / max(drawn, 1))
        spare = room - 4 - drawn * step
        first_left = group_left + 2 + spare * (_ALIGNMENT[group] + 1) / 2
        width = round(step * 0.9, 1)
        places.append([(round(first_left + n * step, 1), width) for n in range(drawn)])
        group_left += room
    return places


def rod(frame: Frame, counts: Sequence[int], colour: str) -> ft.Control:
    """Return one rod with its beads, given how many each group has.

    It is a few paths, since a control for each bead would make the screen slow to open.
    """
    top = frame.figure * 1.15 + 2
    bead_height = frame.pitch - top - max(2, frame.pitch / 14)
    places = dict(zip(ALONG, bead_places(frame, counts), strict=True))
    free = places.pop(FREE)
    in_cells = [bead for group in places.values() for bead in group]

    def path(beads: Iterable[tuple[float, float]], paint: ft.Paint) -> canvas.Path:
        return canvas.Path(
            [
                canvas.Path.Rect(x, top, width, bead_height, border_radius=width / 2)
                for x, width in beads
            ],
            paint=paint,
        )

    wire = ft.Paint(color=ft.Colors.OUTLINE, stroke_width=2)
    shapes: list[canvas.Shape] = [
        canvas.Line(0, top + bead_height / 2, frame.rod, top + bead_height / 2, wire)
    ]
    if free:
        shapes.append(path(free, ft.Paint(color=ft.Colors.with_opacity(0.5, PAINT[colour]))))
    if in_cells:
        shapes.append(path(in_cells, ft.Paint(color=PAINT[colour])))
    if colour in _OUTLINED_COLOURS:
        outline = ft.Paint(color=rim(colour), stroke_width=0.7, style=ft.PaintingStyle.STROKE)
        shapes.append(path([*free, *in_cells], outline))
    return canvas.Canvas(shapes, width=frame.rod, height=frame.pitch)


def over_beads(frame: Frame, group: int, figure: ft.Control | None) -> ft.Container:
    """Return the stretch of a rod that belongs to one group, with its number above the beads."""
    return ft.Container(
        figure,
        width=frame.room(group),
        height=frame.pitch,
        padding=ft.Padding.symmetric(horizontal=4),
        alignment=ft.Alignment(_ALIGNMENT[group], -1),
        border_radius=6,
    )


def row_number(frame: Frame, number: int, colour: str) -> ft.Control:
    """Return a row's numbered bead for the left post, level with its rod."""
    fitting_size = min(frame.pitch * 0.56, frame.post * 0.62)
    bead = swatch(str(number), colour, size=max(17, fitting_size))
    padding = ft.Padding.only(top=frame.figure * 0.8)
    return ft.Container(
        bead, width=frame.post, height=frame.pitch, alignment=CENTRE, padding=padding
    )


def _heading(frame: Frame, group: int) -> ft.Control:
    """Return a group's name and picture, for the top rail."""
    size = max(14, frame.rail * 0.56)
    if group == FREE:
        picture = None
        name = "Free"
    else:
        picture = art(_PICTURES[group], size + 1, _ON_WOOD)
        name = f"L{group}"
    label = text(name, size, _ON_WOOD, bold=True, fitted=True)
    return row(picture, label, gap=3, alignment=MIDDLE, width=frame.room(group))


def _band(frame: Frame, group: int) -> ft.Control:
    """Return the background of a group. Every other one is shaded, to tell them apart."""
    shade = theme.CARD if group in (DEFENCE, SPELL) else None
    return ft.Container(width=frame.room(group), bgcolor=shade)


def in_frame(frame: Frame, rods: Iterable[ft.Control], rows: Iterable[ft.Control]) -> ft.Control:
    """Return the whole abacus: the frame, the `rods` in it, and the `rows` over them.

    Each of the `rows` is a row's number, and then its five groups.
    """
    headings = [_heading(frame, group) for group in ALONG]
    bands = [_band(frame, group) for group in ALONG]
    layers: list[ft.Control] = [
        ft.Container(bgcolor=_WOOD, border_radius=12, width=frame.width, height=frame.height),
        ft.Container(
            row(*headings, gap=0),
            bgcolor=_WOOD,
            left=frame.post,
            height=frame.rail,
            border_radius=12,
        ),
        ft.Container(
            row(*bands, gap=0),
            bgcolor=theme.PAGE,
            left=frame.post,
            top=frame.rail,
            height=len(ROWS) * frame.pitch,
            border_radius=5,
        ),
        column(*rods, gap=0, left=frame.post, top=frame.rail, width=frame.rod),
        column(*rows, gap=0, top=frame.rail, width=frame.width),
    ]
    return ft.Stack(layers, width=frame.width, height=frame.height)


def _still_count(frame: Frame, group: int, beads: int) -> ft.Control:
    """Return the number over a group, which is blank if it is 0 or there is no room for it."""
    if beads == 0 or frame.figure == 0:
        return over_beads(frame, group, None)
    is_cell = group != FREE
    ink = theme.INK if is_cell else theme.DIM
    return over_beads(frame, group, text(str(beads), frame.figure, ink, bold=is_cell, fitted=True))


class StillAbacus(NamedTuple):
    """An abacus that is only to be looked at, so it can be drawn at any size."""

    name: str
    abacus: Abacus
    colours: tuple[str, ...]

    def draw(self, width: float, height: float) -> ft.Control:
        frame = Frame(width, height, post=max(28, width / 11))
        rods = []
        rows = []
        for number, colour in zip(ROWS, self.colours, strict=True):
            counts = groups(self.abacus, number)
            rods.append(rod(frame, counts, colour))
            numbers = [
                _still_count(frame, group, beads)
                for group, beads in zip(ALONG, counts, strict=True)
            ]
            rows.append(row(row_number(frame, number, colour), *numbers, gap=0))
        cells = "; ".join(
            f"row {beads.row}, L{beads.category}: {beads.count}"
            for beads in self.abacus.filled_cells()
        )
        return ft.Semantics(
            content=in_frame(frame, rods, rows),
            label=f"Abacus of {self.name}: {cells or 'all beads free'}",
            exclude_semantics=True,
            container=True,
        )
