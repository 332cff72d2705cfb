"""There is one kind of status, and a pack can set only the fields that its game documents."""

import pytest

from companion.engine.errors import BadInput
from companion.exchange.packs import parse_pack
from companion.games import GAMES
from tests.support.house import SOURCE
from tests.support.point_buy import creep, tower

FREE_TABLE = """
format = 1
game = "free-table"
name = "Mine"
scenarios.mine = { name = "Mine", units = true, statuses = [{ name = "Webbed", move = -2 }] }
"""


def test_a_house_status_cannot_set_what_only_a_published_one_has():
    source = SOURCE.replace("move = -5", 'cancels = "burning"')
    with pytest.raises(BadInput, match=r"statuses\.webbed.*field 'cancels'"):
        parse_pack(GAMES, source, "")


def test_a_free_tables_status_has_no_rule():
    with pytest.raises(BadInput, match="field 'move'"):
        parse_pack(GAMES, FREE_TABLE, "")


def test_a_misspelt_trait_or_ability_fails():
    with pytest.raises(KeyError):
        creep("stealthy").has("stealty")
    with pytest.raises(KeyError):
        tower("pistol detector").has("detecter")
