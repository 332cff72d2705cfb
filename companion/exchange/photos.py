"""A stored photo is a small square JPEG that holds nothing but its pixels."""

import re

from companion.engine.words import count
from companion.exchange import jpeg
from companion.exchange.archives import Folder
from companion.storage.photos import PHOTO_NAME, photo_id

SIDE = 384  # in pixels; a card's largest picture then prints at 270 dpi
QUALITY = 82
STORED_BYTES = 200 * 1024  # pure noise comes to about half of this

_PLAIN_HEADER = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_NEEDED_MARKERS = (
    jpeg.BASELINE,
    jpeg.HUFFMAN_TABLE,
    jpeg.QUANTISATION_TABLE,
    jpeg.RESTART_INTERVAL,
    jpeg.SCAN,
)
# The coded pixels, in which 0xFF is only ever escaped or a restart, and then the image's end mark.
_PIXELS = re.compile(rb"(?:[^\xff]++|\xff[\x00\xd0-\xd7])++\xff\xd9")


def bare(data: bytes) -> bytes:
    """Return a JPEG with no metadata and nothing after its end, or b"" if it is no photo."""
    needed = [segment for segment in jpeg.segments(data) if segment.marker in _NEEDED_MARKERS]
    markers = [segment.marker for segment in needed]
    if markers.count(jpeg.BASELINE) != 1 or markers[-1] != jpeg.SCAN:
        return b""
    pixels = _PIXELS.match(data, needed[-1].end)
    if not pixels:
        return b""
    photo = _PLAIN_HEADER + b"".join(segment.data for segment in needed) + pixels[0]
    frame = jpeg.frame(photo)
    is_the_right_size = frame is not None and (frame.width, frame.height) == (SIDE, SIDE)
    return photo if is_the_right_size and len(photo) <= STORED_BYTES else b""


def from_zip(folder: Folder) -> dict[str, bytes]:
    """Return, by id, the photos in a zip that are just as Companion would have stored them."""
    photos = {}
    for name, size in sorted(folder.sizes.items()):
        match = PHOTO_NAME.fullmatch(name)
        if match and 0 < size <= STORED_BYTES:
            key = match[1]
            photo = folder.read(name)
            if photo_id(photo) == key and bare(photo) == photo:
                photos[key] = photo
    return photos


def lacking(missing: int) -> list[str]:
    """Return the warning for so many photos that a file lacks, if there are any.

    >>> lacking(0), lacking(2)
    ([], ['Icons stand in for 2 photos, missing or damaged.'])
    """
    if not missing:
        return []
    return [f"Icons stand in for {count(missing, 'photo')}, missing or damaged."]
