"""What `check --json` says of each game's profiles."""

import json


def checked(run, tmp_path, roster):
    file = tmp_path / "box.csv"
    file.write_text(roster, encoding="utf-8")
    status, out, _ = run("check --json", file)
    assert status == 0
    return json.loads(out)


def test_every_kind_has_a_list_even_if_it_is_empty(run, tmp_path):
    report = checked(run, tmp_path, "Name,Toughness,Wounds\nOrc,4,2\n")
    assert [report[kind] for kind in ("towers", "creeps", "traps", "gates")] == [[]] * 4


def test_four_phase_profiles_give_their_models_and_that_their_price_is_stated(run, tmp_path):
    roster = "Name,Kind,Toughness,Power,Price,Models\nOrc,monster,4,3,,5\nWall,gate,6,,25,\n"
    report = checked(run, tmp_path, roster)
    assert report["monsters"] == [{"name": "Orc", "value": 3, "models": 5, "stated": True}]
    assert report["gates"] == [{"name": "Wall", "cost": 25, "models": None, "stated": True}]
