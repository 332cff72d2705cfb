"""Holding something in play never does what a tap on it does."""

import pytest

from companion.session.open_game import GAME_MASTER
from tests.support import four_phase, point_buy
from tests.support.browser.drive import PHONE, TABLET
from tests.support.every_game import opening
from tests.support.host_and_guests import part, shown
from tests.support.hurried import Table


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
async def test_holding_a_shop_card_explains_it(game):
    table = await Table.of(opening(game))
    ui = await table.device()
    await ui.hold(ui.find("Buy "))
    assert table.actions == []
    assert len(ui.device.dialogs) == 1 and "It costs" in shown(ui)


@pytest.mark.parametrize("size", [PHONE, TABLET])
@pytest.mark.parametrize(
    "position",
    [
        lambda: point_buy.fight(["rifle"], ["extra-health"]).opening,
        lambda: four_phase.fight([four_phase.tower()], [four_phase.monster()]).opening,
        lambda: opening("township"),
    ],
)
async def test_no_hold_changes_a_game(position, size):
    table = await Table.of(position())
    ui = await table.device(GAME_MASTER, size)
    lines_before = table.open_game.journal.next_seq
    for button in list(ui.buttons()):
        await ui.hold(button)
        await ui.device.run(ui.device.close)
    assert table.open_game.journal.next_seq == lines_before


async def test_a_hold_that_does_nothing_says_so():
    ui = await (await Table.of(opening("free-table"))).device()
    await ui.hold(part(ui, "primary"))
    assert ui.device.message.text == "Holding that does nothing. Tap it to use it."
