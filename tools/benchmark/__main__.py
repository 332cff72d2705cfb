"""Measures the figures in docs/performance.md. Run it with `python3 start.py benchmark`.

With `--large` it measures ten times the usual sizes, or the app's limit where that is less.
With `--paint` it measures only the time from a tap to changed pixels.
"""

import argparse
import asyncio
import contextlib
import os
import platform
import random
import socket
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from companion.defence.waves import Candidate, roll_wave
from companion.engine import limits
from companion.engine.content import editing
from companion.engine.rules.dice import Roller
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import ROOT, TABLET, Server, Tablet, browser, wait_for_port
from tests.support.headless import Headless
from tests.support.point_buy import RULES, creep, fight, tower
from tests.support.saved_games import in_thread, play, save, start, undo_label
from tools.benchmark import foresight, games, commits as release, paint, standalone
from tools.benchmark.joining import shared_hits
from tools.benchmark.tapping import timed_tap

ROUNDS, TOWERS = 6, 5


def battle(creeps):
    """Neighbouring towers differ, so that selecting one changes the roll on every card."""
    traits = ["extra-health=9000", "extra-health=9000 stealthy", "extra-health=9000 fast"]
    return fight(
        (["rifle", "rifle ranged-training"] * TOWERS)[:TOWERS],
        [traits[n % 3] for n in range(creeps)],
    )


def round_of_play(at, number=0):
    """Rounds take the 20 creeps five at a time, so that none dies in the longest game."""
    skipped = number * TOWERS % 20
    shots = [
        do.ReportHit(tower=at.tower(n).id, weapon="rifle", target=at.creep(skipped + n).id)
        for n in range(1, TOWERS + 1)
    ]
    return [*shots, do.EndTurn(), do.EndEnemyTurn()]


class GrowingRecords(MemoryRecords):
    async def replace(self, name, data):
        self.held[name] = bytearray(data)  # so that a new line does not copy the whole journal


async def long_game(folder, actions):
    """Just short of a snapshot, which is the slowest moment at which to open it."""
    memory, at = GrowingRecords(), battle(20)
    open_game = await start(await DataFolder.open(GAMES, memory), at)
    for number in range(actions // (TOWERS + 2)):
        await play(open_game, *round_of_play(at, number))
    for name, data in memory.held.items():
        if name != "index.json":
            await FileRecords(folder).replace(name, data)
    return open_game.id


@contextlib.contextmanager
def bare_page():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    process = subprocess.Popen([sys.executable, "-m", "tools.benchmark.floor", str(port)], cwd=ROOT)
    try:
        wait_for_port(port)
        yield f"http://127.0.0.1:{port}/"
    finally:
        process.terminate()
        process.wait()


def floor(chromium):
    with bare_page() as url:
        tablet = Tablet(chromium).open(url)
        tablet.expect("counter", "0")
        tablet.page.wait_for_timeout(2000)
        times = [timed_tap(tablet, "counter") for _ in range(ROUNDS * TOWERS)]
        tablet.context.close()
    return median(times)


def to_changed_pixels(report):
    with tempfile.TemporaryDirectory() as name:
        route = save(Path(name), battle(20))
        with Server(name, hurried=False) as server, bare_page() as bare, browser() as chromium:
            paint.measure(report, chromium, bare, server.at(route), TOWERS)


def taps(chromium, url):
    tablet = Tablet(chromium).open(url)
    times = taps_on(tablet)
    tablet.assert_healthy()
    tablet.context.close()
    return times


def taps_on(tablet):
    tablet.expect("primary", "End turn")
    tablet.page.wait_for_timeout(2000)
    times = {"select": [], "hit": [], "end": []}
    for _ in range(ROUNDS):
        for n in range(1, TOWERS + 1):
            times["select"].append(timed_tap(tablet, f"tower-{n}"))
            times["hit"].append(timed_tap(tablet, f"creep-{n}"))
        times["end"] += [timed_tap(tablet, "primary") for _ in range(2)]
    return {kind: median(each) for kind, each in times.items()}


def loads(chromium, url):
    """Megabytes on the wire, for a first visit and a second."""
    tablet, received, totals = Tablet(chromium), [], []
    tablet.cdp.send("Network.enable")
    tablet.cdp.on("Network.loadingFinished", lambda e: received.append(e["encodedDataLength"]))
    tablet.page.on(
        "websocket", lambda ws: ws.on("framereceived", lambda f: received.append(len(f)))
    )
    for _ in range(2):
        tablet.open(url).see("Play Point-Buy")
        tablet.page.wait_for_timeout(1500)
        totals.append(sum(received) / 1e6)
        received.clear()
    tablet.context.close()
    return totals


def memory(chromium, server, url):
    tablets = [Tablet(chromium).open(url) for _ in range(4)]
    for tablet in tablets:
        tablet.expect("primary", "End turn")
    command = ["ps", "-o", "rss=", "-p", str(server.process.pid)]
    megabytes = float("nan") if os.name == "nt" else int(subprocess.check_output(command)) / 1024
    for tablet in tablets:
        tablet.context.close()
    return megabytes


def timed(work, times):
    def once():
        began = time.perf_counter()
        work()
        return (time.perf_counter() - began) * 1000

    return median(once() for _ in range(times))


def opening(folder, game_id):
    async def reopen():
        open_game = await (await DataFolder.open(GAMES, FileRecords(folder))).game(game_id)
        assert undo_label(open_game)

    return timed(lambda: asyncio.run(reopen()), 9)


def wave(fit, times=1):
    chance, roller = random.Random(1), Roller(1)
    creeps = [
        Candidate(f"c{n}", "", chance.randint(1, 20), chance.randint(1, 6))
        for n in range(200 * times)
    ]
    return timed(
        lambda: roll_wave(creeps, 1000 * times, lambda n: roller.roll("w", n), fit=fit), 21
    )


async def big_library(profiles):
    """Milliseconds in the server to list a large collection, sort it, and save a change."""
    towers = {f"t{n}": tower("pistol", f"Tower {n}") for n in range(profiles // 2)}
    creeps = {f"c{n}": creep("armour", f"Creep {n}") for n in range(profiles // 2)}
    times = {"open": [], "sort": [], "save": []}
    with tempfile.TemporaryDirectory() as name:
        data_folder = await DataFolder.open(GAMES, FileRecords(Path(name)))
        pack = Pack(name="Big", towers=towers, creeps=creeps)
        key = await data_folder.library.save(pack)
        for n in range(9):
            marks = [time.perf_counter()]
            ui = await Headless().open(data_folder, f"/workshop/{key}", TABLET)
            marks.append(time.perf_counter())
            await ui.tap("Dearest")
            marks.append(time.perf_counter())
            await data_folder.library.save(
                editing.put(pack, "towers", "t1", tower("rifle", str(n))), key
            )
            marks.append(time.perf_counter())
            await ui.close()
            for each, (began, ended) in zip(times.values(), pairwise(marks), strict=True):
                each.append((ended - began) * 1000)
    return {what: median(each) for what, each in times.items()}


def actions_a_second():
    at = battle(20)
    actions = round_of_play(at) * 300

    def run():
        game = at.game
        for action in actions:
            game = RULES.apply(game, action).state

    return len(actions) / timed(run, 5) * 1000


def in_the_server(report, folder, long_id, times):
    report(f"opening a game of {10_000 * times:,} actions", opening(folder, long_id), "ms", 200)
    rolled = f"a wave of power {1000 * times:,} from {200 * times:,} profiles"
    report(rolled, wave(False, times), "ms", 50)
    report("the same, fitted to the miniatures owned", wave(True, times), "ms", 50)
    profiles = min(2000 * times, limits.PROFILES)
    library = in_thread(big_library(profiles))
    report(f"a collection of {profiles:,} profiles: drawing its list", library["open"], "ms")
    report("the same: sorting it", library["sort"], "ms")
    report("the same: saving a change", library["save"], "ms")


def at_the_table(report, chromium, server, routes, long_id, times):
    (few, usual), (many, large) = routes.items()
    bare = ("the floor", floor(chromium))
    report("the floor: a bare Flet counter", bare[1], "ms")
    took = taps(chromium, server.at(usual))
    first = ("a hit", took["hit"])
    report(f"a hit, saved, {few} creeps", took["hit"], "ms", 3.5, bare)
    report(f"selecting a tower, {few} creeps", took["select"], "ms", 8, bare)
    report(f"ending a turn, {few} creeps", took["end"], "ms", 8, bare)
    report(f"a hit, {many:,} creeps", taps(chromium, server.at(large))["hit"], "ms", 2, first)
    late = taps(chromium, server.at(f"/game/{long_id}"))["hit"]
    report(f"a hit as action {10_000 * times:,}", late, "ms", 1.2, first)
    report("server memory, 4 devices", memory(chromium, server, server.at(usual)), "MB", 200)
    return bare


def measure(report, folder, times, old):
    long_id = in_thread(long_game(folder, 10_000 * times + 195))
    sizes = (20 * times, min(200 * times, limits.CREEPS_ON_TABLE))
    routes = {creeps: save(folder, battle(creeps)) for creeps in sizes}
    others = games.save_games(folder)
    in_the_server(report, folder, long_id, times)
    with Server(folder, hurried=False) as server, browser() as chromium:
        bare = at_the_table(report, chromium, server, routes, long_id, times)
        if times > 1:
            return
        games.measure(report, chromium, server, others, bare)
        own, others = shared_hits(chromium, server.at(routes[20]), ROUNDS, TOWERS)
        report("a hit from a phone, with 4 devices joined", own, "ms")
        report("the same, on the last of the other three", others, "ms", 3, ("that", own))
        cold, warm = loads(chromium, server.link)
        report("first load, on the wire", cold, "MB", 6)
        report("second load, on the wire", warm, "MB")
    report("the rules alone, 20 creeps", actions_a_second(), "actions a second")
    foresight.measure(report, old)
    with browser() as chromium:
        standalone.measure(chromium, report, battle(20), taps_on, old)


def main():
    parser = argparse.ArgumentParser("benchmark", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--large", action="store_true")
    choice.add_argument("--paint", action="store_true")
    asked = parser.parse_args()
    rows = []

    def report(what, value, unit, most=None, against=None):
        measured, target, held = (
            f"{value:,.{2 if value < 1 else 1 if value < 1000 else 0}f} {unit}",
            "",
            True,
        )
        if against:
            measured += f" ({value / against[1]:.{2 if most < 1 else 1}f}x)"
            target, held = f"{most:.2g}x {against[0]}", value <= most * against[1]
        elif most:
            target, held = f"{most} {unit}", value <= most
        rows.append(held)
        print(f"| {what} | {measured} | {target}{'' if held else ' **missed**'} |", flush=True)

    print(f"{platform.platform(terse=True)}, {os.cpu_count()} cores, Python {sys.version[:6]}")
    print("\n| what | measured | at most |\n|---|---|---|")
    if asked.paint:
        to_changed_pixels(report)
    elif asked.large:
        with tempfile.TemporaryDirectory() as name:
            measure(report, Path(name), 10, None)
    else:
        with release.checkout() as old, tempfile.TemporaryDirectory() as name:
            to_changed_pixels(report)
            measure(report, Path(name), 1, old)
    print("\nEvery target holds." if all(rows) else "\nSome targets were missed.")


if __name__ == "__main__":
    main()
