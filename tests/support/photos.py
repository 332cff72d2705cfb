"""Pictures as cameras write them, and finding them again."""

import io
import random
import struct
import time
from functools import cache

from PIL import ExifTags, Image, ImageChops, ImageCms

from companion.exchange import jpeg, photos, pictures
from companion.storage.photos import photo_id

# Upright, these are the quarters of its middle square, in reading order.
QUARTERS = [(220, 0, 0), (0, 160, 0), (0, 0, 220), (200, 0, 200)]
SECRET = b"12 Secret Street"
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200)


def upright():
    """Return a picture of the `QUARTERS`, with black above and below for the crop to take off."""
    picture = Image.new("RGB", (800, 1200))
    corners = [(0, 200), (400, 200), (0, 600), (400, 600)]
    for (x, y), colour in zip(corners, QUARTERS, strict=True):
        picture.paste(colour, (x, y, x + 400, y + 400))
    return picture


def saved(picture, kind="JPEG", **options):
    """Return the bytes of the picture as a file of that kind."""
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


@cache
def sideways(kind="JPEG", size=(1200, 800)):
    """Return `upright` as a phone stores it: on its side, with a note to turn it and a place."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = SECRET.decode()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (51.0, 30.0, 0.0), 3: "W", 4: (0.0, 7.0, 0.0)}
    picture = upright().rotate(90, expand=True).resize(size, Image.Resampling.NEAREST)
    return saved(picture, kind, exif=exif, comment=SECRET, xmp=SECRET)


async def with_pillow(data):
    """Shrink a picture as the server does."""
    return pictures.shrunk(data)


async def stored(data):
    """Return the id and the photo that the app would store for this picture."""
    photo = await pictures.to_photo("a.jpg", data, with_pillow)
    return photo_id(photo), photo


async def plain(shade):
    """Return the id and the photo of a grey square, which differs with each `shade` up to 25."""
    return await stored(saved(Image.new("L", (8, 8), 10 * shade)))


def many(number, size):
    """Return so many different photos, by id, each of `size` bytes that do not compress."""
    black = photos.bare(saved(Image.new("RGB", (384, 384))))
    last_segment = list(jpeg.segments(black))[-1]
    header = black[: last_segment.end]
    # Four bytes are for the photo's own number and two for the end marker. 0xff begins a marker.
    noise = random.Random(1).randbytes(size - len(header) - 6).replace(b"\xff", b"\0")
    files = [header + b"%04d" % serial + noise + b"\xff\xd9" for serial in range(number)]
    return {photo_id(photo): photo for photo in files}


def display_p3():
    """Return a colour profile with Display P3's primaries, as adapted to D50, and sRGB's curve."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (at,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, at + 8, *(round(part * 65536) for part in xyz))
    return bytes(profile)


def assert_upright_and_bare(photo):
    """Assert that a photo made from `sideways` is turned, cropped and rid of its metadata."""
    picture = Image.open(io.BytesIO(photo))
    assert picture.size == (384, 384)
    assert [marker for marker, _ in picture.applist] == ["APP0"]
    assert SECRET not in photo
    corners = [(4, 4), (379, 4), (4, 379), (379, 379)]
    for corner, colour in zip(corners, QUARTERS, strict=True):
        pixel = picture.getpixel(corner)
        assert max(abs(a - b) for a, b in zip(pixel, colour, strict=True)) < 24, (corner, pixel)


def _box_around(colour, screen):
    """Return (left, top, right, bottom) around all that has this colour, or None if nothing has."""
    difference = ImageChops.difference(screen, Image.new("RGB", screen.size, colour))
    return difference.convert("L").point(lambda level: level < 4).getbbox()


def _is_drawn(screenshot):
    """Return whether a photo of the `QUARTERS` is on the screen, the first the right way up."""
    screen = Image.open(io.BytesIO(screenshot)).convert("RGB")
    boxes = [_box_around(colour, screen) for colour in QUARTERS]
    if None in boxes:
        return False
    top_left, top_right, bottom_left, _ = boxes
    return top_left[0] < top_right[0] and top_left[1] < bottom_left[1]


def wait_until_drawn(ui):
    """Wait until the browser shows a photo of the `QUARTERS`, the right way up."""
    deadline = time.monotonic() + 30
    while not _is_drawn(ui.page.screenshot()):
        assert time.monotonic() < deadline, "the photo is not on the screen"
