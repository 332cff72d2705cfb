"""Making a scenario to measure: its promises, and cases whose answer is known on paper."""

import pytest

from companion.analysis.forecast import BANDS
from companion.analysis.tuning import BUDGET, Tuner, Wish
from companion.defence.forecasting import Trial
from companion.engine.errors import BadInput
from companion.engine.numbering import seating
from companion.games import GAMES
from companion.games.four_phase.content import scenario as four
from companion.games.point_buy.content.scenario import Pack
from tests.support import four_phase
from tests.support.collections import collection
from tests.support.foresight import at_once
from tests.support.point_buy import creep, tower

OGRE = creep("armour", "Ogre")


def tuner(pack, *wish, **more):
    return Tuner(GAMES[pack.game], pack, Wish(*wish, **more))


def box(*creeps, options="rifle", models=None):
    """Return a pack of these creeps and one tower, of which `models` are owned."""
    towers = {"t": tower(options, models=models)}
    return Pack(name="Box", towers=towers, creeps={c.name.lower(): c for c in creeps})


class Pretending:
    """A runner that plays no game.

    `lost(scenario, luck)` gives the lives that a game costs. Luck runs from 0 to 1.
    """

    def __init__(self, lost):
        self.lost = lost
        self.jobs = []

    async def __call__(self, job, report):
        self.jobs.append(job)
        for seed in job.seeds():
            lives = job.scenario.lives
            left = max(0, lives - int(self.lost(job.scenario, seed % 1000 / 1000)))
            report(Trial(won=left > 0, lives=(lives, left), turns=1, leaks={"Goblin": 1}))


def gradual(scenario, luck):
    return luck * scenario.scale * 100 / scenario.points


def all_or_nothing(scenario, luck):
    return 99 if luck < scenario.scale * 8 / scenario.points else 0


def far_too_hard_at_first(scenario, luck):
    return luck * 20 * (200 / scenario.points) ** 2


CURVES = {
    "gradual": gradual,
    "all or nothing": all_or_nothing,
    "far too hard at first": far_too_hard_at_first,
}


@pytest.mark.parametrize("difficulty", BANDS)
@pytest.mark.parametrize("curve", CURVES)
async def test_the_search_reaches_the_band_within_its_budget(curve, difficulty):
    runner = Pretending(CURVES[curve])
    tuned = await tuner(box(creep("", "Goblin")), difficulty).run(runner)
    scenario = tuned.scenario
    (least, most) = BANDS[difficulty]
    truth = sum(CURVES[curve](scenario, n / 1000) < scenario.lives for n in range(1000)) / 1000
    assert least <= truth <= most and scenario.difficulty == difficulty and not tuned.why_not
    assert tuned.games == sum(job.games for job in runner.jobs) <= BUDGET
    others = {seed for job in runner.jobs if job.seed != tuned.job.seed for seed in job.seeds()}
    assert others and not others & set(tuned.job.seeds())
    assert [job.seed for job in runner.jobs].count(tuned.job.seed) == 1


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
    assert why in tuned.why_not and tuned.scenario.difficulty is None and tuned.games <= BUDGET


async def test_what_no_tower_can_hurt_is_left_out_with_whatever_brings_it():
    cart = creep("", "Cart", transport={"units": ["ogre"]})
    pack = box(creep("", "Goblin"), OGRE, cart)
    unowned = tower("rifle armour-piercing", "Lancer", models=0)
    search = tuner(pack.replace(towers={**pack.towers, "lancer": unowned}))
    assert search.left_out == "No tower can hurt the Ogre, so the waves leave out Ogre and Cart."
    assert (await search.run(Pretending(CURVES["gradual"]))).scenario.creeps == ("goblin",)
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


async def test_players_share_the_money_and_waves_fit_the_miniatures():
    runner = Pretending(lambda s, luck: luck * 9)
    wish = {"players": ("Ada", "Bo")}
    shared = await tuner(box(creep("", "Goblin", models=4)), **wish).run(runner)
    assert shared.scenario.variant.players == ("Ada", "Bo")
    assert shared.scenario.rules.miniatures == "fit"
    pack = collection("four-phase", "roles", 1)
    alone = await tuner(pack).run(runner)
    both = await tuner(pack, **wish).run(runner)
    assert both.job.course.players == 2 and both.scenario.gold < alone.scenario.gold
    assert seating(("Player 2",), 3) == ("Player 2", "Player 3", "Player 4")


@pytest.mark.slow
async def test_four_phase_is_tuned_through_the_real_rules():
    pack = four.Pack(
        name="Box", towers={"t": four_phase.tower(models=2)}, monsters={"m": four_phase.monster()}
    )
    tuned = await tuner(pack, "normal", 1).run(at_once)
    assert 0.5 <= tuned.forecast.win_rate <= 0.75 and tuned.scenario.difficulty == "normal"
