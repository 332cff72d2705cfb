"""Double taps on one spot in Chromium, against a server whose tap guard is as it ships."""

import shutil
import time

import pytest

from tests.support.browser.drive import PHONE, TABLET
from tests.support.marks import poisoned_and_slowed
from tests.support.point_buy import fight
from tests.support.saved_games import save
from tests.support.sheet import cell_id

ATTEMPTS = range(5)  # a busy machine can make two clicks too far apart to be a double one


def tap_twice(ui, locator, seconds_apart):
    """Click one spot twice, and return how far apart the clicks were by the browser's clock."""
    locator.wait_for()
    heard = ui.rest()
    box = locator.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    ui.page.evaluate("window.clicks = []")
    ui.page.evaluate("addEventListener('pointerup', event => clicks.push(event.timeStamp), true)")
    began = time.monotonic()
    ui.page.mouse.click(*spot)
    time.sleep(max(0, began + seconds_apart - time.monotonic()))
    ui.page.mouse.click(*spot)
    ui.rest(heard)
    return ui.page.evaluate("clicks.at(-1) - clicks[0]") / 1000


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_double_tap_on_poison_ends_leaves_the_monster_slowed(tmp_path, serve, device, size):
    routes = [save(tmp_path, poisoned_and_slowed()) for _ in ATTEMPTS]
    server = serve(hurried=False)
    for route in routes:
        ui = device(server.at(route), size)
        if tap_twice(ui, ui.part(cell_id("resistance", 1)), 0.2) < 0.3:
            break
    ui.button("Undo: #1 shook off poison").wait_for()
    ui.press(ui.part(cell_id("resistance", 1, "slow")))  # a tap that is meant still counts
    ui.starting("Undo: #1 shook off slow").wait_for()


@pytest.mark.parametrize("seconds_apart", [0.12, 0.42])
def test_a_double_click_on_restore_brings_back_one_game(tmp_path, serve, device, seconds_apart):
    for number in range(2 * len(ATTEMPTS)):
        save(tmp_path, fight([], [""]), name=f"Game {number}")
    binned = tmp_path / "bin"
    shutil.move(tmp_path / "games", binned)
    ui = device(serve(hurried=False).at("/bin"), PHONE)
    for _ in ATTEMPTS:
        before = len(list(binned.iterdir()))
        if tap_twice(ui, ui.starting("Restore"), seconds_apart) < 0.5:
            break
    assert len(list(binned.iterdir())) == before - 1
