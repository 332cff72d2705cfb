"""Stored games of a table that was changed in mid-game open, play on and undo.

In the first two, Red, Blue and Green have 5 gold each, and Red gains 3 and Green 4. An Ogre is
poisoned in turn 1. In turn 2, gold is limited to 14, a bounty of 12 is paid to Red, Poison's damage
is raised to 2, and the Ogre is stunned in the last phase.
"""

import shutil
from pathlib import Path

from companion.analysis.debrief import debrief
from companion.engine.model import checked
from companion.engine.rules.player_changes import ReturnToGame, SitOut
from companion.games import GAMES
from companion.games.free_table.rules import actions as do
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.files import FileRecords
from tests.support.free_table import values
from tests.support.saved_games import assert_undoes_to_its_start, play

FIXTURES = Path(__file__).parents[2] / "fixtures"


async def opened(folder):
    """Return the data folder at this path, and its one game."""
    data_folder = await DataFolder.open(GAMES, FileRecords(folder))
    return data_folder, await data_folder.game(data_folder.games()[0].id)


async def change(open_game, **fields):
    await play(open_game, do.ChangeTable(table=checked(open_game.state.table, **fields)))


def ogre(game):
    """Return the Ogre's health, and the turns left of each of its statuses."""
    unit = game.unit("u1")
    return unit.health, {status.name: status.turns for status in unit.statuses}


async def test_a_game_and_a_template_without_the_later_fields_open_and_play_on(tmp_path):
    folder = shutil.copytree(FIXTURES / "free-table-2", tmp_path / "data")
    data_folder, open_game = await opened(folder)
    counts = {"lives": 10, "Red's gold": 14, "Blue's gold": 5, "Green's gold": 9}
    assert (open_game.state.when, values(open_game.state)) == ("Turn 2, Fight", counts)
    assert ogre(open_game.state) == (4, {"Poison": 2, "Stun": 1})
    (pack,) = data_folder.library.packs.values()
    assert pack.scenarios["changed"] == open_game.state.table.replace(name="Changed")

    # The Ogre's Poison was stored with 1 damage, and the table's with 2. An edit unites them.
    (poison,) = open_game.state.table.statuses
    await change(open_game, statuses=(poison.replace(damage=3),))
    await play(open_game, SitOut(player="p2"), SitOut(player="p3"), do.NextPhase())
    _, open_game = await opened(folder)
    await play(open_game, ReturnToGame(player="p2"), ReturnToGame(player="p3"))
    assert (values(open_game.state), ogre(open_game.state)) == (counts, (1, {"Poison": 1}))
    await assert_undoes_to_its_start(open_game)


async def test_a_game_keeps_what_its_changes_took_out_of_sight(tmp_path):
    """Green then leaves, the gold is pooled, Stun is set to 2 turns and the turn is set back."""
    _, open_game = await opened(shutil.copytree(FIXTURES / "free-table-3", tmp_path / "data"))
    game = open_game.state
    assert (game.when, game.away) == ("Turn 1, Fight", ("Green",))
    assert values(game) == {"lives": 10, "gold": 19}
    story = await debrief(open_game.definition, open_game.journal)
    log = [line.event for line in story.log]
    assert "Giant #2 is removed, +6 Red's gold; 6 of its bounty did not fit" in log
    assert "The status changes on Ogre #1 too" in log

    lives, gold = game.table.counters
    await change(open_game, counters=(lives, gold.replace(each=True)))
    assert (open_game.players["p3"], open_game.sitting_out) == ("Green", ("p3",))
    await play(open_game, ReturnToGame(player="p3"))
    assert list(values(open_game.state).values()) == [10, 14, 5, 9]
    await play(open_game, do.SetTurn(value=2))
    assert ogre(open_game.state) == (4, {"Poison": 2, "Stun": 2})
    await play(open_game, do.NextPhase())
    assert ogre(open_game.state) == (2, {"Poison": 1, "Stun": 2})
    await assert_undoes_to_its_start(open_game)


async def test_a_change_of_a_unit_that_is_stored_without_its_name_is_undone_and_redone(tmp_path):
    """This game has one step, which turns its Ogre into a Chief with 7 health."""
    _, open_game = await opened(shutil.copytree(FIXTURES / "free-table-4", tmp_path / "data"))
    await play(open_game, Undo())
    assert ogre(open_game.state) == (5, {})
    await play(open_game, Redo())
    assert (open_game.state.unit("u1").kind.name, ogre(open_game.state)) == ("Chief", (7, {}))
