"""House rules in the builder, and named markers at both defences' tables."""

import pytest

from companion.defence.markers import SetMarker
from companion.engine.errors import Refused
from companion.games import GAMES
from companion.games.four_phase.rules.actions import MoveOn
from companion.games.four_phase.screens.table.details import open_building, open_monster
from companion.games.point_buy.screens.table.details import open_creep, open_tower
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from companion.ui.table.seat import Seat
from tests.support import four_phase, point_buy
from tests.support.browser.drive import TABLET
from tests.support.controls import type_in
from tests.support.forms import fields, restarted, shown, taps
from tests.support.headless import Headless
from tests.support.house import HOUSE
from tests.support.saved_games import start
from tests.support.sheet import open_details
from tests.support.workshop import opened


async def test_a_weapon_a_status_and_a_name_are_defined_and_outlast_a_restart():
    _, key, ui = await opened(HOUSE, "/new/towers")
    await taps(ui, "Pistol|Rename Pistol")
    await type_in(ui, "This tower calls it", "Darts")
    await taps(ui, "Save|Define a weapon|Raise damage|Keep this weapon")
    assert ui.device.message.text == "A name cannot be empty."
    await type_in(ui, "Name of the weapon", "longbow")
    await ui.tap("Keep this weapon")
    assert "called longbow already" in ui.device.message.text
    await type_in(ui, "Name of the weapon", "Javelin")
    await taps(ui, "Keep this weapon|Define a status|Loses its turn")
    await type_in(ui, "Name of the status", "Pinned")
    await taps(ui, "Keep this status|Change Longbow|Raise cost|Keep this weapon")
    ui = await restarted(ui)
    await taps(ui, "Change Maul|Delete this weapon|Save tower")
    assert "Ranger changes too." in shown(ui)
    await ui.tap("Save anyway")
    pack = ui.device.data_folder.library.packs[key]
    new = pack.towers["new-tower"]
    assert [new.weapon(held).name for held in new.carried] == ["Darts", "Javelin"]
    assert (new.cost, pack.towers["ranger"].cost) == (10 + 5 + 10 + 10, 26)
    assert ([*pack.weapons], [*pack.statuses]) == (["longbow", "javelin"], ["webbed", "pinned"])


@pytest.mark.parametrize("what", ["weapon", "status"])
async def test_a_half_filled_definition_is_kept_until_it_is_used_or_discarded(what):
    *_, ui = await opened(HOUSE, "/new/towers")
    await ui.tap(f"Define a {what}")
    blank = shown(ui)
    await type_in(ui, f"Name of the {what}", "Net")
    await taps(ui, "Raise cost")
    entered = shown(ui)
    await ui.tap("Close")
    ui = await restarted(ui)
    await ui.tap(f"Define a {what}")
    notice = (f"Your {what} is as you left it.", "Discard")
    assert [words for words in shown(ui) if words not in notice] == entered
    await taps(ui, f"Discard this {what}|Define a {what}")
    assert shown(ui) == blank
    await type_in(ui, f"Name of the {what}", "Net")
    await taps(ui, f"Keep this {what}|Define a {what}")
    assert fields(ui)[f"Name of the {what}"].value == ""


async def test_a_half_filled_marker_is_kept_until_it_is_placed():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    game = await start(data_folder, point_buy_position())
    ui = await Headless().open(data_folder, f"/game/{game.id}", TABLET)
    await open_details(ui, 1)
    await taps(ui, "New marker|Raise countdown")
    await type_in(ui, "Name of the marker", "Hexed")
    await taps(ui, "Close|New marker|Place the marker")
    assert [(m.name, m.turns) for (m,) in game.state.markers.values()] == [("Hexed", 1)]
    await ui.tap("New marker")
    assert fields(ui)["Name of the marker"].value == ""


async def test_a_move_set_back_to_the_published_one_is_no_house_rule():
    _, key, ui = await opened(HOUSE, "/creeps/troll")
    await ui.tap("Lower move")
    assert '9 health, moves 7" (house rule)' in shown(ui)
    ui = await restarted(ui)
    await taps(ui, "Lower move|Save creep")
    assert ui.device.data_folder.library.packs[key].creeps["troll"].stated_move is None


def point_buy_position():
    return point_buy.fight(["pistol"], [""])


def four_phase_position():
    return four_phase.fight([four_phase.tower()], [four_phase.monster()])


def next_turn(at):
    """Play on to the next turn in either defence, and return the orders that this gives."""
    turn = at.game.turn
    if not hasattr(at.game, "step"):
        orders = at.play(point_buy.do.EndTurn()).orders
        at.play(point_buy.do.EndEnemyTurn())
        return orders
    while at.game.turn == turn:
        at.play(MoveOn())
    return at.orders


@pytest.mark.parametrize("position", [point_buy_position, four_phase_position])
def test_markers_count_down_and_give_orders(position):
    at = position()
    (unit,) = at.game.units.values()
    (tower,) = at.game.structures.values()
    called = at.game.called(unit)
    assert at.play(SetMarker(on=unit.id, name="Hexed", turns=2)).orders == [
        f"{called} is marked Hexed"
    ]
    at.play(SetMarker(on=tower.id, name="Blessed"))
    with pytest.raises(Refused, match="already"):
        at.play(SetMarker(on=tower.id, name=" blessed"))
    bare = {f"{called} has no markers", f"{called} is upright, with no markers"}
    assert bare.isdisjoint(next_turn(at))
    assert not bare.isdisjoint(next_turn(at))
    assert bare.isdisjoint(next_turn(at))
    at.play(SetMarker(on=tower.id, name="Blessed", turns=None))
    assert (at.orders, at.game.markers) == ([f"{tower.name} (A) has no markers"], {})


async def test_a_marker_is_remembered_for_the_next_game():
    records = MemoryRecords()

    async def details(position, show, among):
        data_folder = await DataFolder.open(GAMES, records)
        game = await start(data_folder, position())
        ui = await Headless().open(data_folder, f"/game/{game.id}", TABLET)
        (key,) = getattr(game.state, among)
        await ui.device.run(lambda: show(Seat(ui.device, game), key))
        return ui

    ui = await details(point_buy_position, open_creep, "units")
    await taps(ui, "New marker|Raise countdown|Raise countdown")
    await type_in(ui, "Name of the marker", "Hexed")
    await ui.tap("Place the marker")
    for where in (
        (point_buy_position, open_tower, "structures"),
        (four_phase_position, open_monster, "units"),
        (four_phase_position, open_building, "structures"),
    ):
        ui = await details(*where)
        await taps(ui, "Mark: Hexed, 2 turns|Raise turns of Hexed|Close")
        assert any("Hexed" in words and "3" in words for words in shown(ui))
