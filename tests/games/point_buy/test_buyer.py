"""What the automatic player buys."""

import pytest

from companion.games.point_buy.content.scenario import HouseRules, Pack, Scenario
from companion.games.point_buy.foresight.impacts import Impacts
from tests.support.foresight import SCENARIOS, forecast, job, play_out
from tests.support.point_buy import creep, tower


def as_id(options):
    return options.replace(" ", "-").replace("=", "-") or "plain"


def pack_of(towers, creeps):
    """Return a pack in which each profile's options are also its id."""
    return Pack(
        name="P",
        towers={as_id(key): tower(key, key) for key in towers},
        creeps={as_id(key): creep(key, as_id(key)) for key in creeps},
    )


def standing_after(pack, scenario, wave, seed=1):
    simulation = job(pack, scenario).simulation()
    game = play_out(simulation.play_on(simulation.begin(seed), wave)).game
    return [each.profile for each in game.towers_in_order()]


def impacts(pack, entry="single"):
    ground = job(pack, Scenario(name="S")).course.ground()
    return Impacts(pack, HouseRules(entry=entry), ground, list(pack.creeps))


def test_a_blast_is_worth_more_against_groups():
    pack = pack_of(["rifle", "aoe"], [""])

    def advantage(entry):
        guesses = impacts(pack, entry)
        return guesses.kills(("aoe",))[0] / guesses.kills(("rifle",))[0]

    assert advantage("groups") > advantage("single") > 1


def test_a_tower_that_burns_and_freezes_freezes_what_cannot_burn():
    guesses = impacts(pack_of(["rifle burn freeze"], ["extra-health", "immune-burn"]))
    burnt, frozen = guesses.of_tower("rifle-burn-freeze")
    assert burnt.ticks and not burnt.delay
    assert frozen.delay and not frozen.ticks


def test_it_buys_an_answer_to_armour_when_it_sees_it_coming():
    knight = "armour extra-health=30"
    brutes = [f"extra-health={health}" for health in (2, 3, 4)]
    pack = pack_of(["machine-rifle", "pistol armour-piercing"], ["", *brutes, knight])

    def has_answer(*waves):
        rules = {"first_wave": "before-building"}
        scenario = Scenario(name="S", points=50, lives=99, waves=waves, rules=rules)
        games = [standing_after(pack, scenario, 1, seed) for seed in range(8)]
        return ["pistol-armour-piercing" in standing for standing in games]

    armoured = [as_id(knight)]
    assert all(has_answer(armoured, ["plain"]))
    assert not all(has_answer(["plain"], armoured))


@pytest.mark.parametrize(
    ("waves", "income", "bought"), [(6, "round", True), (2, "round", False), (6, "wave", False)]
)
def test_income_is_bought_only_while_it_can_earn_its_price(waves, income, bought):
    pack = pack_of(["rifle", "income"], ["extra-health"])
    scenario = Scenario(name="S", points=100, wave_limit=waves, rules={"income": income})
    games = [standing_after(pack, scenario, 1, seed) for seed in range(24)]
    assert any("income" in standing for standing in games) is bought


def test_a_long_game_does_not_open_with_income_instead_of_weapons():
    pack = pack_of(["rifle", "income"], ["extra-health"])
    scenario = Scenario(name="S", points=60, wave_limit=60)
    assert all(standing_after(pack, scenario, 1, seed).count("rifle") >= 2 for seed in range(16))


@pytest.mark.slow
@pytest.mark.parametrize("key", ["border-war", "full-breach", "two-banks"])
def test_most_of_a_packs_towers_are_bought_in_some_wins(key):
    pack, preset = SCENARIOS[key]
    rules = {"entry": "groups"}
    scenario = Scenario(name=preset.name, points=90, lives=30, scale=8, wave_limit=6, rules=rules)
    bought = forecast(pack, scenario, 40).bought_in_wins
    assert len(bought) == len(pack.towers)
    assert sum(share > 0 for share in bought.values()) >= 0.85 * len(bought)
