"""The counters, the orders and the primary button are in sight on the smallest screens."""

import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords
from tests.support.browser.drive import SMALL
from tests.support.browser.usability import assert_usable
from tests.support.every_game import opening
from tests.support.saved_games import BasePosition, in_thread, save
from tools.screenshots.four_phase import siege
from tools.screenshots.free_table import defence
from tools.screenshots.scenes import skirmish

pytestmark = pytest.mark.slow

DEFENCE = ("lives", "gold", "wave", "turn")


async def choose_text_size(folder, text_size):
    data_folder = await DataFolder.open(GAMES, FileRecords(folder))
    await data_folder.settings.change("text_size", text_size)


@pytest.mark.parametrize("text_size", ["normal", "large", "largest"])
def test_what_is_in_sight(text_size, tmp_path, serve, device):
    counters = {
        save(tmp_path, skirmish()): DEFENCE,
        save(tmp_path, siege()): DEFENCE,
        save(tmp_path, BasePosition(opening("township"))): (*("kills-one", "kills-two", "turn"),),
        save(tmp_path, *defence()): ("lives", "gold", "turn"),
    }
    in_thread(choose_text_size(tmp_path, text_size))
    ui = device(serve().at("/"), SMALL[-1])
    for route, names in counters.items():
        ui.button("Continue").wait_for()
        ui.go(route)
        ui.part(names[0]).wait_for()
        for width, height in SMALL:
            ui.resize((width, height))
            for name in (*names, "banner", "orders", "primary"):
                box = ui.box(ui.part(name))
                assert min(box["width"], box["height"]) >= 40, (route, width, name)
                assert 0 <= box["x"] <= width - box["width"] + 0.5, (route, width, name)
                assert 0 <= box["y"] <= height - box["height"] + 0.5, (route, width, name)
            assert_usable(ui)
        ui.go("/")


def test_the_apps_name_and_the_shop_with_the_largest_text(tmp_path, serve, device):
    route = save(tmp_path, BasePosition(opening("four-phase")))
    in_thread(choose_text_size(tmp_path, "largest"))
    ui = device(serve().at("/"), SMALL[0])
    ui.button("Continue").wait_for()
    name = ui.box(ui.text("Companion"))
    assert name["height"] < name["width"] / 4  # nine letters on one line
    ui.go(route)
    shop_top = ui.box(ui.button("Monsters"))["y"]
    shop_bottom = ui.box(ui.part("orders"))["y"]
    assert shop_bottom - shop_top >= SMALL[0][1] / 3
    assert ui.box(ui.starting("Buy Ice Tower"))["height"] >= 48
