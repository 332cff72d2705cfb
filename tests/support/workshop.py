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


async def pick_file(ui, button, name, data):
    """As the browser's file dialog would answer. Returns when the file has been dealt with."""
    await ui.settle()
    picker = ui.find(button).parent.data
    files = [{"id": 0, "name": name, "size": len(data), "bytes": data}]
    await ui.session.dispatch_event(picker._i, "result", {"files": files})
    await ui.settle()
