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

# Whether that button is what a finger there would touch.
TAP = """([x, y, name]) => {
    const under = document.elementFromPoint(x, y)?.closest('[role=button]');
    return !!under && (under.getAttribute('aria-label') || under.textContent).trim() == name;
}"""
STILL_TAPS = 60  # so many with no change is a frozen screen


def romp(ui, area, taps):
    chance, page = random.Random(area), ui.page
    leash, path, was, still = Leash(area, chance), [], "", 0
    while len(path) < taps:
        if len(path) == taps // 2 and page.viewport_size["width"] != PHONE[0]:
            page.wait_for_timeout(1000)  # the last tap may yet open a dialog
            ui.resize(PHONE)
        if route := leash.pull(urlsplit(page.url).path, len(path)):
            page.evaluate(GO, route)
        ui.frames(2)
        shown = page.evaluate("document.querySelector('flt-semantics-host').innerHTML")
        still, was = (still + 1) * (shown == was), shown
        assert still < STILL_TAPS, f"frozen after {path[-5:]}"
        assert not any(words in shown for words in BROKEN), f"broken after {path[-5:]}"
        free = [b for b in page.evaluate(BUTTONS) if not b["name"].startswith(SPARED)]
        if not free:  # a long text has scrolled every button out of sight
            page.mouse.wheel(0, -600)
            continue
        onward = [b for b in free if b["primary"]]
        button = chance.choice(onward if onward and leash.hurries() else free)
        spot = [button["x"] + button["w"] / 2, button["y"] + min(16, button["h"] / 2)]
        if page.evaluate(TAP, [*spot, button["name"]]):
            page.mouse.click(*spot)
            path.append(button["name"][:40])
        if chance.random() < 0.1:
            page.mouse.wheel(0, chance.choice([-600, 600]))


def main(areas, taps):
    for area in areas:
        with tempfile.TemporaryDirectory() as name:
            with Server(name) as server, browser() as chromium:
                ui = Tablet(chromium, TABLET).open(server.at(Leash(area, None).start))
                ui.see("Back")
                try:
                    romp(ui, area, taps)
                    ui.assert_healthy()
                except Exception:
                    picture = Path(tempfile.gettempdir(), f"monkey-{area}.png")
                    ui.shot(picture)
                    print(f"{ui.tree()}\nIt stopped at {ui.page.url}: see {picture}")
                    raise
                finally:
                    assert "Traceback" not in server.log, server.log
            games = asyncio.run(everything_reopens(FileRecords(Path(name))))
        print(f"{area}: {taps:,} taps, and all {games} games reopen.", flush=True)


if __name__ == "__main__":
    words = sys.argv[1:]
    main([w for w in words if w in AREAS] or AREAS, int(next(filter(str.isdigit, words), 500)))
