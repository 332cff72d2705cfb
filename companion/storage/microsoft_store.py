"""Keeping games out of a folder that goes when the Microsoft Store's Python is uninstalled."""

import shutil
import sys
import tempfile
from pathlib import Path

from companion.engine.errors import BadInput
from companion.storage import files
from companion.storage.lock import ADDRESS_FILE, LOCK_FILE, locked

_STORE_PACKAGE = "PythonSoftwareFoundation.Python."
_NOT_DATA = (LOCK_FILE, ADDRESS_FILE)


def clear_of_the_store(usual: Path, safe: Path) -> Path:
    """Return the data folder to use on Windows: `usual`, unless the Store's Python is involved.

    The Microsoft Store's Python keeps a private AppData, which is deleted along with it. So if that
    Python is or has been used, every Python uses `safe`, which starts as a copy of the data.
    """
    if safe.is_dir():
        return safe
    candidates = usual.parent.glob(f"Packages/{_STORE_PACKAGE}*/LocalCache/Local/{usual.name}")
    private_folders = [folder for folder in candidates if _last_saved(folder)]
    private_folders.sort(key=_last_saved, reverse=True)
    is_store_python = _STORE_PACKAGE in sys.base_prefix
    if not private_folders and not is_store_python:
        return usual
    # `usual` goes first, as it is what this Python showed last time. Under the Store's Python it
    # resolves to one of the private folders.
    with_data = [folder.resolve() for folder in (usual, *private_folders) if _last_saved(folder)]
    if with_data:
        _copy_together(list(dict.fromkeys(with_data)), safe)
    return safe


def _last_saved(folder: Path) -> float:
    """Return when anything was last saved in a data folder, or 0 if nothing has been."""
    saved = (*folder.glob("*.json"), *folder.glob("games/*"))
    return max((path.stat().st_mtime for path in saved), default=0)


def _copy_together(sources: list[Path], safe: Path) -> None:
    """Make `safe` a copy of the first source, with the games of the others.

    Each other source is also copied whole to a subfolder. It is all or nothing, and the sources
    stay as they are.
    """
    first, *others = sources
    subfolders = {f"earlier-{number}": other for number, other in enumerate(others, 1)}
    with tempfile.TemporaryDirectory(prefix=f"{safe.name} ", dir=safe.parent) as scratch:
        copy = Path(scratch) / safe.name
        try:
            _copy_missing(first, "**/*", copy)
            for name, other in subfolders.items():
                _copy_missing(other, "*/**/*", copy)  # its games; two libraries cannot be one file
                _copy_missing(other, "**/*", copy / name)
            files.retried(lambda: copy.rename(safe))
        except OSError as error:
            raise BadInput(
                f"Your games could not be copied to {safe}: {error.strerror}. They are untouched,"
                f' and --data "{first}" opens them.'
            ) from None
    print(f"Your games were copied to {safe}, which outlasts any one Python.", file=sys.stderr)
    for name in subfolders:
        print(f'Another Python\'s collections open with --data "{safe / name}".', file=sys.stderr)


def _copy_missing(source: Path, pattern: str, target: Path) -> None:
    """Copy the files of a data folder that match, except those that `target` already has."""
    with locked(source):
        for path in source.glob(pattern):
            new = target / path.relative_to(source)
            is_data = path.is_file() and path.name not in _NOT_DATA
            if is_data and not new.exists():
                new.parent.mkdir(parents=True, exist_ok=True)
                with path.open("rb") as old, new.open("wb") as out:
                    shutil.copyfileobj(old, out)
                    out.flush()
                    files.sync(out.fileno())
