"""Ranges, the preset, packs, printing and maps."""

import io
import re

import pytest
from pypdf import PdfReader

from companion.defence.maps.rolling import roll_map
from companion.defence.maps.shape import Shape
from companion.engine.content import editing
from companion.engine.content.merging import Merger
from companion.engine.errors import BadInput
from companion.exchange import printing
from companion.exchange.packs import parse_pack, write_pack
from companion.games import GAMES
from companion.games.four_phase.content.editing import changed, remembered
from companion.games.four_phase.content.profiles import KINDS
from tests.defence.maps.test_layouts import assert_playable
from tests.support.four_phase import VALLEY, preset
from tests.support.library import reached_by_deleting

HEAD = 'format = 1\ngame = "four-phase"\nname = "Test"\n'


@pytest.mark.parametrize(
    ("table", "line", "cause"),
    [
        ("monsters", "defence = 11", "defence must be a whole number from 1 to 10, not 11"),
        ("monsters", "resistance = 7", "resistance must be a whole number from 0 to 6, not 7"),
        ("monsters", "wounds = 0", "wounds must be a whole number from 1 to 999, not 0"),
        ("monsters", "move = 2.5", "move must be a whole number from 1 to 96, not 2.5"),
        ("monsters", "elements = { fier = 1 }", "did you mean 'fire'"),
        ("towers", "attack = true", "attack must be a whole number from 1 to 10, not True"),
        ("towers", "area = true\nattacks = 2", "attacks must be 1"),
        ("towers", "levels = [{ splash_range = 1 }]", "level 2 improves splash_range"),
        ("traps", 'effect = { kind = "slow", difficulty = 7 }', "from 1 to 6, not 7"),
        ("gates", "toughness = 0", "toughness must be a whole number from 1 to 10, not 0"),
        ("scenarios", 'waves = [["orc"]]', "no monster 'orc'"),
        ("scenarios", 'terrain = { name = "M", rows = ["S#..", "##..", "....", "...E"] }', "route"),
    ],
)
def test_a_stat_outside_its_range_is_refused_with_the_range(table, line, cause):
    with pytest.raises(BadInput, match=re.escape(cause)):
        parse_pack(GAMES, f'{HEAD}[{table}.x]\nname = "X"\n{line}\n', "test")


def test_each_of_the_eight_buildings_is_true_to_its_description():
    arrow = VALLEY.towers["arrow-tower"]
    cannon = VALLEY.towers["cannon"]
    melee = VALLEY.towers["melee-tower"]
    ice = VALLEY.towers["ice-tower"]
    fire = VALLEY.towers["fire-cannon"]
    poison = VALLEY.towers["poison-tower"]
    damage = [t.attacks * t.strength for t in (melee, arrow, cannon, poison, ice)]
    assert damage == sorted(damage, reverse=True) and damage[2] > damage[3]
    assert ice.area
    assert not any(tower.area for tower in (arrow, cannon, melee, fire, poison))
    assert melee.range == min(t.range for t in VALLEY.towers.values())
    assert (ice.effect.kind, poison.effect.kind, fire.element) == ("slow", "poison", "fire")
    assert cannon.splash and fire.splash and not arrow.splash
    assert [VALLEY.traps[key].once for key in ("fire-trap", "log-trap")] == [False, True]
    assert all(t.levels[0].xp == 10 for t in VALLEY.towers.values())
    assert len({str(m.elements) + str(m.resistance) for m in VALLEY.monsters.values()}) >= 10
    assert VALLEY.gates and "ours" in VALLEY.description


def test_every_scenario_starts_and_one_has_one_life():
    assert all(preset(key).game.monsters for key in VALLEY.scenarios)
    assert 1 in {scenario.lives for scenario in VALLEY.scenarios.values()}


def test_a_pack_round_trips_and_merging_it_into_itself_adds_nothing():
    assert parse_pack(GAMES, write_pack(VALLEY), "out.toml") == VALLEY
    assert VALLEY.merged(VALLEY, Merger(None)) == VALLEY


def test_deleting_a_monster_takes_it_out_of_every_wave():
    assert "First Raid" in reached_by_deleting(VALLEY, "monsters", "goblin")
    left = editing.delete(VALLEY, "monsters", "goblin")
    assert not any("goblin" in s.ids_listed("monsters") for s in left.scenarios.values())
    assert len(left.monsters) == len(VALLEY.monsters) - 1


def test_a_tower_that_loses_its_splash_loses_the_gains_in_it():
    cannon = VALLEY.towers["cannon"]
    plain, _ = changed(cannon, remembered(cannon), splash=None)
    assert not [stat for level in plain.levels for stat in level.gains if "splash" in stat]
    assert [level.xp for level in plain.levels] == [lv.xp for lv in VALLEY.towers["cannon"].levels]


def test_every_profile_prints_and_the_reference_is_one_page():
    printout = printing.contents(GAMES, VALLEY, None, None, "first-raid")
    cards = PdfReader(io.BytesIO(printing.make_pdf(printout, {"cards"}, "a4").pdf))
    words = " ".join(page.extract_text() for page in cards.pages)
    assert all(p.name in words for kind in KINDS for p in VALLEY.of(kind).values())
    assert printing.make_pdf(printout, {"reference"}, "letter").pages == 1


@pytest.mark.parametrize("across", range(24, 97, 12))
def test_random_terrain_fits_the_table_and_always_has_an_open_route(across):
    for seed, deep in enumerate(range(24, 97, 6)):
        map = roll_map((across, deep), Shape(), seed)
        assert_playable(map, (across, deep), Shape())
        assert map == roll_map((across, deep), Shape(), seed)
    assert len({roll_map((across, 48), Shape(), seed) for seed in range(10)}) > 5
    with pytest.raises(BadInput, match='from 24" to 96"'):
        roll_map((across, 12), Shape(), 1)
