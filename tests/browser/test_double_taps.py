"""Double taps on one spot in Chromium, against a server whose tap guard is as it ships."""

import shutil

import pytest

from tests.support.browser.drive import PHONE, TABLET
from tests.support.marks import poisoned_and_slowed
from tests.support.point_buy import fight
from tests.support.saved_games import save
from tests.support.sheet import cell_id


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_double_tap_on_poison_ends_leaves_the_monster_slowed(tmp_path, serve, device, size):
    route = save(tmp_path, poisoned_and_slowed())
    ui = device(serve(hurried=False).at(route), size)
    ui.double_click(ui.part(cell_id("resistance", 1)), seconds_apart=0.2)
    ui.button("Undo: #1 shook off poison").wait_for()
    ui.press(ui.part(cell_id("resistance", 1, "slow")))  # a tap that is meant still counts
    ui.starting("Undo: #1 shook off slow").wait_for()


@pytest.mark.parametrize("seconds_apart", [0.12, 0.42])
def test_a_double_click_on_restore_brings_back_one_game(tmp_path, serve, device, seconds_apart):
    for number in range(10):
        save(tmp_path, fight([], [""]), name=f"Game {number}")
    binned = tmp_path / "bin"
    shutil.move(tmp_path / "games", binned)
    ui = device(serve(hurried=False).at("/bin"), PHONE)
    before = len(list(binned.iterdir()))
    ui.double_click(ui.starting("Restore"), seconds_apart)
    assert len(list(binned.iterdir())) == before - 1
