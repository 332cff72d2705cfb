"""What the home screen asks of the player when the app runs in a browser."""

import time

import pytest

from companion.app.web_app import backup_is_due
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.point_buy import begin
from tests.support.saved_games import start

DAY = 24 * 3600


async def test_an_empty_app_asks_for_no_backup():
    assert not backup_is_due(await DataFolder.open(GAMES, MemoryRecords()), time.time())


@pytest.mark.parametrize(
    ("backed_up", "put_off", "now", "due"),
    [
        (None, None, 0, True),
        (None, 0, 0.9, False),
        (None, 0, 1.1, True),
        (-1, None, 5.9, False),
        (-1, None, 6.1, True),
        (1, None, 100, False),  # nothing has been played since
    ],
)
async def test_when_a_backup_is_due(backed_up, put_off, now, due):
    """Times are in days from the last tap."""
    data_folder, played = await DataFolder.open(GAMES, MemoryRecords()), time.time()
    await start(data_folder, begin())
    for name, days in (("backed_up", backed_up), ("backup_put_off", put_off)):
        if days is not None:
            await data_folder.settings.change(name, played + days * DAY)
    assert backup_is_due(data_folder, played + now * DAY) == due
