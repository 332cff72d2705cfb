"""Reading a text file however it was saved."""

import codecs
from pathlib import Path

from companion.core import limits
from companion.core.errors import BadInput, OverLimit


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
    if len(data) > limits.FILE_BYTES:
        raise OverLimit(f"{path}: a file can be at most {limits.FILE_BYTES // 2**20} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM, or Windows-1252; any line end."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:200]:
        high_first = data[0:200:2].count(0) > data[1:200:2].count(0)
        encodings = ["utf-16-be" if high_first else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            continue
    raise BadInput("this is not a text file; save it as UTF-8")
