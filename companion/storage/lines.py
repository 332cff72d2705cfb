"""A journal's lines: eight hex digits of CRC-32, a space, and one JSON object."""

import json
import re
from typing import Any
from zlib import crc32

Entry = dict[str, Any]


def encode(entry: Entry) -> bytes:
    body = json.dumps(entry, separators=(",", ":")).encode()
    return b"%08x %b\n" % (crc32(body), body)


def decode(line: bytes) -> Entry:
    entry: Entry = json.loads(line[9:])
    return entry


def is_torn(rest: bytes) -> bool:
    """Whether this could be the start of one line whose write was cut short."""
    return re.fullmatch(rb"[0-9a-f]{0,8}|[0-9a-f]{8} [ -~]*", rest) is not None


def sound(data: bytes) -> list[bytes]:
    """The lines before the first that is torn, altered or out of sequence."""
    lines = data.splitlines(keepends=True)
    for seq, line in enumerate(lines):
        body = line[9:].rstrip(b"\r\n")
        if line[:9] != b"%08x " % crc32(body) or not body.startswith(b'{"seq":%d,' % seq):
            return lines[:seq]
    return lines
