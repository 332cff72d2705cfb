"""Reading a text file however it was saved."""

import codecs
import re
from pathlib import Path

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit

# What Cyrillic, Greek, or UTF-8 with a stray byte in it, looks like when read as Windows-1252.
_GARBLED = re.compile("[À-ÿ]{5}|Ã[¡-¿]|â€|^ï»¿")


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
    if len(data) > most:
        raise OverLimit(f"{path}: a file can be at most {most // 2**20} MB")
    return data


def decode(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM, or Windows-1252; any line end."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:200]:
        high_first = data[0:200:2].count(0) > data[1:200:2].count(0)
        encodings = ["utf-16-be" if high_first else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            decoded = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        decoded = re.sub(r"\r\r\n|\r\n?", "\n", decoded)
        if encoding == "cp1252" and (garbled := _GARBLED.search(decoded)):
            line = decoded.count("\n", 0, garbled.start()) + 1
            raise BadInput(f"line {line}: its letters are in an unknown encoding; save it as UTF-8")
        return decoded
    raise BadInput("this is not a text file; save it as UTF-8")
