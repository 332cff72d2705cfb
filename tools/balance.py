"""Measures the balance of the presets and of tuning, and prints the tables of docs/foresight.md.

Run it with `python3 start.py balance`. Every game in it is simulated.
"""

import argparse
import asyncio
import gc
import time
from collections import defaultdict
from itertools import product

from companion.analysis.forecast import BANDS, sum_up
from companion.analysis.processes import Processes
from companion.analysis.tuning import CONFIRMATION, Tuner, Wish
from companion.defence.definition import defences
from companion.engine.errors import BadInput
from companion.engine.numbering import seating
from companion.engine.odds import percent
from companion.games import GAMES
from tests.support.collections import SIZES, collection
from tests.support.foresight import RATED, SCENARIOS, at_once, job

GAMES_PLAYED = 400
SEED = 1  # the presets are tuned on seed 1000, which shares no game with this one
RARELY_BUILT = 0.01  # as a share of a scenario's games
MONEY_FACTORS = (0.5, 0.75, 1, 1.25, 1.5, 2)
GAMES_PER_MONEY_FACTOR = 100
COLLECTIONS_PER_SIZE = 2
WAVE_COUNTS = (4, 5, 6, 8)
MISSED = "**missed**"


def run_forecast(forecast_job, runner):
    """Play the job's games with this runner, and return their forecast."""
    trials = []
    asyncio.run(runner(forecast_job, trials.append))
    return sum_up(forecast_job.simulation(), trials)


def print_row(*cells):
    print("|", *(f"{cell} |" for cell in cells), flush=True)


def print_heading(*cells):
    print_row(*cells)
    print("|---" * len(cells) + "|")


def win_rate_cell(forecast, difficulty):
    """Return the win rate as text, flagged if it lies outside the difficulty's band.

    An unrated scenario, whose difficulty is None, has no band to miss.
    """
    if difficulty is None:
        return percent(forecast.win_rate)
    least, most = BANDS[difficulty]
    if least <= forecast.win_rate <= most:
        return percent(forecast.win_rate)
    return f"{percent(forecast.win_rate)} {MISSED}"


def report_presets(scenario_keys):
    """Print each scenario's win rate and length, and then the towers that are hardly built."""
    print_heading("scenario", "rating", "lane", "wins", "95% interval", "turns", "estimated turns")
    # By pack and tower, the greatest share of any one scenario's games in which it was built.
    best_shares = defaultdict(lambda: defaultdict(float))
    for key in scenario_keys:
        pack, scenario = SCENARIOS[key]
        forecast_job = job(pack, scenario, games=GAMES_PLAYED, seed=SEED)
        forecast = run_forecast(forecast_job, Processes())
        low, high = forecast.interval
        print_row(
            f"`{key}`",
            scenario.difficulty or "unrated",
            f'{forecast_job.course.length}"',
            win_rate_cell(forecast, scenario.difficulty),
            f"{percent(low)} to {percent(high)}",
            forecast.turns.median,
            GAMES[pack.game].timing.length(pack, scenario).turns,
        )
        for tower, share in forecast.bought.items():
            best_shares[pack.name][tower] = max(best_shares[pack.name][tower], share)
    print()
    print_heading("pack", "built in under 1% of the games of every rated scenario")
    for pack_name, shares in best_shares.items():
        rare_towers = sorted(tower for tower, share in shares.items() if share < RARELY_BUILT)
        print_row(pack_name, ", ".join(rare_towers) or "none")


def with_money_scaled(pack, scenario, factor):
    """Return the scenario with its starting money multiplied by this factor."""
    if pack.game == "point-buy":
        return scenario.replace(points=round(scenario.points * factor))
    return scenario.replace(gold=round(scenario.gold * factor))


def report_money(scenario_keys):
    """Print the win rates from half of each scenario's starting money to twice it.

    Every column plays the same seeds. A scenario whose money is rolled for is left out.
    """
    print_heading("scenario", *(f"×{factor}" for factor in MONEY_FACTORS))
    for key in scenario_keys:
        pack, scenario = SCENARIOS[key]
        if pack.game == "point-buy" and scenario.points_dice:
            continue
        win_rates = []
        for factor in MONEY_FACTORS:
            scaled = with_money_scaled(pack, scenario, factor)
            forecast = run_forecast(job(pack, scaled, games=GAMES_PER_MONEY_FACTOR), Processes())
            win_rates.append(percent(forecast.win_rate))
        print_row(f"`{key}`", *win_rates)


def varied_wish(index, seed):
    """Return what to ask of the collection at this index. Every fifth wish is for two players."""
    difficulties = list(BANDS)
    player_count = 2 if index % 5 == 4 else 1
    return Wish(
        difficulty=difficulties[index % len(difficulties)],
        waves=WAVE_COUNTS[index % len(WAVE_COUNTS)],
        players=seating((), player_count),
        seed=seed,
    )


def tuning_cells(game, pack, wish):
    """Tune a game, check it with an independent forecast, and return the results as cells.

    Both run in this process, so that the tuning's cost is CPU time beside that of the forecast.
    """
    started_at = time.process_time()
    try:
        tuned = asyncio.run(Tuner(game, pack, wish).run(at_once))
    except BadInput as error:
        return [error, MISSED, 0, 0]
    tuned_at = time.process_time()
    independent = run_forecast(tuned.job._replace(games=CONFIRMATION, seed=SEED), at_once)
    cost_in_forecasts = (tuned_at - started_at) / (time.process_time() - tuned_at)
    return [
        f"{percent(tuned.forecast.win_rate)} ({tuned.stakes}) {tuned.why_not}".strip(),
        win_rate_cell(independent, wish.difficulty),
        tuned.games,
        f"{cost_in_forecasts:.1f}",
    ]


def report_tuning(seed):
    """Print how well made-up collections of each size are tuned, for each defence."""
    gc.freeze()
    print_heading(
        "game", "collection", "asked", "confirmed", "independent", "games", "forecasts' time"
    )
    cases = product(defences(GAMES), SIZES, range(COLLECTIONS_PER_SIZE))
    for index, (game, size, _) in enumerate(cases):
        wish = varied_wish(index, seed)
        pack = collection(game.id, size, f"{seed}/{wish.difficulty}")
        print_row(
            game.name,
            f"{size}: {pack.summary}",
            f"{wish.difficulty}, {wish.waves} waves",
            *tuning_cells(game, pack, wish),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=RATED, help="by default, the rated ones")
    parser.add_argument("--money", action="store_true", help="win rates by starting money")
    parser.add_argument("--tune", type=int, metavar="SEED", help="tune 12 made-up collections")
    options = parser.parse_args()
    if options.tune is not None:
        report_tuning(options.tune)
    elif options.money:
        report_money(options.scenarios)
    else:
        report_presets(options.scenarios)


if __name__ == "__main__":
    main()
