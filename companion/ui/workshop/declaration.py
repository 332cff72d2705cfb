"""What a game declares for its part of the workshop."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

import flet as ft

from companion.engine.content.packs import BasePack
from companion.ui.device import Build, Device
from companion.ui.reactive.live import Tap
from companion.ui.workshop.collection_page import Tab
from companion.ui.workshop.entries import LibraryEntry, T


@dataclass(frozen=True, kw_only=True)
class Workshop(Generic[T]):
    """A game's part of the workshop: its kinds of profile, how they are listed, and their editors.

    `T` is the game's type of profile. A "kind" is a sort of profile, such as "towers".
    """

    pack_type: type[BasePack]
    kinds: Sequence[str]  # in the order of their tabs
    shortcuts: Mapping[str, str]  # the kinds that the first screen offers to make, with icons
    shortcut_label: str = "Build a {}"  # on those buttons; {} is the kind, in the singular
    new_label: str = "Build a {}"  # likewise, on the primary button under a kind's tab
    when_empty: str  # the sentence that an empty tab shows after "No towers yet."

    row: Callable[[LibraryEntry[T]], ft.Control]  # draws a profile in a list
    words: Callable[[LibraryEntry[T]], str]  # gives the text that a search looks in
    price: Callable[[T], int] | None = None  # gives a price to sort by; None if there are none
    menu: Callable[[Device, LibraryEntry[T]], None]  # opens the dialog that copies or deletes one

    # Given a collection's key and the parts of the address after it, returns the editor at that
    # address, or None if there is none.
    editor: Callable[[Device, str, list[str]], Build | None]
    # Given a collection's key and a scenario's id, or "" for a new one, returns its editor.
    scenario_editor: Callable[[Device, str, str], Build]
    # Given a collection's key, returns its tabs other than the kinds and the scenarios, by name.
    tabs: Callable[[Device, str], Mapping[str, Tab]] = lambda _device, _key: {}
    # Given a collection's key, returns the taps of the buttons beside Play, by their labels.
    tools: Callable[[Device, str], Mapping[str, Tap]] = lambda _device, _key: {}
