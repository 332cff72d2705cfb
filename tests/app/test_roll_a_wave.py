"""The wave roller, at both of its addresses."""

from pathlib import Path

import pytest

from companion.engine.content import editing
from companion.games.four_phase.content.scenario import Pack as FourPhasePack
from companion.games.point_buy.content.scenario import Pack
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import PHONE, TABLET
from tests.support.forms import at, restarted, shown, started, taps
from tests.support.point_buy import creep, tower

BOX = Pack(
    name="Box",
    towers={"gun": tower("pistol", "Gun")},
    creeps={"rat": creep("", "Rat").replace(models=5)},
)


def cards(ui):
    """Return each card's name, place and tick, without its figures."""
    names = [ui.name(button).strip() for button in ui.buttons()]
    return [name.partition(":")[0] for name in names if ", number " in name]


async def with_the_box():
    ui = await at("/")
    key = await ui.device.data_folder.library.save(BOX)
    await ui.tap("Roll a wave")
    return ui, key


@pytest.mark.parametrize(("names", "power"), [("Roll a wave", 3), ("Roll a wave|Four-Phase", 4)])
async def test_two_taps_give_a_wave_for_either_defence(names, power):
    await taps(ui := await at("/"), names)
    assert cards(ui)
    assert any(words.startswith(f"Power {power} · 0 of {len(cards(ui))} ") for words in shown(ui))


async def test_an_own_collection_comes_first_and_its_waves_fit_it():
    ui, key = await with_the_box()
    assert cards(ui) == ["Rat, number 1", "Rat, number 2", "Rat, number 3"]
    await ui.tap("Next wave")
    assert len(cards(ui)) == 5
    assert "These creeps cannot make power 6, so the wave is 5 of 6." in shown(ui)
    await ui.browse_to(f"/new/point-buy/{key}")
    assert (await started(ui)).rules.miniatures == "fit"


async def test_ticks_and_earlier_waves_outlast_a_restart_and_the_other_defence():
    ui, _ = await with_the_box()
    await taps(ui, "Rat, number 2|Next wave|Rat, number 5|Four-Phase|Next wave")
    other = shown(ui)
    ui = await restarted(ui)
    assert shown(ui) == other
    await ui.tap("Point-Buy")
    assert cards(ui)[3:] == ["Rat, number 4", "Rat, number 5, placed"]
    await ui.tap("Wave 1")
    assert cards(ui) == ["Rat, number 1", "Rat, number 2, placed", "Rat, number 3"]
    await ui.tap("Next wave")
    assert cards(ui)[4] == "Rat, number 5, placed"


async def test_the_chosen_collection_and_scale_are_remembered():
    ui, _ = await with_the_box()
    await taps(ui, "Change the collection|Hive Breach|Raise wave strength")
    assert {"Hive Breach", "Wave 2 will have power 8"} <= {*shown(await restarted(ui))}


@pytest.mark.parametrize("name", ["Start again", "Roll again"])
async def test_what_loses_ticks_can_be_undone(name):
    ui, _ = await with_the_box()
    await taps(ui, "Next wave|Rat, number 1")
    before = shown(ui)
    await ui.tap(name)
    assert cards(ui)[0] == "Rat, number 1"
    await ui.tap("Undo")
    assert shown(ui) == before


async def test_a_deleted_profile_leaves_its_waves_and_a_deleted_collection_gives_way():
    ui, key = await with_the_box()
    library = ui.device.data_folder.library
    await library.save(
        editing.put(editing.delete(BOX, "creeps", "rat"), "creeps", "bat", creep("", "Bat")), key
    )
    ui = await restarted(ui)
    assert not cards(ui)
    await ui.tap("Roll again")
    assert cards(ui)[0] == "Bat, number 1"
    await ui.device.data_folder.library.delete(key)
    assert cards(await restarted(ui))


LAIR = FourPhasePack(
    name="Lair",
    towers={"bow": {"name": "Bow"}},
    monsters={
        "imp": {"name": "Imp", "wounds": 2, "move": 8, "gold": 5, "elements": {"fire": 2}},
        "ogre": {"name": "Ogre", "power": 9},
    },
)


async def in_the_workshop(pack):
    ui = await at("/")
    key = await ui.device.data_folder.library.save(pack)
    await ui.browse_to(f"/workshop/{key}")
    await ui.tap("Roll waves")
    return ui


async def test_a_creep_can_be_played_from_its_card():
    # 1 for the creep, and 1 each for Fast and Armour.
    ui = await in_the_workshop(Pack(name="Box", creeps={"rat": creep("fast armour", "Rat")}))
    card = " ".join(ui.name(ui.find("Rat, number 1")).split())
    assert card == 'Rat, number 1: Rat 1 Health 12" Move 3 Bounty Armour'


async def test_a_monster_can_be_played_from_its_card():
    ui = await in_the_workshop(LAIR)
    card = " ".join(ui.name(ui.find("Imp, number 1")).split())
    assert card == (
        'Imp, number 1: Imp 2 Wounds 8" Move 5 Gold'
        " Defence 3 · Toughness 3 · Strength 3 · Resistance 2 Fire +2"
    )
    assert "4 × Imp" in shown(ui)
    assert any('"Fire +2" has 2 more toughness against' in words for words in shown(ui))


async def test_monsters_are_swapped_kept_moved_and_played():
    ui = await in_the_workshop(LAIR)
    await taps(ui, "Arrange|Swap: Imp, place 1|Ogre|Keep: Ogre|Send later: Ogre")
    assert "With the monsters that you kept or swapped, the wave is 8 over power 4." in shown(ui)
    await taps(ui, "A set power|Roll again")  # power 10
    assert cards(ui) == ["Imp, number 1", "Ogre, number 2"]
    await ui.tap("Play this wave")
    game = await ui.device.data_folder.game(ui.page.route.removeprefix("/game/"))
    assert [monster.profile for monster in game.state.monsters.values()] == ["imp", "ogre"]


async def test_monsters_have_a_table_for_real_dice_and_a_sheet_to_print():
    ui = await in_the_workshop(LAIR)
    await ui.tap("Table for real dice")
    assert {"Roll with a d6", "1–3", "4–6"} <= set(shown(ui))
    assert any("Roll a d6 for each monster" in words for words in shown(ui))
    await taps(ui, "Close|Print")
    assert ui.find("Download PDF")


async def test_settings_and_kept_creeps_outlast_a_restart_and_show_at_both_addresses():
    ui = await in_the_workshop(LAIR)
    await taps(ui, "Raise wave strength|Fit the|Pick monsters|Ogre|Done|Arrange|Keep: Imp, place 2")
    before = shown(ui)
    ui = await restarted(ui)
    await ui.tap("Arrange")
    assert shown(ui) == before
    await ui.browse_to("/roll")
    await ui.tap("Arrange")
    assert shown(ui) == before


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_the_tools_show_on_request(size):
    ui = await at("/roll", size)
    assert "Swap" not in shown(ui)
    await ui.tap("Arrange")
    assert "Swap" in shown(ui)


async def test_with_nothing_to_roll_the_roller_says_why():
    ui = await in_the_workshop(Pack(name="Empty"))
    await ui.tap("Roll again")
    assert "There is no creep with a miniature to roll a wave from." in shown(ui)
    ui = await in_the_workshop(BOX)
    await taps(ui, "Pick creeps|Pick none|Done|Next wave")
    assert "Pick at least one creep to roll a wave from." in shown(ui)
    assert len(cards(ui)) == 3


async def test_the_free_table_arranges_a_wave_with_the_same_cards():
    ui = await at("/new/free-table")
    await ui.device.data_folder.library.save(LAIR)
    await started(ui)
    await taps(ui, "Roll a wave|Change the collection|Lair|Arrange|Swap: Imp, place 3|Ogre")
    await taps(ui, "Send sooner: Ogre|Into the queue")
    game = await ui.device.data_folder.game(ui.page.route.removeprefix("/game/"))
    assert [unit.name for unit in game.state.queue] == ["Imp", "Ogre", "Imp"]


STORED = Path(__file__).parents[1] / "fixtures/drafts-2/drafts.json"


async def with_stored_drafts(route, drafts=None):
    records = MemoryRecords()
    await records.replace("drafts.json", drafts or STORED.read_bytes())
    return await at(route, records=records)


async def test_a_stored_run_opens_where_it_was_left():
    ui = await with_stored_drafts("/roll")
    assert cards(ui) == ["Bloater, number 1, placed", "Egg Sac, number 2", "Bloater, number 3"]
    await ui.tap("Next wave")
    assert "Power 9 · 0 of 4 creeps placed" in shown(ui)
    await ui.tap("Four-Phase")
    assert cards(ui) == ["Frost Troll, number 1", "Goblin, number 2", "Harpy, number 3"]
    assert "Wave 3 will have power 15" in shown(ui)


async def test_a_stored_workshop_draft_joins_its_collections_run_once():
    ui = await with_stored_drafts("/workshop/preset-hive-breach/roll")
    for _ in range(2):
        await ui.tap("Arrange")
        assert cards(ui) == ["Skitterer, number 1", "Rime Crawler, number 2", "Larva, number 3"]
        assert {
            "Power 8 · 0 of 3 creeps placed",
            "13 of 14 picked",
            "chosen: Fit the miniatures owned",
            "chosen: Keep: Larva, place 3",
            "Wave 4 will have power 16",
        } <= set(shown(ui))
        names = [ui.name(button) for button in ui.buttons()]
        assert [name[:6] for name in names if name.startswith("Wave ")] == [
            "Wave 3",
            "Wave 2",
            "Wave 2",
            "Wave 1",
        ]
        ui = await restarted(ui)
    await ui.tap("Wave 2 2 × Bloater")
    assert cards(ui)[0] == "Bloater, number 1, placed"


async def test_stored_workshop_drafts_keep_a_set_power_a_swap_and_a_wave_number():
    ui = await with_stored_drafts("/workshop/preset-commissar/roll")
    assert ui.find("Set power, now 11")
    # 16 + 1 + 4 + 1 + 1 is 23.
    assert "With the creeps that you kept or swapped, the wave is 12 over power 11." in shown(ui)
    await ui.browse_to("/workshop/preset-greenskin-tide/roll")
    assert ui.find("Set wave number, now 3")
    assert "Power 9 · 0 of 0 creeps placed" in shown(ui)


async def test_a_damaged_workshop_draft_costs_no_other_wave():
    damaged = STORED.read_bytes().replace(b'"settings.scale": 4', b'"settings.scale": "four"')
    ui = await with_stored_drafts("/workshop/preset-hive-breach/roll", damaged)
    assert "The earlier waves cannot be read, so this starts afresh." in shown(ui)
    assert cards(ui)[0] == "Bloater, number 1, placed"
