"""Odds at the table, while the game master has them switched on."""

from collections.abc import Callable, Mapping

import flet as ft

from companion.engine.odds import Odds, percent
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import live
from companion.ui.table.unit_card import Tag
from companion.ui.widgets.labels import caps, note, text
from companion.ui.widgets.layout import column, panel, row

_MOST_TOWERS = 24


def switch_label(device: Device) -> str:
    return "Hide odds" if device.preferences.odds else "Show odds"


async def switch_odds(device: Device) -> None:
    await device.data_folder.settings.change("odds", not device.preferences.odds)
    if device.preferences.odds:
        device.say("Odds are on. Choose an attacker to see its chance to kill each target.")


def kill_tag(odds: Odds) -> Tag:
    return Tag(f"{percent(odds.kill)} to kill", percent(odds.kill), "gold")


def workings(
    device: Device,
    by_name: Callable[[], Mapping[str, Odds]],
    title: str = "Chance to kill it this turn",
) -> ft.Control:
    """Each chance with its reasons, the best first."""

    def entry(name: str, odds: Odds) -> ft.Control:
        head = row(
            text(name, 15, bold=True, lines=1, expand=True),
            text(percent(odds.kill), 17, theme.GOLD, bold=True),
        )
        return panel(column(head, note(" ".join(odds.working), 13), gap=2), theme.CARD, 10)

    def make(every: Mapping[str, Odds]) -> ft.Control | None:
        best = sorted(every.items(), key=lambda pair: -pair[1].kill)[:_MOST_TOWERS]
        entries = [entry(*pair) for pair in best]
        return column(caps(title), *entries, gap=6) if entries else None

    return live(lambda: by_name() if device.preferences.odds else {}, make)
