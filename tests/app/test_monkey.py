"""Seeded random taps through real Flet sessions. MONKEY_TAPS=2000 makes a long run."""

import logging
import os
import random

import pytest

from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.storage.records import MemoryRecords
from tests.support.browser.drive import PHONE, TABLET, UPRIGHT
from tests.support.campaign_screens import after_one_evening, pretending, see, seeded_and_at_once  # noqa: F401
from tests.support.headless import Headless, words
from tests.support.legibility import hard_to_read, too_small
from tests.support.monkey import AREAS, BROKEN, SPARED, Leash, everything_reopens
from tests.support.tuning import quick_search  # noqa: F401

pytestmark = pytest.mark.usefixtures("with_lessons")

TAPS = int(os.environ.get("MONKEY_TAPS", "150"))


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, UPRIGHT, TABLET], ids=["phone", "upright", "tablet"])
@pytest.mark.parametrize("area", AREAS)
async def test_nothing_breaks_and_all_can_be_read(area, size, caplog):
    chance = random.Random(f"{area}{size}")
    services = {}
    if area == "campaigns":  # the monkey cannot type, so it needs a campaign that knows a player
        data_folder, _ = await after_one_evening()
        services["forecaster"] = pretending()
    else:
        data_folder = await DataFolder.open(GAMES, MemoryRecords())
    leash = Leash(area, chance)
    path = []
    ui = await Headless().open(data_folder, leash.start, size, **services)
    for tap in range(TAPS):
        if route := leash.pull(ui.page.route, tap):
            await ui.device.go(route)
            await ui.settle()
        buttons = list(ui.buttons())
        assert buttons and all(ui.name(button).strip() for button in buttons), path[-5:]
        onward = [button for button in buttons if button.parent.identifier == "primary"]
        if leash.has_strayed and not onward:  # it is lost in a set-up's dialogs
            onward = [button for button in buttons if ui.name(button) == "Close"]
        allowed = [button for button in buttons if not ui.name(button).startswith(SPARED)]
        button = chance.choice(onward if onward and leash.hurries() else allowed)
        path.append(ui.name(button))
        await ui.click(button)
        if area == "campaigns" and path[-1] in ("Compose the evening", "Another game"):
            await see(ui, "Start game")
        screen = ui.page.controls[0]
        assert not [r for r in caplog.records if r.levelno >= logging.ERROR], path[-5:]
        for line in words(screen):
            assert not any(sign in (line or "") for sign in BROKEN), line
        assert not list(hard_to_read(screen)), path[-5:]
        if ui.device.in_play:
            assert not list(too_small(screen)), path[-5:]
    assert await everything_reopens(data_folder.records, data_folder) or area not in GAMES
