"""Random games and random taps, through real Flet sessions, with no error logged."""

import logging
import re
import subprocess
import sys

import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import PHONE, ROOT
from tests.support.headless import Headless, words
from tests.support.host_and_guests import part
from tests.support.point_buy_random import legal_move, random_start
from tests.support.saved_games import play, start, undo_label

EMPTY = (" is free", "No creep is on the table.")
LEFT = re.compile(r"#\d+(, \+\S+ points?| got through)$")
OFFER = "Resuming? Tap for “On the table”"  # made only to a device that has just arrived


def without_free_places(page):
    """Return the page's text, without what depends on how long the device has watched.

    A device remembers which numbers it has shown, how each left, and the size of the cards.
    """
    lines = words(page.controls[0], signs=False)
    return [line for line in lines if not (line.endswith((*EMPTY, OFFER)) or LEFT.search(line))]


async def turn_to_the_first_tower(ui, game):
    """A phone also remembers whose rolls it shows."""
    if (
        game.towers
        and game.phase in ("enemy", "defender")
        and not game.question
        and not game.result
    ):
        await ui.click(part(ui, game.towers_in_order()[0].id))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
async def test_a_screen_that_was_patched_says_what_a_fresh_one_does(seed, caplog):
    chance, opening = random_start(seed)
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, opening)
    route = f"/game/{open_game.id}"
    watching = await Headless().open(data_folder, route, PHONE)
    for move in range(150):
        undo = undo_label(open_game) and chance.random() < 0.1
        await play(open_game, Undo() if undo else legal_move(chance, open_game.state))
        if move % 15 == 0:
            for name in ("Menu", "Close"):  # behind a dialog, the sheet is laid out afresh
                await watching.tap(name)
            fresh = await Headless().open(data_folder, route, PHONE)
            for ui in (watching, fresh):
                await turn_to_the_first_tower(ui, open_game.state)
            assert without_free_places(watching.page) == without_free_places(fresh.page)
            await fresh.close()
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


def test_the_screens_load_nothing_that_only_a_host_has():
    script = "import sys, companion.app.shell; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "flet" in loaded
    assert not {"uvicorn", "filelock", "typer"} & set(loaded)
