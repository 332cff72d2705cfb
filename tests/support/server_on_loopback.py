"""The app, with a second loopback address standing in for the local network."""

import os
import random
import socket
from types import SimpleNamespace

from companion.cli.main import main
from companion.host import address, admission
from companion.ui import device
from companion.ui.lessons import reading
from companion.ui.reactive import guard
from companion.ui.setup import new_game

_listen = address.listen


def _second_address():
    """Return a second loopback address, or None if this computer has none.

    macOS has only one, unless `sudo ifconfig lo0 alias 127.0.0.2` has been run.
    """
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        return None
    return "127.0.0.2"


NETWORK = _second_address()


def listen(host, port):
    """Listen as the app does, but never on anything except loopback."""
    host = address.from_here(host)
    assert address.is_loopback(host), host
    return _listen(host, port)


if __name__ == "__main__":
    address.listen = listen
    address.network_addresses = lambda: [NETWORK] if NETWORK else []
    admission._LOOPBACK_NAMES |= {"laptop.test", "laptop-wifi.test"}  # as drive.py maps them
    if "HURRIED" in os.environ:
        guard.REST_SECONDS = 0
    if "NO_LESSONS" in os.environ:
        reading.wants_lessons = lambda _: False
    if "STEADY" in os.environ:
        device._MESSAGE_SECONDS = 3600
        new_game.secrets = SimpleNamespace(randbits=random.Random(1).getrandbits)
    main()
