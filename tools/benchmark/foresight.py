"""A command's start, forecasts and Make me a game. None of these needs a browser."""

import json
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tools.benchmark.commits import TODAY, report_seconds

STARTS = 15
FORECASTS = 3
TUNINGS = 3


class Preset(NamedTuple):
    game: str
    file: str
    money: dict[str, int]  # the fields of the timed scenario that give it
    lane: int  # inches


PRESETS = (
    Preset("Point-Buy", "greenskin-tide.toml", {"points": 50}, lane=36),
    Preset("Four-Phase", "valley-road.toml", {"income": 7}, lane=102),
)

# This runs in either checkout, on a straight lane. It takes only the profiles from the pack, whose
# scenarios may differ between them, and plays with lives to spare, so that no game ends early.
_TIME_A_FORECAST = """
import asyncio, json, sys, time
from pathlib import Path
from companion.analysis.forecast import usual_job
from companion.analysis.processes import Processes
from companion.defence.forecasting import Course
from companion.exchange.formats import read_file
from companion.games import GAMES

pack = read_file(GAMES, Path(sys.argv[1])).pack
money = json.loads(sys.argv[2])
scenario = GAMES[pack.game].scenario_type(name="Timed", lives=999, scale=5, wave_limit=8, **money)
job = usual_job(GAMES, pack, scenario)._replace(games=200)
job = job._replace(course=Course(length=int(sys.argv[3])))
trials = []
began = time.perf_counter()
asyncio.run(Processes()(job, trials.append))
print(time.perf_counter() - began)
assert sum(trial.won for trial in trials) == 200
"""


def seconds_to_run(checkout, *arguments):
    """Return how long a whole Python process takes."""
    began = time.perf_counter()
    checkout.python(*arguments)
    return time.perf_counter() - began


def command_seconds(checkout):
    return seconds_to_run(checkout, "-m", "companion", "cost", "tower", "pistol")


def forecast_seconds(pack_file, preset, checkout):
    money = json.dumps(preset.money)
    return float(checkout.python("-c", _TIME_A_FORECAST, pack_file, money, preset.lane))


def tuning_seconds(pack_file, checkout):
    with tempfile.TemporaryDirectory() as name:
        made = Path(name) / "made.toml"
        return seconds_to_run(
            checkout, "-m", "companion", "tune", pack_file, "--waves", 6, "--output", made
        )


def measure_command(report, other):
    floor = median(seconds_to_run(TODAY, "-c", "import typer") for _ in range(STARTS))
    report.row("the floor: Python importing Typer", floor, "s")
    what = "`companion cost tower pistol`"
    report_seconds(report, what, command_seconds, rounds=STARTS, other=other, most=1)


def measure(report, other):
    """Report these rows, beside those of the `other` checkout unless that is None."""
    for checkout in (TODAY, other):
        if checkout:
            checkout.python("-m", "compileall", "-q", "companion")
    measure_command(report, other)
    # Both play the same files, so that a retuned preset does not change the work.
    presets = (other or TODAY).folder / "presets"
    for preset in PRESETS:
        what = f"a forecast of 200 games of 8 waves, {preset.game}"
        seconds_in = partial(forecast_seconds, presets / preset.file, preset)
        report_seconds(report, what, seconds_in, rounds=FORECASTS, other=other, most=1.25)
    for preset in PRESETS:
        what = f"Make me a game, 6 waves, {preset.game}"
        seconds_in = partial(tuning_seconds, presets / preset.file)
        report_seconds(report, what, seconds_in, rounds=TUNINGS, other=other, most=1.5)
