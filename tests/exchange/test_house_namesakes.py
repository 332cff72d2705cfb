"""An imported house weapon whose name is taken follows the same rule as a profile."""

import pytest

from companion.exchange import collecting
from companion.games.point_buy.content.scenario import Pack
from tests.support.house import HOUSE, LONGBOW
from tests.support.point_buy import tower

LONGER = LONGBOW.replace(range=30)
THEIRS = Pack(
    name="Theirs",
    weapons={"bow": LONGER},
    towers={"scout": tower("", "Scout", house_weapons=[LONGER])},
)


@pytest.mark.parametrize(
    ("rule", "rangers", "scouts"),
    [
        ("keep-both", LONGBOW, LONGER.replace(name="Longbow (2)")),
        ("skip", LONGBOW, LONGBOW),
        ("replace", LONGER, LONGER),
    ],
)
def test_one_name_is_one_weapon(rule, rangers, scouts):
    merged = collecting.added(HOUSE, THEIRS, rule)
    pack = merged.pack
    assert merged.clashes == ["Longbow"]
    assert pack.towers["ranger"].house_weapons == (rangers,)
    assert pack.towers["scout"].house_weapons == (scouts,)
    assert set(pack.weapons.values()) == {rangers, scouts, HOUSE.weapons["maul"]}
    assert collecting.added(pack, THEIRS, rule).pack == pack
