import pytest

from companion.engine.content.icon_search import find_icons, suggest_icon
from companion.engine.content.icons import ALIASES, ICONS, KEYWORDS
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.content import effects
from companion.games.point_buy.content import catalogue
from companion.games.point_buy.content.statuses import STATUSES
from companion.games.township.content.factions import ROLES


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Ogre", "ogre"),
        ("Cave TROLLS", "troll"),
        ("Wolves", "wolf-head"),
        ("Crossbowmen 2", "crossbow"),
        ("Giant Rat", "rat"),
        ("Ice Golem", "ice-golem"),
        ("Dragon of the Mountains", "dragon-head"),
        ("Grük the Zómbie", "shambling-zombie"),
        ("Sword", "broadsword"),
        ("Xyzzy the Old", None),
        ("", None),
    ],
)
def test_a_name_suggests_its_icon(name, icon):
    assert suggest_icon(name) == icon


def test_icons_are_found_by_name_keyword_or_group():
    assert all(name in find_icons(name) for name in list(KEYWORDS)[::7])
    assert find_icons("Ork")[0] == "orc-head"
    assert {"dragon-head", "spiked-dragon-head"} <= set(find_icons("drag"))
    assert "ray-gun" in find_icons("science gun") and "musket" not in find_icons("science gun")
    assert find_icons("xyzzy") == find_icons("日本") == []


def test_every_option_and_status_has_an_icon():
    statuses = (*STATUSES.values(), *effects.STATUSES.values())
    assert {*catalogue.ICONS.values(), *(kind.icon for kind in statuses)} <= set(ICONS)
    assert len(set(catalogue.ICONS.values())) == len(catalogue.ICONS)


def test_each_unit_of_a_preset_faction_has_its_own_portrait():
    factions = presets(GAMES)["township"].factions.values()
    icons = {faction.appearance_of(role).icon for faction in factions for role in ROLES}
    assert len(icons - ALIASES.keys()) == 10
