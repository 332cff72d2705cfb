"""Whatever a phone takes becomes a photo, in its own colours and within bounded memory."""

import io
import struct
import subprocess
import sys

import pytest
from PIL import ExifTags, Image, ImageCms

from companion.engine.errors import OverLimit
from companion.exchange import jpeg, pictures
from tests.support.browser.drive import ROOT
from tests.support.photos import assert_upright_and_bare, display_p3, saved, stored, upright

# Only Linux enforces the cap.
SHRINK_WITHIN_250_MB = """
import asyncio, sys
if sys.platform == "linux":
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (250 * 2**20, 250 * 2**20))
from companion.exchange import pictures
async def shrink(data):
    return pictures.shrunk(data)
sys.stdout.buffer.write(asyncio.run(pictures.to_photo("a.jpg", sys.stdin.buffer.read(), shrink)))
"""


async def colour_of(data):
    _, photo = await stored(data)
    return Image.open(io.BytesIO(photo)).getpixel((192, 192))


def grey_jpeg(width, height):
    """Return a colour JPEG of any size, without making its pixels: every block is alike."""
    small = saved(Image.new("RGB", (16, 16), (128, 128, 128)))
    scan = list(jpeg.segments(small))[-1].end
    head = small[:scan].replace(b"\x08\0\x10\0\x10", b"\x08" + struct.pack(">HH", height, width))
    block = small[scan:-2]
    assert len(block) == 4  # 32 bits exactly, so that blocks can be laid end to end
    return head + block * (width // 16) * (height // 16) + small[-2:]


@pytest.mark.parametrize("size", [(8_160, 6_144), (16_320, 12_240), (65_488, 3_056)])
def test_a_phones_largest_photos_and_panoramas_need_little_memory(size):
    command = [sys.executable, "-c", SHRINK_WITHIN_250_MB]
    done = subprocess.run(command, input=grey_jpeg(*size), capture_output=True, cwd=ROOT)
    assert done.stderr == b""
    assert Image.open(io.BytesIO(done.stdout)).getcolors() == [(384 * 384, (128, 128, 128))]


async def test_50_megapixels_are_taken_in_other_forms_too():
    assert await colour_of(saved(Image.new("1", (8_160, 6_144)), "PNG")) == (0, 0, 0)


@pytest.mark.parametrize("size", [(1_600, 2_400), (2_333, 3_500)])
async def test_a_picture_that_is_reduced_in_strips_keeps_its_middle(size):
    picture = upright().resize(size, Image.Resampling.NEAREST)
    assert_upright_and_bare((await stored(saved(picture, "BMP")))[1])


@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize(
    ("orientation", "size"), [(1, [2_040, 1_530]), (3, [2_040, 1_530]), (6, [1_530, 2_040])]
)
def test_a_browser_is_asked_for_an_eighth_of_the_upright_size(byte_order, orientation, size):
    exif = Image.Exif()
    exif.endian = byte_order
    exif[ExifTags.Base.Make] = "A phone"
    exif[ExifTags.Base.Orientation] = orientation
    data = resized("JPEG", b"\0\x28\0\x18", struct.pack(">HH", 12_240, 16_320), exif=exif)
    assert pictures.reduced_size(data) == size


async def never_decoded(data):
    raise AssertionError("it was not refused by its header")


def resized(kind, old, new, **options):
    """Return a picture of 24 by 40 whose header claims another size."""
    data = saved(Image.new("RGB", (24, 40)), kind, **options)
    assert old in data
    return data.replace(old, new, 1)


def claiming(kind, layout, width, height, **options):
    """Return a picture that claims this size, which its header packs by the `struct` layout."""
    return resized(kind, struct.pack(layout, 24, 40), struct.pack(layout, width, height), **options)


@pytest.mark.parametrize(
    ("make_file", "cause"),
    [
        (lambda: claiming("PNG", ">II", 1, 49_000_000), "65,500 pixels long.* 1 by 49,000,000"),
        (lambda: claiming("PNG", ">II", 49_000_000, 1), "65,500 pixels long.* 49,000,000 by 1"),
        (lambda: claiming("GIF", "<HH", 9_000, 8_000), "9,000 by 8,000"),
        (lambda: claiming("BMP", "<ii", 9_000, -8_000), "9,000 by 8,000"),
        (lambda: claiming("AVIF", ">II", 9_000, 8_000), "9,000 by 8,000"),
        (lambda: claiming("WEBP", "<HH", 9_000, 8_000), "9,000 by 8,000"),
        (
            lambda: resized("WEBP", b"\x17\0\0\x27\0\0", b"\x27\x23\0\x3f\x1f\0", xmp=b"x"),
            "9,000 by 8,000",
        ),
        (
            lambda: resized(
                "WEBP",
                struct.pack("<I", 23 | 39 << 14),
                struct.pack("<I", 8_999 | 7_999 << 14),
                lossless=True,
            ),
            "9,000 by 8,000",
        ),
        (
            lambda: resized("JPEG", b"\0\x28\0\x18", b"\x1f\x40\x23\x28", progressive=True),
            "52 in any other form, and this is 9,000 by 8,000",
        ),
        (lambda: grey_jpeg(16_000, 16_000), "at most 250 megapixels as a camera's JPEG"),
    ],
)
async def test_what_would_take_too_much_memory_is_refused_before_it_is_decoded(make_file, cause):
    with pytest.raises(OverLimit, match=cause):
        await pictures.to_photo("a", make_file(), never_decoded)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
async def test_a_display_p3_photo_keeps_its_colours(kind):
    red_in_p3 = Image.new("RGB", (64, 64), (202, 49, 43))
    data = saved(red_in_p3, kind, icc_profile=display_p3(), quality=100)
    assert await colour_of(data) == pytest.approx((220, 20, 30), abs=5)


async def test_what_is_transparent_stays_white_under_a_profile():
    data = saved(Image.new("RGBA", (8, 8)), "PNG", icc_profile=display_p3())
    assert await colour_of(data) == (255, 255, 255)


@pytest.mark.parametrize(
    "profile",
    [
        b"not a profile",
        display_p3()[:200],
        ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes(),
    ],
    ids=["nonsense", "cut short", "for another kind"],
)
async def test_a_useless_profile_is_passed_over(profile):
    data = saved(Image.new("RGB", (8, 8), (200, 50, 40)), icc_profile=profile, quality=100)
    assert await colour_of(data) == pytest.approx((200, 50, 40), abs=3)


@pytest.mark.parametrize(("level", "grey"), [(0, 0), (100 * 257, 100), (65_535, 255)])
async def test_a_16_bit_grey_keeps_its_shade(level, grey):
    data = saved(Image.new("I;16", (8, 8), level), "PNG")
    assert await colour_of(data) == pytest.approx((grey,) * 3, abs=1)
