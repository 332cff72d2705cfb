"""An evening's line of story, as it is shown to be read aloud."""

from functools import partial
from typing import Any

import flet as ft

from companion.defence.campaign.evening import Evening
from companion.defence.campaign.stakes import at_stake, what_changed
from companion.session.open_game import OpenGame
from companion.ui.device import Device
from companion.ui.emblem import BANNER_INK, Emblem
from companion.ui.game_screens import screens_of
from companion.ui.setup.wave_list import house_rule_mark
from companion.ui.table.heroes import equal_terms
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import boxed_text, caps, note, text
from companion.ui.widgets.layout import CENTRE, Size, column, group
from companion.ui.widgets.overlays import pinned
from companion.ui.widgets.pages import is_compact


def evening_number(evening: Evening) -> str:
    return f"Evening {evening.number} of {evening.out_of}"


def is_at_start(open_game: OpenGame[Any]) -> bool:
    """Return whether nothing has been played yet, which is the time to read the story."""
    return open_game.played == 0


def story_banner(device: Device, emblem: Emblem, evening: Evening, above: str = "") -> ft.Control:
    """Draw an evening's title and story in its game's colour, under the small heading `above`."""
    compact = is_compact(device)
    lines = column(
        caps(above, BANNER_INK, 13) if above else None,
        text(evening.title, 24 if compact else 32, BANNER_INK, display=True),
        text(evening.story, 16 if compact else 19, BANNER_INK, italic=True),
        gap=4,
    )
    banner = emblem.banner(lines, padding=14 if compact else 20, border_radius=14)
    return group(banner, identifier="story")


def story_on_display(
    open_game: OpenGame[Any], evening: Evening, box: Size, unit: float
) -> ft.Control:
    """Draw an evening's story so that it fills a box of the shared display, in its `unit`."""
    padding = 3 * unit
    width = box.width - 2 * padding
    height = box.height - 2 * padding
    heading = f"{evening_number(evening)}: {evening.title}"
    lines = column(
        boxed_text(heading, width, height * 0.3, 7 * unit, BANNER_INK, display=True, centred=True),
        boxed_text(evening.description, width, height * 0.6, 5.5 * unit, BANNER_INK, centred=True),
        gap=height * 0.05,
    )
    banner = screens_of(open_game.definition).emblem.banner(
        lines, padding=padding, height=box.height, alignment=CENTRE, border_radius=2.5 * unit
    )
    return group(banner, identifier="story")


def stakes(evening: Evening) -> ft.Control:
    """Say what the last result and any house rule change in an evening, and what is at stake."""
    changed = what_changed(evening)
    return column(
        text(changed, 15) if changed else None,
        house_rule_mark(evening.house_rule),
        note(at_stake(evening), 15),
        gap=6,
    )


def _story_dialog(device: Device, open_game: OpenGame[Any], evening: Evening) -> ft.Control:
    return column(
        story_banner(device, screens_of(open_game.definition).emblem, evening),
        stakes(evening),
        equal_terms(open_game),
        pinned(button("To the table", device.close, "solid"), needs=800),
        gap=12,
    )


def open_story(device: Device, open_game: OpenGame[Any], evening: Evening) -> None:
    """Open the story of a campaign's game. It closes by itself once play begins."""
    device.open(
        evening_number(evening),
        partial(_story_dialog, device, open_game, evening),
        width=600,
        while_=partial(is_at_start, open_game),
    )
