"""Colours by meaning. Each is a role of Flutter's scheme, so both themes need no redrawing."""

from functools import cache
from typing import Literal, NamedTuple

import flet as ft

from companion.engine.appearance import FILLS

TARGET = 48  # the least size of anything that can be tapped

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
    "surface": ("#12151b", "#e9e5dc"),
    "surface_container": ("#1c2029", "#f6f3ed"),
    "surface_container_high": ("#282e3a", "#ffffff"),
    "surface_container_highest": ("#353c4b", "#e0dbd0"),
    "on_surface": ("#eef0f5", "#1d2027"),
    "on_surface_variant": ("#adb5c5", "#545a67"),
    "outline": ("#717a8d", "#858b97"),
    "outline_variant": ("#39404f", "#d2cec4"),
    "primary": ("#f5b94a", "#824f00"),
    "on_primary": ("#241a05", "#ffffff"),
    "primary_fixed": ("#f5b94a", "#f5b94a"),
    "on_primary_fixed": ("#241a05", "#241a05"),
    "primary_container": ("#4d3d1b", "#fde7b8"),
    "on_primary_container": ("#ffdc94", "#573500"),
    "secondary": ("#9cc6ff", "#1a5aab"),
    "secondary_container": ("#253c5c", "#d9e8fd"),
    "on_secondary_container": ("#cfe3ff", "#113c73"),
    "tertiary": ("#7ad79a", "#17693a"),
    "tertiary_container": ("#213f2f", "#d4efdb"),
    "on_tertiary_container": ("#bff0cf", "#0e4a27"),
    "error": ("#ff968c", "#ab231b"),
    "error_container": ("#56292b", "#fcdcd8"),
    "on_error_container": ("#ffd0cb", "#7a1610"),
    "inverse_surface": ("#eef0f5", "#262a33"),
    "on_inverse_surface": ("#1d2027", "#f4f4f7"),
}

# A profile's colour is a pale badge with dark ink, the same in both themes.
BADGE_INK = "#171a21"
BADGES = FILLS

ICONS = {
    "tower": ft.Icons.CASTLE,
    "shield": ft.Icons.SHIELD,
    "target": ft.Icons.GPS_FIXED,
    "sword": ft.Icons.COLORIZE,
    "flame": ft.Icons.LOCAL_FIRE_DEPARTMENT,
    "snowflake": ft.Icons.AC_UNIT,
    "bolt": ft.Icons.BOLT,
    "flask": ft.Icons.SCIENCE,
    "coins": ft.Icons.SAVINGS,
    "flag": ft.Icons.FLAG,
    "eye": ft.Icons.VISIBILITY,
    "rocket": ft.Icons.ROCKET_LAUNCH,
    "robot": ft.Icons.SMART_TOY,
    "walker": ft.Icons.DIRECTIONS_WALK,
    "runner": ft.Icons.DIRECTIONS_RUN,
    "beast": ft.Icons.PETS,
    "bug": ft.Icons.PEST_CONTROL,
    "ghost": ft.Icons.BLUR_ON,
    "wings": ft.Icons.FLUTTER_DASH,
    "crown": ft.Icons.MILITARY_TECH,
    "bomb": ft.Icons.FLARE,
    "wagon": ft.Icons.LOCAL_SHIPPING,
    "wand": ft.Icons.AUTO_FIX_HIGH,
    "leaf": ft.Icons.ECO,
    "drop": ft.Icons.WATER_DROP,
    "crowd": ft.Icons.GROUPS,
}
STATUS_ICONS = {**ICONS, "hourglass": ft.Icons.HOURGLASS_BOTTOM, "fallen": ft.Icons.SPORTS_KABADDI}


def theme(dark: bool) -> ft.Theme:
    scheme = ft.ColorScheme(**{role: pair[0 if dark else 1] for role, pair in SCHEME.items()})
    body = ft.TextStyle(size=14, height=1.25, letter_spacing=0, color=scheme.on_surface)
    return ft.Theme(color_scheme=scheme, text_theme=ft.TextTheme(body_medium=body))


@cache
def edge(colour: str, width: float = 1) -> ft.Border:
    return ft.Border.all(width, colour)
