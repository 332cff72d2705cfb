"""The size of all the text on a screen, and its contrast as WCAG 2 defines it."""

from functools import cache

import flet as ft

from companion.ui import theme
from tests.support.controls import children

SIDES = ("dark", "light")  # in the order of each pair in theme.SCHEME
LEAST_CONTRAST = 4.5
LEAST_SIZE = 14
DEFAULT_SIZE = 14


def _linear(channel):
    """Return the share of full light that an sRGB channel of 0 to 255 stands for."""
    share = channel / 255
    if share <= 0.04045:
        return share / 12.92
    return ((share + 0.055) / 1.055) ** 2.4


def _luminance(colour):
    red, green, blue = map(_linear, bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@cache
def contrast(first, second):
    """Return the contrast ratio, from 1 to 21, of two colours written as "#rrggbb"."""
    darker, lighter = sorted([_luminance(first), _luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


def shade(colour, side):
    """Return a colour as "#rrggbb" in the theme `SIDES[side]`.

    A pair is a see-through fill, written as "role,opacity", and what lies under it.
    """
    if isinstance(colour, tuple):
        fill, under = colour
        role, opacity = fill.split(",")
        return _blend(shade(ft.Colors(role), side), shade(under, side), float(opacity))
    if isinstance(colour, ft.Colors):
        return theme.SCHEME[colour.name.lower()][side]
    return colour


def _blend(over, under, opacity):
    channels = zip(bytes.fromhex(over[1:]), bytes.fromhex(under[1:]), strict=True)
    return "#" + bytes(round(a * opacity + b * (1 - opacity)) for a, b in channels).hex()


def _span_styles(text):
    return [span.style for span in text.spans or () if span.style]


def hard_to_read(node, ground=theme.PAGE):
    """Yield a complaint for each text with too little contrast in either theme.

    As in WCAG, a disabled control is exempt.
    """
    if not isinstance(node, ft.Control) or not node.visible or node.disabled:
        return
    fill = getattr(node, "bgcolor", None)
    if fill not in (None, theme.CLEAR):
        is_see_through = "," in fill
        ground = (fill, ground) if is_see_through else fill
    if gradient := getattr(node, "gradient", None):
        for end in gradient.colors:
            yield from hard_to_read(node.content, end)
        return
    if isinstance(node, ft.Text):
        span_inks = [style.color for style in _span_styles(node) if style.color]
        for ink in (node.color or theme.INK, *span_inks):
            for side, name in enumerate(SIDES):
                if contrast(shade(ink, side), shade(ground, side)) < LEAST_CONTRAST:
                    yield f"{node.value!r}: {ink} on {ground}, {name}"
    for child in children(node):
        yield from hard_to_read(child, ground)


def too_small(node):
    """Yield a complaint for each text that cannot be read from across a table."""
    if not isinstance(node, ft.Control) or not node.visible:
        return
    if isinstance(node, ft.Text) and node.value and node.font_family != theme.ART:
        span_sizes = [style.size for style in _span_styles(node) if style.size]
        if min([node.size or DEFAULT_SIZE, *span_sizes]) < LEAST_SIZE:
            yield f"{node.value!r}: {node.size} px"
    for child in children(node):
        yield from too_small(child)
