"""The parts of a table screen that are always in the same place."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine.actions import Action, SwitchDice
from companion.engine.state import Moment
from companion.session.open_game import Redo, Step, Undo
from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.reactive.live import Live, Tap, live, shared
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Primary
from companion.ui.widgets.buttons import button, icon_button, primary, tappable
from companion.ui.widgets.labels import caps, text
from companion.ui.widgets.layout import END, column, grow, pad, row

GAP = 8
_LEAST_HEIGHT = 660  # a phone on its side scrolls rather than squeezes
_ROOMY_HEIGHT = 780


class Counter(NamedTuple):
    identifier: str
    label: Live[str]
    value: Callable[[], object]
    out_of: Callable[[], object]
    colour: str
    correct: Tap


class MenuItem(NamedTuple):
    label: str
    picture: ft.IconData
    tap: Tap


class TableView(NamedTuple):
    """What a game puts into the frame."""

    selection: BaseSelection[Any]
    counters: Sequence[Counter]
    phases: Sequence[str]
    phase: Callable[[], str]
    menu: Callable[[], Sequence[MenuItem]]
    body: Make
    result: Make


def _counter_height(device: Device) -> int:
    """A short tablet needs the room more than it needs large figures."""
    return 60 if device.layout == "phone" or device.height < _ROOMY_HEIGHT else 84


def body_size(seat: Seat[Any]) -> tuple[float, float]:
    """The room between the counters and the primary button."""
    device = seat.device
    bars = _counter_height(device) + 56 + 4 * GAP + (48 + GAP) * (device.layout == "phone")
    return device.width - 2 * GAP, max(device.height, _LEAST_HEIGHT) - bars


def framed(view: TableView, open_menu: Tap) -> ft.Control:
    seat, step = view.selection.seat, shared(view.selection.primary)
    body = live(lambda: seat.open_game.is_over, lambda over: view.result() if over else view.body())
    device = seat.device
    phone, wide = device.layout == "phone", device.layout == "wide"
    many = len(view.counters)
    tile: float = min(150, 600 // many) if wide else min(116, 480 // many)
    tile = (device.width - 2 * GAP + 6) // many - 6 if phone else tile
    counters = [
        _counter(counter, phone, tile, _counter_height(device)) for counter in view.counters
    ]
    menu = icon_button(ft.Icons.MENU, "Menu", open_menu, "outline")
    undo, redo = _undo(seat, 280 if wide else None), _redo(seat)
    dice = _dice(seat, phone)
    if phone:
        top = row(*counters, gap=6)
        bottom = [row(undo, redo, dice, menu, gap=6), _primary(seat, step, None)]
    else:
        top = row(*counters, grow() if wide else None, undo, redo, menu)
        bottom = [row(grow(_phases(view)), dice, _primary(seat, step, 340 if wide else 300))]
    middle = ft.Container(body, height=body_size(seat)[1])
    whole = ft.Container(column(top, middle, *bottom, gap=GAP), padding=GAP)
    short = device.height < _LEAST_HEIGHT
    return ft.Column([whole], scroll=ft.ScrollMode.AUTO) if short else whole


def _counter(counter: Counter, phone: bool, width: float, height: int) -> ft.Control:
    low = height < 84

    def out_of() -> str:
        return f"/{most}" if (most := counter.out_of()) else ""

    def size() -> float:
        room = width - (14 if phone else 24)
        digits = len(str(counter.value())) + len(out_of()) * 0.42
        return min(32 if low else 50, int(room / digits / 0.6))

    figures = row(
        text(lambda: str(counter.value()), size, counter.colour, bold=True, lines=1),
        text(out_of, lambda: size() * 0.42, theme.DIM, lines=1, style=ft.TextStyle(height=2.1)),
        gap=2,
        # Aligning on the baseline blanks the whole screen in Flet 1.0.5.
        vertical_alignment=END,
    )
    box = ft.Container(
        column(caps(counter.label, size=10 if low else 12), figures, gap=0),
        width=None if phone else width,
        height=height,
        padding=ft.Padding(8, 6, 2, 0) if phone else ft.Padding(12, 6 if low else 7, 4, 0),
        bgcolor=theme.PANEL,
        border_radius=14,
    )
    return tappable(box, counter.correct, identifier=counter.identifier, expand=phone or None)


def _naming(seat: Seat[Any], verb: str, step: Step | None) -> str:
    if not step:
        return verb
    return f"{verb} ({who}): {step.label}" if (who := seat.whose(step)) else f"{verb}: {step.label}"


def _may(seat: Seat[Any], action: Action, step: Step | None) -> bool:
    return step is not None and not seat.forbids(action)


def _undo(seat: Seat[Any], width: float | None) -> ft.Control:
    open_game = seat.open_game

    # A new button after another device acts, so that a late tap takes back nothing of theirs.
    def make(_: int) -> ft.Control:
        return row(
            button(
                lambda: _naming(seat, "Undo", open_game.to_undo),
                seat.undo,
                picture=ft.Icons.UNDO,
                enabled=lambda: _may(seat, Undo(), open_game.to_undo),
                size=14,
                inset=10,
                expand=True,
            )
        )

    return live(lambda: seat.others_acted, make, width=width, expand=width is None or None)


def _redo(seat: Seat[Any]) -> ft.Control:
    open_game = seat.open_game
    return icon_button(
        ft.Icons.REDO,
        lambda: _naming(seat, "Redo", open_game.to_redo),
        seat.redo,
        "outline",
        enabled=lambda: _may(seat, Redo(), open_game.to_redo),
    )


def _dice(seat: Seat[Any], phone: bool) -> ft.Control:
    def name() -> str:
        return "Dice: app rolls" if seat.game.app_dice else "Dice: we roll"

    label = (lambda: "App" if seat.game.app_dice else "Real") if phone else name
    width = 80 if phone else 156
    return button(
        label,
        lambda: seat.play(SwitchDice(app_dice=not seat.game.app_dice)),
        picture=ft.Icons.CASINO,
        name=name,
        size=14,
        width=width,
    )


def _phases(view: TableView) -> ft.Control:
    def step(name: str) -> ft.Control:
        return text(
            name,
            16,
            lambda: theme.GOLD if view.phase() == name else theme.DIM,
            lines=1,
            weight=lambda: ft.FontWeight.BOLD if view.phase() == name else None,
            semantics_label=lambda: f"Now: {name}" if view.phase() == name else name,
        )

    return ft.Container(row(*map(step, view.phases), gap=20), padding=pad(8))


def _primary(seat: Seat[Any], step: Callable[[], Primary], width: float | None) -> ft.Control:
    def tap(seen: Moment) -> object:
        if seat.resting:
            seat.missed()
            return None
        seat.rest()
        return step().tap(seen)

    # A new button for each moment: a tap that was meant for the old one then finds nothing.
    def make(seen: Moment) -> ft.Control:
        return row(
            primary(
                lambda: step().label, partial(tap, seen), disabled=lambda: seat.resting, expand=True
            )
        )

    return live(lambda: seat.open_game.moment, make, width=width)
