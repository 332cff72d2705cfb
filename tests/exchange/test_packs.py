"""Packs as TOML: however they are saved, when they are wrong, and those that are presets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.exchange.formats import read_file
from companion.exchange.packs import parse_pack
from companion.exchange.presets import preset_folder, presets
from companion.games import GAMES
from companion.games.point_buy.content import catalogue
from companion.games.point_buy.content.options import counted, pointless
from tests.support.point_buy import preset

SMALL = '[creeps.ogre]\nname = "Ögre’s"\ntraits = ["Extra Health=3", "armor"]\n'  # noqa: RUF001
THEMED = [presets(GAMES)["greenskin-tide"], presets(GAMES)["hive-breach"]]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_pack_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "mine.toml").write_bytes(SMALL.replace("\n", line_end).encode(encoding))
    pack = read_file(GAMES, tmp_path / "mine.toml").pack
    assert pack == parse_pack(GAMES, SMALL, "mine")
    assert pack.creeps["ogre"].value == 5


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "the file is empty"),
        ("name = ", "not valid TOML"),
        ("format = 2", "newer Companion"),
        ('game = "pointbuy"', "did you mean 'point-buy'"),
        (
            SMALL.replace("armor", "armoor"),
            "creeps.ogre.traits: no trait 'armoor'; did you mean 'armour'",
        ),
        (SMALL.replace("traits", "trait"), "creeps.ogre: no field 'trait'; did you mean 'traits'"),
        (SMALL + "models = -1", "creeps.ogre.models: this must be greater than or equal to 0"),
        (SMALL + "models = true", "creeps.ogre.models: this must be a whole number"),
        (SMALL + 'splitting = {units = ["ogre"]}', "its own child: ogre > ogre"),
        (SMALL + '[scenarios.a]\nname = "A"\nwaves = [["oger"]]', "did you mean 'ogre'"),
        ("[creeps.a]", "creeps.a.name: this is needed"),
        ("a = " + "[" * 5000, "nested at most 16 deep"),
        ("".join(f'[creeps.c{n}]\nname="c"\n' for n in range(5001)), "at most 5,000 profiles"),
    ],
    ids=range(13),
)
def test_a_bad_pack_gets_its_place_and_cause(source, cause):
    with pytest.raises(BadInput) as refusal:
        parse_pack(GAMES, source, "mine")
    assert cause in str(refusal.value)


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "big.toml").write_bytes(b"#" * (limits.FILE_BYTES + 1))
    with pytest.raises(OverLimit, match="at most 10 MB"):
        read_file(GAMES, tmp_path / "big.toml")


@given(st.integers(0, 4000), st.integers(0, 30), st.text('[]{}=",.\n 1-ab', max_size=6))
def test_a_mangled_pack_is_read_or_refused_but_never_crashes(start, length, junk):
    source = (preset_folder() / "hive-breach.toml").read_text(encoding="utf-8")
    mangled = source[:start] + junk + source[start + length :]
    try:
        assert parse_pack(GAMES, mangled, "mangled").name
    except BadInput as refusal:
        assert str(refusal)


def test_the_example_pack_has_the_published_figures():
    pack = presets(GAMES)["commissar"]
    assert [tower.cost for tower in pack.towers.values()] == [25, 40]
    assert [creep.value for creep in pack.creeps.values()] == [1, 4, 4, 16]


def test_the_themed_packs_branch_and_use_everything():
    used = set()
    for pack in THEMED:
        assert len(pack.towers) >= 8 and len(pack.creeps) >= 12
        assert sum(len(tower.upgrades) > 1 for tower in pack.towers.values()) >= 2
        for tower in pack.towers.values():
            used |= set(counted(tower.weapons + tower.abilities))
            assert not pointless(counted(tower.weapons + tower.abilities))
            assert all(pack.towers[key].cost > tower.cost for key in tower.upgrades)
        for creep in pack.creeps.values():
            used |= {*counted(creep.traits), *creep.broods}
    assert used == {*catalogue.WEAPONS, *catalogue.ABILITIES, *catalogue.TRAITS, *catalogue.BROODS}


def test_every_scenario_starts_and_has_its_own_id():
    ids = [(pack, key) for pack in presets(GAMES) for key in presets(GAMES)[pack].scenarios]
    assert len({key for _, key in ids}) == len(ids) >= 3
    point_buy = [(pack, key) for pack, key in ids if presets(GAMES)[pack].game == "point-buy"]
    assert point_buy
    for pack, key in point_buy:
        assert preset(pack, key, app_dice=True).points >= 20
