"""Campaigns are kept as safely as games are."""

import pytest

from companion.engine import limits
from companion.engine.errors import OverLimit
from companion.storage import lines
from companion.storage.errors import SaveFailed, Unreadable
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support.flaky_records import FullRecords
from tests.support.stored_campaigns import add_campaign, opened, play_evening, progress

FILE = "games/march.campaign"
SPARE = "games/march.campaign.spare"

HARMS = {
    "missing": lambda file: None,
    "empty": lambda file: b"",
    "cut short": lambda file: file[:-40],
    "one letter": lambda file: file.replace(b"Ogre", b"Ogra", 1),
}


def harm(records, name, how):
    """Harm a record, and return what is left of it."""
    left = HARMS[how](records.contents.pop(name))
    if left is not None:
        records.contents[name] = left
    return left


def kept(records):
    return [data for name, data in records.contents.items() if name.startswith("kept/")]


def names(campaigns):
    return sorted(campaign.name for campaign in campaigns)


async def test_campaigns_and_their_games_outlast_a_restart(tmp_path):
    data_folder = await opened(FileRecords(tmp_path))
    march = await add_campaign(data_folder)
    siege = await add_campaign(data_folder, "siege", "The Siege")
    await play_evening(data_folder, kills=2)
    await data_folder.campaigns.rename("siege", "  The  <Long> Siege ")

    data_folder = await opened(FileRecords(tmp_path))
    assert not data_folder.notices
    assert data_folder.campaigns.get("march") == march
    assert data_folder.campaigns.get("siege") == siege.replace(name="The <Long> Siege")
    assert [(game.campaign, game.evening) for game in data_folder.games()] == [("march", 1)]
    assert await progress(data_folder) == (["lost", "to come", "to come"], 1, 2)
    assert not (tmp_path / "kept").exists()


@pytest.mark.parametrize("how", HARMS)
async def test_a_harmed_file_gives_way_to_its_spare_and_is_kept(how):
    records = MemoryRecords()
    campaign = await add_campaign(await opened(records))
    left = harm(records, FILE, how)

    data_folder = await opened(records)
    (notice,) = data_folder.notices
    assert "The March" in notice
    assert data_folder.campaigns.get("march") == campaign
    assert kept(records) == ([] if left is None else [left])
    assert not (await opened(records)).notices


@pytest.mark.parametrize("how", HARMS)
async def test_a_campaign_is_written_again_from_memory(how):
    records = MemoryRecords()
    data_folder = await opened(records)
    await add_campaign(data_folder)
    whole = records.contents[FILE]
    harm(records, FILE, how)
    harm(records, SPARE, how)
    await data_folder.check_files()
    (notice,) = data_folder.notices
    assert "The March" in notice
    assert records.contents[FILE] == records.contents[SPARE] == whole


async def test_blank_lines_at_the_end_of_its_file_are_no_damage():
    records = MemoryRecords()
    campaign = await add_campaign(await opened(records))
    records.contents[FILE] += b" \r\n\r\n"
    data_folder = await opened(records)
    assert (data_folder.notices, data_folder.campaigns.get("march")) == ([], campaign)


async def test_a_campaign_past_repair_spoils_no_other_and_its_games_open():
    records = MemoryRecords()
    data_folder = await opened(records)
    await add_campaign(data_folder)
    await add_campaign(data_folder, "siege", "The Siege")
    game = await play_evening(data_folder, kills=1)
    left = harm(records, FILE, "one letter")
    harm(records, SPARE, "cut short")

    data_folder = await opened(records)
    await data_folder.check_files()
    assert len(data_folder.notices) == 1
    assert names(data_folder.campaigns.readable()) == ["The Siege"]
    with pytest.raises(Unreadable, match="damaged"):
        data_folder.campaigns.get("march")
    assert (await data_folder.game(game.id)).state == game.state
    assert records.contents[FILE] == left


@pytest.mark.parametrize("newer", [b'{"format": 2}', lines.encode({"seq": 0, "format": 2})])
async def test_a_newer_campaign_is_refused_and_left_alone(newer):
    records = MemoryRecords()
    await add_campaign(await opened(records))
    records.contents[FILE] = newer
    before = dict(records.contents)

    data_folder = await opened(records)
    await data_folder.check_files()
    with pytest.raises(Unreadable, match="newer Companion"):
        await data_folder.campaigns.rename("march", "Mine")
    assert records.contents == before


async def test_a_full_disk_changes_nothing_but_lets_a_campaign_be_deleted_and_restored():
    records = FullRecords()
    data_folder = await opened(records)
    campaigns = data_folder.campaigns
    march = await add_campaign(data_folder)
    records.is_full = True
    with pytest.raises(SaveFailed):
        await add_campaign(data_folder, "siege", "The Siege")
    with pytest.raises(SaveFailed):
        await campaigns.rename("march", "Other")
    assert campaigns.readable() == [march]

    await campaigns.delete("march")
    assert campaigns.readable() == (await opened(records)).campaigns.readable() == []
    await campaigns.restore("march")
    assert campaigns.readable() == (await opened(records)).campaigns.readable() == [march]
    await campaigns.delete("march")
    await campaigns.delete_for_good("march")
    assert not [name for name in records.contents if "march" in name]


class Recording(MemoryRecords):
    """A store that remembers what a kill after each write would have left."""

    def __init__(self):
        super().__init__()
        self.moments = []

    async def replace(self, name, data):
        await super().replace(name, data)
        self.moments.append(dict(self.contents))

    async def delete(self, name):
        await super().delete(name)
        self.moments.append(dict(self.contents))

    async def move(self, old, new):
        await super().move(old, new)
        self.moments.append(dict(self.contents))


async def test_a_kill_at_any_moment_leaves_the_campaign_whole_and_in_one_place():
    records = Recording()
    data_folder = await opened(records)
    march = await add_campaign(data_folder)
    await data_folder.campaigns.rename("march", "Renamed")
    await data_folder.campaigns.delete("march")
    await data_folder.campaigns.restore("march")

    for contents in records.moments:
        left = MemoryRecords()
        left.contents = contents
        data_folder = await opened(left)
        await data_folder.read_bin()
        (saved,) = data_folder.campaigns.saved() + data_folder.campaigns.binned()
        assert saved.campaign in (march, march.replace(name="Renamed"))
        assert not data_folder.notices


async def test_there_is_a_limit_which_the_bin_does_not_count_towards(monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGNS", 1)
    data_folder = await opened()
    await add_campaign(data_folder)
    with pytest.raises(OverLimit, match="at most 1 campaigns"):
        await add_campaign(data_folder, "siege")
    await data_folder.campaigns.delete("march")
    await add_campaign(data_folder, "siege")
    with pytest.raises(OverLimit):
        await data_folder.campaigns.restore("march")
