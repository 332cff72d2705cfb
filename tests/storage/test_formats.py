"""What was stored in each format must open, whole, for ever. Never remake these fixtures."""

import shutil
from copy import deepcopy

import pytest

from companion.exchange.packs import read_pack
from companion.games import RULESETS
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.events import EVENT_TYPES
from companion.session.data_folder import Shelf
from companion.session.open_game import Redo, Undo
from companion.storage import lines, migrations
from companion.storage.files import FileRecords
from companion.storage.journal import Journal
from tests.support.browser.drive import ROOT
from tests.support.point_buy import play

FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1"
GAMES = sorted(path.stem for path in (FORMAT_1 / "games").iterdir())


@pytest.fixture
def records(tmp_path):
    return FileRecords(shutil.copytree(FORMAT_1, tmp_path / "data"))


async def test_a_known_game(records):
    """75 points bought two Commissars and an upgrade; the Baron was hit once; one creep leaked."""
    table = await (await Shelf.open(records)).table("commissar")
    game = table.state
    assert (table.name, game.purses["purse-1"], game.lanes["lane-1"].lives) == (
        "Zoë's Friday",
        10,
        9,
    )
    assert [tower.name for tower in game.towers_in_order()] == [
        "Inspiring Commissar",
        "Commissar 2",
    ]
    assert [(game.called(c), c.health) for c in game.creeps.values()] == [
        ("Baron Petrochemicoli #1", 2)
    ]
    assert (table.undo_label, table.redo_label) == ("#2 got through", "End enemy turn")


async def test_the_library_settings_and_a_pack(records):
    shelf = await Shelf.open(records)
    (pack,) = shelf.library.packs.values()
    assert pack == read_pack(FORMAT_1 / "pack.toml").but(name="My hive")
    assert (len(pack.towers), len(pack.creeps), pack.creeps["queen"].value) == (15, 14, 18)
    assert (shelf.settings.preferences.theme, shelf.notices) == ("light", [])


async def test_every_game_shows_its_log_undoes_to_its_start_and_plays_on(records):
    shelf, kinds = await Shelf.open(records), set()
    for game_id in GAMES:
        table = await shelf.table(game_id)
        end, steps = table.state, list(table.history())
        kinds |= {type(event).__name__ for step in steps for event in step.events}
        assert not any("cannot show" in event.line() for step in steps for event in step.events)
        await play(table, *[Undo()] * (len(steps) - 1))
        assert table.state == type(end).model_validate(table.journal.header["state"])
        await play(table, *[Redo()] * (len(steps) - 1))
        assert table.state == end
        await play(
            table, do.SwitchDice(app_dice=True), *table.ruleset.legal_actions(table.state)[1:2]
        )
    assert len(kinds) == 21 and kinds <= set(EVENT_TYPES)


def rename_health(game, state):
    assert game in RULESETS
    for creep in state["creeps"].values():
        creep["wounds"] = creep.pop("health")
    return state


@pytest.mark.parametrize("game_id", GAMES)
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
        migrations.MIGRATIONS, migrations.FORMAT, migrations.Migration(rename_health)
    )
    monkeypatch.setattr(migrations, "FORMAT", migrations.FORMAT + 1)
    after = await rewind(await Journal.open(records, game_id))

    assert after == [rename_health("point-buy", deepcopy(state)) for state in before]
    assert any("wounds" in creep for state in after for creep in state["creeps"].values())
    stored = lines.sound(await records.read(name))
    assert lines.decode(stored[0])["format"] == migrations.FORMAT
    assert (await Journal.open(records, game_id)).timeline.state == lines.decode(stored[0])["state"]
    assert await records.read(f"kept/{game_id}.journal.1") == original
