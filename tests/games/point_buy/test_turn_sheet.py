"""One screen for a whole turn."""

import logging

import pytest

from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.state import COMMANDER, LANE
from companion.session.open_game import GAME_MASTER
from tests.support.browser.drive import PHONE, TABLET
from tests.support.host_and_guests import part, shown, together
from tests.support.hurried import Table, double_tap, in_one_instant, said
from tests.support.point_buy import RULES, begin, creep, fight
from tests.support.point_buy_variants import BLUE, CO_OP, COMMAND, RED, TWIN, duel
from tests.support.sheet import cell, hit, hold

IMP = {"imp": creep("", "Imp")}
SUMMONER = creep("extra-health=3", "Caller", summoning={"units": ["imp"] * 2, "rate": 1})


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


async def at_table(position, **device):
    table = await Table.of(position.opening)
    return table, await table.device(**device)


async def says(ui, tower, number):
    """Return a cell's roll and what a hit would do, such as "4+ kills"."""
    return ui.name(await cell(ui, tower, number)).partition(": ")[2]


def primary(ui):
    return ui.name(part(ui, "primary"))


def health(table):
    return [each.health for each in table.game.units_in_order()]


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_every_roll_and_effect_is_shown_while_the_creeps_move(size):
    towers = ["pistol ranged-training", "rifle poison"]
    creeps = ["stealthy", "armour", "extra-health fast"]
    _, ui = await at_table(fight(towers, creeps, phase="enemy"), size=size)
    assert [await says(ui, tower, number) for tower in "AB" for number in (1, 2, 3)] == [
        "4+ kills",
        "3+ no damage",
        "3+ 1 damage",
        "5+ kills",
        "4+ no damage, poisons",
        "4+ 1 damage, poisons",
    ]
    assert '12"' in ui.name(part(ui, "creep-3"))


async def test_a_cell_is_true_of_the_moment_at_which_its_hit_lands():
    """The freeze ends with the move that it cost, and the aura goes with its bearer."""
    at = fight(["rifle burn"], ["extra-health=3", "buffs-stealth"], phase="enemy").mark(
        1, "stealth"
    )
    at.play(do.CorrectStatus(creep=at.creep(1).id, status="frozen", turns=1))
    table, ui = await at_table(at)
    assert await says(ui, "A", 1) == "5+ 1 damage, burns"
    await ui.tap("Got through, #2")
    assert await says(ui, "A", 1) == "4+ 1 damage, burns"
    await hit(ui, "A", 1)
    assert list(table.game.units_in_order()[0].statuses) == ["burning"]


@pytest.mark.parametrize("app_dice", [False, True])
@pytest.mark.parametrize("tap", ["hit-A-1", "primary"])
async def test_one_undo_takes_back_the_tap_and_the_half_that_it_closed(tap, app_dice):
    at = fight(["pistol"], [SUMMONER], IMP, phase="enemy", app_dice=app_dice)
    table, ui = await at_table(at)
    await ui.click(part(ui, tap))
    assert len(table.game.creeps) == 2 and len(table.actions) == 1
    assert table.game.turn == (2 if tap == "primary" else 1)
    await ui.tap("Undo")
    assert table.game == at.game


async def test_a_quick_second_hit_counts_after_the_first_has_closed_the_half():
    table, ui = await at_table(fight(["pistol", "rifle"], ["", "", ""], phase="enemy"))
    cells = [await cell(ui, "A", 1), await cell(ui, "B", 2)]
    async with in_one_instant(ui):
        for each in cells:
            await ui.click(each)
    assert [each.number for each in table.game.units_in_order()] == [3]


async def test_a_double_tap_on_the_gold_button_ends_one_turn():
    table, ui = await at_table(fight([], [""], phase="enemy"))
    await double_tap(ui, "End turn")
    assert table.game.turn == 2


async def test_a_creep_that_is_summoned_can_take_the_first_hit():
    table, ui = await at_table(fight(["pistol"], [SUMMONER], IMP, phase="enemy"))
    assert "After moving, place Imp #2" in shown(ui) and 'Within 3" of Caller #1' in shown(ui)
    await hit(ui, "A", 2)
    assert [each.stock for each in table.game.creeps.values()] == [{"summoning": 1}]
    assert list(table.game.purses.values()) == [1]


async def test_a_row_shows_the_creep_that_takes_the_place_of_one_kept_back():
    bats = creep("", "Cave", summoning={"units": ["bat"], "rate": 1})
    also = {**IMP, "bat": creep("", "Bat")}
    _, ui = await at_table(fight(["pistol"], [SUMMONER, bats], also, phase="enemy"))
    await ui.tap("Skip placing units, #1")
    assert ui.name(part(ui, "creep-3")).startswith("Bat #3")


async def test_a_creep_that_is_summoned_can_be_marked_as_in_an_aura():
    at = fight(["pistol"], [SUMMONER, "buffs-stealth"], IMP, phase="enemy")
    _, ui = await at_table(at)
    await ui.tap("In stealth aura, #3")
    assert await says(ui, "A", 3) == "5+ kills"


async def test_a_leak_costs_one_tap_beside_the_end_of_the_turn():
    table, ui = await at_table(fight([], ["", ""], phase="enemy"))
    await ui.tap("Got through, #1")
    await ui.tap("End turn, lose 1 life")
    assert (table.game.lanes[LANE].lives, table.game.turn) == (9, 2)
    assert "Remove Creep #1" in table.to_do


async def test_the_last_life_is_lost_by_a_tap_that_says_only_that():
    table, ui = await at_table(fight(["pistol"], ["", ""], phase="enemy", lives=1))
    await ui.tap("Got through, #1")
    await hit(ui, "A", 2)
    assert not table.actions and "ends the game" in said(ui)
    await ui.tap("Got through: lose 1 life")
    assert table.game.result == "defeat"


async def test_a_leak_after_a_hit_is_one_tap_even_if_that_hit_stunned_the_creep():
    table, ui = await at_table(fight(["pistol stuns"], ["extra-health", ""], phase="enemy"))
    await hit(ui, "A", 1)
    await ui.tap("Got through, #1")
    assert table.game.lanes[LANE].lives == 9 and "Taken back: Tower 1 hit #1" in shown(ui)
    await hit(ui, "A", 2)
    assert not table.game.creeps


async def test_a_leak_of_the_turn_before_is_in_the_menu():
    at = fight(["pistol"], ["", ""], phase="enemy")
    table, ui = await at_table(
        at.play(do.CorrectStatus(creep=at.creep(1).id, status="poisoned", turns=1))
    )
    for name in (
        "End turn, deal poison damage",
        "Menu",
        "Remembered late",
        "Got through in turn 1, #1",
    ):
        await ui.tap(name)
    assert (table.game.lanes[LANE].lives, *table.game.purses.values()) == (9, 0)
    assert not ui.device.dialogs


async def test_a_marked_stun_dims_its_tower_and_counts_with_the_first_hit():
    table, ui = await at_table(
        fight(["pistol", "rifle"], ["stun-ranged extra-health"], phase="enemy")
    )
    await ui.tap("Stunned a tower, #1")
    await ui.tap("A: Tower 1")
    await hit(ui, "A", 1)
    assert not table.actions and said(ui) == "Tower 1 is stunned and misses this turn."
    await hit(ui, "B", 1)
    assert table.game.towers["tower-1"].stunned and len(table.actions) == 1


@pytest.mark.parametrize(("size", "stunned"), [(TABLET, True), (PHONE, False)])
async def test_a_tap_on_a_tower_is_a_stun_only_where_it_is_not_needed_to_turn_to_it(size, stunned):
    at = fight(["pistol"] * 6, ["stun-ranged extra-health"], phase="enemy")
    table, ui = await at_table(at, size=size)
    assert ("tap that tower" in shown(ui)) == stunned
    await ui.tap("Tower B")
    await hit(ui, "A", 1)
    assert table.game.towers["tower-2"].stunned == stunned


async def test_only_the_creep_whose_stun_was_reported_is_ticked():
    _, ui = await at_table(fight(["pistol"] * 2, ["stun-ranged"] * 2, phase="enemy"))

    def ticked():
        return [bool(ui.find(f"Stunned a tower, #{number}").parent.selected) for number in (1, 2)]

    for name in ("Stunned a tower, #2", "A: Tower"):
        await ui.tap(name)
    assert ticked() == [False, True]
    await ui.tap("Tower A")
    assert ticked() == [False, False]


async def test_a_phone_shows_what_enters_in_the_next_turn():
    _, ui = await at_table(fight(["pistol"], [""], queue=["c1"]), size=PHONE)
    assert "Next turn" in shown(ui)


async def test_a_turn_with_no_hit_takes_its_own_orders_to_place_out_of_sight():
    table, ui = await at_table(begin(waves=[["grunt"] * 4]))
    await ui.tap("Start wave 1")
    await ui.tap("End turn")
    assert table.to_do == ["Place Creep #2"]
    await ui.tap("Undo")
    await ui.tap("Redo")
    await ui.tap("End turn")
    await table.restart()
    assert table.to_do == ["Place Creep #3"]


async def test_a_stun_that_the_app_rolls_is_asked_and_undone_with_the_first_shot():
    for seed in range(20):
        at = fight(["pistol", "rifle"], ["stun-ranged"], phase="enemy", app_dice=True, seed=seed)
        if RULES.apply(at.game, do.EndEnemyTurn()).state.question:
            break
    table, ui = await at_table(at)
    await hit(ui, "A", 1)
    await ui.tap("Tower B")
    assert [(each.stunned, len(each.fired)) for each in table.game.towers_in_order()] == [
        (False, 1),
        (True, 0),
    ]
    await ui.tap("Undo")
    assert table.game == at.game


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_the_weapon_is_asked_only_where_it_makes_a_difference(size):
    at = fight(["shotgun=2"], ["", "extra-health=2"], phase="enemy")
    table, ui = await at_table(at, size=size)
    await hit(ui, "A", 1)
    assert await says(ui, "A", 2) == "4+ 1 damage or 2 damage"
    await hit(ui, "A", 2)
    await ui.tap('Shotgun within 6": 4+, 2 damage')
    assert health(table) == [1] and not ui.device.dialogs


async def test_every_way_of_a_tower_with_many_is_offered_on_a_phone():
    table, ui = await at_table(fight(["shotgun rifle burn freeze"], ["extra-health=3"]), size=PHONE)
    await hit(ui, "A", 1)
    assert len([button for button in ui.buttons() if "4+" in ui.name(button)]) == 6
    await ui.tap("Rifle with freeze")
    assert list(table.game.units_in_order()[0].statuses) == ["frozen"]


async def test_a_blast_needs_no_tap_of_its_own_and_other_towers_see_what_it_leaves():
    at = fight(["aoe", "pistol"], ["extra-health", "extra-health", ""], phase="enemy")
    table, ui = await at_table(at)
    await hit(ui, "A", 1)
    await hit(ui, "A", 3)
    assert primary(ui) == "End turn, blasting 2 creeps"
    assert await says(ui, "B", 1) == "4+ kills" and "hit-B-3" not in [
        button.parent.identifier for button in ui.buttons()
    ]
    await hit(ui, "B", 1)
    assert health(table) == [2]


async def test_a_blast_that_leaves_children_is_finished_before_the_turn_can_end():
    splitter = creep("", "Slime", splitting={"units": ["imp"]})
    table, ui = await at_table(fight(["aoe", "pistol"], [splitter, ""], IMP, phase="enemy"))
    await hit(ui, "A", 1)
    await hit(ui, "B", 2)
    assert not table.actions and "Finish the blast" in said(ui)
    await ui.tap("Blast hits 1 creep")
    await hit(ui, "B", 3)
    assert (table.game.turn, len(table.game.creeps)) == (1, 1)


async def test_a_tap_on_a_creep_opens_no_corrections_and_a_hold_explains_a_cell():
    table, ui = await at_table(fight(["pistol"], ["stealthy"]))
    await ui.click(part(ui, "creep-1"))
    assert not ui.device.dialogs and not table.actions
    await hold(ui, await cell(ui, "A", 1))
    assert "Pistol hits on 5+ (normally 4, stealthy +1)" in shown(ui) and not table.actions


async def test_a_hold_on_a_tower_marks_it_as_buffed_and_its_rolls_follow():
    _, ui = await at_table(fight(["pistol", "buffs"], [""], phase="enemy"), size=PHONE)
    await hold(ui, part(ui, "tower-1"))
    for name in ("Buffed", "Close"):
        await ui.tap(name)
    assert await says(ui, "A", 1) == "3+ kills"


async def test_the_odds_of_a_kill_are_in_each_cell_once_they_are_switched_on():
    _, ui = await at_table(fight(["pistol=2"], ["", "extra-health"], phase="enemy"))
    for name in ("Menu", "Show odds"):
        await ui.tap(name)
    assert await says(ui, "A", 1) == "4+ kills, 75% to kill"
    assert await says(ui, "A", 2) == "4+ 1 damage, 25% to kill"


async def test_a_phone_keeps_a_crowded_rows_other_buttons_one_tap_away():
    at = fight(["pistol"], ["stun-ranged", "buffs-speed buffs-armour"], phase="enemy")
    table, ui = await at_table(at, size=PHONE)
    for name in ("More, #1", "In speed aura", "Close"):
        await ui.tap(name)
    assert table.game.units_in_order()[0].auras == ("speed",)


async def test_the_banner_names_the_wave_and_next_turns_group_is_shown():
    creeps = {key: creep("", key.title()) for key in ("orc", "imp", "bat")}
    wave = ["orc", "orc", "imp", "imp", "bat", "bat"]
    at = begin(creeps=creeps, waves=[wave], wave_names=["The Van"], rules={"entry": "groups"})
    table, ui = await at_table(at)
    await ui.tap("Start wave 1")
    assert "Wave 1 of 1: The Van" in shown(ui)
    assert table.to_do == ["Place Orc #1", "Place Orc #2"]
    assert ui.name(ui.find("Next turn")).endswith("2 × Imp")


async def test_two_first_hits_at_once_both_count():
    table = await Table.of(duel(CO_OP, "extra-health", phase="enemy").opening)
    red = await table.device(RED)
    blue = await table.device(BLUE)
    await together((red, await cell(red, "A", 1)), (blue, await cell(blue, "B", 2)))
    assert health(table) == [1, 1]


async def test_a_first_hit_counts_another_seats_leak_and_stun():
    at = duel(TWIN, "stun-ranged", phase="enemy").play(do.AddCreep(profile="c1", lane="lane-2"))
    table = await Table.of(at.opening)
    red = await table.device(RED)
    blue = await table.device(BLUE)
    for name in ("Got through, #2", "Stunned a tower, #3", "B: Tower"):
        await blue.tap(name)
    await hit(red, "A", 1)
    assert table.game.lanes["lane-2"].lives == 9 and table.game.towers_in_order()[1].stunned


async def test_a_seat_that_had_marked_nothing_yet_can_still_report_after_anothers_hit():
    at = duel(TWIN, "stun-ranged", phase="enemy").play(do.AddCreep(profile="c1", lane="lane-2"))
    table = await Table.of(at.opening)
    red = await table.device(RED)
    blue = await table.device(BLUE)
    await hit(red, "A", 1)
    for name in ("Got through, #2", "Stunned a tower, #3", "B: Tower"):
        await blue.tap(name)
    assert table.game.lanes["lane-2"].lives == 9 and table.game.towers_in_order()[1].stunned
    assert table.game.players[RED].kills == 1


async def test_one_seats_blast_does_not_close_the_half_over_anothers_marks():
    at = duel(CO_OP, "extra-health=3", options="aoe", phase="enemy").play(do.AddCreep(profile="c1"))
    table = await Table.of(at.opening)
    red, blue, master = [await table.device(seat) for seat in (RED, BLUE, GAME_MASTER)]
    await hit(red, "A", 1)
    await blue.tap("Got through, #2")
    await master.tap("End turn")
    assert (health(table), table.game.lanes[LANE].lives, table.game.turn) == ([3, 4], 9, 2)


async def test_the_defence_sees_its_rolls_but_waits_for_a_commander_at_their_own_device():
    table = await Table.of(duel(COMMAND, phase="enemy").opening)
    red = await table.device(RED)
    black = await table.device(COMMANDER)
    await hit(red, "A", 1)
    assert said(red) == "Black commands the enemy." and primary(red) == "Waiting for Black"
    await black.tap("End enemy turn")
    await hit(red, "A", 1)
    assert len(table.game.creeps) == 1


async def test_the_large_counter_shows_the_purse_that_a_hit_pays():
    _, ui = await at_table(duel(CO_OP, phase="enemy"))
    await hit(ui, "B", 1)
    assert ui.name(part(ui, "gold")).startswith("Blue's points 1")
