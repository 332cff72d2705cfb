"""Players' phones and a display at each game, through real Flet sessions."""

import logging
import random

import pytest

from companion.games import GAMES
from companion.session.open_game import DISPLAY
from companion.ui.game_screens import screens_of
from tests.support.browser.several_devices import TELEVISION
from tests.support.every_game import any_of, moves, opening
from tests.support.host_and_guests import evening, settled, shown, together
from tests.support.saved_games import play, undo_label

pytestmark = pytest.mark.parametrize("game", GAMES.ids)


async def test_a_display_that_followed_a_game_says_what_a_fresh_one_does(game, caplog):
    at = await evening(opening(game), game)
    chance = random.Random(2)
    seen = set()
    assert screens_of(GAMES[game]).board
    guest = await at.guest(DISPLAY)
    display = await at.device(guest, size=TELEVISION)
    for move in range(61):
        if legal := moves(at.open_game):
            await play(at.open_game, any_of(chance, legal))
        if move % 15 == 0:
            fresh = await at.device(guest, size=TELEVISION)
            assert shown(display) == shown(fresh)
            seen.add(shown(fresh))
            await fresh.close()
    assert len(seen) > 2 and not list(display.buttons())
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


@pytest.mark.slow
async def test_random_taps_on_the_players_phones(game, caplog):
    at = await evening(opening(game), game)
    chance = random.Random(3)
    phones = [await at.seated(player) for player in at.open_game.players]

    def library_and_settings():
        records = at.data_folder.records.contents
        return {name: data for name, data in records.items() if name.startswith(("lib", "set"))}

    def actors():
        return {step.actor for step in list(at.open_game.history())[:-1]}

    before = library_and_settings()
    for tap in range(400):
        if tap >= 100 and actors() == set(at.open_game.players):
            break
        ui = chance.choice(phones)
        await ui.settle()
        buttons = list(ui.buttons())
        onward = [button for button in buttons if button.parent.identifier == "primary"]
        await ui.click(chance.choice(onward if onward and chance.random() < 0.25 else buttons))
        assert "could not be drawn" not in shown(ui)
        assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert actors() == set(at.open_game.players)
    assert library_and_settings() == before
    assert (at.open_game.name, len(at.data_folder.games())) == ("Tuesday", 1)


@pytest.mark.slow
async def test_everyone_taps_the_primary_button_together_and_one_tap_counts(game):
    at = await evening(opening(game), game)
    chance = random.Random(4)
    counted = 0
    devices = [await at.master(), *[await at.seated(player) for player in at.open_game.players]]
    for _ in range(8):
        if at.open_game.ruleset.summary(at.open_game.state).result:
            break
        await settled(*devices)
        taps = [
            (ui, button)
            for ui in devices
            for button in ui.buttons()
            if button.parent.identifier == "primary"
        ]
        before = at.open_game.journal.next_seq
        await together(*chance.sample(taps, len(taps)))
        took = at.open_game.journal.next_seq - before
        assert took <= 1, undo_label(at.open_game)
        counted += took
        for ui in devices:
            ui.device.dialogs.clear()
        if legal := moves(at.open_game):
            await play(at.open_game, any_of(chance, legal))
    assert counted > 1
