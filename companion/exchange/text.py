"""Reading a text file however it was saved."""

import re
from pathlib import Path

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
    if len(data) > most:
        raise OverLimit(f"{path}: a file can be at most {most // 2**20} MB")
    return data


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, with any line end made a newline, and a warning if it was not Unicode."""
    from charset_normalizer import from_bytes  # slow to load

    if (found := from_bytes(data, cp_isolation=_ENCODINGS).best()) is None:
        raise BadInput(
            "it is not text, or its letters are in an unknown encoding; save it as UTF-8"
        )
    warning = (
        "the file is not Unicode, so it is read as Windows-1252; if any letters look wrong,"
        " save it as UTF-8"
    )
    return with_newlines(str(found)), [warning] * (found.encoding == "cp1252")


def with_newlines(source: str) -> str:
    return re.sub(r"\r\r\n|\r\n?", "\n", source)
