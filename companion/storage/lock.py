"""The lock that keeps a data folder to one process."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from companion.engine.errors import BadInput, CompanionError

LOCK_FILE = "lock"
ADDRESS_FILE = "running.txt"


class FolderInUse(CompanionError):
    """Another process holds the data folder's lock."""

    def __init__(self, folder: Path, address: str) -> None:
        """`address` is where that process serves the app, or "" if it does not just now."""
        where = f" Open it at {address}" if address else ""
        super().__init__(f"Companion is already running on {folder}.{where}")
        self.address = address


def announce(folder: Path, address: str) -> None:
    """Leave the app's address for a second copy to show, or with "" take it away.

    Only the lock's holder calls this.
    """
    note = folder / ADDRESS_FILE
    with suppress(OSError):  # on a full disk the app must still start, so that room can be made
        note.touch(0o600)
        note.write_text(address, encoding="utf-8")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the data folder for the length of a block, or raise `FolderInUse`.

    The system drops the lock when the process dies, so a crash never leaves it stuck.
    """
    note = folder / ADDRESS_FILE
    lock = FileLock(folder / LOCK_FILE)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        address = ""
        with suppress(OSError, ValueError):
            address = note.read_text(encoding="utf-8")
        raise FolderInUse(folder, address) from None
    except OSError as error:
        raise BadInput(f"Cannot keep data in {folder}: {error.strerror}.") from None
    try:
        note.unlink(missing_ok=True)
        yield
    finally:
        with suppress(OSError):
            note.unlink()
        lock.release()
