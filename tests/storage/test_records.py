"""The contract of records, on each kind; and what files do when a write fails."""

import errno
import os

import pytest

from companion.storage.files import FileRecords
from companion.storage.records import ChangedOutside, MemoryRecords, set_aside
from tests.support.flaky_records import FlakyRecords


@pytest.fixture(params=["files", "memory", "flaky"])
def records(request, tmp_path):
    kinds = {"files": FileRecords(tmp_path), "memory": MemoryRecords(), "flaky": FlakyRecords()}
    return kinds[request.param]


async def test_the_contract(records):
    assert (await records.read("games/a"), await records.sizes("games")) == (None, {})
    await records.replace("games/b", b"one\n")
    await records.append("games/b", b"two\r\n", 4)
    for name, at in (("games/b", 4), ("games/missing", 0)):
        with pytest.raises(ChangedOutside):
            await records.append(name, b"three", at)
    await records.replace("games/a", b"a long first version")
    await records.replace("games/a", b"")
    await records.replace("gamesmanship", b"x")
    assert [await records.read(f"games/{n}") for n in "ab"] == [b"", b"one\ntwo\r\n"]
    assert await records.sizes("games") == {"games/a": 0, "games/b": 9}
    await records.delete("games/a")
    await records.delete("games/a")
    assert await records.sizes("games") == {"games/b": 9}
    for _ in range(2):
        await records.move("games/b", "bin/b")
    assert (await records.sizes("games"), await records.sizes("bin")) == ({}, {"bin/b": 9})
    await records.move("bin/b", "games/b")
    assert [await records.read(name) for name in ("bin/b", "games/b")] == [None, b"one\ntwo\r\n"]


async def test_setting_aside_never_overwrites(records):
    names = [await set_aside(records, "games/a", data) for data in (b"1", b"2", b"1")]
    assert [await records.read(name) for name in names] == [b"1", b"2", b"1"]


@pytest.mark.parametrize("write", ["append", "replace"])
@pytest.mark.parametrize("failing", ["os.write", "companion.storage.files.sync"])
async def test_a_write_that_fails_halfway_leaves_the_file_as_it_was(
    tmp_path, monkeypatch, write, failing
):
    records = FileRecords(tmp_path)
    real = os.write
    await records.replace("a", b"before")

    def full(descriptor, data=b""):
        real(descriptor, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(failing, full)
        if write == "append":
            await records.append("a", b"something new", at=len(b"before"))
        else:
            await records.replace("a", b"something new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"before"}


@pytest.mark.parametrize("name", ["../a", "/a", "a\\b", "C:a", ""])
async def test_a_name_cannot_leave_the_folder(tmp_path, name):
    with pytest.raises(ValueError, match="not a record name"):
        await FileRecords(tmp_path).replace(name, b"")
