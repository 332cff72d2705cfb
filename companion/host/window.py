"""`companion --window`: the app in Flet's desktop window, with no web server."""

import asyncio
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import flet as ft

from companion.standalone import native
from companion.storage import folder as data_folder


def _obstacle() -> str:
    """Flet would meet the first two by running pip, and the last by serving on every address."""
    install = 'run `pip install ".[window]"` in Companion\'s folder'
    try:
        version = import_module("flet_desktop.version").version
    except ImportError:
        return f"it needs an optional package; {install}"
    if version != ft.__version__:
        return f"flet-desktop is version {version}, not {ft.__version__}; {install}"
    if ft.utils.is_linux_server() or ft.utils.get_bool_env_var("FLET_FORCE_WEB_SERVER"):
        return "there is no screen"
    return ""


def show(folder: Path | None) -> str:
    """Returns when the window closes. If none could be opened, it gives the reason."""
    if obstacle := _obstacle():
        return obstacle
    folder = data_folder.find(folder)
    app = native.App(folder)
    with data_folder.locked(folder), native.logging_to(folder), suppress(KeyboardInterrupt):
        print(f"Games are saved in {folder}.", flush=True)
        try:
            asyncio.run(app.run())
        except OSError as error:  # Flet downloads the window's program on first use
            return f"Flet's window could not be fetched or started ({error})"
        if not app.opened:
            return "Flet's window closed before it showed anything"
    return ""
