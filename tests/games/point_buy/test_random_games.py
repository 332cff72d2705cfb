"""What must hold at every moment of any game."""

from fractions import Fraction
from functools import cache

import pytest

from companion.defence.purses import Paid
from companion.engine.rules.events import Rolled
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import events
from companion.games.point_buy.rules.state import StartingRoll
from companion.games.point_buy.rules.turns import next_step
from tests.support import defence_properties as properties
from tests.support.heroes import campaign_moves
from tests.support.legal import legal_actions
from tests.support.legal.player_changes import due_in_hand_over
from tests.support.point_buy import RULES
from tests.support.point_buy_random import VARIED, any_move, random_start

pytestmark = pytest.mark.slow

SEEDS = [*range(40), *VARIED]


@cache
def played(seed):
    """Return the opening, and (before, action, outcome) for each move. A refusal has no outcome."""
    chance, opening = random_start(seed)
    return opening, properties.random_moves(RULES, opening.game, chance, any_move, 260)


def accepted(seed):
    _, moves = played(seed)
    return [(before, action, outcome) for before, action, outcome in moves if outcome]


def test_every_kind_of_action_and_event_occurs():
    moves = [move for seed in SEEDS for move in accepted(seed)]
    moves += campaign_moves("point-buy")
    # `PutRight` comes from a journal, and not from one action: see test_remembered_late.py.
    event_types = {name: kind for name, kind in RULES.event_types.items() if name != "PutRight"}
    properties.everything_occurs(moves, RULES.action_types, event_types)


def due_to(player, before, action, after, happened):
    """Return what one action should add to a player's purse."""
    purses = {key: before.purses[each.purse] for key, each in before.players.items()}
    return (
        due_for_action(player, before, action)
        + due_in_hand_over(player, action, purses)
        + due_from_starting_roll(before, after, happened)
        + due_in_bounties(player, before, happened)
        + due_in_income(player, before, action, after)
    )


def due_for_action(player, before, action):
    towers = before.roster.towers
    match action:
        case do.BuyTower() if action.player == player:
            return -towers[action.profile].cost
        case do.SendCreep() if action.player == player:
            return -before.roster.creeps[action.profile].value
        case do.UpgradeTower() if before.towers[action.tower].owner == player:
            old = before.profile_of(before.towers[action.tower])
            return min(0, old.cost - towers[action.profile].cost)
        case do.SellTower() if before.towers[action.tower].owner == player:
            return before.profile_of(before.towers[action.tower]).cost // 2
        case do.CorrectCounter(counter="points") if action.player == player:
            return action.value - before.purses[before.players[player].purse]
    return 0


def due_from_starting_roll(before, after, happened):
    if not isinstance(before.question, StartingRoll) or after.question:
        return 0
    sharing = len(before.players) if before.variant.lanes == "shared" else 1
    rolled = sum(sum(event.faces) for event in happened if isinstance(event, Rolled))
    return before.question.bonus + rolled // sharing


def due_in_bounties(player, before, happened):
    killer, other = {"killer": (1, 0), "even": (1, 1), "double": (2, 1)}[before.variant.bounty]
    parts = killer + other * (len(before.players) - 1)
    due = 0
    for event in happened:
        if isinstance(event, events.Killed):
            share = killer if event.source.owner == player else other
            due += Fraction(share, parts) * before.roster.creeps[event.creep.profile].value
    return due


def ends_the_round(before, action, after):
    if before.phase == "defender":
        return after.phase != "defender"
    if before.phase != "enemy":
        return False
    # With no creep left, the end of an enemy turn is the end of the round.
    wave_ended = after.phase not in ("enemy", "defender")
    next_turn_began = after.turn > before.turn and not isinstance(action, do.Correction)
    return wave_ended or next_turn_began


def due_in_income(player, before, action, after):
    if before.is_out(player) or not ends_the_round(before, action, after):
        return 0
    if before.rules.income == "wave" and after.phase == "enemy":
        return 0
    owned = [tower for tower in before.towers.values() if tower.owner == player]
    return sum(before.profile_of(tower).has("income") for tower in owned)


@pytest.mark.parametrize("seed", SEEDS)
def test_points_balance(seed):
    """Each change is derived from the profiles, and must match both the purse and the events."""
    for before, action, (after, happened, _) in accepted(seed):
        for key, player in before.players.items():
            purse = player.purse
            due = due_to(key, before, action, after, happened)
            paid = sum(e.amount for e in happened if isinstance(e, Paid) and e.purse == purse)
            assert after.purses[purse] - before.purses[purse] == due == paid
            assert after.purses[purse] >= 0
        assert after.variant.players == tuple(
            each.name for _, each in sorted(after.players.items())
        )
        assert set(after.sitting_out) < set(after.players)


@pytest.mark.parametrize("seed", VARIED)
def test_flags_are_conserved_and_lanes_stay_apart(seed):
    for before, action, (after, happened, _) in accepted(seed):
        for key, lane in after.lanes.items():
            here = [creep for creep in after.creeps.values() if creep.lane == key]
            assert 0 <= lane.dropped <= lane.lives - sum(creep.flag for creep in here)
            assert not (lane.out and (lane.lives or lane.coming or here))
            if not isinstance(action, do.CorrectCounter):
                lost = sum(isinstance(e, events.Leaked) and e.lane == key for e in happened)
                assert lane.lives == max(0, before.lanes[key].lives - lost)
        if after.variant.lanes == "twin":
            # A turn's first shot may hit a creep that is unloaded in the same action.
            sides = {key: before.side(creep.lane) for key, creep in before.creeps.items()}
            sides |= {e.creep.id: e.side for e in happened if isinstance(e, events.Entered)}
            for harm in happened:
                if isinstance(harm, events.Damaged) and harm.cause != "explosion":
                    assert before.players[harm.source.owner].name == sides[harm.creep.id]


@pytest.mark.parametrize("seed", VARIED)
def test_the_players_phones_can_play_on_with_no_game_master(seed):
    for game, *_ in played(seed)[1][::3]:
        if game.question or not game.result:
            onward = legal_actions(game)[1]
            assert not all(RULES.forbids(game, onward, seat) for seat in RULES.players(game))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_table_stays_sane_and_creeps_keep_their_numbers(seed):
    for before, action, (after, *_) in accepted(seed):
        assert len({creep.number for creep in after.creeps.values()}) == len(after.creeps)
        assert all(creep.health > 0 for creep in after.creeps.values())
        assert bool(after.agenda) == RULES.is_asking(after)
        if not isinstance(action, do.CorrectNumber):
            stayed = before.creeps.keys() & after.creeps.keys()
            assert all(before.creeps[key].number == after.creeps[key].number for key in stayed)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_stored_state_plays_the_same_whatever_the_order_of_its_keys(seed):
    properties.stored_states_play_the_same(RULES, accepted(seed)[::4])


@pytest.mark.parametrize("seed", SEEDS)
def test_there_is_always_a_way_on_to_the_end_of_the_wave(seed):
    for game, *_ in played(seed)[1][::26]:
        for action in legal_actions(game):
            RULES.apply(game, action)
        wave = game.wave
        for _ in range(400):
            if game.wave > wave or game.phase == "over":
                break
            legal = legal_actions(game)
            leaks = [action for action in legal if isinstance(action, do.ReportLeaks)]
            if game.question:
                action = legal[1]  # the first answer, after the switch of dice
            elif leaks:
                action = leaks[0]
            else:
                action = next_step(game)
            assert action in legal and not isinstance(action, do.Adjustment)
            game = RULES.apply(game, action).state
        assert game.wave > wave or game.phase == "over"


@pytest.mark.parametrize("seed", [*SEEDS[:12], *VARIED[1::3]])
async def test_undo_redo_save_and_load(seed):
    await properties.undo_redo_save_and_load(*played(seed))
