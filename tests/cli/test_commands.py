import json
import subprocess
import sys

import pytest

from companion import __version__
from tests.support.browser.drive import ROOT


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("tower pistol pistol income=2", {"cost": 60, "sell": 30}),
        ("tower", {"cost": 10, "sell": 5}),
        ("tower heavy-rifle sprayer acid", {"cost": 50, "sell": 25}),
        ("creep slow explode=2", {"value": 1, "raw": -2}),
        ("creep splitting=3", {"value": 4, "raw": 4}),
    ],
)
def test_cost(run, words, result):
    status, out, err = run(f"cost {words} --json")
    assert (status, json.loads(out), err) == (0, result, "")


def test_warnings_stay_out_of_the_json(run):
    _, out, err = run("cost tower ranged-training --json")
    assert json.loads(out)["cost"] == 20
    assert "does nothing without a ranged weapon" in err


def test_wave(run, tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_text('[creeps.o]\nname = "Ogre"\nstated_value = 4\nmodels = 1', encoding="utf-8")
    _, out, err = run("wave --power 10 --json", pack)
    assert json.loads(out) == {"power": 10, "total": 8, "creeps": ["Ogre", "Ogre"]}
    assert "8 of 10" in err
    assert json.loads(run("wave --power 10 --json --fit-models", pack)[1])["total"] == 4


def test_fitting_counts_children(run, tmp_path):
    """With three goblins owned, two sacs would need four."""
    pack = tmp_path / "sacs.toml"
    pack.write_text(
        'name = "Sacs"\ngame = "point-buy"\n[creeps.goblin]\nname = "Goblin"\nmodels = 3\n'
        '[creeps.sac]\nname = "Sac"\nsplitting = { units = ["goblin", "goblin"] }\n'
    )
    lines = run("wave --power 6 --count 20 --seed 1 --json --fit-models", pack)[1].splitlines()
    assert {tuple(sorted(json.loads(line)["creeps"])) for line in lines} == {("Goblin", "Sac")}


def test_a_seed_repeats_its_waves(run):
    first, again, other = (
        run(f"wave commissar --power 20 --count 9 --json --seed {seed}")[1] for seed in (1, 1, 2)
    )
    assert first == again != other
    assert [json.loads(line)["total"] for line in first.splitlines()] == [20] * 9


def test_presets(run):
    listed = json.loads(run("presets --json")[1])
    assert "commissar" in listed["packs"]
    first = next(scenario for scenario in listed["scenarios"] if scenario["id"] == "harvest-raid")
    assert (first["game"], first["difficulty"]) == ("point-buy", "easy")


@pytest.mark.parametrize("command", ["", "serve", "cost", "cost tower", "wave", "presets"])
def test_help_has_examples(run, command):
    status, out, _ = run(f"{command} --help")
    assert status == 0
    assert f"companion {command}" in out.partition("Examples:")[2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("cost tower pistal", "did you mean 'pistol'"),
        ("cost tower income=6", "at most 5"),
        ("cost tower pistol=two", "whole number"),
        ("cost creep fast slow", "both"),
        ("cost creep splitting=501", "at most 500"),
        ("wave comissar --power 5", "did you mean 'commissar'"),
        ("wave missing.toml --power 5", "missing.toml"),
        ("wave commissar --power 10001", "at most 10,000"),
        ("wave commissar --power 0", "at least 1"),
        ("wave commissar", "--power"),
        ("serve --port 70000", "65535"),
        ("dance", "dance"),
        (f"wave {'x' * 300} --power 5", "no file or preset pack"),
        ("serve --data README.md/x", "Cannot keep data in"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(run, words, cause):
    status, out, err = run(words)
    assert (status, out) == (2, "")
    assert cause in err


def test_the_module_is_the_command():
    command = [sys.executable, "-m", "companion", "--version"]
    assert subprocess.check_output(command, cwd=ROOT).split() == [
        b"companion",
        __version__.encode(),
    ]
