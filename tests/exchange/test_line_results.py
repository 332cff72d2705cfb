"""What each line of a roster is taken for, and what the user can say of it."""

import io
from zipfile import ZipFile

import pytest

from companion.engine.errors import BadInput
from companion.engine.sheets.results import LineChoice, TakenFor
from companion.exchange import collecting, formats
from companion.exchange.rosters import RosterChoices
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from tests.support.browser.drive import ROOT
from tests.support.rosters import held, read, workbook

LISTS = ROOT / "tests/fixtures/hobby-lists"


def preview(source, name="list.txt", **choices):
    """Read a list as the app does, leaving out the lines that are unclear."""
    return formats.preview(GAMES, name, source, RosterChoices(skips_unclear=True, **choices))


def profiles(source, **choices):
    """Return the name, price and number of models of each profile."""
    return [row[1:] for row in held(preview(source, **choices).outcome.pack)]


def taken_for(source, **choices):
    return [line.taken_for.name.lower() for line in preview(source, **choices).lines]


def test_every_plain_line_has_a_result():
    source = "Creep List\nUnit : Value\n\nRat : 1\nOrc : armoor\nImp\nTOWERS\nGun : 20\nTotal : 21"
    assert taken_for(source) == [
        "section",
        "header",
        "profile",
        "unclear",
        "unclear",
        "section",
        "profile",
        "total",
    ]
    assert profiles(source) == [("Gun", 20, None), ("Rat", 1, None)]
    orc = preview(source).lines[3]
    assert (orc.place, orc.text, orc.name) == ("row 5", "Orc : armoor", "Orc")
    assert orc.cause == "no trait 'armoor'; did you mean 'armour'?"


def test_a_line_keeps_its_section_its_weapons_and_its_own_count():
    lines = preview((LISTS / "army-gw-app.txt").read_bytes()).lines
    marshal, first, second = [line for line in lines if line.taken_for is TakenFor.PROFILE]
    assert (marshal.section, marshal.side, marshal.has_stats) == ("CHARACTERS", None, False)
    assert "Spark pistol" in marshal.weapons
    assert (first.models, second.models, first.key) == (10, 10, second.key)

    (guard,) = preview("Name,Weapons\nGuard,Rifle; Pistol").lines[1:]
    assert (guard.weapons, guard.side, guard.has_stats) == (("Rifle", "Pistol"), "defender", True)


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Orc,lots", "the number of models 'lots' must be a whole number"),
        ("Orc,#REF!", "is a formula's error"),
        ("Orc,1,2", "more cells than the header"),
        ('"Orc,1', 'a quote (") is never closed'),
        ("Or\0c,1", "an invisible character (a NUL)"),
        (",4", "it has no name"),
        ("O" * 81 + ",1", "at most 80 characters"),
    ],
    ids=lambda value: value[:12].replace("\0", ""),
)
def test_an_odd_row_is_unclear_and_the_rest_is_read(row, cause, game):
    source = f"Name,Qty\nRat,9\n{row}\nBear,2\n".encode()
    result = preview(source, game=game)
    assert [item.name for item in result.outcome.pack.items()] == ["Rat", "Bear"]
    assert cause in result.lines[2].cause
    with pytest.raises(BadInput, match="row 3: ") as refusal:
        read(source, game=game)
    assert cause in str(refusal.value)


def test_any_number_of_rows_may_be_unclear():
    source = "Rat : 1\n" + "".join(f"Orc {number} : armoor\n" for number in range(30))
    assert taken_for(source) == ["profile"] + ["unclear"] * 30


def test_a_row_that_names_an_unclear_one_is_unclear_too():
    source = "Name,Options,Splits into\nRat,fast\nImp,armoor\nBlob,,Imp\nLoop,,Loop"
    assert profiles(source) == [("Rat", 2, None)]
    blob, loop = preview(source).lines[3:]
    assert blob.cause == "it names 'Imp', whose own row is not read"
    assert "cannot be its own child" in loop.cause


def test_the_user_corrects_keeps_and_leaves_out_lines():
    source = "Dragon\n- 9x Rta\n- 2x Orc : Ironclad\n- 4x Glue\n- 1x Bowman"
    lines = {
        "row 1": LineChoice(keep=True),
        "row 2": LineChoice(name="Rat", models=8),
        "row 3": LineChoice(keep=True),
        "row 4": LineChoice(keep=False),
        "row 5": LineChoice(side="defender"),
    }
    assert taken_for(source)[:3] == ["title", "profile", "unclear"]
    assert held(preview(source, lines=lines).outcome.pack) == [
        ("tower", "Bowman", 10, 1),
        ("creep", "Dragon", 1, None),
        ("creep", "Rat", 1, 8),
        ("creep", "Orc", 1, 2),
    ]
    glue = preview(source, lines=lines).lines[3]
    assert (glue.taken_for, glue.name, glue.models) == (TakenFor.LEFT_OUT, "Glue", 4)


def test_a_trap_that_is_called_a_defender_stays_a_trap():
    lines = {"row 2": LineChoice(side="defender")}
    assert preview("Name,Kind,Price,Strength\nPit,trap,20,2", lines=lines).outcome.pack.traps


@pytest.mark.parametrize(
    "source",
    [
        "Rat;4",
        "Rat,4",
        "Rat\t4",
        "4,Rat",
        "Rat 4",
        "Rat (4)",
        "Rat;Vermin;4 # needs glue",
        workbook(Box=[["Rat", 4]]),
        workbook(Box=[["Rat", "Vermin", 4]]),
    ],
    ids=lambda value: value if isinstance(value, str) else "workbook",
)
def test_a_bare_number_is_what_the_user_says(source):
    (line,) = preview(source).lines
    assert (line.taken_for, line.has_bare_number) == (TakenFor.UNCLEAR, True)
    assert profiles(source, bare_numbers="counts") == [("Rat", 1, 4)]
    assert profiles(source, bare_numbers="prices") == [("Rat", 4, None)]


@pytest.mark.parametrize(
    "source", ["Guard: Rifle (25)", "Guard: Rifle: 25", "Guard: Rifle 25", "Guard (Rifle) (25)"]
)
def test_a_number_after_options_is_not_taken_for_so_many_weapons(source):
    assert taken_for(source) == ["unclear"]
    assert profiles(source, bare_numbers="prices") == [("Guard", 25, None)]
    assert profiles(source, bare_numbers="counts") == [("Guard", 20, 25)]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Name,Options\nGuard,Rifle (20)", "the 20 in 'rifle (20)' could be a count or a price"),
        ("Name,Options\nGuard,Pistol (5)", "the 5 in 'pistol (5)' could be a count or a price"),
        ("Duellist - pistol x2", "does not say what there are 2 of"),
        ("Ogre (Extra Helth x3, Armour)\n2x Rat", "row 1: 'Ogre (Extra Helth x3, Armour)' has a"),
        ("Name,Traits\nKnight,Ironclad", "'Ironclad' names no weapon, ability or trait"),
        ("Rat\n12", "row 2: '12' has no name"),
        ("Ogre (Armoor, Fast)", "has words in brackets that are not all options"),
        ("Rat : 1\nRat : 1", "row 2: 'Rat' is also in row 1; give each a number of miniatures"),
        ("2x Rat : 1\n3x Rat : 2", "row 2: 'Rat' is also in row 1, with other details"),
    ],
)
def test_a_refusal_names_the_cause(source, cause):
    with pytest.raises(BadInput) as refusal:
        read(source)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
@pytest.mark.parametrize(
    "source",
    [
        "2x Rat\nrat x1",
        "Rat\nRat\nRat",
        "Name,Qty\nRat,2\nSubtotal,2\nRat,1",
        "Name : Qty\nRat : 3",
    ],
)
def test_repeated_rows_add_up(source, game):
    (item,) = read(source, game=game).pack.items()
    assert (item.name, item.facts["models"]) == ("Rat", 3)


def test_an_inventory_needs_only_names_and_counts():
    source = "Name,Weapons,Points,Qty,Notes\nElf,Bolter,95,5,bent\nElf,Melta,99,1\nGun,rifle,,2"
    pack = preview(source, is_inventory=True).outcome.pack
    assert held(pack) == [("tower", "Gun", 20, 2), ("creep", "Elf", 1, 6)]
    assert pack.creeps["elf"].note == "bent"


@pytest.mark.parametrize(
    ("source", "choices", "price", "models"),
    [
        ("Ogre : 4", {}, 1, 4),
        ("Ogre (4 pts)", {}, 1, None),
        ("Name,Points\nOgre,4", {}, 1, None),
        ("Ogre : 4", {"bare_numbers": "prices"}, 4, None),
        ("Unit : Value\nOgre : 4", {}, 4, None),
        ("Name,Worth\nOgre,4", {"meanings": {"Worth": "value"}}, 4, None),
    ],
)
def test_an_inventory_has_a_price_only_if_it_is_known_to_be_ours(source, choices, price, models):
    assert profiles(source, is_inventory=True, **choices) == [("Ogre", price, models)]


def test_markdown_has_prose_marks_and_tables_of_other_things():
    source = (
        "Bought in May, mostly.\n"
        "## Towers\n"
        "Qty | Name\n--: | ---\n4 | **Bowman**\n\n"
        "## Paints\n"
        "| Brand | Pots |\n|---|---|\n| Acme | 12 |\n\n"
        "## Monsters\n"
        "| Name | Qty |\n|:-|:-:|\n| [Rat \\| big](rat.html) | 9 |\n| **Total** | 9 |\n\n"
        "That is all of them.\n"
    )
    pack, warnings = read(source, "box.md")
    assert held(pack) == [("tower", "Bowman", 10, 4), ("creep", "Rat | big", 1, 9)]
    assert "'Acme | 12' (row 10)" in "\n".join(warnings)


def test_headings_and_sentences_among_list_items_are_no_profiles():
    source = "Top shelf\n- 2x Ogre\n- Troll\nThe rest are in the loft.\nLoft\n- 9x Rat"
    assert profiles(source) == [("Ogre", 1, 2), ("Troll", 1, None), ("Rat", 1, 9)]
    assert preview(source).lines[-1].section == "Loft"


def test_numbers_under_a_strange_header_are_not_assumed_to_be_counts():
    source = "Warscroll;Worth\nHobgrot;80"
    assert "which column holds the names" in preview(source, is_inventory=True).lines[1].cause
    assert [column.heading for column in preview(source).columns] == ["Warscroll", "Worth"]


def test_the_years_of_a_painting_log_are_no_miniatures():
    log = (LISTS / "painting-log.txt").read_bytes()
    assert taken_for(log, is_inventory=True) == ["unclear"] * 3


def test_a_column_of_paints_is_not_taken_for_points_misspelt():
    assert held(read("Name,Qty,Paints\nRat,9,brown").pack) == [("creep", "Rat", 1, 9)]


def test_a_column_of_numbers_is_not_guessed_to_hold_names():
    assert profiles("Enemy,Item,Qty\n1,Rat,9\n0,Dog,2") == [("Rat", 1, 9), ("Dog", 1, 2)]


def test_an_upgrade_is_found_whichever_apostrophe_it_is_typed_with():
    source = "Name,Options,Upgrades\nGuard,pistol,King\u2019s Guard\nKing's Guard,rifle"
    guard, _ = read(source).pack.towers.values()
    assert len(guard.upgrades) == 1


def test_an_upgrade_on_the_same_miniature_is_exported_and_is_no_miniature():
    towers = {
        "guard": {"name": "Guard", "weapons": ["pistol"], "upgrades": ["veteran"], "models": 2},
        "veteran": {"name": "Veteran", "weapons": ["rifle"], "same_miniature": True},
    }
    pack = Pack(name="P", towers=towers)
    exported = formats.write(GAMES, pack, "csv")
    assert read(exported).pack.towers == pack.towers
    assert taken_for(exported, is_inventory=True) == ["header", "profile", "part"]


def test_a_computed_price_does_not_come_back_from_text_as_an_override():
    exported = formats.write(GAMES, Pack(name="P", creeps={"rat": {"name": "Rat"}}), "txt")
    changed = Pack(name="P", creeps={"rat": {"name": "Rat", "traits": ["armour"]}})
    merged = collecting.added(changed, read(exported, "P.txt").pack, "replace").pack
    assert merged.creeps["rat"].stated_value is None


def test_an_unrelated_zip_is_not_called_a_backup():
    out = io.BytesIO()
    with ZipFile(out, "w") as archive:
        archive.writestr("holiday.jpg", "")
    with pytest.raises(BadInput, match="neither a backup nor a shared collection"):
        read(out.getvalue(), "photos.zip")
