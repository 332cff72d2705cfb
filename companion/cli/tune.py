"""The `tune` command."""

import asyncio
import re
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from companion.analysis.forecast import Job
from companion.analysis.processes import Processes
from companion.analysis.running import Report, Slicer
from companion.analysis.tuning import USUAL_WAVES, WAVES, Difficulty, Tuner, Wish
from companion.cli import output
from companion.cli.files import write_output
from companion.defence.definition import as_defence
from companion.defence.maps.model import size_text
from companion.defence.scenario import WaveScenario, scenario_map
from companion.engine import limits
from companion.engine.content.packs import BasePack
from companion.engine.errors import BadInput
from companion.engine.numbering import seating
from companion.engine.words import tallied
from companion.exchange.packs import write_pack
from companion.games import GAMES

EXAMPLES = (
    "tune roster.csv --difficulty normal --table 36x24 -o game.toml",
    "tune valley-road --difficulty hard --waves 4 --players 2 -o game.toml --json",
)
_SLICE_SECONDS = 0.2  # no tap waits here, so the pauses are only to let Ctrl+C through

app = typer.Typer()


def _table_size(text: str) -> tuple[int, int]:
    """Read a table's width and depth, as in "36x24"."""
    match = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", text)
    if not match:
        raise BadInput(
            f"--table takes a width and a depth in whole inches, such as 36x24, not {text[:40]!r}."
        )
    return int(match[1]), int(match[2])


async def _run_job(tuner: Tuner, job: Job, report: Report) -> None:
    """Play one of the tuner's jobs in other processes. A terminal is told what it is for."""
    if sys.stderr.isatty():
        typer.echo(tuner.doing, err=True)
    await Processes()(job, report)


def _wave_lines(pack: BasePack, scenario: WaveScenario) -> list[str]:
    """Return a line for each wave, with its name and its creeps."""
    creeps = pack.of(scenario.wave_kind)
    named_waves = zip(scenario.wave_names, scenario.waves, strict=True)
    return [
        f"{number}. {name}: {tallied(creeps[key].name for key in wave)}"
        for number, (name, wave) in enumerate(named_waves, 1)
    ]


@app.command(epilog=output.examples(*EXAMPLES))
def tune(
    file: output.File,
    out: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.toml", help="The pack to write.")
    ],
    difficulty: Annotated[Difficulty, typer.Option(help="How hard it should be.")] = "normal",
    waves: Annotated[
        int, typer.Option(min=WAVES[0], max=WAVES[1], help="How many waves.")
    ] = USUAL_WAVES,
    players: Annotated[int, typer.Option(min=1, max=limits.PLAYERS, help="How many play.")] = 1,
    table: Annotated[
        str, typer.Option(metavar="WIDTHxDEPTH", help="The size of your table, in inches.")
    ] = "48x36",
    seed: Annotated[int, typer.Option(help="The same seed makes the same scenario.")] = 1,
    as_json: output.AsJson = False,
) -> None:
    """Make a tower defence scenario for your miniatures, as hard as you ask."""
    if out.suffix.lower() != ".toml":
        raise BadInput(f"The name to write must end in .toml, and {str(out)!r} does not.")
    if out.resolve() == Path(file).resolve():
        raise BadInput(f"Writing over {file} would lose its scenarios. Choose another name.")
    if not out.parent.is_dir():
        raise BadInput(f"{out} cannot be written: there is no such folder.")
    pack = output.pack_in(file)
    game = as_defence(GAMES[pack.game])
    assert game.timing
    wish = Wish(difficulty, waves, seating((), players), seed, _table_size(table))
    tuner = Tuner(game, pack, wish)
    tuned = asyncio.run(tuner.run(partial(_run_job, tuner), Slicer(_SLICE_SECONDS)))
    tuned_pack = pack.replace(scenarios={difficulty: tuned.scenario})
    write_output(out, write_pack(tuned_pack).encode())

    output.warn(tuner.left_out, tuned.why_not, tuned.shortcomings)
    if pack.photos:
        output.warn("A pack leaves out the photos, so its profiles will show icons.")
    forecast = tuned.forecast
    data = {
        "win_rate": forecast.win_rate,
        "interval": forecast.interval,
        "games": forecast.games,
        "seed": tuned.job.seed,
        "games_in_all": tuned.games,
        "in_band": not tuned.why_not,
        "reason": tuned.why_not,
        "shortcomings": tuned.shortcomings,
        "left_out": tuner.left_out,
        "minutes": game.timing.pace.minutes(tuned.length.turns),
        "file": str(out),
    }
    map = scenario_map(tuned.scenario)
    lines = (
        forecast.sentence,
        f"{tuned.stakes}. {game.timing.pace.about(tuned.length)}.",
        f"The map is {map.name}, on a {size_text(map.table)} table.",
        *_wave_lines(pack, tuned.scenario),
        f"Wrote the nearest game to {out}." if tuned.why_not else f"Wrote it to {out}.",
    )
    output.result(as_json, data, "\n".join(lines))
