"""The set waves of a scenario, by name and with their portraits, as seen before a game."""

from collections.abc import Mapping
from typing import Any

import flet as ft

from companion.defence.named_waves import NamedWave, named_waves
from companion.defence.scenario import WaveScenario, wave_candidates
from companion.engine.content.packs import BasePack
from companion.engine.words import tallied
from companion.ui import theme
from companion.ui.widgets.labels import art, note, tag, text
from companion.ui.widgets.layout import column, group, grow, pad, panel, row
from companion.ui.widgets.portraits import portraits

_MOST_LISTED = 20
_MOST_FACES = 3


def _wave_row(
    profiles: Mapping[str, Any], powers: Mapping[str, int], number: int, wave: NamedWave
) -> ft.Control:
    # The strongest come first, so that a boss is never the one for which there is no room.
    strongest_first = sorted(wave.creeps, key=lambda key: -powers[key])
    faces = portraits((profiles[key].appearance for key in strongest_first), _MOST_FACES, size=36)
    details = column(
        text(wave.name or f"Wave {number}", 16, display=True, lines=2),
        note(tallied(profiles[key].name for key in wave.creeps), 13, lines=3),
        gap=0,
    )
    place = text(str(number), 20, theme.GOLD, display=True, centred=True, fitted=True, width=26)
    return group(panel(row(place, grow(details), faces), theme.CARD, pad(8, 8)))


def wave_list(pack: BasePack, scenario: WaveScenario) -> ft.Control | None:
    """Show the set waves that will be played, unless they are a surprise. Rolled ones have none."""
    waves = named_waves(scenario)[: scenario.last_wave]
    if not waves:
        return None
    if scenario.surprise:
        words = text("The waves are a surprise. You learn of each as it comes.", expand=True)
        return panel(row(art("scroll-unfurled", 28, theme.GOLD), words, gap=10), theme.CARD)
    powers = {creep.id: creep.value for creep in wave_candidates(pack)}
    rows = [
        _wave_row(pack.of(scenario.wave_kind), powers, number, wave)
        for number, wave in enumerate(waves[:_MOST_LISTED], start=1)
    ]
    unlisted = len(waves) - len(rows)
    return column(*rows, note(f"and {unlisted:,} more") if unlisted else None, gap=4)


def house_rule_mark(words: str) -> ft.Control | None:
    """Show a departure from the published rules, marked as one. With no words, show nothing."""
    if not words:
        return None
    return row(tag("House rule", "gold", size=13), text(words, 14, expand=True))
