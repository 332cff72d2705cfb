"""Times a tap from the finger lifting to changed pixels, with the accessibility tree off."""

import base64
import io
import tempfile
import time
from pathlib import Path
from statistics import median
from string import ascii_uppercase

from PIL import Image, ImageChops

from tests.support.browser.drive import PATIENCE, Server, Tablet, browser
from tests.support.saved_games import save
from tools.benchmark.at_the_table import bare_page
from tools.benchmark.positions import TOWER_ORDER, TOWERS, USUAL_CREEPS, battle
from tools.benchmark.report import Baseline

ROUNDS = 3
SHEET_CREEPS = 6
SHEET_TOWERS = 8

_WATCH = (
    "addEventListener('pointerup', e => window.up = performance.timeOrigin + e.timeStamp, true)"
)
# More than a ripple or JPEG's noise, and less than one changed figure.
_LEAST_CONTRAST = 111
_LEAST_PIXELS = 7


def _picture(frame, area):
    """Return one area of a frame of the screencast, in greys."""
    whole = Image.open(io.BytesIO(base64.b64decode(frame["data"])))
    return whole.convert("L").crop(area)


def _differ(before, after):
    pixels_by_contrast = ImageChops.difference(before, after).histogram()
    return sum(pixels_by_contrast[_LEAST_CONTRAST:]) >= _LEAST_PIXELS


class Finger:
    """Taps a page as a player would, and watches its pixels.

    It learns from the accessibility tree where the parts are, and then loads the page without it.
    """

    def __init__(self, chromium, url, identifiers):
        tablet = Tablet(chromium, has_touch=True).open(url)
        self.tablet = tablet
        self.boxes = {name: tablet.part(name).bounding_box() for name in identifiers}
        self.frames = []
        tablet.page.reload()
        tablet.page.locator("flt-semantics-placeholder").wait_for(state="attached")
        tablet.rest()
        tablet.page.evaluate(_WATCH)
        tablet.cdp.on("Page.screencastFrame", self._keep_frame)
        tablet.cdp.send("Page.startScreencast", {"format": "jpeg", "quality": 60})
        self._wait_until_still(seconds=2)

    def _keep_frame(self, frame):
        self.frames.append(frame)
        self.tablet.cdp.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def _wait_until_still(self, seconds=0.25):
        """Wait until no new frame has come for this long."""
        self.tablet.rest()
        frames_seen = None
        while frames_seen != len(self.frames):
            frames_seen = len(self.frames)
            self.tablet.page.wait_for_timeout(seconds * 1000)

    def tap(self, identifier):
        box = self.boxes[identifier]
        self.tablet.page.touchscreen.tap(box["x"] + 30, box["y"] + 20)
        self.tablet.page.wait_for_timeout(400)
        self._wait_until_still()

    def timed_tap(self, identifier, watched):
        """Tap, and return the milliseconds until the part `watched` looks different."""
        box = self.boxes[watched]
        area = (box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"])
        del self.frames[:-1]
        before = _picture(self.frames[0], area)
        deadline = time.monotonic() + PATIENCE
        self.tap(identifier)
        while time.monotonic() < deadline:
            for frame in self.frames:
                if _differ(before, _picture(frame, area)):
                    return frame["metadata"]["timestamp"] * 1000 - self.tablet.page.evaluate("up")
            self._wait_until_still()
        raise AssertionError(f"a tap on {identifier} did not change {watched}")


def _measure_bare_page(report, chromium, url):
    """Report a tap on a bare Flet page, and return that as a baseline."""
    finger = Finger(chromium, url, ["plain"])
    took = median(finger.timed_tap("plain", watched="plain") for _ in range(ROUNDS * TOWERS))
    finger.tablet.context.close()
    report.row("to changed pixels: a bare Flet page", took, "ms")
    return Baseline("the bare page", took)


def _measure_battle(report, chromium, url, bare):
    towers = [f"tower-{number}" for number in TOWER_ORDER]
    creeps = [f"creep-{number + 1}" for number in range(ROUNDS * TOWERS)]
    finger = Finger(chromium, url, ["primary", *towers, *creeps])
    selections = []
    hits = []
    for _ in range(ROUNDS):
        for tower in towers:
            creep = creeps.pop(0)
            selections.append(finger.timed_tap(tower, watched=tower))
            hits.append(finger.timed_tap(creep, watched=creep))
        finger.tap("primary")
    finger.tablet.assert_healthy()
    finger.tablet.context.close()
    what = f"to changed pixels: a hit, {USUAL_CREEPS} creeps"
    report.ratio(what, median(hits), "ms", bare, most=1.5)
    report.row("to changed pixels: selecting a tower", median(selections), "ms")


def _measure_sheet(report, chromium, url, bare):
    """Report a hit on the whole sheet. After the first round, one in eight closes a half."""
    letters = ascii_uppercase[:SHEET_TOWERS]
    targets = {letter: place % SHEET_CREEPS + 1 for place, letter in enumerate(letters)}
    rows = {f"hit-{letter}-{number}": f"creep-{number}" for letter, number in targets.items()}
    finger = Finger(chromium, url, ["primary", *rows, *rows.values()])
    hits = []
    for _ in range(ROUNDS):
        hits += [finger.timed_tap(cell, watched=row) for cell, row in rows.items()]
        finger.tap("primary")
    finger.tablet.assert_healthy()
    finger.tablet.context.close()
    what = f"to changed pixels: a hit, {SHEET_CREEPS} creeps by {SHEET_TOWERS} towers"
    report.ratio(what, median(hits), "ms", bare, most=1.5)


def measure(report):
    with tempfile.TemporaryDirectory() as name:
        route = save(Path(name), battle(USUAL_CREEPS))
        sheet_route = save(Path(name), battle(SHEET_CREEPS, SHEET_TOWERS))
        with Server(name, hurried=False) as server, bare_page() as url, browser() as chromium:
            bare = _measure_bare_page(report, chromium, url)
            _measure_sheet(report, chromium, server.at(sheet_route), bare)
            _measure_battle(report, chromium, server.at(route), bare)
