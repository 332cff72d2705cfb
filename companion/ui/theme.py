"""Colours by meaning. Each is a role of Flutter's scheme, so both themes need no redrawing."""

from functools import cache
from typing import Literal, NamedTuple

import flet as ft

from companion.engine.content.appearance import FILLS

TARGET = 48  # the least size of anything that can be tapped
LEAST_IN_PLAY = 14  # the least size of text on a screen that is read from a metre away

# Font families, as app/assets/assets/FontManifest.json names them.
DISPLAY = "RobotoSlab"  # for headings and counters; bold only
ART = "GameIcons"

Picture = ft.IconData | str  # a Material icon, or a name in engine/content/icons.py

PAGE = ft.Colors.SURFACE
PANEL = ft.Colors.SURFACE_CONTAINER
CARD = ft.Colors.SURFACE_CONTAINER_HIGH
RAISED = ft.Colors.SURFACE_CONTAINER_HIGHEST
INK = ft.Colors.ON_SURFACE
DIM = ft.Colors.ON_SURFACE_VARIANT
LINE = ft.Colors.OUTLINE_VARIANT
GOLD = ft.Colors.PRIMARY
INFO = ft.Colors.SECONDARY
GOOD = ft.Colors.TERTIARY
BAD = ft.Colors.ERROR
CLEAR = ft.Colors.TRANSPARENT

Tone = Literal["solid", "gold", "good", "bad", "info", "plain", "outline", "bare", "off"]


class Look(NamedTuple):
    """The colours of a button or a tag: its ground, its text and its border."""

    fill: str
    ink: str
    edge: str = CLEAR


LOOKS: dict[Tone, Look] = {
    "solid": Look(ft.Colors.PRIMARY_FIXED, ft.Colors.ON_PRIMARY_FIXED),
    "gold": Look(ft.Colors.PRIMARY_CONTAINER, ft.Colors.ON_PRIMARY_CONTAINER, GOLD),
    "good": Look(ft.Colors.TERTIARY_CONTAINER, ft.Colors.ON_TERTIARY_CONTAINER),
    "bad": Look(ft.Colors.ERROR_CONTAINER, ft.Colors.ON_ERROR_CONTAINER),
    "info": Look(ft.Colors.SECONDARY_CONTAINER, ft.Colors.ON_SECONDARY_CONTAINER),
    "plain": Look(RAISED, INK),
    "outline": Look(CLEAR, INK, ft.Colors.OUTLINE),
    "bare": Look(CLEAR, DIM),
    "off": Look(CLEAR, ft.Colors.OUTLINE, LINE),
}

# role: (dark, light)
SCHEME = {
    "surface": ("#14120e", "#ebe3d3"),
    "surface_container": ("#211e19", "#f7f2e7"),
    "surface_container_high": ("#2e2922", "#fffdf8"),
    "surface_container_highest": ("#40392f", "#e4dac6"),
    "on_surface": ("#f5efe4", "#241e15"),
    "on_surface_variant": ("#bfb4a2", "#5e5444"),
    "outline": ("#857a69", "#8c806c"),
    "outline_variant": ("#453e33", "#d5cab4"),
    "primary": ("#f5b94a", "#7d4b00"),
    "on_primary": ("#241a05", "#ffffff"),
    "primary_fixed": ("#f5b94a", "#f5b94a"),
    "on_primary_fixed": ("#241a05", "#241a05"),
    "primary_container": ("#493a22", "#fbe3ad"),
    "on_primary_container": ("#ffdc94", "#573500"),
    "secondary": ("#9cc6ff", "#1856a4"),
    "secondary_container": ("#253c5c", "#d9e8fd"),
    "on_secondary_container": ("#cfe3ff", "#113c73"),
    "tertiary": ("#7ad79a", "#156637"),
    "tertiary_container": ("#213f2f", "#d4efdb"),
    "on_tertiary_container": ("#bff0cf", "#0e4a27"),
    "error": ("#ff968c", "#ab231b"),
    "error_container": ("#56292b", "#fcdcd8"),
    "on_error_container": ("#ffd0cb", "#7a1610"),
    "inverse_surface": ("#f5efe4", "#2e2922"),
    "on_inverse_surface": ("#241e15", "#f7f2e7"),
}

# A profile's colour is a pale portrait with dark ink, the same in both themes.
BADGE_INK = "#1a1611"
BADGES = FILLS


def theme(dark: bool) -> ft.Theme:
    """Return the dark theme or the light one."""
    colours = {}
    for role, (in_dark, in_light) in SCHEME.items():
        colours[role] = in_dark if dark else in_light
    scheme = ft.ColorScheme(**colours)
    body = ft.TextStyle(size=14, height=1.25, letter_spacing=0, color=scheme.on_surface)
    return ft.Theme(color_scheme=scheme, text_theme=ft.TextTheme(body_medium=body))


@cache
def edge(colour: str, width: float = 1) -> ft.Border:
    """Return a border for all four sides of a box."""
    return ft.Border.all(width, colour)


def widened(width: float, scale: float) -> int:
    """Return a box's width at this text size.

    Its pictures stay as they are, so it grows half as much as its text.
    """
    return round(width * (1 + scale) / 2)
