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

# The pips of each face, as cells of a three by three grid that is numbered row by row.
_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


def _pip(cell: int, die_size: float) -> ft.Control:
    down, across = divmod(cell, 3)
    size = die_size * 0.18
    return ft.Container(
        width=size,
        height=size,
        border_radius=size,
        bgcolor=theme.BADGE_INK,
        # The pips' centres are at 24%, 50% and 76% of the die. Its border takes 1.
        left=die_size * (0.24 + across * 0.26) - size / 2 - 1,
        top=die_size * (0.24 + down * 0.26) - size / 2 - 1,
    )


def _face(face: int, sides: int, size: float) -> ft.Container:
    """Draw a d6's face in pips, and any other in figures.

    A screen reader passes over it, so whatever shows a face must also name it.
    """
    content: ft.Control
    if sides == 6:
        content = ft.Stack([_pip(cell, size) for cell in _PIPS[face]])
    else:
        numeral = text(str(face), size / 2, theme.BADGE_INK, bold=True, fitted=True)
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
    """Draw a die that has been rolled."""
    return ft.Semantics(
        content=_face(face, sides, size), label=f"Rolled {face}", exclude_semantics=True
    )


class MixedDice(NamedTuple):
    """Dice of different kinds, thrown for one purpose."""

    purpose: str
    dice: tuple[tuple[int, int], ...]  # sides and face


def mixed_result(thrown: MixedDice, roomy: bool) -> ft.Control:
    """Draw each of the dice, and then what they were for."""
    size = 34 if roomy else 24
    faces = [die(face, sides, size) for sides, face in thrown.dice]
    return flow(*faces, text(thrown.purpose, 14, theme.DIM, lines=1), gap=4)


def _verdict_colour(rolled: Rolled) -> str:
    if rolled.need is None:
        return theme.INK
    return theme.GOOD if rolled.succeeded else theme.BAD


def roll_result(rolled: Rolled, size: float) -> ft.Control:
    """Draw a roll's dice, its verdict and its purpose. `size` is that of the text."""
    verdict = text(rolled.verdict.capitalize(), size + 1, _verdict_colour(rolled), bold=True)
    purpose = None
    if rolled.purpose != f"1{rolled.verdict}":  # "1d20" would add nothing under "D20"
        purpose = text(rolled.purpose, 13, theme.DIM, lines=2)
    caption = column(verdict, purpose, gap=0)
    faces = [die(face, rolled.sides, size=max(34, size * 2.2)) for face in rolled.faces]
    if len(faces) == 1:
        return row(faces[0], grow(caption))
    return column(flow(*faces, gap=4), caption)


def _throw(throw: Throw, size: float) -> ft.Control:
    """Draw a face beside what it needed. A failed die is dimmed."""
    face = _face(throw.face, sides=6, size=size)
    face.opacity = 1 if throw.succeeded else 0.5
    return row(face, text(throw.needed, 12, theme.DIM), gap=2, tight=True)


def thrown_result(thrown: Thrown, roomy: bool) -> ft.Control:
    """Draw a run of dice, such as to hit and then to wound, with its outcome and its subject."""
    successes = [throw for throw in thrown.throws if throw.succeeded]
    went_well = thrown.throws[-1].succeeded or len(successes) > 1
    colour = theme.GOOD if went_well else theme.DIM
    verdict = text(thrown.verdict.capitalize(), 14, colour, bold=True)
    subject = text(thrown.subject, 13, theme.DIM, lines=1)
    size = 26 if roomy else 20
    dice = row(*(_throw(throw, size) for throw in thrown.throws), gap=6, tight=True)
    content: ft.Control
    if roomy:
        content = column(subject, flow(dice, verdict, gap=6), gap=2)
    else:
        content = row(dice, verdict, grow(subject), gap=6)
    return ft.Semantics(content=content, label=thrown.line(), exclude_semantics=True)


def die_pad(sides: int, tap: Callable[[int], object], size: float = 52) -> ft.Control:
    """Return a button for each face, with which to tell the app what a real die shows."""
    keys = [
        tappable(_face(face, sides, size), partial(tap, face), label=f"Die shows {face}")
        for face in range(1, sides + 1)
    ]
    return flow(*keys, gap=6)
