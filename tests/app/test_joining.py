"""Seats and simultaneous taps, through real Flet sessions."""

import logging

import pytest

from companion.engine.errors import MOVED_ON
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.four_phase.rules.actions import CorrectCounter
from companion.games.point_buy.rules import actions as do
from companion.session.open_game import DISPLAY, GAME_MASTER, Forbidden, Redo, Undo
from companion.ui.workshop.collection_page import open_collection_menu
from tests.support.every_game import opening
from tests.support.host_and_guests import evening, part, settled, shown, together
from tests.support.point_buy import begin, fight
from tests.support.saved_games import play, start
from tests.support.sheet import cell

PLAYER = "player-1"


@pytest.fixture(autouse=True)
def no_errors(caplog):
    yield
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]


def battle(*creeps):
    return evening(fight(["machine-rifle", "machine-rifle"], creeps or [""] * 3).opening)


def names(ui):
    return [ui.name(button) for button in ui.buttons()]


async def test_inviting_seating_removing_and_closing():
    at = await battle()
    await at.guest_list.close()
    master = await at.master()
    await master.tap("Menu")
    await master.tap("Invite a device")
    await settled(master)
    assert at.guest_list.record.code in shown(master) and "None has joined" in shown(master)
    phone = await at.seated(None)
    other = await at.seated(None)
    await phone.tap("Defender")
    await settled(phone, other)
    assert "End turn" in shown(phone) and "Taken by Phone 1" in shown(other)
    await master.tap("Seat Phone 2")
    await master.tap("Display")
    await settled(master, other)
    assert "Defender turn" in shown(other) and names(other) == []
    await master.tap("Remove Phone 1")
    await master.tap("Remove it")
    await settled(master, phone)
    assert "has been removed" in shown(phone) and "Phone 1" not in shown(master)
    await master.tap("Close joining")
    await settled(master, other)
    assert "closed joining" in shown(other) and "Lives" not in shown(other)
    await master.tap("Open joining")
    await settled(master, other)
    assert "Lives" in shown(other) and "has been removed" in shown(phone)


@pytest.mark.parametrize("seat", [None, PLAYER, DISPLAY])
async def test_no_address_leads_a_guest_away_from_the_game(seat):
    at = await battle()
    secret = await start(at.data_folder, begin(), "Another game")
    guest = await at.guest(seat)
    ui = await at.device(guest)
    usual = shown(ui)
    others = (f"/game/{secret.id}", f"/display/{secret.id}")
    for route in ("/", "/settings", "/workshop", "/workshop/own", "/new/point-buy", *others):
        await ui.page.push_route(route)
        await settled(ui)
        assert (shown(ui), ui.page.route) == (usual, f"/game/{at.open_game.id}")
        assert shown(await at.device(guest, route)) == usual
    with pytest.raises(Forbidden):
        _ = ui.device.data_folder
    with pytest.raises(Forbidden):
        _ = ui.device.hosting


async def test_a_second_game_master_has_everything_until_the_seat_is_taken_away():
    at = await battle()
    guest = await at.guest(GAME_MASTER)
    ui = await at.device(guest, "/settings")
    light = ui.find("Light")
    before = at.data_folder.settings.preferences
    await ui.session.disconnect(600)  # asleep, it still holds the old buttons
    await at.guest_list.assign(guest, PLAYER)
    await together((ui, light))
    assert at.data_folder.settings.preferences == before
    await ui.reconnect()
    await settled(ui)
    assert "End turn" in shown(ui)


async def test_a_message_that_can_change_the_library_goes_with_the_seat():
    at = await battle()
    await at.data_folder.library.save(presets(GAMES)["township"].replace(name="Mine"), "mine")
    guest = await at.guest(GAME_MASTER)
    ui = await at.device(guest, "/workshop/mine")
    open_collection_menu(ui.device, "mine")
    ui.device.refresh()
    await ui.tap("Delete this collection")
    await settled(ui)
    assert "Undo delete" in names(ui)
    await at.guest_list.assign(guest, DISPLAY)
    await settled(ui)
    assert names(ui) == [] and "Mine" not in shown(ui)


async def test_an_invited_game_master_is_warned_before_shutting_itself_out():
    at = await battle()
    ui = await at.device(await at.guest(GAME_MASTER), f"/game/{at.open_game.id}")
    for name in ("Menu", "Invite a device", "Close joining"):
        await ui.tap(name)
        await settled(ui)
    assert at.guest_list.is_open and "Only the computer" in shown(ui)
    await ui.tap("Close it")
    await settled(ui)
    assert "closed joining" in shown(ui)


@pytest.mark.parametrize("change", ["removed", "closed", "display"])
async def test_a_button_kept_from_a_lost_seat_does_nothing(change):
    at = await battle()
    guest = await at.guest(PLAYER)
    ui = await at.device(guest)
    end_turn = part(ui, "primary")
    await ui.session.disconnect(600)
    if change == "display":
        await at.guest_list.assign(guest, DISPLAY)
    elif change == "removed":
        await at.guest_list.remove(guest)
    else:
        await at.guest_list.close()
    await together((ui, end_turn))
    assert at.open_game.journal.next_seq == 1


async def test_two_taps_on_end_turn_end_one_turn():
    at = await battle()
    master = await at.master()
    phone = await at.seated(PLAYER)
    late = part(phone, "primary")
    await together((master, part(master, "primary")), (phone, late))
    assert (at.open_game.state.turn, at.open_game.state.phase) == (2, "enemy")
    assert MOVED_ON in shown(phone) and MOVED_ON not in shown(master)
    phone.device.clear_message()
    with phone.behind():
        await play(at.open_game, do.FinishTurn())
        await together((phone, late))  # made in turn 2, and held up by the network
        assert at.open_game.state.turn == 3 and MOVED_ON in shown(phone)


async def aiming(at):
    """Return the game master's device and a player's, which shows the second tower's cells."""
    master = await at.master()
    phone = await at.seated(PLAYER)
    await cell(phone, "B", 1)
    return master, phone


async def test_two_shots_at_different_creeps_both_count():
    at = await battle()
    master, phone = await aiming(at)
    await together((master, part(master, "hit-A-1")), (phone, part(phone, "hit-B-2")))
    assert [creep.number for creep in at.open_game.state.creeps.values()] == [3]
    assert [step.actor for step in at.open_game.history()][:2] == [PLAYER, GAME_MASTER]


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_shot_at_a_creep_that_has_just_died_is_refused_and_not_spent(at_once):
    at = await battle()
    master, phone = await aiming(at)
    first = (master, part(master, "hit-A-1"))
    second = (phone, part(phone, "hit-B-1"))
    if at_once:
        await together(first, second)
    else:
        await together(first)
        await together(second)
    assert [len(tower.fired) for tower in at.open_game.state.towers_in_order()] == [1, 0]
    assert phone.device.message and not master.device.message


async def test_two_taps_on_undo_take_back_one_action():
    at = await battle()
    master, phone = await aiming(at)
    for number in (1, 2):
        await together((phone, part(phone, f"hit-B-{number}")))
    await together((master, master.find("Undo (Defender")), (phone, phone.find("Undo (Defender")))
    assert len(at.open_game.state.creeps) == 2 and MOVED_ON in shown(phone)


async def test_a_player_undoes_only_their_own_action_while_it_is_the_latest():
    at = await battle()
    master, phone = await aiming(at)
    await together((phone, part(phone, "hit-B-2")))
    await together((master, part(master, "hit-A-1")))
    assert "Undo (game master): Tower 1 hit #1" in shown(phone)
    assert not [name for name in names(phone) if name.startswith("Undo")]
    with pytest.raises(Forbidden, match="done by the game master"):
        await phone.device.screen.undo()  # as Ctrl+Z does
    await master.tap("Undo: Tower 1 hit #1")
    await settled(master)
    with pytest.raises(Forbidden, match="redo only your own"):
        await at.open_game.play(Redo(), actor=PLAYER, action_id="r")
    await phone.tap("Undo (Defender")
    await settled(phone)
    assert len(at.open_game.state.creeps) == 3


async def test_an_action_that_another_answered_is_the_game_masters_to_undo():
    at = await battle("explode", "")
    _, phone = await aiming(at)
    await together((phone, part(phone, "hit-B-1")))
    await play(at.open_game, do.ReportExplosion(caught=()))
    assert "Somebody else had a part" in at.open_game.forbids(Undo(), PLAYER)


async def test_a_device_that_was_away_catches_up_and_held_nobody_up():
    at = await battle()
    guest = await at.guest(PLAYER)
    phone = await at.device(guest)
    await phone.session.disconnect(600)
    await play(at.open_game, do.EndTurn(), do.EndEnemyTurn(), do.EndTurn())
    assert phone.page.controls == []  # a browser that is sent its old controls again can hang
    await phone.reconnect()
    await settled(phone)
    fresh = shown(await at.device(guest))  # which alone is offered the list of what is out
    assert shown(phone) == fresh.replace(
        "Resuming? Tap for “On the table”", "Nothing to do on the table."
    )
    assert "End turn" in shown(phone) and at.open_game.journal.next_seq == 4


async def test_guests_wait_while_their_game_is_deleted():
    at = await battle()
    phone = await at.seated(PLAYER)
    await at.data_folder.delete(at.open_game.id)
    await settled(phone)
    assert "Waiting for a game" in shown(phone)
    await at.data_folder.restore(at.open_game.id)
    await settled(phone)
    assert "End turn" in shown(phone)


async def test_looking_in_from_another_game_moves_nobody_until_asked():
    at = await battle()
    guest = await at.guest(DISPLAY)
    other = await start(at.data_folder, begin(), "Wednesday")
    display = await at.device(guest)
    master = await at.master(f"/game/{other.id}")
    with at.guest_list.connection(guest):
        await master.tap("Menu")
        await master.tap("Invite a device")
        assert "Tuesday" in shown(display)
        await master.tap("Bring them to this game")
        await settled(master, display)
    assert "Wednesday" in shown(display)


@pytest.mark.parametrize("closed", [False, True])
async def test_inviting_from_another_game_keeps_the_seats_of_guests_who_are_away(closed):
    at = await battle()
    guest = await at.guest(PLAYER)
    other = await start(at.data_folder, begin(), "Wednesday")
    if closed:
        await at.guest_list.close()
    master = await at.master(f"/game/{other.id}")
    await master.tap("Menu")
    await master.tap("Invite a device")
    assert (at.guest_list.game, at.guest_list.seat_of(guest)) == (at.open_game.id, PLAYER)
    assert "are at Tuesday" in shown(master) and "give up those seats" in shown(master)
    await master.tap("Bring them to this game")
    await settled(master)
    assert (at.guest_list.game, at.guest_list.seat_of(guest)) == (other.id, "")
    assert at.guest_list.is_open


async def test_a_closed_page_stops_listening():
    at = await battle()
    for seat in (None, PLAYER, DISPLAY, GAME_MASTER):
        ui = await at.seated(seat)
        await ui.close()
    assert (at.open_game.listeners, at.guest_list.listeners) == (set(), set())


@pytest.mark.parametrize(
    ("game", "correct"), [("point-buy", do.CorrectCounter), ("four-phase", CorrectCounter)]
)
async def test_at_the_end_only_the_game_master_is_offered_another_game(game, correct):
    at = await evening(opening(game), game)
    await play(at.open_game, correct(counter="lives", value=0))
    master = await at.master()
    phone = await at.seated(PLAYER)
    for offer in ("Play on", "New game", "go home"):
        assert offer in shown(master) and offer not in shown(phone)
