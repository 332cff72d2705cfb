"""Draws a picture's shapes on the screen."""

from base64 import b64decode
from collections.abc import Sequence

import flet as ft
import flet.canvas as cv

from companion.ui import theme
from companion.ui.poster.shapes import HEIGHT, WIDTH, Box, Photo, Shape, Stroke, Words

_FAMILIES = {"display": theme.DISPLAY, "art": theme.ART}
_ANCHORS = {
    "left": ft.Alignment.CENTER_LEFT,
    "center": ft.Alignment.CENTER,
    "right": ft.Alignment.CENTER_RIGHT,
}


def drawn(shapes: Sequence[Shape]) -> ft.Control:
    """Return the picture at its own size. Its photos lie over all else."""
    on_canvas: list[cv.Shape] = []
    photos: list[ft.Control] = []
    for shape in shapes:
        match shape:
            case Box():
                on_canvas.append(_box(shape))
            case Words():
                on_canvas.append(_words(shape))
            case Stroke():
                on_canvas.append(_stroke(shape))
            case Photo():
                photos.append(_photo(shape))
    canvas = cv.Canvas(on_canvas, width=WIDTH, height=HEIGHT)
    return ft.Stack([canvas, *photos], width=WIDTH, height=HEIGHT)


def _box(box: Box) -> cv.Shape:
    paint = ft.Paint(color=box.colour)
    if box.fades_to:
        corner = ft.Offset(box.x + box.width, box.y + box.height)
        colours: list[ft.ColorValue] = [box.colour, box.fades_to]
        paint = ft.Paint(gradient=ft.PaintLinearGradient(ft.Offset(box.x, box.y), corner, colours))
    return cv.Rect(box.x, box.y, box.width, box.height, box.radius, paint)


def _words(words: Words) -> cv.Shape:
    style = ft.TextStyle(
        size=words.size,
        height=1,
        weight=None if words.face in ("plain", "art") else ft.FontWeight.BOLD,
        font_family=_FAMILIES.get(words.face),
        letter_spacing=1.2 if words.face == "caps" else 0,
        color=ft.Colors.with_opacity(words.opacity, words.colour),
    )
    return cv.Text(
        words.x,
        words.y,
        words.text,
        style,
        alignment=_ANCHORS[words.align],
        max_width=words.width,
        max_lines=1,
        ellipsis="…",
    )


def _stroke(stroke: Stroke) -> cv.Shape:
    paint = ft.Paint(color=stroke.colour, stroke_width=stroke.width, stroke_cap=ft.StrokeCap.ROUND)
    return cv.Points([ft.Offset(*point) for point in stroke.points], cv.PointMode.POLYGON, paint)


def _photo(photo: Photo) -> ft.Control:
    return ft.Image(
        b64decode(photo.jpeg),
        left=photo.x,
        top=photo.y,
        width=photo.size,
        height=photo.size,
        fit=ft.BoxFit.COVER,
        border_radius=photo.radius,
    )
