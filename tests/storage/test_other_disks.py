"""Windows's virus scanner and Store, and macOS's drive cache, simulated."""

import errno
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.engine.errors import BadInput
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage import files, folder, lock, microsoft_store
from companion.storage.files import FileRecords

FIXTURE = Path(__file__).parents[1] / "fixtures/format-1"
STORE_PYTHON = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"


def scanned(monkeypatch, method, times):
    """Make a method of `Path` fail this many times, as it does while a scanner has the file."""
    real = getattr(Path, method)
    failures_left = times

    def held(*paths, **options):
        nonlocal failures_left
        failures_left -= 1
        if failures_left < 0:
            return real(*paths, **options)
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(Path, method, held)
    monkeypatch.setattr(files, "_RETRY_SECONDS", [0] * len(files._RETRY_SECONDS))


async def test_a_file_that_is_held_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    records = FileRecords(tmp_path)
    scanned(monkeypatch, "replace", 3)
    await records.replace("a", b"new")
    scanned(monkeypatch, "replace", 3)
    await records.move("a", "bin/a")
    assert await records.read("bin/a") == b"new"
    scanned(monkeypatch, "unlink", 3)
    await records.delete("bin/a")
    assert await records.read("bin/a") is None


async def test_a_file_that_stays_held_is_left_whole(tmp_path, monkeypatch):
    records = FileRecords(tmp_path)
    await records.replace("a", b"old")
    scanned(monkeypatch, "replace", 100)
    with pytest.raises(PermissionError):
        await records.replace("a", b"new")
    assert contents(tmp_path) == {"a": b"old"}


@pytest.mark.parametrize(("supported", "expected"), [(True, ["full"]), (False, ["plain"])])
def test_macos_empties_the_drives_cache(tmp_path, monkeypatch, supported, expected):
    done = []

    def fcntl(_descriptor, command):
        if not supported:
            raise OSError(errno.EINVAL, "not on this drive")
        done.append(command)

    (tmp_path / "a").touch()
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda _: done.append("plain"))
    files._append(tmp_path / "a", b"line", 0)
    assert done == expected


def contents(root):
    found = (path for path in root.rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in found}


@pytest.fixture
def windows(tmp_path, monkeypatch):
    local = tmp_path / "AppData/Local"
    system = SimpleNamespace(platform="win32", base_prefix=r"C:\Python312", stderr=None)
    monkeypatch.setattr(folder, "sys", system)
    monkeypatch.setattr(microsoft_store, "sys", system)
    monkeypatch.setattr(folder, "user_data_path", lambda name, **_: local / name)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)

    def private(version):
        package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
        return shutil.copytree(FIXTURE, local / f"Packages/{package}/LocalCache/Local/Companion")

    return SimpleNamespace(
        system=system, usual=local / "Companion", safe=tmp_path / "Companion data", private=private
    )


def test_any_other_python_keeps_its_folder(windows):
    shutil.copytree(FIXTURE, windows.usual)
    assert folder.find(None) == windows.usual and not windows.safe.exists()


def test_the_stores_python_starts_outside_appdata_and_others_then_follow(windows):
    windows.system.base_prefix = STORE_PYTHON
    with lock.locked(folder.find(None)):
        windows.system.base_prefix = r"C:\Python312"
        assert folder.find(None) == windows.safe


@pytest.mark.parametrize("python", [STORE_PYTHON, r"C:\Python312"])
def test_games_are_brought_along_once_and_the_old_ones_stay(windows, python, capsys):
    windows.system.base_prefix = python
    old = windows.private("3.11")
    assert folder.find(None) == windows.safe
    assert contents(windows.safe) == contents(old) == contents(FIXTURE)
    assert str(windows.safe) in capsys.readouterr().out
    (windows.safe / "library.json").write_bytes(b"later")
    assert (folder.find(None) / "library.json").read_bytes() == b"later"


async def test_the_games_of_two_pythons_are_all_listed(windows):
    shutil.copytree(FIXTURE, windows.usual)
    other = windows.private("3.11")
    only_there, *_ = sorted(windows.usual.glob("games/*"))
    only_there.unlink()
    (other / "library.json").write_bytes(b"its own")
    found = folder.find(None)
    assert (found / "library.json").read_bytes() == (FIXTURE / "library.json").read_bytes()
    assert contents(found / "earlier-1") == contents(other)
    listed = (await DataFolder.open(GAMES, FileRecords(found))).games()
    assert {game.id for game in listed} == {path.stem for path in FIXTURE.glob("games/*")}


def test_a_copy_that_fails_or_is_in_use_leaves_nothing_half_done(windows, monkeypatch, tmp_path):
    old = windows.private("3.11")
    with lock.locked(old), pytest.raises(lock.FolderInUse):
        folder.find(None)

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(BadInput, match=r"No space.*untouched"):
        patch.setattr(files, "sync", full)
        folder.find(None)
    assert [path.name for path in tmp_path.iterdir()] == ["AppData"]
    assert contents(folder.find(None)) == contents(FIXTURE)
