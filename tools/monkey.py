"""Seeded random taps in Chromium, with a real pointer: `python3 start.py monkey [AREA] [TAPS]`.

The seed fixes the choices, but not the dice or how far the screen has got, so runs differ.
"""

import asyncio
import random
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from companion.storage.files import FileRecords
from tests.support.browser.drive import PHONE, TABLET, Server, Tablet, browser
from tests.support.browser.usability import BUTTONS
from tests.support.monkey import AREAS, BROKEN, SPARED, Leash, everything_reopens
from tests.support.tour import GO

# Answers whether the button of this name is what a finger at this spot would touch.
IS_UNDER_FINGER = """([x, y, name]) => {
    const under = document.elementFromPoint(x, y)?.closest('[role=button]');
    return !!under && (under.getAttribute('aria-label') || under.textContent).trim() == name;
}"""
SCREEN_HTML = "document.querySelector('flt-semantics-host').innerHTML"
USUAL_TAPS = 500
FROZEN_AFTER = 60  # this many tries with no change is a frozen screen
SCROLL_PIXELS = 600
SCROLL_CHANCE = 0.1


class Monkey:
    """Taps about in one area of the app, and fails if the screen breaks or freezes."""

    def __init__(self, ui, area):
        self.ui = ui
        self.page = ui.page
        self.chance = random.Random(area)
        self.leash = Leash(area, self.chance)
        self.tapped_names = []
        self.last_html = ""
        self.tries_without_change = 0

    def run(self, taps):
        """Make this many taps: the first half on a tablet, and the rest on a phone."""
        while len(self.tapped_names) < taps:
            if len(self.tapped_names) == taps // 2:
                self._change_to_phone()
            self._follow_leash()
            self.ui.frames(2)
            self._check_screen()
            self._try_a_tap()

    def _change_to_phone(self):
        if self.page.viewport_size["width"] != PHONE[0]:
            self.page.wait_for_timeout(1000)  # the last tap may yet open a dialog
            self.ui.resize(PHONE)

    def _follow_leash(self):
        route = self.leash.pull(urlsplit(self.page.url).path, len(self.tapped_names))
        if route:
            self.page.evaluate(GO, route)

    def _check_screen(self):
        html = self.page.evaluate(SCREEN_HTML)
        if html == self.last_html:
            self.tries_without_change += 1
        else:
            self.tries_without_change = 0
        self.last_html = html
        last_taps = self.tapped_names[-5:]
        assert self.tries_without_change < FROZEN_AFTER, f"frozen after {last_taps}"
        assert not any(message in html for message in BROKEN), f"broken after {last_taps}"

    def _try_a_tap(self):
        """Choose a button and tap it, unless something covers it. Now and then, scroll too."""
        buttons = self.page.evaluate(BUTTONS)
        allowed = [button for button in buttons if not button["name"].startswith(SPARED)]
        if not allowed:  # a long text has scrolled every button out of sight
            self.page.mouse.wheel(0, -SCROLL_PIXELS)
            return
        button = self._choose(allowed)
        x = button["x"] + button["w"] / 2
        y = button["y"] + min(16, button["h"] / 2)
        if self.page.evaluate(IS_UNDER_FINGER, [x, y, button["name"]]):
            self.page.mouse.click(x, y)
            self.tapped_names.append(button["name"][:40])
        if self.chance.random() < SCROLL_CHANCE:
            self.page.mouse.wheel(0, self.chance.choice([-SCROLL_PIXELS, SCROLL_PIXELS]))

    def _choose(self, buttons):
        primary_buttons = [button for button in buttons if button["primary"]]
        if primary_buttons and self.leash.hurries():
            return self.chance.choice(primary_buttons)
        return self.chance.choice(buttons)


def let_loose(folder, area, taps):
    """Run a monkey against a server on this data folder. If it fails, show where it stopped."""
    with Server(folder) as server, browser() as chromium:
        start_route = Leash(area, chance=None).start
        ui = Tablet(chromium, TABLET).open(server.at(start_route))
        ui.see("Back")
        try:
            Monkey(ui, area).run(taps)
            ui.assert_healthy()
        except Exception:
            picture = Path(tempfile.gettempdir(), f"monkey-{area}.png")
            ui.shot(picture)
            print(f"{ui.tree()}\nIt stopped at {ui.page.url}: see {picture}")
            raise
        finally:
            assert "Traceback" not in server.log, server.log


def main(arguments):
    areas = [argument for argument in arguments if argument in AREAS]
    numbers = [int(argument) for argument in arguments if argument.isdigit()]
    taps = numbers[0] if numbers else USUAL_TAPS
    for area in areas or AREAS:
        with tempfile.TemporaryDirectory() as folder:
            let_loose(folder, area, taps)
            game_count = asyncio.run(everything_reopens(FileRecords(Path(folder))))
        print(f"{area}: {taps:,} taps, and all {game_count} games reopen.", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
