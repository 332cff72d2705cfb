"""The stand-alone build's figures, beside the release's.

`python -m tools.benchmark.standalone` gives only these.
"""

import gzip
import json
import tempfile
from functools import partial
from pathlib import Path

from tests.support.browser import other_engines
from tests.support.browser.static_site import Site, build_in, put_games, tablet
from tests.support.saved_games import save
from tools.benchmark import commits as release

LATER_STARTS = 5
SHOWN = "performance.getEntriesByName('shown')[0].startTime / 1000"


def megabytes(built, renderer):
    """As a host sends them: with gzip, except for what is already compressed."""
    total = 0
    for name, file in json.loads((built / "build.json").read_bytes())["files"].items():
        if file.get("renderer", renderer) == renderer:
            data = (built / name).read_bytes()
            packed = name.endswith((".xz", ".png", ".woff2"))
            total += len(data if packed else gzip.compress(data, 6))
    return total / 1e6


def profile_of(site):
    return site.folder.with_suffix(".profile")


def first_start_in(engine, site):
    with tempfile.TemporaryDirectory() as home, other_engines.started(engine, Path(home)) as ui:
        ui.open(site.at())
        ui.see("Play Point-Buy")
        return ui.run(f"return {SHOWN}")


def measure(chromium, report, battle, taps_on, old):
    def start(site):
        with tablet(chromium, profile_of(site)) as ui:
            ui.open(site.at()).see("Play Point-Buy")
            return ui.page.evaluate(SHOWN)

    def compare(what, seconds, rounds, most):
        before, now = release.in_turns(seconds, old_site, site, rounds)
        report(f"stand-alone: {what}", now, "s", most, (f"the release's {before:.1f} s", before))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        built = build_in(folder / "new")
        release.python(old, "-m", "companion", "build-web", folder / "old")
        report("stand-alone: download, Chrome", megabytes(built, "skwasm"), "MB", 15)
        report("stand-alone: download, other browsers", megabytes(built, "canvaskit"), "MB", 15)
        with Site(folder / "old") as old_site, Site(built) as site:
            compare("first start, once downloaded", start, 1, 1)
            for engine in other_engines.ENGINES:
                if not other_engines.why_not(engine):
                    compare(f"first start, {engine}", partial(first_start_in, engine), 1, 0.5)
        compare("a later start, with no network", start, LATER_STARTS, 2 / 3)
        route = save(folder / "data", battle)
        with tablet(chromium, profile_of(site)) as ui:
            put_games(ui, site, folder / "data")
            times = taps_on(ui.open(site.at(route)))
        report("stand-alone: a hit, saved, 20 creeps", times["hit"], "ms")
        report("stand-alone: ending a turn, 20 creeps", times["end"], "ms")


if __name__ == "__main__":
    from tests.support.browser.drive import browser
    from tools.benchmark.__main__ import battle, taps_on

    def show(what, value, unit, _most=None, against=None):
        ratio = f", {value / against[1]:.2f}x {against[0]}" if against else ""
        print(f"{what}: {value:.1f} {unit}{ratio}", flush=True)

    with release.checkout() as checked_out, browser() as started:
        measure(started, show, battle(20), taps_on, checked_out)
