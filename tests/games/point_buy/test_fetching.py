from companion.games.point_buy.content.fetching import to_fetch
from companion.games.point_buy.content.roster import Roster


def roster(**owned):
    creeps = {
        "wagon": {"transport": {"units": ["slime", "slime"]}},
        "slime": {"splitting": {"units": ["drop"] * 3}},
        "drop": {},
    }
    return Roster(creeps={k: {"name": k, "models": owned.get(k), **c} for k, c in creeps.items()})


def fetched(roster, *wave):
    return {fetch.id: fetch.miniatures for fetch in to_fetch(roster, wave)}


def test_children_and_their_children_are_fetched():
    assert fetched(roster(), "wagon", "drop", "slime") == {"wagon": 1, "slime": 3, "drop": 10}


def test_no_more_are_fetched_than_are_owned():
    assert fetched(roster(drop=4), "wagon") == {"wagon": 1, "slime": 2, "drop": 4}
    assert "has 6, so some wait" in to_fetch(roster(drop=4), ["wagon"])[-1].remark


def test_a_child_that_is_left_out_brings_nothing():
    assert fetched(roster(slime=0), "wagon") == {"wagon": 1, "slime": 0}
