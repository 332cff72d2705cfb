"""Composing a campaign's evenings, with few simulated games. Their lives come from pretence."""

import pytest

from companion.analysis.tuning.box import Box
from companion.defence.campaign.standing import PlayedGame
from companion.engine.errors import BadInput
from companion.games.point_buy.content.scenario import Pack
from tests.support.collections import collection
from tests.support.heroes import DEFENCES, hero
from tests.support.point_buy import creep, tower
from tests.support.simulated_campaign import EVERYONE, WITHOUT_CY, SimulatedCampaign
from tests.support.tuning import Pretending, quick_search  # noqa: F401

BOX = Pack(
    name="Box",
    towers={"gun": tower("rifle", "Gun"), "lance": tower("sniper", "Lance")},
    creeps={
        "rat": creep("", "Rat"),
        "bear": creep("extra-health=2", "Bear"),
        "dragon": creep("extra-health=8", "Dragon"),
    },
)


async def composed(campaign, players=EVERYONE, lost=lambda scenario, luck: luck * 9):
    composer = campaign.composer(players)
    return composer, await composer.run(Pretending(lost))


def creeps_in(waves):
    return {key for wave in waves for key in wave}


def after_one_evening():
    """Return a campaign in which everybody has kept a Gun, with no evening composed for it."""
    campaign = SimulatedCampaign(BOX, evenings=3)
    game = campaign.game
    heroes = [hero(name, "gun", f"{name}'s Gun") for name in EVERYONE]
    scenario = game.tuning.prepared(game.scenario_type(name="First", heroes=heroes), EVERYONE)
    state = game.begin(BOX, scenario, EVERYONE, 1, True).state
    lost = state.replace(evening=campaign.standing.next, result="defeat")
    campaign.games.append(PlayedGame("game-1", 1, lost))
    return campaign


@pytest.mark.parametrize(
    "pack",
    [
        BOX,
        collection("point-buy", "small", 3),
        collection("four-phase", "roles", 1),
    ],
    ids=lambda pack: pack.name,
)
async def test_each_story_comes_true_and_the_boss_waits_for_the_very_last_wave(pack):
    campaign = SimulatedCampaign(pack, evenings=3, table=(36, 24))
    chapters = campaign.campaign.chapters
    waves = []
    for number, chapter in enumerate(chapters, 1):
        composer, tuned = await composed(campaign, WITHOUT_CY)
        assert chapter.star in tuned.scenario.waves[-1]
        assert len(tuned.scenario.waves) == composer.challenge.waves
        assert tuned.scenario.map.table == (36, 24)
        state = campaign.play(composer, tuned)
        assert state.evening.number == number and state.description.startswith(chapter.story)
        waves += tuned.scenario.waves
    assert chapters[-1].star not in creeps_in(waves[:-1])
    with pytest.raises(BadInput, match="This campaign is over"):
        campaign.composer(EVERYONE)


async def test_heroes_stand_for_those_who_came_and_wait_for_those_who_did_not():
    campaign = after_one_evening()
    composer, tuned = await composed(campaign, ("ada", "Di"))
    state = composer.opening(tuned.scenario, seed=1, app_dice=False).state
    assert [each.name for each in state.structures.values()] == ["Ada's Gun"]
    assert {each.player for each in state.heroes.waiting} == {"Bo", "Cy"}
    cheapest = min(profile.cost for profile in BOX.towers.values())
    assert min(state.purses.values()) >= cheapest


@pytest.mark.parametrize(("game", "cheapest"), [("point-buy", 20), ("four-phase", 15)])
def test_heroes_count_as_money_spent_but_leave_everyone_something_to_buy(game, cheapest):
    defence = DEFENCES[game]

    def box_with(*heroes):
        return Box(defence.game, defence.pack, defence.scenario(heroes, ("Ada", "Bo")))

    assert box_with().might == box_with(hero("Cy", "cannon")).might == 1
    mighty = box_with(hero("Ada", "cannon"))
    assert mighty.head_start == 2 * 45  # Bo is paid as much as Ada's is worth
    assert mighty.first_money == mighty.money_near(0) == 2 * cheapest
    assert mighty.might > 1


@pytest.mark.parametrize(
    ("live", "remark"),
    [
        (None, "The collection is gone."),
        (BOX.replace(towers={}), "The roster has no towers."),
        (BOX.without_profile("creeps", "bear"), "The story calls for “Bear”"),
        (BOX.with_profiles("creeps", {"bear": creep("", "Bear", models=0)}), "calls for “Bear”"),
    ],
)
async def test_a_collection_that_cannot_play_the_evening_gives_way_to_the_own_copy(live, remark):
    campaign = after_one_evening()
    campaign.pack = live
    composer, tuned = await composed(campaign)
    assert remark in composer.left_out and "that the campaign began with" in composer.left_out
    assert "bear" in tuned.scenario.waves[-1]


def test_a_campaign_whose_own_copy_lacks_a_creep_of_its_story_is_refused():
    campaign = SimulatedCampaign(BOX)
    campaign.campaign = campaign.campaign.replace(pack=BOX.without_profile("creeps", "dragon"))
    with pytest.raises(BadInput, match="This campaign is damaged"):
        campaign.composer(EVERYONE)


async def test_a_lost_creep_stays_away_and_a_lost_tower_comes_only_as_a_hero():
    campaign = after_one_evening()
    campaign.pack = BOX.without_profile("towers", "gun").without_profile("creeps", "rat")
    composer, tuned = await composed(campaign)
    state = composer.opening(tuned.scenario, seed=1, app_dice=True).state
    assert not composer.left_out and creeps_in(tuned.scenario.waves) == {"bear"}
    assert "gun" in {each.profile for each in state.structures.values()}
    assert "gun" not in state.plan.towers


async def test_a_new_creep_joins_in_unless_it_would_outdo_the_boss():
    campaign = SimulatedCampaign(BOX, evenings=3)
    gained = {"imp": creep("fast", "Imp"), "titan": creep("extra-health=20", "Titan")}
    campaign.pack = BOX.with_profiles("creeps", gained)
    _, tuned = await composed(campaign)
    assert creeps_in(tuned.scenario.waves) == {"rat", "imp"}


async def test_the_story_follows_a_star_that_has_been_renamed():
    campaign = SimulatedCampaign(BOX, evenings=3)
    campaign.pack = BOX.with_profiles("creeps", {"rat": creep("", "Vole")})
    told = campaign.campaign.chapters[0].story.replace("Rat", "Vole")
    assert campaign.composer(EVERYONE).evening.story == told
    assert campaign.standing.next.story != told


@pytest.mark.parametrize(("lives_lost", "word"), [(0, "easier"), (99, "harder")])
async def test_an_evening_that_misses_its_band_says_which_way(lives_lost, word):
    _, tuned = await composed(SimulatedCampaign(BOX), ("Ada",), lambda *_: lives_lost)
    assert tuned.scenario.difficulty is None
    assert "Normal (50% to 75% won)" in tuned.why_not and word in tuned.why_not


async def test_eight_can_play_and_no_evening_begins_while_one_is_in_play():
    campaign = SimulatedCampaign(BOX)
    composer, tuned = await composed(campaign, tuple("ABCDEFGH"))
    state = composer.opening(tuned.scenario, seed=1, app_dice=True).state
    campaign.games.append(PlayedGame("game", 1, state))
    assert campaign.standing.latest.players == tuple("ABCDEFGH")
    with pytest.raises(BadInput, match="Evening 1 is still being played"):
        campaign.composer(EVERYONE)


@pytest.mark.parametrize(
    ("players", "cause"),
    [((), "from 1 to 8"), (tuple("ABCDEFGHI"), "from 1 to 8"), (("Bo", "bo"), "the same name")],
)
def test_a_company_that_cannot_play_is_refused(players, cause):
    with pytest.raises(BadInput, match=cause):
        SimulatedCampaign(BOX).composer(players)
