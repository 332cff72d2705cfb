"""There is one order for each thing, which says how it should stand, and whose it is to tick."""

import shutil
from pathlib import Path

import pytest

from companion.engine.distances import distances_in
from companion.engine.errors import WrongPhase
from companion.engine.table.orders import set_up_again
from companion.games import GAMES
from companion.games.four_phase.rules import actions as fp
from companion.games.point_buy.rules import actions as do
from companion.games.township.rules import actions as town
from companion.session.data_folder import DataFolder
from companion.session.open_game import DISPLAY, GAME_MASTER, Forbidden, Redo, Undo
from companion.storage.files import FileRecords
from tests.support import four_phase
from tests.support.browser.drive import PHONE, TABLET
from tests.support.every_game import opening
from tests.support.host_and_guests import shown
from tests.support.hurried import Table
from tests.support.point_buy import fight, preset
from tests.support.point_buy_variants import BLUE, CO_OP, RED, duel
from tests.support.saved_games import play
from tests.support.sheet import hit
from tests.support.township import FIENDS, LIGHT, at_income, at_mission, beads
from tests.support.township_table import taps


def in_sight(table):
    return [item.order.text for item in table.open_game.checklist.orders]


async def tick_all(table):
    await table.open_game.tick(table.open_game.checklist.orders, True, GAME_MASTER)


async def two_kills():
    table = await Table.of(duel(CO_OP).opening)
    red = await table.device(RED, PHONE)
    blue = await table.device(BLUE, PHONE)
    await tick_all(table)
    await hit(red, "A", 1)
    await hit(blue, "B", 2)
    return table, red, blue


async def test_orders_accumulate_on_every_device_and_outlast_a_restart():
    table, *phones = await two_kills()
    await table.restart()
    for ui in (*phones, await table.device(), await table.device(screen="display")):
        assert "Remove Creep #1" in shown(ui) and "Remove Creep #2" in shown(ui)


async def test_a_tick_shows_everywhere_outlasts_a_restart_and_is_no_step_to_undo():
    table, red, _ = await two_kills()
    await (await table.device()).tap("1 Remove Creep #1")
    assert "Remove Creep #1" not in shown(red)
    await table.restart()
    assert table.to_do == ["Remove Creep #2"]
    await play(table.open_game, Undo())
    assert table.to_do == [] and in_sight(table)[-1] == "Place Creep #2"


async def test_an_order_is_in_sight_for_a_whole_further_phase_and_is_then_kept_until_ticked():
    table = await Table.of(fight(["pistol"], ["", ""]).opening)
    await tick_all(table)
    await play(table.open_game, do.RemoveCreep(creep=max(table.game.creeps)), do.EndTurn())
    assert table.to_do == ["Remove Creep #2"]
    await play(table.open_game, do.EndEnemyTurn())
    await table.restart()
    ui = await table.device()
    assert table.to_do == [] and "Creep #2" not in shown(ui)
    await ui.tap("1 earlier order")
    await ui.tap("2 Remove Creep #2")
    assert not ui.device.dialogs and "earlier order" not in shown(ui)


async def test_ending_one_phase_again_and_again_takes_no_order_out_of_sight():
    table = await Table.of(fight(["pistol"], ["", ""]).opening)
    await tick_all(table)
    await play(table.open_game, do.RemoveCreep(creep=max(table.game.creeps)), do.EndTurn())
    await play(table.open_game, Undo(), Redo(), Undo(), do.EndTurn())
    assert table.to_do == ["Remove Creep #2"]


async def test_a_creep_that_is_marked_in_every_turn_is_not_for_ever_at_the_spawn_point():
    table = await Table.of(fight(["pistol slows"], ["extra-health=5"], queue=["c1"]).opening)
    await play(table.open_game, do.EndTurn(), do.EndEnemyTurn())
    (tower,) = table.game.towers
    newcomer = table.game.units_in_order()[-1]
    await play(table.open_game, do.ReportHit(tower=tower, weapon="pistol", target=newcomer.id))
    assert table.to_do[-1] == "Creep #2 is slowed"
    await play(table.open_game, do.EndTurn())
    assert table.to_do[-1] == "Creep #2 is slowed"


async def test_a_wrong_income_die_leaves_one_line_with_the_right_count():
    table = await Table.of(at_income({(1, 1): 4}).opening)
    await tick_all(table)
    ui = await table.device()
    await taps(ui, 1, 1, 3, "Wrong die", 2)
    assert in_sight(table)[1:] == table.to_do == ["Light, row 1 red, L1: 6 beads (was 4)"]


async def test_an_order_that_was_ticked_keeps_its_tick_through_undo_and_redo():
    table = await Table.of(at_income({(1, 1): 4}).opening)
    await play(table.open_game, town.RollIncome(faces=(1, 1, 3)))
    await tick_all(table)
    await play(table.open_game, Undo())
    assert table.to_do == ["Light, row 1 red, L1: 4 beads (was 7)"]
    await play(table.open_game, Redo())
    assert table.to_do == []
    for size in (PHONE, TABLET):  # somebody may have slid the beads back, and ticked nothing
        said = shown(await table.device(size=size))
        assert "Light, row 1 red, L1: 7 beads" in said and "New" not in said


async def test_removing_a_creep_is_not_ticked_because_the_last_of_its_number_was():
    table = await Table.of(fight(["pistol"], ["", "extra-health=5"], queue=["c1"]).opening)
    (tower,) = table.game.towers

    async def kill_number_one():
        (creep,) = (creep for creep in table.game.creeps.values() if creep.number == 1)
        await play(table.open_game, do.ReportHit(tower=tower, weapon="pistol", target=creep.id))

    await kill_number_one()
    await tick_all(table)
    await play(table.open_game, Undo(), Redo())
    assert table.to_do == []
    await play(table.open_game, do.EndTurn(), do.EndEnemyTurn())
    assert table.to_do == ["Place Creep #1"]
    await kill_number_one()
    assert table.to_do == ["Remove Creep #1"]
    await play(table.open_game, Undo(), Redo())
    assert table.to_do == ["Remove Creep #1"]


async def test_a_marker_that_was_ticked_keeps_its_tick_through_undo_and_redo():
    table = await Table.of(fight(["pistol slows"], ["extra-health=5"]).opening)
    (tower,) = table.game.towers
    (creep,) = table.game.creeps
    await play(table.open_game, do.ReportHit(tower=tower, weapon="pistol", target=creep))
    await tick_all(table)
    await play(table.open_game, Undo(), Redo())
    assert table.to_do == []
    assert in_sight(table)[-1] == "Creep #1 is slowed"


async def test_the_opening_slides_outlast_the_roll_off():
    table = await Table.of(opening("township", app_dice=True))
    await play(table.open_game, town.RollStartingIncome())
    slides = table.to_do
    await play(table.open_game, town.RollOff())
    cells = sum(len(list(side.abacus.filled_cells())) for side in table.game.sides.values())
    assert len(slides) == cells > 10 and set(slides) < set(table.to_do)


async def test_the_incomes_slide_outlasts_a_take_that_ends_the_turn():
    table = await Table.of(at_income(fiends={(2, 1): 4}).opening)
    await play(
        table.open_game, town.RollIncome(faces=(3, 5, 2)), town.RollTrade(faces=(4, 1, 2, 1))
    )
    await play(table.open_game, town.TakeBeads(beads=beads({(2, 1): 4})))
    assert table.game.turn == 2 and "Light, row 5 cyan, L3: 2 beads (was 0)" in table.to_do


async def test_a_player_ticks_only_their_own_orders():
    table = await Table.of(at_mission({(1, 1): 4}, {(2, 2): 3}).opening)
    light = await table.device(LIGHT, PHONE)
    await light.tap("Tick all my orders")
    assert table.to_do == ["Fiends, row 2 orange, L2: 3 beads"]
    for seat in (LIGHT, DISPLAY):
        with pytest.raises(Forbidden):
            await table.open_game.tick(table.open_game.checklist.to_do, True, seat)
    fiends = await table.device(FIENDS, PHONE)
    await fiends.tap("2 Fiends, row 2 orange")
    assert table.to_do == []


async def test_a_shared_creeps_order_is_for_the_player_who_killed_it():
    table, red, _ = await two_kills()
    await red.tap("Tick all my orders")
    assert table.to_do == ["Remove Creep #2"]


async def test_an_order_that_has_been_rewritten_cannot_be_ticked_as_it_was():
    table = await Table.of(at_income({(1, 1): 4}).opening)
    seen = table.open_game.checklist.orders
    await play(table.open_game, town.RollIncome(faces=(1, 1, 3)))
    with pytest.raises(WrongPhase):
        await table.open_game.tick(seen, True, GAME_MASTER)
    assert "Light, row 1 red, L1: 7 beads (was 4)" in table.to_do


async def test_a_move_that_is_undone_says_where_the_unit_stands():
    table = await Table.of(at_mission({(1, 4): 2}).play(town.StartBattle()).opening)
    await tick_all(table)
    name = table.game.side.faction.unit("attacker_1").name
    await play(table.open_game, town.MoveUnit(unit="attacker_1"))
    assert table.to_do[0] == f"Give {name} its move along the path or a bridge"
    await play(table.open_game, Undo())
    assert table.to_do[0] == f"Put {name} back where it began turn 1"


async def test_undoing_the_end_of_a_poison_again_and_again_leaves_one_line():
    at = four_phase.fight([four_phase.tower()], [four_phase.monster(wounds=3)]).mark("poison", 2)
    at.play(fp.CorrectCounter(counter="gold", value=99))  # so that Building is not passed over
    table = await Table.of(at.opening)
    while table.game.step != "resistance":
        await play(table.open_game, fp.MoveOn())
    await tick_all(table)
    (monster,) = table.game.monsters
    for _ in range(4):
        await play(table.open_game, fp.ShakeOff(monster=monster, effect="poison"), Undo())
    assert in_sight(table) == ["Monster #1 is poisoned at strength 2"]


async def test_a_tower_with_a_name_of_its_own_changes_model_when_it_is_upgraded():
    table = await Table.of(preset("greenskin-tide", "border-war").opening)
    await play(table.open_game, do.BuyTower(profile="archer"))
    (tower,) = table.game.towers
    await tick_all(table)
    await play(table.open_game, do.RenameTower(tower=tower, name="Robin"))
    assert table.to_do == []
    upgrade = table.game.roster.towers["archer"].upgrades[0]
    model = table.game.roster.towers[upgrade].name
    await play(table.open_game, do.UpgradeTower(tower=tower, profile=upgrade))
    (item,) = table.open_game.checklist.to_do
    assert item.order.text == f"Place Robin ({model}, A)"
    assert item.order.detail == "In place of Robin (Archer, A). It stays where it is"
    assert [line.text for line in set_up_again(table.open_game.standing)] == [f"Robin ({model}, A)"]


async def test_an_order_that_no_action_rewrites_follows_a_new_name():
    table = await Table.of(preset("greenskin-tide", "border-war").opening)
    await play(table.open_game, do.BuyTower(profile="archer"))
    (tower,) = table.game.towers
    assert "Place Archer (A)" in table.to_do
    await play(table.open_game, do.RenameTower(tower=tower, name="Robin"))
    assert "Place Robin (Archer, A)" in table.to_do


async def test_an_order_is_worded_in_each_readers_unit_of_distance():
    at = four_phase.fight([four_phase.tower()], [four_phase.monster(wounds=3)]).mark("slow", 2)
    table = await Table.of(at.opening)
    assert 'Place Monster #1, slowed by 2"' in in_sight(table)
    with distances_in("cm"):
        assert "Place Monster #1, slowed by 5\xa0cm" in in_sight(table)


async def test_the_first_purchase_leaves_the_first_wave_to_be_placed():
    table = await Table.of(four_phase.begin([four_phase.tower()], gold=99).opening)
    await play(table.open_game, fp.Buy(among="towers", profile="b1"))
    assert table.to_do == ["Place Monster #1", "Place Tower (A)"]


@pytest.mark.parametrize("status", ["poison", "burn"])
async def test_a_tick_of_damage_says_what_caused_it(status):
    table = await Table.of(fight([f"pistol {status}"], ["extra-health=5"]).hit().opening)
    await play(table.open_game, do.EndTurn())
    assert f"takes 1 from {status}" in shown(await table.device(size=PHONE))


async def test_a_resumed_game_offers_what_stands_on_the_table_with_its_note():
    at = four_phase.fight([four_phase.tower()], [four_phase.monster(wounds=3)] * 6).mark("slow", 2)
    table = await Table.of(at.opening)
    await play(table.open_game, fp.MoveOn())
    await table.open_game.write_note("Both on the <b>bridge</b>")
    await table.restart()
    ui = await table.device()
    await ui.tap("On the table")
    listed = [(order.text, order.detail) for order in set_up_again(table.open_game.standing)]
    assert listed[:2] == [("Tower (A)", ""), ("Monster #1", '3 wounds, slowed by 2"')]
    assert len(listed) == 7 and "Both on the <b>bridge</b>" in shown(ui)
    assert '3 wounds, slowed by 2"' in shown(ui)


async def test_stored_orders_ticks_marks_and_the_note_open(tmp_path):
    """#5 entered and was ticked, #1 and #3 were removed, and #4 is marked at the exit."""
    shutil.copytree(Path(__file__).parents[1] / "fixtures/checklist-1", tmp_path / "data")
    table = Table()
    table.data_folder = await DataFolder.open(GAMES, FileRecords(tmp_path / "data"))
    table.open_game = await table.data_folder.game("orders")
    of_creeps = [order for order in table.to_do if "#1" in order or "#3" in order or "#5" in order]
    assert of_creeps == ["Remove Creep #1", "Remove Creep #3"]
    assert table.open_game.note == "On the bridge"
    ui = await table.device()
    assert ui.find("Got through, #4").parent.selected
