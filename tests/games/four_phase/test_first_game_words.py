"""The screen says what a newcomer would otherwise have to guess."""

import pytest

from companion.games.four_phase.rules import actions as do
from tests.support.four_phase import begin, fight, gate, monster, tower
from tests.support.host_and_guests import part, shown
from tests.support.hurried import Table
from tests.support.saved_games import play
from tests.support.sheet import hit


async def at_table(position):
    table = await Table.of(position.opening)
    return table, await table.device()


async def test_monsters_do_not_walk_on_when_they_have_broken_a_gate():
    _, ui = await at_table(fight([gate(wounds=1)], [monster(move=7)] * 2, "movement"))
    assert "Move every monster" in shown(ui)
    await hit(ui, "A", 1)
    assert "Move every monster" not in shown(ui) and "wait there until next turn" in shown(ui)
    assert '7" move' not in shown(ui)


@pytest.mark.parametrize(("income", "is_told"), [(0, True), (tower().price, False)])
async def test_a_building_phase_that_is_passed_over_is_announced(income, is_told):
    at = begin([tower()], [monster()], gold=0, income=income)
    at.play(do.AddBuilding(among="towers", profile="b1")).until("combat")
    _, ui = await at_table(at)
    await ui.tap("End combat")
    assert ("No building this turn" in shown(ui)) == is_told


@pytest.mark.parametrize(("effect", "step"), [("poison", "poison"), ("slow", "resistance")])
async def test_the_tap_that_usually_ends_building_never_ends_the_rolls_after_it(effect, step):
    at = begin([tower()], [monster()], gold=0, income=0)
    at.play(do.AddBuilding(among="towers", profile="b1")).until("combat").mark(effect, amount=3)
    table = await Table.of(at.opening)
    ui = await table.device()
    await ui.tap("End combat")
    assert "nothing you can afford" in shown(ui)
    await ui.tap("End building")
    assert table.game.step == step


async def test_a_tower_that_has_fired_offers_only_the_wound_of_the_same_hit():
    icy = tower(attacks=1, effect={"kind": "slow"})
    _, ui = await at_table(fight([icy], [monster()]).affect())
    assert "if it wounded too" in ui.name(part(ui, "hit-A-1"))
    await ui.hold(part(ui, "hit-A-1"))
    assert "Tap this only if that hit wounded too" in shown(ui)


async def test_the_report_on_a_wave_does_not_come_back_after_the_last_wave():
    table, ui = await at_table(begin(waves=[("m1",), ("m1",)]))
    turns_with_a_report = []
    while table.game.turn < 6:
        await play(table.open_game, do.MoveOn())
        await ui.settle()
        if "Before the new monsters came" in shown(ui):
            turns_with_a_report.append(table.game.turn)
    assert turns_with_a_report == [3]
