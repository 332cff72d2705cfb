"""What is on each printed sheet, and that it fits."""

import io
import re
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from companion.defence.waves import Wave
from companion.engine.content.icons import glyph
from companion.engine.errors import BadInput
from companion.engine.printout import Branch, TreeNode
from companion.exchange import system_fonts
from companion.exchange.presets import presets
from companion.exchange.printing import SHEETS, contents, make_pdf
from companion.exchange.printing.tree_layout import COLUMNS, ROWS, figures
from companion.games import GAMES
from companion.games.point_buy.content import catalogue
from companion.games.point_buy.content.scenario import HouseRules, Pack
from companion.games.point_buy.rules.start import new_game, pack_of

COMMISSAR = presets(GAMES)["commissar"]
LONG = "The Most Ancient and Terrible Warlord of the Western Marches, Breaker of Walls X"


def pages(pack, *sheets, paper="a4", **options):
    """Return the pages of a pack's PDF. `options` are those of `contents`."""
    printed = make_pdf(contents(GAMES, pack, **options), sheets, paper)
    return PdfReader(io.BytesIO(printed.pdf)).pages


def words(pages):
    """Return all the text on these pages, with single spaces."""
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def loaded():
    """Return a pack with a tower and a creep that have as much to print as any can."""
    about = {"note": ("A long note. " * 40)[:490] + " The end.", "scale": "28 mm", "models": 9}
    brood = {"units": ["small"] * 100, "rate": 3, "position": "random"}
    tower = {
        "weapons": [f"{key}=20" for key in catalogue.WEAPONS],
        "abilities": list(catalogue.ABILITIES),
    }
    traits = [key for key in catalogue.TRAITS if key != "slow"]
    return Pack(
        name=LONG,
        towers={"big": {"name": LONG, **tower, **about}},
        creeps={
            "big": {
                "name": "W" * 80,
                "traits": traits,
                **dict.fromkeys(catalogue.BROODS, brood),
                **about,
            },
            "small": {"name": "Small"},
        },
    )


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_sheet_has_the_papers_size_and_cards_are_poker_size(paper, size):
    printed = pages(COMMISSAR, *SHEETS, paper=paper)
    assert [(round(p.mediabox.width), round(p.mediabox.height)) for p in printed] == [size] * 6
    boxes = [box for box, operator in printed[0].get_contents().operations if operator == b"re"]
    assert [(abs(w), abs(h)) for _, _, w, h in boxes].count((2.5 * 72, 3.5 * 72)) == 6


def test_cards_and_trees_have_the_prices_of_the_rules():
    cards = words(pages(COMMISSAR, "cards"))
    assert 'Commissar Cost 25 Sells for 12 Ranged 3+ Pistol: 12", damage 1' in cards
    assert "Inspiring Commissar (+15)" in cards and 'Value 16 Health 14 Move 4"' in cards
    tree = words(pages(COMMISSAR, "trees"))
    assert all(part in tree for part in ("Cost 25", "Cost 40", "+15"))


def test_accents_greek_cyrillic_and_markup_print_as_they_are():
    names = ["Žluťoučký Éowyn", "Μινώταυρος", "Змей Горыныч", "**a** <b>x</b>", r"{nb} (\) --x--"]
    pack = Pack(name="Names", creeps={name: {"name": name} for name in names})
    assert make_pdf(contents(GAMES, pack), ["cards", "waves", "tokens", "reference"]).warnings == ()
    for sheet in ("cards", "waves"):
        text = words(pages(pack, sheet))
        assert [name for name in names if name not in text] == []


def test_a_card_says_what_burn_and_freeze_do():
    pack = Pack(name="Elements", towers={"t": {"name": "Mage", "abilities": ["burn", "freeze"]}})
    printed = words(pages(pack, "cards"))
    assert "loses 1 health a turn, 3 times" in printed and "sits out its next turn" in printed


def install_font(path, characters):
    """Write a font in which each of these characters is a square."""
    names = {ord(character): f"uni{ord(character):04X}" for character in characters}
    order = [".notdef", *names.values()]
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (800, 800), (800, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(order)
    font.setupCharacterMap(names)
    font.setupGlyf(dict.fromkeys(order, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(order, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": path.stem, "styleName": "Regular", "fullName": path.stem})
    font.setupOS2()
    font.setupPost()
    font.save(path)


def test_chinese_japanese_and_korean_print_in_the_computers_fonts(tmp_path, monkeypatch):
    monkeypatch.setattr(system_fonts, "_FOLDERS", [tmp_path])
    install_font(tmp_path / "msyh.ttc", "龍のA")
    install_font(tmp_path / "malgun.ttf", "용")
    pack = Pack(name="Box", creeps={"a": {"name": "A龍の용Z"}})
    assert make_pdf(contents(GAMES, pack), ["cards"]).warnings == ()
    assert "A龍の용Z" in words(pages(pack, "cards")).replace(" ", "")

    (tmp_path / "malgun.ttf").write_bytes(b"not a font")
    assert "A龍の?Z" in words(pages(pack, "cards")).replace(" ", "")


def test_a_missing_glyph_is_a_warning(monkeypatch):
    monkeypatch.setattr(system_fonts, "_FOLDERS", [])
    pack = Pack(name="龍", creeps={"a": {"name": "Dragon 龍🐉"}})
    (warning,) = make_pdf(contents(GAMES, pack), ["cards"]).warnings
    assert "龍" in warning and "🐉" in warning and "Dragon ??" in words(pages(pack, "cards"))


def test_long_names_and_fully_loaded_profiles_fit_one_card_each():
    (page,) = pages(loaded(), "cards")
    text = words([page])
    assert len(LONG) == 80 and LONG in text and "W" * 80 in text.replace(" ", "")
    assert text.count("TOWER") == 1 and text.count("CREEP") == 2 and text.count("The end.") == 2
    assert all(
        option.name in text
        for option in (*catalogue.WEAPONS.values(), *catalogue.ABILITIES.values())
    )
    baselines = [at[1] for at, operator in page.get_contents().operations if operator == b"Td"]
    assert min(baselines) > 842 / 2 + 3.5 * 72 / 2  # the foot of the top row of cards


def test_what_one_card_cannot_hold_goes_on_to_another():
    towers = {str(n): {"name": f"{n:02} {LONG}"[:80]} for n in range(30)}
    pack = Pack(name="Wide", towers={"root": {"name": "Root", "upgrades": list(towers)}, **towers})
    text = words(pages(pack, "cards"))
    assert "CARD 2 OF" in text and text.count("(free)") == 30


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_reference_is_one_page_with_this_tables_rules_and_the_credit(paper):
    scenario = COMMISSAR.scenarios["commissars-stand"].replace(rules=HouseRules(income="wave"))
    game = new_game(COMMISSAR, scenario, seed=1, app_dice=False).state
    (page,) = pages(pack_of(game, "Friday"), "reference", paper=paper, rules=game.rules)
    text = words([page])
    assert "Once, after each wave" in text and "After every defender turn" not in text
    assert "Brendon Sterma" in text and "unloads the rest" in text


def test_the_wave_sheet_has_set_waves_or_a_rolled_one_and_the_dice_table():
    pack = presets(GAMES)["greenskin-tide"]
    assert "First Watch: set waves" in words(pages(pack, "waves"))
    wave = Wave(9, tuple(pack.candidates(["goblin", "goblin", "slime"])))
    text = words(pages(pack, "waves", wave=wave))
    assert "worth 7 of power 9" in text and "1–2 2 × Goblin" in text and "set waves" not in text
    assert "2 Slimeling Brought by other creeps" in text and "16–20 Roll again" in text


def test_tokens_have_numbers_and_every_status():
    text = words(pages(COMMISSAR, "tokens")).split()
    assert {"1", "50", "Stunned", "Frozen", "Slowed", "Poisoned", "Burning"} <= set(text)


def test_nothing_to_print_is_refused():
    with pytest.raises(BadInput, match="no profile cards or upgrade trees"):
        pages(Pack(name="Empty"), "cards", "trees")


@pytest.mark.slow
def test_two_thousand_profiles_print():
    towers = {f"t{n}": {"name": f"T{n}", "upgrades": [f"t{n + 1}"]} for n in range(999)}
    towers["t999"] = {"name": "T999"}
    creeps = {f"c{n}": {"name": f"C{n}"} for n in range(1000)}
    scenario = {"name": "Horde", "waves": [list(creeps)]}
    pack = Pack(name="Big", towers=towers, creeps=creeps, scenarios={"horde": scenario})
    assert len(pages(pack, "cards")) == 223
    text = words(pages(pack, "trees", "waves"))
    assert text.count("free") == 999 and text.count("C999") == 3


def test_a_shared_upgrade_is_one_box_with_two_branches():
    drawn = figures(contents(GAMES, presets(GAMES)["greenskin-tide"]).trees)
    boxes = [box for figure in drawn for box in figure.boxes]
    assert [box.key for box in boxes].count("archmage") == 1
    parents = {box.key for box in boxes for to, _ in box.links if to.key == "archmage"}
    assert parents == {"frost-mage", "fire-mage"}


@settings(derandomize=True, deadline=None, database=None)
@given(st.sets(st.sampled_from(list(combinations(range(20), 2))), max_size=120))
def test_every_branch_is_drawn_once_and_nothing_overlaps_or_crosses(links):
    nodes = {str(n): TreeNode("", "", "red", []) for link in sorted(links) for n in link}
    for parent, upgrade in sorted(links):
        nodes[str(parent)].branches.append(Branch(str(upgrade), ""))
    drawn = Counter()
    for figure in figures(nodes):
        assert all(box.column < COLUMNS and box.row <= ROWS - 1 for box in figure.boxes)
        for a, b in combinations(figure.boxes, 2):
            assert a.column != b.column or abs(a.row - b.row) >= 1
        lines = [(box, to) for box in figure.boxes for to, _ in box.links]
        for (a, a_to), (b, b_to) in combinations(lines, 2):
            assert a.column != b.column or (a.row - b.row) * (a_to.row - b_to.row) >= 0
        drawn.update((int(box.key), int(to.key)) for box, to in lines)
    assert drawn == Counter(links)


@pytest.mark.slow
def test_fpdf_loads_on_first_use_only():
    check = "import sys, companion.cli.main, companion.app.shell; sys.exit('fpdf' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_paper_gives_centimetres_and_keeps_names_as_typed():
    pack = Pack(name="Guns", towers={"mortar": {"name": '3" Mortar', "weapons": ["rifle"]}})
    printed = words(pages(pack, "cards", "reference", distances="cm"))
    assert "Rifle: 60 cm, damage 1" in printed and '3" Mortar' in printed
    assert re.findall(r'\d"', printed) == ['3"']


def test_a_portrait_is_on_the_card_and_on_a_token():
    for sheet in ("cards", "tokens"):
        assert glyph("fish-monster") in words(pages(COMMISSAR, sheet))
