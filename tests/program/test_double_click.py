"""How the program begins, with the server and the browser stood in for."""

import os
import subprocess
import sys
import threading
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from companion.cli import double_click
from companion.engine.errors import BadInput
from companion.host import failure_page, server
from companion.host.address import PortInUse


@pytest.fixture
def start(monkeypatch):
    """Double-clicks the program on Linux, or on the system given, with `serve` as its server."""
    monkeypatch.setattr(os, "environ", {"BROWSER": "none", "LD_LIBRARY_PATH": "/program/_internal"})

    def start(serve, *arguments, system="linux"):
        with monkeypatch.context() as patch:
            patch.setattr(server, "serve", serve)
            patch.setattr(sys, "platform", system)
            patch.setattr(sys, "argv", ["Companion", *arguments])
            patch.setattr(sys, "stdout", None)
            patch.setattr(sys, "stderr", None)
            try:
                double_click.main()
            finally:
                sys.stdout.close()
                sys.stderr.close()

    return start


@pytest.mark.parametrize("users_own", [None, "/opt/lib"])
def test_the_browser_gets_the_users_own_library_path(start, users_own):
    if users_own:
        os.environ["LD_LIBRARY_PATH_ORIG"] = users_own
    seen = []
    start(lambda **_: seen.append(os.environ.get("LD_LIBRARY_PATH")))
    assert seen == [users_own]


def test_it_takes_a_free_port_if_the_usual_one_is_in_use(start):
    ports = []

    def serve(port, **_):
        ports.append(port)
        if port is None:
            raise PortInUse("Port 8602 is in use by another program.")

    start(serve)
    assert ports == [None, 0]


def test_on_macos_another_process_serves(start, monkeypatch):
    commands = []
    served = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: commands.append(command))
    start(lambda **options: served.append(options), system="darwin")
    assert not served
    ((_program, *arguments),) = commands
    start(lambda **options: served.append(options), *arguments, system="darwin")
    assert len(served) == len(commands) == 1


@pytest.mark.parametrize(
    ("error", "status", "shown"),
    [
        (BadInput("Cannot keep data in <games>."), 2, "Cannot keep data in &lt;games&gt;."),
        (KeyError("port"), 1, "KeyError"),
    ],
)
def test_a_failure_to_start_is_shown_in_the_browser(start, monkeypatch, error, status, shown):
    pages = []
    browsers = []

    def read(link):
        connection = HTTPConnection(urlsplit(link).netloc, timeout=20)
        connection.request("GET", "/")
        pages.append(connection.getresponse().read().decode())
        connection.close()

    def show(link):
        browsers.append(threading.Thread(target=read, args=(link,)))
        browsers[-1].start()

    def serve(**_):
        raise error

    monkeypatch.setattr(failure_page, "show_in_browser", show)
    with pytest.raises(SystemExit) as stop:
        start(serve)
    browsers[0].join()
    assert stop.value.code == status
    assert "Companion could not start" in pages[0] and shown in pages[0]
