"""What becomes of heroes when people come and go."""

import pytest

from companion.defence.campaign.hero_events import KeepHero
from companion.engine.errors import Refused
from companion.engine.rules.player_changes import HandOver, JoinGame, RenamePlayer, SitOut, TakeOver
from companion.games.point_buy.rules import actions
from tests.support.heroes import ADA, BO, DEFENCES, first_tower, hero, lost
from tests.support.hurried import Table
from tests.support.saved_games import BasePosition, play


@pytest.fixture(params=DEFENCES)
def defence(request):
    return DEFENCES[request.param]


def with_kills(at, player, kills):
    players = {**at.game.players, player: at.game.players[player].replace(kills=kills)}
    at.game = at.game.replace(players=players)


def for_two(defence, each):
    """Return the setting that starts each of two players with this much."""
    return {"points": 2 * each} if defence is DEFENCES["point-buy"] else {"gold": each}


def people(defence, at):
    participants = defence.game.heroes.participants(at.game)
    return [(each.name, each.began_as, each.kills) for each in participants]


def test_a_hero_that_is_handed_over_is_only_lent(defence):
    at = defence.begin(hero(kills=7))
    key = first_tower(at).id
    at.play(HandOver(player=ADA, to=BO), SitOut(player=ADA))
    defence.with_tower(at, key, kills=2)
    assert defence.kept(lost(at)) == {"Ada": hero(kills=9), "Bo": None}
    with pytest.raises(Refused, match="Bo cannot keep that one"):
        at.play(KeepHero(player=BO, tower=key))


def test_one_who_hands_over_before_having_a_hero_keeps_their_best_tower(defence):
    at = defence.begin()
    defence.build(at, "archer", ADA, kills=1)
    defence.build(at, "cannon", ADA, kills=5)
    at.play(HandOver(player=ADA, to=BO))
    assert "Ada keeps Ada's Cannon" in [event.line() for event in at.events]
    assert defence.kept(at) == {
        "Ada": hero(profile="cannon", name="Ada's Cannon", kills=5),
        "Bo": hero("Bo", name="Bo's Archer", kills=1),
    }


def test_a_latecomers_hero_stands_when_they_join_on_equal_terms(defence):
    at = defence.begin(hero("Ada", "cannon"), hero("Bo", "cannon"), hero("Cy", name="Hawk"))
    at.play(JoinGame(name="cy"))
    assert "Place Hawk (Archer, C)" in at.orders
    at.play(JoinGame(name="Di"))
    assert defence.money(at) == [100, 100, 100 + 45 - 20, 100 + 45]
    assert defence.kept(at)["cy"] == hero("cy", name="Hawk")


@pytest.mark.parametrize("bought", [(), ("archer",), ("cannon",)])
@pytest.mark.parametrize("hands_over", [False, True])
def test_a_latecomer_has_what_the_others_have_whether_their_pay_is_spent_or_not(
    defence, bought, hands_over
):
    at = defence.begin(hero("Ada", "cannon"))
    for profile in bought:
        defence.build(at, profile, BO)
    if hands_over:
        at.play(HandOver(player=BO, to=ADA, purse=True))
    assert defence.money(at.play(JoinGame(name="Cy")))[-1] == 100 + 45


@pytest.mark.parametrize(("others_have", "left"), [(100, 100 - 25), (20, 0)])
def test_a_latecomer_with_the_best_hero_pays_the_difference(defence, others_have, left):
    start = for_two(defence, others_have)
    at = defence.begin(hero("Ada"), hero("Cy", "cannon"), **start)
    assert defence.money(at.play(JoinGame(name="Cy"))) == [others_have, others_have + 20, left]


def test_the_hero_of_one_who_takes_over_stands_and_the_seat_pays_for_it(defence):
    at = defence.begin(hero("Ada"), hero("Bo"), hero("Cy", "cannon", "Bertha"))
    at.play(TakeOver(player=ADA, name="Cy"))
    assert "Place Bertha (Cannon, C)" in at.orders
    assert defence.money(at) == [100 - 45, 100]
    at.play(TakeOver(player=ADA, name="Ada"), TakeOver(player=ADA, name="Cy"))
    assert (len(at.game.structures), defence.money(at)) == (3, [100 - 45, 100])


@pytest.mark.parametrize(
    ("change", "players"),
    [
        (JoinGame(name="Cy"), ("Ada", "Bo", "Cy")),
        (TakeOver(player=ADA, name="Cy"), ("Cy", "Bo")),
        (RenamePlayer(player=BO, name="Cy"), ("Ada", "Cy")),
    ],
)
def test_play_again_begins_as_if_those_who_ended_the_game_had_begun_it(defence, change, players):
    heroes = hero("Ada"), hero("Cy", "cannon", "Bertha")
    start = for_two(defence, 100)
    at = defence.begin(*heroes, **start)
    again = BasePosition(defence.game.with_players_of(at.opening, at.play(change).game))
    afresh = defence.begin(*heroes, players=players, **start)
    assert defence.money(again) == defence.money(afresh)
    assert defence.kept(again) == defence.kept(afresh)
    assert sorted(again.orders) == sorted(afresh.orders)
    assert sorted(each.line() for each in again.events) == sorted(
        each.line() for each in afresh.events
    )


@pytest.mark.parametrize(
    "arrival",
    [JoinGame(name="Cy"), TakeOver(player=BO, name="Cy"), RenamePlayer(player=BO, name="Cy")],
)
async def test_a_latecomers_hero_stays_the_same_tower_when_a_leak_is_remembered_late(arrival):
    at = DEFENCES["point-buy"].begin(hero("Cy"), waves=(("orc",) * 6,))
    at.play(actions.RevealWave(), actions.StartWave())
    table = await Table.of(at.opening)
    await play(table.open_game, actions.FinishTurn(), arrival, actions.FinishTurn())
    towers = table.game.towers
    leak = actions.ReportLeaks(creeps=(at.game.units_in_order()[0].id,))
    await play(table.open_game, actions.RememberLate(wave=1, turn=1, report=leak))
    assert table.game.towers == towers


def test_a_renamed_player_keeps_their_hero(defence):
    at = defence.begin(hero()).play(RenamePlayer(player=ADA, name="Adah"))
    assert people(defence, at) == [("Adah", "Ada", 0), ("Bo", "Bo", 0)]
    assert defence.kept(at)["Adah"] == hero("Adah")


def test_a_player_whose_name_is_corrected_does_not_lose_the_hero_that_waited(defence):
    at = defence.begin(hero("Bob", kills=7))
    defence.build(at, "cannon", BO, kills=3)
    lost(at).play(RenamePlayer(player=BO, name="Bob"))
    assert defence.kept(at)["Bob"] == hero("Bob", kills=7)
    at.play(KeepHero(player=BO, tower=None, name="Hawk"))
    assert defence.kept(at)["Bob"] == hero("Bob", name="Hawk", kills=7)


def test_a_name_that_is_corrected_in_play_brings_its_hero_in_place_of_the_pay(defence):
    at = defence.begin(hero("Ada", "cannon"), hero("Bob", name="Hawk"))
    at.play(RenamePlayer(player=BO, name="Bob"))
    assert "Place Hawk (Archer, B)" in at.orders
    assert defence.money(at) == [100, 100 + 45 - 20]


def test_nobody_is_renamed_to_one_who_gave_up_a_seat(defence):
    at = defence.begin(hero()).play(TakeOver(player=ADA, name="Cy"))
    with pytest.raises(Refused, match="Ada gave up a seat in this game"):
        at.play(RenamePlayer(player=BO, name="Ada"))


def test_a_seat_changes_hands_and_each_keeps_their_own_kills_and_hero(defence):
    at = defence.begin(hero(), hero("Cy", "cannon", "Bertha"))
    with_kills(at, ADA, 4)
    at.play(TakeOver(player=ADA, name="Cy"))
    with_kills(at, ADA, 10)
    assert people(defence, at) == [("Ada", "Ada", 4), ("Bo", "Bo", 0), ("Cy", "Cy", 6)]
    at.play(TakeOver(player=ADA, name="Ada"))
    with_kills(at, ADA, 11)
    assert people(defence, at) == [("Ada", "Ada", 5), ("Bo", "Bo", 0), ("Cy", "Cy", 6)]
    assert defence.kept(at) == {"Ada": hero(), "Bo": None, "Cy": hero("Cy", "cannon", "Bertha")}
