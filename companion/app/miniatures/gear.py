"""The pictures from which a miniature's gear is picked, and the words for what it holds."""

import math
from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.content.gear import GEAR, fitted, offered
from companion.engine.content.miniatures import Miniature
from companion.engine.content.roles import ROLES, Side
from companion.ui import theme
from companion.ui.reactive.live import bind
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import art, text
from companion.ui.widgets.layout import CENTRED, MIDDLE, column, grow, in_rows

_ROWS = 3
_QUESTIONS: dict[Side, str] = {"defender": "What is it holding?", "monster": "What can it do?"}


def gear_names(miniature: Miniature) -> str:
    """Name a miniature's gear, as in "Magic, Ice", or return "" if it has none."""
    if miniature.role is None:
        return ""
    return ", ".join(GEAR[key].name for key in fitted(miniature.role, miniature.gear))


def gear_question(role: str) -> str:
    return _QUESTIONS[ROLES[role].side]


def _picture(
    key: str, held: Callable[[], tuple[str, ...]], tap: Callable[[str], object]
) -> ft.Control:
    """Return the button for one piece of gear. While it is held, its colours are reversed."""
    gear = GEAR[key]

    def is_held() -> bool:
        return key in held()

    def look() -> theme.Look:
        return theme.LOOKS["solid" if is_held() else "outline"]

    def ink() -> str:
        return look().ink

    content = column(
        art(gear.icon, 24, ink),
        text(gear.name, 11, ink, lines=1, fitted=True),
        gap=1,
        alignment=MIDDLE,
        horizontal_alignment=CENTRED,
    )
    box = ft.Container(content, height=theme.TARGET, border_radius=12)
    bind(box, bgcolor=lambda: look().fill, border=lambda: theme.edge(look().edge))
    return tappable(box, partial(tap, key), selected=is_held, expand=True)


def gear_pictures(
    role: str, held: Callable[[], tuple[str, ...]], tap: Callable[[str], object]
) -> ft.Control:
    """Return a picture for each piece of gear that suits a role. `tap` is given its id."""
    pictures = [_picture(key, held, tap) for key in offered(role)]
    across = math.ceil(len(pictures) / _ROWS)
    gaps = [grow() for _ in range(across * _ROWS - len(pictures))]
    return column(*in_rows([*pictures, *gaps], across, gap=4), gap=4)
