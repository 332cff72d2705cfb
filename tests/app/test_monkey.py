"""Seeded random taps through real Flet sessions. MONKEY_TAPS=2000 makes a long run."""

import logging
import os
import random
from itertools import count

import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import PHONE, TABLET, UPRIGHT
from tests.support.headless import Headless, words
from tests.support.legibility import hard_to_read, too_small
from tests.support.monkey import AREAS, BROKEN, SPARED, Leash, everything_reopens

pytestmark = pytest.mark.usefixtures("with_lessons")

TAPS = int(os.environ.get("MONKEY_TAPS", "150"))


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, UPRIGHT, TABLET], ids=["phone", "upright", "tablet"])
@pytest.mark.parametrize("area", AREAS)
async def test_nothing_breaks_and_all_can_be_read(area, size, caplog, monkeypatch):
    seeds = count()
    monkeypatch.setattr("secrets.randbits", lambda _: next(seeds))
    chance = random.Random(f"{area}{size}")
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    leash = Leash(area, chance)
    path = []
    ui = await Headless().open(data_folder, leash.start, size)
    for tap in range(TAPS):
        if route := leash.pull(ui.page.route, tap):
            await ui.device.go(route)
            await ui.settle()
        buttons = list(ui.buttons())
        assert buttons and all(ui.name(button).strip() for button in buttons), path[-5:]
        onward = [button for button in buttons if button.parent.identifier == "primary"]
        allowed = [button for button in buttons if not ui.name(button).startswith(SPARED)]
        button = chance.choice(onward if onward and leash.hurries() else allowed)
        path.append(ui.name(button))
        await ui.click(button)
        screen = ui.page.controls[0]
        assert not [r for r in caplog.records if r.levelno >= logging.ERROR], path[-5:]
        for line in words(screen):
            assert not any(sign in (line or "") for sign in BROKEN), line
        assert not list(hard_to_read(screen)), path[-5:]
        if ui.device.in_play:
            assert not list(too_small(screen)), path[-5:]
    assert await everything_reopens(data_folder.records, data_folder) or area == "workshop"
