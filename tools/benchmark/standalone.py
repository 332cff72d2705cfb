"""The stand-alone build's figures. `python -m tools.benchmark.standalone` gives only them."""

import gzip
import json
import tempfile
from pathlib import Path
from statistics import median

from tests.support.browser.static_site import Site, build_in, put_games, tablet
from tests.support.saved_games import save

WARM_STARTS = 5


def seconds_to_start(ui):
    ui.see("Play Point-Buy")
    return ui.page.evaluate("performance.getEntriesByName('shown')[0].startTime") / 1000


def megabytes(built, renderer):
    """As a host sends them: with gzip, except for what is already compressed."""
    total = 0
    for name, file in json.loads((built / "build.json").read_bytes())["files"].items():
        if file.get("renderer", renderer) == renderer:
            data = (built / name).read_bytes()
            packed = name.endswith((".bin", ".xz", ".png", ".woff2"))
            total += len(data if packed else gzip.compress(data, 6))
    return total / 1e6


def measure(chromium, report, battle, taps_on):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        built, profile = build_in(folder / "site"), folder / "profile"
        route = save(folder / "data", battle)
        report("stand-alone: download, Chrome", megabytes(built, "skwasm"), "MB", 15)
        report("stand-alone: download, other browsers", megabytes(built, "canvaskit"), "MB", 15)
        with Site(built) as site, tablet(chromium, profile) as ui:
            first = seconds_to_start(ui.open(site.at()))
            put_games(ui, site, folder / "data")
        report("stand-alone: first start, once downloaded", first, "s")
        starts = []
        for _ in range(WARM_STARTS):
            with tablet(chromium, profile) as ui:
                starts.append(seconds_to_start(ui.open(site.at())))
        report("stand-alone: a later start, with no network", median(starts), "s", 5)
        with tablet(chromium, profile) as ui:
            times = taps_on(ui.open(site.at(route)))
        report("stand-alone: a hit, saved, 20 creeps", times["hit"], "ms")
        report("stand-alone: ending a turn, 20 creeps", times["end"], "ms")


if __name__ == "__main__":
    from tests.support.browser.drive import browser
    from tools.benchmark.__main__ import battle, taps_on

    def show(what, value, unit, _most=None):
        print(f"{what}: {value:.1f} {unit}", flush=True)

    with browser() as started:
        measure(started, show, battle(20), taps_on)
