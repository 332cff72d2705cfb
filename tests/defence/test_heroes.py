"""Heroes: how they start a game, and how they are kept after one."""

import pytest

from companion.defence import ratings
from companion.defence.campaign.hero_events import KeepHero
from companion.engine.errors import BadInput, Refused
from companion.exchange.packs import parse_pack, write_pack
from companion.games import GAMES
from companion.games.four_phase.content.needs import needs as four_phase_needs
from companion.games.point_buy.content.needs import needs as point_buy_needs
from companion.games.point_buy.rules import actions as point_buy_actions
from tests.support.casting import box_of, cast_of
from tests.support.foresight import play_out
from tests.support.heroes import ADA, BO, DEFENCES, first_tower, hero, lost

POINT_BUY = DEFENCES["point-buy"]
FOUR_PHASE = DEFENCES["four-phase"]
THREE = ("Ada", "Bo", "Cy")


@pytest.fixture(params=DEFENCES)
def defence(request):
    return DEFENCES[request.param]


def details(at):
    return [order.detail for order in at.instructions]


def test_a_hero_stands_free_for_its_player_with_an_order(defence):
    at = defence.begin(hero("bo", kills=7), hero("Ada", name="Hawk"))
    towers = [(t.letter, t.name, t.owner, t.kills) for t in at.game.structures.values()]
    assert sorted(towers) == [("A", "Hawk", ADA, 0), ("B", "Old Faithful", BO, 0)]
    assert defence.money(at) == [100, 100]
    assert "Place Old Faithful (Archer, B)" in at.orders
    assert "Bo's hero, beside the route" in details(at)
    assert not any("Equal terms" in order for order in at.orders)


def test_the_hero_of_somebody_absent_neither_stands_nor_counts(defence):
    at = defence.begin(hero("Cy", "cannon"))
    assert not at.game.structures
    assert defence.money(at) == [100, 100]
    assert defence.kept(at) == {"Ada": None, "Bo": None}


def test_lesser_heroes_and_none_are_made_up_to_the_best(defence):
    at = defence.begin(hero("Ada"), hero("Cy", "cannon"), players=THREE)
    assert defence.money(at) == [100 + 45 - 20, 100 + 45, 100]
    unit = "points" if defence is POINT_BUY else "gold"
    assert f"Equal terms: Ada gets 25 {unit} and Bo gets 45 {unit}" in at.orders
    assert f"Equal terms: +45 {unit} (Bo)" in [event.line() for event in at.events]


@pytest.mark.parametrize(
    ("level", "xp", "worth"), [(1, 3, 35), (2, 0, 40), (2, 5, 65), (3, 0, 70), (3, 40, 70)]
)
def test_a_level_is_worth_the_gold_that_would_buy_its_xp(level, xp, worth):
    at = FOUR_PHASE.begin(hero(level=level, xp=xp))
    assert (first_tower(at).level, first_tower(at).xp) == (level, xp)
    assert FOUR_PHASE.money(at) == [100, 100 + worth]


def test_a_level_that_the_profile_has_lost_is_its_top_one():
    assert first_tower(FOUR_PHASE.begin(hero(level=9))).level == 3


def test_heroes_use_up_miniatures_and_one_too_many_gets_a_stand_in(defence):
    heroes = [hero(name, name=f"{name}'s own") for name in THREE]
    at = defence.begin(*heroes, players=THREE)
    assert len(at.game.structures) == 3
    assert [detail for detail in details(at) if "stand-in" in detail] == [
        "Cy's hero, beside the route. Use a stand-in: you own only 2 models of Archer"
    ]
    with pytest.raises(Refused, match="no spare miniature"):
        at.play(defence.buy("archer", ADA))

    needs = point_buy_needs if defence is POINT_BUY else four_phase_needs
    _, group, _ = needs(defence.pack, defence.scenario(heroes, THREE)).groups
    assert [each.name for each in group.miniatures] == [f"{name}'s own (Archer)" for name in THREE]
    assert group.remark.endswith("use a stand-in for Cy's own.")


def test_an_upgraded_hero_takes_its_bases_miniature_and_keeps_its_name():
    at = POINT_BUY.begin(hero(profile="veteran"), hero("Bo", name="Hawk"))
    with pytest.raises(Refused, match="no spare miniature"):
        at.play(POINT_BUY.buy("archer", ADA))
    at.play(point_buy_actions.UpgradeTower(tower=first_tower(at).id, profile="elite"))
    assert POINT_BUY.money(at) == [100 - 20, 100 + 10]
    assert POINT_BUY.kept(at)["Ada"] == hero(profile="elite")


def test_a_starting_roll_is_added_to_equal_terms():
    at = POINT_BUY.begin(hero(), points_dice=2)
    at.play(point_buy_actions.ReportStartingRoll(faces=(6, 4)))
    assert POINT_BUY.money(at) == [5 + 20, 5 + 20 + 20]


def test_a_hero_cannot_be_sold_but_another_tower_can(defence):
    at = defence.begin(hero())
    with pytest.raises(Refused, match="Old Faithful is a hero, and cannot be sold"):
        at.play(defence.sell(first_tower(at).id))
    at.play(defence.sell(defence.build(at, "archer", ADA)))
    assert len(at.game.structures) == 1


@pytest.mark.parametrize("players", [("Ada",), THREE])
def test_simulated_players_fight_with_a_hero_that_is_not_on_sale(defence, players):
    """The only tower on sale is one that nobody can afford, so every kill is the hero's."""
    dear = {"stated_cost": 9000} if defence is POINT_BUY else {"price": 9000}
    towers = {**defence.pack.towers, "dear": defence.pack.towers["cannon"].replace(**dear)}
    pack = defence.pack.replace(towers=towers)
    settings = {"towers": ("dear",), "waves": (("orc",), ("orc",))}
    if defence is FOUR_PHASE:
        settings |= {"traps": (), "rules": {"first_round": "skip"}}
    scenario = defence.scenario([hero(profile="cannon")], players, **settings)
    simulation = defence.game.simulation(pack, scenario, defence.game.course(scenario))
    opening = simulation.begin(1)
    (tower,) = opening.game.structures.values()
    assert tower.id in opening.board.sites
    ending = play_out(simulation.play_on(opening, 2))
    assert ending.game.structures[tower.id].kills > 0


def test_without_a_choice_the_old_hero_stays_or_else_the_best_tower_is_kept(defence):
    at = defence.begin(hero(kills=7), players=THREE)
    defence.with_tower(at, first_tower(at).id, kills=2)
    defence.build(at, "cannon", ADA, kills=30)
    defence.build(at, "cannon", BO, kills=3)
    defence.build(at, "archer", BO, kills=4)
    assert defence.kept(lost(at)) == {
        "Ada": hero(kills=9),
        "Bo": hero("Bo", name="Bo's Archer", kills=4),
        "Cy": None,
    }


def test_a_tower_keeps_a_name_that_it_was_given_in_play(defence):
    at = defence.begin(hero())
    at.play(defence.rename(first_tower(at).id, "Hawk"))
    at.play(defence.rename(defence.build(at, "cannon", BO), "Bertha"))
    assert [each.name for each in defence.kept(at).values()] == ["Hawk", "Bertha"]


def test_a_four_phase_hero_keeps_its_level_and_a_trap_is_never_one():
    at = FOUR_PHASE.begin(hero())
    FOUR_PHASE.with_tower(at, first_tower(at).id, level=2, xp=3, kills=7)
    pit = FOUR_PHASE.build(at, "pit", BO, kills=9)
    assert FOUR_PHASE.kept(lost(at)) == {"Ada": hero(level=2, xp=3, kills=7), "Bo": None}
    with pytest.raises(Refused, match="Bo cannot keep that one"):
        at.play(KeepHero(player=BO, tower=pit))


def test_a_new_hero_retires_the_old_one_which_can_be_taken_back(defence):
    at = defence.begin(hero(kills=7))
    old = first_tower(at).id
    new = defence.build(at, "cannon", ADA, kills=3)
    lost(at).play(KeepHero(player=ADA, tower=new))
    assert at.events[0].line() == "Ada keeps Ada's Cannon, and Old Faithful retires"
    at.play(KeepHero(player=ADA, tower=new, name="  Bertha "))
    assert defence.kept(at)["Ada"] == hero(profile="cannon", name="Bertha", kills=3)
    at.play(KeepHero(player=ADA, tower=old))
    assert defence.kept(at)["Ada"] == hero(kills=7)


@pytest.mark.parametrize("name", ["Archer", "Archer 2", "<b>{x}</b>"])
def test_naming_a_hero_changes_only_its_name(defence, name):
    at = defence.begin(hero(kills=7))
    key = first_tower(at).id
    lost(defence.with_tower(at, key, kills=2)).play(KeepHero(player=ADA, tower=key, name=name))
    assert defence.kept(at)["Ada"] == hero(name=name, kills=9)


def test_keeping_is_refused_with_the_reason(defence):
    at = defence.begin(hero())
    keep = KeepHero(player=ADA, tower=first_tower(at).id, name="Hawk")
    with pytest.raises(Refused, match="only once the game is over"):
        at.play(keep)
    lost(at)
    for action, reason in [
        (keep.replace(name=None), "Ada keeps Old Faithful already"),
        (keep.replace(player=BO), "Bo cannot keep that one"),
        (keep.replace(player="player-9"), "no such player"),
        (keep.replace(name=" "), "cannot be empty"),
    ]:
        with pytest.raises((Refused, BadInput), match=reason):
            at.play(action)
    assert at.rules.forbids(at.game, keep, ADA) == ""
    assert at.rules.forbids(at.game, keep, BO) == "You can choose only your own hero."
    at.game = at.game.replace(evening=None)
    with pytest.raises(Refused, match="only in a campaign"):
        at.play(keep)


def test_a_removed_hero_is_kept_as_it_left(defence):
    at = defence.begin(hero(kills=7))
    key = first_tower(at).id
    defence.with_tower(at, key, kills=2).play(defence.remove(key))
    defence.build(at, "cannon", ADA, kills=5)
    assert defence.kept(at)["Ada"] == hero(kills=9)
    lost(at).play(KeepHero(player=ADA, tower=key, name="Hawk"))
    assert defence.kept(at)["Ada"] == hero(name="Hawk", kills=9)


def test_a_choice_lasts_through_playing_on_and_its_kills_go_on(defence):
    at = defence.begin()
    chosen = defence.build(at, "archer", ADA, kills=1)
    defence.build(at, "cannon", ADA, kills=9)
    lost(at).play(KeepHero(player=ADA, tower=chosen, name="Hawk"), defence.play_on())
    defence.with_tower(at, chosen, kills=4)
    assert defence.kept(at)["Ada"] == hero(name="Hawk", kills=4)
    with pytest.raises(Refused, match="cannot be sold"):
        at.play(defence.sell(chosen))


def test_a_state_with_heroes_is_stored_whole(defence):
    at = defence.begin(hero(kills=7), hero("Cy"))
    new = defence.build(at, "cannon", ADA)
    game = lost(at).play(KeepHero(player=ADA, tower=new)).game
    assert type(game).model_validate_json(game.model_dump_json()) == game


def test_a_scenario_checks_its_heroes_and_follows_their_profiles(defence):
    with pytest.raises(ValueError, match="ADA has two heroes"):
        defence.scenario([hero("Ada"), hero("ADA")], THREE)
    with pytest.raises(BadInput, match="no tower 'mortar'"):
        defence.begin(hero(profile="mortar"))
    scenario = defence.scenario([hero("Ada"), hero("Bo", "cannon")], THREE)
    moved = scenario.relinked("towers", {"archer": "bowman", "cannon": None})
    assert moved.heroes == (hero(profile="bowman"),)


def test_a_pack_file_holds_heroes(defence):
    scenario = defence.scenario([hero(kills=7, level=2, xp=1)], THREE)
    written = write_pack(defence.pack.replace(scenarios={"evening": scenario}))
    assert parse_pack(GAMES, written, "Pack").scenarios["evening"].heroes == scenario.heroes


def test_a_cast_keeps_a_hero_that_is_not_on_sale(defence):
    scenario = defence.scenario([hero(profile="cannon")], THREE, towers=("archer",))
    box = box_of(("Elf", "archer", 9), ("Goblin", "grunt", 9))
    assert cast_of(defence.pack, scenario, box).scenario.heroes == scenario.heroes


def test_a_rating_rests_on_what_stands_and_on_nothing_else(defence):
    def basis(*heroes, players=("Ada", "Bo")):
        return ratings.basis(defence.pack, defence.scenario(heroes, players))

    assert basis() == basis(hero("Cy"))
    assert basis(hero()) == basis(hero("Di", name="Hawk", kills=9), players=("Di", "Bo"))
    assert len({basis(), basis(hero()), basis(hero("Bo")), basis(hero(profile="cannon"))}) == 4


def test_a_pack_gets_back_a_profile_that_it_has_lost(defence):
    game = defence.begin(hero()).game
    without = defence.pack.without_profile("towers", "cannon")
    restored = defence.game.heroes.with_profile_from(without, "cannon", game)
    assert restored.towers == defence.pack.towers
    edited = defence.pack.with_profiles("towers", {"cannon": defence.pack.towers["archer"]})
    assert defence.game.heroes.with_profile_from(edited, "cannon", game) == edited


@pytest.mark.parametrize("deleted", [["veteran"], ["archer", "veteran", "elite"]])
def test_a_restored_upgrade_has_its_base_and_its_further_upgrades(deleted):
    pack = POINT_BUY.pack
    for key in deleted:
        pack = pack.without_profile("towers", key)
    restored = POINT_BUY.game.heroes.with_profile_from(pack, "veteran", POINT_BUY.begin().game)
    assert restored.towers == POINT_BUY.pack.towers
