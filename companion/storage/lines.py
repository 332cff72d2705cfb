"""A journal's lines: eight hex digits of CRC-32, a space, and one JSON object.

A line is "sound" if its checksum fits and its `seq` is its index in the file. It is "torn" if its
write was cut short, as by a power cut.
"""

import io
import json
import re
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from pydantic import BaseModel, Field

from companion.engine import limits
from companion.storage.settings import Moment

Entry = dict[str, Any]

_CHECKSUM_LENGTH = 8
_JSON_START = _CHECKSUM_LENGTH + 1  # after the space


class _ShownFields(BaseModel, strict=True, extra="ignore", str_max_length=limits.FILE_BYTES):
    """The fields of an entry that screens show, with the types that they must have."""

    time: Moment
    name: str = Field("", max_length=limits.NAME_LENGTH)
    game: str = ""
    actor: str = ""
    label: str = ""
    events: list[dict[str, Any]] = Field(default_factory=list)


def encode(entry: Entry) -> bytes:
    body = json.dumps(entry, separators=(",", ":")).encode()
    return b"%08x %b\n" % (crc32(body), body)


def checksum(line: bytes) -> str:
    """Return the checksum that a line states."""
    return line[:_CHECKSUM_LENGTH].decode()


def decode(line: bytes) -> Entry:
    entry: Entry = json.loads(line[_JSON_START:])
    return entry


def stated_format(data: bytes) -> int:
    """Return the format that a file's first line states, or 0 if it states none.

    It is sought in the raw bytes, since a newer format may lay out its lines otherwise.
    """
    # The format is among the first fields, so 200 bytes are enough.
    stated = re.search(rb'"format": ?([0-9]{1,9})', data[:200])
    return int(stated[1]) if stated else 0


def is_torn(rest: bytes) -> bool:
    """Return whether this is empty, or could be the start of a line whose write was cut short."""
    return re.fullmatch(rb"[0-9a-f]{0,8}|[0-9a-f]{8} [ -~]*", rest) is not None


def sound(data: bytes) -> list[bytes]:
    """Return the lines before the first that is torn, altered or out of sequence."""
    return sound_in(io.BytesIO(data))


def sound_in(file: Iterable[bytes]) -> list[bytes]:
    """Return a file's sound lines, and read no further than the first that is not."""
    lines = []
    for seq, line in enumerate(file):  # one at a time: the rest may be millions
        body = line[_JSON_START:].rstrip(b"\r\n")
        expected_start = b'%08x {"seq":%d,' % (crc32(body), seq)
        if not line.startswith(expected_start):
            break
        lines.append(line)
    return lines


def checked(entry: Entry) -> Entry:
    """Return the entry, or raise `ValidationError` if screens could not show it.

    A checksum says only that a line is as it was written.
    """
    _ShownFields.model_validate(entry)
    return entry
