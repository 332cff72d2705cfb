"""The frame of a table screen shows what play needs, and no more."""

import flet as ft
import pytest

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.free_table.rules.actions import AddUnits, NextPhase, SetStatus, SetTurn
from companion.session.open_game import DISPLAY
from companion.ui.table.order_rows import unbroken_brackets
from companion.ui.widgets.fitting import size_for_box
from tests.support.browser.drive import PHONE, TABLET, UPRIGHT
from tests.support.controls import children, controls
from tests.support.every_game import opening
from tests.support.forms import taps
from tests.support.free_table import GOBLIN, OGRE, POISON, begin
from tests.support.headless import words
from tests.support.host_and_guests import part, shown
from tests.support.hurried import Table
from tests.support.saved_games import play
from tests.support.workshop import HIVE, opened

GAME_IDS = [game.id for game in GAMES]
DEFENCES = ["point-buy", "four-phase"]


def with_a_named_wave(game):
    start = opening(game)
    plan = start.state.plan.replace(wave_names=("The Shield Wall",))
    return start._replace(state=start.state.replace(plan=plan))


def button_names(ui):
    return [ui.name(button) for button in ui.buttons()]


@pytest.mark.parametrize("size", [PHONE, UPRIGHT, TABLET])
@pytest.mark.parametrize("game", DEFENCES)
async def test_the_banner_names_the_wave(game, size):
    ui = await (await Table.of(with_a_named_wave(game))).device(size=size)
    assert ui.name(part(ui, "wave")) == "Wave 1 of 3: The Shield Wall"


@pytest.mark.parametrize("size", [UPRIGHT, TABLET])
@pytest.mark.parametrize("game", GAME_IDS)
async def test_what_the_game_counts_by_itself_has_no_minus_or_plus(game, size):
    ui = await (await Table.of(opening(game))).device(size=size)
    steps = {name.partition(" ")[2] for name in button_names(ui) if name.startswith("Raise ")}
    assert steps & {"lives", "kills"}
    assert not steps & {"wave", "turn", "counter"}


@pytest.mark.parametrize("game", DEFENCES)
async def test_the_wave_is_corrected_on_a_pad_and_never_by_one_tap(game):
    table = await Table.of(opening(game))
    ui = await table.device()
    await ui.click(part(ui, "wave"))
    assert table.actions == []
    await taps(ui, "One more|Set to 2")
    assert table.game.wave == 2


@pytest.mark.parametrize("game", GAME_IDS)
async def test_the_menu_has_the_scenarios_description(game):
    pack = next(pack for pack in presets(GAMES).values() if pack.game == game)
    key, scenario = next(iter(pack.scenarios.items()))
    described = pack.replace(scenarios={key: scenario.replace(description="Hold the ford.")})
    _, collection, ui = await opened(described)
    await ui.browse_to(f"/new/{game}/{collection}/{key}")
    await taps(ui, "Start game|Menu")
    assert ui.device.in_play and "Hold the ford." in shown(ui)


async def test_a_phone_with_no_orders_in_sight_reaches_the_earlier_ones():
    table = await Table.of(begin("blank", units=True).opening)
    ui = await table.device(size=PHONE)
    await play(table.open_game, AddUnits(units=(OGRE,)), NextPhase(), NextPhase())
    assert "Place Ogre #1" not in shown(ui)
    await taps(ui, "Menu|Earlier orders")
    assert "Place Ogre #1" in shown(ui)


@pytest.mark.parametrize("game", DEFENCES)
async def test_the_display_names_the_wave(game):
    table = await Table.of(with_a_named_wave(game))
    assert "The Shield Wall" in shown(await table.device(DISPLAY))


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_an_empty_list_of_orders_takes_no_room(size):
    table = await Table.of(begin().opening)
    ui = await table.device(size=size)

    def lists_in_sight(node):
        if not node.visible:
            return []
        if getattr(node, "identifier", None) == "orders":
            return [node]
        return [found for child in children(node) for found in lists_in_sight(child)]

    (empty,) = lists_in_sight(ui.page.controls[0])
    assert (empty.content.height, words(empty)) == (1, [])
    await play(table.open_game, AddUnits(units=(OGRE,)))
    (filled,) = lists_in_sight(ui.page.controls[0])
    assert "Place Ogre #1" in words(filled)


async def test_one_tap_on_the_strip_ticks_the_miniatures_that_go_together():
    table = await Table.of(begin().opening)
    ui = await table.device()
    await play(table.open_game, AddUnits(units=(GOBLIN, OGRE)), AddUnits(units=(GOBLIN,)))
    await ui.settle()
    entry = ui.find("1 2 Place Goblin #1 and Ogre #2")
    await ui.click(entry)
    assert table.to_do == ["Place Goblin #3"]
    await ui.click(entry)
    assert len(table.to_do) == 3


@pytest.mark.parametrize("size", [PHONE, TABLET])
async def test_a_remark_scrolls_away_before_an_order_does(size):
    table = await Table.of(begin().opening)
    ui = await table.device(size=size)
    await play(table.open_game, AddUnits(units=(OGRE,)), SetStatus(units=("u1",), status=POISON))
    await play(table.open_game, SetTurn(value=2))
    said = shown(ui)
    assert said.index("takes 1") < said.index("Place Ogre #1")


def test_an_orders_bracket_stays_on_one_line():
    assert unbroken_brackets("L1: 6 beads (was 1)") == "L1: 6 beads (was\xa01)"


def test_text_shrinks_to_its_box_but_stays_legible():
    assert size_for_box("Turn", width=200, height=40, largest=20) == 20
    assert 14 < size_for_box("Companion", width=100, height=80, largest=40) < 100 / 9 * 2.2
    assert size_for_box("word " * 50, width=100, height=40, largest=20) == 14


async def test_an_offer_to_undo_has_a_row_of_its_own():
    _, _, ui = await opened(HIVE)
    await ui.device.run(lambda: ui.device.say("Orc is deleted", "Undo", lambda: None))
    layers = next(controls(ui.page.controls[0], ft.Stack))
    assert "Orc is deleted" in shown(ui)
    assert "Orc is deleted" not in words(layers)


async def test_an_offer_does_not_follow_into_a_game():
    table = await Table.of(begin().opening)
    ui = await table.device()
    await ui.browse_to("/")
    await ui.device.run(lambda: ui.device.say("Orc is deleted", "Undo", lambda: None))
    await ui.tap("Continue")
    assert ui.device.in_play and "Orc is deleted" not in shown(ui)


async def test_a_multiplier_is_typed_on_a_keyboard_that_has_a_slash():
    _, _, ui = await opened(presets(GAMES)["township"], "/factions/light", size=PHONE)
    fields = controls(ui.page.controls[0], ft.TextField)
    assert {field.keyboard_type for field in fields if "×" in field.label} == {ft.KeyboardType.TEXT}
