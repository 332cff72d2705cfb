"""From the start of a game to its end."""

import pytest

from companion.engine.errors import BadInput, CannotAfford, OverLimit, Refused, WrongPhase
from companion.engine.rules.actions import SwitchDice
from companion.engine.rules.events import Rolled
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.events import WaveDrawn
from companion.games.point_buy.rules.turns import stuns_to_report
from tests.support.point_buy import begin, creep, fight, preset, tower

AB = {"a": creep(), "b": creep("armour")}


def leak_all(at):
    return at.play(do.ReportLeaks(creeps=at.ids(*at.table)))


def clear_wave(at):
    """Start the wave, and remove each creep as it enters."""
    at.play(do.StartWave())
    while at.game.phase == "enemy":
        at.play(do.RemoveCreep(creep=at.creep(min(at.table)).id), do.EndEnemyTurn())
    return at


@pytest.mark.parametrize(("points", "paid"), [(50, 50), (15, 15), (0, 15)])
def test_set_starting_points_are_never_less_than_the_cheapest_tower(points, paid):
    at = begin({"free": tower(models=0), "pistol": tower("pistol")}, points=points)
    assert (at.points, at.lives) == (paid, 10)


def test_rolled_starting_points():
    at = begin(points_dice=3)
    for faces in ((1, 2), (1, 2, 7)):
        with pytest.raises(Refused, match="3 dice, each from 1 to 6"):
            at.play(do.ReportStartingRoll(faces=faces))
    assert at.play(do.ReportStartingRoll(faces=(1, 5, 6))).points == 12 + 15
    at = begin(points_dice=3, app_dice=True)
    faces = at.happened(Rolled)[0].faces
    assert (len(faces), at.points) == (3, sum(faces) + 15)


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ({"towers": {}}, "no towers"),
        ({"creeps": {}}, "no creeps"),
        ({"creeps": {"a": creep(models=0)}}, "No creep in the roster has a miniature"),
        ({"towers": {"a": tower(models=0)}}, "No tower in the roster has a miniature"),
        ({"scale": 5000, "wave_limit": 3}, "the limit is 10,000"),
    ],
)
def test_games_that_cannot_start(roster, cause):
    with pytest.raises(BadInput, match=cause):
        begin(**roster)


def test_buying_upgrading_and_selling():
    at = preset("commissar", "commissars-stand", points=70)
    at.play(do.BuyTower(profile="commissar"), do.BuyTower(profile="commissar"))
    assert (at.points, at.tower(2).name) == (20, "Commissar 2")
    upgrade = do.UpgradeTower(tower=at.tower().id, profile="inspiring-commissar")
    assert (at.play(upgrade).points, at.tower().name) == (5, "Inspiring Commissar")
    with pytest.raises(Refused, match="not an upgrade"):
        at.play(upgrade)
    with pytest.raises(CannotAfford, match="costs 25 points, and you have 5"):
        at.play(do.BuyTower(profile="commissar"))
    assert at.play(do.SellTower(tower=at.tower(2).id)).points == 5 + 12
    assert at.play(do.SellTower(tower=at.tower().id)).points == 5 + 12 + 20


def test_a_chosen_name_survives_an_upgrade():
    at = preset("commissar", "commissars-stand").play(do.BuyTower(profile="commissar"))
    at.play(do.RenameTower(tower=at.tower().id, name="  Bridge\tGuard "))
    at.play(do.UpgradeTower(tower=at.tower().id, profile="inspiring-commissar"))
    assert at.tower().name == "Bridge Guard"
    with pytest.raises(OverLimit, match="at most 80"):
        at.play(do.RenameTower(tower=at.tower().id, name="x" * 81))


def test_a_tower_needs_a_miniature():
    at = begin({"one": tower(models=1)}).play(do.BuyTower(profile="one"))
    with pytest.raises(Refused, match="no spare miniature"):
        at.play(do.BuyTower(profile="one"))


@pytest.mark.parametrize("phase", ["muster", "enemy", "defender"])
def test_building_is_only_between_waves(phase):
    at = fight(["pistol"], [""], phase=phase)
    for action in (do.BuyTower(profile="t1"), do.SellTower(tower=at.tower().id)):
        with pytest.raises(WrongPhase):
            at.play(action)


@pytest.mark.parametrize(("switch", "known"), [("after-building", 0), ("before-building", 5)])
def test_the_switch_for_the_first_wave(switch, known):
    at = begin(scale=5, rules={"first_wave": switch})
    assert len(at.queue) == known
    if not known:
        with pytest.raises(WrongPhase, match="Finish building"):
            at.play(do.StartWave())
        assert (at.play(do.RevealWave()).game.phase, len(at.queue)) == ("muster", 5)
    assert (clear_wave(at).game.phase, at.game.wave, len(at.queue)) == ("setup", 2, 10)


def test_one_creep_enters_each_turn_in_order_and_enemies_go_first():
    at = begin(creeps=AB, waves=[["b", "a"]]).play(do.StartWave())
    assert (at.game.phase, at.table) == ("enemy", {1: "b"})
    assert at.play(do.EndEnemyTurn(), do.EndTurn()).table == {1: "b", 2: "a"}
    assert at.game.turn == 2


def test_a_number_is_kept_and_rests_for_the_turn_in_which_it_was_freed():
    at = fight(["pistol"], ["", ""], AB, queue=["a", "a"]).hit(creep=1)
    assert at.play(do.AddCreep(profile="b")).table == {2: "c2", 3: "b"}
    assert at.play(do.EndTurn()).table == {1: "a", 2: "c2", 3: "b"}


@pytest.mark.parametrize(("switch", "paid"), [("round", [3, 6, 9]), ("wave", [0, 0, 3])])
def test_the_switch_for_income(switch, paid):
    at = fight(["income=2", "income"], [""], rules={"income": switch})
    at.play(do.CorrectTower(tower=at.tower().id, stunned=True))
    points = [at.next_round().points, at.next_round().points]
    at.play(do.RemoveCreep(creep=at.creep().id), do.EndTurn())
    assert [*points, at.points] == paid


def test_with_real_dice_only_the_stuns_that_hit_are_reported():
    at = fight(["pistol buffs", "pistol", ""], ["extra-health=5 stun-ranged stun-melee"])
    assert at.next_round().game.phase == "defender"
    at.play(do.EndTurn())
    assert [stun.range for stun in stuns_to_report(at.game)] == [12, 1]
    with pytest.raises(Refused, match="at most 2 towers"):
        at.play(do.EndEnemyTurn(stunned=tuple(at.game.towers)))
    at.play(do.EndEnemyTurn(stunned=(at.tower().id,)))
    at.play(do.MarkBuffed(tower=at.tower(2).id, inside=True))
    with pytest.raises(Refused, match="stunned"):
        at.hit(1)
    assert not at.hit(2).play(do.EndTurn()).tower().stunned


@pytest.mark.parametrize(
    ("switches", "rolls", "orders"), [(1, 0, ["The app rolls from the next step"]), (2, 1, [])]
)
def test_a_switch_to_app_dice_does_not_roll_a_stun_that_may_have_missed(switches, rolls, orders):
    at = fight(["pistol"], ["stun-ranged"], phase="enemy")
    at.play(*[SwitchDice(app_dice=True)] * switches)
    assert at.orders == orders
    at.play(do.EndEnemyTurn())
    assert (len(at.happened(Rolled)), at.game.app_dice, at.game.switching) == (rolls, True, False)
    assert fight(["pistol"], [""], phase="enemy").play(SwitchDice(app_dice=True)).game.app_dice


def test_correcting_the_wave_before_it_starts_draws_that_wave():
    assert len(begin(scale=5).play(do.CorrectCounter(counter="wave", value=4)).queue) == 20


def test_with_app_dice_a_creep_stun_asks_only_after_a_4_or_more():
    faces = set()
    for seed in range(40):
        at = fight(["pistol"], ["stun-ranged"], seed=seed, app_dice=True).next_round()
        (face,) = at.happened(Rolled)[0].faces
        faces.add(face)
        assert (at.game.question is not None) == (face >= 4)
        if face >= 4:
            at.play(do.ReportCreepStun(tower=at.tower().id))
        assert (at.game.phase, at.tower().stunned) == ("defender", face >= 4)
    assert faces >= {3, 4}


def test_random_directions_are_a_clock_face():
    at = fight([], [""] * 40, app_dice=True, rules={"heading": "random"})
    headings = set()
    for _ in range(4):
        headings |= {c.heading for c in at.play(do.EndTurn()).game.creeps.values()}
        at.play(do.EndEnemyTurn())
    assert headings == set(range(1, 13))


def test_a_creep_waits_for_a_miniature_and_is_overtaken():
    creeps = {"a": creep(models=1), "b": creep()}
    at = begin(creeps=creeps, waves=[["a", "a", "b"]]).play(do.StartWave(), do.EndEnemyTurn())
    assert (at.next_round().table, at.queue) == ({1: "a", 2: "b"}, ("a",))
    leak_all(at.play(do.EndTurn())).play(do.EndEnemyTurn())
    assert (at.table, at.queue) == ({1: "a"}, ())


@pytest.mark.parametrize(("switch", "size"), [("wait", 5), ("fit", 2)])
def test_the_switch_for_miniatures(switch, size):
    at = begin(creeps={"a": creep(models=2)}, scale=5, rules={"miniatures": switch})
    assert len(at.queue) == size
    assert (at.happened(WaveDrawn)[0].notice() is None) == (size == 5)


def test_rolling_again_gives_new_waves_and_leaves_the_combat_dice_alone():
    at = begin(creeps=AB, waves=[["b", "b", "a", "a"]])
    waves = {at.play(do.RollWaveAgain()).queue for _ in range(10)}
    assert len(waves) > 3
    assert {wave.count("a") + 2 * wave.count("b") for wave in waves} == {6}
    assert set(at.game.dice.thrown) == {"waves"}


@pytest.mark.parametrize(
    "ending", [{"wave_limit": 2}, {"waves": [["a"]] * 2}, {"waves": [["a"]] * 3, "wave_limit": 2}]
)
def test_victory_and_playing_on(ending):
    at = clear_wave(begin(creeps={"a": creep()}, **ending))
    assert at.game.result is None
    assert clear_wave(at).game.result == "victory"
    with pytest.raises(WrongPhase, match="game is over"):
        at.play(do.StartWave())
    assert (at.play(do.PlayOn()).game.wave, len(at.queue)) == (3, 9)
    assert clear_wave(at).game.result is None


def test_the_last_life_is_defeat_at_once_even_on_the_last_creep():
    at = leak_all(begin(lives=1, waves=[["grunt"]]).play(do.StartWave()))
    assert (at.game.result, at.game.phase) == ("defeat", "enemy")
    assert at.play(do.PlayOn(), do.EndEnemyTurn()).game.result == "defeat"


def test_after_a_defeat_play_goes_on_at_no_lives():
    at = fight([], ["", "", ""], phase="enemy", lives=1)
    at.play(do.ReportLeaks(creeps=at.ids(1, 2)), do.PlayOn())
    assert (leak_all(at).lives, at.game.result) == (0, None)


def test_corrections_set_values_and_are_logged():
    at = fight(["pistol"], ["", "armour"], AB).hit(creep=2)
    first = at.creep(1).id
    gun = at.tower().id
    at.play(do.CorrectCounter(counter="lives", value=0))
    assert (at.game.result, at.events[0].line()) == ("defeat", "Corrected lives: 10 to 0")
    at.play(
        do.CorrectCounter(counter="lives", value=3),
        do.CorrectCounter(counter="points", value=40),
        do.CorrectCounter(counter="wave", value=7),
        do.CorrectHealth(creep=first, health=9),
        do.CorrectStatus(creep=first, status="poisoned", turns=2),
        do.CorrectNumber(creep=first, number=2),
        do.CorrectTower(tower=gun, stunned=False, reload=True),
        do.EditQueue(queue=("b", "a")),
    )
    assert (at.game.result, at.lives, at.points, at.game.wave) == (None, 3, 40, 7)
    assert (at.table, at.queue, at.tower().fired) == ({1: "c2", 2: "c1"}, ("b", "a"), ())
    assert at.next_round().next_round().next_round().creep(2).health == 7
    assert at.play(do.RemoveCreep(creep=at.creep(1).id, killed=True)).points == 42
    assert at.play(do.RemoveCreep(creep=first)).points == 42
