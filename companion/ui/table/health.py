"""A unit's health, in figures and as a bar."""

from collections.abc import Callable
from typing import Protocol

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import bind
from companion.ui.widgets.labels import meter, text
from companion.ui.widgets.layout import row

_MOST_PIPS = 8


class HasHealth(Protocol):
    """A unit as a card or a row of the sheet shows it."""

    @property
    def health(self) -> int: ...

    @property
    def most(self) -> int: ...

    @property
    def unit(self) -> str: ...


def health_figures(face: Callable[[], HasHealth], size: float, fitted: bool = False) -> ft.Control:
    """Show health as "3/5". A `fitted` size does not grow with the chosen text size."""
    as_built = face()

    def written() -> str:
        return f"{face().health}/{face().most}" if as_built.most else ""

    def spoken() -> str:
        return f"{face().health} of {face().most} {as_built.unit}" if as_built.most else ""

    return text(written, size, display=True, fitted=fitted, semantics_label=spoken)


def health_bar(face: Callable[[], HasHealth], room: float) -> ft.Control:
    """Show health as a pip for each point, or as a meter where there would be too many."""
    most = face().most
    if most > min(_MOST_PIPS, room // 20):  # a pip and its gap are 20 wide
        return meter(lambda: face().health / face().most, room, theme.GOOD)

    def pip(at: int) -> ft.Control:
        dot = ft.Container(width=16, height=16, border_radius=8)
        return bind(dot, bgcolor=lambda: theme.GOOD if at < face().health else theme.LINE)

    return row(*map(pip, range(most)), gap=4)
