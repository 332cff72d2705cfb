"""A game with a house weapon, a house status and a named marker."""

import pytest

from tests.support.browser.usability import assert_usable
from tests.support.house import RANGER, TROLL
from tests.support.point_buy import fight
from tests.support.saved_games import save

pytestmark = pytest.mark.slow


def test_a_game_with_a_house_weapon_and_status(tmp_path, serve, device):
    ui = device(serve().at(save(tmp_path, fight([RANGER], [TROLL]))))
    ui.expect("tower-1", '18"')
    ui.expect("hit-A-1", "2 damage, Webbed")
    ui.hit("A", 1)
    ui.expect("orders", "Troll #1 is marked Webbed")
    ui.primary("End turn, deal Webbed damage")
    ui.expect("creep-1", "5 of 9 health Webbed, 2 turns")
    ui.expect("creep-1", '3"')
    ui.hold("creep-1")
    ui.tap("New marker")
    ui.fill("Name of the marker", "Hexed")
    assert_usable(ui)
    ui.tap("Place the marker")
    ui.see("Take off Hexed")
    ui.tap("Close")
    ui.expect("orders", "Troll #1 is marked Webbed and marked Hexed")
