from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from companion.ui.reactive import batch
from tests.support.browser.drive import TABLET
from tests.support.headless import Headless, words


def shown(ui):
    return " ".join(filter(None, words(ui.page.controls[0])))


async def test_a_browser_that_dropped_out_during_a_refresh_comes_back_to_its_screen(monkeypatch):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    ui = await Headless().open(data_folder, "/", TABLET)
    update = ui.page.update
    failures = [ConnectionError()]

    def lose_the_connection(*_):
        raise ConnectionError

    def fail_once(_page):
        if failures:
            raise failures.pop()
        update()

    with monkeypatch.context() as patch:
        patch.setattr(batch, "send", lose_the_connection)
        patch.setattr(type(ui.page), "update", fail_once)
        ui.device.refresh()
    assert "could not be drawn" in shown(ui)

    await ui.reconnect()
    assert "could not be drawn" not in shown(ui)
    assert "Play Point-Buy" in shown(ui)
