"""At Township's table, a tap does what it showed, and nothing that was entered is lost."""

import re

import pytest

from companion.games import GAMES
from companion.games.township.rules import actions as do
from companion.games.township.rules.events import Thrown
from companion.session.data_folder import DataFolder
from companion.session.open_game import GAME_MASTER, Undo
from companion.storage.records import MemoryRecords
from companion.ui.reactive import guard
from tests.support.browser.drive import TABLET
from tests.support.headless import Headless
from tests.support.host_and_guests import part, shown
from tests.support.saved_games import play
from tests.support.township import FIENDS, LIGHT, at_income, at_mission, in_battle
from tests.support.township_table import (
    at_table,
    cells,
    is_turned,
    primary_label,
    settled_text,
    tap_parts,
    taps,
)

TRADE = do.RollTrade(faces=(4, 1, 2, 1))  # Light takes 4 beads, from 2 cells
ATTACK = ("attacker-attacker_1", "target-defender_1", "primary")  # the parts to tap for one


def correct_cell(player, row, category, value):
    return do.CorrectCell(player=player, row=row, category=category, value=value)


def faces_thrown(host):
    """Return the faces of each throw in the latest step."""
    throws = [event for event in host.open_game.to_undo.events if isinstance(event, Thrown)]
    return [[face for _, face in throw.dice] for throw in throws]


def order_texts(host):
    return [item.order.text for item in host.open_game.checklist.orders]


async def restarted(host, ui):
    """Close the screen, read the data folder afresh, and return the new host and screen."""
    await ui.settle()
    await ui.close()
    folder = await DataFolder.open(GAMES, host.data_folder.records)
    again = host._replace(data_folder=folder, open_game=await folder.game(host.open_game.id))
    return again, await Headless().open(folder, f"/game/{host.open_game.id}", TABLET)


@pytest.mark.parametrize("before", [(), (2,), (2, 4)])
async def test_a_double_tap_on_the_pad_enters_one_die(monkeypatch, before):
    host, ui = await at_table(at_income())
    await taps(ui, *before)
    monkeypatch.setattr(guard, "REST_SECONDS", 60)
    key = ui.find("Die shows 3")
    await ui.click(key)
    after = shown(ui)
    lines = host.open_game.journal.next_seq
    assert after.count("Rolled 3") == 1
    if len(before) < 2:
        await taps(ui, 3)
    else:  # the roll is complete, so the second tap lands on what has taken the pad's place
        await ui.tap("Resource gathering")
    assert (shown(ui), host.open_game.journal.next_seq) == (after, lines)


async def test_every_quick_tap_picks_or_puts_back_a_bead(monkeypatch):
    _, ui = await at_table(at_mission({}, {(1, 1): 2, (2, 2): 5}), TRADE)
    monkeypatch.setattr(guard, "REST_SECONDS", 60)
    for _ in range(3):
        await ui.tap("Put back one")
    assert "1 of 4 beads" in shown(ui)
    await tap_parts(ui, "cell-two-1-1", "cell-two-1-1", "cell-two-2-2")
    assert "4 of 4 beads, 2 of 2 cells" in shown(ui)


async def test_a_move_is_not_paid_from_a_row_that_the_screen_did_not_show():
    host, ui = await at_table(in_battle({(2, 4): 3, (9, 4): 2}))
    await ui.tap("1. Move")
    with ui.behind():
        await play(host.open_game, correct_cell(LIGHT, 9, 4, 5))
        await ui.tap("Move Cosmic Raider")
    assert cells(host, LIGHT) == {(2, 4): 3, (9, 4): 5} and ui.device.message


async def test_half_a_roll_outlasts_corrections_and_a_restart():
    host, ui = await at_table(at_income())
    await taps(ui, 2, 4)
    await play(host.open_game, correct_cell(LIGHT, 1, 1, 5), do.CorrectTurn(value=7))
    host, ui = await restarted(host, ui)
    await taps(ui, 3)
    assert cells(host, LIGHT) == {(1, 1): 5, (4, 2): 3}


async def test_a_chosen_mission_and_picked_beads_outlast_them_too():
    host, ui = await at_table(at_mission({}, {(1, 1): 3, (2, 2): 5}))
    await taps(ui, "Resource gathering", 4)
    await play(host.open_game, correct_cell(FIENDS, 3, 3, 1))
    host, ui = await restarted(host, ui)
    await taps(ui, 1, 2, 1)
    await tap_parts(ui, "cell-two-3-3", *["cell-two-1-1"] * 3)
    await play(host.open_game, correct_cell(FIENDS, 1, 1, 2))
    assert "beads that you had picked" in await settled_text(ui)
    host, ui = await restarted(host, ui)
    await ui.tap("Take 3 beads")
    assert cells(host, LIGHT) == {(1, 1): 2, (3, 3): 1}


async def test_half_an_attack_is_kept_when_a_correction_leaves_it_needing_no_more_dice():
    host, ui = await at_table(in_battle({(4, 1): 3}))
    await tap_parts(ui, *ATTACK)
    await taps(ui, 4)
    host, ui = await restarted(host, ui)
    await play(host.open_game, correct_cell(LIGHT, 4, 1, 0))
    await ui.tap("Use this roll")
    assert faces_thrown(host) == [[4]] and host.open_game.state.active == FIENDS


async def test_dice_that_another_device_overtakes_are_dropped_with_a_word():
    host, ui = await at_table(at_income())
    await taps(ui, 2)
    await play(host.open_game, do.RollIncome(faces=(1, 1, 1)))
    assert "dice that you had tapped" in await settled_text(ui)


@pytest.mark.parametrize("way", [["Let the app roll"], ["Dice: we roll", "Roll the rest"]])
async def test_the_app_rolls_only_the_missing_dice(way):
    host, ui = await at_table(at_income())
    await taps(ui, 2, 9, *way)
    assert faces_thrown(host)[0][:2] == [2, 9] and list(cells(host, LIGHT)) == [(9, 2)]
    assert host.open_game.state.dice.thrown == {"income": 1}


async def test_the_app_does_not_roll_the_defenders_real_dice():
    host, ui = await at_table(in_battle({(row, 1): 6 for row in range(1, 11)}))
    await tap_parts(ui, *ATTACK)
    await ui.tap("Let the app roll")
    assert host.open_game.state.question.kind == "defence"


async def test_wrong_die_takes_back_the_last_die_of_a_finished_roll():
    host, ui = await at_table(at_income())
    await taps(ui, 2, 4, 6, "Wrong die")
    assert cells(host, LIGHT) == {}
    await taps(ui, 3, "Resource gathering", 1, 1, 1, 8, "Wrong die", 1)
    assert cells(host, LIGHT) == {(4, 2): 3} and faces_thrown(host) == [[1, 1, 1, 1]]


async def test_a_wrong_defence_die_keeps_the_attack():
    host, ui = await at_table(in_battle({(4, 1): 3}, {(2, 2): 6}))
    await tap_parts(ui, *ATTACK)
    await taps(ui, 4, 6, "Wrong die", 2, 2, 1)
    assert host.open_game.state.sides[FIENDS].dead
    await taps(ui, "Wrong die", 5)
    assert faces_thrown(host) == [[4, 2], [2, 5]] and not host.open_game.state.sides[FIENDS].dead
    assert (cells(host, LIGHT), cells(host, FIENDS)) == ({(4, 1): 1}, {(2, 2): 1})


async def test_a_wrong_defence_die_does_not_order_the_attackers_slide_again():
    _, ui = await at_table(in_battle({(1, 1): 7}, {(2, 2): 6}))
    await tap_parts(ui, *ATTACK)
    slide = "Light, row 1 red, L1: 4 beads"
    await taps(ui, 1, 3, f"1 {slide}", 2, 6, "Wrong die", 1)
    assert slide not in shown(ui)
    assert shown(ui).count("Fiends, row 2 orange, L2") == 1
    assert "Fiends, row 2 orange, L2: 5 beads (was 6)" in shown(ui)


async def test_the_attackers_slide_is_ordered_once_and_never_returns():
    host, ui = await at_table(in_battle({(4, 1): 7}, {(2, 2): 6}))
    await host.open_game.tick(host.open_game.checklist.orders, True, GAME_MASTER)
    await tap_parts(ui, *ATTACK)
    await taps(ui, 4, 3)
    slide = "Light, row 4 green, L1: 4 beads (was 7)"
    assert shown(ui).count(slide) == 1
    await ui.tap("4 " + slide)
    await taps(ui, 2, 6)
    assert slide not in shown(ui) and order_texts(host).count(slide) == 1
    await play(host.open_game, do.RollIncome(faces=(1, 1, 1)), Undo(), correct_cell(LIGHT, 9, 3, 1))
    new = re.findall(r"(\w+, row [^:]*: \d+ beads? \(was \d+\)) New", await settled_text(ui))
    assert new == ["Light, row 9 brown, L3: 1 bead (was 0)"] and slide not in shown(ui)


FULL = {(row, 1): 10 for row in range(1, 11)}


@pytest.mark.parametrize(
    ("light", "fiends", "rules", "proposed"),
    [
        ({}, {(1, 1): 1}, {}, "Gather resources"),
        ({(1, 1): 4}, {}, {}, "Start positioning"),
        ({(1, 2): 10}, {(1, 1): 4}, {}, "Start positioning"),
        (FULL, {(1, 1): 4}, {}, "Start a battle"),
        ({(1, 2): 1}, {}, {"positioning": "paid"}, "Choose a mission"),
    ],
)
async def test_the_primary_button_proposes_a_mission_that_can_gain(light, fiends, rules, proposed):
    _, ui = await at_table(at_mission(light, fiends, **rules))
    assert primary_label(ui) == proposed


async def test_the_primary_button_never_rolls_for_players_with_real_dice():
    host, ui = await at_table(at_income())
    await tap_parts(ui, "primary")
    assert primary_label(ui) == "Enter your d6" and host.open_game.state.phase == "income"


async def test_orders_the_primary_button_and_dialogs_face_the_far_player():
    host, ui = await at_table(at_income(), do.SitAcross(player=LIGHT))
    await taps(ui, 1, 1, 1)
    assert is_turned(ui.find("1 Light, row 1 red, L1: 1 bead")) and is_turned(part(ui, "primary"))
    await ui.tap("Menu")
    assert is_turned(ui.find("Close"))
    await ui.tap("Close")
    await tap_parts(ui, "cell-two-1-1")
    assert not is_turned(ui.find("Close"))
    await ui.tap("Close")
    await play(host.open_game, do.CorrectActive(player=FIENDS))
    await ui.settle()
    assert not is_turned(ui.find("1 Light, row 1 red, L1: 1 bead")) and not is_turned(
        part(ui, "primary")
    )


async def test_wrong_die_is_not_offered_for_a_fight_in_which_the_dice_were_switched():
    """It would have to undo the switch as well."""
    host, ui = await at_table(in_battle({(4, 1): 3}, {(2, 2): 6}))
    await tap_parts(ui, *ATTACK)
    await taps(ui, 4, 2, "Dice: we roll", "Dice: app rolls", 2, 5)
    assert host.open_game.state.turn == 2 and "Wrong die" not in shown(ui)


async def test_the_roll_off_says_whose_die_is_wanted():
    ui = await Headless().open(await DataFolder.open(GAMES, MemoryRecords()), "/", TABLET)
    await taps(ui, "Play Township", "Start game")
    assert "Enter both dice here. Tap what Light rolled." in shown(ui)
    await taps(ui, 5)
    assert "Tap what Fiends rolled." in shown(ui)
