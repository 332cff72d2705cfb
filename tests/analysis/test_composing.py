"""What every composed game is like: its order of creeps, its miniatures, names and targets."""

from collections import Counter
from itertools import takewhile
from random import Random

import pytest

from companion.analysis.tuning import Tuner, Wish
from companion.analysis.tuning.aims import figures_of
from companion.analysis.tuning.ladder import Recipe, ladder, strength
from companion.analysis.tuning.names import wave_names
from companion.engine import limits
from companion.exchange.packs import parse_pack, write_pack
from companion.games import GAMES
from companion.games.four_phase.content import scenario as four
from companion.games.point_buy.content.scenario import Pack, Scenario
from tests.support import four_phase
from tests.support.collections import collection
from tests.support.foresight import forecast, job, play_out, trials
from tests.support.point_buy import creep, tower
from tests.support.tuning import Pretending, quick_search  # noqa: F401

WARBAND = Pack(
    name="Warband",
    towers={"gun": tower("machine-rifle", "Gun"), "lance": tower("sniper", "Lance")},
    creeps={
        "goblin": creep("", "Goblin"),
        "wolf": creep("fast", "Wolf"),
        "shade": creep("stealthy", "Shade"),
        "ghoul": creep("fast stealthy", "Ghoul"),
        "knight": creep("armour", "Knight"),
        "dragon": creep("extra-health=8", "Dragon"),
    },
)


async def made(pack, **wish):
    """Return the scenario that is composed for a pack. Its lives come from pretended games."""
    runner = Pretending(lambda scenario, luck: luck * 9)
    return (await Tuner(GAMES[pack.game], pack, Wish(**wish)).run(runner)).scenario


@pytest.mark.parametrize("seed", range(4))
async def test_it_opens_gently_brings_one_threat_at_a_time_and_ends_with_the_boss(seed):
    *earlier, last = (await made(WARBAND, seed=seed)).waves
    assert set(earlier[0]) == {"goblin"}
    assert "dragon" in last and not any("dragon" in wave for wave in earlier)
    met = set()
    for wave in earlier:
        traits = {trait for key in wave for trait in WARBAND.creeps[key].traits}
        assert len(traits - met) <= 1
        met |= traits
    assert len(met) >= 2


async def test_a_seed_makes_one_game_and_another_seed_another():
    first, again, *others = [await made(WARBAND, seed=seed) for seed in (1, 1, 2, 3)]
    assert first == again
    assert len({scenario.waves for scenario in (first, *others)}) == 3


@pytest.mark.parametrize("game", ["point-buy", "four-phase"])
@pytest.mark.parametrize(("waves", "players"), [(1, ("Ada",)), (2, ("Ada", "Bo")), (20, ("Ada",))])
async def test_any_number_of_waves_is_named_and_can_be_stored(game, waves, players):
    pack = collection(game, "roles", 3)
    scenario = await made(pack, waves=waves, players=players)
    assert len(scenario.waves) == len(set(scenario.wave_names)) == waves
    whole = pack.replace(scenarios={"made": scenario})
    assert parse_pack(GAMES, write_pack(whole), "Box") == whole


@pytest.mark.parametrize("seed", range(3))
async def test_no_wave_needs_more_miniatures_than_are_owned_with_its_children(seed):
    creeps = {
        "rat": creep("", "Rat", models=5),
        "nest": creep("", "Nest", splitting={"units": ["rat", "rat"]}, models=4),
        "hive": creep("", "Hive", splitting={"units": ["rat"] * 6}, models=1),
        "ogre": creep("extra-health=9", "Ogre", models=1),
    }
    for wave in (await made(WARBAND.replace(creeps=creeps), seed=seed)).waves:
        numbers = Counter(wave)
        assert numbers["rat"] + 2 * numbers["nest"] <= 5
        assert numbers["ogre"] <= 1 and not numbers["hive"]


@pytest.mark.parametrize(
    ("seed", "slugs", "wolves"), [(0, 7, 4), (1, 7, 4), (2, 7, 4), (3, 7, 4), (0, 2, 0), (0, 0, 1)]
)
async def test_no_monster_waits_even_if_every_one_walks_the_whole_route(seed, slugs, wolves):
    monsters = {
        "slug": four_phase.monster("Slug", move=4, models=slugs),
        "wolf": four_phase.monster("Wolf", move=12, models=wolves),
        "ogre": four_phase.monster("Ogre", wounds=5, power=5, models=1),
    }
    pack = four.Pack(name="Box", monsters=monsters, towers={"bow": four_phase.tower()})
    scenario = await made(pack, seed=seed)
    assert not any("ogre" in wave for wave in scenario.waves[:-1]) and scenario.income > 0
    harmless = scenario.replace(gold=0, income=0, lives=999)
    simulation = job(pack, harmless).simulation()
    position = simulation.begin(1)
    for wave in range(1, 7):
        position = play_out(simulation.play_on(position, wave))
        assert position.game.held_over == 0
    assert sum(position.trial.leaks.values()) == sum(map(len, scenario.waves))


@pytest.mark.parametrize("name", ["The {0} Butcher", "Wolves", "W" * limits.NAME_LENGTH])
def test_names_never_repeat_and_keep_a_creeps_name_as_it_is(name):
    (foe,) = GAMES["point-buy"].tuning.foes(WARBAND.replace(creeps={"c": creep("fast", name)}))
    names = wave_names([(foe, foe)] * 20, Random(1))
    assert len(set(names)) == 20 and max(map(len, names)) <= limits.NAME_LENGTH
    assert any(name in wave_name for wave_name in names) == (len(name) < 30)


async def test_the_order_in_which_games_end_makes_no_difference():
    async def backwards(job, report):
        ended = []
        await Pretending(lambda scenario, luck: luck * 9)(job, ended.append)
        for trial in reversed(ended):
            report(trial)

    tuned = await Tuner(GAMES["point-buy"], WARBAND, Wish()).run(backwards)
    assert tuned.scenario == await made(WARBAND)


def test_games_with_lives_to_spare_give_the_figures_of_games_with_fewer():
    waves = [["goblin"] * 4, ["wolf"] * 3, ["dragon"] + ["wolf"] * 8]
    scenario = Scenario(name="Raid", points=25, waves=waves, rules={"entry": "groups"}, lives=20)
    read_off = figures_of(trials(job(WARBAND, scenario, games=12)), waves=3, lives=3)
    played = forecast(WARBAND, scenario.replace(lives=3), games=12)
    assert played.wins < 12
    assert read_off[1:] == pytest.approx(
        (
            played.win_rate,
            played.late_defeats,
            played.late_lives_lost,
            played.lone_turns,
            played.turns.mean,
        )
    )


def test_a_ladder_stays_handy_for_as_long_as_it_can_rise():
    foes = {foe.id: foe for foe in GAMES["point-buy"].tuning.foes(WARBAND)}
    shares = {foes[key]: 1 for key in ("goblin", "wolf", "knight")}
    boss = foes["dragon"]
    rungs = ladder(Recipe((boss,), shares, [], [boss], {}, usual_size=15, largest_size=30))
    strengths = list(map(strength, rungs))
    assert strengths == sorted(set(strengths))
    handy = list(takewhile(lambda rung: max(Counter(rung).values()) <= 8, rungs))
    assert len(handy[-1]) == 20 and len(rungs[-1]) == 30
    # A second boss comes only when the wave is as large as it can be, and a third never.
    assert all(rung.count(boss) == 1 for rung in rungs if len(rung) < 30)
    assert rungs[-1].count(boss) == 2
