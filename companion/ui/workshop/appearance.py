"""A profile's name, icon and colour."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import flet as ft

from companion.engine.appearance import COLOURS
from companion.engine.icons import ICONS
from companion.ui.device import Device
from companion.ui.reactive.live import bind, live
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.labels import badge
from companion.ui.widgets.layout import TOP, column, flow, grow, line, panel, row


def spare_colour(usual: str, others: Iterable[Any]) -> str:
    """The colour that `others` use least, since the table shows units by their colour."""
    used = Counter(other.colour for other in others)
    return min((usual, *COLOURS), key=used.__getitem__)


def identity(
    device: Device,
    profile: Callable[[], Any],
    change: Callable[..., object],
    name: str,
    rename: Callable[[str], object],
) -> ft.Control:
    """`change` takes `icon=` or `colour=`."""

    def face(size: float, **instead: str) -> ft.Control:
        return live(lambda: profile().appearance._replace(**instead), lambda now: badge(now, size))

    def swatch(field: str, value: str) -> ft.Control:
        tap, shown = partial(change, **{field: value}), face(44, **{field: value})
        chosen = card_button(shown, tap, lambda: getattr(profile(), field) == value, padding=2)
        return bind(chosen, label=f"{value.capitalize()} {field}")

    def swatches() -> ft.Control:
        return column(
            flow(*(swatch("colour", colour) for colour in COLOURS), gap=4),
            line(),
            flow(*(swatch("icon", picture) for picture in ICONS), gap=4),
            button("Done", device.close, "solid"),
        )

    pick = partial(device.open, "Icon and colour", swatches)
    looks = bind(card_button(face(48), pick, padding=2), label="Icon and colour")
    field = grow(text_field("Name", name, rename))
    return panel(row(looks, field, gap=12, vertical_alignment=TOP), pad=16)
