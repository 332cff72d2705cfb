"""What a game declares for its part of the workshop."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

import flet as ft

from companion.engine.content.packs import BasePack
from companion.ui.device import Build, Device
from companion.ui.reactive.live import Tap
from companion.ui.workshop.collection_page import Tab
from companion.ui.workshop.entries import Entry, T


@dataclass(frozen=True, kw_only=True)
class Workshop(Generic[T]):
    """A game's part of the workshop: its kinds of profile, how they are listed, and their editors.

    `T` is the game's profile. Each function's first string is a collection's key.
    """

    pack_type: type[BasePack]
    kinds: Sequence[str]  # in the order of their tabs
    shortcuts: Mapping[str, str]  # the kinds that the first screen offers to make, with icons
    shortcut_label: str = "Build a {}"
    new_label: str = "Build a {}"
    when_empty: str  # it follows "No towers yet."

    row: Callable[[Entry[T]], ft.Control]  # draws a profile in a list
    words: Callable[[Entry[T]], str]  # what a search looks in
    price: Callable[[T], int] | None = None  # to sort by
    menu: Callable[[Device, Entry[T]], None]  # opens the dialog that copies or deletes one

    # Takes the rest of the route, and returns the editor that it leads to, if any.
    editor: Callable[[Device, str, list[str]], Build | None]
    # Takes a scenario's id, or "" for a new one.
    scenario_editor: Callable[[Device, str, str], Build]
    # A collection's further tabs, and its buttons beside Play, by their labels.
    tabs: Callable[[Device, str], Mapping[str, Tab]] = lambda _device, _key: {}
    tools: Callable[[Device, str], Mapping[str, Tap]] = lambda _device, _key: {}
