"""The `wave` command."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from companion.cli import output
from companion.defence.scenario import wave_candidates
from companion.defence.waves import roll_wave, shortfall
from companion.engine.rules.dice import Roller

EXAMPLES = ("wave greenskin-tide --power 15 --seed 7", "wave roster.csv --power 9 --count 3 --json")

app = typer.Typer()


def wave_dice(seed: int | None) -> Callable[[int], int]:
    """Return the dice that roll waves. With no seed, they differ each time."""
    if seed is None:
        seed = secrets.randbits(48)
    return partial(Roller(seed).roll, "waves")


@app.command(epilog=output.examples(*EXAMPLES))
def wave(
    file: output.File,
    power: Annotated[int, typer.Option(help="The total value to aim for.")],
    seed: Annotated[int | None, typer.Option(help="The same seed rolls the same waves.")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many waves to roll.")] = 1,
    fit_models: Annotated[
        bool, typer.Option("--fit-models", help="Use no more miniatures than are owned.")
    ] = False,
    as_json: output.AsJson = False,
) -> None:
    """Roll waves from the creeps of a pack or a roster."""
    candidates = wave_candidates(output.pack_in(file))
    roll = wave_dice(seed)
    for index in range(count):
        rolled = roll_wave(candidates, power, roll, fit=fit_models)
        names = [creep.name for creep in rolled.creeps]
        if index == 0:
            output.warn(shortfall(power, rolled.total))
        data = {"power": power, "total": rolled.total, "creeps": names}
        output.result(as_json, data, f"{rolled.total} of {power}: {', '.join(names)}")
