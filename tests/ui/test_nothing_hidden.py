"""What comes and goes on a table screen does not hide what the players need."""

import flet as ft
import pytest

from companion.games.four_phase.rules import actions as four_phase_actions
from companion.games.township.rules import actions as township_actions
from companion.session.open_game import GAME_MASTER
from companion.ui.reactive.live import Scope
from companion.ui.table.tags import Tag, tag_row
from tests.support import four_phase
from tests.support.headless import words
from tests.support.host_and_guests import shown
from tests.support.hurried import Table
from tests.support.saved_games import play
from tests.support.township import LIGHT, at_mission

SMALL_TABLET = (1024, 768)
POISONED = Tag("Poisoned 4", short="4", picture=ft.Icons.SCIENCE)
FIRE = Tag("Fire -2", short="")


@pytest.mark.parametrize(
    ("room", "in_sight"),
    [(200, ["Poisoned 4", "Fire -2"]), (130, ["4", "Fire -2"]), (60, ["4", "…"])],
)
async def test_a_status_shrinks_for_a_trait_and_dots_stand_for_one_left_out(room, in_sight):
    table = await Table.of(four_phase.begin().opening)
    ui = await table.device()
    tags = Scope(ui.device).build(lambda: tag_row(room, 14, (POISONED, FIRE)))
    assert words(tags) == in_sight


@pytest.mark.parametrize(("room", "is_in_words"), [(140, True), (125, False)])
async def test_a_trait_shrinks_to_its_picture_so_that_the_dots_are_not_cut(room, is_in_words):
    # The short status and this trait in words take about 120 pixels, and the dots take 14.
    armour = Tag("Armour", short="", picture=ft.Icons.SHIELD)
    table = await Table.of(four_phase.begin().opening)
    ui = await table.device()
    tags = Scope(ui.device).build(lambda: tag_row(room, 14, (POISONED, armour, FIRE)))
    assert ("Armour" in words(tags)) == is_in_words
    assert words(tags)[-1] == "…"


async def test_no_sign_lies_over_the_last_orders_of_a_game():
    at = four_phase.fight([], [four_phase.monster()] * 2, step="movement", lives=2)
    table = await Table.of(at.opening)
    ui = await table.device()
    first, second = table.game.monsters
    await play(table.open_game, four_phase_actions.ReportLeaks(monsters=(first,)))
    assert "reached the exit" in shown(ui)
    await play(table.open_game, four_phase_actions.ReportLeaks(monsters=(second,)))
    assert table.open_game.is_over
    assert words(ui.page) == words(ui.page, signs=False)


async def test_in_play_a_message_floats_above_the_orders_unless_a_dialog_is_open():
    table = await Table.of(four_phase.fight([], [four_phase.monster()]).opening)
    ui = await table.device()
    layers = ui.page.controls[0].content.content.controls[0]
    message = layers.controls[-1]
    assert message.bottom is None and message.top < ui.device.height / 4
    await ui.tap("Menu")
    assert message.top is None and message.bottom


async def test_the_orders_wait_for_a_lesson_that_would_push_the_controls_away(with_lessons):
    table = await Table.of(at_mission({(1, 4): 3}).opening)
    ui = await table.device(size=SMALL_TABLET)
    await play(
        table.open_game, township_actions.CorrectCell(player=LIGHT, row=2, category=1, value=3)
    )
    assert "L1: 3 beads" in shown(ui)
    await play(table.open_game, township_actions.RollTargets(faces=(3, 7, 14, 18)))
    assert "Not filled: end the turn" in shown(ui) and "L1: 3 beads" not in shown(ui)
    await ui.tap("No lessons")
    assert "L1: 3 beads" in shown(ui)


@pytest.mark.parametrize(("orders", "is_in_full"), [(2, True), (6, False)])
async def test_township_s_orders_take_their_short_form_sooner_than_be_cut_off(orders, is_in_full):
    table = await Table.of(at_mission({}).opening)
    ui = await table.device(size=SMALL_TABLET)
    await table.open_game.tick(table.open_game.checklist.to_do, done=True, actor=GAME_MASTER)
    for row in range(1, orders + 1):
        await play(
            table.open_game,
            township_actions.CorrectCell(player=LIGHT, row=row, category=1, value=3),
        )
    assert shown(ui).count("L1: 3 beads") == orders
    assert ("TO DO" in words(ui.page)) == is_in_full
