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

TAPS = int(os.environ.get("MONKEY_TAPS", "150"))


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, UPRIGHT, TABLET], ids=["phone", "upright", "tablet"])
@pytest.mark.parametrize("area", AREAS)
async def test_nothing_breaks_and_all_can_be_read(area, size, caplog, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _, seeds=count(): next(seeds))  # noqa: B008
    chance, data_folder = (
        random.Random(f"{area}{size}"),
        await DataFolder.open(GAMES, MemoryRecords()),
    )
    leash, path = Leash(area, chance), []
    ui = await Headless().open(data_folder, leash.start, size)
    for tap in range(TAPS):
        if route := leash.pull(ui.page.route, tap):
            await ui.device.go(route)
            await ui.settle()
        named = [(ui.name(button), button) for button in ui.buttons()]
        assert named and all(name.strip() for name, _ in named), path[-5:]
        onward = [pair for pair in named if pair[1].parent.identifier == "primary"]
        free = [pair for pair in named if not pair[0].startswith(SPARED)]
        name, button = chance.choice(onward if onward and leash.hurries() else free)
        path.append(name)
        await ui.click(button)
        screen = ui.page.controls[0]
        assert not [r for r in caplog.records if r.levelno >= logging.ERROR], path[-5:]
        assert not [line for line in words(screen) if any(b in (line or "") for b in BROKEN)]
        assert not list(hard_to_read(screen)), path[-5:]
        assert not (ui.device.in_play and list(too_small(screen))), path[-5:]
    assert await everything_reopens(data_folder.records, data_folder) or area == "workshop"
