"""Making a zip file, as workbooks and backups are, and opening one without trusting it."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from companion.engine.errors import BadInput, CompanionError, OverLimit

MOST_SWELLING = 200  # how many times its own size a zip may unpack to
_ALWAYS_ALLOWED_BYTES = 4 * 2**20  # any zip may unpack to this much
_START_OF_A_ZIP = b"PK\x03\x04"
_START_OF_A_LISTED_MEMBER = b"PK\x01\x02"
_MOST_MEMBERS_LISTED = 5_000  # to tell what kind of file a zip is, before it is checked


@contextmanager
def unpacking(data: bytes, most_bytes: int, most_members: int, damaged: str) -> Iterator[ZipFile]:
    """Open a zip, once it is known to be sound and to unpack to no more than these limits.

    Damage shows up as almost any error in the libraries beneath. So every error that is not
    Companion's own, even one inside the `with` block, becomes a refusal with the message `damaged`.
    """
    # Members are counted by their signatures, since even listing a million of them is slow.
    if data.count(_START_OF_A_LISTED_MEMBER) > most_members:
        raise OverLimit(f"it can hold at most {most_members:,} files")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            unpacked = sum(member.file_size for member in members)
            if unpacked > most_bytes:
                raise OverLimit(f"it can unpack to at most {most_bytes // 2**20} MB")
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
    """The files of a zip, by their original names even if it was unzipped and zipped again.

    Zipping again puts them in a folder, may write their paths with backslashes, and adds files of
    the system's own. `index` names the one file that is known to lie at the top. A zip that has
    none or several of those is refused, with the message `damaged`.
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
    return 2 * files + 20  # the 20 is a rough allowance for folders and the system's own files


def is_zip(data: bytes) -> bool:
    return data.startswith(_START_OF_A_ZIP)


def is_zip_with(data: bytes, name: str) -> bool:
    """Return whether this is a zip that has a file of this name, in any of its folders.

    A zip that is damaged, or too slow to list, counts if the name occurs anywhere in its bytes.
    `unpacking` can then say what is wrong with it.
    """
    if not is_zip(data) or name.encode() not in data:
        return False
    if data.count(_START_OF_A_LISTED_MEMBER) > _MOST_MEMBERS_LISTED:
        return True
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            paths = archive.namelist()
    except Exception:  # damage shows up as almost any error
        return True
    return any(path.replace("\\", "/").rpartition("/")[2] == name for path in paths)


def zipped(members: Mapping[str, bytes]) -> bytes:
    """Return a zip of these files. It is not compressed if `unpacking` would then refuse it."""
    compressed = _zipped_by(ZIP_DEFLATED, members)
    unpacked = sum(len(data) for data in members.values())
    if swells(len(compressed), unpacked):
        return _zipped_by(ZIP_STORED, members)
    return compressed


def _zipped_by(method: int, members: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with ZipFile(out, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def swells(packed: int, unpacked: int) -> bool:
    """Return whether a zip of `packed` bytes unpacks to more than is allowed for its size."""
    return unpacked > max(_ALWAYS_ALLOWED_BYTES, MOST_SWELLING * packed)
