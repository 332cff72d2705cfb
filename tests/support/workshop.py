"""A collection, open in the workshop."""

from companion.exchange.presets import presets
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import TABLET
from tests.support.headless import Headless

HIVE = presets(GAMES)["hive-breach"]


async def opened(pack, place="", size=TABLET):
    """Save the pack and open it, at `place` within it. Return the folder, its id and the device."""
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    key = await data_folder.library.save(pack)
    return data_folder, key, await Headless().open(data_folder, f"/workshop/{key}{place}", size)


async def pick_file(ui, button, name, data):
    """Answer the button's file dialog as a browser would, and wait for the app to finish."""
    await ui.settle()
    picker = ui.find(button).parent.data
    files = [{"id": 0, "name": name, "size": len(data), "bytes": data}]
    await ui.session.dispatch_event(picker._i, "result", {"files": files})
    await ui.settle()
