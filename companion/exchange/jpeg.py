"""Finding the parts of a JPEG file without decoding it."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

START = b"\xff\xd8"
# The markers of segments. The first three are the kinds of frame.
BASELINE = 0xC0
EXTENDED = 0xC1
PROGRESSIVE = 0xC2
HUFFMAN_TABLE = 0xC4
SCAN = 0xDA
QUANTISATION_TABLE = 0xDB
RESTART_INTERVAL = 0xDD

_EXIF = b"Exif\0\0"
_ORIENTATION = 0x0112  # its Exif tag
_QUARTER_TURNS = (5, 6, 7, 8)  # the orientations that swap width and height
_MOST_SEGMENTS = 2_000  # a phone may put a depth map or a film before the picture, 64 kB at a time


class Segment(NamedTuple):
    """One part of a JPEG's header: 0xFF, a marker, two bytes of length, and its contents."""

    marker: int
    data: bytes  # the whole segment, from its 0xFF on
    end: int  # the offset in the file of the byte after it


class FrameHeader(NamedTuple):
    """What a JPEG's header says of its picture."""

    width: int
    height: int
    # Whether all its colours come in one pass. If so, it can be shrunk while it is decoded.
    has_one_scan: bool


def segments(data: bytes) -> Iterator[Segment]:
    """Yield a JPEG's segments, as far as its pixels. Any other file has none."""
    if not data.startswith(START):
        return
    start = len(START)
    for _ in range(_MOST_SEGMENTS):
        if len(data) < start + 4 or data[start] != 0xFF:
            return
        marker = data[start + 1]
        end = start + 2 + int.from_bytes(data[start + 2 : start + 4])
        yield Segment(marker, data[start:end], end)
        if marker == SCAN:
            return
        start = end


def frame(data: bytes) -> FrameHeader | None:
    """Return what a JPEG's header says of its picture, or None if there is no such header."""
    by_marker = {segment.marker: segment.data for segment in segments(data)}
    for kind in (PROGRESSIVE, EXTENDED, BASELINE):
        # After its marker, length and precision (5 bytes), a frame has 5 for its size and colours.
        if len(by_marker.get(kind, b"")) >= 10:
            height, width, colours = struct.unpack(">HHB", by_marker[kind][5:10])
            colours_in_scan = int.from_bytes(by_marker.get(SCAN, b"")[4:5])
            has_one_scan = kind != PROGRESSIVE and colours_in_scan == colours
            return FrameHeader(width, height, has_one_scan)
    return None


def is_on_its_side(data: bytes) -> bool:
    """Return whether a JPEG's Exif says that it must be given a quarter turn to be upright."""
    # After a segment's marker and length (4 bytes) come `_EXIF` (6) and then a TIFF file.
    exifs = (segment.data[10:] for segment in segments(data) if segment.data[4:10] == _EXIF)
    tiff = next(exifs, b"")
    byte_order = "<" if tiff.startswith(b"II") else ">"
    with suppress(struct.error):  # it has none, or it is cut short
        (directory,) = struct.unpack_from(f"{byte_order}I", tiff, 4)
        (entries,) = struct.unpack_from(f"{byte_order}H", tiff, directory)
        for number in range(entries):
            entry = directory + 2 + 12 * number  # 2 bytes of count, then 12 for each entry
            tag, _kind, _count, value = struct.unpack_from(f"{byte_order}HHIH", tiff, entry)
            if tag == _ORIENTATION:
                return value in _QUARTER_TURNS
    return False
