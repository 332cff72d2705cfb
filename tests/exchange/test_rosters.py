"""Rosters as people really save them. Prices are worked out by hand from the rules."""

import io
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from companion.engine.errors import BadInput, OverLimit
from companion.exchange import formats
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack

HEADER = "Name,Kind,Options,Value,Models\n"
CLEAN = HEADER + (
    "Goblin,creep,,1,12\n"
    "Ogre Zoë,creep,extra-health=3 armour,,2\n"
    "Commissar,tower,pistol ranged-training,,1\n"
)
ROWS = [line.split(",") for line in CLEAN.splitlines()]
# The Commissar costs 10 + 5 + 10, and the Ogre is worth 1 + 3 + 1.
EXPECTED = [("Commissar", 25, 1)], [("Goblin", 1, 12), ("Ogre Zoë", 5, 2)]


def read(source, name="roster.csv"):
    return formats.read(GAMES, name, source.encode() if isinstance(source, str) else source)


def summary(pack):
    """Return the name, price and models of each tower, and then of each creep."""
    towers = [(tower.name, tower.cost, tower.models) for tower in pack.towers.values()]
    return towers, [(creep.name, creep.value, creep.models) for creep in pack.creeps.values()]


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


SAVINGS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    **{code: CLEAN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.upper()
    .replace("GOBLIN", "Goblin")
    .replace("OGRE ZOË", "Ogre Zoë")
    .replace("COMMISSAR", "Commissar"),
    "stray spaces": CLEAN.replace(",", " \xa0, "),
    "empty rows and columns": "\n,,\n," + CLEAN.replace("\n", ",,\n\n,"),
    "a title": "My army, 2nd edition\n\n" + CLEAN,
    "reordered": "\n".join(",".join(row[::-1]) for row in ROWS),
    "an extra column": "\n".join(
        f"{'yes' if i else 'Painted'},{','.join(r)}" for i, r in enumerate(ROWS)
    ),
    "4.0": CLEAN.replace(",1,12", ",1.0,12.00"),
    "1.2E+01": CLEAN.replace(",1,12", ",1E+00,1.2E+01"),
    "4,0": CLEAN.replace(",", ";").replace(";1;12", ";1,0;12,0"),
    "prose": CLEAN.replace("extra-health=3 armour", '"Extra Health x3, Armor"'),
    "synonyms": CLEAN.replace(HEADER, "Unit,Kind,Traits,Points,Owned\n"),
    "more synonyms": CLEAN.replace(HEADER, "Unit,Type,Weapons,Cost,Qty\n"),
    "no kinds": "\n".join(",".join([row[0], *row[2:]]) for row in ROWS),
    "a total": CLEAN + "Total,,,31,15\n",
    "two tables": CLEAN.replace("Commissar,tower,", "Unit,Weapons,Cost,Qty\nCommissar,"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", ["roster.csv", "ROSTER.TSV", "roster.txt"])
def test_every_saving_reads_the_same(saving, name):
    assert summary(read(SAVINGS[saving], name).pack) == EXPECTED


@pytest.mark.parametrize(
    "sheets",
    [
        [ROWS],
        [[["My army"], [], *([None, *row] for row in ROWS)]],
        [[ROWS[0], ["Goblin", None, None, 1.0, 12], *ROWS[2:]]],
        [[["Read me"]], ROWS[:3], [ROWS[0], ROWS[3]]],
    ],
)
def test_workbooks(sheets):
    assert summary(read(workbook(*sheets), "roster.xlsx").pack) == EXPECTED


def test_plain_lines_under_headings():
    assert summary(read("Name : Points\nOgre : 4", "a.txt").pack) == ([], [("Ogre", 4, None)])


def test_plain_lines():
    pack = read(
        "My horde\n\nGoblin : 1\n Тролль, big:4,0\nTroll: extra-health=2 fast", "a.txt"
    ).pack
    assert summary(pack)[1] == [("Goblin", 1, None), ("Тролль, big", 4, None), ("Troll", 4, None)]


@pytest.mark.parametrize(
    ("options", "price"),
    [
        ("pistol pistol income=2", 60),
        ("2x Pistol; Income (2)", 60),
        ("Pistol ×2 + income x 2", 60),
        ("pistol 2x rifle", 35),
        ("Heavy Machine Gun Armor Piercing", 40),
        ("machine rifle rifle", 35),
        ("heavy rifle and sprayer", 40),
        ("extra health 3 immune to stun", 5),
        ("slow explode=2", 1),
        ("Speed aura / buffs-armor", 3),
    ],
)
def test_options(options, price):
    towers, creeps = summary(read(f"Name,Options\nIt,{options}").pack)
    assert towers + creeps == [("It", price, None)]


def test_a_value_is_an_override_only_where_it_differs():
    pack = read(HEADER + "A,,fast,2\nB,,fast,7\nC,,pistol,15\nD,,pistol,9").pack
    assert [creep.stated_value for creep in pack.creeps.values()] == [None, 7]
    assert [tower.stated_cost for tower in pack.towers.values()] == [None, 9]


def test_unnamed_children_are_the_cheapest_creep():
    pack, warnings = read(CLEAN + "Blob,,splitting=3")
    assert (pack.creeps["blob"].value, pack.creeps["blob"].children) == (4, ["goblin"] * 3)
    assert "row 5: Blob names no children, so it brings 3 × Goblin" in warnings[0]
    assert summary(read(HEADER + "Blob,,splitting=3").pack)[1] == [
        ("Blob", 4, None),
        ("Spawn", 1, None),
    ]


def test_named_children():
    pack = read("Name,Options,Value,Children\nCart,transport,,Imp x2; rate=2\nImp,,1").pack
    cart = pack.creeps["cart"]
    assert (cart.value, cart.transport.units, cart.transport.rate) == (3, ("imp", "imp"), 2)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (CLEAN + "\n\nOrc,,armoor", "row 7: no trait 'armoor'; did you mean 'armour'?"),
        (CLEAN + "Gun,,pistl", "row 5: no weapon or ability 'pistl'; did you mean 'pistol'?"),
        (CLEAN + "Orc,crep,,1", "row 5: no kind 'crep'; did you mean 'creep'?"),
        (CLEAN + "Orc,creep,pistol", "row 5: 'pistol' is for a tower"),
        (CLEAN + "Orc,,fast slow", "row 5: a creep cannot be both"),
        (CLEAN + "Orc,,extra-health=-1", "row 5: 'extra-health=-1' needs a whole number"),
        (CLEAN + "Orc,,,2.5", "row 5: the value '2.5' must be a whole number"),
        (CLEAN + "Orc,,,0", "row 5: the value '0' must be a whole number, 1 or more"),
        (CLEAN + "Orc,,,1.000", "row 5: the value '1.000' can be read two ways"),
        (CLEAN + "Orc,,,1,lots", "row 5: the number of models 'lots'"),
        (CLEAN + "Orc", "row 5: 'Orc' needs options or a value"),
        (CLEAN + ",,,1", "row 5: it has no name"),
        (CLEAN + "goblin,,,2", "row 5: 'goblin' is also in row 2"),
        (CLEAN + "Orc,creep,,4,0,2", "row 5: it has more cells than the header"),
        (CLEAN + '"Orc,,,1\nImp,,,1', 'row 5: a quote (") is never closed'),
        (CLEAN + "O" * 81 + ",,,1", "row 5: A name can have at most 80"),
        (
            CLEAN.replace("Options", "Optoins"),
            "row 1: no column 'Optoins'; did you mean 'Options'?",
        ),
        ("Name,Splits into\nBlob,Blob", "row 2: a creep cannot be its own child"),
        ("Name,Value,Carries\nImp,1\nCart,,Impp", "row 3: no creep 'Impp'; did you mean 'Imp'?"),
        ("Goblin : 1\nOgre", "row 2: 'Ogre' needs a value"),
        (
            "Name,Value\n Гоблин,1".encode("cp1251"),
            "line 2: its letters are in an unknown encoding",
        ),
        (workbook([ROWS[0], ["Orc", "creep", None, "=1+1"]]), "row 2: the value '=1+1'"),
        (HEADER, "there are no profiles"),
        ("", "the file is empty"),
    ],
    ids=lambda value: str(value)[-30:] if isinstance(value, str) else "bytes",
)
def test_messages(source, message):
    with pytest.raises(BadInput) as refusal:
        read(source)
    assert f"roster.csv: {message}" in str(refusal.value)


def test_limits():
    lines = [f"Creep {number} : 1\n" for number in range(5_001)]
    assert len(read("".join(lines[1:])).pack.creeps) == 5_000
    with pytest.raises(OverLimit, match="5,000 profiles"):
        read("".join(lines))
    with pytest.raises(OverLimit, match="10 MB"):
        read(b" " * (10 * 2**20 + 1))
    packed = io.BytesIO(workbook(ROWS))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(50 * 2**20))
    with pytest.raises(OverLimit, match="50 MB"):
        read(packed.getvalue(), "roster.xlsx")


def test_a_name_is_never_a_formula():
    pack = Pack(name="P", creeps={"a": {"name": "=1+1"}, "b": {"name": "@x"}})
    assert b"\n'=1+1," in formats.write(GAMES, pack, "csv")
    assert b"\n'@x\t" in formats.write(GAMES, pack, "tsv")
    cell = load_workbook(io.BytesIO(formats.write(GAMES, pack, "xlsx"))).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_circle_of_upgrades_is_blamed_on_the_row_of_the_tower_that_it_starts_from():
    sheet = "Name,Options,Upgrades\nGuard,pistol,Archer\nArcher,rifle,Scout\nScout,sniper,Archer"
    message = "row 3: a tower cannot be its own upgrade: archer > scout > archer"
    with pytest.raises(BadInput, match=message):
        read(sheet)


def test_too_many_descendants_are_blamed_on_the_row_of_their_ancestor():
    sheet = "Name,Options,Splits into\nImp,fast\nBlob,splitting=23,Imp\nHive,splitting=21,Blob"
    with pytest.raises(OverLimit, match="row 4: creep 'hive' brings 504 others in all"):
        read(sheet)
