"""`companion --window`: the app in Flet's desktop window, with no web server."""

import asyncio
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import flet as ft

from companion.analysis.processes import Processes
from companion.engine.errors import CompanionError
from companion.standalone import native
from companion.storage import folder as location
from companion.storage.lock import locked
from companion.storage.log_file import logging_to


def _obstacle() -> str:
    """Return why no window can open, or "" if one can.

    Left to itself, Flet would meet a missing or mismatched package by running pip, and a missing
    screen by serving on every address.
    """
    if getattr(sys, "frozen", False):
        return "the program to double-click has none"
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
    """Run the app in a window until that closes. Return why none could open, or "" if one did."""
    if obstacle := _obstacle():
        return obstacle
    folder = location.find(folder)
    app = native.App(folder, Processes())
    with locked(folder), logging_to(folder), suppress(KeyboardInterrupt):
        print(f"Games are saved in {folder}.", flush=True)
        handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
        try:
            asyncio.run(app.run())
        except Exception as error:  # on first use Flet downloads its program, and unpacks it
            if app.opened or isinstance(error, CompanionError):
                raise
            return f"Flet's window could not be fetched or started ({error})"
        finally:
            for number, handler in handlers.items():  # Flet leaves its own, on a closed loop
                signal.signal(number, handler)
        if not app.opened:
            return "Flet's window closed before it showed anything"
    return ""
