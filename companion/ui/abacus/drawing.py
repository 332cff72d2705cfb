"""An abacus as the real one stands: on each rod L1, L2, the free beads, L3 and L4."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import flet as ft
from flet import canvas

from companion.engine.rules.abacus import ROWS, Abacus
from companion.ui import theme
from companion.ui.abacus.beads import PAINT, rim, swatch
from companion.ui.widgets.labels import art, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, column, row

FREE = 0
ALONG = (1, 2, FREE, 3, 4)  # the groups of beads on a rod, from the left
LEAST_HEIGHT = 10 * theme.TARGET + 24  # at which every cell can be tapped

_WOOD, _ON_WOOD = "#6a4526", "#fdf1dc"
_PICTURES = {1: "broadsword", 2: "shield", 3: "magic-swirl", 4: "footprint"}
_MOST_DRAWN = 12  # past that, only the number grows
_ENDS = {1: -1, 4: 1}  # L1 and L4 are pushed against the frame


class Frame(NamedTuple):
    """The measurements of one abacus."""

    width: float
    height: float
    post: float = theme.TARGET  # the left one, which carries the rows' numbers

    @property
    def edge(self) -> float:
        return 4 if self.height < LEAST_HEIGHT + 8 else 7

    @property
    def rail(self) -> float:
        return 20 if self.height < LEAST_HEIGHT + 8 else max(25, self.height / 22)

    @property
    def pitch(self) -> float:
        """The height of a row."""
        return (self.height - self.rail - self.edge) / len(ROWS)

    @property
    def rod(self) -> float:
        return self.width - self.post - self.edge

    @property
    def figure(self) -> float:
        """The size of the number over a group, or 0 where the rods are too close for one."""
        return max(14, self.pitch / 3) if self.pitch >= 30 else 0

    def room(self, group: int) -> float:
        """The free beads get a little more, since they are often the whole row."""
        cell = max(self.rod / 5.4, min(theme.TARGET, self.rod / 5))
        return self.rod - 4 * cell if group == FREE else cell


def groups(abacus: Abacus, number: int) -> tuple[int, ...]:
    """The beads along one rod. An unlimited row shows no free ones."""
    return tuple(abacus.at(number, g) if g else abacus.free(number) or 0 for g in ALONG)


def bead_places(frame: Frame, counts: Sequence[int]) -> list[list[tuple[float, float]]]:
    """For each group, the left edge and the width of its beads, which crowd together to fit."""
    places, start = [], 0.0
    for group, many in zip(ALONG, counts, strict=True):
        room, drawn = frame.room(group), min(many, _MOST_DRAWN)
        step = min(frame.rod / 34, (room - 7) / max(drawn, 1))
        left = start + 2 + (room - 4 - drawn * step) * (_ENDS.get(group, 0) + 1) / 2
        places.append([(round(left + n * step, 1), round(step * 0.9, 1)) for n in range(drawn)])
        start += room
    return places


def rod(frame: Frame, counts: Sequence[int], colour: str) -> ft.Control:
    """A few paths, since a control for each bead would make the screen slow to open."""
    top = frame.figure * 1.15 + 2
    tall = frame.pitch - top - max(2, frame.pitch / 14)
    places = dict(zip(ALONG, bead_places(frame, counts), strict=True))
    free, held = places.pop(FREE), [bead for group in places.values() for bead in group]

    def path(beads: Iterable[tuple[float, float]], paint: ft.Paint) -> canvas.Path:
        return canvas.Path(
            [canvas.Path.Rect(x, top, wide, tall, border_radius=wide / 2) for x, wide in beads],
            paint=paint,
        )

    wire = ft.Paint(color=ft.Colors.OUTLINE, stroke_width=2)
    shapes: list[canvas.Shape] = [canvas.Line(0, top + tall / 2, frame.rod, top + tall / 2, wire)]
    if free:
        shapes.append(path(free, ft.Paint(color=ft.Colors.with_opacity(0.5, PAINT[colour]))))
    if held:
        shapes.append(path(held, ft.Paint(color=PAINT[colour])))
    if colour in ("white", "black", "yellow"):
        outline = ft.Paint(color=rim(colour), stroke_width=0.7, style=ft.PaintingStyle.STROKE)
        shapes.append(path([*free, *held], outline))
    return canvas.Canvas(shapes, width=frame.rod, height=frame.pitch)


def over_beads(frame: Frame, group: int, figure: ft.Control | None) -> ft.Container:
    """The stretch of a rod that belongs to one group, with its number above the beads."""
    return ft.Container(
        figure,
        width=frame.room(group),
        height=frame.pitch,
        padding=ft.Padding.symmetric(horizontal=4),
        alignment=ft.Alignment(_ENDS.get(group, 0), -1),
        border_radius=6,
    )


def row_number(frame: Frame, number: int, colour: str) -> ft.Control:
    """Level with its rod."""
    mark = swatch(str(number), colour, max(17, min(frame.pitch * 0.56, frame.post * 0.62)))
    level = ft.Padding.only(top=frame.figure * 0.8)
    return ft.Container(mark, width=frame.post, height=frame.pitch, alignment=CENTRE, padding=level)


def in_frame(frame: Frame, rods: Iterable[ft.Control], rows: Iterable[ft.Control]) -> ft.Control:
    """`rows` lie over the rods: each is a row's number, and then its five groups."""
    size = max(14, frame.rail * 0.56)

    def heading(group: int) -> ft.Control:
        picture = art(_PICTURES[group], size + 1, _ON_WOOD) if group else None
        words = text(f"L{group}" if group else "Free", size, _ON_WOOD, bold=True, fitted=True)
        return row(picture, words, gap=3, alignment=MIDDLE, width=frame.room(group))

    bands = (
        ft.Container(width=frame.room(group), bgcolor=theme.CARD if group in (2, 3) else None)
        for group in ALONG
    )
    inside = {"left": frame.post, "top": frame.rail, "width": frame.rod}
    layers: list[ft.Control] = [
        ft.Container(bgcolor=_WOOD, border_radius=12, width=frame.width, height=frame.height),
        ft.Container(
            row(*map(heading, ALONG), gap=0),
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
        column(*rods, gap=0, **inside),
        column(*rows, gap=0, top=frame.rail, width=frame.width),
    ]
    return ft.Stack(layers, width=frame.width, height=frame.height)


class StillAbacus(NamedTuple):
    """Only to be looked at, so it can be any size."""

    name: str
    abacus: Abacus
    colours: tuple[str, ...]

    def draw(self, width: float, height: float) -> ft.Control:
        frame = Frame(width, height, max(28, width / 11))
        counts = [groups(self.abacus, number) for number in ROWS]

        def figure(group: int, many: int) -> ft.Control:
            ink = theme.INK if group else theme.DIM
            shown = text(str(many), frame.figure, ink, bold=group != FREE, fitted=True)
            return over_beads(frame, group, shown if many and frame.figure else None)

        def line(number: int, held: tuple[int, ...], colour: str) -> ft.Control:
            return row(row_number(frame, number, colour), *map(figure, ALONG, held), gap=0)

        rods = (rod(frame, *each) for each in zip(counts, self.colours, strict=True))
        cells = "; ".join(f"row {b.row}, L{b.category}: {b.count}" for b in self.abacus.held())
        return ft.Semantics(
            content=in_frame(frame, rods, map(line, ROWS, counts, self.colours)),
            label=f"Abacus of {self.name}: {cells or 'all beads free'}",
            exclude_semantics=True,
            container=True,
        )
