"""Asking for a gentler or a fiercer wave at the table."""

import asyncio

import pytest

from companion.analysis.tuning import changed_wave
from companion.games.point_buy.rules import actions as point_buy_do
from companion.session.open_game import Undo
from companion.ui.foresight import progress
from companion.ui.table import next_wave
from tests.support import four_phase, point_buy
from tests.support.browser.drive import PHONE, TABLET
from tests.support.host_and_guests import shown
from tests.support.hurried import Table, double_tap
from tests.support.next_wave import (
    BOTH,
    BRUTE,
    DRAGON,
    GRUNT,
    before_wave_two,
    change_to,
    coming,
    one_more_tower,
)
from tests.support.point_buy_variants import COMMAND, RED, game_of
from tests.support.saved_games import play, undo_label

MENU_ITEM = {"point-buy": "Still to come", "four-phase": "The next wave"}


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(progress, "PROGRESS_SECONDS", 0.001)


@pytest.fixture
def held_search(monkeypatch):
    """Hold every search back until `go` is set, and note whether one was cancelled."""

    class Held:
        began = asyncio.Event()
        go = asyncio.Event()
        cancelled = asyncio.Event()

    async def search(*arguments):
        Held.began.set()
        try:
            await Held.go.wait()
        except asyncio.CancelledError:
            Held.cancelled.set()
            raise
        return await changed_wave(*arguments)

    monkeypatch.setattr(next_wave, "changed_wave", search)
    return Held


async def at_the_coming_wave(game, at, **device):
    table = await Table.of(at.opening)
    ui = await table.device(**device)
    await ui.tap("Menu")
    await ui.tap(MENU_ITEM[game])
    return table, ui


async def answer(ui):
    """Wait for the search to end, and return all that is on the screen."""
    async with asyncio.timeout(60):
        while "Playing simulated games" in shown(ui):
            await asyncio.sleep(0.01)
    await ui.settle()
    return shown(ui)


def offered(ui):
    return {ui.name(button) for button in ui.buttons()}


@BOTH
@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
async def test_the_new_wave_is_shown_and_then_taken_once(game, size):
    at = before_wave_two(game, [DRAGON, GRUNT], later=[[BRUTE]], name="Dragon Raid")
    table, ui = await at_the_coming_wave(game, at, size=size)
    await double_tap(ui, "Gentler", "Cancel")
    words = await answer(ui)
    assert "Take out: Dragon" in words and "Its new name" in words
    assert "Brute" not in words and not table.actions
    await double_tap(ui, "Use this wave", "Fiercer")
    assert coming(table.game) == [GRUNT] and table.game.plan.wave_name(2) in words
    assert (len(table.actions), undo_label(table.open_game)) == (1, "Make wave 2 gentler")
    assert len(ui.device.dialogs) == 1


@BOTH
async def test_a_wave_that_is_not_taken_changes_nothing(game):
    table, ui = await at_the_coming_wave(game, before_wave_two(game, [BRUTE] * 2))
    await ui.tap("Fiercer")
    assert "Add: " in await answer(ui)
    await ui.tap("Leave it")
    assert not table.actions and "Fiercer" in offered(ui)


@BOTH
async def test_it_says_why_there_is_no_such_wave(game):
    _, ui = await at_the_coming_wave(game, before_wave_two(game, [GRUNT], models=1))
    await ui.tap("Fiercer")
    assert "It cannot be made fiercer" in await answer(ui)
    assert "Use this wave" not in offered(ui)


async def test_cancelling_stops_the_search(held_search):
    table, ui = await at_the_coming_wave("point-buy", before_wave_two("point-buy", [BRUTE] * 2))
    await ui.tap("Gentler")
    await held_search.began.wait()
    await ui.tap("Cancel")
    await asyncio.wait_for(held_search.cancelled.wait(), 60)
    assert not table.actions


@BOTH
async def test_a_tower_that_is_built_during_the_search_makes_it_ask_again(game, held_search):
    table, ui = await at_the_coming_wave(game, before_wave_two(game, [BRUTE] * 4))
    await ui.tap("Gentler")
    await held_search.began.wait()
    await play(table.open_game, one_more_tower(game))
    held_search.go.set()
    assert "have changed since" in await answer(ui) and "Use this wave" not in offered(ui)
    await ui.tap("Ask again")
    await answer(ui)
    await ui.tap("Use this wave")
    assert undo_label(table.open_game) == "Make wave 2 gentler"


@BOTH
async def test_an_undo_on_another_device_withdraws_the_offer(game):
    table, ui = await at_the_coming_wave(game, before_wave_two(game, [BRUTE] * 2))
    await play(table.open_game, change_to(table.game, [BRUTE] * 3))
    await ui.tap("Gentler")
    await answer(ui)
    await play(table.open_game, Undo())
    assert "have changed since" in await answer(ui) and "Use this wave" not in offered(ui)


async def test_the_search_ends_when_the_wave_starts(held_search):
    table, ui = await at_the_coming_wave("point-buy", before_wave_two("point-buy", [BRUTE] * 2))
    await ui.tap("Gentler")
    await held_search.began.wait()
    await play(table.open_game, point_buy_do.StartWave())
    await asyncio.wait_for(held_search.cancelled.wait(), 60)
    assert not offered(ui) & {"Cancel", "Gentler", "Fiercer"} and len(table.actions) == 1


@BOTH
async def test_a_player_is_not_offered_it(game):
    _, ui = await at_the_coming_wave(game, before_wave_two(game, [GRUNT], players=2), actor=RED)
    assert ui.device.dialogs and "Gentler" not in offered(ui)


@pytest.mark.parametrize(
    ("game", "start"),
    [
        ("point-buy", lambda: game_of(COMMAND).play(point_buy_do.PickWave(queue=["c1"]))),
        ("point-buy", lambda: point_buy.begin().play(point_buy_do.StartWave())),
        ("four-phase", lambda: four_phase.begin(waves=[["m1"]])),
    ],
    ids=["commander", "begun", "none to come"],
)
async def test_it_is_not_offered_where_it_makes_no_sense(game, start):
    _, ui = await at_the_coming_wave(game, start())
    assert ui.device.dialogs and "Gentler" not in offered(ui)
