import errno
import json
import os
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from companion.cli.main import main
from companion.exchange.presets import find_reading, presets
from companion.games import GAMES
from companion.storage.lock import locked
from tests.support.browser.drive import ROOT


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run `companion` beside two rosters, check its exit status, and return what it printed."""
    monkeypatch.chdir(tmp_path)
    Path("orcs.csv").write_text(
        "Name,Options,Value,Models\nOgre,,4,\nGun,pistol,,1\n", encoding="utf-8"
    )
    Path("more.txt").write_text("Ogre : 6\nImp : 1\n", encoding="utf-8")

    def run(words, status=0):
        arguments = words.split()
        if arguments[0] in ("import", "export") and "--data" not in arguments:
            arguments += ["--data", "d"]
        monkeypatch.setattr(sys, "argv", ["companion", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return printed

    return run


def creeps(file):
    return [(creep.name, creep.value) for creep in find_reading(GAMES, file).pack.creeps.values()]


def test_check_for_the_other_defence(run):
    report = json.loads(run("check more.txt --game four-phase --json").out)
    assert [(m["name"], m["value"]) for m in report["monsters"]] == [("Ogre", 6), ("Imp", 1)]
    assert "did you mean 'four-phase'" in run("check more.txt --game fourphase", 2).err


def test_check_and_wave(run):
    report = json.loads(run("check orcs.csv --json").out)
    assert [(t["name"], t["cost"]) for t in report["towers"]] == [("Gun", 15)]
    assert [(c["name"], c["value"], c["models"]) for c in report["creeps"]] == [("Ogre", 4, None)]
    wave = json.loads(run("wave orcs.csv --power 10 --json").out)
    assert wave == {"power": 10, "total": 8, "creeps": ["Ogre", "Ogre"]}


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("", [("Ogre", 4), ("Ogre (2)", 6), ("Imp", 1)]),
        ("--on-clash skip", [("Ogre", 4), ("Imp", 1)]),
        ("--on-clash replace", [("Ogre", 6), ("Imp", 1)]),
    ],
)
def test_name_clashes(run, option, expected):
    run("import orcs.csv")
    assert "already had Ogre" in run(f"import more.txt --into orcs {option}").err
    run(f"import more.txt --into orcs {option}")
    run("export out.toml")
    assert creeps("out.toml") == expected


@pytest.mark.parametrize("kind", ["toml", "csv", "tsv", "txt", "xlsx"])
def test_several_collections_lose_nothing(run, kind):
    run("import orcs.csv")
    run("import more.txt")
    run(f"export out.{kind}")
    assert creeps(f"out.{kind}") == [("Ogre", 4), ("Ogre", 6), ("Imp", 1)]
    run(f"export out.{kind} --collection more")
    assert creeps(f"out.{kind}") == [("Ogre", 6), ("Imp", 1)]


def test_scenarios_keep_their_own_profiles(run):
    packs = {name: pack for name, pack in presets(GAMES).items() if pack.game == "point-buy"}
    for name in packs:
        run(f"import {name}")
    run("export all.toml")
    whole = find_reading(GAMES, "all.toml").pack
    for pack in packs.values():
        for key, scenario in pack.scenarios.items():
            names = [whole.creeps[creep].name for creep in whole.scenarios[key].creeps]
            assert names == [pack.creeps[creep].name for creep in scenario.creeps or pack.creeps]


def test_a_backup_moves_the_library(run):
    run("import commissar")
    run("export all.zip")
    assert "0 games and 1 collection" in run("import all.zip --data other").out
    run("export out.toml --data other")
    assert find_reading(GAMES, "out.toml").pack == presets(GAMES)["commissar"]


def test_refusals_change_nothing(run):
    assert "empty" in run("export out.toml", 2).err
    run("import orcs.csv")
    before = Path("d/library.json").read_bytes()
    Path("bad.txt").write_text("Imp : 1\nOrc : armoor\n", encoding="utf-8")
    assert "row 2: no trait 'armoor'" in run("import bad.txt --into orcs", 2).err
    assert ".xlsx" in run("export out.doc", 2).err
    assert "Cannot write" in run("export nowhere/out.csv", 2).err
    assert "did you mean 'orcs'" in run("export out.csv --collection orks", 2).err
    with locked(Path("d").resolve()):
        assert "already running" in run("import more.txt", 2).err
    assert Path("d/library.json").read_bytes() == before
    assert not list(Path().glob("*out*"))


def test_a_sheet_replaces_only_its_columns(run):
    run("import hive-breach --into Hive")
    Path("owned.csv").write_text("Name,Kind,Models\nTrooper,tower,77\n", encoding="utf-8")
    run("import owned.csv --into Hive --on-clash replace")
    run("export out.toml")
    trooper = presets(GAMES)["hive-breach"].towers["trooper"]
    assert find_reading(GAMES, "out.toml").pack.towers["trooper"] == trooper.replace(models=77)


@pytest.mark.parametrize("out", ["out.toml", "out.zip"])
def test_a_read_only_folder_can_be_exported(run, monkeypatch, out):
    def opened(path, flags, *more, real=os.open, **options):
        if flags & (os.O_WRONLY | os.O_RDWR):  # permissions would not stop root
            raise OSError(errno.EROFS, "Read-only file system")
        return real(path, flags, *more, **options)

    shutil.copytree(ROOT / "tests/fixtures/format-1", "d")
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", opened)
        assert run(f"export {out}").err == ""
        assert "Read-only" in run("import orcs.csv", 2).err
    printed = run(f"import {out} --data other").out
    assert ("2 games and 1 collection" if out == "out.zip" else "Imported") in printed


def test_a_backup_says_which_game_it_lacks(run):
    Path("d/games/folder.journal").mkdir(parents=True)
    printed = run("export out.zip --json")
    assert json.loads(printed.out)["lacks"] == ["Unreadable game"] and "lacks" in printed.err


@pytest.mark.parametrize("renamed", ["Box.zip", "Box", "Box.bin"])
def test_a_shared_file_is_checked_imported_exported_and_printed_with_its_photo(run, renamed):
    shared = ROOT / "tests/fixtures/photos-1/Box.companion"
    shutil.copy(shared, renamed)
    run(f"import {renamed}")
    assert not run("export out.companion").err
    assert json.loads(run("check out.companion --json").out)["photos"] == 1
    with ZipFile(shared) as came, ZipFile("out.companion") as went:
        (photo,) = Path("d").glob("photos/*")
        name = f"photos/{photo.name}"
        assert photo.read_bytes() == came.read(name) == went.read(name)
    for kind in ("toml", "csv"):
        assert "photo" in run(f"export out.{kind}").err
    run("cards out.companion -o cards.pdf")
    assert photo.read_bytes() in Path("cards.pdf").read_bytes()
