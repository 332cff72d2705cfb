"""How the automatic player shops and aims when creeps enter in groups."""

import pytest

from companion.defence.maps.layouts import layout
from companion.games.point_buy.content.scenario import HouseRules, Pack, Scenario
from companion.games.point_buy.foresight.buyer import buyer_for
from companion.games.point_buy.foresight.impacts import Impacts
from companion.games.point_buy.foresight.player import Player
from companion.games.point_buy.rules.actions import RollAttack
from tests.support.foresight import SCENARIOS, RandomBuyer, job, play_out, trials
from tests.support.point_buy import creep, tower

GROUPS = HouseRules(entry="groups")


def leaks(pack, scenario, shopper=None):
    forecast_job = job(pack, scenario, games=8, seed=7)
    simulation = forecast_job.simulate(pack, scenario, forecast_job.course, shopper)
    return sum(sum(trial.leaks.values()) for trial in trials(forecast_job, simulation))


@pytest.mark.parametrize(
    ("key", "points", "road"),
    [("two-banks", 60, "The Dogleg"), ("full-breach", 110, "River Crossing")],
)
def test_it_lets_through_under_half_as_many_as_a_random_buyer(key, points, road):
    pack, preset = SCENARIOS[key]
    scenario = preset.replace(points=points, lives=99, map=layout((36, 24), preset.map_shape, road))
    assert 2 * leaks(pack, scenario) < leaks(pack, scenario, RandomBuyer(pack))


def test_piercing_is_worth_more_when_a_creep_lends_its_group_armour():
    towers = {"plain": tower("rifle"), "piercing": tower("rifle armour-piercing")}

    def advantage(escort):
        pack = Pack(name="P", towers=towers, creeps={"grunt": creep(), "escort": creep(escort)})
        ground = job(pack, Scenario(name="S")).course.ground()
        guesses = Impacts(pack, GROUPS, ground, ["grunt", "escort"])
        return guesses.kills(("piercing",))[0] / guesses.kills(("plain",))[0]

    assert advantage("buffs-armour") > advantage("") == 1


def test_a_blast_is_aimed_into_the_crowd_and_still_catches_its_leader():
    pack = Pack(name="P", towers={"mortar": tower("aoe")}, creeps={"c": creep("extra-health=9")})
    scenario = Scenario(name="S", points=25, lives=99, waves=[["c"] * 21], rules=GROUPS)
    forecast_job = job(pack, scenario, length=24, coverage=300)
    position = forecast_job.simulation().begin(1)
    player = Player(position, buyer_for(position.game, forecast_job.course.ground(), waves=1))
    shots = []
    apply = player.apply

    def record_and_apply(action):
        if isinstance(action, RollAttack):
            leader = player.movement.most_urgent_first(player.game.creeps)[0]
            by_leader = player.board.near(leader, 3, among=player.game.creeps)
            shots.append((action, leader, by_leader))
        apply(action)

    player.apply = record_and_apply
    play_out(player.play(1))
    shot, leader, by_leader = shots[1]  # by then a second group stands behind the first
    assert leader in shot.caught
    assert len(shot.caught) > len(by_leader)
