"""Lays a poster out as shapes, at one size and in one set of colours on every device.

From the top: a banner with the result, the portraits, the feats, the chart and a line of totals.
The banner takes the room of any part that is empty.
"""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from companion.analysis.poster import Poster
from companion.engine.content.appearance import Appearance
from companion.engine.content.icons import glyph
from companion.engine.highlights import Feat, Gallery, Portrait, Trend
from companion.engine.words import listed
from companion.ui import theme
from companion.ui.emblem import BANNER_INK, Emblem
from companion.ui.poster.chart import chart
from companion.ui.poster.shapes import (
    CARD,
    DIM,
    GOLD,
    GROUND,
    HEIGHT,
    INK,
    RED,
    WIDTH,
    Box,
    Paragraph,
    Photo,
    Shape,
    Words,
    fitted,
)
from companion.ui.widgets.fitting import figures_with_their_names

_MARGIN = 24
_INNER = WIDTH - 2 * _MARGIN
_GAP = 12
_MOST_PORTRAITS = 8
_FEATS_HEIGHT = 76
_TREND_HEIGHT = 128
_FOOTER_HEIGHT = 14
_PALE_GOLD = "#ffe5ad"  # can be read on any banner

Photos = Mapping[str, bytes]  # JPEGs, by id


class _Part(NamedTuple):
    """A band of the picture, under the banner."""

    height: float
    draw: Callable[[float], list[Shape]]  # given its top


def picture(poster: Poster, emblem: Emblem, photos: Photos) -> list[Shape]:
    """Return the shapes of a poster's picture."""
    highlights = poster.highlights
    parts = []
    if highlights.gallery.portraits:
        parts.append(_gallery(highlights.gallery, photos))
    if highlights.feats:
        parts.append(_Part(_FEATS_HEIGHT, partial(_feats, highlights.feats, photos)))
    if highlights.trend:
        parts.append(_Part(_TREND_HEIGHT, partial(_trend, highlights.trend)))
    parts.append(_Part(_FOOTER_HEIGHT, partial(_footer, highlights.totals)))

    banner_height = round(HEIGHT - sum(part.height + _GAP for part in parts) - 16)
    shapes = _banner(poster, emblem, banner_height)
    shapes.append(Box(0, banner_height, WIDTH, HEIGHT - banner_height, GROUND))
    shapes.append(Box(0, banner_height, WIDTH, 3, RED if highlights.verdict.lost else GOLD))
    top = banner_height + 15.0
    for part in parts:
        shapes += part.draw(top)
        top += part.height + _GAP
    return shapes


def _banner(poster: Poster, emblem: Emblem, height: float) -> list[Shape]:
    crest_size = min(height, 380)
    crest_x = WIDTH - crest_size / 2
    crest_y = height - crest_size / 2 + 24
    crest = glyph(emblem.icon)
    shapes: list[Shape] = [
        Box(0, 0, WIDTH, height, emblem.accent, fades_to=emblem.shade),
        Words(crest, crest_x, crest_y, WIDTH, crest_size, BANNER_INK, "art", "center", 0.13),
        *fitted(poster.game, 11, _INNER - 170, "caps").at(_MARGIN, 18, BANNER_INK),
        *fitted(poster.date_in_words, 11, 170, "caps").at(WIDTH - _MARGIN, 18, BANNER_INK, "right"),
    ]
    verdict = poster.highlights.verdict
    title = fitted(verdict.title, 54, _INNER, "display")
    if title.lines != [verdict.title]:  # it has been cut short
        title = fitted(verdict.title, 26, _INNER, "display", lines=2)
    story = [
        (fitted(poster.occasion, 11, _INNER, "caps"), _PALE_GOLD),
        (fitted(poster.name, 24, _INNER, "display"), BANNER_INK),
        (title, BANNER_INK if verdict.lost else _PALE_GOLD),
        (fitted(verdict.sentence, 15, _INNER, lines=2), BANNER_INK),
    ]
    players = poster.highlights.players
    if not verdict.names >= set(players):
        story.append((fitted(listed(players), 15, _INNER, "bold", lines=2), BANNER_INK))
    spare = height - 36 - sum(paragraph.height for paragraph, _ in story)
    gap = max(0, min(4, spare / 8))
    top = 34 + (spare - gap * len(story)) / 2
    for paragraph, colour in story:
        shapes += paragraph.at(_MARGIN, top, colour)
        top += paragraph.height + gap
    return shapes


def _badge(appearance: Appearance, photos: Photos, x: float, y: float, size: float) -> list[Shape]:
    """Draw a photo or an icon on its colour."""
    radius = size * 0.16
    ground = Box(x, y, size, size, theme.BADGES[appearance.colour], radius)
    if appearance.photo in photos:
        rim = max(2, size * 0.03)
        jpeg = b64encode(photos[appearance.photo]).decode()
        return [ground, Photo(x + rim, y + rim, size - 2 * rim, radius - rim, jpeg)]
    icon = glyph(appearance.icon)
    half = size / 2
    return [
        ground,
        Words(icon, x + half, y + half, size, size * 0.8, theme.BADGE_INK, "art", "center"),
    ]


def _captions(portraits: Sequence[Portrait], width: float) -> list[list[tuple[Paragraph, str]]]:
    """Return what is written under each portrait, with its colours."""
    is_narrow = width < 85
    name_lines = 2 if is_narrow else 1
    name_size = min(
        fitted(portrait.name, 11 if is_narrow else 15, width, "display", name_lines).size
        for portrait in portraits
    )
    joined = [" · ".join(filter(None, (each.owner, each.deed))) for each in portraits]
    has_room_to_join = all(fitted(line, 12, width).size == 12 for line in joined)
    captions = []
    for portrait, one_line in zip(portraits, joined, strict=True):
        name = fitted(portrait.name, name_size, width, "display", name_lines)
        notes = [one_line] if has_room_to_join else [portrait.owner, portrait.deed]
        note_size = 10 if is_narrow else 12
        captions.append([(name, INK), *((fitted(note, note_size, width), DIM) for note in notes)])
    return captions


def _gallery(gallery: Gallery, photos: Photos) -> _Part:
    portraits = gallery.portraits[:_MOST_PORTRAITS]
    slot = min(200, _INNER / len(portraits))
    size = min(96, slot - 5)
    captions = _captions(portraits, slot - 4)
    captions_from = 20 + size + 5
    captions_height = max(sum(paragraph.height for paragraph, _ in own) for own in captions)

    def draw(top: float) -> list[Shape]:
        shapes = fitted(gallery.title, 10, _INNER, "caps").at(WIDTH / 2, top, GOLD, "center")
        for place, portrait in enumerate(portraits):
            middle = WIDTH / 2 + slot * (place - (len(portraits) - 1) / 2)
            shapes += _badge(portrait.appearance, photos, middle - size / 2, top + 20, size)
            line_top = top + captions_from
            for paragraph, colour in captions[place]:
                shapes += paragraph.at(middle, line_top, colour, "center")
                line_top += paragraph.height
        return shapes

    return _Part(captions_from + captions_height, draw)


def _feats(feats: Sequence[Feat], photos: Photos, top: float) -> list[Shape]:
    width = (_INNER - _GAP * (len(feats) - 1)) / len(feats)
    room = width - 80  # beside the portrait
    details = [fitted(figures_with_their_names(feat.detail), 12, room, lines=2) for feat in feats]
    words_top = top + 22 - max(detail.height for detail in details) / 2
    shapes: list[Shape] = []
    for place, feat in enumerate(feats):
        left = _MARGIN + place * (width + _GAP)
        shapes.append(Box(left, top, width, _FEATS_HEIGHT, CARD, 12))
        shapes += _badge(feat.appearance, photos, left + 11, top + 13, 50)
        headline = fitted(feat.headline, 17, room, "display")
        shapes += fitted(feat.title, 10, room, "caps").at(left + 71, words_top, GOLD)
        shapes += headline.at(left + 71, words_top + 22 - headline.height / 2)
        shapes += details[place].at(left + 71, words_top + 32, DIM)
    return shapes


def _trend(trend: Trend, top: float) -> list[Shape]:
    area = Box(_MARGIN + 12, top + 26, _INNER - 24, _TREND_HEIGHT - 34, CARD)
    return [
        Box(_MARGIN, top, _INNER, _TREND_HEIGHT, CARD, 12),
        *fitted(trend.title, 10, area.width, "caps").at(area.x, top + 10, GOLD),
        *chart(trend, area),
    ]


def _footer(totals: Sequence[str], top: float) -> list[Shape]:
    return [
        *fitted(" · ".join(totals), 12, _INNER - 90).at(_MARGIN, top, DIM),
        *fitted("Companion", 12, 90, "display").at(WIDTH - _MARGIN, top, DIM, "right"),
    ]
