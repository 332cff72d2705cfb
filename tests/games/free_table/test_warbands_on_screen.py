"""Warbands on the table, on joined devices, at set-up and in the workshop, with no browser."""

import pytest

from companion.games.free_table.content.table import Pack
from companion.games.free_table.rules import actions as do
from companion.session.open_game import DISPLAY
from tests.support.browser.drive import PHONE, SMALL, TABLET
from tests.support.controls import type_in
from tests.support.forms import at, restarted, started, taps
from tests.support.free_table import GOBLIN, OGRE, POISON, TEMPLATES, begin, skirmish, values
from tests.support.headless import words
from tests.support.host_and_guests import shown
from tests.support.hurried import Table, double_tap, said
from tests.support.legibility import hard_to_read, too_small


def warbands(game):
    """Return the names of each player's units, by the player's name."""
    return {
        name: [unit.kind.name for unit in game.units_of(player)]
        for player, name in game.players.items()
    }


async def with_two_kept_warbands(route):
    """Return a device with Ada's Ogre in one template, and Ben's Goblins in another."""
    ui = await at("/")
    for name, units in (("Ada", [OGRE]), ("Ben", [GOBLIN, GOBLIN])):
        table = TEMPLATES["blank"].replace(name=f"Kept by {name}", players=(name,), units=True)
        pack = Pack(name=name, scenarios={"kept": table.with_warband(1, units)})
        await ui.device.data_folder.library.save(pack, name.lower())
    await ui.browse_to(route)
    return ui


async def test_a_double_tap_activates_once_and_the_banner_counts_who_is_left():
    table = await Table.of(skirmish().opening)
    ui = await table.device(size=PHONE)
    await double_tap(ui, "Activate #1")
    assert table.game.unit("u1").activated
    assert "To activate: Red 3, Blue 4" in shown(ui)
    await ui.tap("Activate #1")
    assert not table.game.unit("u1").activated


async def test_damage_takes_a_number_in_two_taps_and_a_double_tap_deals_it_once():
    table = await Table.of(skirmish().opening)
    ui = await table.device(size=PHONE)
    await ui.tap("Damage #6")
    await double_tap(ui, "3 damage")
    assert (table.game.unit("u6").health, ui.device.dialogs) == (4, [])
    await taps(ui, "Damage #6|Heal|Heal 2")
    assert table.game.unit("u6").health == 6


async def test_a_plain_table_damages_its_marked_units_by_any_number():
    table = await Table.of(begin("tower-defence", OGRE.replace(health=40), OGRE).opening)
    ui = await table.device()
    assert not [name for name in map(ui.name, ui.buttons()) if name.startswith(("Activ", "Damage"))]
    await taps(ui, "Ogre #1|Ogre #2|Damage the marked|Another number|2|5|Set to 25")
    assert [unit.health for unit in table.game.units_in_order()] == [15, 0]
    assert not ui.device.dialogs


async def test_a_phone_activates_its_own_and_damages_the_enemy_and_the_display_follows():
    table = await Table.of(skirmish().opening)
    phone = await table.device("p2", PHONE)
    display = await table.device(DISPLAY)
    await phone.tap("Activate #1")
    assert said(phone) == "Toll Captain #1 is Red's."
    assert "Activated" not in shown(display)
    await taps(phone, "Activate #5|Damage #1|2 damage")
    await display.settle()
    assert (table.game.unit("u1").health, table.game.unit("u5").activated) == (4, True)
    assert all(word in shown(display) for word in ("Red", "Blue", "Activated"))


async def test_a_crowded_display_has_no_other_word_for_activated():
    at = skirmish()
    at.play(do.AddUnits(units=(OGRE,) * 20, owner="p1"), do.Activate(units=("u1",)))
    table = await Table.of(at.play(do.SetStatus(units=("u1",), status=POISON)).opening)
    display = await table.device(DISPLAY, PHONE)
    assert "Activated" in shown(display)
    assert "Done" not in words(display.page.controls[0])


async def test_giving_a_unit_its_first_owner_shows_the_name_on_its_card():
    table = await Table.of(begin("tower-defence", OGRE, players=("Ada", "Ben")).opening)
    ui = await table.device(size=PHONE)
    await taps(ui, "Ogre #1|More|Owner: Ben|Close")
    assert "Ben's" in ui.name(ui.find("Ogre #1"))


async def test_a_unit_is_given_a_stat_line_in_mid_game_and_that_is_undone():
    table = await Table.of(begin("tower-defence", OGRE).opening)
    ui = await table.device(size=PHONE)
    await taps(ui, "Ogre #1|More|Change this unit")
    await type_in(ui, "Stat line", "M6 F2+")
    await taps(ui, "Save|Close")
    assert "M6 F2+" in ui.name(ui.find("Ogre #1"))
    await table.restart()
    assert table.game.unit("u1").kind.stats == "M6 F2+"
    await taps(await table.device(), "Undo")
    assert table.game.unit("u1").kind == OGRE


async def test_a_games_units_are_kept_as_a_template_and_begin_the_next_at_full_health():
    position = skirmish().play(
        do.StepUnits(units=("u1",), stat="health", by=-4), do.Remove(units=("u5",))
    )
    table = await Table.of(position.opening)
    ui = await table.device()
    await taps(ui, "Add units|Owner: Blue|Type a name")
    await type_in(ui, "Name", "Heron")
    await type_in(ui, "Stat line", "M9 F5+")
    await taps(ui, "Add|Menu|Keep as a template")
    assert "Keep its 9 units" in shown(ui)
    await ui.tap("Save")
    await ui.device.go("/new/free-table")
    await ui.tap("My skirmish")
    game = await started(ui)
    assert warbands(game)["Blue"] == [*warbands(skirmish().game)["Blue"], "Heron"]
    assert (game.unit("u1").health, game.unit("u9").kind.stats) == (6, "M9 F5+")


async def test_a_game_with_too_many_units_to_keep_is_kept_without_them():
    position = skirmish().play(do.AddUnits(units=(GOBLIN,) * 101))
    ui = await (await Table.of(position.opening)).device()
    await taps(ui, "Menu|Keep as a template|Save")
    assert "at most 100 units" in said(ui)
    await taps(ui, "Keep its 109 units|Save")
    (pack,) = ui.device.data_folder.library.packs.values()
    assert [(table.name, table.warbands) for table in pack.scenarios.values()] == [
        ("My skirmish", ())
    ]


async def test_two_people_bring_their_own_warbands_at_set_up():
    ui = await with_two_kept_warbands("/new/free-table/preset-free-table/skirmish")
    await taps(ui, "Red's warband|Bring a warband|Ada's warband|Close")
    await taps(ui, "Blue's warband|Bring a warband|Ben's warband|Close")
    game = await started(await restarted(ui))
    assert warbands(game) == {"Red": ["Ogre"], "Blue": ["Goblin", "Goblin"]}


async def test_a_first_warband_and_activations_are_added_at_set_up():
    ui = await at("/new/free-table/preset-free-table/tower-defence")
    await taps(ui, "Activations|Player 1's warband|Add units|Raise how many|Type a name")
    await type_in(ui, "Name", "Scout")
    await taps(ui, "Add|Close")
    game = await started(await restarted(ui))
    assert (warbands(game), game.table.activations) == ({"Player 1": ["Scout", "Scout"]}, True)


async def test_the_last_warband_and_activations_are_taken_away_at_set_up():
    ui = await with_two_kept_warbands("/new/free-table/ada/kept")
    await taps(ui, "Ada's warband|Ogre|Delete|Close")
    assert not (await started(ui)).units
    await ui.browse_to("/new/free-table/preset-free-table/skirmish")
    await ui.tap("Activations")
    assert not (await started(ui)).table.activations


async def test_a_counter_is_set_to_refill_in_mid_game():
    table = await Table.of(begin("tower-defence").opening)
    ui = await table.device()
    await taps(ui, "Lower lives|Menu|Change the table|Lives|Refills each turn|Save|Close")
    assert values(table.game)["lives"] == 9
    await ui.tap("End turn 1")
    assert values(table.game)["lives"] == 10


async def test_a_warband_is_brought_in_mid_game():
    ui = await with_two_kept_warbands("/new/free-table/ada/kept")
    await taps(ui, "Start game|Menu|Players|Add a player")
    await type_in(ui, "Name", "Ben")
    await taps(ui, "Save|Close|Add units|Owner: Ben|Bring a warband|Ben's warband")
    open_game = await ui.device.data_folder.game(ui.page.route.removeprefix("/game/"))
    assert warbands(open_game.state) == {"Ada": ["Ogre"], "Ben": ["Goblin", "Goblin"]}
    assert not ui.device.dialogs


async def test_one_of_two_like_units_is_edited_in_the_workshop():
    ui = await with_two_kept_warbands("/workshop/ben/scenarios/kept")
    await taps(ui, "Ben's warband|Goblin")
    await type_in(ui, "Stat line", "M7")
    await taps(ui, "Raise health|Save|Close|Save")
    units = ui.device.data_folder.library.packs["ben"].scenarios["kept"].warband(1)
    assert [(unit.stats, unit.health) for unit in units] == [("M7", 2), ("", 1)]


@pytest.mark.parametrize("size", [*SMALL, TABLET])
async def test_twenty_units_with_long_owners_and_stat_lines_can_be_read(size):
    wordy = OGRE.replace(stats="W" * 80, levels=(2,))
    position = skirmish(players=("W" * 80, "W" * 79 + "M"))
    table = await Table.of(position.play(do.AddUnits(units=(wordy,) * 12, owner="p2")).opening)
    ui = await table.device(size=size)
    await taps(ui, "Activate #20|Ogre #19")
    screen = ui.page.controls[0]
    assert not [*too_small(screen), *hard_to_read(screen)]
    assert table.game.unit("u20").activated
