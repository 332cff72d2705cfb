"""The free table's screens, with no browser."""

import pytest
from flet_charts import LineChart

from companion.games.free_table.content.table import Counter
from companion.session.open_game import DISPLAY
from tests.support.browser.drive import PHONE, SMALL, TABLET, UPRIGHT
from tests.support.controls import controls, type_in
from tests.support.forms import at, taps
from tests.support.free_table import EVERYTHING, GOBLIN, OGRE, TEMPLATES, begin, values
from tests.support.host_and_guests import shown
from tests.support.hurried import Table, double_tap, said
from tests.support.legibility import hard_to_read, too_small
from tests.support.monkey import BROKEN


async def playing(ui):
    """Return the state of the game that the device shows."""
    open_game = await ui.device.data_folder.game(ui.page.route.split("/")[-1])
    return open_game.state


@pytest.mark.parametrize("template", TEMPLATES)
async def test_every_template_is_ready_to_start(template):
    ui = await at(f"/new/free-table/preset-free-table/{template}")
    await ui.tap("Start game")
    assert (await playing(ui)).table.name == TEMPLATES[template].name


async def test_a_changed_table_is_kept_as_a_template_and_played_again():
    ui = await at("/")
    await taps(ui, "Play Free table|Start game|Menu|Change the table|Add a phase")
    await type_in(ui, "Name", "Upkeep")
    await taps(ui, "Save|Close|Menu|Keep as a template|Save")
    await ui.device.go("/new/free-table")
    await taps(ui, "My tower defence|Start game")
    assert (await playing(ui)).when == "Turn 1, Upkeep"


async def test_a_double_tap_on_minus_never_removes_the_unit_or_pays_twice():
    table = await Table.of(begin("tower-defence", GOBLIN).opening)
    ui = await table.device()
    await double_tap(ui, "Lower health of #1", "Remove #1")
    assert table.game.unit("u1").health == 0 and "−1" in shown(ui)
    await double_tap(ui, "Remove #1, +2 gold")
    assert (table.game.units, table.game.values) == ({}, {"gold": 52})


async def test_the_defences_statuses_are_offered_as_their_rules_have_them():
    table = await Table.of(begin("tower-defence", OGRE).opening)
    ui = await table.device()
    await taps(ui, "Ogre #1|Burn|Ogre #1|Knock-down")
    statuses = [(s.name, s.turns, s.damage) for s in table.game.unit("u1").statuses]
    assert statuses == [("Burn", 3, 1), ("Knock-down", 1, 0)]


async def test_marks_outlast_a_restart():
    table = await Table.of(begin("tower-defence", OGRE, OGRE).opening)
    await taps(await table.device(), "Ogre #1|Ogre #2")
    await table.restart()
    await taps(await table.device(), "Lower health of the marked")
    assert [unit.health for unit in table.game.units_in_order()] == [4, 4]


async def test_my_miniatures_come_first_and_a_player_never_sees_them():
    table = await Table.of(begin().opening)
    ui = await table.device()
    await ui.device.go("/miniatures")
    await taps(ui, "New brute")
    await type_in(ui, "Name", "Zed")
    await taps(ui, "Add")
    master = await table.device()
    player = await table.device("p1", PHONE)
    for device in (master, player):
        await device.tap("Add units")
    names = [master.name(button) for button in master.buttons()]
    assert names[names.index("Type a name") + 1].startswith("Zed")
    assert "Zed" not in shown(player) and not said(player)


@pytest.mark.parametrize("more", [{}, {"units": False, "abacus": False, "facing": True}])
async def test_the_fullest_table_can_be_read_at_every_size(more):
    names = [f"{n} " + "W" * 70 for n in range(12)]
    counters = tuple(Counter(name=name, start=999_999, each=n > 5) for n, name in enumerate(names))
    table = await Table.of(
        begin(EVERYTHING, players=tuple(names[:8]), counters=counters, **more).opening
    )
    devices = [{"size": size} for size in (*SMALL, UPRIGHT, TABLET)]
    for device in (*devices, {"actor": "p8", "size": PHONE}, {"actor": DISPLAY}):
        ui = await table.device(**device)
        screen = ui.page.controls[0]
        assert not [*too_small(screen), *hard_to_read(screen)], device
        assert not said(ui) and not any(words in shown(ui) for words in BROKEN), device
        await ui.close()


async def test_a_player_is_added_and_renamed_in_mid_game():
    table = await Table.of(begin("skirmish").opening)
    ui = await table.device()
    await taps(ui, "Menu|Players|Add a player")
    await type_in(ui, "Name", "Clio")
    await taps(ui, "Save|Rename Clio")
    await type_in(ui, "Name", "Cleo")
    await taps(ui, "Save|Close|Raise Cleo's score")
    assert values(table.game) == {"Red's score": 0, "Blue's score": 0, "Cleo's score": 1}


async def test_the_debrief_draws_a_counter_below_zero():
    table = await Table.of(begin("blank", counters=(Counter(name="Morale", least=-9),)).opening)
    ui = await table.device()
    await taps(ui, "Lower morale|Lower morale|Menu|Debrief")
    (chart,) = controls(ui.page.controls[0], LineChart)
    assert chart.min_y == -2


@pytest.mark.parametrize("size", SMALL)
async def test_three_players_scores_are_all_in_sight_on_a_small_phone(size):
    table = await Table.of(begin("skirmish", players=("Ada", "Ben", "Cleo")).opening)
    ui = await table.device(size=size)
    await taps(ui, "Raise Ada's score|Raise Cleo's score|Add units")
    assert table.game.values == {"score.p1": 1, "score.p3": 1}


async def test_a_new_player_is_never_given_a_name_that_is_taken():
    ui = await at("/new/free-table/preset-free-table/tower-defence")
    await taps(ui, "Raise players|Rename Player 2")
    await type_in(ui, "Name", "Player 3")
    await taps(ui, "Save|Raise players|Start game")
    assert (await playing(ui)).table.players == ("Player 1", "Player 3", "Player 4")
