"""The way from Make me a game to the answer that My miniatures offers for a threat."""

from functools import partial

import flet as ft

from companion.ui.device import Device
from companion.ui.widgets.buttons import button
from companion.ui.workshop.collections import shoebox


def answer_button(device: Device, game_id: str, collection: str) -> ft.Control | None:
    """Return a button to My miniatures, if this collection is its own and has such a threat."""
    box = shoebox(device)
    if not collection or box.keys[game_id] != collection:
        return None
    if box.games[game_id].tuning.unanswered(box.packs[game_id]) is None:
        return None
    return button("Find an answer in My miniatures", partial(device.go, "/miniatures"), "gold")
