"""Records as files in the data folder."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from companion.storage.records import ChangedOutside

T = TypeVar("T")

_WRITE = os.O_WRONLY | getattr(os, "O_BINARY", 0)
_UNFINISHED = ".tmp"
_HELD_BY_ANOTHER = (5, 32, 33)  # Windows's access denied, sharing violation and lock violation
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


class FileRecords:
    """`Records` in a folder. Disk work runs in a thread, so that it holds up no other device."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def _path(self, name: str) -> Path:
        parts = name.split("/")
        has_windows_separator = "\\" in name or ":" in name
        if has_windows_separator or any(part in ("", ".", "..") for part in parts):
            raise ValueError(f"not a record name: {name!r}")
        return self.folder.joinpath(*parts)

    async def read(self, name: str) -> bytes | None:
        try:
            return await asyncio.to_thread(self._path(name).read_bytes)
        except FileNotFoundError:
            return None

    async def append(self, name: str, data: bytes, at: int) -> None:
        await asyncio.to_thread(_append, self._path(name), data, at)

    async def replace(self, name: str, data: bytes) -> None:
        await asyncio.to_thread(_replace, self._path(name), data)

    async def delete(self, name: str) -> None:
        await asyncio.to_thread(retried, lambda: self._path(name).unlink(missing_ok=True))

    async def move(self, old: str, new: str) -> None:
        await asyncio.to_thread(_move, self._path(old), self._path(new))

    async def sizes(self, folder: str) -> dict[str, int]:
        paths = (path for path in self._path(folder).glob("*") if path.suffix != _UNFINISHED)
        return {f"{folder}/{path.name}": _size(path) for path in paths}


def retried(change: Callable[[], T]) -> T:
    """Make a change to a file, and try again for a while if another program holds that file.

    Windows cannot rename or delete a file while a virus scanner is reading it, and the save would
    fail.
    """
    for pause in _RETRY_SECONDS:
        try:
            return change()
        except OSError as error:
            if getattr(error, "winerror", None) not in _HELD_BY_ANOTHER:
                raise
        time.sleep(pause)
    return change()


def sync(descriptor: int) -> None:
    """Return once what was written to this descriptor would survive a power cut.

    On macOS, fsync alone leaves the data in the drive's own cache.
    """
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # network drives lack it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _size(path: Path) -> int:
    """Return a file's size, or 0 if that is unknown: it is still listed, and fails when read."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _move(old: Path, new: Path) -> None:
    if os.path.lexists(old):
        new.parent.mkdir(exist_ok=True)
        retried(lambda: old.replace(new))
        for folder in (new.parent.parent, new.parent, old.parent):
            _sync_folder(folder)


def _write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        written = os.write(descriptor, rest)
        rest = rest[written:]
    sync(descriptor)


def _append(path: Path, data: bytes, at: int) -> None:
    """Add to a file that must be `at` bytes long. If the write fails, cut it back to that."""
    try:
        descriptor = os.open(path, _WRITE | os.O_APPEND)
    except FileNotFoundError:
        raise ChangedOutside(path.name) from None
    try:
        if os.fstat(descriptor).st_size != at:
            raise ChangedOutside(path.name)
        try:
            _write_all(descriptor, data)
        except OSError:
            with suppress(OSError):
                os.ftruncate(descriptor, at)
            raise
    finally:
        os.close(descriptor)


def _replace(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, by way of a temporary file beside it."""
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
        _sync_folder(path.parent.parent)
    unfinished = path.with_name(path.name + _UNFINISHED)
    try:
        descriptor = os.open(unfinished, _WRITE | os.O_CREAT | os.O_TRUNC, 0o600)
        try:
            _write_all(descriptor, data)
        finally:
            os.close(descriptor)
        retried(lambda: unfinished.replace(path))
    except OSError:
        with suppress(OSError):
            unfinished.unlink()
        raise
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Make a rename durable where that can be done: Windows and some drives open no folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
