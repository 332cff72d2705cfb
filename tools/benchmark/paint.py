"""Times a tap from the finger lifting to changed pixels, with the accessibility tree off."""

import base64
import io
import time
from statistics import median

from PIL import Image, ImageChops

from tests.support.browser.drive import PATIENCE, Tablet

ROUNDS = 3

_WATCH = (
    "addEventListener('pointerup', e => window.up = performance.timeOrigin + e.timeStamp, true)"
)
_BUTTONS = 54  # the height of a card's lower row, which is left out: only the health may count
# More than a ripple or JPEG's noise, and less than one changed figure.
_LEAST_CONTRAST, _LEAST_PIXELS = 111, 7


class Finger:
    """Learns where the parts are, and then loads the page again as a player has it."""

    def __init__(self, chromium, url, identifiers):
        self.tablet = tablet = Tablet(chromium, has_touch=True).open(url)
        self.boxes = {name: tablet.part(name).bounding_box() for name in identifiers}
        self.frames = []
        tablet.page.reload()
        tablet.page.locator("flt-semantics-placeholder").wait_for(state="attached")
        tablet.rest(0)
        tablet.page.evaluate(_WATCH)
        tablet.cdp.on("Page.screencastFrame", self._keep)
        tablet.cdp.send("Page.startScreencast", {"format": "jpeg", "quality": 60})
        self._wait_until_still(2)

    def _keep(self, frame):
        self.frames.append(frame)
        self.tablet.cdp.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    def _wait_until_still(self, seconds=0.25):
        self.tablet.rest()
        seen = None
        while seen != (seen := len(self.frames)):
            self.tablet.page.wait_for_timeout(seconds * 1000)

    def tap(self, identifier):
        box = self.boxes[identifier]
        self.tablet.page.touchscreen.tap(box["x"] + 30, box["y"] + 20)
        self.tablet.page.wait_for_timeout(400)
        self._wait_until_still()

    def timed_tap(self, identifier, watched, less=0):
        """Milliseconds until the part `watched`, less some of its height, looks different."""
        x, y, width, height = (self.boxes[watched][key] for key in ("x", "y", "width", "height"))

        def picture(frame):
            whole = Image.open(io.BytesIO(base64.b64decode(frame["data"])))
            return whole.convert("L").crop((x, y, x + width, y + height - less))

        def differs(frame):
            levels = ImageChops.difference(before, picture(frame)).histogram()
            return sum(levels[_LEAST_CONTRAST:]) >= _LEAST_PIXELS

        del self.frames[:-1]
        before, deadline = picture(self.frames[0]), time.monotonic() + PATIENCE
        self.tap(identifier)
        while not (shown := next(filter(differs, self.frames), None)):
            assert time.monotonic() < deadline, f"a tap on {identifier} did not change {watched}"
            self._wait_until_still()
        return shown["metadata"]["timestamp"] * 1000 - self.tablet.page.evaluate("up")


def measure(report, chromium, bare_url, game_url, towers):
    taps = range(ROUNDS * towers)
    finger = Finger(chromium, bare_url, ["plain"])
    bare = median(finger.timed_tap("plain", "plain") for _ in taps)
    finger.tablet.context.close()
    report("to changed pixels: a bare Flet page", bare, "ms")

    pairs = [(f"tower-{n % towers + 1}", f"creep-{n + 1}") for n in taps]
    finger = Finger(chromium, game_url, {"banner", "primary"}.union(*pairs))
    selections, hits = [], []
    for number, (tower, creep) in enumerate(pairs, 1):
        selections.append(finger.timed_tap(tower, "banner"))
        hits.append(finger.timed_tap(creep, creep, _BUTTONS))
        if number % towers == 0:
            finger.tap("primary")
            finger.tap("primary")
    finger.tablet.assert_healthy()
    finger.tablet.context.close()
    report("to changed pixels: a hit, 20 creeps", median(hits), "ms", 2, ("the bare page", bare))
    report("to changed pixels: selecting a tower", median(selections), "ms")
