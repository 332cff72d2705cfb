"""What goes into a web build, and where it may be written."""

import io
import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import flet_web
import pytest
from fontTools.ttLib import TTFont
from packaging.requirements import Requirement

from companion.engine.errors import BadInput
from companion.standalone import build, material_icons, packages
from tests.support.browser.drive import ROOT

HOST_ONLY = {"flet-web", "fastapi", "uvicorn", "typer", "filelock", "segno", "ifaddr", "httpx"}


def test_only_what_a_browser_needs_is_taken():
    needed = set(packages.needed(packages.requirements(), "3.14.0"))
    assert {"flet", "flet-charts", "pydantic-core", "msgpack", "openpyxl", "fonttools"} <= needed
    assert not needed & {*HOST_ONLY, "pillow", "pytest"}


def test_the_same_files_make_the_same_archive():
    files = {"b.py": b"2", "a/a.py": b"1"}
    assert packages.archive(files) == packages.archive(dict(reversed(files.items())))


@pytest.mark.slow
def test_the_icon_font_is_cut_to_the_icons_that_are_drawn():
    whole = Path(flet_web.get_package_web_dir(), material_icons.FONT).read_bytes()
    names = material_icons.named_in(p.read_bytes() for p in packages.PACKAGE.rglob("*.py"))
    cut = material_icons.cut_to(whole, names)
    before = TTFont(io.BytesIO(whole)).getBestCmap()
    after = TTFont(io.BytesIO(cut)).getBestCmap()
    assert "search_baseline" in after.values() and after.items() <= before.items()
    assert len(after) == len(names)


def test_a_build_replaces_only_an_earlier_build(tmp_path, monkeypatch):
    def build_with(*names):
        listed = json.dumps({"files": dict.fromkeys(names)}).encode()
        monkeypatch.setattr(build, "site", lambda: dict.fromkeys([*names, build.LIST], listed))
        build.build(tmp_path)
        return {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file()}

    (tmp_path / ".nojekyll").touch()
    build_with("app.tar.xz", "old/file.js")
    (tmp_path / "CNAME").touch()
    assert build_with("app.tar.xz") == {".nojekyll", "CNAME", "app.tar.xz", build.LIST}


@pytest.mark.parametrize("other", ["notes.txt", build.LIST])
def test_a_folder_of_other_files_is_left_alone(tmp_path, other):
    (tmp_path / other).write_text('{"files": ["mine"]}', encoding="utf-8")
    with pytest.raises(BadInput, match="holds other files"):
        build.build(tmp_path)
    with pytest.raises(BadInput, match="Cannot build in"):
        build.build(tmp_path / other)
    assert [path.name for path in tmp_path.iterdir()] == [other]


@pytest.mark.slow
def test_when_pip_finds_nothing_its_words_are_passed_on(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(packages.BuildFailed, match="pip said: ERROR: No matching distribution"):
        build.build(tmp_path / "site")
    assert not list(tmp_path.glob("site/*"))


# Everything that the screens can reach, with every kind of file written and read.
EVERYTHING = """
import importlib, json, pkgutil, sys
sys.modules.update(dict.fromkeys(["PIL", "numpy", "lxml", "cryptography"]))  # optional, and absent
before = set(sys.modules)
from companion import app, games, ui
for package in (app, games, ui):
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(found.name)
GAMES = games.GAMES
from companion.exchange import formats, presets, printing
for pack in presets.presets(GAMES).values():
    printing.make_pdf(printing.contents(GAMES, pack), printing.SHEETS)
formats.read(GAMES, "a.xlsx", formats.write(GAMES, presets.presets(GAMES)["commissar"], "xlsx"))
formats.read(GAMES, "a.txt", b"Zo\\xeb : 1")
print(json.dumps([getattr(m, "__file__", "") for n, m in sys.modules.items() if n not in before]))
"""


@pytest.mark.slow
def test_nothing_that_the_screens_load_is_cut_from_the_build():
    command = [sys.executable, "-W", "ignore", "-c", EVERYTHING]
    loaded = set(json.loads(subprocess.check_output(command, cwd=ROOT))) - {"", None}
    copied, fetched = packages.sources("3.14.0")
    shipped = {str(path) for path in copied.values()}
    for line in fetched:
        files = metadata.files(Requirement(line).name)
        shipped |= {str(file.locate()) for file in files if packages.is_used(file.as_posix())}
    assert len(loaded & shipped) > 500
    for path in map(Path, loaded - shipped):
        assert "site-packages" not in path.parts and not path.is_relative_to(ROOT), path
        library = Path(json.__file__).parents[1]
        if path.is_relative_to(library):
            assert not build.NOT_IN_A_BROWSER.match(path.relative_to(library).as_posix()), path
