"""A counter of any size whose ends are its keys: a tap steps by one, and a hold by ten."""

from collections.abc import Callable
from typing import Any

import flet as ft

from companion.engine.rules.actions import Action
from companion.engine.words import signed
from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import art, icon, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, column, pad, row, square

HOLD = 10
NARROWEST = 2 * theme.TARGET


def stepping(seat: Seat[Any], step: Callable[[int], Action], way: int) -> dict[str, Any]:
    """The arguments that make a button a minus or a plus."""
    return {
        "tap": lambda: seat.play(step(way)),
        "hold": lambda: seat.play(step(way * HOLD)),
        "repeats": True,
        "fixed": True,
    }


def step_tile(
    seat: Seat[Any],
    size: tuple[float, float],
    *,
    identifier: str,
    name: str,
    heading: str,
    picture: str,
    value: Callable[[], int],
    change: Callable[[], int],
    step: Callable[[int], Action],
    ask: Tap,
    ink: str,
    fill: str = theme.PANEL,
) -> ft.Control:
    """`change` is the running change, if any. `ask` is for a tap in the middle, if there is one."""
    (width, height), scale = size, seat.device.scale
    soft = theme.DIM if fill == theme.PANEL else ink
    middle = max(theme.TARGET, width / 5) if width >= 3 * theme.TARGET else 0
    key, sign = (width - middle) / 2, max(16, min(56, width / 8, height / 3))
    raised = fill == theme.PANEL and middle and height >= 70  # keys as on any other counter
    letters = max(14 * scale, min(30, height / 8, width / 11))

    def figure() -> float:
        tall = height - letters * (1.5 if height < 120 else 3)
        room = width - (2 * theme.TARGET + 8 if raised else 2.6 * sign)
        return int(min(tall * 0.95, room / max(2, len(str(value()))) / 0.6, 320))

    def caption() -> str:
        return signed(change()) if change() else heading

    def words(shown: Live[str], size: Live[float], colour: str, **more: Any) -> ft.Text:
        tight = ft.TextStyle(height=1.05)
        return text(shown, size, colour, fitted=True, lines=1, style=tight, **more)

    head = row(
        art(picture, letters + 1, ink),
        words(caption, letters, soft, bold=True, expand=True, expand_loose=True),
        gap=4,
        alignment=MIDDLE,
    )
    number = words(lambda: str(value()), figure, ink, display=True, centred=True)
    spread = ft.MainAxisAlignment.SPACE_EVENLY if height < 120 else MIDDLE
    face = column(head, number, gap=0, alignment=spread, tight=False)
    shown = ft.Semantics(
        content=ft.Container(face, bgcolor=fill, border_radius=14, padding=pad(4)),
        identifier=identifier,
        container=True,
        exclude_semantics=True,
    )

    def end(mark: ft.IconData, verb: str, way: int) -> ft.Control:
        box = ft.Container(
            square(icon(mark, 24), theme.TARGET, theme.RAISED, 12)
            if raised
            else icon(mark, sign, soft),
            width=key,
            height=height,
            padding=4 if raised else pad(sign / 5),
            alignment=ft.Alignment(way, 1 if raised else 0.35 if height < 120 else 0),
        )
        return tappable(
            box, label=f"{verb} {name}", announce_rest=True, **stepping(seat, step, way)
        )

    centre = ft.Container(width=middle, height=height, alignment=CENTRE)
    keys = row(
        end(ft.Icons.REMOVE, "Lower", -1),
        tappable(centre, ask, label=f"Set {name}", fixed=True) if middle else None,
        end(ft.Icons.ADD, "Raise", 1),
        gap=0,
    )
    bind(shown, label=lambda: f"{name[0].upper()}{name[1:]} {value()}")
    return ft.Stack([shown, keys], width=width, height=height, fit=ft.StackFit.EXPAND)
