"""Draws a poster, at one size and in one set of colours on every device.

From the top: a banner with the result, the portraits, the feats, the chart and a line of totals.
The banner takes the room of any part that is empty.
"""

from collections.abc import Mapping, Sequence

import flet as ft

from companion.analysis.poster import Poster
from companion.engine.content.appearance import Appearance
from companion.engine.highlights import Feat, Gallery, Portrait, Trend
from companion.engine.words import listed
from companion.ui import theme
from companion.ui.emblem import BANNER_INK, Emblem
from companion.ui.poster import ink
from companion.ui.poster.chart import chart
from companion.ui.poster.ink import Pen
from companion.ui.widgets.layout import CENTRED, MIDDLE, TOP, column, grow, pad, row, square

WIDTH = 540
HEIGHT = 675
PIXEL_RATIO = 2.0  # for 1080 by 1350 pixels; Flet's client refuses an int

_MARGIN = 24
_INNER = WIDTH - 2 * _MARGIN
_GAP = 12
_MOST_PORTRAITS = 8
_PALE_GOLD = "#ffe5ad"  # can be read on any banner
_CENTRE = ft.TextAlign.CENTER
_END = ft.TextAlign.END


class Picture:
    """One poster's picture. `photos` are the JPEGs that it may show, by id."""

    def __init__(
        self, poster: Poster, emblem: Emblem, photos: Mapping[str, bytes], pen: Pen
    ) -> None:
        self._poster = poster
        self._emblem = emblem
        self._photos = photos
        self._pen = pen

    def draw(self) -> ft.Control:
        highlights = self._poster.highlights
        body = column(
            self._gallery(highlights.gallery) if highlights.gallery.portraits else None,
            self._feats(highlights.feats) if highlights.feats else None,
            self._trend(highlights.trend) if highlights.trend else None,
            self._footer(highlights.totals),
            gap=_GAP,
        )
        whole = column(
            grow(self._banner()),
            ft.Container(height=3, bgcolor=self._tone),
            ft.Container(body, padding=pad(_MARGIN, 14)),
            gap=0,
            tight=False,
        )
        return ft.Container(whole, width=WIDTH, height=HEIGHT, bgcolor=ink.GROUND)

    @property
    def _tone(self) -> str:
        return ink.RED if self._poster.highlights.verdict.lost else ink.GOLD

    def _banner(self) -> ft.Control:
        write = self._pen.write
        poster = self._poster
        verdict = poster.highlights.verdict
        dateline = row(
            write(poster.game, 11, _INNER - 170, BANNER_INK, "caps"),
            write(poster.date_in_words, 11, 170, BANNER_INK, "caps", align=_END),
            gap=0,
        )
        title_colour = BANNER_INK if verdict.lost else _PALE_GOLD
        title_lines = 1 if len(verdict.title) <= 24 else 2
        title_size = 54 if title_lines == 1 else 28
        players = listed(poster.highlights.players)
        story = column(
            write(poster.occasion, 11, _INNER, _PALE_GOLD, "caps") if poster.occasion else None,
            write(poster.name, 24, _INNER, BANNER_INK, "display"),
            write(verdict.title, title_size, _INNER, title_colour, "display", title_lines),
            write(verdict.sentence, 15, _INNER, BANNER_INK, lines=2),
            ft.Container(write(players, 15, _INNER, BANNER_INK, "bold", 2), padding=pad(0, 4)),
            gap=1,
            alignment=MIDDLE,
            expand=True,
        )
        crest = self._pen.art(self._emblem.icon, 230, BANNER_INK)
        words = column(dateline, story, gap=0, tight=False)
        layers: list[ft.Control] = [
            ft.Container(crest, right=-14, bottom=-24, opacity=0.13),
            ft.Container(words, left=_MARGIN, top=18, right=_MARGIN, bottom=4),
        ]
        return self._emblem.banner(ft.Stack(layers), clip_behavior=ft.ClipBehavior.HARD_EDGE)

    def _badge(self, appearance: Appearance, size: float) -> ft.Control:
        """Return a photo or an icon on its colour.

        A photo goes to the browser as bytes, so that it is there as soon as the picture is.
        """
        picture: ft.Control = self._pen.art(appearance.icon, size * 0.8, theme.BADGE_INK)
        radius = size * 0.16
        if jpeg := self._photos.get(appearance.photo):
            rim = max(2, size * 0.03)
            picture = ft.Image(
                jpeg,
                error_content=picture,
                width=size - 2 * rim,
                height=size - 2 * rim,
                fit=ft.BoxFit.COVER,
                border_radius=radius - rim,
            )
        return square(picture, size, theme.BADGES[appearance.colour], radius)

    def _heading(self, words: str, width: float) -> ft.Control:
        return self._pen.write(words, 10, width, ink.GOLD, "caps")

    def _gallery(self, gallery: Gallery) -> ft.Control:
        portraits = gallery.portraits[:_MOST_PORTRAITS]
        gap = _GAP if len(portraits) <= 5 else 5
        width = min(200, (_INNER - gap * (len(portraits) - 1)) / len(portraits))
        cards = [self._portrait(portrait, width) for portrait in portraits]
        return column(
            self._pen.write(gallery.title, 10, _INNER, ink.GOLD, "caps", align=_CENTRE),
            row(*cards, gap=gap, alignment=MIDDLE, vertical_alignment=TOP),
            gap=8,
        )

    def _portrait(self, portrait: Portrait, width: float) -> ft.Control:
        write = self._pen.write
        is_narrow = width < 85
        if is_narrow:
            name = write(portrait.name, 11, width, face="bold", lines=2, align=_CENTRE)
            captions = [portrait.owner, portrait.deed]
        else:
            name = write(portrait.name, 15, width, face="display", align=_CENTRE)
            captions = [" · ".join(filter(None, (portrait.owner, portrait.deed)))]
            if len(captions[0]) > width / 5.5:
                captions = [portrait.owner, portrait.deed]
        return column(
            self._badge(portrait.appearance, min(width, 96)),
            ft.Container(name, padding=ft.Padding.only(top=4)),
            *(write(words, 12, width, ink.DIM, align=_CENTRE) for words in captions if words),
            gap=1,
            horizontal_alignment=CENTRED,
        )

    def _feats(self, feats: Sequence[Feat]) -> ft.Control:
        width = (_INNER - _GAP * (len(feats) - 1)) / len(feats)
        return row(*(self._feat(feat, width) for feat in feats), gap=_GAP)

    def _feat(self, feat: Feat, width: float) -> ft.Control:
        room = width - 78  # beside the portrait
        words = column(
            self._heading(feat.title, room),
            self._pen.write(feat.headline, 17, room, face="display"),
            self._pen.write(feat.detail, 12, room, ink.DIM, lines=2),
            gap=1,
            width=room,
        )
        content = row(self._badge(feat.appearance, 50), words, gap=10)
        return _card(content, width=width, height=76, padding=ft.Padding(10, 0, 8, 0))

    def _trend(self, trend: Trend) -> ft.Control:
        room = _INNER - 24
        content = column(self._heading(trend.title, room), chart(self._pen, trend, room, 92), gap=4)
        return _card(content, padding=ft.Padding(12, 10, 12, 6))

    def _footer(self, totals: Sequence[str]) -> ft.Control:
        return row(
            self._pen.write("  ·  ".join(totals), 12, _INNER - 90, ink.DIM),
            self._pen.write("Companion", 13, 90, ink.DIM, "display", align=_END),
            gap=0,
        )


def _card(
    content: ft.Control, padding: ft.Padding, width: float = _INNER, height: float | None = None
) -> ft.Control:
    return ft.Container(
        content, width=width, height=height, padding=padding, bgcolor=ink.CARD, border_radius=12
    )
