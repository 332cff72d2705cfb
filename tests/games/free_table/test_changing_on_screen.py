"""Changing a free table through its form, at set-up and in mid-game."""

import pytest

from companion.engine.rules.statuses import Status
from companion.games.free_table.content.table import Counter, Pack
from companion.games.free_table.rules import actions as do
from tests.support.browser.drive import PHONE
from tests.support.controls import type_in
from tests.support.forms import at, fields, restarted, started, taps
from tests.support.free_table import EVERYTHING, HEX, OGRE, POISON, begin, values
from tests.support.host_and_guests import shown
from tests.support.hurried import Table, said


async def changing(position):
    """Return a saved table, and a device on which its Change the table form is open."""
    table = await Table.of(position.opening)
    ui = await table.device()
    await taps(ui, "Menu|Change the table")
    return table, ui


async def add_named(ui, opener, name):
    await ui.tap(opener)
    await type_in(ui, "Name", name)
    await ui.tap("Add")


async def test_sitting_out_and_returning_keeps_a_name_and_a_score_through_a_restart():
    table = await Table.of(begin("skirmish").play(do.StepCounter(key="score.p2", by=4)).opening)
    await taps(await table.device(), "Menu|Players|Sit out: Blue")
    assert values(table.game) == {"Red's score": 0}
    await table.restart()
    await taps(await table.device(), "Menu|Players|Return: Blue")
    assert values(table.game) == {"Red's score": 0, "Blue's score": 4}


async def test_a_saved_player_returns_under_another_name_if_theirs_was_taken():
    opening = begin("skirmish", players=("Ada", "cleo")).opening
    table = await Table.of(opening._replace(state=opening.state.replace(away=("Cleo",))))
    await taps(await table.device(), "Menu|Players|Return: Cleo 2")
    assert (table.game.table.players, table.game.sitting_out) == (("Ada", "cleo", "Cleo 2"), ())


async def test_lowering_and_raising_the_players_at_set_up_keeps_their_names():
    ui = await at("/new/free-table/preset-free-table/skirmish")
    await taps(ui, "Lower players|Raise players|Raise players")
    assert (await started(ui)).table.players == ("Red", "Blue", "Player 3")


async def test_for_each_player_says_first_what_each_will_have():
    position = begin("tower-defence", players=("Red", "Blue"))
    table, ui = await changing(position.play(do.StepCounter(key="gold", by=12)))
    await taps(ui, "Gold|For each player")
    assert "If you save: Each player has 62, as the table had." in shown(ui)
    await ui.tap("Save")
    assert values(table.game) == {"lives": 10, "Red's gold": 62, "Blue's gold": 62}


async def test_a_changed_start_moves_no_count():
    table, ui = await changing(begin("skirmish").play(do.StepCounter(key="score.p1", by=4)))
    await taps(ui, "Score|Raise start|Save")
    assert table.game.table.counters[0].start == 1
    assert values(table.game) == {"Red's score": 4, "Blue's score": 0}


async def test_a_lower_limit_names_the_count_that_it_would_move():
    _, ui = await changing(begin(EVERYTHING).play(do.StepCounter(key="lives", by=2)))
    await taps(ui, "Lives|Lower highest")
    assert "Lives goes from 12 to 11" in shown(ui)


async def test_a_limit_below_zero_is_shown_and_stepped_as_it_is():
    table, ui = await changing(begin("blank", counters=(Counter(name="Morale", least=-9),)))
    await ui.tap("Morale")
    assert ui.find("Set lowest, now -9")
    await taps(ui, "Raise lowest|Save")
    assert table.game.table.counters[0].least == -8


async def test_deleting_an_earlier_phase_stays_in_this_one():
    table, ui = await changing(begin("skirmish").play(do.NextPhase()))
    assert shown(ui).count("If you delete it") == 1
    assert "If you delete it: The game stands at Turn 1, Fight." in shown(ui)
    await ui.tap("Delete Move")
    assert table.game.when == "Turn 1, Shoot"


async def test_editing_a_status_names_its_units_first_and_undo_restores_them():
    position = begin("tower-defence", OGRE, statuses=(POISON,))
    table, ui = await changing(position.play(do.SetStatus(units=("u1",), status=POISON)))
    await taps(ui, "Poison|Raise damage a turn")
    assert "If you save: The status changes on Ogre #1 too." in shown(ui)
    assert "If you delete it: Poison comes off Ogre #1." in shown(ui)
    await taps(ui, "Save|Close|End turn 1")
    assert table.game.unit("u1").health == 3
    await taps(ui, "Undo|Undo")
    assert table.game == position.game


async def test_typing_a_unit_of_a_known_name_says_first_that_it_replaces_it():
    table = await Table.of(begin("tower-defence", roster=(OGRE,)).opening)
    ui = await table.device()
    await taps(ui, "Add units|Type a name")
    await type_in(ui, "Name", "ogre")
    assert "It replaces the table's Ogre" in shown(ui)


async def with_my_template(*statuses):
    """Return a device at set-up, with a template called Crypt that has these statuses."""
    ui = await at("/")
    mine = EVERYTHING.replace(name="Crypt", statuses=statuses)
    await ui.device.data_folder.library.save(Pack(name="Mine", scenarios={"crypt": mine}), "")
    await ui.browse_to("/new/free-table")
    return ui


def status_names(game):
    return [status.name for status in game.table.statuses]


async def test_an_added_status_joins_another_templates_own():
    ui = await with_my_template(POISON, HEX)
    await add_named(ui, "Add a status", "Webbed")
    await ui.tap("Crypt")
    assert status_names(await started(ui)) == ["Poison", "Hex", "Webbed"]


async def test_a_templates_own_statuses_stay_behind():
    ui = await with_my_template(POISON, HEX)
    await ui.tap("Crypt")
    await add_named(ui, "Add a status", "Webbed")
    await ui.tap("Skirmish")
    assert status_names(await started(ui)) == ["Webbed"]


async def test_an_added_status_that_stands_in_for_a_templates_is_named():
    ui = await with_my_template(POISON, HEX)
    await add_named(ui, "Add a status", "Poison")
    await ui.tap("Crypt")
    assert said(ui) == "This table has your own version of Poison."
    assert [(s.name, s.damage) for s in (await started(ui)).table.statuses] == [
        ("Poison", 0),
        ("Hex", 0),
    ]


async def test_a_template_with_no_room_for_an_added_status_is_refused_with_nothing_lost():
    ui = await with_my_template(*(Status(name=f"Curse {n}") for n in range(24)))
    await add_named(ui, "Add a status", "Webbed")
    await ui.tap("Crypt")
    assert "at most 24 statuses" in said(ui)
    assert status_names(await started(ui)) == ["Webbed"]


async def test_changes_to_a_template_wait_while_another_is_looked_at():
    ui = await at("/new/free-table")
    await add_named(ui, "Add a counter", "Mana")
    await taps(ui, "Raise players|Skirmish")
    assert "Your changes to Tower defence are kept" in said(ui)
    assert "Mana" not in shown(ui)
    ui = await restarted(ui)
    await ui.tap("Tower defence")
    table = (await started(ui)).table
    assert [counter.name for counter in table.counters] == ["Lives", "Gold", "Mana"]
    assert table.players == ("Player 1", "Player 2")


async def test_a_half_filled_counter_outlasts_its_dialog_and_a_restart():
    ui = await at("/new/free-table")
    await ui.tap("Add a counter")
    await type_in(ui, "Name", "Mana")
    # With a start above its highest, it cannot be added yet.
    await taps(ui, "Raise start|Raise highest|For each player|Close")
    ui = await restarted(ui)
    await ui.tap("Add a counter")
    assert fields(ui)["Name"].value == "Mana"
    await taps(ui, "Raise highest|Add|Add a counter")
    assert fields(ui)["Name"].value == ""
    await ui.tap("Close")
    mana = (await started(ui)).table.counters[-1]
    assert (mana.name, mana.start, mana.most, mana.each) == ("Mana", 1, 1, True)


async def test_a_half_edited_counter_can_be_discarded_and_is_no_other_counters_draft():
    table, ui = await changing(begin())
    await taps(ui, "Gold|Raise start|Close|Lives")
    assert ui.find("Set start, now 10")
    await taps(ui, "Close|Gold")
    assert ui.find("Set start, now 51")
    await taps(ui, "Discard this counter|Gold")
    assert ui.find("Set start, now 50")
    assert table.actions == []


@pytest.mark.parametrize("device", [{}, {"actor": "p1", "size": PHONE}], ids=["master", "player"])
@pytest.mark.parametrize(
    ("way_in", "opener", "number"),
    [("Add units", "Type a name", "bounty"), ("Ogre #1 Ogre|More", "New status", "countdown")],
)
async def test_a_half_filled_unit_or_status_outlasts_its_dialog(device, way_in, opener, number):
    table = await Table.of(begin("tower-defence", OGRE).opening)
    ui = await table.device(**device)
    await taps(ui, f"{way_in}|{opener}")
    await type_in(ui, "Name", "Bog")
    await taps(ui, f"Raise {number}|Close|{opener}")
    assert fields(ui)["Name"].value == "Bog"
    assert ui.find(f"Set {number}, now 1")
    await ui.tap("Add")
    (added,) = (*table.game.table.roster, *table.game.table.statuses)
    assert added.name == "Bog"
    assert not said(ui)
