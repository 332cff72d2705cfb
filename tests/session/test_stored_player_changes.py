"""Stored games of each kind in which people came and went open, play on and undo.

In each, Ada and Bo begin, and Cy joins. Ada sits out, returns, sits out again and hands over to Cy.
Di takes over from Bo, and is renamed Dee. Each game is named after its kind.
"""

import shutil
from pathlib import Path

import pytest

from companion.analysis.debrief import debrief
from companion.engine.rules.player_changes import HandOver, JoinGame, ReturnToGame
from companion.games.free_table.rules import actions as do
from companion.games.free_table.rules.start import new_game, rematch
from companion.session.open_game import Redo
from companion.storage.files import FileRecords
from tests.support.free_table import GOBLIN, OGRE, TOWER, values
from tests.support.heroes import DEFENCES
from tests.support.saved_games import BasePosition, assert_undoes_to_its_start, play
from tests.support.stored_campaigns import opened

FIXTURE = Path(__file__).parents[1] / "fixtures" / "players-1"
KINDS = (*DEFENCES, "free-table")


async def stored(tmp_path):
    return await opened(FileRecords(shutil.copytree(FIXTURE, tmp_path / "data")))


async def game_of_kind(tmp_path, kind):
    data_folder = await stored(tmp_path)
    (listing,) = [listing for listing in data_folder.games() if listing.name == kind]
    return await data_folder.game(listing.id)


def warbands(game):
    """Return the names of each player's units, and then of those with no owner."""
    return [[unit.kind.name for unit in game.units_of(owner)] for owner in (*game.players, "")]


async def test_the_names_are_remembered(tmp_path):
    data_folder = await stored(tmp_path)
    assert not data_folder.notices
    assert data_folder.settings.preferences.names == ("Dee", "Cy", "Bo", "Ada")


@pytest.mark.parametrize("kind", KINDS)
async def test_a_game_plays_on_and_is_undone_and_redone(tmp_path, kind):
    game = await game_of_kind(tmp_path, kind)
    ada, _, cy = game.players
    assert (list(game.players.values()), game.sitting_out) == (["Ada", "Dee", "Cy"], (ada,))
    log = [line.event for line in (await debrief(game.definition, game.journal)).log]
    assert {"Cy joins", "Ada sits out", "Ada returns", "Di takes over from Bo"} <= set(log)

    await play(game, ReturnToGame(player=ada), HandOver(player=cy, to=ada), JoinGame(name="Eve"))
    played_on = game.state
    await assert_undoes_to_its_start(game)
    assert list(game.players.values()) == ["Ada", "Bo"]
    while game.to_redo:
        await play(game, Redo())
    assert game.state == played_on


@pytest.mark.parametrize("kind", DEFENCES)
async def test_a_defence_has_its_purses_and_heroes(tmp_path, kind):
    """Ada's hero is worth 20. Bo buys a tower with the 20 that make up for it. Cy's is worth 45."""
    game = await game_of_kind(tmp_path, kind)
    at = BasePosition(game.opening._replace(state=game.state))
    cys_own = 100 - (45 - 20)
    assert DEFENCES[kind].money(at) == [0, 100, cys_own + 100]
    heroes = {name: hero.name for name, hero in DEFENCES[kind].kept(at).items() if hero}
    assert heroes == {"Ada": "Old Faithful", "Bo": "Bo's Archer", "Cy": "Boom"}


async def test_a_free_table_has_its_warbands_activations_and_refills(tmp_path):
    """Cy adds an Ogre and is given the Archer. One of Bo's Goblins is removed, and one renamed."""
    game = await game_of_kind(tmp_path, "free-table")
    assert warbands(game.state) == [[], ["Chief"], ["Ogre", "Archer", "Ogre"], []]
    assert warbands(rematch(game.state).state)[1] == ["Goblin", "Chief"]
    assert [unit.id for unit in game.state.units_in_order() if unit.activated] == ["u3"]
    assert values(game.state) == {"Dee's orders": 2, "Cy's orders": 3}
    await play(game, do.NextPhase())
    assert not any(unit.activated for unit in game.state.units.values())
    assert values(game.state) == {"Dee's orders": 3, "Cy's orders": 3}


async def test_a_template_has_its_warbands(tmp_path):
    data_folder = await stored(tmp_path)
    table = data_folder.library.packs["raids"].scenarios["raid"]
    assert table.starting_units == [OGRE.replace(stats="M5 F3+"), GOBLIN, GOBLIN, TOWER]
    assert warbands(new_game(table, seed=1).state) == [["Ogre"], ["Goblin", "Goblin"], ["Archer"]]
    assert table.activations
    assert [counter.refills for counter in table.counters] == [True]
