"""How many turns a defence is said to take, by its way of entering and its map."""

from companion.defence.maps.model import Map
from companion.games import GAMES
from companion.games.four_phase.content import scenario as four
from companion.games.point_buy.content.scenario import Pack, Scenario
from tests.support import four_phase
from tests.support.point_buy import creep, tower


def road(inches):
    return Map(name="Road", table=(96, 24), routes=[{"points": [(0, 12), (inches, 12)]}])


def turns(pack, scenario):
    return GAMES[pack.game].timing.length(pack, scenario).turns


def test_point_buy_is_shorter_in_groups_and_longer_on_a_longer_route():
    pack = Pack(name="Box", towers={"t": tower("rifle")}, creeps={"c": creep()})
    single = Scenario(name="Raid", waves=[["c"] * 4, ["c"] * 12], map=road(60))
    groups = single.replace(rules=single.rules.replace(entry="groups"))
    # A walk is 10 turns. After entering, each wave takes 1.2 + 1 turns, and the last 3 more.
    assert turns(pack, single) == round(4 + 12 + 7.4)
    assert turns(pack, groups) == round(2 + 3 + 7.4)
    assert turns(pack, groups.replace(map=road(90))) == round(2 + 3 + 2 * 2.7 + 4.5)


def test_four_phase_ends_with_a_walk_on_its_map():
    monsters = {"m": four_phase.monster(move=6)}
    pack = four.Pack(name="Box", towers={"t": four_phase.tower()}, monsters=monsters)
    # The third wave first moves in turn 5, and then takes 70% of a walk of 10 turns.
    assert turns(pack, four.Scenario(name="Raid", waves=[["m"]] * 3, map=road(60))) == 5 + 7
