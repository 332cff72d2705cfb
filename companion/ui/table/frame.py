"""The parts of a table screen that are always in the same place, and in sight at every size."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import flet as ft

from companion.engine.rules.actions import Action
from companion.engine.table.news import Sign
from companion.session.open_game import Redo, Step, Undo
from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.reactive.live import Live, Tap, bind, live, now, shared
from companion.ui.table.counters import Counter, counter_tile
from companion.ui.table.log import open_log
from companion.ui.table.orders import dense_orders
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Primary
from companion.ui.widgets.buttons import button, icon_button, primary
from companion.ui.widgets.labels import art, text
from companion.ui.widgets.layout import MIDDLE, column, grow, pad, panel, row

GAP = 8


class MenuItem(NamedTuple):
    label: str
    picture: theme.Picture
    tap: Tap


Tile = Callable[[float, float], ft.Control]  # a counter that draws itself, in a width and a height


class TableView(NamedTuple):
    """What a game puts into the frame."""

    selection: BaseSelection[Any, Any]
    counters: Live[Sequence[Counter | Tile]]
    menu: Callable[[], Sequence[MenuItem]]
    body: Make
    result: Make
    turned: Callable[[], bool] = bool  # whether the player who is to act sits across the table
    shape: Callable[[], object] = bool  # the whole screen is built anew when it changes
    dice: MenuItem | None = None  # in place of the choice of dice, where no rule rolls any


def is_cramped(device: Device) -> bool:
    """Then redo and the choice of dice are in the menu."""
    return device.on_its_side or (device.layout == "phone" and device.height < 700)


def _bars(device: Device) -> tuple[float, ...]:
    """Their heights: the counters', and then those under the body."""
    grown = round(19 * (device.scale - 1))
    if device.on_its_side:
        return (52 + grown,)
    if device.layout == "phone":
        return (52 + grown, 52) if is_cramped(device) else (58 + grown, 48, 56)
    return 76 + grown, 56


def body_size(seat: Seat[Any]) -> tuple[float, float]:
    """The room between the counters and the primary button."""
    device, bars = seat.device, _bars(seat.device)
    return device.width - 2 * GAP, device.height - sum(bars) - GAP * (len(bars) + 2)


def side_width(device: Device) -> int:
    """Of a column beside the cards, on a tablet."""
    return theme.widened(216 if device.width < 1316 else 260, device.scale)


def framed(view: TableView, open_menu: Tap) -> ft.Control:
    seat, step = view.selection.seat, shared(view.selection.primary)
    device, (width, height), top_height = seat.device, body_size(seat), _bars(seat.device)[0]

    def counters(room: float, most: float = 230) -> list[ft.Control]:
        gap = 4 if device.layout == "phone" else GAP
        tiles = [c if callable(c) else partial(counter_tile, seat, c) for c in now(view.counters)]
        each_one = min(most, (room + gap) // len(tiles) - gap)
        return [row(*(tile(each_one, top_height) for tile in tiles), gap=gap)]

    def over() -> ft.Control:
        return column(
            grow(view.result()), dense_orders(seat, tuple, width, height / 4, True), expand=True
        )

    body = live(lambda: seat.open_game.is_over, lambda ended: over() if ended else view.body())
    menu = icon_button(ft.Icons.MENU, "Menu", open_menu, "outline", fixed=True)
    go = partial(_primary, view, step)
    keys: tuple[ft.Control, ...]
    if device.on_its_side:
        keys = _undo(seat, False), menu, go(expand=True, height=top_height, size=15)
        top, bottom = row(*counters(width * 0.48, 96), *keys, gap=6), []
    elif is_cramped(device):
        top = row(*counters(width), alignment=MIDDLE)
        bottom = [row(_undo(seat, False), go(expand=True, height=52, size=15), menu, gap=6)]
    elif device.layout == "phone":
        top = row(*counters(width), alignment=MIDDLE)
        keys = _undo(seat, True, expand=True), _redo(seat), _dice(view, True), menu
        bottom = [row(*keys, gap=6), row(go(expand=True))]
    else:
        wide = device.layout == "wide"
        top = row(
            *counters(width - (theme.TARGET + GAP) * wide), grow(), menu if wide else None, gap=0
        )
        log = button("Log", partial(open_log, seat), picture="scroll-unfurled", fixed=True)
        undo = _undo(seat, True, width=280) if wide else _undo(seat, True, expand=True)
        left = (undo, _redo(seat), _dice(view, not wide), *((log, grow()) if wide else (menu,)))
        bottom = [row(*left, go(width=380 if wide else 300))]
    parts = column(top, ft.Container(body, width=width, height=height), *bottom, gap=GAP)
    return ft.Container(ft.Stack([parts, _sign(seat, width, top_height)]), padding=GAP)


def _sign(seat: Seat[Any], width: float, height: float) -> ft.Control:
    """Clear of the lives, the cards and the orders. Taps pass through it."""
    device = seat.device

    def make(sign: Sign | None) -> ft.Control | None:
        if not sign:
            return None
        look = theme.LOOKS[sign.tone]
        words = text(
            sign.text, 15 if device.is_small else 20, look.ink, display=True, lines=2, expand=True
        )
        content = row(art(sign.icon, height * 0.55, look.ink), words)
        pill = panel(content, look.fill, pad(10, 0), border=theme.edge(look.ink, 2), height=height)
        return ft.Semantics(content=pill, identifier="sign", exclude_semantics=True, container=True)

    place: dict[str, Any]
    if device.on_its_side:
        place = {"top": 0, "left": width * 0.24, "width": width * 0.24}
    elif device.is_small:
        place = {"top": 0, "right": 0, "width": width / 2 - 2}
    elif device.layout == "wide":
        place = {"bottom": _bars(device)[-1] + GAP, "right": 0, "width": side_width(device) + 50}
    else:
        place = {"bottom": _bars(device)[-1] + GAP, "left": 0, "width": side_width(device)}
    holder = live(lambda: seat.sign, make, **place)
    holder.ignore_interactions = True
    return holder


def _naming(seat: Seat[Any], verb: str, step: Step | None) -> str:
    if not step:
        return verb
    return f"{verb} ({who}): {step.label}" if (who := seat.whose(step)) else f"{verb}: {step.label}"


def _may(seat: Seat[Any], action: Action, step: Step | None) -> bool:
    return step is not None and not seat.forbids(action)


def _undo(seat: Seat[Any], worded: bool, **size: Any) -> ft.Control:
    open_game = seat.open_game

    def name() -> str:
        return _naming(seat, "Undo", open_game.to_undo)

    return button(
        name if worded else "",
        seat.undo,
        picture=ft.Icons.UNDO,
        name=name,
        enabled=lambda: _may(seat, Undo(), open_game.to_undo),
        size=14,
        inset=10,
        meaning=lambda: open_game.played,
        fixed=True,
        announce_rest=True,
        **size,
    )


def redo_name(seat: Seat[Any]) -> str:
    return _naming(seat, "Redo", seat.open_game.to_redo)


def _redo(seat: Seat[Any]) -> ft.Control:
    return icon_button(
        ft.Icons.REDO,
        partial(redo_name, seat),
        seat.redo,
        "outline",
        enabled=lambda: _may(seat, Redo(), seat.open_game.to_redo),
        fixed=True,
        announce_rest=True,
    )


def dice_name(seat: Seat[Any]) -> str:
    return "Dice: app rolls" if seat.game.app_dice else "Dice: we roll"


def _dice(view: TableView, brief: bool) -> ft.Control:
    seat = view.selection.seat
    name = partial(dice_name, seat)
    label = (lambda: "App" if seat.game.app_dice else "Real") if brief else name
    width = (80 if brief else 156) * seat.device.scale
    if own := view.dice:
        return button(
            "" if brief else own.label,
            own.tap,
            picture=own.picture,
            name=own.label,
            width=width,
            size=14,
            fixed=True,
        )
    return button(
        label,
        view.selection.switch_dice,
        picture="rolling-dices",
        name=name,
        size=14,
        width=width,
        fixed=True,
    )


def _primary(
    view: TableView, step: Callable[[], Primary], expand: bool = False, **size: Any
) -> ft.Control:
    seat = view.selection.seat
    control = primary(
        lambda: step().label,
        lambda: view.selection.primary().tap(),
        expand=expand,
        inset=12,
        **size,
    )
    box = cast(ft.Container, control.content)
    bind(box, rotate=lambda: math.pi if view.turned() else None)
    seat.primary = partial(seat.device.tap, box.data, lambda: view.selection.primary().tap())
    return control
