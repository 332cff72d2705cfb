"""The forecast dialog: the lane, the run with its progress, and what came of it."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.analysis.forecast import Forecast, Job, assumptions, sum_up, usual_job
from companion.defence import forecasting
from companion.defence.forecasting import Simulation, Trial
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.distances import distance
from companion.engine.odds import percent
from companion.engine.words import count, some
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.foresight.charts import Line, bar, card, in_columns, line_chart, tiles
from companion.ui.foresight.progress import Work, progress_bar
from companion.ui.reactive.live import Tap, Var, live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import MIDDLE, column, group, pad, panel, row
from companion.ui.widgets.pages import folding

_MOST_GAMES = 5_000
_MOST_BARS = 6


class Run(Work[Forecast]):
    def __init__(self, device: Device, job: Job) -> None:
        super().__init__(device)
        self.job, self.simulation = job, job.simulation()
        self.trials: list[Trial] = []
        self.details = Var(False)

    def change(self, field: str, value: int) -> None:
        """What is on screen always belongs to the settings that are on screen."""
        job = self.job
        if field in Job._fields:
            job = job._replace(**{field: value})  # type: ignore[arg-type]
        else:
            job = job._replace(course=job.course.replace(**{field: value}))
        self.job, self.simulation = job, job.simulation()
        self.start()

    def start(self) -> None:
        job, simulation, trials = self.job, self.simulation, list[Trial]()

        async def play() -> Forecast:
            await self.device.services.forecaster(job, trials.append)
            return sum_up(simulation, trials)

        self.trials = trials
        self.begin(play)


def forecast_button(device: Device, tap: Tap) -> ft.Control:
    """For a footer, where a phone has room for the picture alone."""
    label = "" if device.layout == "phone" else "Forecast"
    return button(label, tap, picture=ft.Icons.INSIGHTS, name="Forecast", height=56, radius=28)


def open_forecast(device: Device, pack: BasePack, scenario: BaseScenario) -> None:
    run = Run(device, usual_job(device.games, pack, scenario))

    def body(phone: bool) -> ft.Control:
        # The top card keeps its height, so that the steppers under it never move.
        top = live(
            lambda: (run.result, run.running),
            lambda _: _headline(run.result) if run.result else _progress(run),
            height=140 if device.width < 1000 else 116,
        )
        report = live(
            lambda: run.result, lambda found: _report(found, run.simulation) if found else None
        )
        assumed = live(lambda: run.job, lambda _: _assumed(run))
        if phone:
            return column(top, _lane(run), report, _sampling(run), assumed, gap=10)
        left = column(top, _lane(run), _sampling(run), assumed, gap=10)
        return in_columns([left, column(report)], 2)

    def make() -> ft.Control:
        return live(lambda: device.width, lambda _: body(device.layout == "phone"))

    device.open(f"Forecast: {scenario.name}", make, 1040)
    run.dialog = device.dialogs[-1]
    run.start()


def _setting(
    run: Run,
    field: str,
    label: str,
    detail: str,
    ends: tuple[int, int],
    step: int,
    shown: Callable[[int], str] = str,
) -> ft.Control:
    def value() -> int:
        number: int = getattr(run.job if field in Job._fields else run.job.course, field)
        return number

    change = partial(run.change, field)
    return labelled(
        label, stepper(run.device, label.lower(), value, change, *ends, step, shown), detail
    )


def _lane(run: Run) -> ft.Control:
    setting = partial(_setting, run)
    return card(
        "The lane",
        setting("length", "Length", "From spawn to objective", forecasting.LENGTHS, 6, distance),
        setting(
            "coverage",
            "Coverage",
            "More where the route winds",
            forecasting.COVERAGES,
            10,
            "{}%".format,
        ),
        setting("horizon", "Waves to hold", "It has no last wave", forecasting.HORIZONS, 1)
        if run.simulation.endless
        else None,
    )


def _sampling(run: Run) -> ft.Control:
    def make() -> ft.Control:
        return column(
            _setting(run, "games", "Games", "More narrows the interval", (100, _MOST_GAMES), 100),
            _setting(run, "seed", "Seed", "The same seed, the same games", (0, 999_999), 1),
            note(lambda: run.result.margin if run.result else "", 13.5),
        )

    return folding("How sure is it?", "The games, their seed and the interval", run.details, make)


def _assumed(run: Run) -> ft.Control:
    sentences = assumptions(run.job.course, run.simulation)
    return card("What it assumes", *(note(sentence, 13.5) for sentence in sentences))


def _progress(run: Run) -> ft.Control:
    def played() -> str:
        so_far = f"{len(run.trials):,} of {run.job.games:,} games"
        return f"Played {so_far}" if run.running else "Cancelled" if run.cancelled else "Stopped"

    progress = progress_bar(lambda: run.running * len(run.trials) / run.job.games)
    words = column(text(played, 17, bold=True), progress, alignment=MIDDLE)
    tap = button("Cancel", run.cancel) if run.running else button("Run again", run.start, "solid")
    return panel(row(group(words, identifier="progress", expand=True), tap, gap=16), theme.CARD, 14)


def _headline(forecast: Forecast) -> ft.Control:
    chance = (
        f"From {count(forecast.games, 'simulated game')}, the estimated chance {forecast.goal}"
        f" is {percent(forecast.win_rate)}."
    )
    words = column(text(forecast.sentence, 18, bold=True), note(chance), gap=4, alignment=MIDDLE)
    return group(panel(words, theme.CARD, pad(14, 4)), identifier="forecast")


def _report(forecast: Forecast, simulation: Simulation) -> ft.Control:
    lives, turns, word = forecast.lives, forecast.turns, simulation.lives_word
    lines = [
        Line("Average", [round(spread.mean, 1) for spread in lives], theme.GOLD),
        Line("Best tenth", [spread.high for spread in lives], theme.GOOD, (9, 5)),
        Line("Worst tenth", [spread.low for spread in lives], theme.BAD, (2, 4)),
    ]
    marks = {wave: str(wave or "Start") for wave in range(len(lives))}
    figures = {
        "Wave that breaks it": forecast.breaking_wave or "None",
        f"Turns, mostly {turns.low:g} to {turns.high:g}": f"{turns.median:g}",
    }
    stalled = f"{count(forecast.stalled, 'game')} never ended, and each counts as lost."
    return column(
        tiles(figures, 2),
        text(stalled, 14, theme.BAD) if forecast.stalled else None,
        card(f"{word} by wave", line_chart(lines, marks, "After wave")),
        _broke(forecast),
        _leaks(forecast, simulation),
        _leaders(forecast),
        _bought(forecast),
        gap=10,
    )


def _leaks(forecast: Forecast, simulation: Simulation) -> ft.Control:
    most = max(forecast.leaks.values(), default=1)
    bars = [
        bar(name, f"{n:.2f} a game" if n >= 0.005 else "rarely", n / most, theme.BAD)
        for name, n in list(forecast.leaks.items())[:_MOST_BARS]
    ]
    return card(f"{simulation.creep_word}s that leak", *bars or [note("Nothing got through.")])


def _broke(forecast: Forecast) -> ft.Control | None:
    worst = sorted(forecast.broke, key=lambda wave: -forecast.broke[wave])[:_MOST_BARS]
    shares = {wave: forecast.broke[wave] / forecast.games for wave in sorted(worst)}
    bars = [bar(f"Wave {wave}", percent(p), p, theme.BAD) for wave, p in shares.items()]
    return card("Games lost in each wave", *bars) if bars else None


def _bought(forecast: Forecast) -> ft.Control:
    used = [(name, share) for name, share in forecast.bought.items() if share]
    bars = [bar(name, f"{percent(p)} of games", p, theme.GOOD) for name, p in used[:_MOST_BARS]]

    def line(lead: str, names: list[str]) -> ft.Control | None:
        return note(f"{lead}: {some(names, 12)}.", 13.5) if names else None

    return card(
        "What the automatic player builds",
        *bars,
        line("Less often", [name for name, _ in used[_MOST_BARS:]]),
        line("Never worth buying here", forecast.never_bought),
    )


def _leaders(forecast: Forecast) -> ft.Control | None:
    bars = [bar(name, percent(p), p, theme.INFO) for name, p in forecast.leaders.items()]
    return card("First place, draws included", *bars) if bars else None
