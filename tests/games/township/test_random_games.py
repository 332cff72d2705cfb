"""What must hold in any game, however it is played or corrected."""

from collections import Counter

import pytest

from companion.engine.errors import Refused
from companion.games import GAMES
from companion.games.township.rules.events import Slid
from companion.games.township.rules.state import Game
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.records import MemoryRecords
from tests.support.legal import legal_actions
from tests.support.saved_games import play, start
from tests.support.township import FIENDS, LIGHT, RULES, random_meddling, random_move, random_town


def beads_of(town):
    """Return the beads of both abacuses, by player, row and category."""
    beads = Counter()
    for player in (LIGHT, FIENDS):
        for (row, category), count in town.cells(player).items():
            beads[player, row, category] = count
    return beads


@pytest.mark.parametrize("seed", range(8))
def test_no_cell_goes_below_0_or_over_its_row_and_every_slide_is_told(seed):
    chance, town = random_town(seed)
    told = Counter()
    size = town.game.rules.row_beads
    for _ in range(400):
        if town.game.winner:
            break
        assert legal_actions(town.game)
        if chance.random() < 0.3:
            try:
                town.play(random_meddling(chance))
            except Refused:
                continue
        else:
            town.play(random_move(chance, town.game))
        for event in town.events:
            assert event.line()
            if isinstance(event, Slid):
                told[event.player, event.row, event.category] += event.change
        assert told == beads_of(town)
        for side in town.game.sides.values():
            assert min(map(min, side.abacus.rows)) >= 0
            assert size == "unlimited" or max(map(sum, side.abacus.rows)) <= size
    assert town.game.turn > 0
    assert Game.model_validate_json(town.game.model_dump_json()) == town.game


@pytest.mark.parametrize("seed", range(4))
def test_every_legal_action_is_accepted_and_a_game_ends(seed):
    chance, town = random_town(seed)
    for move in range(5000):
        if town.game.winner:
            break
        if move % 10 == 0:
            for action in legal_actions(town.game):
                RULES.apply(town.game, action)
        town.play(random_move(chance, town.game))
    assert town.game.sides[town.game.winner].kills == town.game.kills_to_win


@pytest.mark.parametrize("seed", range(3))
async def test_undo_redo_save_and_load(seed):
    chance, town = random_town(seed)
    data_folder = await DataFolder.open(GAMES, MemoryRecords())
    open_game = await start(data_folder, town)
    states = []  # those to which an undo returns; a question and its answer are one step
    while len(states) < 60 and not open_game.state.winner:
        if open_game.state.question is None:
            states.append(open_game.state)
        await play(open_game, random_move(chance, open_game.state))
    end = open_game.state
    reopened = await DataFolder.open(GAMES, data_folder.records)
    loaded = await reopened.game(open_game.id)
    assert loaded.state == end and list(loaded.history()) == list(open_game.history())
    for state in reversed(states):
        await play(loaded, Undo())
        assert loaded.state == state
    await play(loaded, *[Redo()] * len(states))
    assert loaded.state == end
