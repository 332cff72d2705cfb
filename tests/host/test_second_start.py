"""Starting Companion while another copy holds the data folder."""

from contextlib import ExitStack

import pytest

from companion.host import server
from companion.storage import lock

ADDRESS = "http://127.0.0.1:8602/?join=key"


@pytest.fixture
def opened(monkeypatch):
    """The links that are opened in a browser."""
    links = []
    monkeypatch.setenv("BROWSER", "none")
    monkeypatch.setattr("webbrowser.open", links.append)
    return links


@pytest.fixture
def first_copy(tmp_path):
    """Holds the folder, until it is closed."""
    with ExitStack() as holding:
        holding.enter_context(lock.locked(tmp_path))
        yield holding


def start(folder, port=None):
    server.serve(port=port, host=None, lan=False, open_browser=True, folder=folder)


def test_it_shows_the_running_one(tmp_path, first_copy, opened, capsys):
    lock.announce(tmp_path, ADDRESS)
    start(tmp_path)
    assert opened == [ADDRESS]
    assert "already running" in capsys.readouterr().out


def test_it_waits_for_one_that_is_still_starting(tmp_path, first_copy, opened, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: lock.announce(tmp_path, ADDRESS))
    start(tmp_path)
    assert opened == [ADDRESS]


def test_it_takes_over_from_one_that_is_stopping(tmp_path, first_copy, monkeypatch):
    served = []

    async def run(folder, *_):
        served.append(folder)

    monkeypatch.setattr("time.sleep", lambda _: first_copy.close())
    monkeypatch.setattr(server, "_run", run)
    start(tmp_path)
    assert served == [tmp_path.resolve()]


def test_it_gives_up_on_one_that_serves_nothing(tmp_path, first_copy, opened, monkeypatch):
    monkeypatch.setattr(server, "_SECONDS_FOR_ANOTHER_COPY", 0)
    with pytest.raises(lock.FolderInUse, match="already running"):
        start(tmp_path)
    assert not opened


def test_a_port_that_it_cannot_honour_is_still_refused(tmp_path, first_copy, opened):
    lock.announce(tmp_path, ADDRESS)
    with pytest.raises(lock.FolderInUse, match="Open it at"):
        start(tmp_path, port=9000)
    assert opened == [ADDRESS]
