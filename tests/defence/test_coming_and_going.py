"""Joining, sitting out, returning and handing over, by the rules of both defences."""

import pytest

from companion.analysis.debrief import debrief
from companion.defence.purses import Paid
from companion.defence.seat_holders import earnings, holders
from companion.engine.errors import Refused
from companion.engine.rules.player_changes import (
    HandOver,
    JoinGame,
    RenamePlayer,
    ReturnToGame,
    SitOut,
    TakeOver,
)
from companion.exchange.debriefs import summary_csv
from companion.games import GAMES
from companion.games.four_phase.rules import actions as four_phase_do
from companion.session.data_folder import DataFolder
from companion.session.open_game import Undo
from companion.storage.records import MemoryRecords
from tests.support import four_phase, point_buy
from tests.support.saved_games import play, start
from tests.support.two_defenders import ADA, BO, FourPhase, PointBuy


@pytest.fixture(params=[PointBuy, FourPhase])
def defence(request):
    return request.param()


def names(at):
    return list(at.rules.players(at.game).values())


@pytest.mark.parametrize(("ada", "bo", "newcomer"), [(50, 50, 50), (41, 2, 21), (3, 0, 15)])
def test_a_newcomer_has_the_average_purse_or_enough_for_a_tower(defence, ada, bo, newcomer):
    at = defence.begin().play(defence.set_purse(ADA, 7), defence.set_purse(BO, 7))
    at.play(defence.set_purse(ADA, ada), defence.set_purse(BO, bo), JoinGame(name="  Cy "))
    assert names(at) == ["Ada", "Bo", "Cy"]
    assert defence.purses(at.game) == [ada, bo, newcomer]
    assert at.label == at.events[0].line() == "Cy joins"
    at.play(defence.buy.replace(player=max(at.game.players)))


def test_a_name_that_is_taken_and_a_ninth_seat_are_refused(defence):
    at = defence.begin()
    with pytest.raises(Refused, match="Another player is called Bo"):
        at.play(JoinGame(name="BO"))
    at.play(*(JoinGame(name=name) for name in "ZYXWVU"))
    assert names(at) == ["Ada", "Bo", *"ZYXWVU"]
    with pytest.raises(Refused, match="at most 8 seats"):
        at.play(JoinGame(name="Nine"))


def test_sitting_out_and_returning_change_nothing_else(defence):
    at = defence.begin().play(defence.buy)
    before = at.game
    at.play(SitOut(player=ADA))
    assert (at.label, at.game) == ("Ada sits out", before.replace(sitting_out=(ADA,)))
    with pytest.raises(Refused, match="Bo is the last player at the table"):
        at.play(SitOut(player=BO))
    at.play(ReturnToGame(player=ADA))
    assert (at.label, at.game) == ("Ada returns", before)


def test_an_ally_fires_an_absent_players_tower_for_them_but_cannot_sell_it(defence):
    at = defence.begin().play(defence.buy, *defence.to_battle)
    hit = defence.hit(at.game)
    assert "belongs to Ada" in at.rules.forbids(at.game, hit, BO)
    at.play(SitOut(player=ADA))
    assert not at.rules.forbids(at.game, hit, BO)
    assert "belongs to Ada" in at.rules.forbids(at.game, defence.sell(at.game), BO)
    assert defence.purses(at.play(hit).game) == [36, 50]


@pytest.mark.parametrize(("with_purse", "purses"), [(False, [35, 50]), (True, [0, 85])])
def test_handing_over_conserves_money_and_moves_no_miniature(defence, with_purse, purses):
    at = defence.begin().play(defence.buy, HandOver(player=ADA, to=BO, purse=with_purse))
    assert [structure.owner for structure in at.game.structures.values()] == [BO]
    assert defence.purses(at.game) == purses
    assert sum(paid.amount for paid in at.happened(Paid)) == 0
    assert at.orders == []
    if with_purse:
        assert at.label == f"Ada hands over {defence.two_things} to Bo"


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (HandOver(player=ADA, to=ADA), "another player"),
        (HandOver(player=ADA, to=BO), "Bo is sitting out"),
        (HandOver(player=BO, to=ADA), "Bo has nothing to hand over"),
        (HandOver(player=ADA, to="?"), "no such player"),
        (SitOut(player=BO), "already"),
        (ReturnToGame(player=ADA), "Ada is not sitting out"),
        (TakeOver(player=BO, name="ada"), "Another player is called Ada"),
    ],
)
def test_a_change_that_makes_no_sense_says_why(defence, action, why):
    at = defence.begin().play(defence.buy, SitOut(player=BO))
    with pytest.raises(Refused, match=why):
        at.play(action)


@pytest.mark.parametrize(
    ("change", "kills"),
    [
        (HandOver(player=ADA, to=BO), {"Ada": 1, "Bo": 1}),
        (TakeOver(player=ADA, name="Cy"), {"Ada": 1, "Cy": 1, "Bo": 0}),
        (RenamePlayer(player=ADA, name="Adele"), {"Adele": 2, "Bo": 0}),
    ],
)
async def test_the_debrief_credits_each_kill_to_whoever_had_the_tower(defence, change, kills):
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), defence.begin())
    await play(open_game, defence.buy, *defence.to_battle)
    await play(open_game, defence.hit(open_game.state), change, *defence.next_battle())
    await play(open_game, defence.hit(open_game.state))
    story = await debrief(open_game.definition, open_game.journal)
    by_player = next(table for table in story.listings if table.title == "By player")
    assert {name: killed for name, killed, _ in by_player.rows} == kills
    assert sorted(story.highlights.players) == sorted(kills)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (RenamePlayer(player=ADA, name="Adele"), "Adele"),
        (TakeOver(player=ADA, name="Cy"), "Ada, then Cy"),
    ],
)
async def test_a_purses_line_in_the_debrief_outlasts_a_change_of_name(defence, change, line):
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), defence.begin())
    await play(open_game, defence.buy, *defence.to_battle, change)
    story = await debrief(open_game.definition, open_game.journal)
    _, money = story.charts.values()
    assert (money[line][0], money[line][-1]) == (50, 35)
    (first_row,) = [row for row in summary_csv(story).splitlines() if row.startswith(b"Start,")]
    assert first_row.endswith(b",50,50")


@pytest.mark.parametrize(
    ("comeback", "name"),
    [
        ([TakeOver(player=ADA, name="Ada"), RenamePlayer(player=ADA, name="Adele")], "Adele"),
        ([TakeOver(player=ADA, name="ADA")], "ADA"),
    ],
)
async def test_one_who_comes_back_to_a_seat_has_one_score_under_their_latest_name(
    defence, comeback, name
):
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), defence.begin())
    await play(open_game, defence.buy, *defence.to_battle)
    await play(open_game, defence.hit(open_game.state), TakeOver(player=ADA, name="Cy"))
    await play(open_game, *comeback, *defence.next_battle())
    await play(open_game, defence.hit(open_game.state))

    game = open_game.state
    assert earnings(game, ADA, game.players[ADA]) == [(name, 2, 2), ("Cy", 0, 0)]
    assert holders(game, ADA, game.players[ADA]) == f"{name}, then Cy, then {name}"
    story = await debrief(open_game.definition, open_game.journal)
    by_player = next(table for table in story.listings if table.title == "By player")
    assert [row[:2] for row in by_player.rows] == [[name, 2], ["Bo", 0], ["Cy", 0]]
    assert story.highlights.players == [name, "Bo", "Cy"]


async def test_one_who_comes_back_to_a_new_seat_and_is_renamed_is_named_once(defence):
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), defence.begin())
    await play(open_game, TakeOver(player=ADA, name="Cy"), JoinGame(name="ada"))
    assert [each.name for each in open_game.state.predecessors] == ["ada"]
    await play(open_game, RenamePlayer(player=max(open_game.players), name="Adele"))
    assert [each.name for each in open_game.state.predecessors] == ["Adele"]
    story = await debrief(open_game.definition, open_game.journal)
    assert story.highlights.players == ["Cy", "Bo", "Adele"]


async def test_a_lone_players_points_stay_in_the_debrief_when_somebody_joins():
    open_game = await start(
        await DataFolder.open(GAMES, MemoryRecords()), point_buy.begin(points=60)
    )
    (name,) = open_game.players.values()
    await play(open_game, JoinGame(name="Cy"))
    story = await debrief(open_game.definition, open_game.journal)
    assert story.charts["Points"] == {name: [60, 60], "Cy": [0, 60]}


async def test_a_return_outlasts_a_restart(defence):
    records = MemoryRecords()
    open_game = await start(await DataFolder.open(GAMES, records), defence.begin())
    await play(open_game, SitOut(player=ADA), ReturnToGame(player=ADA))
    restarted = await DataFolder.open(GAMES, records)
    assert not (await restarted.game(open_game.id)).sitting_out


async def test_whoever_joins_after_an_undo_gets_another_seat(defence):
    open_game = await start(await DataFolder.open(GAMES, MemoryRecords()), defence.begin())
    seats = []
    for name in ("Cy", "Di", "Cy"):
        await play(open_game, JoinGame(name=name))
        seats.append(max(open_game.players))
        await play(open_game, Undo())
    assert seats[0] == seats[2] != seats[1]


def test_four_phase_pays_income_to_the_absent_and_to_a_newcomer():
    at = FourPhase().begin().play(SitOut(player=BO), JoinGame(name="Cy"))
    assert at.until("building").gold == [60, 60, 60]


def test_four_phase_poison_pays_the_new_owner():
    venom = four_phase.tower(effect={"kind": "poison", "difficulty": 3, "amount": 4})
    at = four_phase.fight([venom], [four_phase.monster(wounds=1, gold=4)], players=2).affect()
    at.play(HandOver(player=ADA, to=BO)).until("poison")
    assert at.play(four_phase_do.ReportPoison(monster=at.monster().id)).gold == [0, 4]
