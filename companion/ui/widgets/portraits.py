"""A few portraits in a row, to tell one list entry from the next."""

from collections.abc import Iterable
from itertools import islice

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui.widgets.labels import badge
from companion.ui.widgets.layout import row


def portraits(looks: Iterable[Appearance], most: int, size: float) -> ft.Control:
    """Those that look alike are shown once."""
    shown = islice(dict.fromkeys(looks), most)
    return row(*(badge(look, size) for look in shown), gap=size / 7, tight=True)
