"""Showing the app in this computer's own browser."""

import os
import sys
import threading
import webbrowser


def can_open_browser() -> bool:
    """Return whether there is a screen. With none, Python would start a text browser."""
    has_display = any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    return has_display or sys.platform != "linux"


def show_in_browser(link: str) -> None:
    """Open a link without waiting, since some browsers return only when they are closed."""
    if can_open_browser():
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def show_in_browser_and_wait(link: str) -> None:
    """Open a link from a process that is about to end, and would take a thread with it."""
    if can_open_browser():
        webbrowser.open(link)
