"""The list of campaigns, a new one and a campaign's page, through real Flet sessions."""

import flet as ft
import pytest

from companion.defence.campaign.hero_events import KeepHero
from companion.session.open_game import Undo
from companion.storage.campaigns import campaign_record
from tests.support.browser.drive import PHONE, TABLET, UPRIGHT
from tests.support.campaign_screens import (  # noqa: F401
    MARCH,
    after_one_evening,
    device,
    see,
    seeded_and_at_once,
    the_march,
    type_name,
)
from tests.support.controls import controls
from tests.support.forms import fields, taps
from tests.support.headless import words
from tests.support.host_and_guests import part, shown
from tests.support.hurried import double_tap, said
from tests.support.saved_games import play
from tests.support.stored_campaigns import BOX, add_campaign, begin_evening, opened, play_evening


def gold_button(ui):
    return ui.name(part(ui, "primary"))


@pytest.mark.parametrize("size", [PHONE, UPRIGHT, TABLET])
async def test_a_campaign_begins_in_three_taps_from_home(size):
    data_folder = await opened()
    ui = await device(data_folder, "/", size)
    await taps(ui, "Campaigns|New campaign|Begin the campaign")
    (campaign,) = data_folder.campaigns.readable()
    assert (campaign.collection, campaign.difficulty) == ("preset-greenskin-tide", "normal")
    assert len(campaign.chapters) == 4
    assert ui.page.route == f"/campaigns/{campaign.id}"
    assert campaign.name in shown(ui) and gold_button(ui) == "Begin evening 1"


async def test_every_choice_is_kept_as_a_draft_and_a_double_tap_makes_one_campaign():
    data_folder = await opened()
    ui = await device(data_folder, "/campaigns/new")
    await type_name(ui, "<b>{Winter}</b>")
    await taps(ui, "The Valley Road|6|Hard")
    ui = await device(data_folder, "/campaigns/new")
    assert fields(ui)["Name"].value == "<b>{Winter}</b>"
    await double_tap(ui, "Begin the campaign")
    (campaign,) = data_folder.campaigns.readable()
    assert (campaign.name, campaign.game) == ("<b>{Winter}</b>", "four-phase")
    assert (len(campaign.chapters), campaign.difficulty) == (6, "hard")


async def test_a_draft_keeps_the_name_that_was_suggested():
    data_folder = await opened()
    ui = await device(data_folder, "/campaigns/new")
    suggested = fields(ui)["Name"].value
    await ui.tap("Hard")
    for _ in range(3):
        ui = await device(data_folder, "/campaigns/new")
        assert fields(ui)["Name"].value == suggested


async def test_home_leads_from_a_finished_evening_to_its_campaign_while_that_is_there():
    data_folder, game = await after_one_evening()
    ui = await device(data_folder, "/")
    await ui.tap("The campaign")
    assert gold_button(ui) == "Begin evening 2"

    await ui.browse_to("/")
    await data_folder.campaigns.delete("march")
    await ui.tap("See the result")
    assert ui.page.route == f"/game/{game.id}"


async def test_a_blank_name_or_a_collection_with_no_creeps_is_refused_and_can_be_put_right():
    data_folder = await opened()
    await data_folder.library.save(BOX.replace(name="Only towers", creeps={}))
    key = await data_folder.library.save(BOX)
    ui = await device(data_folder, "/campaigns/new")
    await taps(ui, "Only towers|Begin the campaign")
    assert "creep" in said(ui)
    await type_name(ui, " ")
    await taps(ui, "Box|Begin the campaign")
    assert "name" in said(ui) and not data_folder.campaigns.saved()
    await type_name(ui, "Ours")
    await ui.tap("Begin the campaign")
    assert [campaign.collection for campaign in data_folder.campaigns.readable()] == [key]


async def test_the_list_parts_the_running_from_the_finished():
    data_folder = await the_march()
    for _ in range(3):
        await play_evening(data_folder, kills=0)
    await add_campaign(data_folder, "siege", "The Siege")
    await play_evening(data_folder, kills=0, key="siege")
    ui = await device(data_folder, "/campaigns")
    running, finished = shown(ui).split("Finished")
    assert "The Siege" in running and "Evening 2 of 3 is next" in running
    assert "The March" in finished and "Lost" in finished
    await begin_evening(data_folder, "siege")
    await see(ui, "Evening 2 of 3 is in play")
    await ui.tap("The Siege")
    assert gold_button(ui) == "Continue evening 2"


async def test_the_page_tells_the_story_so_far_and_spoils_nothing():
    data_folder, first = await after_one_evening()
    chapters = data_folder.campaigns.get("march").chapters
    ui = await device(data_folder)
    page = shown(ui)
    assert all(chapter.title in page for chapter in chapters)
    assert [chapter.story in page for chapter in chapters] == [True, True, False]
    # The March is Easy, so a defeat takes a wave off the usual five.
    assert "evening 2 has 4 waves instead of 5" in page and "Win, and you push on" in page
    # Her kills were corrections, which no tower is credited with.
    assert "Ann Rex Scout · 0 kills 2 kills 1 evening" in " ".join(page.split())
    assert gold_button(ui) == "Begin evening 2"
    played = part(ui, "evening-1")
    assert {"Defeat", "Played by Ann"} <= set(words(played))
    await ui.click(played)
    assert ui.page.route == f"/game/{first.id}"


async def test_the_page_follows_what_other_devices_do_and_then_stops_listening():
    data_folder, first = await after_one_evening()
    ui = await device(data_folder)
    (scout,) = first.state.towers.values()
    await play(first, KeepHero(player=scout.owner, tower=scout.id, name="Old Faithful"))
    await see(ui, "Old Faithful")
    await play(first, Undo(), Undo(), Undo())
    await see(ui, "Continue evening 1")
    await data_folder.delete(first.id)
    await see(ui, "Begin evening 1")
    await data_folder.restore(first.id)
    await see(ui, "Continue evening 1")
    await ui.close()
    assert not first.listeners


async def test_a_finished_campaign_has_its_ending():
    data_folder = await the_march()
    for _ in range(3):
        await play_evening(data_folder, kills=1)
    ui = await device(data_folder)
    assert "the campaign is lost" in shown(ui) and gold_button(ui) == "New campaign"
    await ui.browse_to(f"{MARCH}/evening")
    assert "the campaign is lost" in shown(ui) and "Who is here?" not in shown(ui)


async def test_a_campaign_is_renamed_and_deleted_with_undo():
    data_folder, first = await after_one_evening()
    ui = await device(data_folder)
    other = await device(data_folder)
    await ui.tap("Rename campaign")
    await type_name(ui, "The Retreat")
    await ui.tap("Save")
    await see(other, "The Retreat")
    await ui.tap("Delete campaign")
    await see(other, "This campaign has been deleted")
    assert ui.page.route == "/campaigns" and not data_folder.campaigns.saved()
    assert [listing.id for listing in data_folder.games()] == [first.id]
    await ui.tap("Undo delete")
    await see(ui, "Evening 2 of 3 is next")
    await see(other, "Begin evening 2")


async def test_an_unreadable_campaign_is_listed_with_its_problem_and_can_be_deleted():
    records = (await opened()).records
    await records.replace(campaign_record("torn"), b"torn")
    data_folder = await opened(records)
    ui = await device(data_folder, "/campaigns")
    assert "file is damaged" in shown(ui)
    await ui.tap("Delete Unreadable campaign")
    assert not data_folder.campaigns.saved()


@pytest.mark.parametrize("route", ["/campaigns/nothing", "/campaigns/nothing/evening"])
async def test_an_unknown_campaign_leads_home_and_says_why(route):
    ui = await device(await opened(), route)
    assert ui.page.route == "/" and "no such campaign" in said(ui)


async def test_an_open_menu_is_laid_out_again_when_the_window_narrows():
    def buttons_beside_the_log():
        rows = controls(ui.page.controls[0], ft.Row)
        return next(len(row.controls) for row in rows if {"On the table", "Log"} <= set(words(row)))

    data_folder, game = await after_one_evening()
    ui = await device(data_folder, f"/game/{game.id}", TABLET)
    await ui.tap("Menu")
    assert buttons_beside_the_log() == 3
    ui.session.apply_page_patch({"width": PHONE[0], "height": PHONE[1]})
    await ui.session.dispatch_event(ui.page._i, "resize", {"width": PHONE[0], "height": PHONE[1]})
    await ui.settle()
    assert buttons_beside_the_log() == 2
