"""My miniatures takes a pasted list or a file."""

import pytest

from companion.exchange.formats import write
from companion.exchange.packs import write_pack
from companion.games import GAMES
from companion.ui.workshop.collections import shoebox
from tests.support.controls import type_in
from tests.support.forms import at, restarted, shown, taps
from tests.support.lists import ARMY, paste
from tests.support.shoebox import FOUR_PHASE, POINT_BUY, add, called, ids, packs
from tests.support.workshop import HIVE, pick_file


def box_of(ui):
    """Return each miniature's side, role and count, by its name."""
    box = shoebox(ui.device)
    return {
        box.miniature(key).name: (side, box.miniature(key).role, box.miniature(key).models)
        for side in ("defender", "monster")
        for key in box.ids(side)
    }


def counts(ui):
    return {name: models for name, (_, _, models) in box_of(ui).items()}


def sides(ui):
    return {name: side for name, (side, _, _) in box_of(ui).items()}


async def previewing(typed):
    ui = await at("/miniatures")
    await paste(ui, typed)
    return ui


async def test_each_line_becomes_a_miniature_of_both_defences_in_one_edit():
    ui = await previewing("2x Ice Wizard\n12x Goblin\n1x Red Dragon\n3x Goblin")
    await ui.tap("Add 3 miniatures")
    assert box_of(ui) == {
        "Ice Wizard": ("defender", "mage", 2),
        "Goblin": ("monster", "grunt", 15),
        "Red Dragon": ("monster", "boss", 1),
    }
    assert called(packs(ui)[FOUR_PHASE], "Ice Wizard").element == "ice"
    dragon = called(packs(ui)[POINT_BUY], "Red Dragon")
    assert dragon.colour == "red" and "dragon" in dragon.icon
    assert ui.device.dialogs == []
    await ui.tap("Undo import")
    assert packs(ui) == {}


async def test_a_roster_keeps_its_stats_its_links_and_its_notes():
    ui = await at("/miniatures")
    sheet = (
        "Name,Kind,Options,Models,Splitting,Note\n"
        "Goblin,creep,,12,,\n"
        "Blob,creep,splitting=2,2,Goblin,\n"
        "Slime,creep,armour,1,,\n"
        "Wizard,tower,pistol,1,,top shelf\n"
    )
    await pick_file(ui, "Import a file", "box.csv", sheet.encode())
    await ui.tap("Add 4 miniatures")
    pack = packs(ui)[POINT_BUY]
    assert called(pack, "Blob").splitting.units == (ids(pack)["Goblin"],) * 2
    assert (called(pack, "Slime").traits, called(pack, "Slime").broods) == (("armour",), {})
    assert (called(pack, "Wizard").weapons, called(pack, "Wizard").cost) == (("pistol",), 15)
    assert called(packs(ui)[FOUR_PHASE], "Wizard").note == "top shelf"
    assert counts(ui) == {"Wizard": 1, "Goblin": 12, "Blob": 2, "Slime": 1}


async def test_a_stated_price_is_kept_whatever_the_name_suggests():
    ui = await previewing("Creep List\nUnit : Value\nOgre : 1\nRat : 16")
    await ui.tap("Add 2 miniatures")
    pack = packs(ui)[POINT_BUY]
    assert (called(pack, "Ogre").value, called(pack, "Rat").value) == (1, 16)


async def test_the_same_list_again_adds_nothing_unless_asked():
    ui = await previewing("4x Orc\n2x Archer")
    await ui.tap("Add 2 miniatures")
    await paste(ui, "4x Orc\n2x Archer")
    assert "Already in your box: stays 4" in shown(ui)
    assert "Nothing to add" in shown(ui)
    await ui.tap("Add to my count")
    assert "Already in your box: 4 becomes 8" in shown(ui)
    await ui.tap("Recount 2 miniatures")
    assert counts(ui) == {"Orc": 8, "Archer": 4}


async def test_a_namesake_takes_the_lists_count_and_keeps_its_role():
    ui = await at("/miniatures")
    await add(ui, "archer", "Orc", 3)
    await paste(ui, "7x orc\n2x Wolf")
    await ui.tap("Add 1 and recount 1")
    assert box_of(ui) == {"Orc": ("defender", "archer", 7), "Wolf": ("monster", "runner", 2)}
    await ui.tap("Undo import")
    assert counts(ui) == {"Orc": 3}


async def test_undoing_an_earlier_import_leaves_what_a_later_one_added():
    ui = await previewing("4x Orc")
    await ui.tap("Add 1 miniature")
    await paste(ui, "3x Orc")
    await taps(ui, "Add to my count|Recount 1|Recent changes|Undo: Added Orc")
    assert counts(ui) == {"Orc": 3}


async def test_an_army_of_one_side_is_split_on_request():
    ui = await previewing(ARMY)
    await taps(ui, "Split them|Keep units whole|Add 3 miniatures")
    assert sides(ui) == {
        "Belfry Captain": "defender",
        "Frost Wizard": "defender",
        "Rope Guard": "monster",
    }
    assert counts(ui)["Rope Guard"] == 20


async def test_a_large_unit_makes_up_the_defenders_and_no_model_is_counted_twice():
    ui = await previewing(ARMY)
    await ui.tap("Split them")
    assert "17 to attack, and 3 to defend as Rope Guard Sentry" in shown(ui)
    await ui.tap("Add 4 miniatures")
    expected = {"Belfry Captain": 1, "Frost Wizard": 1, "Rope Guard Sentry": 3, "Rope Guard": 17}
    assert counts(ui) == expected
    assert sides(ui)["Rope Guard Sentry"] == "defender"
    await paste(ui, ARMY)
    assert "Nothing to add" in shown(ui)


async def test_a_first_line_that_is_taken_for_a_title_is_in_sight():
    ui = await previewing("Red Dragon\n12x Goblin\n3x Troll")
    assert "Taken for the title · row 1" in shown(ui)
    await taps(ui, "Red Dragon|Keep|Add 3 miniatures")
    assert "Red Dragon" in counts(ui)


async def test_the_column_of_counts_is_asked_for_if_none_is_known():
    ui = await previewing("Unit,Primed,In all\nOrc,2,10\nWolf,0,5")
    assert "Which column says how many you own?" in shown(ui)
    await taps(ui, "In all|Add 2 miniatures")
    assert counts(ui) == {"Orc": 10, "Wolf": 5}


async def test_a_second_army_of_unknown_names_takes_the_side_that_the_box_lacks():
    ui = await at("/miniatures")
    await add(ui, "grunt", "Orc", 12)
    await paste(ui, "2x Xyzzy\n3x Plugh")
    assert "Split them into two sides" not in shown(ui)
    await ui.tap("Add 2 miniatures")
    assert sides(ui) == {"Orc": "monster", "Xyzzy": "defender", "Plugh": "defender"}


async def test_a_line_is_renamed_recounted_and_given_a_side_and_a_role():
    ui = await previewing("4x Orc\n2x Wolf")
    await ui.tap("Orc")
    await type_in(ui, "Name", "Orc Boy")
    await taps(ui, "Raise how many|Defender|Cannon|Keep|Wolf|Leave out|Add 1 miniature")
    assert box_of(ui) == {"Orc Boy": ("defender", "cannon", 5)}


async def test_correcting_one_line_moves_no_other():
    ui = await previewing("2x Xyzzy\n9x Plugh\n1x Zork")
    await taps(ui, "Zork|Leave out|Xyzzy|Defender|Keep|Add 2 miniatures")
    assert sides(ui) == {"Xyzzy": "defender", "Plugh": "monster"}


async def test_several_lines_take_one_role():
    ui = await previewing("4x Orc\n2x Wolf\n1x Archer\n3x Orc")
    await taps(ui, "Change several|Orc|Archer|Change 2 lines|Sneak|Keep|Add 3 miniatures")
    assert box_of(ui) == {
        "Orc": ("monster", "sneak", 7),
        "Wolf": ("monster", "runner", 2),
        "Archer": ("monster", "sneak", 1),
    }


async def test_a_line_that_was_passed_over_can_be_kept():
    ui = await previewing(ARMY)
    await ui.tap("17 lines passed over")
    assert "Taken for the title · line 1" in shown(ui)
    await ui.tap("Dawn Watch")
    await type_in(ui, "Name", "Watch Tower")
    await taps(ui, "Keep|Add 4 miniatures")
    assert "Watch Tower" in counts(ui)


@pytest.mark.parametrize(("answer", "models"), [("How many I own", 4), ("Its price", None)])
async def test_a_bare_number_is_what_the_user_says(answer, models):
    ui = await previewing("Fen Lurker;4\nSalt Golem;1")
    assert not any(ui.name(button).startswith("Add") for button in ui.buttons())
    await taps(ui, f"{answer}|Add 2 miniatures")
    assert counts(ui)["Fen Lurker"] == models


@pytest.mark.parametrize("interruption", ["close", "reconnect", "restart"])
async def test_corrections_outlast_an_interruption(interruption):
    ui = await previewing("4x Orc\n2x Wolf")
    await taps(ui, "Orc|Raise how many|Boss|Keep|Wolf|Leave out")
    if interruption == "close":
        await taps(ui, "Close|Preview")
    elif interruption == "reconnect":
        await ui.reconnect()
    else:
        ui = await restarted(ui)
        await taps(ui, "Paste a list|Preview")
    await ui.tap("Add 1 miniature")
    assert box_of(ui) == {"Orc": ("monster", "boss", 5)}
    await paste(ui, "4x Orc\n2x Wolf")
    assert ui.find("Add 1 and recount 1"), "the corrections went with the import"


async def test_a_long_list_is_shown_a_page_at_a_time():
    ui = await previewing("\n".join(f"2x Orc of clan {number}th" for number in range(2000)))
    assert "1 to 20 of 2,000" in shown(ui) and len(list(ui.buttons())) < 30
    await ui.tap("Next lines")
    assert "Orc of clan 20th" in shown(ui) and ui.find("Add 2000 miniatures")


async def test_a_pack_is_sent_to_the_workshop():
    ui = await at("/miniatures")
    await pick_file(ui, "Import a file", "hive.toml", write_pack(HIVE).encode())
    assert "Import it in the workshop" in ui.device.message.text and packs(ui) == {}


@pytest.mark.parametrize(("key", "extension"), [(POINT_BUY, "csv"), (FOUR_PHASE, "xlsx")])
async def test_an_exported_box_comes_back_as_the_same_miniatures(key, extension):
    first = await previewing("2x Ice Wizard\n12x Skeleton\n1x Necromancer")
    await first.tap("Add 3 miniatures")
    exported = packs(first)[key]
    ui = await at("/miniatures")
    await pick_file(ui, "Import a file", f"box.{extension}", write(GAMES, exported, extension))
    await ui.tap("Add 3 miniatures")
    assert (sides(ui), counts(ui)) == (sides(first), counts(first))
    assert described(packs(ui)[key]) == described(exported)


def described(pack):
    return {item.name: (item.price, item.facts, item.appearance) for item in pack.items()}


async def test_a_trap_is_shown_as_no_miniature():
    ui = await previewing("Name,Kind,Price,Toughness,Wounds\nPit,trap,15,,\nOrc,monster,,4,3")
    assert "Taken for a trap, which cannot be added here · row 2" in shown(ui)
    await ui.tap("Add 1 miniature")
    orc = called(packs(ui)[FOUR_PHASE], "Orc")
    assert orc.wounds == 3 and "orc" in orc.icon
