"""Orders that are too many for their room shrink to a word or two beside numbered miniatures."""

from companion.games.point_buy.rules import actions as do
from companion.session.open_game import GAME_MASTER
from tests.support.headless import words
from tests.support.host_and_guests import part
from tests.support.hurried import Table
from tests.support.point_buy import fight
from tests.support.saved_games import play


async def crowded(**device):
    """Return a table on which #1 to #3 are to be removed and #9 to #14 placed, and its device."""
    position = fight(["rifle"] * 4, [""] * 8)
    table = await Table.of(position.opening)
    await table.open_game.tick(table.open_game.checklist.to_do, True, GAME_MASTER)
    ui = await table.device(**device)
    await play(table.open_game, *[do.AddCreep(profile="c1")] * 6)
    doomed = [position.creep(number).id for number in (1, 2, 3)]
    await play(table.open_game, *(do.RemoveCreep(creep=key) for key in doomed))
    await ui.settle()
    return table, ui


async def test_a_tablet_groups_like_orders_with_what_to_place_first_and_one_tap_ticks_a_group():
    table, ui = await crowded()
    headings = [text for text in words(ui.page.controls[0]) if text in ("Place", "Remove")]
    assert headings == ["Place", "Remove"]
    await ui.click(next(one for one in ui.buttons() if "Remove Creep #2" in ui.name(one)))
    assert table.to_do == [f"Place Creep #{number}" for number in range(9, 15)]


async def test_the_smallest_phone_keeps_the_verb_and_every_number():
    _, ui = await crowded(size=(320, 568))
    assert "Place #9, #10, #11, #12, #13, #14" in words(part(ui, "orders"))
