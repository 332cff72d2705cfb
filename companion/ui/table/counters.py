"""The counters along the top. A tap opens the number pad, and a tablet has minus and plus too."""

from collections.abc import Callable
from typing import Any, NamedTuple

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, now, shared
from companion.ui.table.corrections import SetTo, ask_number
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import icon_button, tappable
from companion.ui.widgets.labels import art, text
from companion.ui.widgets.layout import END, MIDDLE, column, row


class Counter(NamedTuple):
    identifier: str
    word: Live[str]  # such as "lives"
    picture: str
    value: Callable[[], int]
    set_to: SetTo
    ends: Callable[[], tuple[int, int]]
    out_of: Callable[[], object] = str
    colour: str = theme.INK
    owner: Callable[[], str] = str  # whose it is, where that is not clear
    shown: Callable[[], str] | None = None  # in place of the value
    step_to: SetTo | None = None  # for minus and plus, in place of `set_to`
    details: Tap | None = None  # opens in place of the number pad

    @property
    def name(self) -> str:
        owner, word = self.owner(), now(self.word)
        return f"{owner}'{'s' * (owner[-1] != 's')} {word}" if owner else word


def counter_tile(seat: Seat[Any], counter: Counter, width: float, height: float) -> ft.Control:
    small, scale = height < 70, seat.device.scale
    steps = not small and seat.player is None and width >= 3 * theme.TARGET + 8

    def value() -> str:
        return counter.shown() if counter.shown else str(counter.value())

    def out_of() -> str:
        return f"/{most}" if (most := counter.out_of()) else ""

    def fitted() -> tuple[float, str]:
        """The figure's size, and what follows it if there is room."""
        room = (width - (2 * theme.TARGET + 4) * steps - 6) / scale
        for rest in (out_of(), ""):
            size = min((height - 26) / scale, (room - 7.5 * len(rest)) / len(value()) / 0.6)
            if size >= 22:
                break
        return int(size), rest

    def spoken() -> str:
        return counter.name[0].upper() + counter.name[1:]

    def heading() -> str:
        """A name is shown whole or not at all, and the picture says what is counted."""
        forms = (spoken(), counter.owner() or spoken())
        return next((form for form in forms if len(form) * 7.6 * scale <= width - 24), "")

    def ask() -> None:
        ask_number(seat, counter.name, counter.value(), counter.set_to, *counter.ends())

    size = shared(fitted)
    head = row(
        art(counter.picture, 15, counter.colour),
        text(heading, 14, theme.DIM, bold=True, lines=1, semantics_label=spoken),
        gap=4,
        alignment=MIDDLE,
        height=19 * scale,
    )
    figures = row(
        text(
            value,
            lambda: size()[0],
            counter.colour,
            display=True,
            lines=1,
            style=ft.TextStyle(height=1.05),
        ),
        text(lambda: size()[1], 14, theme.DIM, lines=1, semantics_label=out_of),
        gap=1,
        alignment=MIDDLE,
        # Aligning on the baseline blanks the whole screen in Flet 1.0.5.
        vertical_alignment=END,
    )
    content = column(head, figures, gap=0, alignment=ft.MainAxisAlignment.SPACE_EVENLY, tight=False)
    box = ft.Container(content, width=width, height=height, bgcolor=theme.PANEL, border_radius=14)
    tile = tappable(
        box,
        counter.details or ask,
        identifier=counter.identifier,
        fixed=True,
        meaning=counter.owner,
    )
    if not steps:
        return tile

    def step(picture: ft.IconData, verb: str, by: int, **side: Any) -> ft.Control:
        key = icon_button(
            picture,
            lambda: f"{verb} {now(counter.word)}",
            lambda: seat.play((counter.step_to or counter.set_to)(counter.value() + by)),
            "plain",
            enabled=lambda: counter.ends()[0] <= counter.value() + by <= counter.ends()[1],
            meaning=counter.owner,
            repeats=True,
            announce_rest=True,
            fixed=True,
        )
        return ft.Container(key, bottom=4, **side)

    keys = step(ft.Icons.REMOVE, "Lower", -1, left=4), step(ft.Icons.ADD, "Raise", 1, right=4)
    return ft.Stack([tile, *keys], width=width, height=height)
