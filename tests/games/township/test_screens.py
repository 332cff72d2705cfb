"""Township's screens, through real Flet sessions."""

import logging
import re

import flet as ft
import pytest

from companion.games.township.content.factions import figure
from companion.games.township.rules import actions as do
from companion.session.open_game import GAME_MASTER, Undo
from companion.ui.abacus.beads import PAINT
from tests.support.browser.drive import PHONE, TABLET
from tests.support.controls import controls
from tests.support.headless import Headless
from tests.support.host_and_guests import evening, part, shown
from tests.support.saved_games import play, undo_label
from tests.support.township import (
    FIENDS,
    LIGHT,
    at_income,
    at_mission,
    beads,
    in_battle,
    random_move,
    random_town,
)
from tests.support.township_table import at_table, cells, is_turned, spoken_label, tap_parts, taps
from tools.screenshots.township import KILL, midgame

SMALL_TABLET = (768, 960)


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def pay_from_row_button(ui, number):
    wanted = f"Pay from row {number}"
    return next(button for button in ui.buttons() if getattr(button.content, "label", "") == wanted)


def type_into(ui, name, value, nth=0):
    fields = [
        control
        for control in ui.session.index.values()
        if getattr(control, "label", "") == name and control.page
    ]
    fields[nth].value = value
    return ui.session.dispatch_event(fields[nth]._i, "change", value)


async def test_a_wrong_die_is_taken_back_and_the_changed_cell_is_marked():
    host, ui = await at_table(at_income())
    await taps(ui, 5, 3, "Wrong die", 2, 4, 3)
    assert cells(host, LIGHT) == {(4, 2): 3} and "row 4 green, L2: 3 beads (was 0)" in shown(ui)
    assert spoken_label(ui, "cell-one-4-2") == "Light, row 4 Green, L2 defence: 3, changed by +3"
    await ui.tap("Undo")
    assert spoken_label(ui, "cell-one-4-2").endswith(": 0, changed by −3")
    assert "row 4 green, L2: 0 beads (was 3)" in shown(ui)


async def test_dice_already_tapped_outlast_what_the_other_player_does():
    host, ui = await at_table(at_income({}, {(1, 1): 1}))
    await taps(ui, 2, 4)
    await play(host.open_game, do.Release(player=FIENDS, row=1, category=1))
    await taps(ui, 3)
    assert cells(host, LIGHT) == {(4, 2): 3}


async def test_the_picker_keeps_to_the_amount_and_the_cells():
    town = at_mission({}, {(1, 1): 2, (2, 2): 5, (3, 3): 1})
    host, ui = await at_table(town, do.RollTrade(faces=(4, 1, 2, 1)))
    assert "4 of 4 beads, 1 of 2 cells" in shown(ui)
    await tap_parts(ui, "cell-two-3-3", "cell-two-1-1", "cell-two-2-2")
    assert ui.device.message.text == "The beads may come from at most 2 cells."
    await tap_parts(ui, "cell-two-3-3", "cell-two-1-1", *["cell-two-2-2"] * 2)
    assert "4 of 4 beads, 2 of 2 cells" in shown(ui)
    await ui.tap("Take 4 beads")
    assert cells(host, LIGHT) == {(1, 1): 2, (2, 2): 2}


async def test_a_phone_shows_one_side_at_a_time_and_picks_on_it():
    town = at_mission().play(do.RollTargets(faces=(1, 2, 3, 4)), do.ReportSuccess(faces=(2,)))
    host, ui = await at_table(town, size=PHONE)
    await ui.tap("Choose on the abacus")
    ids = {button.parent.identifier for button in ui.buttons()}
    assert "cell-one-9-3" in ids and "cell-two-9-3" not in ids
    await tap_parts(ui, "cell-one-9-3", "cell-one-9-3", "primary")
    assert cells(host, LIGHT) == {(9, 3): 2} and "Income: Fiends" in shown(ui)


async def test_corrections_leave_the_last_orders_in_sight():
    host, ui = await at_table(midgame(), *KILL)
    await tap_parts(ui, "cell-two-5-4")
    await taps(ui, "Raise beads", "Raise beads", "Close")
    await tap_parts(ui, "unit-two-attacker_1")
    await taps(ui, "Dead", "At position 12", "Close", "5 Cyan", "5 Black")
    game = host.open_game.state
    assert cells(host, FIENDS)[5, 4] == 2 and game.colours[4] == "black"
    assert spoken_label(ui, "unit-two-attacker_1") == "Ghostblade, dead, at 12"
    assert "Ironheart Bastion is flipped over" in shown(ui)


async def test_the_player_chooses_which_row_pays_for_a_move():
    host, ui = await at_table(in_battle({(2, 4): 3, (9, 4): 1}))
    await ui.tap("1. Move")
    await ui.click(pay_from_row_button(ui, 9))
    await taps(ui, "Move Cosmic Raider", "Use the controller", "Done moving")
    assert cells(host, LIGHT) == {(2, 4): 2} and "2 in L4" in shown(ui)


async def test_odds_show_once_an_attacker_is_chosen():
    """With L1 in five rows and no L2, half of all attacks kill."""
    _, ui = await at_table(in_battle({(row, 1): 1 for row in range(1, 6)}))
    await taps(ui, "Menu", "Show odds")
    await tap_parts(ui, "attacker-attacker_1")
    assert shown(ui).count("50% to kill") == 5


async def test_two_phones_fight_and_break_off():
    host = await evening(in_battle({(1, 1): 2}, {(2, 2): 6}).opening, "township")
    light = await host.seated(LIGHT)
    fiends = await host.seated(FIENDS)
    assert "Waiting for Light" in shown(fiends)
    await tap_parts(light, "attacker-attacker_1", "target-defender_1", "primary")
    await taps(light, 1, 2)
    assert "Waiting for Fiends" in shown(light) and "The attack is 2 × 2 = 4" in shown(fiends)
    await taps(fiends, 2, 2, 1, 1, 1, "Abacus of Light")
    await tap_parts(fiends, "cell-one-1-1")
    assert fiends.device.message.text == "You can act only for your own faction."
    await light.tap("Offer to break off")
    await taps(fiends, "Play", "Agree to break off")
    assert (host.open_game.state.battle, host.open_game.state.phase) == (None, "mission")


async def test_face_to_face_turns_the_far_half_on_the_shared_tablet_only():
    host, ui = await at_table(at_mission())
    await taps(ui, "Menu", "Face to face", "Across the table: Fiends")
    assert is_turned(part(ui, "cell-two-1-1")) and not is_turned(part(ui, "cell-one-1-1"))
    assert not is_turned(part(await host.seated(FIENDS, TABLET), "cell-two-1-1"))
    assert host.open_game.to_undo.actor == GAME_MASTER


async def test_set_up_with_an_edited_faction_and_house_rules():
    host = await evening(at_income().opening, "township")
    ui = await host.master("/new/township")
    await taps(
        ui, "5 kills", "Unlimited beads", "House rules", "Down", "3 Yellow", "3 Wood", "Edit Fiends"
    )
    await type_into(ui, "Attacker 1", "Wraith")
    await type_into(ui, "Attack ×", "lots")
    await ui.tap("Use in this game")
    assert ui.device.message.text.startswith("Attacker 1, attack:")
    await type_into(ui, "Attack ×", "4/3")
    await taps(ui, "Use in this game", "Keep this set-up", "Save", "Start game")
    game = (await host.data_folder.game(ui.page.route.rpartition("/")[2])).state
    wraith = game.sides[FIENDS].faction.attacker_1
    assert (wraith.name, figure(wraith.attack), game.kills_to_win) == ("Wraith", "4/3", 5)
    assert (game.side.abacus.size, game.rules.halves, game.colours[2]) == (None, "down", "wood")
    (saved_pack,) = host.data_folder.library.packs.values()
    assert saved_pack.factions["fiends"].attacker_1 == wraith


async def test_a_faction_made_in_the_workshop_plays():
    host = await evening(at_income().opening, "township")
    ui = await host.master("/workshop")
    await taps(ui, "Township", "Make a faction")
    await type_into(ui, "Faction", "Tide")
    await taps(ui, "Save faction", "Play", "Another faction for player 2", "Tide", "Start game")
    open_game = await host.data_folder.game(ui.page.route.rpartition("/")[2])
    assert list(open_game.players.values()) == ["Light", "Tide"]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "size"), [(0, PHONE), (1, TABLET)])
async def test_a_screen_that_was_patched_says_what_a_fresh_one_does(seed, size):
    chance, town = random_town(seed)
    host, watching = await at_table(town, size=size)
    for move in range(60):
        if undo_label(host.open_game) and chance.random() < 0.1:
            await play(host.open_game, Undo())
        else:
            await play(host.open_game, random_move(chance, host.open_game.state))
        if move % 20 == 19:
            fresh = await Headless().open(host.data_folder, f"/game/{host.open_game.id}", size)
            # Only a screen that has just been opened offers that, and is then not idle.
            offer = " (Resuming. Tap for “On the table”|On the table)"
            idle = " Nothing to do on the table."
            assert shown(watching).replace(idle, "") == re.sub(offer, "", shown(fresh))
            await fresh.close()


async def test_random_taps_face_to_face_on_a_small_tablet():
    chance, town = random_town(5)
    host, ui = await at_table(town, do.SitAcross(player=LIGHT), size=SMALL_TABLET)
    for _ in range(120):
        await ui.settle()
        buttons = [button for button in ui.buttons() if ui.name(button) != "Home"]
        # Most buttons are cells, and would crowd out the rest.
        rest = [
            button for button in buttons if not (button.parent.identifier or "").startswith("cell")
        ]
        onward = [button for button in buttons if button.parent.identifier == "primary"]
        pool = chance.choice([buttons, rest, rest, onward or rest])
        await ui.click(chance.choice(pool))
    assert host.open_game.journal.next_seq > 10


async def test_a_paid_positioning_action_comes_from_the_chosen_row():
    town = at_mission({(2, 4): 3, (9, 4): 1}, positioning="paid")
    host, ui = await at_table(town, do.RollTargets(faces=(1, 2, 3, 4)))
    await ui.tap("Pay from row 2")
    await ui.click(pay_from_row_button(ui, 9))
    await taps(ui, "Done", "Step from leaf to leaf")
    assert cells(host, LIGHT) == {(2, 4): 3} and "2 actions left" in shown(ui)


async def test_printing_offers_only_the_sheets_that_township_has():
    _, ui = await at_table(at_income(), size=PHONE)
    await taps(ui, "Menu", "Print")
    assert "One-page reference" in shown(ui) and "Wave sheet" not in shown(ui)


async def test_slides_are_listed_from_the_top_with_one_for_each_cell():
    release = do.Release(player=LIGHT, row=2, category=1, count=2)
    take = do.TakeBeads(beads=beads({(7, 3): 1, (2, 1): 3}))
    town = at_mission({(2, 1): 10}, {(2, 1): 3, (7, 3): 1})
    fix = do.CorrectCell(player=LIGHT, row=9, category=1, value=1)
    host, ui = await at_table(town, do.RollTrade(faces=(6, 6, 5, 6)), release, release, fix)
    # A release is a step of its own, so it is slid before the take.
    assert "Light, row 2 orange, L1: 6 beads (was 8)" in shown(ui)
    await play(host.open_game, take)
    assert re.findall(r"\w+, row \d+ [a-z]+, L\d: .*?\)", shown(ui))[-4:] == [
        "Light, row 2 orange, L1: 9 beads (was 6)",
        "Light, row 7 purple, L3: 1 bead (was 0)",
        "Fiends, row 2 orange, L1: 0 beads (was 3)",
        "Fiends, row 7 purple, L3: 0 beads (was 1)",
    ]


async def test_a_picked_bead_takes_its_rows_new_colour():
    host, ui = await at_table(at_mission({}, {(1, 1): 2}), do.RollTrade(faces=(4, 1, 2, 1)))
    await play(host.open_game, do.ColourRow(row=1, colour="lime"))
    await ui.settle()
    fills = {box.bgcolor for box in controls(ui.find("Put back one"), ft.Container)}
    assert PAINT["lime"] in fills
    assert PAINT["red"] not in fills
