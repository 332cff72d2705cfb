"""Commands that read packs: `wave` and `presets`."""

import secrets
from functools import partial
from typing import Annotated

import typer

from companion.cli import output
from companion.defence.scenario import wave_candidates
from companion.defence.waves import roll_wave, shortfall
from companion.engine.dice import Roller
from companion.exchange import presets as preset_packs
from companion.games import GAMES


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
    roll = partial(Roller(secrets.randbits(48) if seed is None else seed).roll, "waves")
    for index in range(count):
        rolled = roll_wave(candidates, power, roll, fit=fit_models)
        names = [creep.name for creep in rolled.creeps]
        if not index and (why := shortfall(power, rolled.total)):
            output.warn(why)
        data = {"power": power, "total": rolled.total, "creeps": names}
        output.result(as_json, data, f"{rolled.total} of {power}: {', '.join(names)}")


def presets(as_json: output.AsJson = False) -> None:
    """List the packs and scenarios that come with the app."""
    scenarios, lines = [], []
    for pack_id, pack in preset_packs.presets(GAMES).items():
        lines.append(f"{pack_id}: {pack.name} ({pack.game})")
        for key, scenario in pack.scenarios.items():
            about = {"game": pack.game, "difficulty": scenario.difficulty}
            scenarios.append({"id": key, **about, "name": scenario.name, "pack": pack_id})
            lines.append(f"  {key}: {scenario.name} ({scenario.difficulty or 'unrated'})")
    data = {"packs": list(preset_packs.presets(GAMES)), "scenarios": scenarios}
    output.result(as_json, data, "\n".join(lines))
