"""Measures the presets for docs/foresight.md. Run it with `python3 start.py balance`."""

import asyncio
from collections import defaultdict

from companion.analysis.forecast import BANDS, sum_up
from companion.analysis.processes import Processes
from companion.engine.odds import percent
from tests.support.foresight import RATED, SCENARIOS, job

GAMES_PLAYED = 400
SEED = 1  # the presets are tuned on seed 1000, which shares no game with this one


def forecast(asked):
    played = []
    asyncio.run(Processes()(asked, played.append))
    return sum_up(asked.simulation(), played)


def main():
    print("| scenario | rating | lane | wins | 95% interval | breaks in wave | turns |")
    print("|---|---|---|---|---|---|---|")
    bought = defaultdict(lambda: defaultdict(float))
    for key in RATED:
        pack, scenario = SCENARIOS[key]
        found = forecast(asked := job(pack, scenario, GAMES_PLAYED, SEED))
        least, most = BANDS[scenario.difficulty]
        wins = percent(found.win_rate) + " **missed**" * (not least <= found.win_rate <= most)
        interval = " to ".join(map(percent, found.interval))
        cells = (f"`{key}`", scenario.difficulty, f'{asked.course.length}"', wins, interval)
        print(
            "|", *(f"{c} |" for c in (*cells, found.breaking_wave, found.turns.median)), flush=True
        )
        for name, share in found.bought.items():
            bought[pack.name][name] = max(bought[pack.name][name], share)
    print("\n| pack | built in under 1% of the games of every rated scenario |\n|---|---|")
    for pack, shares in bought.items():
        print(f"| {pack} | {', '.join(sorted(n for n in shares if shares[n] < 0.01)) or 'none'} |")


if __name__ == "__main__":
    main()
