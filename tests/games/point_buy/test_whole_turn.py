"""A turn's first shot, or its end, closes the enemy's half just as that half's own action does."""

from itertools import repeat

import pytest

from companion.engine.errors import Refused
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules import turns
from companion.games.point_buy.rules.combat import ways
from companion.games.point_buy.rules.state import CreepStun
from companion.games.point_buy.rules.whole_turn import after_moving
from tests.support.legal.point_buy import legal_actions, whole_turn_actions
from tests.support.point_buy import RULES, creep, fight
from tests.support.point_buy_random import VARIED, legal_move, random_start


def answer_stuns(game, answers):
    """Answer each open question about a stun, taking the next of `answers` as a tower's place."""
    answers = iter(answers)
    while isinstance(game.question, CreepStun):
        towers = [None, *(tower.id for tower in turns.in_reach(game, game.question))]
        answer = do.ReportCreepStun(tower=towers[next(answers) % len(towers)])
        game = RULES.apply(game, answer).state
    return game


def in_two_halves(game, action, answers):
    """Return the state to which the actions of the two halves lead."""
    closed = RULES.apply(game, do.EndEnemyTurn(stunned=action.stunned)).state
    # With no shot to come, it is not asked which tower a rolled stun hit.
    closed = answer_stuns(closed, repeat(0) if isinstance(action, do.FinishTurn) else answers)
    if closed.result or closed.phase != "defender":
        return closed
    if isinstance(action, do.FinishTurn):
        return RULES.apply(closed, do.EndTurn()).state
    if closed.towers[action.tower].stunned:
        return closed
    attack = do.RollAttack if action.roll else do.ReportHit
    return RULES.apply(closed, attack(**action.model_dump(exclude={"roll", "stunned"}))).state


def enemy_halves(seed, moves=150):
    """Yield a source of chance, with each open enemy's half of a random game."""
    chance, at = random_start(seed)
    for _ in range(moves):
        if at.game.phase == "enemy" and not at.game.question and not at.game.result:
            yield chance, at.game
        at.play(legal_move(chance, at.game))


def test_the_one_tap_way_gives_the_same_states_as_the_two_halves():
    met = set()
    for seed in (*range(12), *VARIED):
        for chance, game in enemy_halves(seed):
            end, *shots = whole_turn_actions(game)
            stunned = turns.possible_stuns(
                game, chance.sample(sorted(game.towers), len(game.towers))
            )
            answers = [chance.randrange(9) for _ in range(40)]
            for action in (end, *chance.sample(shots, min(2, len(shots)))):
                action = action.replace(stunned=stunned[: chance.randint(0, 2)])
                at_once = RULES.apply(game, action).state
                assert answer_stuns(at_once, answers) == in_two_halves(game, action, answers)
                if isinstance(at_once.question, CreepStun):
                    met.add("a rolled stun")
                if action.stunned:
                    met.add("a reported stun")
                if isinstance(action, do.Shoot) and action.target not in game.creeps:
                    met.add("a summoned target")
    assert met == {"a rolled stun", "a reported stun", "a summoned target"}


@pytest.mark.parametrize("seed", [*range(4), *VARIED[:4]])
def test_a_hit_does_what_was_foreseen_before_the_half_closed(seed):
    for _, game in enemy_halves(seed):
        game = game.replace(app_dice=False, switching=False)
        foreseen = after_moving(game).state
        shots = [shot for shot in legal_actions(game) if isinstance(shot, do.Shoot)]
        for shot in shots[:6]:
            target = foreseen.creeps[shot.target]
            way = ways.Way(shot.weapon, shot.close, shot.element)
            effect = ways.effect_of(foreseen, foreseen.towers[shot.tower], way, target)
            after = RULES.apply(game, shot).state
            if after.result:
                continue
            assert (shot.target not in after.creeps) == effect.kills
            if not effect.kills:
                left = after.creeps[shot.target]
                assert left.health == target.health - effect.damage
                assert {status.key for status in effect.landed} <= set(left.statuses)


def stunned_by_the_app():
    """Return an enemy's half in which the app's roll for a stun is going to hit."""
    for seed in range(20):
        stunner = creep("stun-ranged extra-health=5")
        at = fight(["pistol", "rifle"], [stunner], phase="enemy", app_dice=True, seed=seed)
        if RULES.apply(at.game, do.EndEnemyTurn()).state.question:
            return at
    raise AssertionError("no stun hit")


def first_shot(at, **changes):
    shot = do.Shoot(tower=at.tower(1).id, weapon="pistol", target=at.creep(1).id, roll=False)
    return shot.replace(**changes)


@pytest.mark.parametrize(("stunned", "health"), [(1, 6), (2, 5)])
def test_a_first_shot_waits_for_the_stun_and_is_lost_only_with_its_own_tower(stunned, health):
    at = stunned_by_the_app()
    at.play(first_shot(at))
    assert isinstance(at.game.question, CreepStun) and at.health == [6]
    at.game = type(at.game).model_validate(at.game.model_dump(mode="json"))  # as after a restart
    at.play(do.ReportCreepStun(tower=at.tower(stunned).id))
    assert (at.game.phase, at.health) == ("defender", [health])


def test_a_turn_with_no_shot_asks_about_no_stun():
    at = stunned_by_the_app().play(do.FinishTurn())
    assert (at.game.question, at.game.turn, at.game.phase) == (None, 2, "enemy")


def test_an_impossible_first_shot_is_refused_before_any_question():
    at = stunned_by_the_app()
    with pytest.raises(Refused, match="does not carry"):
        at.play(first_shot(at, weapon="sniper"))


def test_a_turn_with_no_creep_left_ends_once():
    at = fight([], [""], phase="enemy", queue=["c1", "c1"])
    at.play(do.ReportLeaks(creeps=at.ids(1)), do.FinishTurn())
    assert (at.game.turn, at.game.phase, len(at.queue)) == (2, "enemy", 1)


@pytest.mark.parametrize(
    ("options", "traits", "app_dice", "choices"),
    [
        ("pistol rifle", "", False, 1),  # they differ only in range
        ("pistol light-melee", "", False, 1),
        ("pistol=2 light-melee", "", False, 1),  # the pistol leaves a shot, which may go unused
        ("pistol light-melee ranged-training", "", False, 1),
        ("pistol light-melee ranged-training", "", True, 2),  # the app must know what to roll
        ("pistol heavy-melee", "", False, 1),  # either kills
        ("pistol heavy-melee", "extra-health", False, 2),
        ("pistol sniper", "", False, 2),  # either kills, but the other shot is still to come
        ("shotgun", "", False, 1),
        ("shotgun", "extra-health", False, 2),
        ("rifle burn freeze", "", False, 1),
        ("rifle burn freeze", "extra-health", False, 2),
        ("rifle burn freeze", "extra-health immune-burn immune-freeze", False, 1),
    ],
)
def test_a_way_of_shooting_is_a_choice_only_if_it_matters(options, traits, app_dice, choices):
    at = fight([options], [traits], app_dice=app_dice)
    every_way = ways.all_ways(at.game, at.tower())
    assert len(ways.ways_that_differ(at.game, at.tower(), at.creep(), every_way)) == choices


def test_the_element_of_a_blast_matters_to_those_beside_a_target_that_it_kills():
    at = fight(["aoe burn freeze"], ["", "extra-health"])
    every_way = ways.all_ways(at.game, at.tower())
    assert len(ways.ways_that_differ(at.game, at.tower(), at.creep(1), every_way)) == 2
