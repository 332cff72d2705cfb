"""A game's part of the workshop."""

from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from companion.ui.device import Device, Make


class Workshop(NamedTuple):
    """A game's part of the workshop."""

    shortcuts: Callable[[Device], list[ft.Control]]
    search: Callable[[Device], ft.Control]
    screen: Callable[[Device, str, list[str]], Make]  # from a collection's key and the route's rest
