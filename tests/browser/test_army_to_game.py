"""From a pasted army list to a made game."""

import pytest

from tests.support.lists import ARMY

pytestmark = pytest.mark.slow

TAPS_TO_PASTE = 2  # on a tablet: a tap in the field, and one on Paste


def test_a_pasted_army_list_becomes_a_made_game_in_twelve_taps(serve, device):
    ui = device(serve().link)
    ui.tap("My miniatures")
    ui.tap("Paste a list")
    ui.fill("One miniature a line", ARMY)
    ui.tap("Preview")
    ui.tap("Split them into two sides")
    ui.tap("Add 4 miniatures")
    ui.tap("Play Point-Buy")
    ui.tap("Make me a game")
    ui.tap_start("48")  # how big the table is, which is asked only once
    ui.tap("Make it")
    ui.button("Play it").wait_for(timeout=180_000)
    ui.tap("Play it")
    ui.expect("primary", "wave 1")
    ui.see("Belfry Captain")
    assert ui.taps + TAPS_TO_PASTE <= 12
