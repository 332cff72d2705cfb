"""Factions in packs and forms, and on paper."""

import io
from fractions import Fraction

import pytest
from pypdf import PdfReader

from companion.engine.errors import BadInput
from companion.exchange import printing
from companion.exchange.packs import parse_pack
from companion.exchange.presets import preset_folder
from companion.games import GAMES
from companion.games.township.content.factions import ROLES, as_typed, from_typed
from companion.games.township.content.scenario import HouseRules
from companion.games.township.rules.start import new_game
from tests.support.township import PACK

SOURCE = (preset_folder() / "township.toml").read_text(encoding="utf-8")
TYPED = as_typed(PACK.factions["light"])


@pytest.mark.parametrize("key", PACK.scenarios)
def test_every_scenario_starts(key):
    game = new_game(PACK, PACK.scenarios[key], seed=1, app_dice=True).state
    assert [side.name for side in game.sides.values()] == ["Light", "Fiends"]


@pytest.mark.parametrize(
    ("typed", "value"), [("4/3", "4/3"), ("1,25", "5/4"), (".5", "1/2"), (" 10 ", 10), ("0", 0)]
)
def test_a_typed_multiplier_is_exact(typed, value):
    faction = from_typed(TYPED | {"attacker_2.attack": typed})
    assert faction.attacker_2.attack == Fraction(value)
    assert from_typed(as_typed(faction)) == faction


@pytest.mark.parametrize(
    ("change", "why"),
    [
        *(({"defender_1.attack": bad}, "^Defender 1, attack: ") for bad in ("", "-1", "1/0", "11")),
        ({"spellcaster": " "}, "^Spellcaster: a name cannot be empty"),
        ({"name": "x" * 81}, "^Faction: a name can have at most 80"),
    ],
)
def test_a_bad_field_is_named(change, why):
    with pytest.raises(BadInput, match=why):
        from_typed(TYPED | change)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("attack = 2,", "attack = nan,", "a multiplier is a number"),
        ("kills = 5", "kills = 6", "4 or 5"),
        ("kills = 5", 'factions = ["light", "light"]', "two different factions"),
        ("kills = 5", 'factions = ["light", "feinds"]', "did you mean 'fiends'"),
        ("starting_rolls = 10", "row_beads = 0", "from 1 to 99 beads"),
    ],
)
def test_a_bad_pack_is_refused_with_its_cause(old, new, why):
    with pytest.raises(BadInput, match=why):
        parse_pack(GAMES, SOURCE.replace(old, new), "pack")


def pages(pack, sheet, rules=None, paper="a4"):
    """Return the text of each page of a printed sheet."""
    pdf = printing.make_pdf(printing.contents(GAMES, pack, rules), [sheet], paper).pdf
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def test_the_reference_is_one_page_with_the_house_rules_of_this_table():
    (page,) = pages(PACK, "reference", HouseRules(halves="down", row_beads=12), "letter")
    for phrase in (
        "half goes down",
        "A row has 12 beads",
        "Ironheart Bastion attack ×1, defence ×1.5",
    ):
        assert phrase in page


def test_every_unit_has_a_card():
    printed = " ".join(pages(PACK, "cards"))
    for faction in PACK.factions.values():
        for role in ROLES:
            assert faction.unit(role).name in printed
    assert "1.5, 3, 4.5, 6, 7.5, 9" in printed


def test_the_two_factions_need_different_names():
    factions = {key: faction.replace(name="Light") for key, faction in PACK.factions.items()}
    twins = PACK.replace(factions=factions)
    with pytest.raises(BadInput, match="Both factions are called Light"):
        new_game(twins, PACK.scenarios["long-feud"], seed=1, app_dice=True)
