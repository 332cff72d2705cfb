"""A sign, and the place that a unit has left, say what has happened."""

from companion.games.four_phase.rules import actions as four_phase_actions
from companion.games.point_buy.rules import actions as point_buy_actions
from tests.support import four_phase, point_buy
from tests.support.host_and_guests import shown
from tests.support.hurried import Table
from tests.support.saved_games import play
from tests.support.sheet import open_details


async def at_table(position):
    table = await Table.of(position.opening)
    return table, await table.device()


async def test_a_monster_removed_with_no_gold_leaves_no_earlier_kill_in_its_place():
    monsters = [four_phase.monster("Orc", gold=7), four_phase.monster("Wolf")]
    table, ui = await at_table(four_phase.fight([four_phase.tower()], monsters))
    orc, wolf = table.game.units_in_order()
    await play(table.open_game, four_phase_actions.RemoveMonster(monster=orc.id, killed=True))
    assert "Orc #1, +7 gold" in shown(ui)
    await play(table.open_game, four_phase_actions.AddMonster(profile="m2"))
    renumber = four_phase_actions.CorrectMonster(monster=wolf.id, stat="number", value=1)
    await play(table.open_game, renumber)
    await open_details(ui, 1)
    await ui.tap("Remove, no gold")
    assert "#1 is free" in shown(ui) and "Orc #1, +7 gold" not in shown(ui)


async def test_a_creep_removed_with_no_bounty_leaves_no_earlier_kill_in_its_place():
    table, ui = await at_table(point_buy.fight([], ["", "", ""]))
    first, second, _ = table.game.units_in_order()
    await play(
        table.open_game,
        point_buy_actions.RemoveCreep(creep=first.id, killed=True),
        point_buy_actions.CorrectNumber(creep=second.id, number=1),
        point_buy_actions.RemoveCreep(creep=second.id),
    )
    assert "#1 is free" in shown(ui)


async def test_the_sign_for_two_monsters_that_get_out_speaks_of_both():
    position = four_phase.fight([], [four_phase.monster()] * 3, step="movement")
    _, ui = await at_table(position)
    for name in ("Got through, #1", "Got through, #3", "Got through: lose"):
        await ui.tap(name)
    assert "2 monsters reached the exit" in shown(ui)


async def test_the_sign_for_two_creeps_that_get_through_speaks_of_both():
    table = await Table.of(point_buy.fight([], ["", "", ""], phase="enemy", lives=3).opening)
    ui = await table.device(actor="player-1")
    for name in ("Got through, #1", "Got through, #3", "Got through: lose"):
        await ui.tap(name)
    assert "2 creeps got through" in ui.name(ui.find("Undo"))
    assert shown(ui).count("2 creeps got through") == 2  # on Undo, and on the sign


async def test_the_sign_for_a_blast_that_kills_two_adds_up_their_bounties():
    table, ui = await at_table(point_buy.fight(["aoe=2"], ["", "", ""]))
    for name in ("A at #1", "A at #2", "Blast hits"):
        await ui.tap(name)
    (points,) = table.game.purses.values()
    assert f"2 kills, +{points} points" in shown(ui)
