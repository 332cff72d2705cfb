"""The two upgrades that any tower can be given, and how they follow it."""

import pytest

from companion.engine import limits
from companion.engine.content import editing
from companion.exchange import collecting
from companion.games.point_buy.content import builder
from companion.games.point_buy.content.scenario import Pack
from tests.support.point_buy import tower


def upgraded(options="rifle", name="Archer", **more):
    return Pack(name="Box", towers={"t": tower(options, name, **more)}).with_upgrades(["t"])


def changed(pack, key, **fields):
    return editing.put(pack, "towers", key, pack.towers[key].replace(**fields))


def names(pack):
    return [profile.name for profile in pack.towers.values()]


def options(pack):
    return [" ".join(profile.weapons + profile.abilities) for profile in pack.towers.values()]


@pytest.mark.parametrize(
    ("held", "costs", "elite"),
    [
        ("rifle", [20, 30, 40], "rifle=2 ranged-training"),
        ("flamer burn", [30, 40, 50], "flamer=2 burn ranged-training"),
        ("heavy-melee melee-training", [30, 40, 50], "heavy-melee=2 melee-training stuns"),
        ("sniper ranged-training", [40, 60, 70], "sniper=2 ranged-training detector"),
        ("buffs", [25, 30, 40], "light-melee buffs melee-training"),
        ("pistol titan", [30, 50, 60], "pistol=2 titan ranged-training"),
    ],
)
def test_they_suit_what_it_holds_at_the_published_prices(held, costs, elite):
    pack = upgraded(held)
    assert names(pack) == ["Archer", "Veteran Archer", "Elite Archer"]
    assert [profile.cost for profile in pack.towers.values()] == costs
    assert options(pack)[-1] == elite
    assert not any(builder.warnings(profile) for profile in pack.towers.values())
    assert pack.with_upgrades(["t"]) == pack


def test_a_stated_cost_does_not_change_what_an_upgrade_costs():
    assert [profile.cost for profile in upgraded(stated_cost=99).towers.values()] == [99, 109, 119]


def test_their_names_are_plain_and_distinct():
    assert names(upgraded(name="Elite Guard"))[1:] == ["Veteran Elite Guard", "Master Elite Guard"]
    longest = upgraded(name="W" * limits.NAME_LENGTH)
    assert len(set(names(longest))) == 3
    assert names(changed(longest, "t", name="Elf")) == ["Elf", "Veteran Elf", "Elite Elf"]
    namesake = tower("pistol", "Veteran Archer", miniature="another")
    pack = editing.put(upgraded(), "towers", "other", namesake)
    assert names(pack) == ["Archer", "Veteran Archer 2", "Elite Archer", "Veteran Archer"]


def test_they_follow_its_name_portrait_and_stats():
    pack = changed(upgraded(), "t", name="Elf", colour="red", photo="a" * 32, weapons=("pistol",))
    assert pack.towers == upgraded("pistol", "Elf", colour="red", photo="a" * 32).towers


def test_they_follow_an_import_that_replaces_its_stats():
    theirs = Pack(name="Sheet", towers={"a": tower("pistol", "Archer")})
    merged = collecting.added(upgraded(), theirs, on_clash="replace").pack
    assert options(merged) == options(upgraded("pistol"))


def test_one_that_is_refined_keeps_its_stats_and_a_name_of_the_players_stays():
    pack = changed(upgraded(), "veteran-t", abilities=("poison",))
    pack = changed(pack, "elite-t", name="Ranger")
    pack = changed(pack, "t", name="Elf", weapons=("pistol",))
    assert names(pack) == ["Elf", "Veteran Elf", "Ranger"]
    assert options(pack) == ["pistol", "rifle poison", "pistol=2 ranged-training"]


def test_they_go_with_it_and_one_that_the_player_built_stays():
    pack = changed(upgraded(), "veteran-t", abilities=("poison",))
    pack = editing.put(pack, "towers", "own", tower("aoe", "Volley", same_miniature=True))
    pack = changed(pack, "t", upgrades=("veteran-t", "own"))
    assert names(editing.delete(pack, "towers", "t")) == ["Volley"]
