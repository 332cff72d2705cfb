import shutil
from pathlib import Path

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.files import FileRecords

FIXTURE = Path(__file__).parents[1] / "fixtures/icons-1"


async def test_stored_unit_icons_text_size_and_distances_open(tmp_path):
    folder = shutil.copytree(FIXTURE, tmp_path / "data")
    data_folder = await DataFolder.open(GAMES, FileRecords(folder))
    preferences = data_folder.settings.preferences
    assert (preferences.text_scale, preferences.distances) == (1.15, "cm")
    assert data_folder.library.packs["mine"].factions["fiends"].attacker_1.icon == "spectre"
