"""What must hold at every moment of any game."""

from functools import cache

import pytest

from companion.defence.purses import Paid
from companion.games.four_phase.rules import actions as do
from companion.games.four_phase.rules import events
from tests.support import defence_properties as properties
from tests.support.four_phase import RULES, any_move, random_start
from tests.support.heroes import campaign_moves
from tests.support.legal import legal_actions
from tests.support.legal.player_changes import due_in_hand_over

pytestmark = pytest.mark.slow

SEEDS = range(30)


@cache
def played(seed):
    """Return a seed's opening position, and (before, action, outcome) for each of its moves."""
    chance, opening = random_start(seed)
    return opening, properties.random_moves(RULES, opening.game, chance, any_move, 240)


def accepted(seed):
    """Return those of a seed's moves that were not refused."""
    _, moves = played(seed)
    return [(before, action, outcome) for before, action, outcome in moves if outcome]


def test_every_kind_of_action_and_event_occurs():
    moves = [move for seed in SEEDS for move in accepted(seed)]
    moves += campaign_moves("four-phase")
    properties.everything_occurs(moves, RULES.action_types, RULES.event_types)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_purse_balances(seed):
    """Each change is derived from the profiles, and must match both the purse and the events."""
    for before, action, (after, happened, _) in accepted(seed):
        purses = {key: player.gold for key, player in before.players.items()}
        due = {key: due_in_hand_over(key, action, purses) for key in before.players}
        if isinstance(action, do.Buy):
            due[action.player] -= before.roster.of(action.among)[action.profile].price
        elif isinstance(action, do.Sell):
            sold = before.buildings[action.building]
            due[sold.owner] += before.profile_of(sold).price // 2
        elif isinstance(action, do.BuyLevel):
            tower = before.buildings[action.building]
            needs = before.profile_of(tower).levels[tower.level - 1].xp
            due[tower.owner] -= 5 * max(0, needs - tower.xp)
        elif isinstance(action, do.CorrectCounter) and action.counter == "gold":
            due[action.player] = action.value - before.players[action.player].gold
        for kill in (event for event in happened if isinstance(event, events.Killed)):
            due[kill.source.owner] += before.roster.monsters[kill.monster.profile].gold
        for key in before.players:
            player = after.players[key]
            change = due[key]
            if isinstance(action, do.MoveOn) and after.turn > before.turn:
                change += before.plan.income
            paid = sum(e.amount for e in happened if isinstance(e, Paid) and e.purse == key)
            assert player.gold - before.players[key].gold == change == paid
            assert player.gold >= 0
        assert set(after.sitting_out) < set(after.players)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_table_stays_sane_and_monsters_keep_their_numbers(seed):
    for before, action, (after, *_) in accepted(seed):
        assert len({monster.number for monster in after.monsters.values()}) == len(after.monsters)
        assert all(monster.wounds > 0 for monster in after.monsters.values())
        assert all(b.wounds > 0 for b in after.buildings.values() if b.kind == "gates")
        assert after.lives >= 0 and 1 <= after.counter <= after.rules.interval
        if not isinstance(action, do.CorrectMonster):
            stayed = before.monsters.keys() & after.monsters.keys()
            assert all(before.monsters[key].number == after.monsters[key].number for key in stayed)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stored_state_plays_the_same_whatever_the_order_of_its_keys(seed):
    properties.stored_states_play_the_same(RULES, accepted(seed)[::8])


@pytest.mark.parametrize("seed", SEEDS)
def test_every_legal_action_is_accepted_and_the_turn_can_always_end(seed):
    _, moves = played(seed)
    for game, *_ in moves[::30]:
        for action in legal_actions(game):
            RULES.apply(game, action)
        turn = game.turn
        for _ in range(40):
            if game.turn == turn and not game.result:
                game = RULES.apply(game, legal_actions(game)[1]).state
        assert game.turn == turn + 1 or game.result


@pytest.mark.parametrize("seed", SEEDS[:6])
async def test_undo_redo_save_and_load(seed):
    await properties.undo_redo_save_and_load(*played(seed))
