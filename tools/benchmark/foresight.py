"""The forecast's figures. `python -m tools.benchmark.foresight` gives only them."""

import time

from tests.support.foresight import SCENARIOS, job
from tools.balance import forecast


def measure(report):
    for game, key in (("Point-Buy", "border-war"), ("Four-Phase", "the-horde")):
        pack, scenario = SCENARIOS[key]
        # With lives to spare, so that no game ends early.
        asked, began = (
            job(pack, scenario.replace(lives=999, wave_limit=8), 200),
            time.perf_counter(),
        )
        assert forecast(asked).win_rate == 1
        report(f"a forecast of 200 games of 8 waves, {game}", time.perf_counter() - began, "s", 10)


if __name__ == "__main__":
    measure(lambda what, value, unit, _most: print(f"{what}: {value:.1f} {unit}", flush=True))
