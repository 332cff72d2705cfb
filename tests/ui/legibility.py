"""Contrast, as WCAG 2 defines it, of colours and of all the text on a screen."""

from functools import cache

import flet as ft

from companion.ui import theme

SIDES = ("dark", "light")


@cache
def contrast(*colours):
    def luminance(colour):
        parts = [channel / 255 for channel in bytes.fromhex(colour[1:])]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def shade(colour, side):
    """A see-through fill, "role,opacity", is taken to lie on a panel."""
    if isinstance(colour, ft.Colors):
        return theme.SCHEME[colour.name.lower()][side]
    role, _, opacity = colour.partition(",")
    if not opacity:
        return colour
    share = float(opacity)
    over, under = (bytes.fromhex(shade(c, side)[1:]) for c in (ft.Colors(role), theme.PANEL))
    mixed = (round(a * share + b * (1 - share)) for a, b in zip(over, under, strict=True))
    return f"#{bytes(mixed).hex()}"


def hard_to_read(node, ground=theme.PAGE):
    """Text under 4.5:1 in either theme. As in WCAG, a disabled control is exempt."""
    if not isinstance(node, ft.Control) or not node.visible or node.disabled:
        return
    if (fill := getattr(node, "bgcolor", None)) not in (None, theme.CLEAR):
        ground = fill
    if isinstance(node, ft.Text):
        spans = [span.style.color for span in node.spans or () if span.style and span.style.color]
        for ink in (node.color or theme.INK, *spans):
            for side, name in enumerate(SIDES):
                if contrast(shade(ink, side), shade(ground, side)) < 4.5:
                    yield f"{node.value!r}: {ink} on {ground}, {name}"
    for child in (getattr(node, "content", None), *getattr(node, "controls", ())):
        yield from hard_to_read(child, ground)
