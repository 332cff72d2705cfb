"""A stored photo is a small square JPEG that holds nothing but its pixels."""

import re

from companion.engine.words import count
from companion.exchange import jpeg
from companion.exchange.archives import Folder
from companion.storage.photos import PHOTO_NAME, photo_id

SIDE, QUALITY = 384, 82  # a card's largest picture then prints at 270 dpi
STORED_BYTES = 200 * 1024  # pure noise comes to about half of this

_START = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_NEEDED = (jpeg.BASELINE, 0xC4, 0xDB, 0xDD, jpeg.SCAN)  # a frame, its tables and its one scan
_PIXELS = re.compile(rb"(?:[^\xff]++|\xff[\x00\xd0-\xd7])++\xff\xd9")


def bare(data: bytes) -> bytes:
    """Return a JPEG with no metadata and nothing after its end, or nothing if it is no photo."""
    kept = [segment for segment in jpeg.segments(data) if segment.marker in _NEEDED]
    markers = [segment.marker for segment in kept]
    if markers.count(jpeg.BASELINE) != 1 or markers[-1] != jpeg.SCAN:
        return b""
    pixels = _PIXELS.match(data, kept[-1].end)
    if not pixels:
        return b""
    photo = b"".join((_START, *(segment.data for segment in kept), pixels[0]))
    frame = jpeg.frame(photo)
    is_the_right_size = frame is not None and (frame.width, frame.height) == (SIDE, SIDE)
    return photo if is_the_right_size and len(photo) <= STORED_BYTES else b""


def from_zip(folder: Folder) -> dict[str, bytes]:
    """Return, by id, the photos in a zip that are just as Companion would have stored them."""
    found = {}
    for name, size in sorted(folder.sizes.items()):
        named = PHOTO_NAME.fullmatch(name)
        if named and 0 < size <= STORED_BYTES:
            photo = folder.read(name)
            if photo_id(photo) == named[1] and bare(photo) == photo:
                found[named[1]] = photo
    return found


def lacking(many: int) -> list[str]:
    """Return the warning for so many photos that a file lacks, if there are any.

    >>> lacking(0), lacking(2)
    ([], ['Icons stand in for 2 photos, missing or damaged.'])
    """
    if not many:
        return []
    return [f"Icons stand in for {count(many, 'photo')}, missing or damaged."]
