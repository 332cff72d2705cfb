"""Seeded hurried play through the real screens, in every game."""

import random
from unittest.mock import patch

import pytest

from companion.analysis import running
from companion.engine.errors import Refused, WrongPhase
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
    return [button for button in ui.buttons() if not ui.name(button).startswith(LEAVING)]


def any_button(ui, chance):
    """Its place in the list. Counters and the menu would otherwise take most of the taps."""
    weights = [
        0.15 if ui.name(button).startswith(("Raise", "Lower", "Undo", "Redo", "Set ")) else 1
        for button in staying(ui)
    ]
    return chance.choices(range(len(weights)), weights)[0]


async def advance(table, chance):
    legal = moves(table.open_game)
    action = any_of(chance, legal) if legal else Undo()
    played = table.open_game.played
    try:
        await play(table.open_game, action)
    except WrongPhase:
        assert table.open_game.played > played  # marks counted first, and moved the game on


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
@pytest.mark.parametrize("game", GAMES)
async def test_a_second_tap_does_nothing_unless_it_is_a_stepper_or_a_further_shot(game, size):
    """With no layout here, the second tap tries the same control, and any that has just come."""
    table = await Table.of(opening(game, app_dice=size == PHONE))
    chance, ui = random.Random(1), await table.device(size=size)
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
        before = list(ui.buttons())
        first = staying(ui)[any_button(ui, chance)]
        name, repeats = ui.name(first), first.data.repeats()
        stepper = (
            name.startswith(("Raise", "Lower", "One ", "Delete a digit", "Release one"))
            or name.isdigit()
        )
        shot = (first.parent.identifier or "").startswith("creep-")
        beads = game == "township" and ("row" in name or "bead" in name)
        assert not repeats or stepper or shot or beads, name
        async with in_one_instant(ui):
            await ui.click(first)
            come = [button for button in ui.buttons() if not any(button is b for b in before)]
            # Minus wakes in its place when plus leaves the least value. It has not just come.
            come = [b for b in come if not (b.data.repeats() and b.data.appeared.over)]
            after = table.actions, list(ui.device.dialogs), ui.page.route, shown(ui)
            for second in [first] * (not repeats) + chance.sample(come, min(len(come), 3)):
                with patch.object(ui.device, "say"):
                    await send_click(ui, second)
                now = table.actions, ui.device.dialogs, ui.page.route, shown(ui)
                assert now == after, (name, ui.name(second))
    assert len(table.actions) > 15


@pytest.mark.slow
@pytest.mark.parametrize("app_dice", [True, False])
@pytest.mark.parametrize("game", GAMES)
async def test_a_tap_from_a_stale_screen_never_becomes_another_action(game, app_dice):
    """A twin device taps in good time, with the game shut, to learn what the tap means."""
    table, chance = await Table.of(opening(game, app_dice=app_dice)), random.Random(2)
    open_game, meant, refusals = table.open_game, [], 0

    async def overhear(action, **_):
        meant.append(stored(action))
        raise Refused("Not now.")

    for _ in range(24):
        await advance(table, chance)
        seat = chance.choice([GAME_MASTER, *open_game.players])
        twin, stale = [await table.device(seat, PHONE) for _ in range(2)]
        # A tick would reach the stale device too, and move its buttons.
        with patch.object(open_game, "play", overhear), patch.object(open_game, "tick"):
            for _ in range(chance.randint(0, 2)):
                place = any_button(twin, chance)
                lines = open_game.journal.next_seq
                await twin.click(staying(twin)[place])
                if open_game.journal.next_seq == lines:  # a mark is the seat's, so both have it
                    await stale.click(staying(stale)[place])
            meant.clear()
            kinds = [button.parent.identifier for button in staying(twin)]
            onward = "primary" in kinds and chance.random() < 0.3
            place = kinds.index("primary") if onward else any_button(twin, chance)
            with patch.object(open_game, "mark"):
                await twin.click(staying(twin)[place])
        await twin.close()
        button, tried, real = staying(stale)[place], [], open_game.play
        name = stale.name(button)
        await stale.device.run(stale.device.clear_message)
        await stale.settle()

        async def watch(action, real=real, tried=tried, **more):
            await real(action, **more)
            tried.append(stored(action))

        with stale.behind():
            for _ in range(chance.randint(1, 4)):
                await advance(table, chance)
            with patch.object(open_game, "play", watch):
                await send_click(stale, button)
        assert tried[:1] in ([], meant[:1]), name
        if meant and not tried:
            refusals += 1
            assert said(stale), name
        await stale.close()
    assert refusals
