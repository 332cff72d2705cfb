"""The workshop's preview of a roster takes corrections line by line."""

import pytest

from tests.support.controls import type_in
from tests.support.forms import at, shown, taps
from tests.support.lists import paste
from tests.support.shoebox import packs
from tests.support.workshop import HIVE, opened

ODD_ROW = "Name,Traits,Models\nOrc,armour,4\nCrab,ironclad,3\nWolf,fast,2\n"


def only_pack(ui):
    (pack,) = packs(ui).values()
    return pack


async def test_an_unclear_line_says_why_and_is_left_out():
    ui = await at("/workshop")
    await paste(ui, ODD_ROW)
    assert "1 unclear line, left out until put right" in shown(ui)
    assert any("ironclad" in words and words.endswith("row 3") for words in shown(ui))
    await ui.tap("Import 2 profiles")
    assert list(only_pack(ui).creeps) == ["orc", "wolf"]


async def test_an_unclear_line_is_put_right():
    ui = await at("/workshop")
    await paste(ui, ODD_ROW)
    await ui.tap("Crab")
    await type_in(ui, "Name", "Iron Crab")
    await taps(ui, "Keep|Import 3 profiles")
    crab = only_pack(ui).creeps["iron-crab"]
    assert (crab.models, crab.traits) == (3, ())


@pytest.mark.parametrize(
    ("answer", "models", "value"), [("How many I own", 4, 1), ("Its price", None, 4)]
)
async def test_a_count_or_a_price_is_asked_once_with_an_example(answer, models, value):
    ui = await at("/workshop")
    await paste(ui, "Fen Lurker;4\nSalt Golem;2")
    (question,) = (words for words in shown(ui) if words.startswith("What is the number"))
    assert "Fen Lurker" in question
    assert not any(ui.name(button).startswith("Import") for button in ui.buttons())
    await taps(ui, f"{answer}|Import 2 profiles")
    lurker = only_pack(ui).creeps["fen-lurker"]
    assert (lurker.models, lurker.value) == (models, value)


async def test_a_role_gives_lines_its_side_and_its_stats():
    ui = await at("/workshop")
    await paste(ui, "3x Scout\n2x Ranger")
    await taps(ui, "Change several|Tick all|Change 2 lines|Archer|Keep|Import 2 profiles")
    towers = only_pack(ui).towers.values()
    assert [(tower.models, tower.weapons) for tower in towers] == [(3, ("rifle",)), (2, ("rifle",))]


async def test_a_role_replaces_all_the_stats_of_mine():
    data_folder, key, ui = await opened(HIVE)
    name, creep_id = next((creep.name, key) for key, creep in HIVE.creeps.items() if creep.traits)
    await ui.tap("Import, export and more")
    await paste(ui, f"77x {name}")
    await taps(ui, "Change several|Tick all|Change 1 line|Grunt|Keep|Replace mine|Import 1")
    creep = data_folder.library.packs[key].creeps[creep_id]
    assert (creep.models, creep.traits) == (77, ())
