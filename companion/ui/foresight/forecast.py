"""The forecast dialog: the run with its progress, and what came of it."""

from functools import partial

import flet as ft

from companion.analysis.forecast import Forecast, Job, assumptions, sum_up, usual_job
from companion.defence import forecasting
from companion.defence.forecasting import Course, Simulation, Trial
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.odds import percent
from companion.engine.words import count, some
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.foresight.charts import ChartLine, bar, card, in_columns, line_chart, tiles
from companion.ui.foresight.progress import Work, progress_bar
from companion.ui.reactive.live import Tap, Var, live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import MIDDLE, column, group, pad, panel, row
from companion.ui.widgets.pages import folding

_GAMES = (100, 5_000)  # the fewest and the most
_MOST_BARS = 6


class Run(Work[Forecast]):
    """A forecast's settings, and the games that have been simulated with them."""

    def __init__(self, device: Device, job: Job) -> None:
        super().__init__(device)
        self.job = job
        self.simulation = job.simulation()
        self.trials: list[Trial] = []
        self.sampling_open = Var(False)

    def change(self, job: Job) -> None:
        """Start again, so that what is on screen belongs to the settings that are on screen."""
        self.simulation = job.simulation()
        self.job = job
        self.start()

    def change_course(self, course: Course) -> None:
        self.change(self.job._replace(course=course))

    def start(self) -> None:
        # An attempt keeps to its own settings and trials, even once a later one has begun.
        job = self.job
        simulation = self.simulation
        trials: list[Trial] = []

        async def play() -> Forecast:
            await self.device.services.forecaster(job, trials.append)
            return sum_up(simulation, trials)

        self.trials = trials
        self.begin(play)


def forecast_button(device: Device, tap: Tap) -> ft.Control:
    """Return a footer's Forecast button. A phone has room for its picture alone."""
    label = "" if device.layout == "phone" else "Forecast"
    return button(label, tap, picture=ft.Icons.INSIGHTS, name="Forecast", height=56, radius=28)


def open_forecast(device: Device, pack: BasePack, scenario: BaseScenario) -> None:
    """Open the forecast of a scenario, and start simulating it."""
    run = Run(device, usual_job(device.games, pack, scenario, device.preferences.table_size))

    def body() -> ft.Control:
        return live(lambda: device.width, lambda _: _contents(run))

    device.open(f"Forecast: {scenario.name}", body, width=1040)
    run.dialog = device.dialogs[-1]
    run.start()


def _contents(run: Run) -> ft.Control:
    # The top card keeps its height, so that the steppers under it never move.
    top = live(
        lambda: (run.result, run.running),
        lambda _: _headline(run.result) if run.result else _progress(run),
        height=140 if run.device.width < 1000 else 116,
    )
    report = live(
        lambda: run.result,
        lambda forecast: _report(forecast, run.simulation) if forecast else None,
    )
    assumed = live(lambda: run.job, lambda _: _assumptions_card(run))
    if run.device.layout == "phone":
        return column(top, _waves_card(run), report, _sampling(run), assumed, gap=10)
    left = column(top, _waves_card(run), _sampling(run), assumed, gap=10)
    return in_columns([left, column(report)], columns=2)


def _waves_card(run: Run) -> ft.Control | None:
    """Ask how many waves count as a win, if the scenario is endless."""
    if not run.simulation.endless:
        return None
    horizon = stepper(
        run.device,
        "waves to hold",
        lambda: run.job.course.horizon,
        lambda waves: run.change_course(run.job.course.replace(horizon=waves)),
        *forecasting.HORIZONS,
    )
    return card("A win", labelled("Waves to hold", horizon, "It has no last wave"))


def _sampling_settings(run: Run) -> ft.Control:
    games = stepper(
        run.device,
        "games",
        lambda: run.job.games,
        lambda games: run.change(run.job._replace(games=games)),
        *_GAMES,
        step=100,
    )

    def play_others() -> None:
        run.change(run.job._replace(seed=run.job.seed + 1))

    return column(
        labelled("Games", games, "More narrows the interval"),
        note(lambda: run.result.margin if run.result else "", 13.5),
        button("Play again with other dice", play_others, picture="rolling-dices"),
    )


def _sampling(run: Run) -> ft.Control:
    """Return the folding section in which more games, or other ones, can be asked for."""
    return folding(
        "How sure is it?",
        "The games and the interval",
        run.sampling_open,
        partial(_sampling_settings, run),
    )


def _assumptions_card(run: Run) -> ft.Control:
    sentences = assumptions(run.job.course, run.simulation)
    return card("What it assumes", *(note(sentence, 13.5) for sentence in sentences))


def _progress(run: Run) -> ft.Control:
    def status() -> str:
        if run.running:
            return f"Played {len(run.trials):,} of {run.job.games:,} games"
        return "Cancelled" if run.cancelled else "Stopped"

    def share_played() -> float:
        return len(run.trials) / run.job.games if run.running else 0.0

    progress = column(text(status, 17, bold=True), progress_bar(share_played), alignment=MIDDLE)
    if run.running:
        action = button("Cancel", run.cancel)
    else:
        action = button("Run again", run.start, "solid")
    contents = row(group(progress, identifier="progress", expand=True), action, gap=16)
    return panel(contents, theme.CARD, 14)


def _headline(forecast: Forecast) -> ft.Control:
    chance = (
        f"From {count(forecast.games, 'simulated game')}, the estimated chance {forecast.goal}"
        f" is {percent(forecast.win_rate)}."
    )
    verdict = column(text(forecast.sentence, 18, bold=True), note(chance), gap=4, alignment=MIDDLE)
    return group(panel(verdict, theme.CARD, pad(14, 4)), identifier="forecast")


def _report(forecast: Forecast, simulation: Simulation) -> ft.Control:
    turns = forecast.turns
    figures = {
        "Wave that breaks it": forecast.breaking_wave or "None",
        f"Turns, mostly {turns.low:g} to {turns.high:g}": f"{turns.median:g}",
    }
    stalled = f"{count(forecast.stalled, 'game')} never ended, and each counts as lost."
    return column(
        tiles(figures, across=2),
        text(stalled, 14, theme.BAD) if forecast.stalled else None,
        _lives_card(forecast, simulation),
        _losses_card(forecast),
        _leaks_card(forecast, simulation),
        _leaders_card(forecast),
        _purchases_card(forecast),
        gap=10,
    )


def _lives_card(forecast: Forecast, simulation: Simulation) -> ft.Control:
    lives = forecast.lives
    lines = [
        ChartLine("Average", [round(spread.mean, 1) for spread in lives], theme.GOLD),
        ChartLine("Best tenth", [spread.high for spread in lives], theme.GOOD, dashes=(9, 5)),
        ChartLine("Worst tenth", [spread.low for spread in lives], theme.BAD, dashes=(2, 4)),
    ]
    marks = {wave: str(wave) if wave else "Start" for wave in range(len(lives))}
    return card(f"{simulation.lives_word} by wave", line_chart(lines, marks, "After wave"))


def _leaks_card(forecast: Forecast, simulation: Simulation) -> ft.Control:
    title = f"{simulation.creep_word}s that leak"
    if not forecast.leaks:
        return card(title, note("Nothing got through."))
    most_leaks = max(forecast.leaks.values())
    bars = []
    for name, per_game in list(forecast.leaks.items())[:_MOST_BARS]:
        # Anything less would be written as 0.00.
        figure = f"{per_game:.2f} a game" if per_game >= 0.005 else "rarely"
        bars.append(bar(name, figure, per_game / most_leaks, theme.BAD))
    return card(title, *bars)


def _losses_card(forecast: Forecast) -> ft.Control | None:
    """Show the waves in which most games were lost, in the order that they come."""
    if not forecast.broke:
        return None
    worst_first = sorted(forecast.broke, key=lambda wave: -forecast.broke[wave])
    bars = []
    for wave in sorted(worst_first[:_MOST_BARS]):
        share = forecast.broke[wave] / forecast.games
        bars.append(bar(f"Wave {wave}", percent(share), share, theme.BAD))
    return card("Games lost in each wave", *bars)


def _purchases_card(forecast: Forecast) -> ft.Control:
    bought = [(name, share) for name, share in forecast.bought.items() if share]
    bars = [
        bar(name, f"{percent(share)} of games", share, theme.GOOD)
        for name, share in bought[:_MOST_BARS]
    ]
    rare = [name for name, _ in bought[_MOST_BARS:]]
    never = forecast.never_bought
    return card(
        "What the automatic player builds",
        *bars,
        note(f"Less often: {some(rare, 12)}.", 13.5) if rare else None,
        note(f"Never worth buying here: {some(never, 12)}.", 13.5) if never else None,
    )


def _leaders_card(forecast: Forecast) -> ft.Control | None:
    """Show how often each player came first, or nothing if the forecast has no leaders."""
    if not forecast.leaders:
        return None
    bars = [
        bar(name, percent(share), share, theme.INFO) for name, share in forecast.leaders.items()
    ]
    return card("First place, draws included", *bars)
