"""The `tune` command."""

import asyncio
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from companion.analysis.forecast import Job
from companion.analysis.processes import Processes
from companion.analysis.running import Report, play_out
from companion.analysis.tuning import USUAL_WAVES, WAVES, Difficulty, Tuner, Wish
from companion.cli import output
from companion.cli.files import write_output
from companion.defence.definition import as_defence
from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.numbering import seating
from companion.exchange.packs import write_pack
from companion.games import GAMES

EXAMPLES = (
    "tune roster.csv --difficulty normal -o game.toml",
    "tune valley-road --difficulty hard --waves 4 --players 2 -o game.toml --json",
)
_GAMES_WORTH_A_PROCESS = 50  # a job with fewer games is played in this process

app = typer.Typer()


async def _run_job(tuner: Tuner, job: Job, report: Report) -> None:
    """Play one of the tuner's jobs: a large one in other processes, and a small one in this."""
    if sys.stderr.isatty():
        typer.echo(tuner.doing, err=True)
    if job.games >= _GAMES_WORTH_A_PROCESS:
        await Processes()(job, report)
        return
    simulation = job.simulation()
    for seed in job.seeds():
        report(play_out(simulation.play(seed)))
        await asyncio.sleep(0)  # lets Ctrl+C through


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
    tuner = Tuner(game, pack, Wish(difficulty, waves, seating((), players), seed))
    tuned = asyncio.run(tuner.run(partial(_run_job, tuner)))
    tuned_pack = pack.replace(scenarios={difficulty: tuned.scenario})
    write_output(out, write_pack(tuned_pack).encode())

    output.warn(tuner.left_out, tuned.why_not)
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
        "left_out": tuner.left_out,
        "minutes": game.timing.pace.minutes(tuned.length.turns),
        "file": str(out),
    }
    lines = (
        forecast.sentence,
        f"{tuned.stakes}. {game.timing.pace.about(tuned.length)}.",
        f"Wrote the nearest game to {out}." if tuned.why_not else f"Wrote it to {out}.",
    )
    output.result(as_json, data, "\n".join(lines))
