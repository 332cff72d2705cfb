"""What is remembered late leaves the game as it would be had it been reported in time."""

import random
from contextlib import suppress

import pytest

from companion.analysis.debrief import debrief
from companion.engine.errors import Refused
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.state import LANE
from companion.games.point_buy.rules.variants import flags
from companion.session.open_game import Redo, Undo
from companion.storage import patches
from companion.storage.story import steps_in_effect
from tests.support.host_and_guests import together
from tests.support.hurried import Table
from tests.support.point_buy import RULES, creep, fight
from tests.support.point_buy_random import VARIED, late_report, legal_move, random_start
from tests.support.point_buy_variants import BLUE, CO_OP, FLAGS, RED, TWIN, duel
from tests.support.saved_games import play

SUMMONER = creep("extra-health=3", "Caller", summoning={"units": ["imp"] * 2, "rate": 1})
IMP = {"imp": creep("extra-health", "Imp")}


def shot(at, tower, target, **more):
    shooter = at.tower(tower)
    weapon = next(iter(at.game.profile_of(shooter).carried))
    return do.Shoot(tower=shooter.id, weapon=weapon, target=target, roll=at.game.app_dice, **more)


def leak(at, number):
    return do.ReportLeaks(creeps=at.ids(number))


async def played(at, *actions):
    table = await Table.of(at.opening)
    await play(table.open_game, *actions)
    return table


def late(report, turn=1):
    return do.RememberLate(wave=1, turn=turn, report=report)


def without_serials(game):
    """Return the game without its count of ids, since an id that was given is not given again."""
    return game.replace(made=0)


async def figures(table):
    return (await debrief(table.open_game.definition, table.open_game.journal)).figures


async def assert_as_if_in_time(at, report, done, still_possible):
    """Compare `done` and then the late report, with the report and then `still_possible`."""
    forgetful = await played(at, *done)
    before = forgetful.game
    await play(forgetful.open_game, late(report))
    prompt = await played(at, report, *still_possible)
    assert without_serials(forgetful.game) == without_serials(prompt.game)
    assert await figures(forgetful) == await figures(prompt)

    after = forgetful.game
    await forgetful.restart()
    await play(forgetful.open_game, Undo())
    assert forgetful.game == before
    await play(forgetful.open_game, Redo())
    assert forgetful.game == after
    return forgetful


async def test_hits_on_other_creeps_stand():
    at = fight(["pistol", "rifle"], ["", "", "extra-health"], phase="enemy")
    hits = [shot(at, 1, at.creep(2).id), shot(at, 2, at.creep(3).id)]
    table = await assert_as_if_in_time(at, leak(at, 1), hits, hits)
    assert table.game.lanes[LANE].lives == 9
    assert table.open_game.to_undo.label == "#1 got through (late)"


async def test_a_kill_of_the_creep_is_taken_back_with_its_bounty_and_its_shot():
    at = fight(["pistol"], ["", ""], phase="enemy")
    table = await assert_as_if_in_time(
        at, leak(at, 1), [shot(at, 1, at.creep(1).id)], [do.EndEnemyTurn()]
    )
    assert "Taken back: Tower 1 hit #1" in table.open_game.to_undo.events[0].line()


async def test_a_blast_keeps_its_other_victims():
    at = fight(["aoe"], ["", "", "", ""], phase="enemy")
    blast = shot(at, 1, at.creep(2).id, caught=at.ids(1, 3))
    await assert_as_if_in_time(at, leak(at, 1), [blast], [blast.replace(caught=at.ids(3))])


async def test_a_creep_that_got_through_summoned_nothing_and_stunned_nobody():
    stunning = SUMMONER.replace(traits=creep("stun-ranged").traits)
    at = fight(["pistol", "rifle"], [stunning, "extra-health"], IMP, phase="enemy")
    hit = shot(at, 1, at.creep(2).id)
    stun = hit.replace(stunned=(at.tower(2).id,))
    table = await assert_as_if_in_time(at, leak(at, 1), [stun], [hit])
    assert [each.profile for each in table.game.creeps.values()] == ["c2"]


async def test_after_the_turn_a_ticks_kill_the_wave_and_the_income_are_put_right():
    at = fight(["rifle income"], [""], phase="enemy", waves=[("c1",), ("c1",)])
    at.play(do.CorrectStatus(creep=at.creep(1).id, status="poisoned", turns=2))
    table = await assert_as_if_in_time(at, leak(at, 1), [do.FinishTurn()], [do.FinishTurn()])
    game = table.game
    assert (game.wave, game.lanes[LANE].lives, *game.purses.values()) == (2, 9, 1)


async def test_the_last_creep_of_a_wave_ends_it_in_its_own_turn():
    at = fight(["rifle income"], [""], phase="enemy", waves=[("c1",), ("c1",)])
    await assert_as_if_in_time(at, leak(at, 1), [do.FinishTurn()] * 2, [do.FinishTurn()])


async def test_the_last_life_ends_the_game_before_any_shot():
    at = fight(["pistol"], ["", ""], phase="enemy", lives=1)
    done = [shot(at, 1, at.creep(2).id), do.FinishTurn()]
    table = await assert_as_if_in_time(at, leak(at, 1), done, [])
    assert table.game.result == "defeat"


async def test_rivals_who_fall_in_one_turn_fall_together_however_late_the_second_says_so():
    at = duel(TWIN, phase="enemy", lives=1)
    done = [leak(at, 1), do.FinishTurn()]
    table = await played(at, *done, late(leak(at, 2)))
    assert [lane.fell for lane in table.game.lanes.values()] == [(1, 1), (1, 1)]


async def test_a_player_cannot_say_that_a_rivals_dead_creep_got_through():
    at = duel(TWIN, phase="enemy")
    table = await played(at, shot(at, 2, at.creep(2).id))
    with pytest.raises(Refused, match="for Blue to deal with"):
        await table.open_game.play(late(leak(at, 2)), actor=RED, action_id="late")


async def test_units_that_were_kept_back_are_not_there():
    at = fight(["pistol"], [SUMMONER], IMP, phase="enemy")
    hit = shot(at, 1, at.creep(1).id)
    await assert_as_if_in_time(at, do.HoldBack(creep=at.creep(1).id, hold=True), [hit], [hit])


async def test_a_stun_takes_back_its_towers_hit():
    at = fight(["pistol", "rifle"], ["stun-ranged extra-health=4"], phase="enemy")
    hits = [shot(at, tower, at.creep(1).id) for tower in (1, 2)]
    stun = do.EndEnemyTurn(stunned=(at.tower(1).id,))
    table = await assert_as_if_in_time(at, stun, hits, hits[1:])
    with pytest.raises(Refused, match="at most 1 tower"):
        await play(table.open_game, late(do.EndEnemyTurn(stunned=(at.tower(2).id,))))


async def test_a_creep_that_has_entered_since_keeps_its_number_and_its_wounds():
    at = fight(["pistol"], ["", SUMMONER], IMP, phase="enemy", queue=["imp"])
    table = await played(at, do.FinishTurn())
    newest = table.game.units_in_order()[-1]
    await play(table.open_game, shot(at, 1, newest.id))
    expected = {key: each for key, each in table.game.creeps.items() if each.number != 1}
    await play(table.open_game, late(leak(at, 1)))
    assert table.game.creeps == expected


@pytest.mark.parametrize("seed", range(6))
async def test_the_apps_dice_are_not_rolled_again(seed):
    tough = ["extra-health=9"] * 3
    rules = {"heading": "random"}
    at = fight(["pistol"] * 4, tough, phase="enemy", app_dice=True, seed=seed, rules=rules)
    targets = at.ids(1, 2, 1, 3)
    shots = [shot(at, tower, target) for tower, target in enumerate(targets, 1)]
    table = await played(at, *shots, do.FinishTurn())
    before = table.game
    await play(table.open_game, late(leak(at, 1)))
    assert table.game.units_in_order() == before.units_in_order()[1:]
    assert table.game.dice == before.dice


async def test_two_things_can_be_remembered_one_after_the_other():
    at = fight(["pistol"], ["", "", "extra-health"], phase="enemy")
    hit = shot(at, 1, at.creep(3).id)
    table = await played(at, hit, late(leak(at, 1)), do.FinishTurn(), late(leak(at, 2)))
    prompt = await played(at, leak(at, 1), leak(at, 2), hit, do.FinishTurn())
    assert table.game == prompt.game and await figures(table) == await figures(prompt)


async def test_a_creep_that_did_not_move_cannot_have_got_through():
    at = fight(["pistol"], [SUMMONER, ""], IMP, phase="enemy")
    at.play(do.CorrectStatus(creep=at.creep(2).id, status="frozen", turns=1))
    table = await played(at, shot(at, 1, at.creep(1).id))
    _, frozen, summoned = table.game.units_in_order()
    for still, reason in ((frozen, "lost this turn"), (summoned, "placed after")):
        with pytest.raises(Refused, match=reason):
            await play(table.open_game, late(do.ReportLeaks(creeps=(still.id,))))


async def test_a_purchase_is_never_taken_back_for_want_of_the_bounty():
    at = fight(["pistol"], [creep("", stated_value=15)], phase="enemy", waves=[("c1",), ("c1",)])
    done = [shot(at, 1, at.creep(1).id), do.FinishTurn(), do.BuyTower(profile="t1")]
    table = await played(at, *done)
    with pytest.raises(Refused, match="Undo back to that turn"):
        await play(table.open_game, late(leak(at, 1)))


@pytest.mark.parametrize("seed", [*range(5), *VARIED[1::2]])
async def test_the_story_of_a_random_game_adds_up_whatever_is_remembered(seed):
    _, at = random_start(seed)
    chance = random.Random(seed)
    table = await Table.of(at.opening)
    open_game = table.open_game
    for _ in range(70):
        report = late_report(chance, open_game) if chance.random() < 0.15 else None
        with suppress(Refused):
            await play(open_game, report or legal_move(chance, table.game))
        numbers = [each.number for each in table.game.creeps.values()]
        assert len(numbers) == len(set(numbers))

    document = open_game.journal.header["state"]
    for step in reversed(list(steps_in_effect(open_game.journal))):
        for entry in step:
            document = patches.forward(document, entry["patch"])
    assert RULES.state_type.model_validate(document) == table.game
    while open_game.to_undo:
        await play(open_game, Undo())
    assert table.game == at.opening.state


@pytest.mark.parametrize(
    ("button", "lives", "points"),
    [("Raise lives", 5, 0), ("Lower lives", 3, 0), ("Raise points", 4, 1)],
)
async def test_a_tap_on_plus_or_minus_since_still_counts_as_one(button, lives, points):
    """The leak costs one of five lives, and the bounty for the kill goes back."""
    at = fight(["rifle"], ["", ""], phase="enemy", lives=5)
    table = await played(at, shot(at, 1, at.creep(1).id))
    await (await table.device()).tap(button)
    await play(table.open_game, late(leak(at, 1)))
    assert table.game.lanes[LANE].lives == lives
    assert list(table.game.purses.values()) == [points]


async def test_a_number_that_was_typed_since_stands():
    at = fight(["rifle"], ["", ""], phase="enemy", lives=5)
    typed = do.CorrectCounter(counter="lives", value=2)
    table = await played(at, shot(at, 1, at.creep(1).id), typed, late(leak(at, 1)))
    assert table.game.lanes[LANE].lives == 2


@pytest.mark.parametrize("others", [(), (2,)])
async def test_a_flag_that_was_reported_a_turn_late_is_taken_once_and_not_stolen(others):
    at = duel(CO_OP | FLAGS, "", phase="enemy", lives=3)
    in_turn_2 = do.ReportLeaks(creeps=at.ids(1, *others))
    table = await played(at, do.FinishTurn(), in_turn_2, late(leak(at, 1)))
    carried = 1 + len(others)
    assert flags.whereabouts(table.game, LANE) == (3 - carried, carried, 0, 0)
    (told,) = table.open_game.to_undo.events
    assert told.left_out == ("#1 took a flag",)


async def test_a_flag_that_two_players_report_late_at_once_is_taken_and_not_stolen():
    table = await Table.of(duel(CO_OP | FLAGS, "", lives=3, phase="enemy").opening)
    await play(table.open_game, do.EndEnemyTurn())
    devices = [await table.device(seat) for seat in (RED, BLUE)]
    await together(*((ui, ui.find("Reached a flag, #1")) for ui in devices))
    assert flags.whereabouts(table.game, LANE) == (2, 1, 0, 0)


async def test_a_flag_that_two_players_remember_at_once_is_taken_and_not_stolen():
    table = await Table.of(duel(CO_OP | FLAGS, "", lives=3, phase="enemy").opening)
    await play(table.open_game, do.FinishTurn())
    devices = [await table.device(seat) for seat in (RED, BLUE)]
    for ui in devices:
        await ui.tap("Menu")
        await ui.tap("Remembered late")
    await together(*((ui, ui.find("Reached a flag in turn 1, #1")) for ui in devices))
    assert flags.whereabouts(table.game, LANE) == (2, 1, 0, 0)
