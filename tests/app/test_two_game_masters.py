"""Two devices at one library. Neither's change is lost in silence, and both show it as it is."""

import asyncio

import pytest

from companion.exchange.presets import presets
from companion.games import GAMES
from tests.app.test_my_miniatures import KEYS, add, filled, library, rats
from tests.support.browser.drive import TABLET
from tests.support.controls import type_in
from tests.support.flaky_records import FlakyRecords
from tests.support.forms import at, shown, started, taps
from tests.support.headless import Headless
from tests.support.workshop import HIVE, opened


async def beside(ui, route=None):
    """Open a second device on the same data, at the same address unless another is given."""
    return await Headless().open(ui.device.data_folder, route or ui.page.route, TABLET)


async def both(pack, place):
    """Return two devices at one place in a collection, and a function that reads it."""
    data_folder, key, first = await opened(pack, place)
    return first, await beside(first), lambda: data_folder.library.packs[key]


@pytest.mark.parametrize(("game", "kind"), [("Point-Buy", "creep"), ("Four-Phase", "monster")])
async def test_an_open_editor_does_not_take_back_a_count(game, kind):
    tablet = await filled()
    phone = await beside(tablet)
    await taps(tablet, f"Giant Rats|Refine in {game}")
    await type_in(tablet, "Name", "Plague Rats")
    await phone.tap("Raise Giant Rats owned")
    await tablet.tap(f"Save {kind}")
    assert [(p.name, p.models) for p in rats(tablet)] == [("Plague Rats", 6)] * 2
    assert not tablet.device.message


async def test_two_changes_to_one_scenario_both_stand():
    key = next(iter(HIVE.scenarios))
    first, second, pack = await both(HIVE, f"/scenarios/{key}")
    await taps(first, "Raise lives|Once, after each wave|Save scenario")
    await taps(second, "Only when the hit does damage|Save scenario")
    saved = pack().scenarios[key]
    assert saved.lives == HIVE.scenarios[key].lives + 1
    assert (saved.rules.income, saved.rules.statuses) == ("wave", "damage")


async def test_two_changes_to_one_faction_both_stand():
    first, second, pack = await both(presets(GAMES)["township"], "/factions/light")
    await type_in(first, "Faction", "Dawn")
    await type_in(second, "Spellcaster", "Seer")
    for ui in (first, second):
        await ui.tap("Save faction")
    saved = pack().factions["light"]
    assert (saved.name, saved.unit("spellcaster").name) == ("Dawn", "Seer")


async def test_where_both_change_one_thing_the_later_is_told_and_can_undo():
    first, second, pack = await both(HIVE, "/towers/trooper")
    await first.tap("Poison +10")
    await second.tap("Burn +10")
    for ui in (first, second):
        await ui.tap("Save tower")
    assert [status.adjective for status in pack().towers["trooper"].inflicts] == ["burning"]
    assert "changed on another device" in second.device.message.text
    await second.tap("Undo")
    assert [status.adjective for status in pack().towers["trooper"].inflicts] == ["poisoned"]


async def test_of_two_saves_in_one_instant_the_second_is_refused_and_not_the_first_lost():
    tablet = await at("/miniatures", records=FlakyRecords())
    await add(tablet, "grunt", "Imp", 4)
    await add(tablet, "runner", "Rat", 4)
    phone = await beside(tablet)
    await asyncio.gather(
        tablet.click(tablet.find("Raise Imp owned")), phone.click(phone.find("Raise Rat owned"))
    )
    assert [p.models for p in rats(phone)] == [5, 4] * 2
    assert "Try again" in phone.device.message.text
    await phone.tap("Raise Rat owned")
    assert [p.models for p in rats(phone)] == [5, 5] * 2


async def test_a_second_screen_follows_the_library():
    tablet = await filled()
    phone = await beside(tablet)
    await phone.tap("Elf")
    await taps(tablet, "Raise Giant Rats owned|Elf|Delete")
    assert "6" in shown(phone) and "Elf" not in shown(phone) and not phone.device.dialogs


async def test_a_second_screen_is_told_of_a_deleted_collection(caplog):
    tablet = await filled()
    phone = await beside(tablet)
    for ui in (tablet, phone):
        await ui.browse_to(f"/workshop/{KEYS[0]}")
    await taps(tablet, "Import, export and more|Delete this collection|Delete anyway")
    assert phone.device.message.text == "That collection is not in the library."
    assert not caplog.records


async def test_a_restore_shows_on_a_second_screen_and_leaves_a_game_in_play_alone(caplog):
    table = await at("/new/point-buy")
    await started(table)
    await table.tap("Buy Archer")
    data_folder = table.device.data_folder
    other = await filled()
    earlier = await data_folder.backup()
    await table.tap("Undo")
    await other.browse_to("/new/township")
    await started(other)
    home = await beside(table, "/")
    box = await beside(table, "/miniatures")
    before = shown(table)

    assert not (await data_folder.restore_backup(earlier)).games
    done = await data_folder.restore_backup(await other.device.data_folder.backup())
    await home.settle()
    (name,) = (game.name for game in other.device.data_folder.games())
    assert name in shown(home) and "Giant Rats" in shown(box) and shown(table) == before

    await home.tap("Continue")
    await data_folder.undo_restore(done)
    await home.settle()
    assert "Giant Rats" not in shown(box) and not library(box).packs
    await taps(home, "Dice: we roll")
    assert "deleted" in home.device.message.text
    await table.tap("Redo")
    assert not caplog.records
