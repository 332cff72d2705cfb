"""A few portraits in a row, to tell one list entry from the next."""

from collections.abc import Iterable
from itertools import islice

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.ui.widgets.labels import badge
from companion.ui.widgets.layout import row


def portraits(looks: Iterable[Appearance], most: int, size: float) -> ft.Control:
    """Return a row of up to `most` portraits. Those that look alike are shown once."""
    distinct = dict.fromkeys(looks)
    badges = [badge(look, size) for look in islice(distinct, most)]
    return row(*badges, gap=size / 7, tight=True)
