"""Campaigns in backups, and a club that moves one to and fro."""

import errno
import io
import json
import time
from itertools import count, permutations
from zipfile import ZipFile

import pytest

from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.exchange import backups
from companion.exchange.archives import zipped
from companion.games import GAMES
from companion.session.campaigns import games_of
from companion.session.open_game import Undo
from companion.storage.errors import SaveFailed, Unreadable
from companion.storage.records import MemoryRecords
from tests.support.photos import plain
from tests.support.saved_games import play
from tests.support.stored_campaigns import (
    BOX,
    add_campaign,
    backup_of,
    begin_evening,
    finish,
    kill,
    opened,
    play_evening,
    progress,
)


async def club():
    """Return a data folder with a collection, and a campaign whose first evening had 2 kills."""
    data_folder = await opened()
    await data_folder.library.save(BOX, "box")
    await add_campaign(data_folder)
    await play_evening(data_folder, kills=2)
    return data_folder


async def move(source, target):
    return await target.restore_backup(await backup_of(source))


def members(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def collection_of(data_folder):
    return data_folder.library.packs[data_folder.campaigns.get("march").collection]


async def test_a_restore_adds_a_campaign_once_and_its_undo_takes_it_out():
    source = await club()
    target = await opened()
    plan = await move(source, target)
    assert plan.adds == "1 campaign, 1 game and 1 collection"
    assert target.campaigns.saved() == source.campaigns.saved()
    assert await progress(target) == (["lost", "to come", "to come"], 1, 2)

    again = await move(source, target)
    assert (again.campaigns, again.games, again.packs, again.already_here) == ({}, {}, {}, 3)

    assert await target.undo_restore(plan) == 0
    assert (target.campaigns.saved(), target.games()) == ([], [])
    await move(source, target)
    assert await progress(target) == (["lost", "to come", "to come"], 1, 2)
    assert not target.campaigns.binned()


async def test_undoing_a_restore_leaves_whole_a_campaign_that_has_gone_on():
    target = await opened()
    plan = await move(await club(), target)
    await play_evening(target, kills=3)
    assert await target.undo_restore(plan) == 3
    assert collection_of(target) == BOX
    assert await progress(target) == (["lost", "lost", "to come"], 2, 5)


@pytest.mark.parametrize("tick", [1, -1], ids=["true clocks", "each clock behind the last"])
async def test_a_campaign_moved_to_and_fro_is_one_and_stands_at_the_furthest_play(
    tick, monkeypatch
):
    seconds = count(1_900_000_000, tick)
    monkeypatch.setattr(time, "time", lambda: float(next(seconds)))
    laptop = await club()
    tablet = await opened()
    await kill(await begin_evening(laptop), 1)
    old_backup = await backup_of(laptop)

    async def second_evening(data_folder):
        games = await games_of(data_folder, "march")
        return next(game for game in games if game.state.evening.number == 2)

    await move(laptop, tablet)
    await kill(await second_evening(tablet), 2)
    await tablet.campaigns.rename("march", "Ours")
    await move(tablet, laptop)
    assert await progress(laptop) == (["lost", "in play", "to come"], 2, 5)

    await finish(await second_evening(laptop))
    await play_evening(laptop, kills=4)
    await move(laptop, tablet)
    await move(tablet, laptop)
    for data_folder in (laptop, tablet):
        await data_folder.restore_backup(old_backup)
        assert len(data_folder.campaigns.saved()) == 1
        assert await progress(data_folder) == (["lost", "lost", "lost"], 3, 9)


async def test_a_result_that_is_undone_on_the_other_device_comes_back_undone():
    laptop = await club()
    tablet = await opened()
    await move(laptop, tablet)
    (game,) = await games_of(tablet, "march")
    await play(game, Undo(), Undo())
    await move(tablet, laptop)
    assert await progress(laptop) == (["in play", "to come", "to come"], 1, 2)


@pytest.mark.parametrize(
    "key_here, pack_here", [("box", BOX.without_profile("creeps", "ogre")), ("other", BOX)]
)
async def test_a_campaign_follows_its_collection_to_another_key(key_here, pack_here):
    target = await opened()
    await target.library.save(pack_here, key_here)
    await move(await club(), target)
    assert collection_of(target).replace(name="Box") == BOX


async def test_a_campaign_follows_my_miniatures_into_the_box_that_is_here():
    mine = BOX.replace(name="My miniatures")
    source = await opened()
    await source.library.save(mine, "theirs")
    await add_campaign(source, pack=mine, collection="theirs")
    target = await opened()
    await target.library.save(mine.without_profile("creeps", "ogre"), "miniatures-point-buy")
    await move(source, target)
    assert target.campaigns.get("march").collection == "miniatures-point-buy"


async def with_a_photo(data_folder):
    """Store a campaign that alone shows a photo, and return the photo's id."""
    key, jpeg = await plain(10)
    pack = BOX.with_profiles("creeps", {"rat": BOX.creeps["rat"].replace(photo=key)})
    async with data_folder.adding_photos({key: jpeg}):
        await add_campaign(data_folder, "siege", "The Siege", pack, collection="gone")
    return key


async def test_a_photo_that_only_a_campaign_shows_is_kept_even_from_the_bin(monkeypatch):
    monkeypatch.setattr(limits, "PHOTOS", 1)
    data_folder = await opened()
    await with_a_photo(data_folder)
    another = dict([await plain(20)])
    with pytest.raises(OverLimit):
        await data_folder.add_photos(another)
    await data_folder.campaigns.delete("siege")
    with pytest.raises(OverLimit):
        await data_folder.add_photos(another)
    await data_folder.campaigns.delete_for_good("siege")
    await data_folder.add_photos(another)


async def test_a_backup_in_several_files_restores_its_campaigns_in_any_order(monkeypatch):
    source = await club()
    photo = await with_a_photo(source)
    monkeypatch.setattr(limits, "BACKUP_MEMBERS", 3)
    files = backups.write_files(await source.backup())
    assert len(files) == 3
    for order in permutations(files):
        target = await opened()
        await target.library.save(BOX.without_profile("creeps", "ogre"), "box")
        for data in order:
            plan = await target.restore_backup(backups.read(GAMES, "part.zip", data))
            assert not plan.photos_lost
        assert photo in target.photos
        assert "siege" in target.campaigns
        assert collection_of(target).creeps == BOX.creeps
        assert await progress(target) == (["lost", "to come", "to come"], 1, 2)


class RefusingOne(MemoryRecords):
    """A store that cannot write the records whose names end in `ending`."""

    def __init__(self, ending):
        super().__init__()
        self.ending = ending

    async def replace(self, name, data):
        if name.endswith(self.ending):
            raise OSError(errno.ENOSPC, "No space left on device")
        await super().replace(name, data)


@pytest.mark.parametrize("ending", ["march.campaign", "siege.campaign", ".journal", "library.json"])
async def test_a_restore_that_fails_leaves_nothing(ending):
    source = await club()
    await with_a_photo(source)
    records = RefusingOne(ending)
    target = await opened(records)
    with pytest.raises(SaveFailed):
        await move(source, target)
    assert (records.contents, target.campaigns.saved()) == ({}, [])


async def test_a_backup_names_a_damaged_campaign_and_an_earlier_one_mends_it():
    data_folder = await club()
    earlier = await backup_of(data_folder)
    data_folder.records.contents["games/march.campaign"] = b"spoilt"
    del data_folder.records.contents["games/march.campaign.spare"]
    data_folder = await opened(data_folder.records)
    later = await backup_of(data_folder)
    assert (later.lacks, later.damaged) == (["Unreadable campaign"], [b"spoilt"])

    await data_folder.restore_backup(earlier)
    assert await progress(data_folder) == (["lost", "to come", "to come"], 1, 2)
    assert data_folder.records.contents["kept/march.campaign.1"] == b"spoilt"


async def test_a_backup_with_a_damaged_campaign_is_refused():
    files = members(backups.write(await (await club()).backup()))
    files["campaigns/march.campaign"] = files["campaigns/march.campaign"].replace(b"Rat", b"Bat")
    with pytest.raises(Unreadable, match="campaign's file is damaged"):
        backups.read(GAMES, "backup.zip", zipped(files))


async def test_a_backup_with_no_campaigns_keeps_the_first_format():
    files = members(backups.write(await (await opened()).backup()))
    contents = {"format": 1, "packs": {}, "games": [], "lacks": []}
    assert files == {"backup.json": json.dumps(contents).encode()}
