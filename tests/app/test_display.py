"""The shared display."""

import pytest

from companion.games.free_table.rules.actions import AddUnits
from companion.session.open_game import DISPLAY, GAME_MASTER
from tests.support import four_phase, point_buy
from tests.support.free_table import GOBLIN, OGRE, begin
from tests.support.host_and_guests import shown
from tests.support.hurried import Table
from tests.support.saved_games import play


async def on_the_display(position):
    table = await Table.of(position.opening)
    return shown(await table.device(DISPLAY))


async def test_units_that_arrive_together_are_one_order():
    table = await Table.of(begin().opening)
    await play(table.open_game, AddUnits(units=(GOBLIN, OGRE)))
    assert "To do: Place Goblin #1 and Ogre #2" in shown(await table.device(DISPLAY))


async def test_earlier_orders_are_not_read_as_following_the_new_ones():
    table = await Table.of(begin().opening)
    await play(table.open_game, AddUnits(units=(GOBLIN,)), AddUnits(units=(OGRE,)))
    assert "To do: Place Ogre #2 · Earlier: Place Goblin #1" in shown(await table.device(DISPLAY))


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (lambda: point_buy.fight([], [""], queue=["c1"]), "To come"),
        (lambda: four_phase.fight([], [four_phase.monster()]), "Next wave"),
    ],
)
async def test_nothing_is_to_come_once_the_game_is_over(position, words):
    at = position()
    assert words in await on_the_display(at)
    at.game = at.game.replace(result="defeat")
    assert words not in await on_the_display(at)


@pytest.mark.parametrize(
    "position",
    [
        lambda: point_buy.fight(
            [point_buy.tower("rifle", "Watchman")], [], {"c1": point_buy.creep("")}
        ),
        lambda: four_phase.fight([four_phase.tower("Watchman")], [], step="building"),
    ],
)
async def test_the_towers_take_the_empty_screen_after_a_victory(position):
    at = position()
    at.game = at.game.replace(result="victory", **{f"{at.game.unit_word}s": {}})
    table = await Table.of(at.opening)
    await table.open_game.tick(table.open_game.checklist.orders, True, GAME_MASTER)
    said = shown(await table.device(DISPLAY))
    assert "Watchman" in said and "Place " not in said


async def test_the_towers_show_while_building_but_not_between_two_creeps():
    at = point_buy.fight(
        [point_buy.tower("rifle", "Watchman")], [], queue=["c1"], also={"c1": point_buy.creep("")}
    )
    assert "No creep is on the table" in await on_the_display(at)
    at.game = at.game.replace(phase="setup")
    table = await Table.of(at.opening)
    await table.open_game.tick(table.open_game.checklist.orders, True, GAME_MASTER)
    said = shown(await table.device(DISPLAY))
    assert "Watchman" in said and "Build" in said
