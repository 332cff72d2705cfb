"""Finds and reads what a page shows, through Flutter's accessibility tree.

The tree changes whenever the app answers, so a test never reads it at a moment of its own choosing.
It waits for what should come (`expect`, `see`, `gone`), or it reads a screen that is at rest
(`says`, `has`, `box`). traffic.js says what that means.
"""

import re
import time
from pathlib import Path

from playwright.sync_api import expect

PATIENCE = 30  # seconds, for anything that the screen should come to show
TRAFFIC = Path(__file__).with_name("traffic.js")
_WORDS = """part => [part, ...part.querySelectorAll('*')].flatMap(node => [
    node.getAttribute('aria-label') || '',
    ...[...node.childNodes].filter(child => child instanceof Text).map(child => child.data),
]).join(' ')"""


class Reader:
    """The eyes of a device. Make it before its page loads the app."""

    rest_seconds = 90  # the most that the app may take over a start or a tap, on a busy machine

    def __init__(self, page):
        self.page = page
        self.gets_echoes = True  # if not, as behind a stalled network, `rest` does not wait
        page.add_init_script(path=TRAFFIC)

    def button(self, name):
        """Return a locator for the button with this whole name, or matching a compiled pattern."""
        return self.page.get_by_role("button", name=name, exact=True)

    def starting(self, beginning):
        """Return a locator for the first button whose name begins so."""
        pattern = re.escape(beginning).replace("/", r"\/")  # it becomes a JavaScript literal
        return self.button(re.compile(f"^{pattern}")).first

    def part(self, identifier):
        """Return a locator for the part of the screen with this identifier."""
        return self.page.locator(f'[flt-semantics-identifier="{identifier}"]')

    def text(self, words):
        """Return a locator for the first place where these words are.

        Flutter puts text either in a node or in its aria-label, so both are matched.
        """
        host = self.page.locator("flt-semantics-host")
        return host.get_by_text(words).or_(host.get_by_label(words)).first

    def expect(self, identifier, words):
        """Wait until what the part says includes these words."""
        deadline = time.monotonic() + PATIENCE
        while words not in (said := self._words(identifier)):
            assert time.monotonic() < deadline, f"{identifier} says {said!r}, not {words!r}"
            self.page.wait_for_timeout(25)

    def see(self, words):
        """Wait until these words are on the screen."""
        expect(self.text(words)).to_be_attached(timeout=PATIENCE * 1000)

    def gone(self, words):
        """Wait until these words are not on a screen that has come to rest."""
        self.rest()
        expect(self.text(words)).not_to_be_attached(timeout=PATIENCE * 1000)

    def wait_until(self, what, condition):
        """Wait until `condition()` is true, or fail, naming `what`."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"Waited in vain for {what}."
            self.page.wait_for_timeout(25)

    def rest(self, may_close=False):
        """Wait until the app has answered all that it was sent, is drawn, and takes taps again.

        With `may_close`, the end of the connection is an answer too.
        """
        if self.gets_echoes:
            self._wait_for("rest", mayClose=may_close)

    def _wait_for(self, wait, **options):
        """Run one of traffic.js's waits, and fail if its patience runs out."""
        options["patience"] = self.rest_seconds * 1000
        trouble = self.page.evaluate(f"options => traffic.{wait}(options)", options)
        assert not trouble, f"After {self.rest_seconds} seconds, {trouble}."

    def frames(self, count=2):
        """Wait for this many frames to be drawn."""
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def says(self, identifier):
        """Return the label and text of one part, on one line."""
        self.rest()
        return self._words(identifier)

    def _words(self, identifier):
        return " ".join(self.part(identifier).evaluate(_WORDS).split())

    def has(self, locator):
        """Return whether the screen, once at rest, has what the locator looks for."""
        self.rest()
        return locator.count() > 0

    def box(self, locator):
        """Return the x, y, width and height of what the locator finds, on a screen at rest."""
        locator.wait_for(state="attached")
        self.rest()
        # Unlike `bounding_box`, this finds and measures in one step.
        (box,) = locator.evaluate_all("all => all.map(e => e.getBoundingClientRect().toJSON())")
        return box

    def tree(self):
        """Return what a screen reader gets just now. Print it when a locator finds nothing."""
        return self.page.locator("flt-semantics-host").aria_snapshot()
