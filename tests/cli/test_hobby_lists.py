"""Inventories and army lists as hobbyists have them, through `check` and `import`."""

import json
from zipfile import ZipFile

import pytest

from tests.support.browser.drive import ROOT

LISTS = ROOT / "tests/fixtures/hobby-lists"
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))
# The lists that only their owner can explain, with some words of each refusal.
REFUSALS = {
    "name-and-number.txt": "row 1: 'Fen Lurker;4' does not say whether 4 is a count or a price",
    "no-header.txt": "row 1: there is no header; name the columns",
    "painting-log.txt": "row 2: '2 (Pond Sprite x2)' names no weapon, ability or trait",
    "price-after-options.txt": "row 1: 'Guard: Rifle (20)' does not say what 20 is",
}


def checked(run, file):
    """Return the name, models and price of each profile that `check` finds, in order of name."""
    status, out, err = run("check --json", file)
    assert status == 0, err
    report = json.loads(out)
    towers = [(tower["name"], tower["models"], tower["cost"]) for tower in report["towers"]]
    creeps = [(creep["name"], creep["models"], creep["value"]) for creep in report["creeps"]]
    return sorted(towers + creeps)


def expected(name):
    return sorted((row["name"], row["models"], row["price"]) for row in EXPECTED[name]["profiles"])


def test_every_list_has_a_result():
    assert {path.name for path in LISTS.iterdir()} == {*EXPECTED, "expected.json"}
    assert all(EXPECTED[name]["may_refuse"] for name in REFUSALS)


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - REFUSALS.keys()))
def test_a_list_is_checked_and_imported(run, tmp_path, name):
    assert checked(run, LISTS / name) == expected(name)
    assert run("import", LISTS / name, "--data", tmp_path / "data")[0] == 0
    assert run("export", tmp_path / "all.toml", "--data", tmp_path / "data")[0] == 0
    assert checked(run, tmp_path / "all.toml") == expected(name)


@pytest.mark.parametrize("name", REFUSALS)
def test_an_ambiguous_list_is_refused_with_its_cause(run, tmp_path, name):
    for status, out, err in (
        run("check --json", LISTS / name),
        run("import", LISTS / name, "--data", tmp_path / "data"),
    ):
        assert (status, out) == (2, "")
        assert REFUSALS[name] in err
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("name", ["army.rosz", "army.rosz.txt"])
def test_a_zipped_roster_is_checked(run, tmp_path, name):
    with ZipFile(tmp_path / name, "w") as archive:
        archive.write(LISTS / "army.ros", "Ferry.ros")
    assert checked(run, tmp_path / name) == expected("army.ros")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("shelves.md", ["'Top shelf'", "'In the loft'", "'Counted in spring.'"]),
        ("count-with-remark.csv", ["'(2 if the big one is out)' is left out"]),
        ("listed-twice.csv", ["they add up to 15", "'Paint' is not used"]),
        ("army-forge.txt", ["Army Forge, so only its units"]),
    ],
)
def test_what_is_left_out_or_assumed_is_warned_of(run, name, words):
    _, _, err = run("check", LISTS / name)
    assert [word for word in words if word not in err] == []
