"""The scenario editor shows, keeps and changes whether unlisted upgrades are off sale."""

import pytest

from tests.support.forms import shown
from tests.support.workshop import HIVE, opened

QUESTION = "Upgrades that are not on sale"


@pytest.mark.parametrize(
    ("tap", "left_out"), [("Raise lives", True), ("Reached by upgrading", False)]
)
async def test_the_editor_keeps_or_changes_the_choice(tap, left_out):
    data_folder, key, ui = await opened(HIVE, "/scenarios/full-breach")
    assert QUESTION in shown(ui)
    await ui.tap(tap)
    await ui.tap("Save scenario")
    saved = data_folder.library.packs[key].scenarios["full-breach"]
    assert saved.listed_upgrades_only is left_out


async def test_nothing_is_asked_while_every_tower_is_on_sale():
    _, _, ui = await opened(HIVE, "/new/scenarios")
    assert QUESTION not in shown(ui)
