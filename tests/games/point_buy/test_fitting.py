"""With three goblins owned, a splitter and a summoner of two each cannot share a wave."""

from functools import partial

import pytest

from companion.defence.roller.wave_run import Entrant, Pool, RolledWave
from companion.engine.errors import Refused
from companion.engine.rules.dice import Roller
from companion.games.point_buy.content.roster import Roster
from companion.games.point_buy.content.variant import Variant
from companion.games.point_buy.rules import actions as do
from tests.support.point_buy import begin, creep

TWO = {"units": ["goblin"] * 2}
CREEPS = {
    "goblin": creep(name="Goblin", models=3),
    "ogre": creep("extra-health=2", "Ogre", models=1),
    "splitter": creep(name="Splitter", splitting=TWO, models=1),
    "summoner": creep(name="Summoner", summoning=TWO, models=1),
}
# Each of the three is worth 3, so these are all the ways to make 6 with at most three goblins.
FITTING = {("goblin",) * 3 + ("ogre",), ("ogre", "splitter"), ("ogre", "summoner")}
FIT = {"scale": 6, "rules": {"miniatures": "fit"}}


def test_in_a_game():
    waves = {tuple(sorted(begin(creeps=CREEPS, seed=seed, **FIT).queue)) for seed in range(40)}
    assert waves == FITTING


def test_twin_maps_share_out_the_childrens_miniatures():
    twins = Variant(players=("Red", "Blue"), contest="survival", lanes="twin")
    for seed in range(10):
        at = begin(creeps=CREEPS, seed=seed, variant=twins, **FIT)
        assert sorted(at.queue) == ["goblin", "ogre"]


def test_a_commanders_pick():
    at = begin(creeps=CREEPS, variant=Variant(commander="Black"), **FIT)
    with pytest.raises(Refused, match="3 miniatures of Goblin, and with children the wave needs 4"):
        at.play(do.PickWave(queue=("splitter", "summoner")))
    assert at.play(do.PickWave(queue=("splitter", "ogre"))).queue == ("splitter", "ogre")


def test_around_a_kept_creep_and_in_a_swap():
    creeps = {creep.id: creep for creep in Roster(creeps=CREEPS).candidates(CREEPS)}
    pool = Pool(creeps=creeps, fit=True)
    entrants = (Entrant(profile="splitter", kept=True), Entrant(profile="ogre"))
    wave = RolledWave(power=6, entrants=entrants)
    for seed in range(10):
        assert wave.rolled(pool, 6, partial(Roller(seed).roll, "w")).entrants == entrants
    assert wave.swaps(1, pool) == [creeps["goblin"]]
    assert wave.swaps(0, pool) == [creeps["summoner"], creeps["goblin"]]
