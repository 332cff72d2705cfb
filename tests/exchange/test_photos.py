"""Photos: from a camera's file to the data folder, and on into backups, shared files and PDFs."""

import io
import struct
from zipfile import ZipFile

import pytest
from PIL import Image
from pypdf import PdfReader

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.exchange import backups, formats, printing, sharing
from companion.exchange.archives import zipped
from companion.exchange.rosters import UNSAID
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from companion.session.data_folder import DataFolder
from companion.storage import photos as store
from companion.storage.photos import photo_id, photo_name
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import ROOT
from tests.support.forms import at, taps
from tests.support.photos import (
    HEIC,
    SECRET,
    assert_upright_and_bare,
    plain,
    saved,
    sideways,
    stored,
    upright,
)

FIXTURES = ROOT / "tests/fixtures/photos-1"


def showing(photo, name="Box"):
    """Return a pack whose one creep shows this photo."""
    return Pack(
        name=name,
        towers={"elf": {"name": "Elf", "weapons": ["pistol"]}},
        creeps={"rat": {"name": "Rat", "photo": photo}},
    )


async def empty():
    return await DataFolder.open(GAMES, MemoryRecords())


def members(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
async def test_a_sideways_picture_is_stored_upright_square_and_bare(kind):
    assert SECRET in sideways(kind)
    assert_upright_and_bare((await stored(sideways(kind)))[1])


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [("CMYK", "JPEG", {}), ("RGB", "JPEG", {"progressive": True}), ("P", "GIF", {})],
)
async def test_other_kinds_of_picture(mode, kind, options):
    picture = upright().quantize(8) if mode == "P" else upright().convert(mode)
    assert_upright_and_bare((await stored(saved(picture, kind, **options)))[1])


async def test_what_is_transparent_is_white():
    _, jpeg = await stored(saved(Image.new("RGBA", (1, 1)), "PNG"))
    assert Image.open(io.BytesIO(jpeg)).getpixel((9, 9)) == (255, 255, 255)


def bmp(side):
    """Return a small BMP whose header claims this width and height."""
    small = saved(Image.new("1", (8, 8)), "BMP")
    return small[:18] + struct.pack("<ii", side, side) + small[26:]


@pytest.mark.parametrize(
    ("make_file", "cause"),
    [
        (bytes, "damaged, or is not a JPEG"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "damaged, or is not a JPEG"),
        (lambda: sideways()[:4000], "damaged"),
        (lambda: HEIC, "cannot read a HEIC photo here; export it as a JPEG"),
        (lambda: sideways() + bytes(100 * 2**20), "at most 100 MB"),
        (lambda: saved(Image.new("1", (10_000, 5_201)), "PNG"), "52 in any .* 10,000 by 5,201"),
        (lambda: bmp(7_300), "52 in any other form"),
        (lambda: bmp(60_000), "52 in any other form"),
    ],
)
async def test_a_refusal_names_the_file_and_the_cause(make_file, cause):
    with pytest.raises(BadInput, match=rf"^a\.jpg: .*{cause}"):
        await stored(make_file())


def test_a_photo_is_named_by_a_hash_and_never_by_a_path():
    with pytest.raises(BadInput, match="32 hex digits"):
        formats.read(GAMES, "a.toml", b'[creeps.rat]\nname = "Rat"\nphoto = "../host.json"')


async def test_room_is_made_from_photos_that_nothing_uses(monkeypatch):
    monkeypatch.setattr(limits, "PHOTOS", 5)
    monkeypatch.setattr(store, "_MOST_SPARED", 1)
    ui = await at("/")
    data_folder = ui.device.data_folder
    pictures = [await plain(shade) for shade in range(7)]
    played, binned, in_library, drafted, _, sixth, seventh = (key for key, _ in pictures)
    await data_folder.add_photos(dict(pictures[:5]))
    for photo in (played, binned):
        await data_folder.library.save(showing(photo), "box")
        await ui.browse_to("/new/point-buy/box")
        await taps(ui, "Start game")
    await data_folder.delete(ui.page.route.removeprefix("/game/"))
    await data_folder.library.save(showing(in_library), "box")
    data_folder.drafts.put("/workshop/own/new/creeps", {"profile.photo": drafted})
    await data_folder.drafts.write()

    data_folder = await DataFolder.open(GAMES, data_folder.records)
    await data_folder.add_photos(dict(pictures[5:6]))
    in_use = {photo_name(key) for key in (played, binned, in_library, drafted, sixth)}
    assert (await data_folder.records.sizes("photos")).keys() == in_use
    with pytest.raises(OverLimit, match="at most 5 photos, and this would make 6"):
        await data_folder.add_photos(dict(pictures[6:]))
    await data_folder.add_photos(dict(pictures[:1]))  # one that is here already needs no room
    assert (await data_folder.records.sizes("photos")).keys() == in_use
    assert seventh not in data_folder.photos


async def test_a_backup_holds_the_photos_in_use_and_mends_a_damaged_one():
    ui = await at("/")
    data_folder = ui.device.data_folder
    pictures = [await plain(shade) for shade in range(3)]
    played, in_library, _unused = (key for key, _ in pictures)
    await data_folder.add_photos(dict(pictures))
    await data_folder.library.save(showing(played), "box")
    await ui.browse_to("/new/point-buy/box")
    await ui.tap("Start game")
    await data_folder.library.save(showing(in_library), "box")
    backup = backups.read(GAMES, "a.zip", backups.write(await data_folder.backup()))
    assert backup.photos == dict(pictures[:2])

    await data_folder.records.replace(photo_name(in_library), b"rot")
    assert "Icons stand in for 1 photo" in (await data_folder.backup()).warnings[0]
    done = await data_folder.restore_backup(backup)
    assert done.adds == "0 games, 0 collections and 1 photo"
    assert await data_folder.photos.read([in_library]) == dict(pictures[1:2])


async def test_the_stored_formats_open():
    data_folder = await empty()
    backup = backups.read(GAMES, "backup.zip", (FIXTURES / "backup.zip").read_bytes())
    assert (await data_folder.restore_backup(backup)).adds == "1 game, 1 collection and 1 photo"
    data_folder = await DataFolder.open(GAMES, data_folder.records)
    game = await data_folder.game(data_folder.games()[0].id)
    key = game.state.roster.creeps["rat"].photo
    assert_upright_and_bare((await data_folder.photos.read([key]))[key])

    preview = formats.preview(
        GAMES, "a.companion", (FIXTURES / "Box.companion").read_bytes(), UNSAID
    )
    assert preview.outcome == (showing(key), [])
    assert_upright_and_bare(preview.photos[key])


@pytest.mark.parametrize("name", ["Box.companion", "Box.companion.zip", "Box"])
@pytest.mark.parametrize("folder", ["", "Box/"])
async def test_a_shared_file_is_read_renamed_or_zipped_again(name, folder):
    key, jpeg = await plain(1)
    unused = await plain(2)
    files = members(sharing.write(showing(key), dict([(key, jpeg), unused])))
    assert files.keys() == {"pack.toml", f"photos/{key}.jpg"}
    data = zipped({folder + member: contents for member, contents in files.items()})
    preview = formats.preview(GAMES, name, data, UNSAID)
    assert (preview.outcome, preview.photos) == ((showing(key), []), {key: jpeg})
    with pytest.raises(BadInput, match="shared collection; use Import a file"):
        backups.read(GAMES, name, data)


@pytest.mark.parametrize("harm", ["another", "a page", "metadata", "a tail", "huge", "cut"])
async def test_a_photo_that_companion_would_not_store_is_left_out(harm):
    key, good = await stored(sideways())
    size = struct.pack(">HH", 384, 384)
    bad = {
        "another": (await plain(1))[1],
        "a page": b"<script>alert(1)</script>",
        "metadata": good[:20] + b"\xff\xfe\x00\x12" + SECRET + good[20:],
        "a tail": good + SECRET,
        "huge": good.replace(size, struct.pack(">HH", 60_000, 60_000)),
        "cut": good[:-50],
    }[harm]
    key = key if harm == "another" else photo_id(bad)
    warnings = ["Icons stand in for 1 photo, missing or damaged."]
    preview = formats.preview(GAMES, "a.companion", sharing.write(showing(key), {key: bad}), UNSAID)
    assert (preview.outcome, preview.photos) == ((showing(key), warnings), {})

    data = backups.write(backups.Backup({"box": showing(key)}, {}, [], photos={key: bad}))
    data_folder = await empty()
    done = await data_folder.restore_backup(backups.read(GAMES, "a.zip", data))
    assert (done.remarks, data_folder.library.packs) == (warnings, {"box": showing(key)})
    assert not await data_folder.records.sizes("photos")


@pytest.mark.parametrize("member", ["mypack.toml", "pack.toml.txt", "old-backup.json"])
def test_a_zip_of_a_file_with_a_similar_name_is_neither_shared_nor_a_backup(member):
    data = zipped({member: b'name = "Mine"'})
    assert not sharing.is_shared(data)
    assert not backups.is_backup(data)
    with pytest.raises(BadInput, match="not a Companion backup"):
        backups.read(GAMES, "Mine.zip", data)


def test_a_shared_file_is_read_though_zipped_again_beside_a_name_like_a_backups():
    files = members((FIXTURES / "Box.companion").read_bytes())
    data = zipped({**files, "old-backup.json": b"{}"})
    assert formats.read(GAMES, "Box.zip", data).pack.name == "Box"


def test_a_shared_file_that_is_cut_short_is_refused():
    whole = (FIXTURES / "Box.companion").read_bytes()
    for length in range(0, len(whole), 97):
        with pytest.raises(BadInput, match="not a shared collection, or it is damaged"):
            formats.read(GAMES, "Box.companion", whole[:length])


async def test_cards_and_tokens_print_the_photo_or_else_the_icon():
    key, jpeg = await stored(sideways())
    printout = printing.contents(GAMES, showing(key))
    for photos, pictures in (({key: jpeg}, 1), ({}, 0), ({key: jpeg[:30]}, 0)):
        pdf = PdfReader(
            io.BytesIO(printing.make_pdf(printout, ["cards", "tokens"], "a4", photos).pdf)
        )
        assert [len(page.images) for page in pdf.pages] == [pictures] * 2
