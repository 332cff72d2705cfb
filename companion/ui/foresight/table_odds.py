"""Odds at the table, while the game master has them switched on."""

from collections.abc import Callable, Mapping

import flet as ft

from companion.engine.odds import Odds, percent
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import live
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import column, panel, row

_MOST_TOWERS = 24


def switch_label(device: Device) -> str:
    """Return the label of the menu item that switches the odds on or off."""
    return "Hide odds" if device.preferences.odds else "Show odds"


async def switch_odds(device: Device) -> None:
    await device.data_folder.settings.change("odds", not device.preferences.odds)
    if device.preferences.odds:
        device.say("Odds are on. Each target shows the chance that an attack kills it.")


def _working_card(name: str, odds: Odds) -> ft.Control:
    heading = row(
        text(name, 15, bold=True, lines=1, expand=True),
        text(percent(odds.kill), 17, theme.GOLD, bold=True),
    )
    return panel(column(heading, note(" ".join(odds.working), 13), gap=2), theme.CARD, 10)


def workings(
    device: Device,
    by_name: Callable[[], Mapping[str, Odds]],
    title: str = "Chance to kill it this turn",
) -> ft.Control:
    """Show each attacker's chance with its reasons, the best first, while the odds are on.

    `by_name` gives the odds by the attacker's name.
    """

    def cards(odds: Mapping[str, Odds]) -> ft.Control | None:
        if not odds:
            return None
        best_first = sorted(odds, key=lambda name: -odds[name].kill)
        shown = [_working_card(name, odds[name]) for name in best_first[:_MOST_TOWERS]]
        return column(caps(title), *shown, gap=6)

    return live(lambda: by_name() if device.preferences.odds else {}, cards)
