"""Importing with "Replace mine": a sheet changes only its own columns, and a pack everything."""

import pytest

from companion.exchange import collecting, formats
from companion.games import GAMES

MINE = formats.read(
    GAMES,
    "mine.toml",
    b"""
[towers.gun]
name = "Gun"
weapons = ["pistol"]
upgrades = ["cannon"]
colour = "red"
note = "Top shelf"
models = 1

[towers.cannon]
name = "Cannon"
weapons = ["rifle"]

[creeps.imp]
name = "Imp"

[creeps.ogre]
name = "Ogre"
traits = ["extra-health=3"]
note = "Chipped"

[creeps.blob]
name = "Blob"
splitting = { units = ["ogre", "ogre"], rate = 2 }
""",
).pack
OGRES = MINE.creeps["blob"].splitting


def imported(source, rule="replace", name="sheet.csv"):
    return collecting.added(MINE, formats.read(GAMES, name, source.encode()).pack, rule)


@pytest.mark.parametrize(
    ("sheet", "key", "changes"),
    [
        ("Name,Kind,Models\nGun,tower,4", "gun", {"models": 4}),
        ("Name,Kind,Models\nGun,tower,", "gun", {"models": None}),
        ("Name,Kind,Models\nBlob,creep,4", "blob", {"models": 4}),
        ("Name,Kind,Notes,Colour\nGun,tower,,green", "gun", {"note": "", "colour": "green"}),
        ("Name,Kind,Upgrades\nGun,tower,", "gun", {"upgrades": ()}),
        ("Name,Options\nGun,rifle", "gun", {"weapons": ("rifle",)}),
        ("Name,Kind,Cost\nGun,tower,99", "gun", {"stated_cost": 99}),
        ("Name,Kind,Cost,Models\nGun,tower,15,2", "gun", {"models": 2}),
        ("Name,Fast\nOgre,x", "ogre", {"traits": ("extra-health=3", "fast")}),
        ("Name,Health\nOgre,1", "ogre", {"traits": ()}),
        ("Name,Rifle,Burn\nGun,2,", "gun", {"weapons": ("pistol", "rifle=2")}),
        ("Name,Qty\nOgre,5", "ogre", {"models": 5}),
        ("Ogre : 1", "ogre", {"stated_value": 1}),
        ("Name,Value,Models\nOgre,4,2", "ogre", {"models": 2}),
        ("Name,Options\nBlob,armour", "blob", {"traits": ("armour",), "splitting": None}),
        (
            "Name,Kind,Options\nBlob,creep,splitting=3\nImp,creep,",
            "blob",
            {"splitting": OGRES.replace(units=("ogre",) * 3)},
        ),
    ],
)
def test_a_sheet_changes_only_its_columns(sheet, key, changes):
    kind = "towers" if key in MINE.towers else "creeps"
    expected = {**MINE.of(kind), key: MINE.of(kind)[key].replace(**changes)}
    assert imported(sheet).pack == MINE.replace(**{kind: expected})


@pytest.mark.parametrize("rule", ["keep-both", "skip", "replace"])
def test_a_sheet_that_agrees_with_mine_is_no_clash(rule):
    assert imported("Name,Options,Models\nGun,pistol,1", rule) == (MINE, [])


def test_a_pack_replaces_the_whole_profile():
    pack = imported('[towers.x]\nname = "Gun"\nweapons = ["pistol"]', name="theirs.toml").pack
    gun = pack.towers["gun"]
    assert (gun.upgrades, gun.colour, gun.note, gun.models) == ((), "blue", "", None)
