"""What the home screen asks of the player when the app runs in a browser."""

import time
from types import SimpleNamespace

import pytest

from companion.app.web_app import backup_is_due, note_if_empty
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.headless import Headless
from tests.support.host_and_guests import shown
from tests.support.point_buy import begin
from tests.support.saved_games import start

DAY = 24 * 3600


async def test_an_empty_app_asks_for_no_backup():
    assert not backup_is_due(await DataFolder.open(GAMES, MemoryRecords()), time.time())


@pytest.mark.parametrize(
    ("backed_up", "put_off", "now", "due"),
    [
        (None, None, 0, False),
        (None, None, 6.9, False),
        (None, None, 7.1, True),
        (None, 8, 8.9, False),
        (None, 8, 9.1, True),
        (-1, None, 5.9, False),
        (-1, None, 6.1, True),
        (1, None, 100, False),  # nothing has been played since
    ],
)
async def test_when_a_backup_is_due(backed_up, put_off, now, due):
    """Times are in days from the last tap."""
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    played = time.time()
    await start(data_folder, begin())
    for name, days in (("backed_up", backed_up), ("backup_put_off", put_off)):
        if days is not None:
            await data_folder.settings.change(name, played + days * DAY)
    assert backup_is_due(data_folder, played + now * DAY) == due


async def test_a_first_library_is_given_seven_days_however_often_the_app_starts():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    first_day = time.time()
    await note_if_empty(data_folder, first_day - 30 * DAY)
    await note_if_empty(data_folder, first_day)
    await data_folder.library.save(presets(GAMES)["hive-breach"])

    data_folder = await DataFolder.open(GAMES, data_folder.records)
    await note_if_empty(data_folder, first_day + 5 * DAY)
    assert not backup_is_due(data_folder, first_day + 6.9 * DAY)
    assert backup_is_due(data_folder, first_day + 7.1 * DAY)


async def test_safari_is_told_to_install_before_there_is_anything_to_lose_and_how_to_move_after():
    data_folder = await DataFolder.open(GAMES, MemoryRecords())

    async def home_in(safari_tab):
        browser = SimpleNamespace(safari_tab=safari_tab, has_update=False, can_install=False)
        return shown(await Headless().open(data_folder, "/", (320, 568), web_app=browser))

    assert "Safari" not in await home_in("")
    assert "Add to Dock" in await home_in("mac")
    empty = await home_in("ios")
    assert "seven days" in empty and "Add to Home Screen" in empty
    assert "starts empty, so do it before you play" in empty and "Save a backup" not in empty

    await start(data_folder, begin())
    played = await home_in("ios")
    assert "starts empty: save a backup here" in played and "Save a backup" in played
