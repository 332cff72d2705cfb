"""The stand-alone build: its download, its starts and its taps."""

import gzip
import json
import tempfile
import time
from pathlib import Path

from tests.support.browser import other_engines
from tests.support.browser.drive import browser
from tests.support.browser.static_site import Site, put_games, tablet
from tests.support.saved_games import save
from tools.benchmark.at_the_table import time_taps
from tools.benchmark.commits import TODAY, report_seconds
from tools.benchmark.positions import USUAL_CREEPS, battle

LATER_STARTS = 5
_LONGEST_SEARCH = 300  # seconds
# The seconds from asking for the page until the home screen is drawing.
SHOWN = "performance.getEntriesByName('shown')[0].startTime / 1000"


def megabytes(built, renderer):
    """Return a download's size as a host sends it: with gzip, unless already compressed."""
    total = 0
    for name, file in json.loads((built / "build.json").read_bytes())["files"].items():
        if file.get("renderer", renderer) == renderer:
            data = (built / name).read_bytes()
            packed = name.endswith((".xz", ".png", ".woff2"))
            total += len(data if packed else gzip.compress(data, 6))
    return total / 1e6


def profile_of(site):
    """Return the folder in which Chromium keeps what it has stored of this site."""
    return site.folder.with_suffix(".profile")


def first_start_in(engine, site):
    """Return the seconds that a first start takes in Firefox or WebKit."""
    with tempfile.TemporaryDirectory() as home, other_engines.started(engine, Path(home)) as ui:
        ui.open(site.at())
        ui.see("Play Point-Buy")
        return ui.run(f"return {SHOWN}")


def start_in_chromium(chromium, site, checkout=TODAY):
    """Return the seconds that a start takes in a new Chromium, with what earlier starts stored."""
    with tablet(chromium, profile_of(site)) as ui:
        ui.gets_echoes = checkout is TODAY  # another commit may answer no echo
        ui.open(site.at()).see("Play Point-Buy")
        if checkout is not TODAY:
            ui.outside.clear()  # an older commit asks for a script, which its own policy stops
        return ui.page.evaluate(SHOWN)


def build(checkout, folder):
    checkout.python("-m", "companion", "build-web", folder)
    return folder


def measure_first_starts(report, chromium, site):
    report.row("stand-alone: first start, once downloaded", start_in_chromium(chromium, site), "s")
    for engine in other_engines.ENGINES:
        if not other_engines.why_not(engine):
            report.row(f"stand-alone: first start, {engine}", first_start_in(engine, site), "s")


def measure_taps(report, chromium, site, data_folder):
    route = save(data_folder, battle(USUAL_CREEPS))
    with tablet(chromium, profile_of(site)) as ui:
        put_games(ui, site, data_folder)
        times = time_taps(ui.open(site.at(route)))
    report.row(f"stand-alone: a hit, saved, {USUAL_CREEPS} creeps", times.hit, "ms")
    report.row(f"stand-alone: ending a turn, {USUAL_CREEPS} creeps", times.end_turn, "ms")


def measure_made_game(report, chromium, site):
    """Report how long Make me a game takes for Greenskin Tide, with the seed that the app picks."""
    with tablet(chromium, profile_of(site)) as ui:
        ui.open(site.at("/new/point-buy/preset-greenskin-tide")).tap("Make me a game")
        ui.button("Make it").wait_for()
        ui.rest()
        began = time.monotonic()
        ui.button("Make it").click()
        ui.button("Play it").wait_for(timeout=_LONGEST_SEARCH * 1000)
        took = time.monotonic() - began
    report.row("stand-alone: Make me a game, 6 waves", took, "s", most=60)


def measure(report, other):
    """Report these rows. A later start is beside that of the `other` checkout, unless None."""
    with tempfile.TemporaryDirectory() as name, browser() as chromium:
        folder = Path(name)
        built = build(TODAY, folder / "today")
        report.row("stand-alone: download, Chrome", megabytes(built, "skwasm"), "MB", most=15)
        what = "stand-alone: download, other browsers"
        report.row(what, megabytes(built, "canvaskit"), "MB", most=15)
        with Site(built) as site:
            measure_first_starts(report, chromium, site)
            sites = {TODAY: site}
            if other:
                with Site(build(other, folder / "other")) as other_site:
                    start_in_chromium(chromium, other_site, other)
                sites[other] = other_site
        # The sites have stopped, so from here on the app runs on what the browser has stored.
        report_seconds(
            report,
            "stand-alone: a later start, with no network",
            lambda checkout: start_in_chromium(chromium, sites[checkout], checkout),
            rounds=LATER_STARTS,
            other=other,
            most=1,
        )
        measure_taps(report, chromium, site, folder / "data")
        measure_made_game(report, chromium, site)
