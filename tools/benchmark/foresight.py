"""Forecasts and a command's start, beside the release's.

`python -m tools.benchmark.foresight` gives only these figures.
"""

import time
from functools import partial

from tools.benchmark import commits as release

FORECASTS, STARTS = 3, 15
SCENARIOS = {"Point-Buy": "border-war", "Four-Phase": "the-horde"}

# Both play the release's scenario, so that a retuned preset does not change the work.
OLD = """
from tests.foresight import SCENARIOS, job
from tests.tools.balance import forecast
pack, scenario = SCENARIOS[key]
changed = scenario.but
"""
NEW = """
from companion.exchange.formats import read_file
from companion.games import GAMES
from tests.support.foresight import job
from tools.balance import forecast
packs = (read_file(GAMES, path).pack for path in Path(presets).glob("*.toml"))
pack = next(pack for pack in packs if key in pack.scenarios)
changed = pack.scenarios[key].replace
"""
# With lives to spare, so that no game ends early.
TIMED = """
import sys, time
from pathlib import Path
key, presets = sys.argv[1:]
{}
asked, began = job(pack, changed(lives=999, wave_limit=8), 200), time.perf_counter()
assert forecast(asked).win_rate == 1
print(time.perf_counter() - began)
"""


def forecast(key, old, folder):
    code = TIMED.format(OLD if folder == old else NEW)
    return float(release.python(folder, "-c", code, key, old / "presets"))


def command(folder):
    began = time.perf_counter()
    assert "15" in release.python(folder, "-m", "companion", "cost", "tower", "pistol")
    return time.perf_counter() - began


def measure(report, old):
    def compare(what, seconds, rounds):
        before, now = release.in_turns(seconds, old, release.ROOT, rounds)
        report(what, now, "s", 0.5, (f"the release's {before:.2f} s", before))

    for folder in (old, release.ROOT):
        release.python(folder, "-m", "compileall", "-q", "companion")
    compare("`companion cost tower pistol`", command, STARTS)
    for game, key in SCENARIOS.items():
        what = f"a forecast of 200 games of 8 waves, {game}"
        compare(what, partial(forecast, key, old), FORECASTS)


if __name__ == "__main__":

    def show(what, value, unit, most, against):
        ratio = f"{value / against[1]:.2f}x {against[0]}, at most {most}x"
        print(f"{what}: {value:.2f} {unit}, {ratio}", flush=True)

    with release.checkout() as checked_out:
        measure(show, checked_out)
