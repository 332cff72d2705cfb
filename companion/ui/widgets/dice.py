"""Dice, drawn face by face."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.rules.events import Rolled, Throw, Thrown
from companion.ui import theme
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import CENTRE, column, flow, grow, row

# Cells of a three by three grid.
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8)}
_PIPS[6] = (0, 2, 3, 5, 6, 8)


def _face(face: int, sides: int, size: float) -> ft.Container:
    content: ft.Control
    if sides == 6:
        pip = size * 0.18
        content = ft.Stack(
            [
                ft.Container(
                    width=pip,
                    height=pip,
                    border_radius=pip,
                    bgcolor=theme.BADGE_INK,
                    left=size * (0.24 + cell % 3 * 0.26) - pip / 2 - 1,
                    top=size * (0.24 + cell // 3 * 0.26) - pip / 2 - 1,
                )
                for cell in _PIPS[face]
            ]
        )
    else:
        numeral = text(str(face), size / 2, theme.BADGE_INK, bold=True, fitted=True)
        # Whatever shows a face also names it.
        unspoken = ft.Semantics(content=numeral, exclude_semantics=True)
        content = ft.Container(unspoken, alignment=CENTRE)
    return ft.Container(
        content,
        width=size,
        height=size,
        bgcolor="#fbf8f1",
        border_radius=size / 5,
        border=theme.edge(ft.Colors.OUTLINE),
    )


def die(face: int, sides: int = 6, size: float = 36) -> ft.Control:
    return ft.Semantics(
        content=_face(face, sides, size), label=f"Rolled {face}", exclude_semantics=True
    )


class MixedDice(NamedTuple):
    """Dice of different kinds, thrown for one purpose."""

    purpose: str
    dice: tuple[tuple[int, int], ...]  # sides and face


def mixed_result(thrown: MixedDice, roomy: bool) -> ft.Control:
    faces = [die(face, sides, 34 if roomy else 24) for sides, face in thrown.dice]
    return flow(*faces, text(thrown.purpose, 14, theme.DIM, lines=1), gap=4)


def roll_result(rolled: Rolled, size: float) -> ft.Control:
    colour = theme.INK if rolled.need is None else theme.GOOD if rolled.succeeded else theme.BAD
    said_already = rolled.purpose == f"1{rolled.verdict}"  # "1d20" under "D20"
    words = column(
        text(rolled.verdict.capitalize(), size + 1, colour, bold=True),
        None if said_already else text(rolled.purpose, 13, theme.DIM, lines=2),
        gap=0,
    )
    faces = [die(face, rolled.sides, max(34, size * 2.2)) for face in rolled.faces]
    return row(faces[0], grow(words)) if len(faces) == 1 else column(flow(*faces, gap=4), words)


def thrown_result(thrown: Thrown, roomy: bool) -> ft.Control:
    """Each face beside what it needed, and the outcome. A failed die is dimmed."""
    size = 26 if roomy else 20

    def one(throw: Throw) -> ft.Control:
        face = _face(throw.face, 6, size)
        face.opacity = 1 if throw.succeeded else 0.5
        need = text(throw.needed, 12, theme.DIM)
        return row(face, need, gap=2, tight=True)

    good = thrown.throws[-1].succeeded or sum(t.succeeded for t in thrown.throws) > 1
    words = text(thrown.verdict.capitalize(), 14, theme.GOOD if good else theme.DIM, bold=True)
    subject = text(thrown.subject, 13, theme.DIM, lines=1)
    dice = row(*map(one, thrown.throws), gap=6, tight=True)
    if roomy:
        content: ft.Control = column(subject, flow(dice, words, gap=6), gap=2)
    else:
        content = row(dice, words, grow(subject), gap=6)
    return ft.Semantics(content=content, label=thrown.line(), exclude_semantics=True)


def die_pad(sides: int, tap: Callable[[int], object], size: float = 52) -> ft.Control:
    """For telling the app what a real die shows."""
    keys = (
        tappable(_face(face, sides, size), partial(tap, face), label=f"Die shows {face}")
        for face in range(1, sides + 1)
    )
    return flow(*keys, gap=6)
