"""What was stored in each format must open, whole, for ever. Never remake these fixtures."""

import shutil
from copy import deepcopy

import pytest

from companion.engine.rules.actions import SwitchDice
from companion.exchange.formats import read_file
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage import lines
from companion.storage.files import FileRecords
from companion.storage.formats import migrations
from companion.storage.journal import Journal
from tests.support.browser.drive import ROOT
from tests.support.legal import legal_actions
from tests.support.point_buy import RULES
from tests.support.saved_games import play, redo_label, undo_label

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"
GAME_IDS = sorted(path.stem for path in (FORMAT_1 / "games").iterdir())


@pytest.fixture
def records(tmp_path):
    return FileRecords(shutil.copytree(FORMAT_1, tmp_path / "data"))


async def test_a_known_game(records):
    """75 points bought two Commissars and an upgrade; the Baron was hit once; one creep leaked."""
    open_game = await (await DataFolder.open(GAMES, records)).game("commissar")
    game = open_game.state
    assert open_game.name == "Zoë's Friday"
    assert game.purses["purse-1"] == 10
    assert game.lanes["lane-1"].lives == 9
    assert [tower.name for tower in game.towers_in_order()] == [
        "Inspiring Commissar",
        "Commissar 2",
    ]
    assert [(game.called(c), c.health) for c in game.creeps.values()] == [
        ("Baron Petrochemicoli #1", 2)
    ]
    assert (undo_label(open_game), redo_label(open_game)) == ("#2 got through", "End enemy turn")


async def test_the_library_settings_and_a_pack(records):
    data_folder = await DataFolder.open(GAMES, records)
    (pack,) = data_folder.library.packs.values()
    assert pack == read_file(GAMES, FORMAT_1 / "pack.toml").pack.replace(name="My hive")
    assert (len(pack.towers), len(pack.creeps), pack.creeps["queen"].value) == (15, 14, 18)
    assert (data_folder.settings.preferences.theme, data_folder.notices) == ("light", [])


async def test_every_game_shows_its_log_undoes_to_its_start_and_plays_on(records):
    data_folder = await DataFolder.open(GAMES, records)
    kinds = set()
    for game_id in GAME_IDS:
        open_game = await data_folder.game(game_id)
        end = open_game.state
        steps = list(open_game.history())
        kinds |= {type(event).__name__ for step in steps for event in step.events}
        assert not any("cannot show" in event.line() for step in steps for event in step.events)
        await play(open_game, *[Undo()] * (len(steps) - 1))
        assert open_game.state == type(end).model_validate(open_game.journal.header["state"])
        await play(open_game, *[Redo()] * (len(steps) - 1))
        assert open_game.state == end
        await play(
            open_game,
            SwitchDice(app_dice=True),
            *legal_actions(open_game.state)[1:2],
        )
    assert len(kinds) == 21 and kinds <= set(RULES.event_types)


def rename_health(game, state):
    assert game in GAMES.ids
    for creep in state["creeps"].values():
        creep["wounds"] = creep.pop("health")
    return state


@pytest.mark.parametrize("game_id", GAME_IDS)
async def test_a_migrated_game_still_undoes_to_its_start(records, monkeypatch, game_id):
    async def rewind(journal):
        states = [journal.timeline.state]
        while journal.timeline.done:
            await journal.write({"type": "undo", "id": str(len(states)), "time": 0})
            states.append(journal.timeline.state)
        return states

    name = f"games/{game_id}.journal"
    original = await records.read(name)
    await records.replace("games/copy.journal", original)
    before = await rewind(await Journal.open(records, "copy"))

    monkeypatch.setitem(
        migrations.MIGRATIONS, migrations.FORMAT, migrations.converting(rename_health)
    )
    monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)
    after = await rewind(await Journal.open(records, game_id))

    assert after == [rename_health("point-buy", deepcopy(state)) for state in before]
    assert any("wounds" in creep for state in after for creep in state["creeps"].values())
    stored = lines.sound(await records.read(name))
    assert lines.decode(stored[0])["format"] == migrations.FORMAT
    assert (await Journal.open(records, game_id)).timeline.state == lines.decode(stored[0])["state"]
    assert await records.read(f"kept/{game_id}.journal.1") == original
