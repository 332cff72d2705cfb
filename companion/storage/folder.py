"""The data folder, and the lock that keeps it to one process."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from companion.engine.errors import BadInput, CompanionError


class FolderInUse(CompanionError):
    pass


def find(chosen: Path | None) -> Path:
    """The chosen folder, or else the platform's own for user data."""
    try:
        return (chosen or user_data_path("Companion", appauthor=False)).expanduser().resolve()
    except (RuntimeError, OSError) as error:
        raise BadInput(f"Cannot keep data in {chosen}: {error}") from None


def announce(folder: Path, address: str) -> None:
    """Leave word for a second copy of the app. Only the lock's holder calls this."""
    note = folder / "running.txt"
    with suppress(OSError):  # on a full disk the app must still start, so that room can be made
        note.touch(0o600)
        note.write_text(address, encoding="utf-8")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system drops the lock when the process dies, so a crash never leaves it stuck."""
    note, lock = folder / "running.txt", FileLock(folder / "lock")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        where = ""
        with suppress(OSError, ValueError):
            where = f" Open it at {note.read_text(encoding='utf-8')}"
        raise FolderInUse(f"Companion is already running on {folder}.{where}") from None
    except OSError as error:
        raise BadInput(f"Cannot keep data in {folder}: {error.strerror}.") from None
    try:
        note.unlink(missing_ok=True)
        yield
    finally:
        with suppress(OSError):
            note.unlink()
        lock.release()
