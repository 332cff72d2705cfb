"""No text in play is under 14 px, at any size of screen or of text."""

import random

import pytest

from companion.games import GAMES
from companion.session.open_game import GAME_MASTER
from tests.support.browser.drive import PHONE, SMALL, TABLET, UPRIGHT
from tests.support.every_game import any_of, moves, opening
from tests.support.hurried import Table
from tests.support.legibility import too_small
from tests.support.saved_games import play


@pytest.mark.slow
@pytest.mark.parametrize("text_size", ["normal", "large", "largest"])
@pytest.mark.parametrize("game", GAMES.ids)
async def test_the_least_text_size(game, text_size):
    table = await Table.of(opening(game))
    chance = random.Random(text_size)
    await table.data_folder.settings.change("text_size", text_size)
    for size in (*SMALL, PHONE, UPRIGHT, TABLET):
        ui = await table.device(GAME_MASTER, size)
        for _ in range(2):
            if legal := moves(table.open_game):
                await play(table.open_game, any_of(chance, legal))
            assert list(too_small(ui.page.controls[0])) == [], size
        await ui.close()
