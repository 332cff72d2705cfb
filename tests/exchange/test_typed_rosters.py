"""Rosters as people type them. Prices are worked out from the rules' tables."""

import io
import zipfile
from datetime import date, time

import pytest

from companion.engine.errors import BadInput
from companion.exchange import formats
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from tests.support.rosters import held, read, workbook

# Each name in the published tables, with what it adds to a tower's 10 or a creep's 1.
TOWER_LINES = {
    "Light Melee Weapon": 5,
    "Heavy Melee Weapon": 10,
    "Pistol": 5,
    "Shotgun": 10,
    "Rifle": 10,
    "Machine Rifle": 15,
    "Heavy Rifle/Sniper": 20,
    "Heavy Machine Gun": 20,
    "AoE": 15,
    "Flamer/Sprayer": 10,
    "Explosive": 20,
    "Melee Training": 10,
    "Ranged Training": 10,
    "Income": 20,
    "Buffs": 15,
    "Stuns": 10,
    "Slows": 5,
    "Poison/Acid": 10,
    "Freeze": 10,
    "Burn": 10,
    "Armour Piercing": 10,
    "Detector": 10,
}
CREEP_LINES = {
    **dict.fromkeys(["Extra Health", "Fast", "Armour", "Stealthy", "Buffs Speed"], 1),
    **dict.fromkeys(["Buffs Stealth", "Buffs Armour", "Summoning", "Splitting", "Transport"], 1),
    "Stun/Freeze (Ranged)": 1,
    "Stun/Freeze (Melee)": 1,
    "Slow": -1,
    "Explode": -1,
}


def price(source):
    """Return the price of a roster's first profile."""
    _kind, _name, cost_or_value, _models = held(read(source).pack)[0]
    return cost_or_value


@pytest.mark.parametrize(("name", "adds"), [*TOWER_LINES.items(), *CREEP_LINES.items()])
def test_a_published_name_in_a_cell_with_its_price_and_as_a_heading(name, adds):
    if name in TOWER_LINES:
        other = "Titan"  # which doubles a tower's cost
        expected = 2 * (10 + adds)
    else:
        other = "Immune: burn"  # which adds 1 to a creep's value
        expected = 2 + adds
    for typed in (name, f"{name}: {adds:+}", f"{name.upper()} {adds:+}"):
        assert price(f'Name,Options\nIt,"{typed}; {other}"') == expected
    assert price(f"Name,{name},Options\nIt,x,{other}") == expected


@pytest.mark.parametrize(
    ("options", "expected", "doubt"),
    [
        ("Sniper (Heavy Rifle)", 30, ""),
        ("sprayer / flamer", 20, ""),
        ("pistol/rifle", 25, ""),
        ("pistol + 2 rifles", 35, ""),
        ("Sniper Rifle", 30, "taken as one weapon"),
        ("sniper, rifle", 40, ""),
        ("Immune to poison, burn and slow", 4, "taken as an immunity"),
        ("immune to stun, stun (melee)", 3, ""),
        ("Immune (stun/freeze), fast", 4, ""),
        ("Immune: freeze, slow", 3, "taken as an immunity"),
        ("armour, immune to freeze, slow", 2, "taken as a trait"),
        ("Extra Health +5, armour", 7, ""),
        ("+2 HP", 3, ""),
    ],
)
def test_options_in_prose(options, expected, doubt):
    pack, warnings = read(f'Name,Options\nIt,"{options}"')
    assert held(pack)[0][2] == expected
    if doubt:
        (warning,) = warnings
        assert doubt in warning
    else:
        assert warnings == []


def test_a_sniper_and_a_rifle_stay_two_weapons():
    pack = Pack(name="P", towers={"a": {"name": "A", "weapons": ["sniper", "rifle"]}})
    older = "Name,Kind,Options,Value\nA,tower,sniper rifle,{}"
    for source in (formats.write(GAMES, pack, "csv"), older.format(40), older.format(55)):
        assert read(source).pack.towers["a"].weapons == ("sniper", "rifle")


BOX = [("tower", "Bowman", 20, 4), ("creep", "Rat", 1, 9), ("creep", "Bear", 4, 2)]
LAYOUTS = {
    "sections": "Name,Pts,Qty\nTowers:,,\nBowman,20,4\nSubtotal,80,4\nENEMIES,,\nRat,1,9\nBear,4,2",
    "remarks": "```\nName,Pts,Qty,Box\nTOWERS,,,a\nBowman,20,4\nCREEPS,,,b\nRat,1,9\nBear,4,2\n```",
    "titles": "My towers\nUnit,Cost,Qty\nBowman,20,4\nMonsters\nUnit,Value,Qty\nRat,1,9\nBear,4,2",
    "headings": "Defender,Price,Count\nBowman,20,4\nEnemy,Bounty,Count\nRat,1,9\nBear,4,2",
    "two name columns": "Tower,Creep,Points,Qty\nBowman,,20,4\n,Rat,1,9\n,Bear,4,2",
    "kind words": "Name,Kind,Pts,Qty\nBowman,Defender,20,4\nRat,Enemy,1,9\nBear,Monster,4,2",
    "sides": "Name,Side,Pts,Qty\nBowman,Defender,20,x4\nRat,Enemy,1,x9\nBear,Enemy,4,x2",
    "ticks": "Name,Rifle,Armor,Extra Health,Qty\nBowman,✓,,,4\nRat,no,FALSE,0,9\nBear,,Y,2,2",
    "stats": 'Name,Weapon,HP,Move,Qty\nBowman,rifle,,,4\nRat,,1,"6""",9\nBear,,3,12,2',
    "said twice": "Name,Options,Health,Qty\nBowman,rifle,,4\nRat,,1,9\nBear,extra-health=3,4,2",
    "notes": "|Name|Options|Qty|\n|:--|---|--:|\n|Bowman|rifle|4|\n|Rat||9|\n|Bear|+3 health|2|",
    "a list": "# Towers\n- 4x Bowman: 20\n# Creeps\n1. Rat x9\n2) Bear (x2) : 4 pts\nTotal: 97",
    "an army list": "Box one\n• 4 × Bowman (rifle)\n• 9 Rat\n• Bear, 4 points each, 2 models",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_the_same(layout):
    assert held(read(LAYOUTS[layout]).pack) == BOX


def test_a_sheet_or_a_file_is_named_for_its_kind():
    header = ["Name", "Points", "Qty"]
    data = workbook(
        Towers=[header, ["Bowman", 20, 4]], Enemies=[header, ["Rat", 1, 9], ["Bear", 4, 2]]
    )
    assert held(read(data, "box.xlsx").pack) == BOX
    assert read("Bowman : 20", "My towers.txt").pack.towers
    assert read("Rat : 1", "Tower defence.txt").pack.creeps


@pytest.mark.parametrize(
    ("source", "name", "value", "models", "warning"),
    [
        ("Miniature,Shelf,Copies\nRat,top,9", "Rat", 1, 9, "Rat: no options or value"),
        ("Name,Shelf\nRat,top", "Rat", 1, None, "'Shelf' is not used"),
        ("Name,Qty\nVERMIN,\nRat,9", "Rat", 1, 9, "'VERMIN' is left out as a heading"),
        ("Rat", "Rat", 1, None, "Rat: no options or value"),
        ("Rat - 3", "Rat", 3, None, "3 is taken as a price"),
        ("2x Rat (6 pts)", "Rat", 6, 2, "the price of one, not of all"),
        ("3 Eyed Rat : 2", "3 Eyed Rat", 2, None, "is taken as a name"),
        ("Army 500 pts\nRat : 2", "Rat", 2, None, "is taken as a title"),
        ("Name,Points,Armour\nRat,2,4+", "Rat", 2, None, "as '4+' does not fit it"),
        ("Name,Traits,Price\nRat,fast,12", "Rat", 2, None, "'Price' is not used"),
        ("Tower,Traits\nRat,fast", "Rat", 2, None, "listed as a tower, but 'fast'"),
        ("Name,Points\n03-Mar,2", "03-Mar", 2, None, "looks like a date"),
        ("Bête : 2".encode("cp1252"), "Bête", 2, None, "not Unicode"),
    ],
)
def test_what_is_assumed_is_said(source, name, value, models, warning):
    pack, warnings = read(source)
    assert held(pack) == [("creep", name, value, models)]
    assert warning in "\n".join(warnings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["Ögre", "ÀÉ", "O’Neil “½”"])  # noqa: RUF001
def test_a_short_list_of_odd_names_keeps_its_letters(name, encoding):
    pack, warnings = read(f"{name} ×9\nOrk ×5\n".encode(encoding))
    assert [creep.name for creep in pack.creeps.values()] == [name, "Ork"]
    assert ("not Unicode" in warnings[0]) == (encoding == "cp1252")


def named(cell):
    """Return a workbook of one profile, whose name is this cell."""
    return workbook(Box=[["Name", "Points"], [cell, 2]])


def strict():
    """Return a workbook in the Strict Open XML format."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(named("Rat"))) as old, zipfile.ZipFile(out, "w") as new:
        usual = b"schemas.openxmlformats.org/spreadsheetml/2006"
        for part in old.namelist():
            new.writestr(part, old.read(part).replace(usual, b"purl.oclc.org/ooxml/spreadsheetml"))
    return out.getvalue()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Rat (9)", "row 1: 'Rat (9)' does not say what 9 is"),
        ("Rat 9\nBear 2", "row 1: 'Rat 9' does not say what 9 is"),
        ("Rat,1,9\nBear,4,2", "row 1: there is no header"),
        ("Kind,Move,Gold\nmonster,6,2\ngate,,", "row 1: there is no header"),
        ("Name,Fast,Points\nHeroes\nA,x,2", "row 2: 'Heroes' needs options or a value"),
        ("Name,Options\nA,Pistol +2", "row 2: '+2' after 'pistol' is not its price"),
        ("Name,Options\nA,Stun/Freeze", "needs '(Ranged)' or '(Melee)'"),
        ("Name,Fast\nA,x\nB,maybe", "row 3: 'maybe' under 'fast' is neither yes nor no"),
        ("Name,Fast,Slow\nA,x,x", "row 2: a creep cannot be both"),
        ("Name,Move\nA,6\nB,8", "row 3: a creep's move is 4, 6 or 12, not 8"),
        ("Name,Health,Extra Health\nA,3,3", "row 2: two columns disagree on 'extra-health'"),
        ("Tower,Cost,Creep,Value\nA,20,B,1", "put one table below the other"),
        ("#REF! : 2", "row 1: the name '#REF!' is a formula's error"),
        (named("#REF!"), "row 2: the name '#REF!' is a formula's error"),
        (named("=B9"), "row 2: the name '=B9' is a formula with no saved result"),
        (named(date(2025, 3, 1)), "has become a date"),
        (workbook(Box=[[date(2025, 3, 1), 2]]), "has become a date"),
        (strict(), "Strict Open XML"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "workbook",
)
def test_what_is_unclear_is_refused_by_name(source, message):
    with pytest.raises(BadInput) as refusal:
        read(source)
    assert message in str(refusal.value)


def test_a_date_outside_the_profile_stops_nothing():
    rows = [["Name", "Points", "Bought", "Scale"], ["Rat", 2, date(2025, 3, 1), time(1, 35)]]
    pack, warnings = read(workbook(Box=rows))
    assert held(pack) == [("creep", "Rat", 2, None)]
    assert "the scale '01:35:00' has become a date or a time" in warnings[1]


def test_the_user_says_what_columns_mean():
    meanings = {"Figur": "name", "Anzahl": "models", "Flink": "option:fast", "Points": ""}
    pack, warnings = read("Figur;Anzahl;Flink;Points\nRat;9;x;70", meanings=meanings)
    assert (held(pack), warnings) == ([("creep", "Rat", 2, 9)], [])
