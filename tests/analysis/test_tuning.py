"""Making a scenario to measure: its promises, and cases whose answer is known on paper."""

from math import ceil

import pytest

from companion.analysis.forecast import BANDS
from companion.analysis.tuning import CONFIRMATION, Tuner, Wish
from companion.analysis.tuning.aims import figures_of
from companion.defence.forecasting import Trial
from companion.defence.maps.layouts import layouts
from companion.defence.maps.rolling import roll_map
from companion.defence.maps.shape import Shape
from companion.defence.ratings import rating_line
from companion.engine.errors import BadInput
from companion.engine.numbering import seating
from companion.games import GAMES
from companion.games.four_phase.content import scenario as four
from companion.games.point_buy.content.scenario import HouseRules, Pack, Scenario
from tests.support import four_phase
from tests.support.collections import collection
from tests.support.point_buy import creep, tower
from tests.support.tuning import Pretending, quick_search  # noqa: F401

OGRE = creep("armour", "Ogre")


def tuner(pack, *wish, **more):
    return Tuner(GAMES[pack.game], pack, Wish(*wish, **more))


def box(*creeps, options="rifle", models=None):
    """Return a pack of these creeps and one tower, of which `models` are owned."""
    towers = {"t": tower(options, models=models)}
    return Pack(name="Box", towers=towers, creeps={c.name.lower(): c for c in creeps})


CURVES = {
    "a few lives": lambda scenario, luck: luck * 9,
    "many lives": lambda scenario, luck: 4 + luck * 15,
    "mostly none": lambda scenario, luck: 12 * luck**2,
}


@pytest.mark.parametrize("difficulty", BANDS)
@pytest.mark.parametrize("curve", CURVES)
async def test_the_lives_put_the_game_in_its_band_and_fresh_games_confirm_it(curve, difficulty):
    runner = Pretending(CURVES[curve])
    tuned = await tuner(box(creep("", "Goblin")), difficulty).run(runner)
    scenario = tuned.scenario
    (least, most) = BANDS[difficulty]
    truth = sum(CURVES[curve](scenario, n / 1000) < scenario.lives for n in range(1000)) / 1000
    assert least <= truth <= most and scenario.difficulty == difficulty and not tuned.why_not
    others = {seed for job in runner.jobs if job.seed != tuned.job.seed for seed in job.seeds()}
    assert others and not others & set(tuned.job.seeds())
    assert [job.seed for job in runner.jobs].count(tuned.job.seed) == 1


def test_a_game_with_lives_to_spare_shows_how_it_would_end_with_fewer():
    # Three waves, of which the third is late. The games lose 0+0+1, 2+0+0, 1+0+3 and 0+0+0 lives.
    lives = [(9, 9, 9, 8), (9, 7, 7, 7), (9, 8, 8, 5), (9, 9, 9, 9)]
    trials = [Trial(won=True, lives=left, turns=10, lone_turns=2) for left in lives]
    figures = figures_of(trials, waves=3, lives=2)
    # With two lives the second is lost early and the third late. They cost 1, 2, 2 and 0 lives.
    assert figures == (2, 0.5, 0.5, pytest.approx(2 / 5), 0.2, 10)


@pytest.mark.parametrize(
    ("lost", "why"),
    [
        (0, "the towers stop your 3 creeps even with one life"),
        (99, "your 2 towers cannot stop the Goblin"),
    ],
)
async def test_a_band_out_of_reach_is_explained_and_left_unrated(lost, why):
    pack = box(creep("", "Goblin", models=3), models=2)
    tuned = await tuner(pack).run(Pretending(lambda *_: lost))
    assert why in tuned.why_not and tuned.scenario.difficulty is None


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda trial: {}, ""),
        (lambda trial: {"lives": trial.lives[:1] + trial.lives[-1:] * 6}, "little climax"),
        (lambda trial: {"turns": 10, "lone_turns": 4}, "40% of the turns have one creep at most"),
        (lambda trial: {"turns": 60}, "slow, at about 60 turns"),
    ],
)
async def test_any_other_target_that_is_missed_is_told_with_what_would_help(change, said):
    async def runner(job, report):
        pretending = Pretending(CURVES["a few lives"])
        await pretending(job, lambda trial: report(trial.replace(**change(trial))))

    tuned = await tuner(box(creep("", "Goblin", models=3))).run(runner)
    assert tuned.scenario.difficulty == "normal" and said in tuned.shortcomings
    assert tuned.shortcomings.endswith("would help.") if said else not tuned.shortcomings


async def test_waves_that_are_moved_apart_for_want_of_miniatures_are_told():
    monsters = {"wolf": four_phase.monster("Wolf", move=12, models=1)}
    pack = four.Pack(name="Box", monsters=monsters, towers={"bow": four_phase.tower()})
    tuned = await tuner(pack).run(Pretending(CURVES["a few lives"]))
    turns = ceil(tuned.scenario.map.route_inches / 12)
    assert tuned.scenario.rules.interval == turns
    assert f"waves {turns} turns apart" in tuned.shortcomings


async def test_a_win_rate_that_is_confirmed_at_the_edge_of_its_band_gets_another_life():
    async def runner(job, report):
        # The first games flatter it: 5 lives seem to win 58%, but win 51%, and 6 win 61%.
        worst = 8.6 if job.games < CONFIRMATION else 9.9
        for number in range(job.games):
            lives = job.scenario.lives
            left = max(0, lives - int(worst * number / job.games))
            report(Trial(won=left > 0, lives=(lives,) * 6 + (left,), turns=1))

    tuned = await tuner(box(creep("", "Goblin"))).run(runner)
    assert tuned.scenario.lives == 6


async def test_what_no_tower_can_hurt_is_left_out_with_whatever_brings_it():
    cart = creep("", "Cart", transport={"units": ["ogre"]})
    pack = box(creep("", "Goblin"), OGRE, cart)
    unowned = tower("rifle armour-piercing", "Lancer", models=0)
    search = tuner(pack.replace(towers={**pack.towers, "lancer": unowned}))
    assert search.left_out == "No tower can hurt the Ogre, so the waves leave out Ogre and Cart."
    scenario = (await search.run(Pretending(CURVES["a few lives"]))).scenario
    assert {key for wave in scenario.waves for key in wave} == {"goblin"}
    assert not tuner(box(OGRE, options="rifle poison")).left_out


@pytest.mark.parametrize(
    ("pack", "why"),
    [
        (box(OGRE), "No tower can hurt the Ogre, so no game can be won"),
        (box(OGRE, options="income"), "has a weapon"),
        (box(OGRE, models=0), "No tower in the roster has a miniature"),
        (box(), "no creeps"),
        (four.Pack(name="Box", monsters={"m": four_phase.monster()}), "no towers"),
    ],
)
def test_what_cannot_be_played_is_refused_at_once(pack, why):
    with pytest.raises(BadInput, match=why):
        tuner(pack)


async def test_players_share_the_money():
    runner = Pretending(CURVES["a few lives"])
    wish = {"players": ("Ada", "Bo")}
    shared = await tuner(box(creep("", "Goblin", models=4)), **wish).run(runner)
    assert shared.scenario.variant.players == ("Ada", "Bo")
    pack = collection("four-phase", "roles", 1)
    alone = await tuner(pack).run(runner)
    both = await tuner(pack, **wish).run(runner)
    assert both.job.course.players == 2 and both.scenario.gold < alone.scenario.gold
    assert seating(("Player 2",), 3) == ("Player 2", "Player 3", "Player 4")


async def test_house_rules_are_kept_but_creeps_enter_in_groups():
    rules = HouseRules(income="wave", statuses="damage")
    search = Tuner(GAMES["point-buy"], box(creep("", "Goblin")), Wish(), rules)
    tuned = await search.run(Pretending(CURVES["a few lives"]))
    assert tuned.scenario.rules == rules.replace(entry="groups")


async def test_a_base_gives_its_towers_creeps_and_variant():
    pack = box(creep("", "Goblin"), creep("fast", "Wolf"))
    pack = pack.replace(towers={**pack.towers, "gun": tower("sniper", "Gun")})
    base = Scenario(name="Raid", towers=["gun"], creeps=["wolf"], variant={"goal": "flags"})
    search = Tuner(GAMES["point-buy"], pack, Wish(), base=base)
    made = (await search.run(Pretending(CURVES["a few lives"]))).scenario
    assert (made.name, made.towers, made.variant) == ("Raid", ("gun",), base.variant)
    assert {key for wave in made.waves for key in wave} == {"wolf"}


async def test_the_map_is_one_for_the_table_or_the_one_that_is_given():
    pack = box(creep("", "Goblin"))
    runner = Pretending(CURVES["a few lives"])
    picked = await tuner(pack, table=(36, 24)).run(runner)
    assert picked.scenario.map in layouts((36, 24), Shape())
    given = roll_map((72, 48), Shape(), seed=3)
    tuned = await tuner(pack, table=(72, 48), map=given).run(runner)
    assert tuned.scenario.map == tuned.job.course.map == given
    assert rating_line(pack, tuned.scenario).startswith("Normal. The automatic player won")


async def test_progress_only_grows_and_ends_full():
    search = tuner(box(creep("", "Goblin")))
    pretending = Pretending(CURVES["a few lives"])
    seen = []

    async def watched(job, report):
        seen.append(search.progress)
        await pretending(job, report)
        seen.append(search.progress)

    tuned = await search.run(watched)
    assert seen[0] > 0 and seen == sorted(seen) and search.progress == 1
    assert tuned.games == search.played > sum(job.games for job in pretending.jobs)
