"""Whatever is written comes back, and whatever is mangled gets a message."""

from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.content.appearance import COLOURS
from companion.engine.content.icons import ICONS
from companion.engine.errors import BadInput
from companion.exchange import collecting, formats
from companion.exchange.presets import presets
from companion.games import GAMES
from companion.games.point_buy.content import catalogue
from companion.games.point_buy.content.scenario import Pack
from tests.support.browser.drive import ROOT

ROSTERS = ["csv", "tsv", "txt", "xlsx"]
AWKWARD = ["=1+1", "'=x", "-", "+4", "@a", "#1", "Imp", "imp", "Imp x2", "2 Imp", "a;b", "a, b"]
AWKWARD += ['"q"', "<b>x</b>", "Name", "Unit", "Total", "none", "007", "a: 1", "rate=2", "Ωμέγα"]
words = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=12
)


def some(choices, most=3):
    return st.lists(st.sampled_from(list(choices)), max_size=most, unique=True)


@st.composite
def packs(draw):
    def common_fields(price_field):
        optional = {
            "models": st.integers(0, 30),
            "icon": st.sampled_from(ICONS),
            "colour": st.sampled_from(COLOURS),
            "scale": words,
            "note": words,
            price_field: st.integers(900, 1_200),  # more than any of these profiles come to
        }
        return draw(st.fixed_dictionaries({"name": words}, optional=optional))

    towers = {}
    creeps = {}
    for key in draw(st.lists(words, max_size=3, unique=True)):
        towers[key] = common_fields("stated_cost") | {
            "weapons": [f"{w}={draw(st.integers(1, 2))}" for w in draw(some(catalogue.WEAPONS))],
            "abilities": draw(some(catalogue.ABILITIES)),
            "upgrades": draw(some(towers)) if towers else [],
        }
    for key in draw(st.lists(words, min_size=1, max_size=4, unique=True)):
        creep = common_fields("stated_value") | {
            "traits": draw(some(t for t in catalogue.TRAITS if t != "slow"))
        }
        broods = draw(some(catalogue.BROODS, most=2)) if creeps else []
        for kind in broods:
            units = draw(st.lists(st.sampled_from(list(creeps)), min_size=1, max_size=3))
            position = draw(st.sampled_from(["set", "random"]))
            rate = draw(st.integers(1, len(units)))
            creep[kind] = {"units": units, "rate": rate, "position": position}
        creeps[key] = creep
    scenario = {"name": draw(words), "waves": [list(creeps)], "rules": {"income": "wave"}}
    scenario["towers"] = draw(st.sampled_from([None, [], list(towers)]))
    return Pack(name=draw(words), towers=towers, creeps=creeps, scenarios={"s": scenario})


def profiles(pack):
    """Return a pack's profiles, linked by position and not by id, which a roster does not keep."""
    tower_ids = list(pack.towers)
    creep_ids = list(pack.creeps)
    relinked = []
    for tower in pack.towers.values():
        relinked.append(tower.replace(upgrades=[tower_ids.index(key) for key in tower.upgrades]))
    for creep in pack.creeps.values():
        broods = {}
        for kind, brood in creep.broods.items():
            broods[kind] = brood.replace(units=[creep_ids.index(key) for key in brood.units])
        relinked.append(creep.replace(**broods))
    return relinked


def round_trip(pack, kind):
    return formats.read(GAMES, f"pack.{kind}", formats.write(GAMES, pack, kind)).pack


@given(packs())
def test_a_pack_comes_back_whole(pack):
    assert round_trip(pack, "toml") == pack


@settings(max_examples=60)
@given(packs())
def test_a_roster_keeps_all_that_a_profile_holds(pack):
    for kind in ROSTERS:
        assert profiles(round_trip(pack, kind)) == profiles(pack)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_in_a_plain_list(name):
    pack = Pack(name="P", creeps={"a": {"name": name, "stated_value": 3}})
    assert profiles(round_trip(pack, "txt")) == profiles(pack)


@settings(max_examples=40)
@given(packs(), packs(), st.sampled_from(["keep-both", "skip", "replace"]))
def test_a_pack_can_always_be_added(ours, theirs, rule):
    assert collecting.added(ours, ours, rule) == (ours, [])
    whole = collecting.added(ours, theirs, rule).pack
    if rule != "replace":
        assert ours.creeps.items() <= whole.creeps.items()
        assert ours.towers.items() <= whole.towers.items()


@pytest.mark.parametrize("kind", ["toml", *ROSTERS])
def test_mangled_files_get_a_message(kind):
    sound = formats.write(GAMES, presets(GAMES)["greenskin-tide"], kind)
    junk = st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"=", b" x9", b";", b"\t"])

    @given(st.lists(st.tuples(st.integers(0, len(sound)), st.integers(0, 40), junk), max_size=4))
    def mangle(cuts):
        data = sound
        for start, length, inserted in cuts:
            data = data[:start] + inserted + data[start + length :]
        with suppress(BadInput):
            formats.read(GAMES, f"file.{kind}", data)

    mangle()


@pytest.mark.parametrize("kind", ROSTERS)
def test_rosters_of_format_1_still_read(kind):
    pack = formats.read_file(
        GAMES, ROOT / "tests" / "fixtures" / "exchange-1" / f"roster.{kind}"
    ).pack
    assert [(t.name, t.cost) for t in pack.towers.values()] == [("Guard", 25), ("Captain", 40)]
    assert [(c.name, c.value) for c in pack.creeps.values()] == [("=Zoë", 2), ("Wagon", 5)]
    assert list(pack.creeps.values())[1].transport.rate == 2


def test_no_option_takes_a_word_of_the_next_in_a_roster():
    towers = {}
    for pair in permutations([*catalogue.WEAPONS, *catalogue.ABILITIES], 2):
        towers[f"t{len(towers)}"] = {
            "name": f"Tower {len(towers)}",
            "weapons": [key for key in pair if key in catalogue.WEAPONS],
            "abilities": [key for key in pair if key in catalogue.ABILITIES],
        }
    creeps = {}
    for pair in permutations(catalogue.TRAITS, 2):
        if set(pair) != {"fast", "slow"}:
            name = f"Creep {len(creeps)}"
            creeps[f"c{len(creeps)}"] = {"name": name, "traits": pair, "stated_value": 5}
    pack = Pack(name="Pairs", towers=towers, creeps=creeps)
    assert profiles(round_trip(pack, "csv")) == profiles(pack)
