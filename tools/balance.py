"""Measures the balance of the presets, of tuning and of campaigns, for docs/foresight.md.

Run it with `python3 start.py balance`. Every game in it is simulated. "Late" is in the last third
of the waves, and a figure that misses its target is flagged.
"""

import argparse
import asyncio
import gc
import time
from itertools import product

from companion.analysis.forecast import BANDS, sum_up
from companion.analysis.processes import Processes
from companion.analysis.running import Slicer
from companion.analysis.tuning import Tuner, Wish, aims
from companion.defence.definition import defences
from companion.engine.errors import BadInput
from companion.engine.numbering import seating
from companion.engine.odds import percent
from companion.exchange.presets import presets
from companion.games import GAMES
from tests.support.collections import SIZES, collection
from tests.support.foresight import RATED, SCENARIOS, job
from tests.support.simulated_campaign import EVERYONE, WITHOUT_CY, SimulatedCampaign

GAMES_PLAYED = 400
SEED = 1  # the presets are tuned on seed 1000, which shares no game with this one
MONEY_FACTORS = (0.5, 0.75, 1, 1.25, 1.5, 2)
GAMES_PER_MONEY_FACTOR = 100
COLLECTIONS_PER_SIZE = 2
TABLES = ((36, 24), (48, 36), (72, 48))
TARGET_HEADINGS = ("wins", "late defeats", "late lives lost", "lone turns", "turns")
MISSED = "**missed**"
AS_PUBLISHED = ("commissars-stand", "endless-tide")
CAMPAIGN_PRESETS = ("greenskin-tide", "hive-breach", "river-forts", "valley-road")
CAMPAIGN_EVENINGS = 4
MISSED_EVENING = 2  # by one of the three players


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
    return flagged(percent(forecast.win_rate), least <= forecast.win_rate <= most)


def flagged(text, is_met):
    return text if is_met else f"{text} {MISSED}"


def share_cell(share, least):
    """Return a share that should be at least this. It is None if there was nothing to share."""
    return "none" if share is None else flagged(percent(share), share >= least)


def is_held_to_every_target(key, scenario):
    """Return whether a preset must meet more than its band."""
    return scenario.difficulty in ("normal", "hard") and key not in AS_PUBLISHED


def target_cells(pack, scenario, forecast, difficulty):
    """Return a cell for each of `TARGET_HEADINGS`. Only Point-Buy is held to the last two."""
    is_paced = GAMES[pack.game].tuning.paced
    lone_turns = percent(forecast.lone_turns)
    turns = f"{forecast.turns.mean:.0f}"
    if is_paced:
        lone_turns = flagged(lone_turns, forecast.lone_turns <= aims.LONE_TURNS)
    if is_paced and scenario.last_wave:
        turns = flagged(turns, forecast.turns.mean <= aims.most_turns(scenario.last_wave))
    return [
        win_rate_cell(forecast, difficulty),
        share_cell(forecast.late_defeats, aims.LATE_DEFEATS),
        share_cell(forecast.late_lives_lost, aims.LATE_LIVES),
        lone_turns,
        turns,
    ]


def map_cell(map):
    width, depth = map.table
    return f'{map.name}, {width}x{depth}, {map.route_inches}"'


def report_presets(scenario_keys):
    """Print each scenario's figures, and the towers on sale that stood in none of its wins."""
    print_heading(
        "scenario", "rating", "map", "waves", *TARGET_HEADINGS, "estimated turns", "in no win"
    )
    for key in scenario_keys:
        pack, scenario = SCENARIOS[key]
        forecast_job = job(pack, scenario, games=GAMES_PLAYED, seed=SEED)
        forecast = run_forecast(forecast_job, Processes())
        in_no_win = [tower for tower, share in forecast.bought_in_wins.items() if not share]
        wins, *others = target_cells(pack, scenario, forecast, scenario.difficulty)
        if not is_held_to_every_target(key, scenario):
            others = [cell.removesuffix(f" {MISSED}") for cell in others]
        print_row(
            f"`{key}`",
            scenario.difficulty or "unrated",
            map_cell(forecast_job.course.map),
            scenario.last_wave or "endless",
            wins,
            *others,
            GAMES[pack.game].timing.length(pack, scenario).turns,
            ", ".join(sorted(in_no_win)) or "none",
        )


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
            scaled = GAMES[pack.game].tuning.richer(scenario, factor)
            forecast = run_forecast(job(pack, scaled, games=GAMES_PER_MONEY_FACTOR), Processes())
            win_rates.append(percent(forecast.win_rate))
        print_row(f"`{key}`", *win_rates)


def boxes(seed):
    """Yield 12 made-up collections, each with its size and what is asked of it.

    Each defence meets each table and each difficulty twice. Every fifth game is for two players.
    """
    difficulties = list(BANDS)
    cases = product(defences(GAMES), SIZES, range(COLLECTIONS_PER_SIZE))
    for index, (game, size, copy) in enumerate(cases):
        wish = Wish(
            difficulty=difficulties[(index + seed) % len(difficulties)],
            players=seating((), 2 if index % 5 == 4 else 1),
            seed=seed,
            table=TABLES[(index + index // 3 + seed // 3) % len(TABLES)],
        )
        yield size, collection(game.id, size, f"{seed}/{copy}"), wish


def tuning_cells(pack, wish):
    """Make a game, check it with an independent forecast, and return the results as cells."""
    started_at = time.perf_counter()
    try:
        tuned = asyncio.run(Tuner(GAMES[pack.game], pack, wish).run(Processes(), Slicer(1)))
    except BadInput as error:
        return [flagged(error, is_met=False)]
    seconds = time.perf_counter() - started_at
    independent = run_forecast(tuned.job._replace(games=GAMES_PLAYED, seed=SEED), Processes())
    return [
        map_cell(tuned.scenario.map),
        tuned.stakes,
        *target_cells(pack, tuned.scenario, independent, wish.difficulty),
        tuned.games,
        f"{seconds:.1f}",
    ]


def report_tuning(seed):
    """Print how the games that are made for made-up collections meet the targets."""
    gc.freeze()
    print_heading(
        "game", "collection", "asked", "map", "made", *TARGET_HEADINGS, "games", "seconds"
    )
    met = []
    for size, pack, wish in boxes(seed):
        cells = tuning_cells(pack, wish)
        print_row(GAMES[pack.game].name, f"{size}: {pack.summary}", wish.difficulty, *cells)
        met.append(not any(MISSED in str(cell) for cell in cells))
    print(f"\n{sum(met)} of {len(met)} meet every target.")


def campaign_packs(seed):
    """Return, by name, the presets' collections and two made-up ones for each defence."""
    packs = {key: presets(GAMES)[key] for key in CAMPAIGN_PRESETS}
    for game, size in product(defences(GAMES), ("roles", "large")):
        packs[f"{game.id}-{size}"] = collection(game.id, size, seed)
    return packs


def measured_evening(name, composer):
    """Compose an evening, and print its row from an independent forecast.

    Return the `Tuned`, and whether that forecast is in the band.
    """
    started_at = time.perf_counter()
    tuned = asyncio.run(composer.run(Processes(), Slicer(1)))
    seconds = time.perf_counter() - started_at
    scenario = tuned.scenario
    difficulty = composer.challenge.difficulty
    independent = run_forecast(tuned.job._replace(games=GAMES_PLAYED, seed=SEED), Processes())
    print_row(
        name,
        composer.evening.number,
        len(composer.players),
        len(scenario.heroes_by_seat()),
        difficulty,
        map_cell(scenario.map),
        tuned.stakes,
        f"×{tuned.hardening}",
        max(map(len, scenario.waves)),
        *target_cells(composer.pack, scenario, independent, difficulty),
        "yes" if tuned.why_not else "",
        f"{seconds:.1f}",
    )
    least, most = BANDS[difficulty]
    return tuned, least <= independent.win_rate <= most


def report_campaigns(seed, names):
    """Play a campaign from each of the collections with these names, or from all.

    The evening that one player misses is also composed and measured as if they had come.
    """
    gc.freeze()
    asked = ("collection", "evening", "players", "heroes", "asked")
    made = ("map", "made", "health", "largest wave")
    print_heading(*asked, *made, *TARGET_HEADINGS, "warned", "seconds")
    packs = campaign_packs(seed)
    in_band = []
    for name in names or packs:
        campaign = SimulatedCampaign(packs[name], CAMPAIGN_EVENINGS, seed=seed)
        for number in range(1, CAMPAIGN_EVENINGS + 1):
            companies = [EVERYONE, WITHOUT_CY] if number == MISSED_EVENING else [EVERYONE]
            for players in companies:
                composer = campaign.composer(players)
                tuned, is_in_band = measured_evening(name, composer)
                in_band.append(is_in_band)
            campaign.play(composer, tuned)
    print(f"\n{sum(in_band)} of {len(in_band)} evenings are in their band.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=RATED, help="by default, the rated ones")
    parser.add_argument("--money", action="store_true", help="win rates by starting money")
    parser.add_argument("--tune", type=int, metavar="SEED", help="tune 12 made-up collections")
    parser.add_argument("--campaigns", type=int, metavar="SEED", help="play 8 campaigns")
    parser.add_argument(
        "--only",
        action="append",
        choices=list(campaign_packs(SEED)),
        help="with --campaigns, a collection to play in place of all; it can be repeated",
    )
    options = parser.parse_args()
    if options.campaigns is not None:
        report_campaigns(options.campaigns, options.only)
    elif options.tune is not None:
        report_tuning(options.tune)
    elif options.money:
        report_money(options.scenarios)
    else:
        report_presets(options.scenarios)


if __name__ == "__main__":
    main()
