"""A collection, open in the workshop."""

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import TABLET
from tests.support.headless import Headless

HIVE = presets(GAMES)["hive-breach"]


async def opened(pack, place="", size=TABLET):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    key = await data_folder.library.save(pack)
    return data_folder, key, await Headless().open(data_folder, f"/workshop/{key}{place}", size)
