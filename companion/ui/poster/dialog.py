"""The dialog that shows a game's picture, hands it over, and offers its sentences to copy.

A browser is sent the picture's shapes, which app/assets/picture.js paints, and then shares or
downloads. A window has no such script, so there the preview is captured at its own size.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.analysis.debrief import debrief
from companion.analysis.poster import Poster, poster_of
from companion.session.open_game import OpenGame
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.game_screens import screens_of
from companion.ui.poster.picture import picture
from companion.ui.poster.preview import drawn
from companion.ui.poster.shapes import HEIGHT, PIXEL_RATIO, WIDTH, Shape, for_the_browser
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import MIDDLE, TOP, column, group, grow, panel, row
from companion.ui.workshop.files import download

_TITLE = "Picture to post"
_DIALOG_WIDTH = 940


def poster_button(device: Device, open_game: OpenGame[Any]) -> ft.Control:
    tap = partial(open_poster, device, open_game)
    return button(_TITLE, tap, picture=ft.Icons.IMAGE_OUTLINED)


def open_poster(device: Device, open_game: OpenGame[Any]) -> None:
    """Open the picture of a game. It is drawn anew whenever the game changes."""
    _PosterDialog(device, open_game).open()


class _PosterDialog:
    """One open picture, which reads the journal in the background and then shows it."""

    def __init__(self, device: Device, open_game: OpenGame[Any]) -> None:
        self._device = device
        self._open_game = open_game
        self._poster: Poster | None = None  # None until the journal has been read
        self._photos: Mapping[str, bytes] = {}
        self._dialog: object = None

    def open(self) -> None:
        self._device.open(_TITLE, self._body, width=_DIALOG_WIDTH)
        self._dialog = self._device.dialogs[-1]

    def _version(self) -> object:
        """Return what changes whenever the picture would."""
        return self._open_game.played, self._open_game.name

    def _body(self) -> ft.Control:
        return live(self._version, self._read_and_show)

    def _read_and_show(self, version: object) -> ft.Control:
        device = self._device
        self._poster = None
        device.later(self._read(version))

        def depends_on() -> object:
            return self._poster is None, device.width, device.height

        return live(depends_on, lambda _: self._contents())

    async def _read(self, version: object) -> None:
        """Read the journal, and the photos that the picture shows. If that fails, close the dialog.

        A guest may read these, although not the data folder: they are all of its own game.
        """
        device = self._device
        data_folder = device.services.data_folder
        try:
            story = await debrief(self._open_game.definition, self._open_game.journal)
            campaign = data_folder.campaigns.find(story.evening.campaign) if story.evening else None
            poster = poster_of(story, device.services.zone, campaign.name if campaign else "")
            photos = await data_folder.photos.read(poster.photos)
        except Exception:
            device.dialogs = [dialog for dialog in device.dialogs if dialog is not self._dialog]
            raise
        if version == self._version():
            self._poster = poster
            self._photos = photos

    def _contents(self) -> ft.Control:
        device = self._device
        poster = self._poster
        if poster is None:
            return note("Reading the journal…", 16)
        emblem = screens_of(self._open_game.definition).emblem
        shapes = picture(poster, emblem, self._photos)
        screenshot = ft.Screenshot(drawn(shapes))
        save = partial(_save, poster, shapes, screenshot)
        beside = column(
            button("Share or save the picture", save, "solid", picture=ft.Icons.IOS_SHARE),
            self._copy_button(poster.sentences),
            panel(text(poster.sentences, 15, selectable=True), theme.CARD),
            gap=10,
        )
        room = min(_DIALOG_WIDTH, device.width - 16) - 32  # inside the dialog's margins
        scale_for_height = max(0.35, (device.height - 170) / HEIGHT)
        if device.layout == "phone" and not device.on_its_side:
            scale = min(room / WIDTH, scale_for_height - 0.1)
            return column(row(self._preview(screenshot, scale), alignment=MIDDLE), beside, gap=10)
        scale = min(1, 0.6 * room / WIDTH, scale_for_height)
        return row(self._preview(screenshot, scale), grow(beside), gap=16, vertical_alignment=TOP)

    def _preview(self, screenshot: ft.Screenshot, scale: float) -> ft.Control:
        """Show the picture at this scale, while it is still laid out at its own size."""
        whole = ft.Container(
            screenshot,
            left=0,
            top=0,
            width=WIDTH,
            height=HEIGHT,
            scale=ft.Scale(scale, alignment=ft.Alignment.TOP_LEFT),
        )
        shown = ft.Stack([whole], width=WIDTH * scale, height=HEIGHT * scale)
        return group(shown, label="The picture", image=True, exclude_semantics=True)

    def _copy_button(self, sentences: str) -> ft.Control:
        copied = partial(self._device.say, "Copied.")
        control = button("Copy the words", copied, picture=ft.Icons.CONTENT_COPY)
        assert isinstance(control.content, ft.Container)
        # Safari, and any browser on plain http, copies only within the tap itself.
        control.content.action = ft.CopyToClipboard(sentences)
        return control


async def _save(poster: Poster, shapes: Sequence[Shape], screenshot: ft.Screenshot) -> None:
    if ft.context.page.web:
        contents = for_the_browser(shapes)
    else:
        contents = await screenshot.capture(pixel_ratio=PIXEL_RATIO)
    await download(f"{poster.name} {poster.day.isoformat()}", "png", contents)
