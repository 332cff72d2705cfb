"""A scenario can take a tower off sale even where it is another's upgrade."""

import pytest

from companion.engine.errors import Refused
from companion.engine.printout import PrintOrder
from companion.games.point_buy.content.cards import printout
from companion.games.point_buy.content.needs import needs
from companion.games.point_buy.content.scenario import Pack, Scenario
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.start import new_game
from companion.games.point_buy.rules.towers import upgrades
from tests.support.foresight import forecast
from tests.support.point_buy import Position, creep, tower

TOWERS = {
    "recruit": tower("pistol", "Recruit", upgrades=("veteran", "poisoner")),
    "veteran": tower("pistol ranged-training", "Veteran"),
    "poisoner": tower("pistol poison", "Poisoner"),
}
PACK = Pack(name="Box", towers=TOWERS, creeps={"grunt": creep()})
LISTED = ("recruit", "veteran")


def with_a_recruit(**settings):
    scenario = Scenario(name="Test", towers=LISTED, **settings)
    at = Position(new_game(PACK, scenario, seed=1, app_dice=False))
    return at.play(do.BuyTower(profile="recruit"))


def test_an_unlisted_tower_is_usually_reached_by_upgrading():
    at = with_a_recruit()
    assert upgrades(at.game, at.tower()) == {"veteran": 10, "poisoner": 10}


def test_an_unlisted_upgrade_can_be_taken_off_sale():
    at = with_a_recruit(listed_upgrades_only=True)
    assert upgrades(at.game, at.tower()) == {"veteran": 10}
    with pytest.raises(Refused, match="not an upgrade"):
        at.play(do.UpgradeTower(tower=at.tower().id, profile="poisoner"))


@pytest.mark.parametrize("is_on_sale", [True, False])
def test_the_forecast_and_the_things_to_fetch_follow_the_sale(is_on_sale):
    scenario = Scenario(
        name="Test", towers=LISTED, wave_limit=1, listed_upgrades_only=not is_on_sale
    )
    assert ("Poisoner" in forecast(PACK, scenario, games=1).bought) == is_on_sale
    assert ("poison" in str(needs(PACK, scenario).things).lower()) == is_on_sale


@pytest.mark.parametrize("is_on_sale", [True, False])
def test_the_cards_and_the_trees_of_a_scenario_follow_the_sale(is_on_sale):
    scenario = Scenario(name="Test", towers=LISTED, listed_upgrades_only=not is_on_sale)
    printed = printout(PACK.replace(scenarios={"test": scenario}), PrintOrder("test"))
    recruit = next(repr(card) for card in printed.cards if "Recruit" in repr(card))
    assert "Veteran" in recruit
    assert ("Poisoner" in recruit) == is_on_sale
    assert ("poisoner" in printed.trees) == is_on_sale
