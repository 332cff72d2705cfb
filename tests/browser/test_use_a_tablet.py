import json
import socket

import pytest

from tests.support.browser.drive import by_name
from tests.support.server_on_loopback import NETWORK


def has_noted_a_tablet(server):
    """Return whether the server has saved that a restart is to let tablets in again."""
    saved = json.loads((server.folder / "host.json").read_bytes())
    return bool(saved["host"].get("tablets", {}).get("reopens_until"))


@pytest.mark.skipif(NETWORK is None, reason="this computer has no second loopback address")
def test_a_tablet_is_let_in_outlasts_a_restart_and_is_shut_out(serve, device):
    server = serve()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((NETWORK, server.port))
    laptop = device(server.at("/"))
    laptop.tap("Use a tablet")
    tablet = device(by_name(laptop.says("tablet-link")))
    laptop.see("Connected: 1 tablet.")
    tablet.tap("Play Free table")
    tablet.tap("Start game")
    tablet.part("primary").wait_for()

    laptop.wait_until("the server to note the tablet", lambda: has_noted_a_tablet(server))
    server.kill()
    cover = tablet.page.locator("#cover")
    cover.wait_for()
    server.start()
    cover.wait_for(state="hidden")

    laptop.reload()
    laptop.tap("Use a tablet")
    laptop.tap("Change the key")
    cover.get_by_text("This device has been removed").wait_for()
    laptop.see("No tablet is connected yet.")
    laptop.tap("Close to tablets")
    laptop.see("No tablet can get in")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((NETWORK, server.port))
