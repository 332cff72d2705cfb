"""What is shown of a game that is composed: the progress, and then the verdict, waves and map."""

from collections.abc import Callable
from typing import Protocol, cast, get_args

import flet as ft

from companion.analysis.forecast import BANDS
from companion.analysis.tuning import Difficulty, Tuned
from companion.defence.scenario import WaveScenario, scenario_map
from companion.engine.content.packs import BasePack
from companion.engine.odds import percent
from companion.engine.words import count
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.foresight.minutes import Minutes
from companion.ui.foresight.progress import progress_bar
from companion.ui.game_screens import screens_of
from companion.ui.maps.view import map_view
from companion.ui.setup.wave_list import house_rule_mark, wave_list
from companion.ui.widgets.buttons import tab_row
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import TOP, column, group, grow, panel, row

_GAP = 12


class Composing(Protocol):
    """A search for a game, as far as its progress is shown."""

    @property
    def played(self) -> int: ...

    @property
    def progress(self) -> float: ...

    @property
    def doing(self) -> str: ...


def difficulty_tabs(
    chosen: Callable[[], Difficulty], pick: Callable[[Difficulty], object]
) -> ft.Control:
    """Return a tab for each difficulty, over what the chosen one means."""

    def win_rates() -> str:
        least, most = BANDS[chosen()]
        return f"An automatic player wins {percent(least)} to {percent(most)} of games."

    labels = {level: level.capitalize() for level in get_args(Difficulty)}
    tabs = tab_row(labels, chosen, lambda level: pick(cast(Difficulty, level)))
    return column(tabs, note(win_rates, 13), gap=4)


def status_card(*lines: ft.Control | None) -> ft.Control:
    """Return the card that says how the composing stands."""
    return group(panel(column(*lines, gap=6), theme.CARD, 14), identifier="made")


def progress_card(search: Composing) -> ft.Control:
    return status_card(
        text(lambda: f"Played {count(search.played, 'simulated game')}", 17, bold=True),
        progress_bar(lambda: search.progress),
        note(lambda: search.doing, 13),
    )


def verdict_card(
    tuned: Tuned, minutes: Minutes, left_out: str, answer: ft.Control | None = None
) -> ft.Control:
    """Show how hard and how long a composed game is, and what that rests on.

    `left_out` says which creeps were kept out of it, and `answer` is a button that remedies that.
    """
    forecast = tuned.forecast
    evidence = (
        f"It won {percent(forecast.win_rate)} of {forecast.games} fresh simulated games"
        " on this map. Real players will differ."
    )
    return status_card(
        text(tuned.why_not, 15, theme.BAD) if tuned.why_not else None,
        text(forecast.sentence, 17, bold=True),
        text(lambda: f"{tuned.stakes}. {minutes.about(tuned.length)}.", 15),
        text(left_out, 15, theme.GOLD) if left_out else None,
        answer,
        text(tuned.shortcomings, 15, theme.GOLD) if tuned.shortcomings else None,
        note(evidence, 13),
    )


def waves_and_map(
    device: Device,
    pack: BasePack,
    scenario: WaveScenario,
    width: float,
    under_map: ft.Control | None = None,
) -> ft.Control:
    """Show a composed game's waves and its map in this width, side by side where there is room."""
    house_rule = screens_of(device.games[pack.game]).house_rule_in(scenario)
    waves = column(wave_list(pack, scenario), house_rule_mark(house_rule))
    if device.layout == "phone":
        map = map_view(device, scenario_map(scenario), scenario.map_words, width)
        return column(waves, map, under_map, gap=_GAP)
    map = map_view(device, scenario_map(scenario), scenario.map_words, (width - _GAP) / 2)
    return row(grow(waves), grow(column(map, under_map)), gap=_GAP, vertical_alignment=TOP)
