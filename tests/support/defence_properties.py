"""What must hold in random games of both tower defences."""

from typing import NamedTuple

import pytest

from companion.engine.errors import CompanionError
from companion.engine.rules.state import Outcome
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.records import MemoryRecords
from tests.support.saved_games import play, redo_label, start, undo_label


class Move(NamedTuple):
    """An action that was tried on a state. Its outcome is None if it was refused."""

    before: object
    action: object
    outcome: Outcome | None


def random_moves(rules, game, chance, choose_action, count):
    """Try `count` actions from `choose_action(chance, game)`, and return a `Move` for each."""
    moves = []
    for _ in range(count):
        action = choose_action(chance, game)
        dumped = game.model_dump_json()
        try:
            outcome = rules.apply(game, action)
        except CompanionError as refusal:
            assert str(refusal).endswith(".")
            outcome = None
        assert game.model_dump_json() == dumped, "applying must never change the given state"
        moves.append(Move(game, action, outcome))
        if outcome:
            game = outcome.state
    return moves


def everything_occurs(moves, action_types, event_types):
    """Assert that these accepted moves cover every action, every event and every result."""
    happened = [event for *_, outcome in moves for event in outcome.events]
    assert {type(action) for _, action, _ in moves} == set(action_types)
    assert {type(event) for event in happened} == set(event_types.values())
    assert {outcome.state.result for *_, outcome in moves} == {None, "victory", "defeat"}
    assert all(event.line() and event.notice() != () for event in happened)


def backwards(value):
    """Return stored data with the keys of its dicts in reverse order."""
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return value


def stored_states_play_the_same(rules, moves):
    """Assert that each accepted move has the same outcome from a state stored and loaded."""
    for before, action, outcome in moves:
        loaded = type(before).model_validate(backwards(before.model_dump(mode="json")))
        assert loaded == before
        assert rules.apply(loaded, action) == outcome
        # So does a forecast, which keeps no log. It only leaves out events.
        unlogged = rules.apply(before, action, logged=False)
        assert unlogged.state == outcome.state
        logged = iter(outcome.events)  # `in` uses up an iterator, so the order is checked too
        assert all(event in logged for event in unlogged.events)


async def _reopened(records, open_game):
    """Return the game as a restart would load it, having checked that it is the same."""
    data_folder = await DataFolder.open(GAMES, records)
    loaded = await data_folder.game(open_game.id)
    assert (loaded.state, undo_label(loaded)) == (open_game.state, undo_label(open_game))
    return loaded


async def undo_redo_save_and_load(opening, moves):
    """Play the moves in a saved game, undo them all and redo them all, with restarts between."""
    records = MemoryRecords()
    open_game = await start(await DataFolder.open(GAMES, records), opening)
    stops = []  # where each undo must land
    was_interrupted = False  # the last action was an aside, made during a question
    for before, action, outcome in moves:
        if outcome:
            # An answer is undone together with the action that raised its question, unless an
            # aside, which has an undo of its own, came between them.
            if not stops or not before.question or action.aside or was_interrupted:
                stops.append(before)
            was_interrupted = bool(before.question) and action.aside
            await play(open_game, action)
        else:
            stored = dict(records.contents)
            with pytest.raises(CompanionError):
                await play(open_game, action)
            assert (open_game.state, records.contents) == (before, stored)
    end = open_game.state
    log = list(open_game.history())

    open_game = await _reopened(records, open_game)
    for stop in reversed(stops):
        await play(open_game, Undo())
        assert open_game.state == stop
    assert (open_game.state, undo_label(open_game)) == (opening.game, None)
    open_game = await _reopened(records, open_game)
    for _ in stops:
        await play(open_game, Redo())
    assert (open_game.state, redo_label(open_game), list(open_game.history())) == (end, None, log)
