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
    """Taller than it is wide, with black ends for the crop to take off."""
    picture = Image.new("RGB", (800, 1200))
    for at, colour in enumerate(QUARTERS):
        x, y = at % 2 * 400, 200 + at // 2 * 400
        picture.paste(colour, (x, y, x + 400, y + 400))
    return picture


def saved(picture, kind="JPEG", **options):
    picture.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


@cache
def sideways(kind="JPEG", size=(1200, 800)):
    """As a phone stores it: on its side, with a note to turn it, and where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = SECRET.decode()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (51.0, 30.0, 0.0), 3: "W", 4: (0.0, 7.0, 0.0)}
    picture = upright().rotate(90, expand=True).resize(size, Image.Resampling.NEAREST)
    return saved(picture, kind, exif=exif, comment=SECRET, xmp=SECRET)


async def with_pillow(data):
    return pictures.shrunk(data)


async def stored(data):
    """Its id, and the photo."""
    photo = await pictures.to_photo("a.jpg", data, with_pillow)
    return photo_id(photo), photo


async def plain(shade):
    return await stored(saved(Image.new("L", (8, 8), 10 * shade)))


def many(number, size):
    """Return so many different photos, by id, each of `size` bytes that do not compress."""
    one = photos.bare(saved(Image.new("RGB", (384, 384))))
    start = one[: list(jpeg.segments(one))[-1].end]
    noise = random.Random(1).randbytes(size - len(start) - 6).replace(b"\xff", b"\0")
    made = [start + b"%04d" % at + noise + b"\xff\xd9" for at in range(number)]
    return {photo_id(photo): photo for photo in made}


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


def assert_upright_and_bare(jpeg):
    picture = Image.open(io.BytesIO(jpeg))
    assert picture.size == (384, 384)
    assert [marker for marker, _ in picture.applist] == ["APP0"]
    assert SECRET not in jpeg
    for at, colour in enumerate(QUARTERS):
        corner = picture.getpixel((4 + at % 2 * 375, 4 + at // 2 * 375))
        assert max(abs(a - b) for a, b in zip(corner, colour, strict=True)) < 24, (at, corner)


def _is_drawn(screenshot):
    """Whether the first such photo on the screen is there, the right way up."""
    screen, corners = Image.open(io.BytesIO(screenshot)).convert("RGB"), []
    for colour in QUARTERS:
        off = ImageChops.difference(screen, Image.new("RGB", screen.size, colour)).convert("L")
        corners.append(off.point(lambda level: level < 4).getbbox())
    if None in corners:
        return False
    first, right, below, _ = corners
    return first[0] < right[0] and first[1] < below[1]


def wait_until_drawn(ui):
    deadline = time.monotonic() + 30
    while not _is_drawn(ui.page.screenshot()):
        assert time.monotonic() < deadline, "the photo is not on the screen"
