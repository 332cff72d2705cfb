"""The size of all the text on a screen, and its contrast as WCAG 2 defines it."""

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
    if isinstance(colour, tuple):  # a see-through fill, and what lies under it
        (role, opacity), under = colour[0].split(","), shade(colour[1], side)
        over, share = shade(ft.Colors(role), side), float(opacity)
        pairs = zip(bytes.fromhex(over[1:]), bytes.fromhex(under[1:]), strict=True)
        return "#" + bytes(round(a * share + b * (1 - share)) for a, b in pairs).hex()
    return theme.SCHEME[colour.name.lower()][side] if isinstance(colour, ft.Colors) else colour


def hard_to_read(node, ground=theme.PAGE):
    """Text under 4.5:1 in either theme. As in WCAG, a disabled control is exempt."""
    if not isinstance(node, ft.Control) or not node.visible or node.disabled:
        return
    if (fill := getattr(node, "bgcolor", None)) not in (None, theme.CLEAR):
        ground = (fill, ground) if "," in fill else fill
    if fade := getattr(node, "gradient", None):
        for end in fade.colors:
            yield from hard_to_read(node.content, end)
        return
    if isinstance(node, ft.Text):
        spans = [span.style.color for span in node.spans or () if span.style and span.style.color]
        for ink in (node.color or theme.INK, *spans):
            for side, name in enumerate(SIDES):
                if contrast(shade(ink, side), shade(ground, side)) < 4.5:
                    yield f"{node.value!r}: {ink} on {ground}, {name}"
    for child in (getattr(node, "content", None), *getattr(node, "controls", ())):
        yield from hard_to_read(child, ground)


def too_small(node):
    """Text that cannot be read from across a table."""
    if not isinstance(node, ft.Control) or not node.visible:
        return
    if isinstance(node, ft.Text) and node.value and node.font_family != theme.ART:
        spans = [span.style.size for span in node.spans or () if span.style and span.style.size]
        if min([node.size or 14, *spans]) < 14:
            yield f"{node.value!r}: {node.size} px"
    for child in (getattr(node, "content", None), *getattr(node, "controls", ())):
        yield from too_small(child)
