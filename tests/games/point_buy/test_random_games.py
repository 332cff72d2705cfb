"""What must hold at every moment of any game."""

from functools import cache

import pytest

from companion.core.errors import CompanionError
from companion.core.events import Paid
from companion.games.point_buy import actions as do
from companion.games.point_buy import events
from companion.games.point_buy.legal import next_step
from companion.games.point_buy.ruleset import HANDLERS
from companion.games.point_buy.state import PURSE, Game
from companion.shelf import Shelf
from companion.storage.records import MemoryRecords
from companion.table import Redo, Undo
from tests.positions import RULES, play, start
from tests.random_games import any_move, random_start

SEEDS = range(40)


@cache
def played(seed):
    """The opening, and (before, action, outcome) for each move; a refusal has no outcome."""
    chance, opening = random_start(seed)
    game, moves = opening.game, []
    for _ in range(260):
        action, dumped = any_move(chance, game), game.model_dump_json()
        try:
            outcome = RULES.apply(game, action)
        except CompanionError as refusal:
            assert str(refusal).endswith(".")
            outcome = None
        assert game.model_dump_json() == dumped, "applying must never change the given state"
        moves.append((game, action, outcome))
        game = outcome.state if outcome else game
    return opening, moves


def accepted(seed):
    return [move for move in played(seed)[1] if move[2]]


def test_every_kind_of_action_and_event_occurs():
    moves = [move for seed in SEEDS for move in accepted(seed)]
    happened = [event for *_, outcome in moves for event in outcome.events]
    assert {type(action) for _, action, _ in moves} == set(HANDLERS)
    assert {type(event) for event in happened} == set(events.EVENT_TYPES.values())
    assert {outcome.state.result for *_, outcome in moves} == {None, "victory", "defeat"}
    assert all(event.line() and event.instruction() != () for event in happened)


@pytest.mark.parametrize("seed", SEEDS)
def test_points_balance(seed):
    """Each change is derived from the profiles, and must match both the purse and the events."""
    for before, action, (after, happened, _) in accepted(seed):
        builds, due = before.roster.towers, 0
        if isinstance(action, do.BuyTower):
            due = -builds[action.profile].cost
        elif isinstance(action, do.UpgradeTower):
            due = min(
                0, before.build(before.towers[action.tower]).cost - builds[action.profile].cost
            )
        elif isinstance(action, do.SellTower):
            due = before.build(before.towers[action.tower]).cost // 2
        elif isinstance(action, do.CorrectCounter) and action.counter == "points":
            due = action.value - before.purses[PURSE]
        elif before.question and before.question.kind == "starting-roll" and not after.question:
            due = before.question.bonus + sum(sum(getattr(e, "faces", ())) for e in happened)
        killed = [event.creep.profile for event in happened if isinstance(event, events.Killed)]
        due += sum(before.roster.creeps[profile].value for profile in killed)
        round_ended = before.phase == "defender" != after.phase
        if round_ended and (before.rules.income == "round" or after.phase != "enemy"):
            due += sum(before.build(tower).has("income") for tower in before.towers.values())
        paid = sum(event.amount for event in happened if isinstance(event, Paid))
        assert after.purses[PURSE] - before.purses[PURSE] == due == paid
        assert after.purses[PURSE] >= 0


@pytest.mark.parametrize("seed", SEEDS)
def test_the_table_stays_sane_and_creeps_keep_their_numbers(seed):
    for before, action, (after, *_) in accepted(seed):
        assert len({creep.number for creep in after.creeps.values()}) == len(after.creeps)
        assert all(creep.health > 0 for creep in after.creeps.values())
        assert bool(after.agenda) == RULES.is_asking(after)
        if not isinstance(action, do.CorrectNumber):
            stayed = before.creeps.keys() & after.creeps.keys()
            assert all(before.creeps[key].number == after.creeps[key].number for key in stayed)


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return value


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stored_state_plays_the_same_whatever_the_order_of_its_keys(seed):
    for before, action, outcome in accepted(seed)[::4]:
        loaded = Game.model_validate(backwards(before.model_dump(mode="json")))
        assert loaded == before
        assert RULES.apply(loaded, action) == outcome


@pytest.mark.parametrize("seed", SEEDS)
def test_there_is_always_a_way_on_to_the_end_of_the_wave(seed):
    for game, *_ in played(seed)[1][::26]:
        for action in RULES.legal_actions(game):
            RULES.apply(game, action)
        wave = game.wave
        for _ in range(400):
            if game.wave > wave or game.phase == "over":
                break
            legal = RULES.legal_actions(game)
            leaks = [action for action in legal if isinstance(action, do.ReportLeaks)]
            action = legal[1] if game.question else leaks[0] if leaks else next_step(game)
            assert action in legal and not isinstance(action, do.Adjustment)
            game = RULES.apply(game, action).state
        assert game.wave > wave or game.phase == "over"


@pytest.mark.parametrize("seed", SEEDS[:12])
async def test_undo_redo_save_and_load(seed):
    (opening, moves), records = played(seed), MemoryRecords()
    table = await start(await Shelf.open(records), opening)
    stops = []  # where each undo must land
    for before, action, outcome in moves:
        if outcome:
            stops += [before] * (not stops or not before.question)
            await play(table, action)
        else:
            stored = dict(records.held)
            with pytest.raises(CompanionError):
                await play(table, action)
            assert (table.state, records.held) == (before, stored)
    end, log = table.state, list(table.history())

    async def reopened():
        again = await (await Shelf.open(records)).table(table.id)
        assert (again.state, again.undo_label) == (table.state, table.undo_label)
        return again

    table = await reopened()
    for stop in reversed(stops):
        await play(table, Undo())
        assert table.state == stop
    assert (table.state, table.undo_label) == (opening.game, None)
    table = await reopened()
    await play(table, *[Redo()] * len(stops))
    assert (table.state, table.redo_label, list(table.history())) == (end, None, log)
