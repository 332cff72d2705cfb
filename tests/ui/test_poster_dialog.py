"""The dialog that shows a game's picture, on the game master's device and on a joined phone."""

import asyncio
import json

import flet as ft
import pytest

from companion.games import GAMES
from companion.games.point_buy.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.records import MemoryRecords
from companion.ui.poster.shapes import fitted
from tests.support import stored_campaigns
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

    async def save_file(self, file_name, src_bytes):
        saved.append((file_name, src_bytes))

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
    assert (name[:3], name[-4:]) == ("ab ", ".png")
    texts = [shape.get("text") for shape in json.loads(picture)["shapes"]]
    assert {"../a:b", "Defeat", "<b>x</b> and Bo"} <= set(texts)

    await play(party.open_game, Undo())
    assert "Still in play." in await text_once_read(phone)
    await phone.close()


def test_long_words_shrink_and_are_then_cut_short():
    # A plain letter is 0.48 of its size wide, so 96 holds 10 at size 20, and 16 at size 12.
    assert fitted("a" * 10, 20, 96.1).size == 20
    assert fitted("龍" * 10, 20, 192.1).size == 20
    assert fitted("a" * 16, 20, 96.1).size == 12
    assert fitted("a" * 40, 20, 96.1).lines == ["a" * 15 + "…"]


async def test_an_evening_is_named_after_its_campaign():
    data_folder = await stored_campaigns.opened()
    await stored_campaigns.add_campaign(data_folder, name="The March")
    open_game = await stored_campaigns.begin_evening(data_folder)
    await stored_campaigns.finish(open_game)
    ui = await Headless().open(data_folder, f"/game/{open_game.id}", TABLET)
    await ui.tap("Picture to post")
    assert "The March, evening 1 of 3." in await text_once_read(ui)
    await ui.close()
