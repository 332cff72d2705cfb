"""A campaign's story: who comes when, and what is said of them."""

import pytest

from companion.analysis.campaigns import new_campaign
from companion.engine.errors import BadInput
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content.scenario import Pack
from tests.support.collections import SIZES, collection
from tests.support.point_buy import creep, tower

PRESETS = [pack for pack in presets(GAMES).values() if pack.game in ("point-buy", "four-phase")]


def campaign_of(pack, evenings=4, seed=1, name="Month"):
    asked = {"evenings": evenings, "difficulty": "normal", "seed": seed}
    return new_campaign(GAMES[pack.game], pack, id="id", name=name, collection="box", **asked)


def box(weapon="sniper", **creeps):
    return Pack(name="Box", towers={"gun": tower(weapon, "Gun")}, creeps=creeps)


def every_kind_of_collection():
    yield from PRESETS
    for game in ("point-buy", "four-phase"):
        for size in SIZES:
            yield from (collection(game, size, seed) for seed in range(3))


def test_every_collection_tells_a_story_that_names_each_star_and_never_repeats_itself():
    for index, pack in enumerate(every_kind_of_collection()):
        evenings = 3 + index % 4
        chapters = campaign_of(pack, evenings, seed=index).chapters
        creeps = pack.of(GAMES[pack.game].scenario_type.wave_kind)
        assert len({chapter.title for chapter in chapters}) == evenings
        assert len({chapter.story for chapter in chapters}) == evenings
        brought_in = []
        for chapter in chapters:
            brought_in += chapter.foes
            assert chapter.star in brought_in
            assert f"“{creeps[chapter.star].name}”" in chapter.story
        assert len(set(brought_in)) == len(brought_in)


@pytest.mark.parametrize(
    ("key", "boss"),
    [("greenskin-tide", "warboss"), ("hive-breach", "queen"), ("valley-road", "dragon")],
)
def test_each_evening_brings_a_new_star_and_the_boss_comes_last(key, boss):
    *earlier, last = campaign_of(presets(GAMES)[key], evenings=6).chapters
    assert (last.star, last.foes) == (boss, (boss,))
    assert all(chapter.star in chapter.foes for chapter in earlier)


def test_a_story_follows_from_its_seed():
    pack = presets(GAMES)["valley-road"]
    stories = [campaign_of(pack, seed=seed).chapters for seed in range(6)]
    assert len(set(stories)) == 6
    assert len({tuple(chapter.star for chapter in story) for story in stories}) > 1
    assert stories[2] == campaign_of(pack, seed=2).chapters


def test_a_single_creep_fills_six_evenings_and_is_never_said_to_have_been_held_back():
    for seed in range(5):
        chapters = campaign_of(box(rat=creep("", "Rat")), 6, seed).chapters
        assert [chapter.foes for chapter in chapters] == [("rat",), (), (), (), (), ()]
        assert "too well" in chapters[-1].story or "One score" in chapters[-1].story


def test_a_boss_that_is_most_of_the_box_is_not_kept_back():
    pack = box(rat=creep("", "Rat", models=1), ogre=creep("extra-health=3", "Ogre", models=6))
    assert campaign_of(pack).chapters[0].foes == ("rat", "ogre")


def test_a_creep_that_no_tower_can_hurt_has_no_part():
    pack = box("pistol", rat=creep("", "Rat"), knight=creep("armour", "Knight"))
    assert {chapter.star for chapter in campaign_of(pack).chapters} == {"rat"}


@pytest.mark.parametrize("name", ["The Wolves", "{0} {} %s <b>", "W" * 80])
def test_a_name_is_told_as_it_was_written(name):
    for chapter in campaign_of(box(rat=creep("", name)), 6).chapters:
        assert f"“{name}”" in chapter.story


@pytest.mark.parametrize(
    ("pack", "asked", "cause"),
    [
        (box(), {}, "no creeps"),
        (box(rat=creep(models=0)), {}, "No creep in the roster has a miniature"),
        (box("pistol", knight=creep("armour", "Knight")), {}, "No tower can hurt the Knight"),
        (box(rat=creep()), {"evenings": 2}, "from 3 to 6 evenings"),
        (box(rat=creep()), {"evenings": 7}, "from 3 to 6 evenings"),
        (box(rat=creep()), {"name": " "}, "cannot be empty"),
    ],
)
def test_what_makes_no_campaign_is_refused_with_the_cause(pack, asked, cause):
    with pytest.raises(BadInput, match=cause):
        campaign_of(pack, **asked)
