"""Changes of players in Point-Buy's variants, during its questions, and around late reports."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from companion.engine.errors import CompanionError, Refused
from companion.engine.rules.player_changes import HandOver, JoinGame, SitOut, TakeOver
from companion.games.point_buy.foresight.coming import coming_wave
from companion.games.point_buy.foresight.highlights import verdict_on
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.state import COMMANDER, LANE, Game
from companion.games.point_buy.rules.variants import standings
from companion.session.open_game import Undo
from tests.support.foresight import play_out
from tests.support.hurried import Table
from tests.support.legal.player_changes import change_of_players
from tests.support.point_buy import RULES
from tests.support.point_buy_random import VARIED, late_report, legal_move, random_start
from tests.support.point_buy_variants import (
    BLUE,
    CO_OP,
    COMMAND,
    ENDS,
    RED,
    SCORE,
    TWIN,
    duel,
    game_of,
    purses,
)
from tests.support.saved_games import play


def test_a_shared_bounty_reaches_a_newcomer_and_a_player_who_sits_out():
    at = duel({**CO_OP, "bounty": "double"}).play(SitOut(player=BLUE), JoinGame(name="Cy"))
    assert purses(at) == [0, 0, 25]  # the price of three pistols on a tower
    assert purses(at.hit()) == [Fraction(1, 2), Fraction(1, 4), 25 + Fraction(1, 4)]
    at.play(HandOver(player=BLUE, to=RED, purse=True))
    assert purses(at) == [Fraction(3, 4), 0, 25 + Fraction(1, 4)]


def test_one_who_joins_before_the_starting_roll_shares_it():
    at = game_of(CO_OP, points_dice=3).play(JoinGame(name="Cy"))
    assert purses(at.play(do.ReportStartingRoll(faces=(6, 5, 1)))) == [29, 29, 29]


@pytest.mark.parametrize("status", ["poison", "burn"])
def test_a_tick_pays_whoever_has_the_tower_by_then(status):
    at = duel(CO_OP, "extra-health", options=f"pistol {status}").hit()
    at.play(HandOver(player=RED, to=BLUE), do.EndTurn())
    assert purses(at) == [0, 2]
    assert [player.kills for _, player in sorted(at.game.players.items())] == [0, 1]


async def test_a_change_during_a_question_has_its_own_undo():
    at = duel(CO_OP, "explode").hit()
    table = await Table.of(at.opening)
    await play(table.open_game, HandOver(player=RED, to=BLUE))
    handed_over = table.game
    await play(table.open_game, do.ReportExplosion(caught=at.ids(2)))
    assert table.game.players[BLUE].kills == 1
    await play(table.open_game, Undo())
    assert table.game == handed_over


@pytest.mark.parametrize("variant", [TWIN, ENDS])
def test_with_a_lane_each_a_newcomer_takes_over_a_seat(variant):
    at = duel(variant).hit().play(SitOut(player=RED))
    for action in (JoinGame(name="Cy"), HandOver(player=RED, to=BLUE)):
        with pytest.raises(Refused, match="A newcomer can take over a seat"):
            at.play(action)
    before = at.game
    at.play(TakeOver(player=RED, name="Cy"))
    assert at.label == "Cy takes over from Red"
    assert (at.game.side(LANE), at.game.variant.players) == ("Cy", ("Cy", "Blue"))
    assert (at.game.purses, at.game.towers) == (before.purses, before.towers)
    assert not at.game.sitting_out


def test_a_rival_joins_with_no_score_and_cannot_fire_for_one_who_sits_out():
    at = duel(SCORE).hit().play(JoinGame(name="Cy"), SitOut(player=RED))
    newcomer = max(at.game.players)
    assert standings.places(at.game) == {RED: 1, BLUE: 2, newcomer: 2}
    shot = do.ReportHit(tower=at.tower(1).id, weapon="pistol", target=at.creep(2).id)
    assert "belongs to Red" in RULES.forbids(at.game, shot, newcomer)


def test_the_picture_says_who_helped_to_earn_a_rivals_score():
    at = duel(SCORE).hit().play(TakeOver(player=RED, name="Cy"))
    verdict = verdict_on(at.game.replace(result="victory"))
    assert verdict.sentence == "Bounty earned: Cy (with Red) 1 and Blue 0."


def test_a_commander_is_replaced_and_a_newcomer_wins_with_the_defence():
    at = duel(COMMAND)
    with pytest.raises(Refused, match="Black commands the enemy"):
        at.play(SitOut(player=COMMANDER))
    with pytest.raises(Refused, match="Another player is called Black"):
        at.play(JoinGame(name="black"))
    at.play(TakeOver(player=COMMANDER, name="Di"), JoinGame(name="Cy"))
    assert standings.winners(at.game.replace(result="victory")) == ("Red", "Blue", "Cy")
    assert standings.winners(at.game.replace(result="defeat")) == ("Di",)


def test_the_next_wave_is_simulated_with_a_newcomers_tower():
    at = game_of({}).play(JoinGame(name="Cy"), SitOut(player=RED))
    newcomer = max(at.game.players)
    at.play(do.BuyTower(profile="t1", player=newcomer))
    coming = coming_wave(at.game)
    simulation = coming.simulation(at.definition.course(coming.scenario))
    position = simulation.adopt(coming.replaced_by(("c1",) * 4), 1)
    ended = play_out(simulation.play_on(position, 1)).game
    assert ended.result
    assert ended.players[newcomer].kills + ended.lanes[LANE].leaks == 4
    assert ended.players[RED].kills == 0


async def test_a_late_report_keeps_the_changes_made_since():
    at = duel(CO_OP, phase="enemy", lives=1)
    table = await Table.of(at.opening)
    changes = [JoinGame(name="Cy"), HandOver(player=RED, to=BLUE), SitOut(player=RED)]
    await play(table.open_game, do.EndEnemyTurn(), *changes)
    leak = do.ReportLeaks(creeps=at.ids(1))
    await play(table.open_game, do.RememberLate(wave=1, turn=1, report=leak))
    game = table.game
    assert (game.result, game.sitting_out) == ("defeat", (RED,))
    assert game.variant.players == ("Red", "Blue", "Cy")
    assert {tower.owner for tower in game.towers.values()} == {BLUE}


@pytest.mark.parametrize("seed", [0, *VARIED[1:9:2]])
async def test_late_reports_never_lose_a_change_and_all_is_undone(seed):
    _, at = random_start(seed)
    chance = random.Random(seed)
    table = await Table.of(at.opening)
    open_game = table.open_game
    for _ in range(60):
        with suppress(CompanionError):
            if chance.random() < 0.3:
                await play(open_game, change_of_players(chance, table.game))
            await play(open_game, legal_move(chance, table.game))
        seats = (open_game.players, open_game.sitting_out)
        if chance.random() < 0.2 and (report := late_report(chance, open_game)):
            with suppress(Refused):
                await play(open_game, report)
        assert (open_game.players, open_game.sitting_out) == seats
    assert Game.model_validate_json(table.game.model_dump_json()) == table.game
    while open_game.to_undo:
        await play(open_game, Undo())
    assert table.game == at.opening.state
