"""Opening a zip file, as workbooks and backups are, without trusting it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from companion.engine.errors import BadInput, CompanionError, OverLimit


@contextmanager
def unpacking(data: bytes, most: int, damaged: str) -> Iterator[ZipFile]:
    """Damage shows up as almost any error in the libraries beneath, so all become `damaged`."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > most:
                raise OverLimit(f"it can unpack to at most {most // 2**20} MB")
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
