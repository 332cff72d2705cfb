"""The dialog that shows a game's picture, on the game master's device and on a joined phone."""

import asyncio

import flet as ft
import pytest

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.host.transfers import _zone_called
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.records import MemoryRecords
from companion.ui.poster.ink import Pen
from tests.support.foresight import replay
from tests.support.headless import Headless, words
from tests.support.host_and_guests import evening
from tests.support.point_buy_variants import duel
from tests.support.saved_games import play

TABLET = (1180, 820)


async def text_once_read(ui):
    """Return what the device shows, once the dialog has read the journal."""
    await ui.settle()
    while "Reading the journal" in " ".join(words(ui.page)):
        await asyncio.sleep(0)
        await ui.settle()
    return " ".join(words(ui.page))


@pytest.mark.parametrize(("key", "upto"), [("first-raid", 15), ("running-start", 60)])
async def test_a_game_in_play_has_its_picture_in_the_debrief(key, upto):
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await replay(data_folder, key, upto=upto)
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", TABLET)
    await ui.tap("Menu")
    await ui.tap("Debrief")
    await text_once_read(ui)
    await ui.tap("Picture to post")
    assert "Still in play." in await text_once_read(ui)
    await ui.close()


async def test_a_joined_phone_saves_the_picture_and_sees_it_follow_an_undo(monkeypatch):
    saved = []

    async def capture(self, pixel_ratio, delay):
        width = self.content.width * pixel_ratio
        height = self.content.height * pixel_ratio
        return f"{width:g} by {height:g}".encode()

    async def save_file(self, file_name, src_bytes):
        saved.append((file_name, src_bytes))

    monkeypatch.setattr(ft.Screenshot, "capture", capture)
    monkeypatch.setattr(ft.FilePicker, "save_file", save_file)
    at = duel({"players": ("<b>x</b>", "Bo")}, phase="enemy", lives=1)
    party = await evening(at.opening)
    await party.open_game.rename("../a:b")
    await play(party.open_game, do.ReportLeaks(creeps=at.ids(1)))
    phone = await party.seated("player-2")
    await phone.tap("Picture to post")
    assert "<b>x</b> and Bo played ../a:b on " in await text_once_read(phone)

    await phone.tap("Share or save")
    [(name, picture)] = saved
    assert (name[:3], name[-4:], picture) == ("ab ", ".png", b"1080 by 1350")

    await play(party.open_game, Undo())
    assert "Still in play." in await text_once_read(phone)
    await phone.close()


def test_a_browser_that_enlarges_text_does_not_change_the_picture():
    assert Pen(browser_scale=1.25).write("Victory", 50, 400).size == 40


@pytest.mark.parametrize("name", ["", "undefined", "Europe", "../Nowhere"])
def test_an_unknown_time_zone_is_taken_for_the_computers_own(name):
    assert _zone_called(name) is None
