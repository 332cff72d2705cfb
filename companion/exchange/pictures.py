"""Making a photo of a picture from a camera or a file, within bounded memory.

A picture's size is checked from its header, before anything decodes it. A camera's JPEG may be far
larger than other pictures, because it is decoded at an eighth of its width.
"""

import io
import math
import re
import struct
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.exchange import jpeg
from companion.exchange.photos import QUALITY, SIDE, bare

if TYPE_CHECKING:  # Pillow is slow to load, and a browser has none
    from PIL.Image import Image

# Returns a picture's middle as an upright JPEG of `SIDE`, or b"" if it cannot be decoded.
Shrink = Callable[[bytes], Awaitable[bytes]]

# The start of a HEIC file, as an iPhone's camera makes.
_HEIC = re.compile(rb"(?s).{4}ftyp(?:hei[cxms]|hev[cx]|m[is]f1)")
# A box of an AVIF file that holds a width and a height.
_AVIF_SIZE = re.compile(rb"(?s)\0\0\0\x14ispe\0\0\0\0(.{8})")
_ROWS_AT_A_TIME = 32  # of the reduced picture
# The mode of picture that a colour profile describes, by the profile's own name for it.
_PROFILE_MODES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}


async def to_photo(name: str, data: bytes, shrink: Shrink) -> bytes:
    """Return the photo to store for a picture's file. A refusal names the file and the cause."""
    try:
        if len(data) > limits.PHOTO_BYTES:
            raise OverLimit(f"a photo can be at most {limits.PHOTO_BYTES // 2**20} MB")
        check_size(data, *_stated_size(data))
        if photo := bare(await shrink(data)):
            return photo
        if _HEIC.match(data):
            raise BadInput("Companion cannot read a HEIC photo here; export it as a JPEG")
        raise BadInput("it is damaged, or is not a JPEG, PNG, WebP, AVIF, GIF or BMP picture")
    except BadInput as error:
        raise type(error)(f"{name}: {error}.") from None


def check_size(data: bytes, width: int, height: int) -> None:
    """Refuse a picture of this size, if decoding its kind of file would take too much memory."""
    size = f"this is {width:,} by {height:,}"
    if max(width, height) > limits.PICTURE_SIDE:
        raise OverLimit(f"a photo can be at most {limits.PICTURE_SIDE:,} pixels long, and {size}")
    frame = jpeg.frame(data)
    is_from_a_camera = frame is not None and frame.has_one_scan
    most_pixels = limits.JPEG_PIXELS if is_from_a_camera else limits.PICTURE_PIXELS
    if width * height > most_pixels:
        raise _too_many_pixels(size)


def reduced_size(data: bytes) -> list[int] | None:
    """Return the size at which a browser is to decode a JPEG that is too large to decode whole.

    A decoder can reduce by eighths, and this takes the fewest that still fill a photo. None means
    that the picture is to be decoded whole.
    """
    frame = jpeg.frame(data)
    if frame is None or frame.width * frame.height <= limits.PICTURE_PIXELS:
        return None
    eighths = math.ceil(8 * SIDE / min(frame.width, frame.height))
    size = [math.ceil(length * eighths / 8) for length in (frame.width, frame.height)]
    if jpeg.is_on_its_side(data):
        size.reverse()  # Firefox stretches the upright picture to this size
    return size


def _too_many_pixels(size: str) -> OverLimit:
    return OverLimit(
        f"a photo can have at most {limits.JPEG_PIXELS // 10**6} megapixels as a camera's JPEG, or"
        f" {limits.PICTURE_PIXELS // 10**6} in any other form, and {size}"
    )


def _stated_size(data: bytes) -> tuple[int, ...]:
    """Return the width and height in a picture's header, or zeros if none can be found.

    A browser tells a size only after it has decoded all of the picture.
    """
    if frame := jpeg.frame(data):
        return frame.width, frame.height
    if len(data) < 30:  # too short for the headers below, of which WebP's is the longest
        return 0, 0
    if data.startswith(b"\x89PNG"):
        return struct.unpack(">II", data[16:24])
    if data.startswith(b"GIF8"):
        return struct.unpack("<HH", data[6:10])
    if data.startswith(b"BM") and data[14] >= 40:  # the length of any header since Windows 3
        width, height = struct.unpack("<ii", data[18:26])
        return width, abs(height)
    if data[8:12] == b"WEBP":
        return _webp_size(data)
    if data[4:8] == b"ftyp" and not _HEIC.match(data):
        # An AVIF states a size for each tile and thumbnail, as well as for the whole.
        sizes = [struct.unpack(">II", size) for size in _AVIF_SIZE.findall(data[: 2**16])]
        return max(sizes, key=lambda size: size[0] * size[1], default=(0, 0))
    return 0, 0


def _webp_size(data: bytes) -> tuple[int, int]:
    fourteen_bits = 0x3FFF
    if data[12:16] == b"VP8X":  # with transparency, metadata or animation
        width = int.from_bytes(data[24:27], "little") + 1
        height = int.from_bytes(data[27:30], "little") + 1
        return width, height
    if data[12:16] == b"VP8L":  # lossless
        bits = int.from_bytes(data[21:25], "little")
        return (bits & fourteen_bits) + 1, (bits >> 14 & fourteen_bits) + 1
    width, height = struct.unpack("<HH", data[26:30])
    return width & fourteen_bits, height & fourteen_bits


def shrunk(data: bytes) -> bytes:
    """Do what `Shrink` says, by Pillow. standalone/web/photo.js does the same in a browser."""
    from PIL import ExifTags, Image, ImageOps

    try:
        with _opened(data) as whole:
            check_size(data, *whole.size)
            whole.draft(None, (SIDE, SIDE))
            middle = _reduced_middle(whole).resize((SIDE, SIDE), Image.Resampling.LANCZOS)
            orientation = ExifTags.Base.Orientation
            middle.getexif()[orientation] = whole.getexif().get(orientation, 1)
            upright = ImageOps.exif_transpose(middle)
            middle = _in_srgb(upright, whole.info.get("icc_profile"))
    except OverLimit:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels("this has more") from None
    except Exception:  # damage shows up as almost any error
        return b""
    on_white = Image.new("RGB", middle.size, "white")
    on_white.paste(middle, mask=middle)
    out = io.BytesIO()
    on_white.save(out, "JPEG", quality=QUALITY, optimize=True)
    return out.getvalue()


def _opened(data: bytes) -> "Image":
    """Return a picture of which only the header has been read."""
    from PIL import Image, JpegImagePlugin

    if data.startswith(jpeg.START):
        # `Image.open` refuses 179 megapixels, however little of them is to be decoded.
        return JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    return Image.open(io.BytesIO(data), formats=("PNG", "WEBP", "GIF", "BMP", "AVIF"))


def _reduced_middle(whole: "Image") -> "Image":
    """Return the middle square as RGBA or CMYK, and under four times as wide as a photo.

    It is done a strip at a time, so that no second copy of a large picture is ever made.
    """
    from PIL import Image

    factor = max(1, min(whole.size) // (2 * SIDE))
    side = min(whole.size) // factor
    left = (whole.width - side * factor) // 2
    top = (whole.height - side * factor) // 2
    reduced = Image.new("CMYK" if whole.mode == "CMYK" else "RGBA", (side, side))
    for row in range(0, side, _ROWS_AT_A_TIME):
        end = min(row + _ROWS_AT_A_TIME, side)
        strip = whole.crop((left, top + row * factor, left + side * factor, top + end * factor))
        if strip.mode == "I;16":  # converting would clip its 16 bits to 8, and not scale them
            # 65,535 / 257 is 255.
            strip = strip.point(lambda level: level / 257).convert("L")
            strip.info.pop("transparency", None)
        reduced.paste(strip.convert(reduced.mode).reduce(factor), (0, row))
    return reduced


def _in_srgb(picture: "Image", profile: bytes | None) -> "Image":
    """Return a picture as RGBA in sRGB, which is how a photo with no profile is shown."""
    from PIL import ImageCms

    as_it_is = picture.convert("RGBA")
    if not profile:
        return as_it_is
    # A viewer shows a picture whose profile is damaged, or is for another kind, without it.
    with suppress(ImageCms.PyCMSError, OSError, KeyError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        colours = picture.convert(_PROFILE_MODES[source.profile.xcolor_space])
        to_srgb = ImageCms.buildTransform(
            source, ImageCms.createProfile("sRGB"), colours.mode, "RGB"
        )
        converted = colours.point(to_srgb)
        converted.putalpha(as_it_is.getchannel("A"))
        return converted
    return as_it_is
