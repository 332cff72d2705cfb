"""What Four-Phase puts on the sheet, and what a tap on it does."""

import pytest

from companion.games.four_phase.rules import actions as do
from companion.ui import theme
from tests.support.browser.drive import PHONE, TABLET
from tests.support.four_phase import begin, fight, monster, tower, trap
from tests.support.host_and_guests import part, shown
from tests.support.hurried import Table, said
from tests.support.saved_games import undo_label
from tests.support.sheet import cell, hit, hold

BOTH_SIZES = pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])


async def at_table(position, **device):
    table = await Table.of(position.opening)
    return table, await table.device(**device)


def wounds(table):
    return [unit.wounds for unit in table.game.units_in_order()]


def cells_on(ui):
    identifiers = [button.parent.identifier or "" for button in ui.buttons()]
    return [identifier for identifier in identifiers if identifier.startswith("hit-")]


async def test_a_cell_has_the_roll_to_hit_then_to_wound_and_says_whether_it_kills():
    """The chart asks for 3 + defender - attacker."""
    monsters = [monster(defence=5, toughness=3, wounds=2), monster(defence=3, toughness=6)]
    _, ui = await at_table(fight([tower(attack=4, strength=3)], monsters))
    assert ui.name(part(ui, "hit-A-1")) == "A at #1: 4+ 3+ wounds"
    assert ui.name(part(ui, "hit-A-2")) == "A at #2: 2+ 6+ kills"


@BOTH_SIZES
async def test_a_wound_its_effect_and_a_splash_take_one_tap_each(size):
    cannon = tower(splash={}, effect={"kind": "slow"})
    table, ui = await at_table(fight([cannon], [monster(wounds=3)] * 2), size=size)
    for identifier in ("hit-A-1", "hit-A-1-effect", "hit-A-2-splash"):
        await ui.click(part(ui, identifier))
    assert wounds(table) == [2, 2]
    assert [list(unit.markers) for unit in table.game.units_in_order()] == [["slow"], []]


@BOTH_SIZES
async def test_holding_a_cell_shows_its_sums_and_its_odds_and_fires_nothing(size):
    table, ui = await at_table(fight([tower()], [monster()]), size=size)
    await hold(ui, await cell(ui, "A", 1))
    assert "To hit 3+: attack 3 against defence 3" in shown(ui)
    assert "44%" in shown(ui)  # 4 in 6, twice
    assert not table.actions


async def test_a_tap_on_a_monster_in_combat_opens_no_corrections():
    table, ui = await at_table(fight([tower()], [monster()]))
    await ui.tap("Monster #1")
    assert not ui.device.dialogs and not table.actions and "Tap the roll" in said(ui)


@BOTH_SIZES
async def test_a_monster_can_get_through_while_a_trap_is_in_use(size):
    table, ui = await at_table(fight([trap()], [monster(wounds=2)], "movement"), size=size)
    await hit(ui, "A", 1)
    await ui.tap("Got through, #1")
    await ui.tap("Got through: lose 1 life")
    assert table.game.leaks == 1


async def test_a_one_use_trap_whose_real_dice_all_missed_is_taken_off_in_one_tap():
    table, ui = await at_table(fight([trap(once=True)], [monster()], "movement"))
    await ui.tap("Use up A")
    assert not table.game.buildings and wounds(table) == [1]


@BOTH_SIZES
async def test_the_second_of_two_one_use_traps_is_taken_off_in_one_tap(size):
    table, ui = await at_table(fight([trap(once=True)] * 2, [monster()], "movement"), size=size)
    await ui.tap("Use up B")
    assert [building.letter for building in table.game.buildings_in_order()] == ["A"]


async def test_an_area_is_marked_on_the_sheet_and_rolled_before_the_next_tower_fires():
    towers = [tower(area=True), tower()]
    table, ui = await at_table(fight(towers, [monster(wounds=9)] * 3, app_dice=True))
    first, second, third = (unit.id for unit in table.game.units_in_order())
    for letter, number in (("A", 1), ("A", 3), ("B", 2)):
        await hit(ui, letter, number)
    assert [tower.rolled for tower in table.game.buildings_in_order()] == [
        (first, third),
        (second,),
    ]


@BOTH_SIZES
async def test_a_splash_asks_for_its_other_targets_in_the_same_column(size):
    at = fight([tower(), tower(splash={})], [monster(wounds=9)] * 3).loaded(6)
    table, ui = await at_table(at, size=size)
    await hit(ui, "B", 1)
    await ui.click(part(ui, "hit-B-3"))
    await ui.tap("Roll splash, with 1 other")
    assert table.actions[-1]["caught"] == [table.game.units_in_order()[2].id]


async def test_a_seat_has_columns_for_its_own_towers_only():
    at = fight([tower(), tower()], [monster()], players=2)
    at.play(do.CorrectOwner(building=at.building(2).id, player="player-2"))
    table, master = await at_table(at)
    assert cells_on(master) == ["hit-A-1", "hit-B-1"]
    assert cells_on(await table.device("player-2")) == ["hit-B-1"]


async def test_the_poisoned_come_first_while_poison_is_rolled():
    at = fight([], [monster(wounds=2)] * 3, "building").mark("poison", at=3).until("poison")
    table, ui = await at_table(at, size=PHONE)
    assert shown(ui).index("Monster #3") < shown(ui).index("Monster #1")
    await hit(ui, "poison", 3)
    assert undo_label(table.open_game) == "Poison wounded #3"


async def test_the_large_counter_shows_the_gold_that_pays_for_a_level():
    at = begin([tower(levels=[{"xp": 2}])], players=2, gold=30)
    at.play(do.AddBuilding(among="towers", profile="b1", player="player-2"))
    _, ui = await at_table(at)
    await ui.tap("Tower A")
    await ui.tap("Buy Level 2")
    assert ui.name(part(ui, "gold")).startswith("Player 2's gold 20")


async def test_the_banner_names_the_wave():
    _, ui = await at_table(begin(waves=[("m1",)] * 2, wave_names=("Scouts", "The Rest")))
    assert "Wave 1 of 2: Scouts" in shown(ui)


async def test_the_next_wave_is_shown_before_it_can_be_changed():
    _, ui = await at_table(begin())
    await ui.tap("Next wave in")
    assert "Roll again" not in shown(ui)
    await ui.tap("Change it")
    assert ui.find("Roll again")


async def test_a_tap_on_a_spent_cell_does_not_roll_for_the_marked_monsters():
    towers = [tower(area=True), tower()]
    table, ui = await at_table(fight(towers, [monster(wounds=9)] * 2, app_dice=True))
    for letter, number in (("B", 1), ("A", 1), ("B", 2)):
        await hit(ui, letter, number)
    assert said(ui) == "Tower 2 has made all its attacks."
    assert len(table.actions) == 1 and ui.find("Roll at 1 monster")


@pytest.mark.parametrize("step", ["poison", "resistance"])
@pytest.mark.parametrize("app_dice", [False, True])
async def test_a_roll_that_only_the_gold_button_makes_does_not_look_like_a_button(step, app_dice):
    at = fight([], [monster(wounds=9, resistance=2)], "building", app_dice=app_dice)
    _, ui = await at_table(at.mark("poison").until(step))
    assert ((await cell(ui, step, 1)).bgcolor == theme.CLEAR) == app_dice
