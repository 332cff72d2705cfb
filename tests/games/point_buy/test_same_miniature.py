"""An upgrade that keeps the miniature of the tower that it is made from."""

import pytest

from companion.engine.content import editing
from companion.engine.errors import Refused
from companion.engine.printout import PrintOrder
from companion.exchange import collecting, formats, sharing
from companion.games import GAMES
from companion.games.point_buy.content.cards import printout
from companion.games.point_buy.content.needs import needs
from companion.games.point_buy.content.roster import Roster
from companion.games.point_buy.content.scenario import Pack, Scenario
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.on_the_table import on_the_table
from companion.games.point_buy.rules.start import new_game
from companion.games.point_buy.rules.towers import spare_miniatures
from tests.support.foresight import job, play_out
from tests.support.point_buy import Position, creep, tower

PACK = Pack(
    name="Box",
    towers={
        "archer": tower("rifle", "Archer", models=2, colour="green", upgrades=("veteran",)),
        "veteran": tower(
            "rifle ranged-training", "Veteran Archer", same_miniature=True, upgrades=("ballista",)
        ),
        "ballista": tower("sniper ranged-training", "Ballista", models=1),
    },
    creeps={"grunt": creep("extra-health=5")},
)
RICH = Scenario(name="Rich", points=500, towers=("archer", "veteran"), wave_limit=1)


def with_two_archers():
    at = Position(new_game(PACK, RICH, seed=1, app_dice=False))
    return at.play(do.BuyTower(profile="archer"), do.BuyTower(profile="archer"))


def upgrade(at, profile, place=1):
    return at.play(do.UpgradeTower(tower=at.tower(place).id, profile=profile))


def test_it_is_never_bought_by_itself():
    at = with_two_archers()
    assert at.game.plan.towers == ("archer",)
    with pytest.raises(Refused, match="not on sale"):
        at.play(do.BuyTower(profile="veteran"))
    alone, key = editing.bring(Roster(), PACK, "towers", "veteran")
    with pytest.raises(Refused, match="is an upgrade"):
        at.play(do.BringProfile(roster=alone, among="towers", profile=key))


def test_it_costs_the_difference_and_goes_on_using_the_model():
    at = upgrade(upgrade(with_two_archers(), "veteran"), "veteran", place=2)
    assert at.points == 500 - 2 * 20 - 2 * 10
    assert spare_miniatures(at.game, "archer") == 0
    with pytest.raises(Refused, match="no spare miniature"):
        at.play(do.BuyTower(profile="archer"))


def test_a_sale_or_an_upgrade_to_another_model_frees_it():
    at = upgrade(upgrade(with_two_archers(), "veteran"), "ballista")
    assert spare_miniatures(at.game, "archer") == 1
    upgrade(at, "veteran", place=2).play(do.SellTower(tower=at.tower(2).id))
    assert spare_miniatures(at.game, "archer") == 2


def test_no_order_swaps_the_miniature_and_the_table_shows_its_own_portrait():
    at = upgrade(with_two_archers(), "veteran")
    assert not at.orders
    standing = on_the_table(at.game)["A"]
    assert (standing.name, standing.appearance.colour) == ("Veteran Archer", "green")
    assert "Place Ballista" in str(upgrade(at, "ballista").orders)


def test_what_you_need_and_the_printed_cards_ask_for_no_second_model():
    _, towers = needs(PACK, RICH).groups
    assert [needed.name for needed in towers.miniatures] == ["Archer"]
    cards = {card.name: repr(card) for card in printout(PACK, PrintOrder()).cards}
    assert "Veteran Archer (+10)" in cards["Archer"]
    assert "the one that is upgraded" in cards["Veteran Archer"]
    assert [sale.models for sale in GAMES["point-buy"].tuning.on_sale(PACK, RICH)] == [2]


def test_the_automatic_player_upgrades_and_buys_no_more_than_are_owned():
    simulation = job(editing.delete(PACK, "towers", "ballista"), RICH).simulation()
    game = play_out(simulation.play_on(simulation.begin(1), 1)).game
    assert [each.profile for each in game.towers_in_order()] == ["veteran", "veteran"]


@pytest.mark.parametrize("kind", ["toml", "csv", "xlsx"])
def test_it_comes_through_a_file(kind):
    data = formats.write(GAMES, PACK, kind)
    read = formats.read(GAMES, f"box.{kind}", data).pack
    ((upgrade_id, base_id),) = read.bases("towers").items()
    assert read.towers[upgrade_id].name == "Veteran Archer"
    assert read.towers[base_id].models == 2
    again = collecting.added(PACK, read, on_clash="keep-both")
    assert again.pack.towers == PACK.towers and not again.clashes


def test_it_comes_through_a_shared_file():
    read = formats.read(GAMES, "box.zip", sharing.write(PACK, {})).pack
    assert read.towers == PACK.towers


def test_two_towers_that_lead_to_it_get_one_each():
    knight = tower("heavy-melee", "Knight", colour="red", upgrades=("veteran",))
    pack = editing.put(PACK, "towers", "knight", knight)
    (copy,) = pack.towers["knight"].upgrades
    assert pack.bases("towers") == {"veteran": "archer", copy: "knight"}
    assert (pack.towers[copy].name, pack.towers[copy].colour) == ("Veteran Archer 2", "red")
    assert pack.towers["veteran"] == PACK.towers["veteran"]


def test_an_import_that_is_passed_over_leaves_no_stray_upgrade():
    mine = Pack(name="Mine", towers={"mine": tower("pistol", "Archer")})
    merged = collecting.added(mine, PACK, on_clash="skip").pack
    assert [profile.name for profile in merged.towers.values()] == ["Archer", "Ballista"]
