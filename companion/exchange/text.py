"""Reading a text file however it was saved."""

import codecs
import io
import re
from pathlib import Path

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.exchange.archives import is_zip

_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_NARROW_ENCODINGS = ["utf_8", "cp1252"]
# A line end of Windows or of an old Mac, or one of Windows that has been converted twice.
_OTHER_LINE_END = re.compile(r"\r\r\n|\r\n?")
# A line end with no zero byte beside it, which UTF-16 and UTF-32 would give it.
_NARROW_LINE_END = re.compile(rb"[^\0]\n[^\0]")
# What Cyrillic, Greek, or UTF-8 with a stray byte in it, looks like when read as Windows-1252.
_GARBLED = re.compile("[À-ÿ]{5}|Ã[¡-¿]|â€|^ï»¿")
_NOT_UNICODE = (
    "the file is not Unicode, so it is read as Windows-1252; if any letters look wrong, save it as"
    " UTF-8"
)


def read_bytes(path: Path) -> bytes:
    """Return a file's contents, or refuse it if too large. A zip may be larger, for its photos."""
    data = io.BytesIO()
    try:
        with path.open("rb") as file:
            most = limits.UPLOAD_BYTES if is_zip(file.peek()) else limits.FILE_BYTES
            # In pieces, since one read would set aside memory for the largest file allowed.
            while data.tell() <= most and (piece := file.read(2**20)):
                data.write(piece)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None
    if data.tell() > most:
        raise OverLimit(f"{path}: a file can be at most {most // 2**20} MB")
    return data.getvalue()


def decode(data: bytes) -> tuple[str, list[str]]:
    """Return a file's text, with newlines for line ends, and a warning if it was not Unicode."""
    from charset_normalizer import from_bytes  # slow to load

    encodings = _WIDE_ENCODINGS if _is_wide(data[:200]) else _NARROW_ENCODINGS
    # A short list of odd names is not prose. Left to judge it as such, the library takes
    # "Ögre ×9" in UTF-8 for another encoding, and refuses sound files.
    matches = from_bytes(data, cp_isolation=encodings, threshold=99)
    as_utf_8 = [match for match in matches if match.encoding == "utf_8"]
    decoded = as_utf_8[0] if as_utf_8 else matches.best()
    if decoded is None:
        raise BadInput("this is not a text file; save it as UTF-8")
    source = with_newlines(str(decoded))
    if decoded.encoding != "cp1252":
        return source, []
    if garbled := _GARBLED.search(source):
        line = source.count("\n", 0, garbled.start()) + 1
        raise BadInput(f"line {line}: its letters are in an unknown encoding; save it as UTF-8")
    return source, [_NOT_UNICODE]


def _is_wide(start: bytes) -> bool:
    """Return whether a file that starts so is UTF-16 or UTF-32, and not text with a stray NUL."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return True
    return b"\0" in start and not _NARROW_LINE_END.search(start)


def with_newlines(source: str) -> str:
    """Return a text with every kind of line end made a newline."""
    return _OTHER_LINE_END.sub("\n", source)
