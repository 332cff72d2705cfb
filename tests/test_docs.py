"""The docs' examples play, their links lead somewhere, and what they list is all there."""

import random
import re
from fractions import Fraction

import pytest

from companion.exchange.packs import parse_pack
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.rules.start import new_game as four_phase
from companion.games.free_table.rules.start import new_game as free_table
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.start import new_game as point_buy
from companion.games.township.rules.start import new_game as township
from tests.support.browser.drive import ROOT
from tests.support.every_game import any_of
from tests.support.legal import legal_actions
from tests.support.point_buy import Position
from tests.support.point_buy_variants import purses
from tools import rulings
from tools.screenshots.__main__ import KEPT, ON_DEMAND, SCREENS, camera_for, kept_pictures

NEW_GAME = {
    "point-buy": point_buy,
    "four-phase": four_phase,
    "township": township,
    "free-table": lambda _, table, seed, app_dice: free_table(table, seed=seed),
}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def example_packs():
    """Return the packs that docs/packs.md shows, by the id of each of their scenarios."""
    packs = {}
    for source in re.findall(r"```toml\n(.*?)```", read("docs/packs.md"), re.S):
        pack = parse_pack(GAMES, source, "example")
        for key in pack.scenarios:
            packs[key] = pack
    return packs


EXAMPLES = example_packs()


def opening(key, app_dice=False):
    pack = EXAMPLES[key]
    return NEW_GAME[pack.game](pack, pack.scenarios[key], seed=1, app_dice=app_dice)


def test_the_rulings_page_matches_the_app():
    assert rulings.PAGE.read_text(encoding="utf-8") == rulings.page()


def test_every_game_has_an_example_pack():
    assert {pack.game for pack in EXAMPLES.values()} == {game.id for game in GAMES}


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_pack_plays(key):
    rules = GAMES[EXAMPLES[key].game].rules
    chance = random.Random(1)
    state = opening(key, app_dice=True).state
    for _ in range(500):
        state = rules.apply(state, any_of(chance, legal_actions(state))).state
        if state.turn >= 3:
            return
    pytest.fail("it never reached the third turn")


def test_the_point_buy_example():
    assert [tower.cost for tower in EXAMPLES["bridge"].towers.values()] == [25, 40]
    assert opening("bridge").state.plan.last_wave == 2


def test_the_variant_example_pays_as_the_page_says():
    at = Position(opening("crossing"))
    assert purses(at) == [45, 45]
    at.play(do.BuyTower(profile="guard"), do.RevealWave(), do.StartWave(), do.EndEnemyTurn())
    assert at.creep(1).path == "Ford"
    assert purses(at.hit(1, 1)) == [25 + Fraction(2, 3), 45 + Fraction(1, 3)]


def test_the_township_example_keeps_its_fraction_and_its_house_rule():
    side = opening("spring-tide", app_dice=True).state.side
    assert (side.faction.attacker_2.attack, side.abacus.size) == (Fraction(4, 3), None)


def test_the_point_buy_page_lists_every_variant():
    page = read("docs/point-buy.md")
    scenarios = presets(GAMES)["river-forts"].scenarios
    assert all(f"| {scenario.name} |" in page for scenario in scenarios.values())


def anchors(page):
    """Return the anchor that GitHub gives each heading of the page."""
    headings = re.findall(r"^#+ (.+)", read(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", KEPT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = []
    for page in pages:
        for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", read(page)):
            path = page.parent / target if target else page
            links.append((path, anchor))
    assert links and [to for to, _ in links if not to.exists()] == []
    assert [(to, anchor) for to, anchor in links if anchor and anchor not in anchors(to)] == []


def test_the_index_lists_the_kept_screenshots_and_only_they_are_remade():
    assert kept_pictures() == {picture.stem for picture in KEPT.glob("*.png")}
    camera = camera_for([])
    assert camera.folder == KEPT and camera.screens <= set(SCREENS)
    assert camera.wants("home-tablet") and not camera.wants("home-phone")


def test_other_screenshots_go_to_a_folder_of_their_own():
    assert camera_for(["--all"]).screens == set(SCREENS)
    camera = camera_for(["--all", "home"])
    assert (camera.folder, camera.screens) == (ON_DEMAND, {"home"})
    with pytest.raises(SystemExit):
        camera_for(["--all", "no such screen"])
