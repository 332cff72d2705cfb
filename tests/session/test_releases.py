"""A data folder and a backup from each release and format, with what was then shown of them."""

import json
import random
import shutil
from pathlib import Path

import pytest

from companion.exchange import backups
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.files import FileRecords
from companion.storage.records import MemoryRecords
from tests.support.every_game import any_of, moves
from tests.support.forms import at, fields
from tests.support.host_and_guests import Evening, party_of
from tests.support.legal import legal_actions
from tests.support.saved_games import play, redo_label, undo_label

FIXTURES = Path(__file__).parents[1] / "fixtures"
PACKS = {
    "release-1": ["four-phase", "point-buy", "township"],
    "release-2": ["four-phase", "point-buy", "point-buy"],
    "release-3": ["four-phase", "point-buy", "township"],
    "format-2": ["four-phase", "point-buy", "township"],
}


async def from_its_folder(release, tmp_path):
    copy = shutil.copytree(FIXTURES / release / "data", tmp_path / "data")
    return await DataFolder.open(GAMES, FileRecords(copy))


async def from_its_backup(release, tmp_path):
    data_folder = await DataFolder.open(GAMES, FileRecords(tmp_path))
    backup = backups.read(GAMES, "backup.zip", (FIXTURES / release / "backup.zip").read_bytes())
    await data_folder.restore_backup(backup)
    return data_folder


@pytest.mark.parametrize("release", PACKS)
@pytest.mark.parametrize("opened", [from_its_folder, from_its_backup])
async def test_every_game_opens_whole_and_goes_back_to_its_first_action(opened, release, tmp_path):
    data_folder = await opened(release, tmp_path)
    expected = json.loads((FIXTURES / release / "expected.json").read_text(encoding="utf-8"))
    assert not data_folder.notices
    assert sorted(pack.game for pack in data_folder.library.packs.values()) == PACKS[release]
    assert {listing.name for listing in data_folder.games()} == expected.keys()
    for listing in data_folder.games():
        game = await data_folder.game(listing.id)
        then = expected[listing.name]
        assert (undo_label(game), redo_label(game)) == (then["undo"], then["redo"])
        assert game.ruleset.summary(game.state).progress == then["progress"]
        lines = [event.line() for step in game.history() for event in step.events]
        assert not [line for line in lines if "cannot show" in line]
        await play(game, *[Undo()] * then["steps"])
        assert undo_label(game) is None
        await play(game, legal_actions(game.state)[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    "journal", sorted(FIXTURES.rglob("*.journal")), ids=lambda p: str(p.relative_to(FIXTURES))[:36]
)
async def test_every_stored_game_plays_on_and_then_goes_back_to_its_opening(journal, caplog):
    records = MemoryRecords()
    chance = random.Random(1)
    await records.replace("games/old.journal", journal.read_bytes())
    ui = await at("/game/old", records=records)
    assert ui.device.in_play
    await ui.close()
    game = await ui.device.data_folder.game("old")
    for _ in range(10):
        await play(game, any_of(chance, moves(game) or [Undo()]))  # some have ended
    again = await (await DataFolder.open(GAMES, records)).game("old")
    assert again.state == game.state
    while again.to_undo:
        await play(again, Undo())
    assert again.state == again.opening.state and not caplog.records


async def test_a_releases_settings_and_joined_seats_hold(tmp_path):
    data_folder = await from_its_folder("release-2", tmp_path)
    preferences = data_folder.settings.preferences
    unset = [name for name, value in type(preferences)() if getattr(preferences, name) == value]
    assert unset == ["table", "names", "last_empty"]  # the settings that it does not hold
    party = await party_of(data_folder)
    await party.open(party.record.game)  # the stored invitation has run out
    phone, display = party.guests()
    assert (phone.seat, display.seat) == ("player-2", "display")
    game = await data_folder.game(party.record.game)
    ui = await Evening(data_folder, game, party).device(phone.id)
    assert (ui.device.actor, ui.device.in_play) == ("player-2", True)


async def test_a_made_scenario_and_the_drafts_of_a_dialog_and_a_free_table_open(tmp_path):
    records = FileRecords(shutil.copytree(FIXTURES / "made-1", tmp_path / "data"))
    ui = await at("/new/free-table", records=records)
    assert ui.find("Set players, now 2")
    await ui.browse_to("/workshop/house/new/towers")
    await ui.tap("Define a weapon")
    assert fields(ui)["Name of the weapon"].value == "Javelin" and ui.find("Set damage, now 2")
    await ui.tap("Close")
    await ui.browse_to("/new/point-buy")
    await ui.tap("Roles, normal")
    await ui.tap("Start game")
    assert ui.find("Lives 5") and ui.find("Wave 1 of 6")
