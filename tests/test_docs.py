import re

from companion.exchange.packs import parse_pack
from companion.games import GAMES
from companion.games.point_buy.rules.start import new_game
from tests.support.browser.drive import ROOT
from tools import rulings


def test_the_rulings_page_matches_the_app():
    assert rulings.PAGE.read_text(encoding="utf-8") == rulings.page()


def test_the_example_pack_plays():
    source = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    pack = parse_pack(GAMES, re.search(r"```toml\n(.*?)```", source, re.S)[1], "example")
    assert [tower.cost for tower in pack.towers.values()] == [25, 40]
    assert (
        new_game(pack, pack.scenarios["bridge"], seed=1, app_dice=False).state.plan.last_wave == 2
    )


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []
