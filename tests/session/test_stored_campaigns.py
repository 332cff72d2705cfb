"""A data folder and a backup that hold a campaign of each defence, in mid-story and with heroes."""

import shutil
from pathlib import Path

import pytest

from companion.exchange import backups
from companion.games import GAMES
from companion.session.campaigns import standing_of
from companion.storage.files import FileRecords
from tests.support.stored_campaigns import opened

FIXTURE = Path(__file__).parents[1] / "fixtures" / "campaigns-1"


async def from_its_folder(tmp_path):
    return await opened(FileRecords(shutil.copytree(FIXTURE / "data", tmp_path / "data")))


async def from_its_backup(tmp_path):
    data_folder = await opened(FileRecords(tmp_path))
    backup = backups.read(GAMES, "backup.zip", (FIXTURE / "backup.zip").read_bytes())
    await data_folder.restore_backup(backup)
    return data_folder


def honours(standing):
    return [
        (each.name, each.evenings, each.kills, each.kept.hero.name) for each in standing.honours
    ]


@pytest.mark.parametrize("source", [from_its_folder, from_its_backup])
async def test_each_campaign_stands_where_it_was_left(source, tmp_path):
    data_folder = await source(tmp_path)
    assert not data_folder.notices
    assert [saved.name for saved in data_folder.campaigns.saved()] == ["The Forts", "The March"]

    march = await standing_of(data_folder, "march")
    assert [evening.status for evening in march.evenings] == ["lost", "in play", "to come"]
    assert honours(march) == [("Ann", 2, 5, "Rex")]
    assert march.honours[0].kept.appearance.photo in data_folder.photos

    forts = await standing_of(data_folder, "forts")
    assert [evening.players for evening in forts.evenings] == [("Ann", "Bo"), ("Bo",), (), ()]
    assert honours(forts) == [("Bo", 2, 2, "Thunder"), ("Ann", 1, 1, "Old Faithful")]


async def test_the_campaign_in_the_bin_is_restored(tmp_path):
    data_folder = await from_its_folder(tmp_path)
    await data_folder.campaigns.restore("given-up")
    assert data_folder.campaigns.get("given-up").name == "Given up"
