"""A seat's marks exist once, with the meaning that they had when they were made."""

import pytest

from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.state import COMMANDER, LANE
from companion.games.point_buy.rules.variants import flags
from companion.session.open_game import Undo
from tests.support import four_phase
from tests.support.flaky_records import FullRecords
from tests.support.host_and_guests import part, shown, together
from tests.support.hurried import Table, said
from tests.support.point_buy import begin, fight
from tests.support.point_buy_variants import BLUE, CO_OP, COMMAND, FLAGS, RED, TWIN, duel, game_of
from tests.support.saved_games import play
from tests.support.sheet import hit


async def taps(ui, *names):
    for name in names:
        await ui.tap(name)


async def blast(ui, *numbers):
    for number in numbers:
        await hit(ui, "A", number)


def primary(ui):
    return ui.name(part(ui, "primary"))


def health(table):
    return [creep.health for creep in table.game.units_in_order()]


async def drop_off(table, ui):
    await ui.session.disconnect(600)


async def leave_the_page(table, ui):
    await ui.close()


async def restart(table, ui):
    await table.restart()


ABSENCES = pytest.mark.parametrize("go_away", [drop_off, leave_the_page, restart])


@ABSENCES
@pytest.mark.parametrize("back_in_time", [True, False])
async def test_a_flag_that_two_players_mark_is_taken_and_not_stolen(go_away, back_in_time):
    table = await Table.of(duel({**CO_OP, **FLAGS}, phase="enemy", lives=3).opening)
    red = await table.device(RED)
    blue = await table.device(BLUE)
    for ui in (red, blue):
        await ui.tap("Reached a flag, #1")
    await go_away(table, blue)
    red = await table.device(RED)
    await red.tap("Arrived: 1 flag taken")
    if back_in_time:
        blue = await table.device(BLUE)
        assert primary(blue) == "End turn"
    await red.tap("End turn")
    assert flags.whereabouts(table.game, LANE) == (2, 1, 0, 0)
    assert table.game.turn == 2
    assert "no longer holds" in said(await table.device(BLUE))


@ABSENCES
async def test_the_marks_of_a_player_who_is_away_count_once_and_they_are_told(go_away):
    table = await Table.of(duel(CO_OP, phase="enemy", lives=5).opening)
    blue = await table.device(BLUE)
    await blue.tap("Got through, #1")
    await go_away(table, blue)
    await (await table.device(RED)).tap("End turn")
    assert (table.game.lanes[LANE].lives, table.game.turn) == (4, 2)
    await table.restart()
    blue = await table.device(BLUE)
    assert said(blue) == "Now counted: #1 got through. Creep #1 cost a life."
    await blue.tap("End turn")
    assert not said(await table.device(BLUE))


async def test_a_mark_taken_back_in_a_new_tab_is_not_counted():
    table = await Table.of(duel(CO_OP, phase="enemy", lives=5).opening)
    closed = await table.device(BLUE)
    await closed.tap("Got through, #1")
    await drop_off(table, closed)  # the server keeps a closed tab's session for hours
    await (await table.device(BLUE)).tap("Got through, #1")
    await (await table.device(RED)).tap("End turn")
    assert (table.game.lanes[LANE].lives, table.game.turn) == (5, 2)


async def test_a_lapsed_mark_does_not_come_back_with_an_undo():
    table = await Table.of(duel({**CO_OP, **FLAGS}, phase="enemy", lives=3).opening)
    blue = await table.device(BLUE)
    await blue.tap("Reached a flag, #1")
    await blue.close()
    await play(table.open_game, do.CorrectFlag(creep=min(table.game.creeps), carrying=True), Undo())
    assert primary(await table.device(BLUE)) == "End turn"


async def test_two_tabs_show_one_blast_and_confirm_it_once():
    table = await Table.of(fight(["aoe=2"], ["extra-health=3"] * 3).opening)
    first = await table.device()
    second = await table.device()
    await hit(first, "A", 1)
    await hit(second, "A", 3)
    assert primary(first) == primary(second) == "Blast hits 2 creeps"
    await together(*((ui, part(ui, "primary")) for ui in (first, second)))
    assert health(table) == [3, 4, 3]


async def test_a_blast_that_two_seats_mark_is_one_shot():
    table = await Table.of(duel(CO_OP, "extra-health=3", options="aoe=2").opening)
    master = await table.device()
    red = await table.device(RED)
    for ui in (master, red):
        await hit(ui, "A", 1)
    await taps(red, "Blast hits 1 creep", "End turn")
    assert health(table) == [3, 4]


async def test_a_blast_whose_target_has_gone_is_not_moved_to_another_creep():
    table = await Table.of(fight(["aoe"], ["extra-health=3"] * 3).opening)
    ui = await table.device()
    await blast(ui, 1, 2)
    await play(table.open_game, do.RemoveCreep(creep=table.game.units_in_order()[0].id))
    await ui.settle()
    assert primary(ui) == "End turn" and "no longer holds" in said(ui)


async def test_tapping_a_blasts_target_again_keeps_the_marks_and_says_why():
    table = await Table.of(fight(["aoe"], ["", "", ""]).opening)
    ui = await table.device()
    await blast(ui, 1, 2, 1)
    assert primary(ui) == "End turn, blasting 2 creeps"
    assert said(ui) == "Creep #1 is the target. To change it, unmark the others first."
    await blast(ui, 2, 1)
    assert said(ui) == "Creep #1 is unmarked, so the blast has no target yet."
    await blast(ui, 3)
    await ui.tap("End turn, blasting 1 creep")
    assert [creep.number for creep in table.game.units_in_order()] == [1, 2]


async def test_a_blast_is_first_only_noted_and_then_all_that_it_did_is_told():
    table = await Table.of(fight(["aoe"], ["extra-health=1", ""]).opening)
    ui = await table.device()
    await blast(ui, 1, 2)
    assert "Blast noted" in shown(ui)
    await ui.tap("End turn, blasting 2 creeps")
    assert said(ui).endswith("Creep #1 has 1 health left. Creep #2 is dead, +1 point.")


async def test_a_blast_keeps_its_element_through_a_restart():
    table = await Table.of(fight(["aoe burn freeze"], ["extra-health=3"] * 2).opening)
    ui = await table.device()
    await hit(ui, "A", 1)
    await ui.tap("AoE with freeze")
    await table.restart()
    await (await table.device()).tap("End turn, blasting 1 creep")
    assert list(table.game.units_in_order()[0].statuses) == ["frozen"]


async def test_another_players_real_blast_counts_before_the_app_takes_the_dice():
    table = await Table.of(duel(CO_OP, "extra-health=3", options="aoe").opening)
    await hit(await table.device(RED), "A", 1)
    await (await table.device()).tap("Dice: we roll")
    assert [action["kind"] for action in table.actions] == ["Shoot", "SwitchDice"]


async def test_another_players_stun_counts_when_the_enemy_turn_ends():
    table = await Table.of(duel(TWIN, "stun-ranged", phase="enemy").opening)
    blue = await table.device(BLUE)
    await taps(blue, "Stunned a tower, #2", "B: Tower")
    await blue.close()
    red = await table.device(RED)
    await taps(red, "Stunned a tower, #1", "A: Tower")
    await play(table.open_game, do.EndEnemyTurn())
    assert [tower.stunned for tower in table.game.towers_in_order()] == [True, True]


async def test_marks_that_the_rules_refuse_do_not_hold_up_another_players_turn():
    table = await Table.of(duel({**CO_OP, **FLAGS}, phase="enemy", lives=1).opening)
    blue = await table.device(BLUE)
    await taps(blue, "Reached a flag, #1", "Reached a flag, #2")
    await (await table.device(RED)).tap("End turn")
    assert (flags.whereabouts(table.game, LANE), table.game.turn) == ((1, 0, 0, 0), 2)
    assert "no longer holds" in said(blue)


async def test_a_turn_does_not_end_over_a_question_that_another_players_marks_raise():
    table = await Table.of(duel(CO_OP, "explode", options="aoe").opening)
    await hit(await table.device(BLUE), "B", 1)
    red = await table.device(RED)
    await red.tap("End turn")
    assert table.game.question and "marks came first" in said(red)


async def test_a_trap_that_two_seats_mark_is_rolled_once():
    monsters = [four_phase.monster(wounds=9)] * 2
    position = four_phase.fight([four_phase.trap()], monsters, step="movement", app_dice=True)
    table = await Table.of(position.opening)
    master = await table.device()
    red = await table.device(RED)
    for ui in (master, red):
        await hit(ui, "A", 1)
    await taps(red, "Roll at 1 monster", "End movement")
    assert [action["kind"] for action in table.actions] == ["RollAttack", "MoveOn"]


async def test_a_die_taken_back_in_another_tab_is_no_part_of_the_starting_roll():
    table = await Table.of(begin(points_dice=2).opening)
    first = await table.device()
    second = await table.device()
    await first.tap("Die shows 6")
    await second.tap("Take the last die back")
    await taps(first, "Die shows 2", "Die shows 3")
    assert [action["faces"] for action in table.actions] == [[2, 3]]


async def test_a_commanders_half_picked_wave_outlasts_a_restart():
    table = await Table.of(game_of(COMMAND, scale=10).opening)
    await taps(await table.device(COMMANDER), "Pick Creep", "Pick Creep", "Take out")
    await table.restart()
    await taps(await table.device(COMMANDER), "Pick Creep", "Send wave 1")
    assert table.game.lanes[LANE].queue == ("c1", "c1")


async def test_a_creep_marked_for_one_explosion_is_not_caught_by_the_next():
    table = await Table.of(duel(CO_OP, "explode").play(do.AddCreep(profile="c1")).opening)
    red = await table.device(RED)
    blue = await table.device(BLUE)
    await hit(red, "A", 1)
    await hit(blue, "explosion", 3)
    await blue.close()
    await hit(red, "explosion", 2)
    await red.tap("Explosion catches 1 creep")
    assert table.game.question.creep == "Creep #2"
    assert primary(await table.device(BLUE)) == "Explosion catches nobody"


async def test_a_mark_that_cannot_be_saved_is_not_shown():
    records = FullRecords()
    table = await Table.of(fight([], [""], phase="enemy").opening, records)
    ui = await table.device()
    records.is_full = True
    await ui.tap("Got through, #1")
    assert primary(ui) == "End turn" and "space" in said(ui)
