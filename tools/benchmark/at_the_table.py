"""Taps in Point-Buy beside their floor, the server's memory, and the size of a load."""

import contextlib
import os
import socket
import subprocess
import sys
from statistics import median
from typing import NamedTuple

from tests.support.browser.drive import ROOT, Tablet, wait_for_port
from tools.benchmark.positions import TOWER_ORDER, TOWERS
from tools.benchmark.report import Baseline
from tools.benchmark.tapping import timed_tap

ROUNDS = 6


class SavedGame(NamedTuple):
    route: str
    size: int  # its creeps, or for a long game its actions


class TapTimes(NamedTuple):
    """Median milliseconds."""

    select: float
    hit: float
    end_turn: float


@contextlib.contextmanager
def bare_page():
    """Serve the page of floor.py, and yield its address."""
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


def measure_floor(report, chromium):
    """Report how long a tap takes on a bare Flet counter, and return that as a baseline."""
    with bare_page() as url:
        tablet = Tablet(chromium).open(url)
        tablet.expect("counter", "0")
        tablet.page.wait_for_timeout(2000)
        floor = median(timed_tap(tablet, "counter") for _ in range(ROUNDS * TOWERS))
        tablet.context.close()
    report.row("the floor: a bare Flet counter", floor, "ms")
    return Baseline("the floor", floor)


def time_taps(tablet):
    """Play some rounds of the battle that the tablet shows, and return their `TapTimes`.

    With so many creeps the sheet shows one tower at a time, and a tap on a creep is its hit.
    """
    tablet.expect("primary", "End turn")
    tablet.page.wait_for_timeout(2000)
    selections = []
    hits = []
    turn_ends = []
    for _ in range(ROUNDS):
        for number in TOWER_ORDER:
            selections.append(timed_tap(tablet, f"tower-{number}"))
            hits.append(timed_tap(tablet, f"creep-{number}"))
        turn_ends.append(timed_tap(tablet, "primary"))
    return TapTimes(median(selections), median(hits), median(turn_ends))


def time_taps_at(chromium, url):
    tablet = Tablet(chromium).open(url)
    times = time_taps(tablet)
    tablet.assert_healthy()
    tablet.context.close()
    return times


def measure_taps(report, chromium, server, floor, usual, crowded, long):
    """Report taps in the usual game beside the floor, and a hit in the others beside that one."""
    times = time_taps_at(chromium, server.at(usual.route))
    report.ratio(f"a hit, saved, {usual.size} creeps", times.hit, "ms", floor, most=3.5)
    report.ratio(f"selecting a tower, {usual.size} creeps", times.select, "ms", floor, most=8)
    report.ratio(f"ending a turn, {usual.size} creeps", times.end_turn, "ms", floor, most=8)
    usual_hit = Baseline("a hit", times.hit)
    crowded_hit = time_taps_at(chromium, server.at(crowded.route)).hit
    report.ratio(f"a hit, {crowded.size:,} creeps", crowded_hit, "ms", usual_hit, most=2)
    late_hit = time_taps_at(chromium, server.at(long.route)).hit
    report.ratio(f"a hit as action {long.size:,}", late_hit, "ms", usual_hit, most=1.2)


def measure_memory(report, chromium, server, route):
    """Report the server's resident size with four devices in a game. Windows has no `ps`."""
    if os.name == "nt":
        return
    tablets = [Tablet(chromium).open(server.at(route)) for _ in range(4)]
    for tablet in tablets:
        tablet.expect("primary", "End turn")
    kilobytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)]))
    for tablet in tablets:
        tablet.context.close()
    report.row("server memory, 4 devices", kilobytes / 1024, "MB", most=200)


def measure_loads(report, chromium, url):
    """Report the megabytes on the wire, for a first visit and a second."""
    tablet = Tablet(chromium)
    sizes = []

    def count_response(event):
        sizes.append(event["encodedDataLength"])

    def count_frames(websocket):
        websocket.on("framereceived", lambda frame: sizes.append(len(frame)))

    def visit():
        sizes.clear()
        tablet.open(url).see("Play Point-Buy")
        tablet.page.wait_for_timeout(1500)
        return sum(sizes) / 1e6

    tablet.cdp.send("Network.enable")
    tablet.cdp.on("Network.loadingFinished", count_response)
    tablet.page.on("websocket", count_frames)
    report.row("first load, on the wire", visit(), "MB", most=6)
    report.row("second load, on the wire", visit(), "MB")
    tablet.context.close()
