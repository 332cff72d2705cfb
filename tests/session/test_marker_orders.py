"""What the orders and messages say of a creep that is hit, whether or not anything was ticked."""

import pytest

from companion.games.point_buy.rules import actions as do
from companion.session.open_game import GAME_MASTER, Redo, Undo
from tests.support.hurried import Table
from tests.support.point_buy import fight
from tests.support.saved_games import play


def order_for_number_2(table):
    (order,) = (item.order for item in table.open_game.checklist.to_do if item.key == "#2")
    return order.text, order.without_detail().detail


@pytest.mark.parametrize("ticks", [False, True])
async def test_a_slowed_newcomer_stays_put_and_its_marker_goes_on_and_comes_off(ticks):
    table = await Table.of(fight(["pistol slows"], ["extra-health=5"], queue=["c1"]).opening)
    open_game = table.open_game
    await play(open_game, do.EndTurn())
    if ticks:
        await open_game.tick(open_game.checklist.orders, True, GAME_MASTER)
    (tower,) = table.game.towers
    newcomer = table.game.units_in_order()[-1]
    await play(open_game, do.Shoot(roll=False, tower=tower, weapon="pistol", target=newcomer.id))
    assert order_for_number_2(table) == ("Creep #2 is slowed", "Put a marker beside it")
    await play(open_game, Undo(), Undo(), Redo(), Redo())
    assert order_for_number_2(table) == ("Creep #2 is slowed", "Put a marker beside it")
    await play(open_game, do.FinishTurn(), do.FinishTurn())
    assert order_for_number_2(table) == ("Creep #2 has no markers", "Take its marker off")


async def test_a_slow_that_ends_with_a_shot_is_still_ordered_off_in_the_next_turn():
    table = await Table.of(fight(["pistol slows", "pistol"], ["extra-health=5"] * 2).opening)
    netter, gunner = table.game.towers
    first, second = (creep.id for creep in table.game.units_in_order())
    await play(table.open_game, do.Shoot(roll=False, tower=netter, weapon="pistol", target=second))
    await table.open_game.tick(table.open_game.checklist.orders, True, GAME_MASTER)
    await play(table.open_game, do.FinishTurn())
    await play(table.open_game, do.Shoot(roll=False, tower=gunner, weapon="pistol", target=first))
    await play(table.open_game, do.FinishTurn())
    assert order_for_number_2(table) == ("Creep #2 has no markers", "Take its marker off")
