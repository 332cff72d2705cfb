"""The Players dialog of both defences, and what joined phones make of it."""

import logging

import pytest

from companion.engine.errors import Refused
from companion.engine.rules.player_changes import (
    HandOver,
    JoinGame,
    RenamePlayer,
    ReturnToGame,
    SitOut,
    TakeOver,
)
from companion.games.point_buy.content.variant import Variant
from companion.games.point_buy.rules import actions as do
from companion.games.point_buy.rules.marks import Marks
from companion.session.open_game import DISPLAY, Undo
from tests.support import four_phase, point_buy
from tests.support.controls import type_in
from tests.support.forms import taps
from tests.support.host_and_guests import evening, settled, shown
from tests.support.point_buy_variants import CO_OP, TWIN, duel
from tests.support.saved_games import play
from tests.support.two_defenders import ADA, BO, FourPhase, PointBuy


@pytest.fixture(params=[PointBuy, FourPhase])
def defence(request):
    return request.param()


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]


async def hosted(at):
    return await evening(at.opening, at.definition.id)


@pytest.mark.parametrize("begin", [point_buy.begin, four_phase.begin])
async def test_a_lone_player_is_joined_and_undo_takes_it_back(begin):
    party = await hosted(begin())
    ui = await party.master()
    await taps(ui, "Menu|Players")
    assert "Sit out" not in shown(ui)
    await ui.tap("Add a player")
    assert "They start with" in shown(ui)
    await type_in(ui, "Name", "Cy")
    await taps(ui, "Save|Close|Cy")
    assert list(party.open_game.players.values())[1:] == ["Cy"]
    await ui.tap("Undo")
    assert len(party.open_game.players) == 1
    await taps(ui, "Menu|Players|Add a player|Pick Cy")
    assert "Sit out: Cy" in shown(ui)
    await play(party.open_game, Undo())  # from another device, under the open dialog
    await ui.settle()
    assert "Sit out: Cy" not in shown(ui)


async def test_one_who_leaves_hands_over_their_purse_too(defence):
    party = await hosted(defence.begin().play(defence.buy))
    ui = await party.master()
    await taps(ui, "Menu|Players|Sit out: Ada")
    assert "Sitting out" in shown(ui) and "Sit out: Bo" not in shown(ui)
    await taps(ui, "Hand over: Ada|To Bo")
    assert party.open_game.to_undo.label == f"Ada hands over {defence.two_things} to Bo"
    await ui.tap("Return: Ada")
    assert not party.open_game.sitting_out


async def test_with_a_lane_each_the_dialog_says_why_and_offers_a_seat():
    party = await hosted(duel(TWIN))
    ui = await party.master()
    await taps(ui, "Menu|Players")
    assert "Each rival has a lane" in shown(ui)
    assert "Add a player" not in shown(ui) and "Hand over" not in shown(ui)
    await ui.tap("Take over: Blue")
    await type_in(ui, "Name", "Cy")
    await ui.tap("Save")
    assert list(party.open_game.players.values()) == ["Red", "Cy"]


async def test_play_again_seats_those_with_whom_the_game_ended(defence):
    party = await hosted(defence.begin())
    await play(party.open_game, JoinGame(name="Cy"), RenamePlayer(player=ADA, name="Di"))
    await play(party.open_game, SitOut(player=BO), defence.lose)
    await (await party.master()).tap("Play again")
    (listing,) = [each for each in party.data_folder.games() if each.id != party.open_game.id]
    again = await party.data_folder.game(listing.id)
    assert (list(again.players.values()), again.sitting_out) == (["Di", "Bo", "Cy"], (BO,))
    assert defence.purses(again.state) == [defence.each_of_three] * 3


@pytest.mark.parametrize(("recorded", "share"), [(True, 100 // 4), (False, 3 * 33 // 4)])
def test_play_again_divides_the_starting_points_afresh(recorded, share):
    towers = {"pistol": point_buy.tower("pistol=1")}
    at = point_buy.begin(towers, points=100, variant=Variant(players=("A", "B", "C")))
    if not recorded:
        at.game = at.game.replace(starting_points=None)
    again = at.definition.with_players_of(at.opening, at.play(JoinGame(name="D")).game)
    assert list(again.state.purses.values()) == [share] * 4


async def test_the_result_credits_each_holder_of_a_seat_with_their_own_kills(defence):
    party = await hosted(defence.begin())
    open_game = party.open_game
    await play(open_game, defence.buy, *defence.to_battle)
    await play(open_game, defence.hit(open_game.state), TakeOver(player=ADA, name="Cy"))
    ui = await party.master()
    await taps(ui, "Menu|Players")
    assert "1 kill" not in shown(ui)
    await play(open_game, defence.lose)
    on_screen = shown(await party.master())
    assert defence.adas_credit in on_screen
    assert "1 kill" not in on_screen.replace(defence.adas_credit, "").replace("with 1 kill", "")


@pytest.mark.parametrize(
    ("action", "seats"),
    [
        (JoinGame(name="Cy"), []),
        (RenamePlayer(player=ADA, name="Cy"), []),
        (TakeOver(player=ADA, name="Cy"), []),
        (SitOut(player=ADA), [ADA]),
        (ReturnToGame(player=ADA), [ADA]),
        (HandOver(player=ADA, to=BO), [ADA]),
    ],
)
async def test_a_phone_speaks_only_for_its_own_player(action, seats):
    open_game = (await hosted(duel(CO_OP))).open_game
    assert [seat for seat in (ADA, BO, DISPLAY) if not open_game.forbids(action, seat)] == seats


async def test_a_phone_sits_out_does_no_harm_and_returns(defence):
    party = await hosted(defence.begin().play(defence.buy))
    open_game = party.open_game
    phone = await party.seated(ADA)
    display = await party.seated(DISPLAY)
    await taps(phone, "Menu|Players")
    assert "Sit out: Bo" not in shown(phone) and "Add a player" not in shown(phone)
    await phone.tap("Sit out: Ada")
    await settled(phone, display)
    assert "You are sitting out" in shown(phone)
    assert "Sitting out: Ada" in shown(display)
    for action in (defence.buy, JoinGame(name="Cy"), HandOver(player=BO, to=ADA)):
        with pytest.raises(Refused):
            await open_game.play(action, actor=ADA, action_id="refused")
    await phone.tap("Return")
    await settled(phone, display)
    assert not open_game.sitting_out
    assert "sitting out" not in (shown(phone) + shown(display)).lower()


async def test_a_newcomers_seat_is_taken_at_once_and_lost_to_an_undo(defence):
    party = await hosted(defence.begin())
    guest = await party.guest()
    phone = await party.device(guest)
    await play(party.open_game, JoinGame(name="Cy"))
    await phone.tap("Cy")
    await settled(phone)
    assert party.open_game.players[party.guest_list.seat_of(guest)] == "Cy"
    await play(party.open_game, Undo(), JoinGame(name="Di"))
    await settled(phone)
    assert "Your seat is no longer in this game" in shown(phone)
    await phone.tap("Di")
    await settled(phone)
    assert party.open_game.players[party.guest_list.seat_of(guest)] == "Di"


async def test_an_allys_phone_shoots_with_the_tower_of_one_who_sits_out(defence):
    party = await hosted(defence.begin().play(defence.buy, *defence.to_battle))
    phone = await party.seated(BO)
    await play(party.open_game, SitOut(player=ADA))
    await phone.settle()
    await phone.click(next(b for b in phone.buttons() if b.parent.identifier == "hit-A-1"))
    assert party.open_game.state.players[ADA].kills == 1


async def test_what_a_player_marked_before_sitting_out_still_counts():
    at = duel(CO_OP, phase="enemy", lives=5)
    party = await hosted(at)
    phone = await party.seated(BO)
    await phone.tap("Got through, #1")
    assert party.open_game.marks.of(BO) != Marks()
    await play(party.open_game, SitOut(player=BO), do.EndEnemyTurn())
    assert party.open_game.state.lanes["lane-1"].lives == 4
