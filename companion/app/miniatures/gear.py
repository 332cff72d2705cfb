"""The pictures from which a miniature's gear is picked, and the words for what it holds."""

import math
from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.content.gear import GEAR, fitted, offered
from companion.engine.content.likeness import weapon_name
from companion.engine.content.miniatures import Miniature
from companion.engine.content.roles import ROLES, Side
from companion.ui import theme
from companion.ui.reactive.live import bind, live
from companion.ui.widgets.buttons import tappable
from companion.ui.widgets.labels import art, text
from companion.ui.widgets.layout import CENTRED, MIDDLE, column, grow, in_rows, row

Held = Callable[[], tuple[str, ...]]  # returns ids of gear

_ROWS = 3
_WIDTH_IN_STRIP = 56
_QUESTIONS: dict[Side, str] = {"defender": "What is it holding?", "monster": "What can it do?"}


def gear_names(miniature: Miniature) -> str:
    """Name a miniature's gear, as in "Magic, Ice", or return "" if it has none."""
    if miniature.role is None:
        return ""
    held = fitted(miniature.role, miniature.gear)
    return ", ".join(weapon_name(miniature.name, key) or GEAR[key].name for key in held)


def gear_question(role: str) -> str:
    """Return the question that the pictures for this role answer."""
    return _QUESTIONS[ROLES[role].side]


def gear_about(role: str, gear: tuple[str, ...]) -> str:
    """Describe what a miniature of this role does with this gear, in a few short sentences."""
    if not gear:
        return ROLES[role].about
    return " ".join(GEAR[key].about for key in gear)


def _picture(
    key: str, held: Held, tap: Callable[[str], object], width: float | None = None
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
    box = ft.Container(content, width=width, height=theme.TARGET, border_radius=12)
    bind(box, bgcolor=lambda: look().fill, border=lambda: theme.edge(look().edge))
    return tappable(box, partial(tap, key), selected=is_held, expand=None if width else True)


def gear_pictures(role: str, held: Held, tap: Callable[[str], object]) -> ft.Control:
    """Return a picture for each piece of gear that suits a role. `tap` is given its id."""
    pictures = [_picture(key, held, tap) for key in offered(role)]
    across = math.ceil(len(pictures) / _ROWS)
    gaps = [grow() for _ in range(across * _ROWS - len(pictures))]
    return column(*in_rows([*pictures, *gaps], across, gap=4), gap=4)


def gear_strip(role: str, first: Held, held: Held, tap: Callable[[str], object]) -> ft.Control:
    """Return the same pictures in one row that scrolls sideways, beginning with `first`."""

    def build(leading: tuple[str, ...]) -> ft.Control:
        keys = dict.fromkeys([*leading, *offered(role)])
        pictures = [_picture(key, held, tap, _WIDTH_IN_STRIP) for key in keys]
        return row(*pictures, gap=4, scroll=ft.ScrollMode.HIDDEN)

    return live(first, build)
