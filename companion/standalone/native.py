"""The app in a Flet window: on a desktop, or in what `flet build` makes."""

import asyncio
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from pathlib import Path

import flet as ft

import companion
from companion.analysis.running import Runner, in_slices
from companion.app.shell import open_device
from companion.engine.errors import CompanionError
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from companion.storage.log_file import logging_to
from companion.ui import theme
from companion.ui.services import Services

# A browser finds these through FontManifest.json, which a window does not read.
_FONTS = Path(companion.__file__).parent / "app/assets/assets/fonts"
_FONT_FILES = {
    theme.ART: str(_FONTS / "game-icons.ttf"),
    theme.DISPLAY: str(_FONTS / "roboto-slab-bold.otf"),
}


async def _run_flet(main: ft.AppCallable) -> None:
    # With no screen Flet serves the app instead, and by default on every address.
    await ft.run_async(main, host="127.0.0.1", assets_dir=None)


class App:
    """The app on one data folder, in a window of its own."""

    def __init__(self, folder: Path, forecaster: Runner = in_slices) -> None:
        self._folder = folder
        self._forecaster = forecaster
        self.opened = False  # whether a window has appeared

    async def run(self) -> None:
        """Show the window, and return when it closes."""
        data_folder = await DataFolder.open(GAMES, FileRecords(self._folder))
        services = Services(
            data_folder,
            str(self._folder),
            forecaster=self._forecaster,
            photos_in=f"{self._folder.resolve()}/",
        )

        async def main(page: ft.Page) -> None:
            self.opened = True
            page.fonts = _FONT_FILES
            await open_device(page, services)

        await _run_flet(main)
        await data_folder.check_files()


def _locked(folder: Path) -> AbstractContextManager[None]:
    """Return the data folder's lock, or no lock on a phone.

    A phone runs one copy of an app, and its build leaves the lock's package out.
    """
    if not find_spec("filelock"):
        return nullcontext()
    from companion.storage.lock import locked

    return locked(folder)


def main() -> None:
    """Run the app as `flet build` packages it, on the folder that the system gives it."""
    storage = os.environ.get("FLET_APP_STORAGE_DATA")
    if not storage:
        sys.exit("This is the entry point for `flet build`. To play, run `python3 start.py`.")
    folder = Path(storage)
    try:
        with _locked(folder), logging_to(folder):
            asyncio.run(App(folder).run())
    except CompanionError as error:
        # There is no terminal to say it in.
        message = ft.SafeArea(ft.Text(str(error), size=18, selectable=True))
        asyncio.run(_run_flet(lambda page: page.add(message)))
