"""Beginning a campaign's evening and playing it, through real Flet sessions."""

import pytest

from companion.analysis.tuning.box import Box
from companion.defence.campaign.hero_events import KeepHero
from companion.games.point_buy.rules import actions as do
from companion.session.campaigns import standing_of
from companion.session.open_game import DISPLAY, Undo
from companion.ui.hosting import NO_SEAT
from companion.ui.workshop.collections import collections
from tests.support.browser.drive import TABLET
from tests.support.campaign_screens import (  # noqa: F401
    MARCH,
    HeldBack,
    add_player,
    after_one_evening,
    compose,
    device,
    lose,
    see,
    seeded_and_at_once,
    start,
    the_march,
    until,
)
from tests.support.flaky_records import FlakyRecords
from tests.support.forms import taps
from tests.support.host_and_guests import Evening, party_of, settled, shown, together
from tests.support.hurried import double_tap, said
from tests.support.saved_games import play
from tests.support.shoebox import stocked
from tests.support.stored_campaigns import BOX, GAME, opened
from tests.support.tuning import quick_search  # noqa: F401

NEXT_EVENING = f"{MARCH}/evening"


def names_of(ui):
    return [ui.name(button) for button in ui.buttons()]


def evenings_begun(data_folder):
    return sorted(listing.evening for listing in data_folder.games())


async def test_an_evening_is_made_for_who_is_here_and_begins_with_its_story():
    data_folder, _ = await after_one_evening()
    story = data_folder.campaigns.get("march").chapters[1].story
    ui = await device(data_folder)
    await ui.tap("Begin evening 2")
    assert "Who is here?" in shown(ui) and "Rex" in shown(ui)
    await add_player(ui, "Bob")
    await taps(ui, '36" × 24"|The app rolls')
    await compose(ui)
    for words in (story, "fresh simulated games", "minute", '36" × 24"', "What you need", "Rex"):
        assert words in shown(ui)

    game = await start(ui)
    assert list(game.players.values()) == ["Ann", "Bob"]
    assert (game.state.evening.number, game.state.evening.after) == (2, "defeat")
    assert (game.state.map.table, game.state.app_dice) == ((36, 24), True)
    assert [tower.profile for tower in game.state.towers.values()] == ["scout"]
    assert ui.device.dialogs[-1].title == "Evening 2 of 3" and story in shown(ui)
    assert "Equal terms" in shown(ui).partition("Evening 2 of 3")[2]  # Bob has no hero
    await ui.tap("To the table")
    await ui.reconnect()
    assert not ui.device.dialogs
    await ui.tap("Menu")
    assert "Evening 2 of 3" in shown(ui) and story in shown(ui)


@pytest.mark.parametrize(("choice", "app_dice"), [("", True), ("We roll real dice", False)])
async def test_the_dice_are_as_last_time_unless_they_are_changed(choice, app_dice):
    data_folder, first = await after_one_evening()
    assert first.state.app_dice and not data_folder.settings.preferences.app_dice
    ui = await device(data_folder, NEXT_EVENING)
    if choice:
        await ui.tap(choice)
    await compose(ui)
    assert (await start(ui)).state.app_dice == app_dice


async def test_a_four_phase_evening_can_be_begun_once_somebody_is_here():
    data_folder = await opened()
    ui = await device(data_folder, "/campaigns/new", TABLET)
    await taps(ui, "The Valley Road|Begin the campaign|Begin evening 1")
    assert "Compose the evening" not in names_of(ui)
    await add_player(ui, "Cy")
    await compose(ui)
    game = await start(ui)
    assert (game.definition.id, list(game.players.values())) == ("four-phase", ["Cy"])


async def test_a_campaign_is_played_with_my_miniatures():
    data_folder = (await stocked()).device.data_folder
    ui = await device(data_folder, "/campaigns/new", TABLET)
    await taps(ui, "My miniatures Point-Buy|Begin the campaign|Begin evening 1")
    await add_player(ui, "Cy")
    await compose(ui)
    assert "Orc" in shown(ui) and "Elf" in shown(ui)


async def test_a_ninth_player_is_refused():
    data_folder = await the_march()
    for letter in "ABCDEFGHI":
        await data_folder.settings.remember_name(f"Mx {letter}")
    ui = await device(data_folder, NEXT_EVENING)
    for letter in "ABCDEFGHI":
        await ui.tap(f"Mx {letter}")
    assert "at most 8 players" in said(ui)
    assert not ui.find("Mx I").parent.selected


@pytest.mark.parametrize("way_out", ["Cancel", "Back"])
async def test_composing_stops_when_it_is_not_wanted(way_out):
    data_folder, _ = await after_one_evening()
    forecaster = HeldBack()
    ui = await device(data_folder, NEXT_EVENING, forecaster=forecaster)
    await ui.tap("Compose the evening")
    await until(lambda: forecaster.waiting)
    assert "Played" in shown(ui)
    await ui.tap(way_out)
    await until(lambda: not forecaster.waiting)
    assert ("Who is here?" in shown(ui)) == (way_out == "Cancel")
    assert evenings_begun(data_folder) == [1]


async def test_composing_outlasts_a_reload_and_a_resize_and_a_double_tap_begins_one_game():
    data_folder, _ = await after_one_evening()
    forecaster = HeldBack()
    ui = await device(data_folder, NEXT_EVENING, forecaster=forecaster)
    await ui.tap("Compose the evening")
    await until(lambda: forecaster.waiting)
    await ui.reconnect()
    ui.session.apply_page_patch({"width": TABLET[0], "height": TABLET[1]})
    ui.device.refresh()
    forecaster.go.set()
    await see(ui, "Start game")
    await double_tap(ui, "Start game")
    await until(lambda: ui.device.in_play)
    assert evenings_begun(data_folder) == [1, 2]


async def test_two_tabs_get_the_same_game_and_begin_it_once():
    data_folder, _ = await after_one_evening(FlakyRecords())
    tabs = [await device(data_folder, NEXT_EVENING) for _ in range(2)]
    for ui in tabs:
        await compose(ui)
    assert shown(tabs[0]) == shown(tabs[1])
    await together(*((ui, ui.find("Start game")) for ui in tabs))
    await until(lambda: tabs[0].device.in_play)
    await see(tabs[1], "Evening 2 has begun")
    assert evenings_begun(data_folder) == [1, 2]
    await tabs[1].tap("Continue evening 2")
    assert tabs[1].page.route == tabs[0].page.route


async def test_a_result_undone_while_composing_stops_it():
    data_folder, first = await after_one_evening()
    forecaster = HeldBack()
    ui = await device(data_folder, NEXT_EVENING, forecaster=forecaster)
    await ui.tap("Compose the evening")
    await until(lambda: forecaster.waiting)
    await play(first, Undo(), Undo())
    await see(ui, "Continue evening 1")
    await until(lambda: not forecaster.waiting)


async def test_a_change_that_the_screen_has_not_heard_of_is_caught_at_the_start():
    data_folder, first = await after_one_evening()
    ui = await device(data_folder, NEXT_EVENING)
    await compose(ui)
    ui.device.connected = False  # it is not refreshed
    (scout,) = first.state.towers.values()
    await play(first, KeepHero(player=scout.owner, tower=scout.id, name="Old Faithful"))
    ui.device.connected = True
    await ui.tap("Start game")
    assert "must be composed again" in said(ui) and "Old Faithful" in shown(ui)
    assert evenings_begun(data_folder) == [1]


async def test_an_evening_that_could_not_be_saved_can_be_started_again():
    records = FlakyRecords()
    data_folder, _ = await after_one_evening(records)
    ui = await device(data_folder, NEXT_EVENING)
    await compose(ui)
    records.failures = 1000
    await ui.tap("Start game")
    assert said(ui) and evenings_begun(data_folder) == [1]
    records.failures = 0
    await start(ui)
    assert evenings_begun(data_folder) == [1, 2]


async def test_an_evening_is_composed_though_its_collection_has_been_deleted():
    data_folder, _ = await after_one_evening()
    await data_folder.library.delete(data_folder.campaigns.get("march").collection)
    ui = await device(data_folder, NEXT_EVENING)
    await compose(ui)
    assert "The collection is gone" in shown(ui)


async def test_a_result_leads_back_to_its_campaign():
    data_folder, first = await after_one_evening()
    ui = await device(data_folder, f"/game/{first.id}")
    assert not {"Play again", "New game"} & set(names_of(ui))
    await ui.tap("Back to the campaign")
    assert ui.page.route == MARCH


async def test_a_game_whose_campaign_has_gone_is_played_again_as_no_evening():
    data_folder, first = await after_one_evening()
    await data_folder.campaigns.delete("march")
    ui = await device(data_folder, f"/game/{first.id}")
    assert "Finish, and go home" in names_of(ui)
    await ui.tap("Play again")
    await data_folder.campaigns.restore("march")
    assert evenings_begun(data_folder) == [0, 1]
    assert (await standing_of(data_folder, "march")).latest.game == first.id


async def test_a_hardened_game_says_so_without_its_campaign_and_when_played_again(monkeypatch):
    monkeypatch.setattr(Box, "might", 10)  # as if Rex were worth ten defences
    data_folder, _ = await after_one_evening()
    campaign = data_folder.campaigns.get("march")
    ui = await device(data_folder, NEXT_EVENING)
    await compose(ui)
    before_the_start = shown(ui)
    game = await start(ui)
    health = game.state.roster.creeps["rat"].health
    house_rule = f"Every creep has {health}× its health"  # a Rat has 1
    assert house_rule in before_the_start and house_rule in shown(ui)
    assert data_folder.campaigns.get("march") == campaign
    assert collections(ui.device)[campaign.collection].creeps == BOX.creeps

    await lose(game)
    await data_folder.campaigns.delete("march")
    ui = await device(data_folder, f"/game/{game.id}")
    await ui.tap("Menu")
    assert house_rule in shown(ui)

    ui = await device(data_folder, f"/game/{game.id}")
    await taps(ui, "Play again|Menu")
    again = await data_folder.game(ui.page.route.removeprefix("/game/"))
    assert again is not game and again.state.roster.creeps["rat"].health == health
    assert house_rule in shown(ui)


async def hosted_second_evening():
    """Return the host's device, and an `Evening` at which Ann and Bob have lost the second game."""
    data_folder, _ = await after_one_evening()
    guest_list = await party_of(data_folder)
    players = ("Ann", "Bob")
    scenario = GAME.tuning.prepared(GAME.scenario_type(name="Second"), players)
    opening = GAME.begin(BOX, scenario, players, 1, True)
    state = opening.state.replace(evening=(await standing_of(data_folder, "march")).next)
    second = await data_folder.start(GAME.id, "Second", opening._replace(state=state))
    await guest_list.open(second.id)
    await lose(second)
    host = await device(data_folder, f"/game/{second.id}", hosting=guest_list)
    return host, Evening(data_folder, second, guest_list)


async def test_phones_follow_their_players_to_the_next_evening_and_never_take_another_seat():
    host, at = await hosted_second_evening()
    anns_seat, bobs_seat = at.open_game.players
    ann, bob, display = [await at.seated(seat) for seat in (anns_seat, bobs_seat, DISPLAY)]
    await taps(host, "Back to the campaign|Begin evening 3|Ann")
    await compose(host)
    third = await start(host)
    await settled(host, ann, bob, display)

    assert third.players == {anns_seat: "Bob"}  # the first seat, which was Ann's
    assert (bob.device.actor, ann.device.actor) == (anns_seat, NO_SEAT)
    assert "Choose your seat" in shown(ann)
    story = third.state.evening.story
    for ui in (bob, display):
        assert story in shown(ui) and "Evening 3 of 3" in shown(ui)
    await play(third, do.AddTower(profile="scout"))
    await settled(bob, display)
    assert story not in shown(bob) and story not in shown(display)
    await taps(bob, "Menu|Honours")
    assert "Rex" in shown(bob)


async def test_inviting_from_another_evening_says_that_players_keep_their_seats():
    host, at = await hosted_second_evening()
    anns_seat, _ = at.open_game.players
    ann = await at.guest(anns_seat)
    await taps(host, "Back to the campaign|Evening 1|Menu|Invite a device")
    assert "each player who is in this evening keeps their seat" in shown(host)
    await host.tap("Bring them to this game")
    first = await at.data_folder.game(at.guest_list.game)
    assert (first.state.evening.number, first.players[at.guest_list.seat_of(ann)]) == (1, "Ann")


async def test_an_evening_neither_opens_joining_nor_takes_guests_from_another_game():
    host, at = await hosted_second_evening()
    await at.guest_list.close()
    await taps(host, "Back to the campaign|Begin evening 3")
    await compose(host)
    third = await start(host)
    assert (at.guest_list.game, at.guest_list.is_open) == (third.id, False)

    await at.data_folder.delete(third.id)
    elsewhere = at.open_game.opening._replace(state=at.open_game.state.replace(evening=None))
    other_game = await at.data_folder.start("point-buy", "Elsewhere", elsewhere)
    await at.guest_list.open(other_game.id)
    host = await device(at.data_folder, NEXT_EVENING, hosting=at.guest_list)
    await compose(host)
    await start(host)
    assert at.guest_list.game == other_game.id
