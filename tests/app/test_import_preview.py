"""The preview of an import shows each profile as the collection will hold it."""

import pytest

from companion.exchange.packs import write_pack
from companion.games.four_phase.content.scenario import Pack as FourPhasePack
from companion.games.point_buy.content.scenario import Pack
from tests.support.forms import shown
from tests.support.house import HOUSE, LONGBOW
from tests.support.workshop import opened, pick_file

GUNS = Pack(name="Guns", towers={"first": {"name": "Gun", "weapons": ["rifle"], "models": 1}})


async def previewing(pack, name, source):
    data_folder, key, ui = await opened(pack)
    await ui.tap("Import, export and more")
    await pick_file(ui, "Import a file", name, source.encode())
    return data_folder.library, key, ui


def row_about(ui, remarks):
    """Return the name, remarks, details and price of the row that has these remarks."""
    words = shown(ui)
    at = words.index(remarks)
    return words[at - 1 : at + 3]


@pytest.mark.parametrize(
    ("rule", "row"),
    [
        ("Replace mine", ["Gun", "Tower · 7 models · row 2", "Rifle", "20 points"]),
        ("Keep mine", ["Gun", "Tower · 1 model · row 2", "Rifle", "20 points"]),
        ("Keep both", ["Gun (2)", "Tower · 7 models · row 2", "No weapons", "10 points"]),
    ],
)
async def test_a_row_follows_the_rule_that_is_chosen(rule, row):
    library, key, ui = await previewing(GUNS, "owned.csv", "Name,Kind,Models\nGun,tower,7\n")
    await ui.tap(rule)
    assert row_about(ui, row[1]) == row
    await ui.tap("Import")
    name, _, details, price = row
    assert (name, [details], price) in [
        (item.name, item.details, item.price) for item in library.packs[key].items()
    ]


async def test_a_row_that_agrees_with_mine_shows_mine():
    *_, ui = await previewing(GUNS, "owned.csv", "Name,Kind,Models\nGun,tower,1\n")
    assert row_about(ui, "Tower · 1 model · row 2")[2:] == ["Rifle", "20 points"]


async def test_a_monster_shows_the_stats_that_it_keeps():
    mine = FourPhasePack(name="Box", monsters={"orc": {"name": "Orc", "power": 9}})
    *_, ui = await previewing(mine, "owned.csv", "Name,Models\nOrc,7\n")
    await ui.tap("Replace mine")
    assert {"Monster · 7 models · row 2", "power 9"} <= set(shown(ui))


async def test_towers_that_a_replaced_house_weapon_reaches_are_listed():
    theirs = Pack(name="Theirs", weapons={"bow": LONGBOW.replace(cost=9)})
    *_, ui = await previewing(HOUSE, "theirs.toml", write_pack(theirs))
    reached = "Tower · house rules · not in the file, but changed by it"
    assert reached not in shown(ui)
    await ui.tap("Replace mine")
    assert shown(ui).count(reached) == 2
    assert row_about(ui, reached) == ["Ranger", reached, "Longbow, Webbed", "26 points"]
