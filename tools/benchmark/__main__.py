"""Measures the figures in docs/performance.md. Run it with `python3 start.py benchmark`."""

import argparse
import contextlib
import tempfile
from pathlib import Path

from companion.engine import limits
from tests.support.browser.drive import Server, browser
from tests.support.saved_games import in_thread, save
from tools.benchmark import at_the_table as table
from tools.benchmark import commits, foresight, games, in_the_server, joining, paint, standalone
from tools.benchmark.positions import USUAL_CREEPS, battle, save_long_game
from tools.benchmark.report import Report


def measure_the_server(report, size):
    """Measure the app as it is served, at `size` times the usual sizes.

    What does not grow with the size is measured at the usual one only.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        actions = 10_000 * size
        long_id = in_thread(save_long_game(folder, actions))
        few = USUAL_CREEPS * size
        many = min(10 * few, limits.CREEPS_ON_TABLE)
        usual = table.SavedGame(save(folder, battle(few)), few)
        crowded = table.SavedGame(save(folder, battle(many)), many)
        long = table.SavedGame(f"/game/{long_id}", actions)
        other_games = games.save_games(folder)
        in_the_server.measure_opening(report, folder, long_id, actions)
        in_the_server.measure_waves(report, size)
        in_the_server.measure_collection(report, size)
        with Server(folder, hurried=False) as server, browser() as chromium:
            floor = table.measure_floor(report, chromium)
            table.measure_taps(report, chromium, server, floor, usual, crowded, long)
            table.measure_memory(report, chromium, server, usual.route)
            if size > 1:
                return
            games.measure(report, chromium, server, other_games, floor)
            joining.measure(report, chromium, server.at(usual.route))
            table.measure_loads(report, chromium, server.link)
    in_the_server.measure_rules(report)


def read_options():
    parser = argparse.ArgumentParser("benchmark", description=__doc__)
    only = parser.add_mutually_exclusive_group()
    only.add_argument(
        "--large", action="store_true", help="ten times the usual sizes, or the app's limits"
    )
    only.add_argument("--paint", action="store_true", help="only from a tap to changed pixels")
    only.add_argument(
        "--foresight", action="store_true", help="only a command, forecasts and Make me a game"
    )
    only.add_argument("--standalone", action="store_true", help="only the stand-alone app")
    parser.add_argument(
        "--against",
        metavar="COMMIT",
        help="compare a command, forecasts, Make me a game and a stand-alone start with COMMIT",
    )
    options = parser.parse_args()
    if options.against and (options.large or options.paint):
        parser.error("--large and --paint have no row that --against compares")
    return options


def main():
    options = read_options()
    checkout = commits.checkout(options.against) if options.against else contextlib.nullcontext()
    with checkout as other:
        report = Report()
        report.begin()
        if options.large:
            measure_the_server(report, size=10)
        elif options.paint:
            paint.measure(report)
        elif options.foresight:
            foresight.measure(report, other)
        elif options.standalone:
            standalone.measure(report, other)
        else:
            paint.measure(report)
            measure_the_server(report, size=1)
            foresight.measure(report, other)
            standalone.measure(report, other)
        report.end()


if __name__ == "__main__":
    main()
