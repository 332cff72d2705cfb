"""Deleting what a campaign uses says so first, and a deleted campaign waits in the bin."""

import pytest

from companion.engine.library.reach import Subject
from tests.support.browser.drive import PHONE
from tests.support.forms import at, shown, taps
from tests.support.headless import Headless
from tests.support.shoebox import POINT_BUY, packs, stocked
from tests.support.stored_campaigns import BOX, add_campaign, opened, play_evening, progress


async def two_evenings_in(route):
    """Show a route, with a campaign whose first two evenings had 1 and 2 kills."""
    data_folder = await opened()
    await data_folder.library.save(BOX, "box")
    await add_campaign(data_folder)
    await play_evening(data_folder, kills=1)
    await play_evening(data_folder, kills=2)
    return await Headless().open(data_folder, route, PHONE)


def says(ui, words):
    return any(words in line for line in shown(ui) if line)


@pytest.mark.parametrize(
    "number, warning, then",
    [
        (1, "will pass over that evening", (["deleted", "lost", "to come"], 1, 2)),
        (2, "will be played again", (["lost", "to come", "to come"], 1, 1)),
    ],
)
async def test_deleting_an_evening_says_first_what_will_happen(number, warning, then):
    ui = await two_evenings_in("/")
    data_folder = ui.device.data_folder
    assert says(ui, f"Evening {number} of The March")
    await ui.tap(f"Delete Night {number}")
    assert says(ui, f"Night {number} is evening {number} of the campaign The March.")
    assert says(ui, warning)
    assert len(data_folder.games()) == 2
    await ui.tap("Delete anyway")
    assert await progress(data_folder) == then
    await ui.tap("Undo delete")
    assert await progress(data_folder) == (["lost", "lost", "to come"], 2, 3)


async def test_the_games_of_a_deleted_campaign_are_ordinary_games():
    ui = await two_evenings_in("/")
    await ui.device.data_folder.campaigns.delete("march")
    await ui.settle()
    await ui.tap("Delete Night 1")
    assert not says(ui, "of The March")
    (game,) = ui.device.data_folder.games()
    await ui.browse_to(f"/game/{game.id}")
    assert says(ui, "Rex")


async def test_the_bin_restores_a_campaign_and_counts_it_when_it_is_emptied():
    ui = await two_evenings_in("/")
    data_folder = ui.device.data_folder
    await add_campaign(data_folder, "siege", "The Siege")
    for key in ("march", "siege"):
        await data_folder.campaigns.delete(key)
    await data_folder.delete(*(game.id for game in data_folder.games()))
    await ui.browse_to("/bin")
    await taps(ui, "Restore The March|Empty the bin")
    assert says(ui, "1 campaign and 2 games will be gone for good")
    assert says(ui, "will never count again in The March")
    await ui.tap("Delete for good")
    assert says(ui, "The bin is empty")
    assert [campaign.id for campaign in data_folder.campaigns.readable()] == ["march"]
    assert not await data_folder.records.sizes("bin")


async def test_deleting_its_collection_names_the_campaign_first():
    ui = await two_evenings_in("/workshop/box")
    await taps(ui, "Import, export and more|Delete this collection")
    assert says(ui, "In the campaign The March")
    assert "box" in packs(ui)
    await ui.tap("Delete anyway")
    assert "box" not in packs(ui)
    await play_evening(ui.device.data_folder, kills=4)
    assert await progress(ui.device.data_folder) == (["lost", "lost", "lost"], 3, 7)


@pytest.mark.parametrize(
    "kind, key, sentences",
    [
        ("towers", "scout", ["go on without Scout", "Rex, the hero of Ann, stays as it is."]),
        ("towers", "sniper", ["go on without Sniper"]),
        ("creeps", "ogre", ["Its story calls for Ogre"]),
    ],
)
async def test_deleting_a_profile_names_the_campaign_and_any_hero(kind, key, sentences):
    ui = await two_evenings_in("/workshop/box")
    if kind == "creeps":
        await ui.tap("Creeps")
    await ui.tap(f"Copy or delete {BOX.of(kind)[key].name}")
    assert all(says(ui, sentence) for sentence in sentences)
    assert says(ui, "Rex") == (key == "scout")


async def test_the_story_does_not_call_for_the_star_of_an_evening_that_has_been_played():
    ui = await two_evenings_in("/workshop/box")
    await taps(ui, "Creeps|Copy or delete Rat")
    assert says(ui, "go on without Rat")
    assert not says(ui, "Its story calls for")


async def test_a_campaign_with_no_evening_to_come_is_said_to_stay_as_it_is():
    ui = await two_evenings_in("/workshop/box")
    await play_evening(ui.device.data_folder, kills=1)
    await taps(ui, "Import, export and more|Delete this collection")
    assert says(ui, "It drew on Box, but has no evening to come, and stays as it is.")
    assert not says(ui, "will play")


async def test_deleting_one_of_my_miniatures_names_the_campaign_first():
    ui = await stocked()
    await add_campaign(ui.device.data_folder, pack=packs(ui)[POINT_BUY], collection=POINT_BUY)
    await taps(ui, "Ogre|Delete")
    assert says(ui, "In the campaign The March")
    assert says(ui, "Its story calls for Ogre")


async def test_an_undo_that_takes_away_its_collection_names_the_campaign_first():
    ui = await at("/workshop")
    data_folder = ui.device.data_folder
    library = data_folder.library
    await library.apply(
        library.saving({"box": BOX}, "Imported Box.", Subject("box"), undoable=True)
    )
    await add_campaign(data_folder)
    await ui.settle()
    await taps(ui, "Recent changes|Undo: Imported Box")
    assert says(ui, "In the campaign The March")
    assert "box" in packs(ui)
    await ui.tap("Undo anyway")
    assert "box" not in packs(ui)
