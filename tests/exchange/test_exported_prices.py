"""An exported roster gives a price only where it is stated, so the others follow their options."""

import io

import pytest
from openpyxl import load_workbook

from companion.exchange import collecting, formats
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from tests.support.browser.drive import ROOT
from tests.support.house import HOUSE, RANGER
from tests.support.rosters import read

KINDS = ["csv", "tsv", "txt", "xlsx"]
BOX = Pack(
    name="Box",
    towers={"gun": {"name": "Gun", "weapons": ["pistol"]}},
    creeps={
        "ogre": {"name": "Ogre", "traits": ["extra-health=3"]},
        "boss": {"name": "Boss", "traits": ["extra-health=3"], "stated_value": 20},
    },
)
EDITS = {"pistol": "rifle", "extra-health=3": "extra-health=5"}


def exported_and_edited(kind):
    data = formats.write(GAMES, BOX, kind)
    if kind != "xlsx":
        for old, new in EDITS.items():
            data = data.replace(old.encode(), new.encode())
        return data
    book = load_workbook(io.BytesIO(data))
    for row in book.active:
        for cell in row:
            cell.value = EDITS.get(cell.value, cell.value)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_a_price_follows_edited_options_unless_it_is_stated(kind):
    sheet, warnings = read(exported_and_edited(kind), f"box.{kind}")
    assert warnings == []
    for pack in (sheet, collecting.added(BOX, sheet, "replace").pack):
        gun = pack.towers["gun"]
        ogre = pack.creeps["ogre"]
        boss = pack.creeps["boss"]
        assert (gun.cost, gun.stated_cost) == (10 + 10, None)
        assert (ogre.value, ogre.stated_value) == (1 + 5, None)
        assert (boss.value, boss.stated_value) == (20, 20)


@pytest.mark.parametrize("kind", KINDS)
def test_a_stated_price_that_its_listed_options_also_come_to_stays_stated(kind):
    mine = HOUSE.replace(
        towers={"ranger": RANGER.replace(stated_cost=10)},
        creeps={"troll": HOUSE.creeps["troll"].replace(stated_value=9)},
    )
    sheet = read(formats.write(GAMES, mine, kind), f"mine.{kind}").pack
    merged = collecting.added(mine, sheet, "replace")
    assert (merged.pack, merged.clashes) == (mine, [])


def test_a_roster_with_every_price_filled_in_still_reads():
    sheet = formats.read_file(GAMES, ROOT / "tests/fixtures/exchange-3/house.csv").pack
    assert [tower.stated_cost for tower in sheet.towers.values()] == [25, 72]
    assert sheet.creeps["troll"].stated_value is None
    assert collecting.added(HOUSE, sheet, "replace").pack == HOUSE
