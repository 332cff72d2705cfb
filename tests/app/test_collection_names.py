"""No two collections, and no copied-in profile and another, get the same name."""

import pytest

from companion.engine.content import editing
from companion.engine.errors import BadInput
from companion.games import GAMES
from companion.games.point_buy.content.roster import Roster
from companion.ui.workshop import collections
from tests.support.point_buy import creep
from tests.support.workshop import HIVE, opened


def names(data_folder):
    return sorted(pack.name for pack in data_folder.library.packs.values())


async def test_a_typed_name_must_be_no_other_collections():
    _, key, ui = await opened(HIVE.replace(name="Mine"))
    with pytest.raises(BadInput, match="Another collection is called MINE"):
        collections.typed_title(ui.device, " MINE ")
    assert collections.typed_title(ui.device, "MINE", key) == "MINE"


async def test_a_deleted_collection_comes_back_beside_one_that_took_its_name():
    data_folder, _, ui = await opened(HIVE.replace(name="Mine"))
    await ui.tap("Import, export and more")
    await ui.tap("Delete this collection")
    await data_folder.library.save(HIVE.replace(name="mine"))
    await ui.tap("Undo delete")
    assert names(data_folder) == ["Mine 2", "mine"]


async def test_each_games_own_collection_has_its_own_name():
    data_folder, _, ui = await opened(HIVE.replace(name="My miniatures"))
    kind = GAMES["four-phase"].pack_type
    key = await data_folder.library.save(collections.pack_at(ui.device, "own-four-phase", kind))
    assert names(data_folder) == ["My miniatures", "My miniatures (Four-Phase)"]
    assert collections.own_key(ui.device, kind) == key


def test_a_copied_in_child_is_named_apart_and_only_once():
    mine = Roster(creeps={"larva": creep("armour", "larva")})
    roster, key = editing.bring(mine, HIVE, "creeps", "egg-sac")
    assert [c.name for c in roster.creeps.values()] == ["larva", "Larva (2)", "Egg Sac"]
    assert {roster.creeps[child].name for child in roster.creeps[key].children} == {"Larva (2)"}
    assert editing.bring(roster, HIVE, "creeps", "egg-sac") == (roster, key)
