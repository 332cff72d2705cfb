"""The `simulate` command."""

import asyncio
import sys
from typing import Annotated, Any

import typer

from companion.analysis.forecast import MOST_GAMES, Forecast, Job, assumptions, sum_up, usual_job
from companion.analysis.processes import Processes
from companion.cli import output
from companion.defence.definition import DefenceDefinition
from companion.defence.forecasting import COVERAGES, HORIZONS, LENGTHS, Trial
from companion.engine import limits
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.errors import BadInput
from companion.engine.odds import percent
from companion.engine.words import listed, unknown
from companion.exchange.presets import presets
from companion.games import GAMES

SIMULATE = ("simulate border-war", "simulate bridge --pack mine.toml --length 48 --json")


app = typer.Typer()


def _find(name: str, file: str | None) -> tuple[BasePack, BaseScenario]:
    packs = [output.pack_in(file)] if file else presets(GAMES).values()
    known = {key: (pack, s) for pack in packs for key, s in pack.scenarios.items()}
    if not file and name not in known and (name in presets(GAMES) or "." in name):
        pack = output.pack_in(name)
        known = {key: (pack, scenario) for key, scenario in pack.scenarios.items()}
        if len(known) > 1 and isinstance(GAMES[pack.game], DefenceDefinition):
            choices = listed(list(known)[:30], "or")
            raise BadInput(f"name one scenario of {name}, and give the pack as --pack: {choices}")
        name = next(iter(known), name)
    if not known:
        raise BadInput(f"{file or name} holds no scenario")
    if name not in known:
        raise BadInput(unknown("scenario", name, known))
    return known[name]


def _within(ends: tuple[int, int], about: str) -> Any:
    return typer.Option(min=ends[0], max=ends[1], help=about)


@app.command(epilog=output.examples(*SIMULATE))
def simulate(
    scenario: Annotated[
        str, typer.Argument(help="A scenario's id, or a pack (.toml) that has one scenario.")
    ],
    pack: Annotated[
        str | None, typer.Option(metavar="FILE", help="The pack that holds it, if no preset does.")
    ] = None,
    games: Annotated[int, _within((1, MOST_GAMES), "How many games to play.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 1,
    length: Annotated[int | None, _within(LENGTHS, "The lane in inches: 36, or the map's.")] = None,
    coverage: Annotated[
        int, _within(COVERAGES, "The percentage of its range that a tower covers each way.")
    ] = 50,
    waves: Annotated[int, _within(HORIZONS, "Waves to hold, if the scenario is endless.")] = 10,
    players: Annotated[
        int | None,
        _within((1, limits.PLAYERS), "In Four-Phase, how many play: 1, or the scenario's."),
    ] = None,
    as_json: output.AsJson = False,
) -> None:
    """Forecast a tower defence scenario, from games by an automatic player."""
    job = usual_job(GAMES, *_find(scenario, pack))
    course = job.course.replace(
        coverage=coverage, horizon=waves, players=players or job.course.players
    )
    job = job._replace(
        course=course.replace(length=length or course.length), games=games, seed=seed
    )
    simulation, trials = job.simulation(), list[Trial]()

    def report(trial: Trial) -> None:
        trials.append(trial)
        if sys.stderr.isatty():
            line = f"{len(trials)} of {games} games"
            typer.echo(
                f"\r{line if len(trials) < games else ' ' * len(line)}\r", nl=False, err=True
            )

    asyncio.run(Processes()(job, report))
    forecast, assumed = sum_up(simulation, trials), assumptions(job.course, simulation)
    data = {
        "games": forecast.games,
        "win_rate": forecast.win_rate,
        "interval": forecast.interval,
        "seed": seed,
        "lane": {"length": job.course.length, "coverage": coverage},
        "lives": [spread._asdict() for spread in forecast.lives],
        "breaking_wave": forecast.breaking_wave,
        "lost_in_wave": forecast.broke,
        "leaks": forecast.leaks,
        "turns": forecast.turns._asdict(),
        "bought": forecast.bought,
        "first_place": forecast.leaders,
        "stalled": forecast.stalled,
        "assumptions": assumed,
    }
    lines = [*_report(job, forecast, simulation.lives_word), "", *assumed]
    output.result(as_json, data, "\n".join(lines))


def _report(job: Job, forecast: Forecast, lives: str) -> list[str]:
    turns = forecast.turns
    facts = {
        f"Average {lives}, from the start": " ".join(f"{s.mean:.1f}" for s in forecast.lives),
        "Wave that breaks it": forecast.breaking_wave or "none",
        "Leaks a game": ", ".join(f"{name} {n:.2f}" for name, n in forecast.leaks.items())
        or "none",
        "Turns": f"{turns.median:g}, mostly {turns.low:g} to {turns.high:g}",
        "First place": ", ".join(f"{name} {percent(p)}" for name, p in forecast.leaders.items()),
        "Never worth buying": listed(forecast.never_bought),
        "Games that never ended, counted as lost": forecast.stalled,
    }
    return [
        forecast.sentence,
        f"{job.scenario.name}: {percent(forecast.win_rate)} {forecast.goal}",
        forecast.margin,
        *(f"{label}: {value}" for label, value in facts.items() if value),
    ]
