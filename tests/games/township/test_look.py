"""The abacus as it is drawn, and the table at every size."""

from itertools import pairwise

import flet as ft
import pytest

from companion.engine.rules.abacus import Abacus
from companion.games.township.rules import actions as do
from companion.ui.abacus.drawing import Frame, bead_places, groups
from tests.support.browser.drive import PHONE, TABLET, UPRIGHT
from tests.support.controls import controls
from tests.support.host_and_guests import shown
from tests.support.legibility import hard_to_read
from tests.support.saved_games import play
from tests.support.township import LIGHT, in_battle
from tests.support.township_table import at_table, settled_text
from tools.screenshots.township import BLOW, KILL, midgame


@pytest.mark.parametrize("width", [304, 380, 700])
@pytest.mark.parametrize("counts", [(1, 2, 3, 1), (10, 0, 0, 0), (0, 5, 0, 5), (0, 0, 0, 0)])
def test_a_rod_has_l1_l2_the_free_beads_l3_and_l4_with_gaps_between(width, counts):
    frame = Frame(width, 520)
    places = bead_places(frame, groups(Abacus(rows=(counts,) * 10), 1))
    assert [len(group) for group in places] == [*counts[:2], 10 - sum(counts), *counts[2:]]
    spans = []  # where each group of beads starts and ends
    for group in places:
        if group:
            first_left, _ = group[0]
            last_left, last_width = group[-1]
            spans.append((first_left, last_left + last_width))
    assert spans[0][0] >= 0 and spans[-1][1] <= frame.rod
    assert all(start - end >= 4 for (_, end), (start, _) in pairwise(spans))


@pytest.mark.parametrize("size", [(320, 568), (844, 390), (768, 960), UPRIGHT, TABLET])
async def test_a_battle_is_legible_at_every_size(size):
    _, ui = await at_table(midgame(), do.StartBattle(), size=size)
    screen = ui.page.controls[0]
    assert min(text.size for text in controls(screen, ft.Text) if text.value) >= 14
    assert not list(hard_to_read(screen)) and "Battle: Light" in shown(ui)


@pytest.mark.parametrize("size", [PHONE, UPRIGHT, TABLET])
async def test_the_result_shows_the_final_abacuses(size):
    town = in_battle({(4, 1): 5}, {(6, 2): 4}).play(do.CorrectKills(player=LIGHT, value=3))
    _, ui = await at_table(town, *KILL[1:], size=size)
    assert ui.find("Play again")
    for name, left in (("Light", "row 4, L1: 2"), ("Fiends", "row 6, L2: 1")):
        if size == PHONE:
            await ui.tap(f"Abacus of {name}")
        assert f"Abacus of {name}: {left}" in shown(ui)


async def test_the_display_draws_both_abacuses_and_follows_them():
    host, _ = await at_table(in_battle({(4, 1): 5}), size=PHONE)
    display = await host.master(f"/display/{host.open_game.id}")
    await play(host.open_game, BLOW)
    assert "Abacus of Light: row 4, L1: 2" in await settled_text(display)
    assert "Abacus of Fiends: all beads free" in shown(display)


@pytest.mark.parametrize(("face", "sign"), [(3, "died"), (4, "holds")])
def test_a_fight_gives_a_sign(face, sign):
    """3 × 2 beats 3 × 1.5, and ties with 4 × 1.5."""
    town = in_battle({(4, 1): 5}, {(6, 2): 4}).play(BLOW, do.Defend(faces=(6, face)))
    signs = [event.sign() for event in town.events]
    assert [given.text for given in signs if given] == [f"Ironheart Bastion {sign}"]
