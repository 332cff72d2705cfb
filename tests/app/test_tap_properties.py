"""Seeded hurried play through the real screens, in every game."""

import random
from unittest.mock import patch

import pytest

from companion.analysis import running
from companion.engine.errors import Gone, Refused, WrongPhase
from companion.session.open_game import GAME_MASTER, Undo
from companion.storage.models import stored
from tests.support.browser.drive import PHONE, TABLET
from tests.support.every_game import any_of, moves, opening
from tests.support.host_and_guests import shown
from tests.support.hurried import Table, in_one_instant, said, send_click
from tests.support.monkey import SPARED
from tests.support.saved_games import play

GAMES = ("point-buy", "four-phase", "township", "free-table")
LEAVING = (*SPARED, "Home", "Finish, and", "Play again", "Next:", "New game", "Rules", "Settings")


@pytest.fixture(autouse=True)
def debriefs_are_read_at_once(monkeypatch):
    """They pause by the clock, so on a busy machine one would arrive between two readings."""
    monkeypatch.setattr(running, "SLICE_SECONDS", 3600)


def staying(ui):
    """Return the buttons that do not leave the game."""
    return [button for button in ui.buttons() if not ui.name(button).startswith(LEAVING)]


def any_place(ui, chance):
    """Return a random index into `staying`.

    Counters, Undo and Redo are given less weight, or they would take most of the taps.
    """
    weights = [
        0.15 if ui.name(button).startswith(("Raise", "Lower", "Undo", "Redo", "Set ")) else 1
        for button in staying(ui)
    ]
    return chance.choices(range(len(weights)), weights)[0]


async def advance(table, chance):
    """Play a random legal action, or undo if there is none."""
    legal = moves(table.open_game)
    action = any_of(chance, legal) if legal else Undo()
    played = table.open_game.played
    try:
        await play(table.open_game, action)
    except (WrongPhase, Gone):
        assert table.open_game.played > played  # marks counted first, and moved the game on


def may_repeat(game, name, button):
    """Return whether this is a button on which every tap should count."""
    if name.startswith(("Raise", "Lower", "One ", "Delete a digit", "Release one")):
        return True
    is_shot = (button.parent.identifier or "").startswith(("creep-", "hit-"))
    is_abacus = game == "township" and ("row" in name or "bead" in name)
    return name.isdigit() or is_shot or is_abacus


def newcomers(ui, buttons_before):
    """Return the buttons that have just appeared."""
    old_ids = {id(button) for button in buttons_before}
    buttons = []
    for button in ui.buttons():
        target = button.data
        # Minus wakes in its place when plus leaves the least value. It has not just come.
        has_only_woken = target.repeats() and target.appeared.over
        if id(button) not in old_ids and not has_only_woken:
            buttons.append(button)
    return buttons


def all_that_a_tap_can_change(table, ui):
    return table.actions, list(ui.device.dialogs), ui.page.route, shown(ui)


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
@pytest.mark.parametrize("game", GAMES)
async def test_a_second_tap_does_nothing_unless_it_is_a_stepper_or_a_further_shot(game, size):
    """With no layout here, the second tap tries the same control, and any that has just come."""
    table = await Table.of(opening(game, app_dice=size == PHONE))
    chance = random.Random(1)
    ui = await table.device(size=size)
    for _ in range(48):
        if not ui.device.in_play:
            await ui.close()
            ui = await table.device(size=size)
        if chance.random() < 0.5:
            await ui.device.run(ui.device.dialogs.clear)
            await ui.settle()
        if not ui.device.dialogs and chance.random() < 0.6:
            await advance(table, chance)
            await ui.settle()
        buttons_before = list(ui.buttons())
        first = staying(ui)[any_place(ui, chance)]
        name = ui.name(first)
        repeats = first.data.repeats()
        if repeats:
            assert may_repeat(game, name, first), name
        async with in_one_instant(ui):
            await ui.click(first)
            after_first = all_that_a_tap_can_change(table, ui)
            new_buttons = newcomers(ui, buttons_before)
            seconds = chance.sample(new_buttons, min(len(new_buttons), 3))
            if not repeats:
                seconds.insert(0, first)
            for second in seconds:
                with patch.object(ui.device, "say"):
                    await send_click(ui, second)
                assert all_that_a_tap_can_change(table, ui) == after_first, (name, ui.name(second))
    assert len(table.actions) > 15


async def rehearse(open_game, twin, stale, chance):
    """Bring two devices to one selection, and make a last tap on the twin alone.

    The game refuses everything meanwhile. Return that tap's index into `staying`, and the actions
    that it asked for.
    """
    meant = []

    async def overhear(action, **_):
        meant.append(stored(action))
        raise Refused("Not now.")

    # A tick would reach the stale device too, and move its buttons.
    with patch.object(open_game, "play", overhear), patch.object(open_game, "tick"):
        for _ in range(chance.randint(0, 2)):
            place = any_place(twin, chance)
            lines = open_game.journal.next_seq
            await twin.click(staying(twin)[place])
            if open_game.journal.next_seq == lines:  # a mark is the seat's, so both have it
                await stale.click(staying(stale)[place])
        meant.clear()
        identifiers = [button.parent.identifier for button in staying(twin)]
        if "primary" in identifiers and chance.random() < 0.3:
            place = identifiers.index("primary")
        else:
            place = any_place(twin, chance)
        with patch.object(open_game, "mark"):
            await twin.click(staying(twin)[place])
    return place, meant


async def actions_played_by(open_game, ui, button):
    """Tap the button, and return the actions that the game accepted."""
    played = []
    real_play = open_game.play

    async def watch(action, **more):
        await real_play(action, **more)
        played.append(stored(action))

    with patch.object(open_game, "play", watch):
        await send_click(ui, button)
    return played


@pytest.mark.slow
@pytest.mark.parametrize("app_dice", [True, False])
@pytest.mark.parametrize("game", GAMES)
async def test_a_tap_from_a_stale_screen_never_becomes_another_action(game, app_dice):
    """A twin device taps in good time, with the game shut, to learn what the tap means."""
    table = await Table.of(opening(game, app_dice=app_dice))
    open_game = table.open_game
    chance = random.Random(2)
    refusals = 0
    for _ in range(24):
        await advance(table, chance)
        seat = chance.choice([GAME_MASTER, *open_game.players])
        twin = await table.device(seat, PHONE)
        stale = await table.device(seat, PHONE)
        place, meant = await rehearse(open_game, twin, stale, chance)
        await twin.close()
        button = staying(stale)[place]
        name = stale.name(button)
        await stale.device.run(stale.device.clear_message)
        await stale.settle()

        with stale.behind():
            for _ in range(chance.randint(1, 4)):
                await advance(table, chance)
            played = await actions_played_by(open_game, stale, button)
        if played:
            assert played[:1] == meant[:1], name
        elif meant:
            refusals += 1
            assert said(stale), name
        await stale.close()
    assert refusals
