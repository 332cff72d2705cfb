"""The parts of a table screen that are always in the same place, and in sight at every size.

The counters run along the top. Undo, redo, the choice of dice, the menu and the primary button are
under the body, or beside the counters on a phone on its side. A game fills the body between them.
A defence's banner is part of the frame too, beside the counters or under them.

The "primary" button is the gold one, which moves the game on. A "sign" is a brief notice of what
has just happened, such as a kill. The "orders" are the checklist that orders.py draws.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import flet as ft

from companion.engine.table.news import Sign
from companion.session.open_game import Redo, Undo
from companion.session.steps import Step
from companion.ui import theme
from companion.ui.device import Build, Device
from companion.ui.reactive.live import Live, Tap, bind, live, now, shared
from companion.ui.table.counters import Counter, counter_tile
from companion.ui.table.headline import (
    Headline,
    headline_banner,
    is_beside_the_counters,
    own_row_height,
)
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
    body: Build  # what is shown while the game is going
    result: Build  # what is shown once it is over
    turned: Callable[[], bool] = lambda: False  # whether the one to act sits across the table
    shape: Callable[[], object] = lambda: None  # the whole screen is built anew when it changes
    dice: MenuItem | None = None  # in place of the choice of dice, where no rule rolls any
    headline: Headline | None = None  # a defence's wave, prompt and turn


def is_cramped(device: Device) -> bool:
    """Say whether the screen is so short that redo and the choice of dice go in the menu."""
    return device.on_its_side or (device.layout == "phone" and device.height < 700)


def _bar_heights(device: Device) -> tuple[float, ...]:
    """Return the height of the counters, and then of each row of buttons under the body."""
    for_larger_text = round(19 * (device.scale - 1))  # a counter's heading is 19 high
    if device.on_its_side:
        return (52 + for_larger_text,)
    if is_cramped(device):
        return 52 + for_larger_text, 52
    if device.layout == "phone":
        return 58 + for_larger_text, 48, 56
    return 76 + for_larger_text, 56


def body_size(seat: Seat[Any], has_headline: bool = False) -> tuple[float, float]:
    """Return the width and height of the room between the counters and the primary button.

    `has_headline` says whether the game's `TableView` has one.
    """
    device = seat.device
    bars = _bar_heights(device)
    if has_headline and not is_beside_the_counters(device):
        bars += (own_row_height(device),)
    return device.width - 2 * GAP, device.height - sum(bars) - GAP * (len(bars) + 2)


def body_top(device: Device) -> float:
    """Return how far down the screen the room under the counters begins."""
    return _bar_heights(device)[0] + 2 * GAP


def side_width(device: Device) -> int:
    """Return the width of a column beside the cards, on a tablet."""
    return theme.widened(216 if device.width < 1316 else 260, device.scale)


class _Bars:
    """The rows above and below the body. Each layout returns them from the top down."""

    def __init__(self, view: TableView, step: Callable[[], Primary], open_menu: Tap) -> None:
        self._view = view
        self._step = step
        self._seat = view.selection.seat
        self._device = self._seat.device
        self._width, _ = body_size(self._seat)
        self._top_height = _bar_heights(self._device)[0]
        self._menu = icon_button(ft.Icons.MENU, "Menu", open_menu, "outline", fixed=True)

    def rows(self) -> list[ft.Control]:
        if self._device.on_its_side:
            return self._phone_on_its_side()
        if is_cramped(self._device):
            return self._short_phone()
        if self._device.layout == "phone":
            return self._phone()
        if self._device.layout == "wide":
            return self._wide_tablet()
        return self._upright_tablet()

    def _counters(self, room: float, widest: float = 230) -> ft.Control:
        """Return the counters, sharing `room` equally, but each no wider than `widest`."""
        gap = 4 if self._device.layout == "phone" else GAP
        counters = list(now(self._view.counters))
        headline = self._view.headline
        if headline and not is_beside_the_counters(self._device):
            counters += [clock._replace(has_steps=False) for clock in headline.clocks]
        width = min(widest, (room + gap) // len(counters) - gap)
        tiles = []
        for counter in counters:
            if isinstance(counter, Counter):
                tiles.append(counter_tile(self._seat, counter, width, self._top_height))
            else:
                tiles.append(counter(width, self._top_height))
        return row(*tiles, gap=gap)

    def _tablet_top(self, room: float) -> ft.Control:
        """Return the counters, with the banner if its place is beside them, in this much room."""
        headline = self._view.headline
        if not (headline and is_beside_the_counters(self._device)):
            return ft.Container(self._counters(room), width=room)
        counters_room = min(440, room * 0.37)
        banner_width = room - counters_room - GAP
        return row(
            ft.Container(self._counters(counters_room), width=counters_room),
            headline_banner(self._seat, headline, banner_width, self._top_height),
            gap=GAP,
        )

    def _primary(self, **size: Any) -> ft.Control:
        return _primary_button(self._view, self._step, **size)

    def _phone_on_its_side(self) -> list[ft.Control]:
        top = row(
            self._counters(self._width * 0.48, widest=96),
            _undo_button(self._seat, worded=False),
            self._menu,
            self._primary(expand=True, height=self._top_height, size=15),
            gap=6,
        )
        return [top]

    def _short_phone(self) -> list[ft.Control]:
        top = row(self._counters(self._width), alignment=MIDDLE)
        bottom = row(
            _undo_button(self._seat, worded=False),
            self._primary(expand=True, height=52, size=15),
            self._menu,
            gap=6,
        )
        return [top, bottom]

    def _phone(self) -> list[ft.Control]:
        top = row(self._counters(self._width), alignment=MIDDLE)
        tools = row(
            _undo_button(self._seat, worded=True, expand=True),
            _redo_button(self._seat),
            _dice_button(self._view, brief=True),
            self._menu,
            gap=6,
        )
        return [top, tools, row(self._primary(expand=True))]

    def _upright_tablet(self) -> list[ft.Control]:
        top = self._tablet_top(self._width)
        bottom = row(
            _undo_button(self._seat, worded=True, expand=True),
            _redo_button(self._seat),
            _dice_button(self._view, brief=True),
            self._menu,
            self._primary(width=300),
        )
        return [top, bottom]

    def _wide_tablet(self) -> list[ft.Control]:
        beside_the_menu = self._width - (theme.TARGET + GAP)
        top = row(self._tablet_top(beside_the_menu), self._menu, gap=GAP)
        bottom = row(
            _undo_button(self._seat, worded=True, width=280),
            _redo_button(self._seat),
            _dice_button(self._view, brief=False),
            button("Log", partial(open_log, self._seat), picture="scroll-unfurled", fixed=True),
            grow(),
            self._primary(width=380),
        )
        return [top, bottom]


def framed(view: TableView, open_menu: Tap) -> ft.Control:
    """Return a game's table screen: its body, or its result once it is over, inside the frame."""
    seat = view.selection.seat
    # This comes first in every refresh, since it brings the selection up to date.
    step = shared(view.selection.primary)
    width, height = body_size(seat, has_headline=view.headline is not None)

    def body_or_result(is_over: bool) -> ft.Control:
        if not is_over:
            return view.body()
        result = grow(view.result())
        last_orders = dense_orders(seat, lambda: (), width, most=height / 4, is_over=True)
        return column(result, last_orders, expand=True)

    body = live(lambda: seat.open_game.is_over, body_or_result)
    top, *bottom = _Bars(view, step, open_menu).rows()
    banner = None
    if view.headline and not is_beside_the_counters(seat.device):
        banner = headline_banner(seat, view.headline, width, own_row_height(seat.device))
    parts = column(top, banner, ft.Container(body, width=width, height=height), *bottom, gap=GAP)
    return ft.Container(ft.Stack([parts, _sign(view, width)]), padding=GAP)


def _sign_place(device: Device, width: float) -> dict[str, Any]:
    """Return where a sign goes in the frame, clear of the lives, the cards and the orders."""
    if device.on_its_side:
        return {"top": 0, "left": width * 0.24, "width": width * 0.24}
    if device.is_small:
        return {"top": 0, "right": 0, "width": width / 2 - 2}
    above_the_buttons = _bar_heights(device)[-1] + GAP
    return {"bottom": above_the_buttons, "right": 0, "width": side_width(device) + 34}


def _sign(view: TableView, width: float) -> ft.Control:
    """Show the seat's brief sign of what has just happened. Taps pass through it."""
    seat = view.selection.seat
    device = seat.device
    height = min(62, _bar_heights(device)[0])
    picture_size = height * 0.55
    if view.headline and not device.is_small:
        height = 44 + 38 * device.scale  # it covers a defence's card of what is coming, whole

    def draw(sign: Sign | None) -> ft.Control | None:
        if not sign:
            return None
        look = theme.LOOKS[sign.tone]
        label = text(
            sign.text, 15 if device.is_small else 20, look.ink, display=True, lines=2, expand=True
        )
        content = row(art(sign.icon, picture_size, look.ink), label)
        pill = panel(content, look.fill, pad(10, 0), border=theme.edge(look.ink, 2), height=height)
        return ft.Semantics(content=pill, identifier="sign", exclude_semantics=True, container=True)

    def sign_to_show() -> Sign | None:
        # The result says it all, and its last orders lie where a sign would.
        return None if seat.open_game.is_over else seat.sign

    holder = live(sign_to_show, draw, **_sign_place(device, width))
    holder.ignore_interactions = True
    return holder


def _naming_step(seat: Seat[Any], verb: str, step: Step | None) -> str:
    """Return "Undo" or "Redo" with the step that it would act on, and whose step that is."""
    if not step:
        return verb
    if who := seat.whose(step):
        return f"{verb} ({who}): {step.label}"
    return f"{verb}: {step.label}"


def _undo_button(seat: Seat[Any], *, worded: bool, **size: Any) -> ft.Control:
    """Return Undo. A `worded` one names its step, and any other is a picture alone."""
    open_game = seat.open_game

    def name() -> str:
        return _naming_step(seat, "Undo", open_game.to_undo)

    return button(
        name if worded else "",
        seat.undo,
        picture=ft.Icons.UNDO,
        name=name,
        enabled=lambda: open_game.to_undo is not None and not seat.forbids(Undo()),
        size=14,
        inset=10,
        meaning=lambda: open_game.played,
        fixed=True,
        announce_rest=True,
        **size,
    )


def redo_name(seat: Seat[Any]) -> str:
    return _naming_step(seat, "Redo", seat.open_game.to_redo)


def _redo_button(seat: Seat[Any]) -> ft.Control:
    return icon_button(
        ft.Icons.REDO,
        partial(redo_name, seat),
        seat.redo,
        "outline",
        enabled=lambda: seat.open_game.to_redo is not None and not seat.forbids(Redo()),
        fixed=True,
        announce_rest=True,
    )


def dice_name(seat: Seat[Any]) -> str:
    return "Dice: app rolls" if seat.game.app_dice else "Dice: we roll"


def _dice_button(view: TableView, *, brief: bool) -> ft.Control:
    """Return the button that switches who rolls, or the game's own button in its place.

    A `brief` one is narrow, with one word or none.
    """
    seat = view.selection.seat
    width = (80 if brief else 156) * seat.device.scale
    if view.dice:
        return button(
            "" if brief else view.dice.label,
            view.dice.tap,
            picture=view.dice.picture,
            name=view.dice.label,
            width=width,
            size=14,
            fixed=True,
        )

    def label() -> str:
        if brief:
            return "App" if seat.game.app_dice else "Real"
        return dice_name(seat)

    return button(
        label,
        view.selection.switch_dice,
        picture="rolling-dices",
        name=partial(dice_name, seat),
        size=14,
        width=width,
        fixed=True,
    )


def _primary_button(
    view: TableView, step: Callable[[], Primary], expand: bool = False, **size: Any
) -> ft.Control:
    """Return the primary button, and let the space bar press it too."""
    seat = view.selection.seat

    def take_step() -> object:
        return view.selection.primary().tap()

    control = primary(lambda: step().label, take_step, expand=expand, inset=12, **size)
    box = cast(ft.Container, control.content)
    bind(box, rotate=lambda: math.pi if view.turned() else None)
    tap_target = box.data  # so that the tap guard treats the key as a tap on this button
    seat.primary = partial(seat.device.tap, tap_target, take_step)
    return control
