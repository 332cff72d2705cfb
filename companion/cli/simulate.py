"""The `simulate` command."""

import asyncio
import sys
from typing import Annotated, Any

import typer

from companion.analysis.forecast import MOST_GAMES, Forecast, Job, assumptions, sum_up
from companion.analysis.processes import Processes
from companion.cli import output
from companion.defence.definition import DefenceDefinition, as_defence
from companion.defence.forecasting import COVERAGES, HORIZONS, LENGTHS, Simulation, Trial
from companion.defence.maps.model import Map
from companion.engine import limits
from companion.engine.content.packs import BasePack, BaseScenario
from companion.engine.errors import BadInput
from companion.engine.odds import percent
from companion.engine.words import listed, unknown
from companion.exchange.presets import presets
from companion.games import GAMES

EXAMPLES = ("simulate border-war", "simulate bridge --pack mine.toml --length 48 --json")


app = typer.Typer()


def _find_scenario(name: str, file: str | None) -> tuple[BasePack, BaseScenario]:
    """Return the scenario that the command names, with its pack.

    With no `file`, the name is that of a preset scenario, or else of a pack.
    """
    packs = [output.pack_in(file)] if file else presets(GAMES).values()
    pack_of = {scenario_id: pack for pack in packs for scenario_id in pack.scenarios}
    if name in pack_of:
        return pack_of[name], pack_of[name].scenarios[name]
    looks_like_a_pack = name in presets(GAMES) or "." in name
    if looks_like_a_pack and not file:
        return _only_scenario_of(name)
    if not pack_of:
        raise BadInput(f"{file or name} holds no scenario")
    raise BadInput(unknown("scenario", name, pack_of))


def _only_scenario_of(file: str) -> tuple[BasePack, BaseScenario]:
    """Return a pack and its scenario. A tower defence pack that has several is refused."""
    pack = output.pack_in(file)
    scenario_ids = list(pack.scenarios)
    if not scenario_ids:
        raise BadInput(f"{file} holds no scenario")
    if len(scenario_ids) > 1 and isinstance(GAMES[pack.game], DefenceDefinition):
        choices = listed(scenario_ids[:30], "or")
        raise BadInput(f"name one scenario of {file}, and give the pack as --pack: {choices}")
    return pack, pack.scenarios[scenario_ids[0]]


def _within(bounds: tuple[int, int], help_text: str) -> Any:
    """Return an option that takes a whole number within these bounds."""
    lowest, highest = bounds
    return typer.Option(min=lowest, max=highest, help=help_text)


@app.command(epilog=output.examples(*EXAMPLES))
def simulate(
    scenario: Annotated[
        str, typer.Argument(help="A scenario's id, or a pack (.toml) that has one scenario.")
    ],
    pack: Annotated[
        str | None, typer.Option(metavar="FILE", help="The pack that holds it, if no preset does.")
    ] = None,
    games: Annotated[int, _within((1, MOST_GAMES), "How many games to play.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 1,
    length: Annotated[
        int | None, _within(LENGTHS, "Play a straight lane of this many inches, and not the map.")
    ] = None,
    coverage: Annotated[
        int | None,
        _within(
            COVERAGES, "Play a straight lane, where a tower covers this percentage of its range."
        ),
    ] = None,
    waves: Annotated[int, _within(HORIZONS, "Waves to hold, if the scenario is endless.")] = 10,
    players: Annotated[
        int | None,
        _within((1, limits.PLAYERS), "In Four-Phase, how many play: 1, or the scenario's."),
    ] = None,
    as_json: output.AsJson = False,
) -> None:
    """Forecast a tower defence scenario, from games by an automatic player."""
    its_pack, its_scenario = _find_scenario(scenario, pack)
    game = as_defence(GAMES[its_pack.game])
    if length or coverage:
        lane = game.lane(its_scenario)
        course = lane.replace(length=length or lane.length, coverage=coverage or lane.coverage)
    else:
        course = game.course(its_scenario)
    course = course.replace(horizon=waves, players=players or course.players)
    job = Job(game.simulation, its_pack, its_scenario, course, games, seed)
    simulation = job.simulation()
    forecast = sum_up(simulation, _play_all(job))
    assumed = assumptions(job.course, simulation)
    data = {
        "games": forecast.games,
        "win_rate": forecast.win_rate,
        "interval": forecast.interval,
        "seed": seed,
        "map": _map_data(course.map) if course.map else None,
        "lane": {"length": course.length, "coverage": course.coverage},
        "lives": [spread._asdict() for spread in forecast.lives],
        "breaking_wave": forecast.breaking_wave,
        "lost_in_wave": forecast.broke,
        "leaks": forecast.leaks,
        "turns": forecast.turns._asdict(),
        "lone_turns": forecast.lone_turns,
        "late_defeats": forecast.late_defeats,
        "late_lives_lost": forecast.late_lives_lost,
        "bought": forecast.bought,
        "bought_in_wins": forecast.bought_in_wins,
        "first_place": forecast.leaders,
        "stalled": forecast.stalled,
        "assumptions": assumed,
    }
    lines = [*_report(job, forecast, simulation), "", *assumed]
    output.result(as_json, data, "\n".join(lines))


def _map_data(map: Map) -> dict[str, object]:
    return {"name": map.name, "table": list(map.table), "route": map.route_inches}


def _play_all(job: Job) -> list[Trial]:
    """Play a job's games in other processes. A terminal is shown how many are done."""
    trials: list[Trial] = []

    def report(trial: Trial) -> None:
        trials.append(trial)
        if sys.stderr.isatty():
            progress = f"{len(trials)} of {job.games} games"
            if len(trials) >= job.games:
                progress = " " * len(progress)  # rubs the count out
            typer.echo(f"\r{progress}\r", nl=False, err=True)

    asyncio.run(Processes()(job, report))
    return trials


def _report(job: Job, forecast: Forecast, simulation: Simulation) -> list[str]:
    """Return a forecast as lines of text. A fact with nothing to say is left out."""
    turns = forecast.turns
    lives = [f"{spread.mean:.1f}" for spread in forecast.lives]
    leaks = [f"{name} {average:.2f}" for name, average in forecast.leaks.items()]
    leaders = [f"{name} {percent(share)}" for name, share in forecast.leaders.items()]
    facts = {
        f"Average {simulation.lives_word}, from the start": " ".join(lives),
        "Wave that breaks it": forecast.breaking_wave or "none",
        "Leaks a game": ", ".join(leaks) or "none",
        "Turns": f"{turns.median:g}, mostly {turns.low:g} to {turns.high:g}",
        f"Turns with at most one {simulation.creep_word} moving": percent(forecast.lone_turns),
        "First place": ", ".join(leaders),
        "Never worth buying": listed(forecast.never_bought),
        "Games that never ended, counted as lost": forecast.stalled,
    }
    return [
        forecast.sentence,
        f"{job.scenario.name}: {percent(forecast.win_rate)} {forecast.goal}",
        forecast.margin,
        *(f"{label}: {value}" for label, value in facts.items() if value),
    ]
