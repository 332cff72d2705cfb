"""Making a zip file, as workbooks and backups are, and opening one without trusting it."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from companion.engine.errors import BadInput, CompanionError, OverLimit

MOST_SWELLING, _ALWAYS_BYTES = 200, 4 * 2**20


@contextmanager
def unpacking(data: bytes, most: int, most_members: int, damaged: str) -> Iterator[ZipFile]:
    """Damage shows up as almost any error in the libraries beneath, so all become `damaged`."""
    # Counted by their marks, since even listing a million of them is slow.
    if data.count(b"PK\x01\x02") > most_members:
        raise OverLimit(f"it can hold at most {most_members:,} files")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            unpacked = sum(member.file_size for member in members)
            if unpacked > most:
                raise OverLimit(f"it can unpack to at most {most // 2**20} MB")
            if swells(len(data), unpacked):
                raise OverLimit(f"it can unpack to at most {MOST_SWELLING} times its size")
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise BadInput(damaged)
            # In pieces, so that a member that lies about its size fails before it fills memory.
            if archive.testzip() is not None:
                raise BadInput(damaged)
            yield archive
    except CompanionError:
        raise
    except Exception as error:
        raise BadInput(damaged) from error


class Folder:
    """The files of a zip, named as they were before anyone unzipped it and zipped it again.

    That puts them in a folder, may write their paths with backslashes, and adds files of the
    system's own. `index` is the name of the one file that is known to lie at the top.
    """

    def __init__(self, archive: ZipFile, index: str, damaged: str) -> None:
        files = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
        indexes = [path for path in files if path.rpartition("/")[2] == index]
        if len(indexes) != 1:
            raise BadInput(damaged)
        top = indexes[0].removesuffix(index)
        self._archive = archive
        self._members = {
            path.removeprefix(top): member
            for path, member in files.items()
            if path.startswith(top) and not _is_clutter(path.removeprefix(top))
        }
        self.sizes = {name: member.file_size for name, member in self._members.items()}

    def open(self, name: str) -> IO[bytes]:
        return self._archive.open(self._members[name])

    def read(self, name: str) -> bytes:
        return self._archive.read(self._members[name])


def _is_clutter(path: str) -> bool:
    """Return whether this is a folder's own entry, or a file that Windows or a Mac has added."""
    name = path.rpartition("/")[2]
    return path.startswith("__MACOSX/") or name in ("", ".DS_Store", "Thumbs.db", "desktop.ini")


def most_once_zipped_again(files: int) -> int:
    """Return how many members a zip of so many files may come to: a Mac adds one for each."""
    return 2 * files + 20


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def zipped(members: Mapping[str, bytes]) -> bytes:
    """Uncompressed, if it would otherwise swell so much that `unpacking` refused it."""
    for method in (ZIP_DEFLATED, ZIP_STORED):
        out = io.BytesIO()
        with ZipFile(out, "w", method) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        if not swells(len(out.getvalue()), sum(map(len, members.values()))):
            break
    return out.getvalue()


def swells(packed: int, unpacked: int) -> bool:
    return unpacked > max(_ALWAYS_BYTES, MOST_SWELLING * packed)
