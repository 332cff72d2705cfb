"""A tap does what its control showed, or nothing and says so."""

import asyncio

import pytest

from companion.engine.errors import MOVED_ON
from companion.games.four_phase.rules import actions as fp
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.state import LANE
from companion.games.point_buy.rules.variants import flags
from companion.session.open_game import Forbidden, Redo
from companion.ui.widgets.forms import number_pad
from tests.support import four_phase
from tests.support.browser.drive import PHONE
from tests.support.headless import Headless
from tests.support.host_and_guests import part, settled, shown, together
from tests.support.hurried import Table, double_tap, in_one_instant, said, send_click
from tests.support.point_buy import begin, fight, tower
from tests.support.point_buy_variants import BLUE, CO_OP, FLAGS, RED, duel
from tests.support.saved_games import play
from tests.support.sheet import cell, hit, open_details

pytestmark = pytest.mark.usefixtures("with_lessons")


async def at_table(position, **device):
    table = await Table.of(position.opening)
    return table, await table.device(**device)


def shop():
    towers = {"scout": tower("pistol", "Scout", upgrades=["sniper"]), "sniper": tower("sniper")}
    return begin(towers, points=500)


@pytest.mark.parametrize(
    ("position", "card", "exit_name"),
    [
        (lambda: fight([], [""], phase="enemy", lives=1), "Creep #1", "Got through, #1"),
        (
            lambda: four_phase.fight([], [four_phase.monster()], step="movement"),
            "Monster #1",
            "Got through, #1",
        ),
    ],
)
async def test_only_the_control_named_for_the_exit_marks_a_leak(position, card, exit_name):
    primary = "Got through: lose 1 life"
    _, ui = await at_table(position())
    await ui.tap(card)
    await ui.tap("Close")
    assert primary not in shown(ui)
    await ui.tap(exit_name)
    assert ui.name(part(ui, "primary")) == primary


@pytest.mark.parametrize("at_once", [True, False])
async def test_two_players_report_one_flag_and_it_is_picked_up_once(at_once):
    table = await Table.of(duel({**CO_OP, **FLAGS}, phase="enemy", lives=3).opening)
    red = await table.device(RED)
    blue = await table.device(BLUE)
    for ui in (red, blue):
        await ui.tap("Reached a flag, #1")
    taps = [(ui, part(ui, "primary")) for ui in (red, blue)]
    with blue.behind():
        if at_once:
            await together(*taps)
        else:
            for tap in taps:
                await together(tap)
    assert flags.whereabouts(table.game, LANE) == (2, 1, 0, 0) and len(table.actions) == 1
    assert "moved on" in said(blue) and "Arrived" not in shown(blue)


@pytest.mark.parametrize("first", ["End turn", "A at #1"])
async def test_a_shot_that_arrives_after_the_game_has_moved_on_marks_nothing(first):
    table = await Table.of(duel(CO_OP, "explode").opening)
    red = await table.device(RED)
    blue = await table.device(BLUE)
    card = await cell(blue, "B", 2)
    with blue.behind():
        await red.tap(first)
        await send_click(blue, card)
    await settled(blue)
    assert said(blue) == MOVED_ON and len(table.actions) == 1
    assert not part(blue, "creep-2").parent.selected and not blue.device.dialogs


async def test_a_tap_on_the_new_picture_counts_though_it_arrives_with_the_browsers_answer():
    table, ui = await at_table(fight(["rifle"] * 6, ["extra-health=3"] * 5), size=PHONE)
    with ui.behind():
        await ui.tap("Tower B")
    await asyncio.sleep(0)  # the answer is read, and the tap straight after it
    await send_click(ui, part(ui, "creep-1"))
    await settled(ui)
    assert [action["kind"] for action in table.actions] == ["Shoot"] and not said(ui)


async def test_the_tap_after_a_gate_breaks_says_that_it_is_gone():
    attackers = [four_phase.monster()] * 2
    at = four_phase.fight([four_phase.gate(wounds=1)], attackers, step="movement").loaded(6, 6)
    table, ui = await at_table(at, size=PHONE)
    second = await cell(ui, "A", 2)
    await hit(ui, "A", 1)
    await send_click(ui, second)
    assert not table.game.buildings and len(table.actions) == 1
    assert "A is gone" in shown(ui) and said(ui) == MOVED_ON and "lose 1 life" not in shown(ui)


@pytest.mark.parametrize(
    ("before", "first", "second", "kinds"),
    [
        ([], "Buy Scout", None, ["BuyTower"]),
        (["Buy Scout", "Tower A"], "Upgrade to", "Sell for", ["BuyTower", "UpgradeTower"]),
        (["Buy Scout", "Tower A"], "Sell for", "Buy Scout", ["BuyTower", "SellTower"]),
    ],
)
async def test_a_double_tap_in_the_shop_is_one_action(before, first, second, kinds):
    table, ui = await at_table(shop(), size=PHONE)
    for name in before:
        await ui.tap(name)
    await double_tap(ui, first, second)
    assert [action["kind"] for action in table.actions] == kinds and not said(ui)


async def test_a_double_tap_on_a_number_pad_does_not_reach_what_lies_under_it():
    table, ui = await at_table(fight([], ["extra-health=8"]))
    await open_details(ui, 1)
    for name in ("Set health", "5"):
        await ui.tap(name)
    await double_tap(ui, "Set to 5", "Kill, with bounty")
    assert [creep.health for creep in table.game.creeps.values()] == [5]


async def test_a_double_tap_on_the_bin_takes_one_creep_out_of_the_queue():
    table, ui = await at_table(fight([], [""], queue=["c1"] * 3))
    await ui.tap("Next turn")
    await double_tap(ui, "Take out")
    assert table.game.lanes[LANE].queue == ("c1", "c1")


async def test_steppers_and_further_shots_count_every_tap():
    table, ui = await at_table(fight(["pistol=3"], ["extra-health=4"], lives=9))
    await double_tap(ui, "Lower lives")
    async with in_one_instant(ui):
        await hit(ui, "A", 1)
        await hit(ui, "A", 1)
    assert table.game.lanes[LANE].lives == 7
    assert [creep.health for creep in table.game.creeps.values()] == [3]


async def test_looking_at_another_players_tower_leaves_the_buyer_as_it_was():
    at = four_phase.begin([four_phase.tower("Bow", price=10)], players=2, gold=30, income=0)
    table, ui = await at_table(at.play(fp.AddBuilding(among="towers", profile="b1", player=BLUE)))
    for name in ("Tower A", "Tower A", "Buy Bow"):
        await ui.tap(name)
    assert [table.game.players[key].gold for key in (RED, BLUE)] == [20, 30]


@pytest.mark.parametrize("start", [-1, -2])
async def test_a_pad_opened_below_zero_sets_zero(start):
    _, ui = await at_table(fight([], [""]))
    entered = []
    await ui.device.run(lambda: number_pad(ui.device, "owned", start, entered.append, 0, 9))
    await ui.tap("Set to 0")
    assert entered == [0]


async def test_the_number_pad_takes_a_keyboard():
    table, ui = await at_table(fight([], [""]))
    await ui.tap("Points")
    for key in ("4", "Numpad 2", "7", "Backspace", "Enter"):
        await ui.key(key)
    assert list(table.game.purses.values()) == [42] and not ui.device.dialogs


async def test_back_closes_a_dialog_before_it_leaves_the_game():
    table, ui = await at_table(fight([], [""]))
    await ui.tap("Menu")
    await ui.browse_to("/")
    assert not ui.device.dialogs and ui.page.route == f"/game/{table.open_game.id}"
    assert "Creep #1" in shown(ui)
    await ui.browse_to("/")
    assert ui.page.route == "/" and "Creep #1" not in shown(ui)


async def test_an_address_typed_while_a_dialog_is_open_is_followed():
    _, ui = await at_table(fight([], [""]))
    await ui.tap("Menu")
    await ui.session.disconnect(600)
    ui.session.apply_page_patch({"route": "/settings"})
    await ui.reconnect()
    await ui.browse_to("/settings")
    assert ui.page.route == "/settings" and "Largest" in shown(ui)


async def test_only_the_game_master_redoes_what_the_game_master_undid():
    table = await Table.of(duel(CO_OP).opening)
    master = await table.device()
    red = await table.device(RED)
    for name in ("A at #1", "Undo", "Redo"):  # its own undo is its own to redo
        await red.tap(name)
    await master.tap("Undo")
    await table.restart()
    with pytest.raises(Forbidden, match="only the game master can redo"):
        await table.open_game.play(Redo(), actor=RED, action_id="r")
    await play(table.open_game, Redo())
    assert len(table.game.creeps) == 1


async def test_a_blast_that_is_marked_counts_when_the_next_tower_hits():
    table, ui = await at_table(fight(["aoe", "pistol"], ["", "", ""]))
    await hit(ui, "A", 1)
    await hit(ui, "B", 3)
    assert [creep.number for creep in table.game.creeps.values()] == [2]


async def test_a_blast_marked_with_real_dice_is_not_rolled_again_by_the_app():
    table, ui = await at_table(fight(["aoe"], ["", ""]))
    for name in ("A at #1", "Dice: we roll"):
        await ui.tap(name)
    assert [action["kind"] for action in table.actions] == ["Shoot", "SwitchDice"]


async def test_a_marked_stun_is_not_lost_to_the_dice_switch():
    table, ui = await at_table(fight(["pistol"] * 2, ["stun-ranged"], phase="enemy"))
    for name in ("Stunned a tower, #1", "A: Tower 1", "Dice: we roll", "B at #1"):
        await ui.tap(name)
    assert table.game.towers["tower-1"].stunned and not table.game.app_dice


async def test_another_players_marks_count_before_the_turn_ends():
    table = await Table.of(duel(CO_OP, phase="enemy", lives=5).opening)
    master = await table.device()
    red = await table.device(RED)
    await red.tap("Got through, #1")
    await master.tap("End turn")
    assert (table.game.lanes[LANE].lives, table.game.turn) == (4, 2)


@pytest.mark.parametrize("building", [four_phase.trap(), four_phase.gate()])
async def test_a_monster_marked_as_out_stays_marked_while_a_building_is_used(building):
    at = four_phase.fight([building], [four_phase.monster()] * 2, step="movement", lives=5)
    table, ui = await at_table(at)
    await ui.tap("Got through, #1")
    await hit(ui, "A", 2)
    await ui.tap("Got through: lose")
    assert table.game.lives == 4


async def test_marks_outlast_a_correction_and_a_restart():
    table, ui = await at_table(fight([], ["", ""], phase="enemy", lives=5))
    for name in ("Got through, #2", "Raise points"):
        await ui.tap(name)
    await table.restart()
    await (await table.device()).tap("End turn, lose 1 life")
    assert [creep.number for creep in table.game.creeps.values()] == [1]


async def test_half_a_roll_outlasts_a_restart_and_the_app_rolls_only_the_rest():
    table, ui = await at_table(begin(points_dice=3))
    await double_tap(ui, "Die shows 6")
    await table.restart()
    await (await table.device()).tap("Let the app roll the rest")
    assert table.actions == [{"kind": "ReportStartingRoll", "faces": [6], "finish": True}]


async def test_a_mark_that_no_longer_holds_is_not_dropped_in_silence():
    table, ui = await at_table(fight([], ["", ""], phase="enemy"))
    await ui.tap("Got through, #1")
    await play(table.open_game, do.RemoveCreep(creep=min(table.game.creeps)))
    assert "something that you tapped no longer holds" in said(ui)


async def test_a_late_tap_outside_play_does_not_speak_of_a_game():
    table, _ = await at_table(shop())
    ui = await Headless().open(table.data_folder, "/", PHONE)
    button = ui.find("My miniatures")
    await ui.click(button)
    await send_click(ui, button)
    assert said(ui) == "The screen changed under that tap, so it did not count."
