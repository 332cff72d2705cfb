"""Who is offered Quit, and that it asks first."""

import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER
from tests.support.browser.drive import PHONE, TABLET
from tests.support.every_game import opening
from tests.support.flaky_records import FlakyRecords
from tests.support.headless import Headless
from tests.support.host_and_guests import evening


@pytest.mark.parametrize(("route", "size"), [("/", TABLET), ("/settings", PHONE)])
async def test_quit_asks_first(route, size):
    quits = []
    data_folder = await DataFolder.open(GAMES, FlakyRecords())
    ui = await Headless().open(data_folder, route, size, quit=lambda: quits.append("quit"))
    await ui.tap("Quit")
    await ui.tap("Keep it open")
    assert not quits
    await ui.tap("Quit")
    await ui.tap("Quit Companion")
    assert quits == ["quit"]


@pytest.mark.parametrize("route", ["/", "/settings"])
async def test_with_no_server_there_is_no_quit(route):
    ui = await Headless().open(await DataFolder.open(GAMES, FlakyRecords()), route, TABLET)
    assert "Quit" not in [ui.name(button) for button in ui.buttons()]


async def test_a_guest_who_has_lost_the_game_masters_seat_cannot_quit():
    quits = []
    hosted = await evening(opening("point-buy"))
    guest = await hosted.guest(GAME_MASTER)
    ui = await Headless().open(
        hosted.data_folder,
        "/settings",
        TABLET,
        hosting=hosted.guest_list,
        guest=guest,
        quit=lambda: quits.append("quit"),
    )
    await ui.tap("Quit")
    confirm = ui.find("Quit Companion")
    await hosted.guest_list.assign(guest, "player-1")
    await ui.session.dispatch_event(confirm._i, "click", None)  # a tap that was on its way
    await ui.settle()
    assert not quits
    assert "Quit" not in [ui.name(button) for button in ui.buttons()]
