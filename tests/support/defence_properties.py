"""What must hold in random games of both tower defences."""

import pytest

from companion.engine.errors import CompanionError
from companion.games import GAMES
from companion.session.data_folder import DataFolder
from companion.session.open_game import Redo, Undo
from companion.storage.records import MemoryRecords
from tests.support.saved_games import play, redo_label, start, undo_label


def random_moves(rules, game, chance, move, many):
    """(before, action, outcome) for each move; a refusal has no outcome."""
    moves = []
    for _ in range(many):
        action, dumped = move(chance, game), game.model_dump_json()
        try:
            outcome = rules.apply(game, action)
        except CompanionError as refusal:
            assert str(refusal).endswith(".")
            outcome = None
        assert game.model_dump_json() == dumped, "applying must never change the given state"
        moves.append((game, action, outcome))
        game = outcome.state if outcome else game
    return moves


def everything_occurs(moves, action_types, event_types):
    happened = [event for *_, outcome in moves for event in outcome.events]
    assert {type(action) for _, action, _ in moves} == set(action_types)
    assert {type(event) for event in happened} == set(event_types.values())
    assert {outcome.state.result for *_, outcome in moves} == {None, "victory", "defeat"}
    assert all(event.line() and event.notice() != () for event in happened)


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return value


def stored_states_play_the_same(rules, moves):
    for before, action, outcome in moves:
        loaded = type(before).model_validate(backwards(before.model_dump(mode="json")))
        assert loaded == before
        assert rules.apply(loaded, action) == outcome
        # So does a forecast, which keeps no log. It only leaves out events.
        unlogged, logged = rules.apply(before, action, logged=False), iter(outcome.events)
        assert unlogged.state == outcome.state
        assert all(event in logged for event in unlogged.events)


async def undo_redo_save_and_load(opening, moves):
    records = MemoryRecords()
    open_game = await start(await DataFolder.open(GAMES, records), opening)
    stops = []  # where each undo must land
    for before, action, outcome in moves:
        if outcome:
            stops += [before] * (not stops or not before.question)
            await play(open_game, action)
        else:
            stored = dict(records.held)
            with pytest.raises(CompanionError):
                await play(open_game, action)
            assert (open_game.state, records.held) == (before, stored)
    end, log = open_game.state, list(open_game.history())

    async def reopened():
        again = await (await DataFolder.open(GAMES, records)).game(open_game.id)
        assert (again.state, undo_label(again)) == (open_game.state, undo_label(open_game))
        return again

    open_game = await reopened()
    for stop in reversed(stops):
        await play(open_game, Undo())
        assert open_game.state == stop
    assert (open_game.state, undo_label(open_game)) == (opening.game, None)
    open_game = await reopened()
    await play(open_game, *[Redo()] * len(stops))
    assert (open_game.state, redo_label(open_game), list(open_game.history())) == (end, None, log)
