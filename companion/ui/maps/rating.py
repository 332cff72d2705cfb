"""Fitting a rated scenario to the user's table or miniatures, and measuring one on its map.

Both simulate games behind a dialog, which shows their progress and can cancel them. What they find
is taken as soon as they finish.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.analysis.forecast import sum_up, usual_job
from companion.analysis.tuning import Difficulty, Fitter
from companion.defence.definition import as_defence
from companion.defence.forecasting import Trial
from companion.defence.maps.geometry import Size
from companion.defence.ratings import rated
from companion.defence.scenario import WaveScenario
from companion.engine.words import count
from companion.ui import theme
from companion.ui.foresight.progress import Work, progress_bar
from companion.ui.maps.map_draft import MapDraft
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, group, panel

FIT = "Fit it to my table"
BALANCE = "Balance it for my miniatures"
MEASURE = "Measure it on this map"

_UNSAVED = "Nothing is saved until you keep or save this scenario."


class _Finding(NamedTuple):
    """A scenario with its new rating, and what there is to say of it."""

    scenario: WaveScenario
    verdict: str
    changes: str
    why_not: str = ""  # why it is not as hard as it was


class _Progress(NamedTuple):
    played: int  # games
    share: float  # from 0 to 1


class _RatingWork(Work[_Finding]):
    """The games behind one of the two dialogs. `take` returns whether the finding was saved."""

    def __init__(
        self,
        draft: MapDraft[Any, Any],
        progress: Callable[[], _Progress],
        take: Callable[[WaveScenario], Awaitable[bool]],
    ) -> None:
        super().__init__(draft.device)
        self._progress = progress
        self._take = take
        self._is_saved = False

    async def finish(self, result: _Finding) -> None:
        self._is_saved = await self._take(result.scenario)

    def open(self, title: str) -> None:
        self.device.open(title, partial(live, lambda: self.running, self._stage), width=480)
        self.dialog = self.device.dialogs[-1]

    def _lines(self) -> list[ft.Control | None]:
        if self.running:
            return [
                text(lambda: f"Played {count(self._progress().played, 'game')}", 17, bold=True),
                progress_bar(lambda: self._progress().share),
            ]
        found = self.result
        if not found:
            return [text("It stopped, and nothing has changed.")]
        return [
            text(found.why_not, 15, theme.BAD) if found.why_not else None,
            text(found.verdict, 17, bold=True),
            text(found.changes),
            note("The new rating is saved." if self._is_saved else _UNSAVED, 13),
        ]

    def _stage(self, running: bool) -> ft.Control:
        if running:
            leave = button("Cancel", self.device.close, height=54)
        else:
            leave = button("Done", self.device.close, "solid", height=54)
        outcome = panel(column(*self._lines(), gap=6), theme.CARD, 14)
        return column(group(outcome, identifier="rating"), leave, gap=12)


def open_fitting(draft: MapDraft[Any, Any]) -> None:
    """Move a rated scenario to the user's table, with the least change that keeps it as hard."""
    _open_fitter(draft, FIT, draft.on_its_map(), draft.table)


def open_balancing(draft: MapDraft[Any, Any], difficulty: Difficulty) -> None:
    """Bring a scenario to this difficulty with the draft's profiles, by the least change.

    It keeps its map, unless the user has said that their table is of another size.
    """
    scenario = draft.on_its_map().replace(difficulty=difficulty)
    table = draft.table if draft.device.preferences.table else scenario.map.table
    _open_fitter(draft, BALANCE, scenario, table)


def _open_fitter(
    draft: MapDraft[Any, Any], title: str, scenario: WaveScenario, table: Size
) -> None:
    device = draft.device
    game = as_defence(device.games[draft.pack.game])
    fitter = Fitter(game, draft.pack, scenario, table)

    async def fit() -> _Finding:
        tuned = await fitter.run(device.services.forecaster)
        return _Finding(tuned.scenario, tuned.forecast.sentence, tuned.changes, tuned.why_not)

    async def take(scenario: WaveScenario) -> bool:
        draft.take_fitted(scenario)
        return False

    work = _RatingWork(draft, lambda: _Progress(fitter.played, fitter.progress), take)
    work.open(title)
    work.begin(fit)


def open_measuring(draft: MapDraft[Any, Any]) -> None:
    """Play a scenario on the map that is on show, and give it the rating that it earns there."""
    device = draft.device
    pack = draft.pack
    scenario = draft.on_its_map()
    job = usual_job(device.games, pack, scenario)
    simulation = job.simulation()
    trials: list[Trial] = []

    async def measure() -> _Finding:
        await device.services.forecaster(job, trials.append)
        forecast = sum_up(simulation, trials)
        judged = scenario.replace(difficulty=forecast.level or None)
        measured = rated(pack, judged, forecast.win_rate, forecast.games)
        evidence = f"It played {count(forecast.games, 'simulated game')} on this map."
        return _Finding(measured, forecast.sentence, evidence)

    work = _RatingWork(
        draft, lambda: _Progress(len(trials), len(trials) / job.games), draft.take_measured
    )
    work.open(MEASURE)
    work.begin(measure)
