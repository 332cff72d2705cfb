"""What must hold at every moment of any game."""

from fractions import Fraction
from functools import cache

import pytest

from companion.defence.purses import Paid
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import events
from companion.games.point_buy.rules.turns import next_step
from tests.support import defence_properties as properties
from tests.support.legal import legal_actions
from tests.support.point_buy import RULES
from tests.support.point_buy_random import VARIED, any_move, random_start

pytestmark = pytest.mark.slow

SEEDS = [*range(40), *VARIED]


@cache
def played(seed):
    """The opening, and (before, action, outcome) for each move; a refusal has no outcome."""
    chance, opening = random_start(seed)
    return opening, properties.random_moves(RULES, opening.game, chance, any_move, 260)


def accepted(seed):
    return [move for move in played(seed)[1] if move[2]]


def test_every_kind_of_action_and_event_occurs():
    moves = [move for seed in SEEDS for move in accepted(seed)]
    properties.everything_occurs(moves, RULES.action_types, RULES.event_types)


def due_to(player, before, action, after, happened):
    builds, breeds, due = before.roster.towers, before.roster.creeps, 0
    tower = before.towers.get(getattr(action, "tower", None))
    theirs = player == (tower.owner if tower else getattr(action, "player", None))
    if theirs and isinstance(action, do.BuyTower):
        due = -builds[action.profile].cost
    elif theirs and isinstance(action, do.SendCreep):
        due = -breeds[action.profile].value
    elif theirs and isinstance(action, do.UpgradeTower):
        due = min(0, before.profile_of(tower).cost - builds[action.profile].cost)
    elif theirs and isinstance(action, do.SellTower):
        due = before.profile_of(tower).cost // 2
    elif theirs and isinstance(action, do.CorrectCounter) and action.counter == "points":
        due = action.value - before.purses[before.players[player].purse]
    elif before.question and before.question.kind == "starting-roll" and not after.question:
        sharing = len(before.players) if before.variant.lanes == "shared" else 1
        rolled = sum(sum(getattr(e, "faces", ())) for e in happened)
        due = before.question.bonus + rolled // sharing
    killer, other = {"killer": (1, 0), "even": (1, 1), "double": (2, 1)}[before.variant.bounty]
    parts = killer + other * (len(before.players) - 1)
    for kill in (event for event in happened if isinstance(event, events.Killed)):
        share = killer if kill.source.owner == player else other
        due += Fraction(share, parts) * breeds[kill.creep.profile].value
    # With no creep left, the end of an enemy turn is the end of the round.
    passed = before.phase == "enemy" and (
        after.phase not in ("enemy", "defender")
        or (after.turn > before.turn and not isinstance(action, do.Correction))
    )
    ended = passed or before.phase == "defender" != after.phase
    round_ended = ended and not before.is_out(player)
    if round_ended and (before.rules.income == "round" or after.phase != "enemy"):
        owned = (tower for tower in before.towers.values() if tower.owner == player)
        due += sum(before.profile_of(tower).has("income") for tower in owned)
    return due


@pytest.mark.parametrize("seed", SEEDS)
def test_points_balance(seed):
    """Each change is derived from the profiles, and must match both the purse and the events."""
    for before, action, (after, happened, _) in accepted(seed):
        for key, player in before.players.items():
            purse, due = player.purse, due_to(key, before, action, after, happened)
            paid = sum(e.amount for e in happened if isinstance(e, Paid) and e.purse == purse)
            assert after.purses[purse] - before.purses[purse] == due == paid
            assert after.purses[purse] >= 0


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
            for harm in (e for e in happened if isinstance(e, events.Damaged)):
                if harm.cause != "explosion":
                    lane = before.creeps[harm.creep.id].lane
                    assert before.players[harm.source.owner].lane == lane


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
            action = legal[1] if game.question else leaks[0] if leaks else next_step(game)
            assert action in legal and not isinstance(action, do.Adjustment)
            game = RULES.apply(game, action).state
        assert game.wave > wave or game.phase == "over"


@pytest.mark.parametrize("seed", [*SEEDS[:12], *VARIED[1::3]])
async def test_undo_redo_save_and_load(seed):
    await properties.undo_redo_save_and_load(*played(seed))
