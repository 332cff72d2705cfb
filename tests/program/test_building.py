"""`build-app`, all but PyInstaller's own minute. built_program.py tests what that makes."""

import subprocess
import sys

import pytest

import start
from companion.cli.main import main
from companion.engine.errors import BadInput
from companion.program import build, contents, licences
from companion.standalone.packages import BuildFailed


@pytest.fixture
def quickly(monkeypatch):
    """Makes a build in which one small file stands in for PyInstaller's work."""

    def run_pyinstaller(scratch):
        (scratch / "made").mkdir()
        (scratch / "made/Companion").write_bytes(b"program")
        return scratch / "made"

    monkeypatch.setattr(build, "find_spec", lambda name: name)
    monkeypatch.setattr(build, "_run_pyinstaller", run_pyinstaller)
    monkeypatch.setattr(licences, "write", lambda program: None)
    return lambda folder: build.build(folder, on_start=lambda: None)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_it_replaces_an_earlier_build_and_touches_nothing_beside_it(tmp_path, quickly):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    quickly(tmp_path)
    (tmp_path / "Companion/Companion").write_bytes(b"older")
    quickly(tmp_path)
    assert names_in(tmp_path) == ["Companion", "notes.txt"]
    assert (tmp_path / "Companion/Companion").read_bytes() == b"program"
    assert (tmp_path / "Companion/README.txt").is_file()


@pytest.mark.parametrize("after_a_build", [False, True])
def test_it_never_replaces_a_file_that_it_did_not_make(tmp_path, quickly, after_a_build):
    if after_a_build:
        quickly(tmp_path)
    game = tmp_path / "Companion/games/one.journal"
    game.parent.mkdir(parents=True)
    game.write_bytes(b"mine")
    with pytest.raises(BadInput, match=r"holds games/one\.journal"):
        quickly(tmp_path)
    assert game.read_bytes() == b"mine" and names_in(tmp_path) == ["Companion"]


def test_a_file_in_the_way_is_refused(tmp_path, quickly):
    (tmp_path / "Companion").write_bytes(b"mine")
    with pytest.raises(BadInput, match="is in the way"):
        quickly(tmp_path)
    with pytest.raises(BadInput, match="Cannot build in"):
        quickly(tmp_path / "Companion")
    assert (tmp_path / "Companion").read_bytes() == b"mine"


def test_a_failed_build_says_why_and_leaves_the_earlier_one(tmp_path, quickly, monkeypatch):
    quickly(tmp_path)
    monkeypatch.undo()
    failure = subprocess.CompletedProcess([], 1, "", "ERROR: On Linux, objdump is required.")
    monkeypatch.setattr(build, "find_spec", lambda name: name)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failure)
    with pytest.raises(BuildFailed, match="objdump is required"):
        quickly(tmp_path)
    assert names_in(tmp_path) == ["Companion"]
    assert (tmp_path / "Companion/Companion").read_bytes() == b"program"


def test_what_merely_happens_to_be_installed_is_left_out():
    excluded = set(contents.excluded_modules())
    assert {"pytest", "hypothesis", "mypy", "playwright", "flet_desktop", "pip"} <= excluded
    assert not excluded & {"companion", "flet_web", "PIL", "fpdf", "uvicorn", "websockets"}
    assert "pymupdf_fonts.Ubuntu_Bold" in excluded
    assert "pymupdf_fonts.NotoSans_Bold" not in excluded


def test_every_package_has_its_licence(tmp_path, monkeypatch):
    monkeypatch.setattr(licences, "_BESIDES_THE_REQUIREMENTS", ("companion",))
    licences.write(tmp_path)
    folder = tmp_path / "licences"
    without_a_file = contents.bundled_packages().keys() - set(names_in(folder / "packages"))
    assert without_a_file <= {"flet", "flet-web"}
    for name, words in {
        "packages/companion/LICENSE": "MIT License",
        "packages/fpdf2/LICENSE": "GNU LESSER GENERAL PUBLIC LICENSE",
        "GPL-3.0.txt": "GNU GENERAL PUBLIC LICENSE",
        "Apache-2.0.txt": "Apache License",
        "Python.txt": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "Flutter.txt": "The Flutter Authors",
        "fonts/game-icons.LICENSE.txt": "game-icons.net",
    }.items():
        assert words in (folder / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["build-app", "build-web"])
def test_the_program_says_that_it_cannot_build(tmp_path, monkeypatch, capsys, command):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "argv", ["Companion", command, str(tmp_path / "new")])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert f"python3 start.py {command} DIR" in capsys.readouterr().err
    assert not names_in(tmp_path)


def test_start_installs_pyinstaller_only_for_a_build():
    assert start.extra_for("build-app", ["build-app", "dist"]) == "program"
    assert start.extra_for("serve", ["serve"]) == ""
