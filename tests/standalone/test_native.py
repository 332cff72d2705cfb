"""`companion --window` and the entry point for `flet build`, as far as they run with no Flutter."""

import os
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.host import window
from companion.storage.lock import locked
from tests.support.browser.drive import ROOT, Server
from tests.support.browser.static_site import Site
from tests.support.point_buy import begin
from tests.support.saved_games import save
from tests.support.window_client import read_until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in is a Linux program")


def test_what_stops_a_window_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("FLET_FORCE_WEB_SERVER", "1")
    assert window.show(tmp_path) == "there is no screen"
    monkeypatch.setattr("flet_desktop.version.version", "0.1")
    assert "flet-desktop is version 0.1" in window.show(tmp_path)
    monkeypatch.setitem(sys.modules, "flet_desktop.version", None)
    assert 'pip install ".[window]"' in window.show(tmp_path)
    assert not list(tmp_path.iterdir())


def test_flet_build_finds_its_entry_point_and_icon():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["flet"]
    app = ROOT / settings["app"]["path"]
    assert (app / f"{settings['app']['module']}.py").is_file()
    assert not {"companion", "presets", "assets"} & set(settings["app"]["exclude"])
    header = (app / "assets/icon.png").read_bytes()[:24]
    width = int.from_bytes(header[16:20])
    height = int.from_bytes(header[20:24])
    assert header[1:4] == b"PNG"
    assert width == height >= 512


@pytest.fixture
def screen(monkeypatch, tmp_path):
    """Flet believes that there is a screen, and looks for its program only on a site of ours."""
    (tmp_path / "flet-archive").write_text("<html>Please sign in</html>", encoding="utf-8")
    with Site(tmp_path) as site:
        monkeypatch.setenv("DISPLAY", ":stand-in")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("FLET_CLIENT_URL", site.at() + "flet-archive")
        monkeypatch.setenv("FLET_VIEW_PATH", str(tmp_path))
        yield tmp_path / "flet"


def install(program, script):
    program.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
    program.chmod(0o755)


@on_linux
@pytest.mark.slow
def test_a_window_shows_the_games_and_closing_it_ends_the_app(screen, tmp_path):
    install(screen, f'exec "{sys.executable}" -m tests.support.window_client "$1"')
    save(tmp_path / "data", begin())
    command = [sys.executable, "-m", "companion", "--window", "--data", tmp_path / "data"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=90)
    assert (done.returncode, done.stderr) == (0, "")
    assert "The home screen was drawn." in done.stdout
    assert (tmp_path / "data/companion.log").read_text(encoding="utf-8") == ""


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "reason"), [(None, "could not be fetched or started"), ("exit 127", "closed before")]
)
def test_a_window_that_fails_gives_way_to_the_browser(screen, tmp_path, capfd, script, reason):
    if script:
        install(screen, script)
    with Server(tmp_path / "data", "--window") as server:
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as browser:
            browser.request("GET", f"/?join={server.key}")
            assert browser.getresponse().headers["Set-Cookie"]
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    warnings = capfd.readouterr().err
    assert (
        reason in warnings and "in your browser instead" in warnings and "Traceback" not in warnings
    )


def test_a_window_cannot_be_joined(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["companion", "--window", "--lan"])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "No other device can join a window" in capsys.readouterr().err


@contextmanager
def packaged(storage):
    """main.py, started as a built app starts it."""
    with tempfile.TemporaryDirectory() as short:  # a socket's path has a limit
        address = Path(short, "socket")
        environment = {
            "FLET_PLATFORM": "linux",
            "DISPLAY": ":stand-in",
            "FLET_SERVER_UDS_PATH": str(address),
            "FLET_APP_STORAGE_DATA": str(storage),
        }
        with subprocess.Popen(
            [sys.executable, "main.py"], cwd=ROOT, env=os.environ | environment
        ) as app:
            try:
                deadline = time.monotonic() + 60
                while not address.exists():
                    assert app.poll() is None and time.monotonic() < deadline
                    time.sleep(0.05)
                yield address
            finally:
                app.kill()


@on_linux
@pytest.mark.slow
def test_a_built_app_keeps_its_games_where_flet_says(tmp_path):
    save(tmp_path, begin(), name="On the phone")
    with packaged(tmp_path) as address:
        assert b"Your latest game" in read_until(address, "On the phone")
    with locked(tmp_path), packaged(tmp_path) as address:
        assert b"On the phone" not in read_until(address, "Companion is already running")
