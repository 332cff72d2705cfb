"""What the table and the display say of waiting creeps, a knock-down, a wave's end and a winner."""

import pytest

from companion.games.four_phase.rules import actions as four
from companion.games.point_buy.rules import actions as point
from companion.session.open_game import DISPLAY, GAME_MASTER
from tests.support import four_phase, point_buy, township
from tests.support.headless import words
from tests.support.host_and_guests import shown
from tests.support.hurried import Table
from tests.support.saved_games import play


def wolves(*waves):
    """Begin a game with these numbers of wolves in its waves, of which three are owned."""
    profile = four_phase.monster("Wolf", models=3)
    return four_phase.begin([], [profile], waves=[("m1",) * many for many in waves])


async def test_the_next_wave_lists_only_monsters_that_have_a_free_miniature():
    table = await Table.of(wolves(1, 8).opening)
    master = await table.device()
    display = await table.device(DISPLAY)
    assert "Next wave in 2 turns 2 × Wolf Waiting for a miniature: 6 × Wolf" in shown(master)
    assert "in 2 turns: 2 × Wolf. Waiting for a miniature: 6 × Wolf" in shown(display)
    await play(table.open_game, four.RemoveMonster(monster=next(iter(table.game.monsters))))
    await master.settle()
    assert "3 × Wolf Waiting for a miniature: 5 × Wolf" in shown(master)


@pytest.mark.parametrize("actor", [GAME_MASTER, "player-1"])
async def test_the_dialog_of_the_next_wave_sets_apart_those_that_wait(actor):
    table = await Table.of(wolves(1, 8).opening)
    ui = await table.device(actor)
    await ui.tap("Next wave in")
    assert "Ready: 2 × Wolf\nWaiting for a miniature: 6 × Wolf" in shown(ui)


async def test_those_that_wait_after_the_last_wave_are_not_called_another_wave():
    table = await Table.of(wolves(5).opening)
    said = shown(await table.device())
    assert "Latecomers in 2 turns Waiting for a miniature: 2 × Wolf" in said
    assert "Next wave" not in said
    assert "Clear the table" not in said


async def test_point_buy_sets_apart_the_creeps_that_wait():
    also = {"rat": point_buy.creep("", "Rat")}
    wolf = point_buy.creep("", "Wolf", models=1)
    at = point_buy.fight([], [wolf], also, queue=["c1", "c1", "rat"])
    table = await Table.of(at.opening)
    assert "Next turn Rat Waiting for a miniature: 2 × Wolf" in shown(await table.device())
    assert "To come: Rat. Waiting for a miniature: 2 × Wolf" in shown(await table.device(DISPLAY))


async def test_a_monster_knocked_down_in_movement_shows_the_move_that_it_loses():
    at = four_phase.fight([], [four_phase.monster(move=7)], "movement")
    table = await Table.of(at.opening)
    ui = await table.device()
    assert '7" move' in shown(ui)
    down = four.CorrectMarker(monster=at.monster().id, effect="knock-down", amount=1)
    await play(table.open_game, down)
    await ui.settle()
    assert '0" loses its next move' in shown(ui)
    assert '7"' not in shown(ui)


async def test_the_end_of_a_wave_is_announced_once():
    at = point_buy.fight([], [""], waves=[("c1",), ("c1",)])
    table = await Table.of(at.opening)
    ui = await table.device()
    await play(table.open_game, point.RemoveCreep(creep=next(iter(at.game.creeps))))
    await ui.tap("End wave 1")
    on_screen = words(ui.page.controls[0])
    assert sum("Wave 1 is over" in line for line in on_screen) == 1
    assert "How wave 1 went" in on_screen


async def test_townships_shared_screens_name_the_winner_and_each_seat_is_told_how_it_did():
    at = township.at_mission()
    at.game = at.game.replace(winner="two")
    verdict = f"{at.game.sides['two'].name} won"
    table = await Table.of(at.opening)
    for ui in (await table.device(), await table.device(DISPLAY)):
        assert verdict in words(ui.page.controls[0])
        assert "Victory" not in shown(ui)
    loser, winner = [shown(await table.device(seat)) for seat in ("one", "two")]
    assert "Defeat" in loser and "Victory" not in loser
    assert "Victory" in winner and "Defeat" not in winner
    assert table.data_folder.games()[0].verdict == verdict
