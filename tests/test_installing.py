"""Companion away from this checkout. These tests fetch packages, as a user's install does."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from http.client import HTTPConnection

import pytest
from packaging.requirements import Requirement

from companion import __version__
from tests.support.browser.drive import ROOT, Server

pytestmark = pytest.mark.slow

BIN = "Scripts" if os.name == "nt" else "bin"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def run(*command, cwd):
    """Run a command, which must succeed, and return what it printed."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository that holds the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("clone") / "a folder"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist"))
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *command, cwd=folder)
    return folder


def assert_serves(program, folder):
    """Assert that the program starts a server that admits its game master and has the fonts."""
    with Server(folder / "data", program=program, cwd=folder) as server:
        connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
        connection.request("GET", f"/?join={server.key}")
        reply = connection.getresponse()
        reply.read()
        cookie = {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}
        connection.request("GET", "/assets/fonts/roboto-bold.woff2", headers=cookie)
        assert connection.getresponse().read(4) == b"wOF2"
        connection.close()


def test_the_wheel_holds_the_presets_and_nothing_stray(clone, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "-o", tmp_path, cwd=clone)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
    assert {f"companion/presets/{p.name}" for p in (ROOT / "presets").iterdir()} <= set(names)
    assert all(name.startswith("companion") for name in names)


def lowest_versions():
    """Return each dependency pinned to the oldest version that the project allows."""
    requirements = map(Requirement, PROJECT["dependencies"])
    return [
        f"{requirement.name}=={bound.version}"
        for requirement in requirements
        for bound in requirement.specifier
        if bound.operator == ">="
    ]


def test_the_project_states_the_version_that_the_command_prints():
    assert PROJECT["version"] == __version__


def test_installed_from_a_git_url_with_the_lowest_versions_it_runs_elsewhere(clone, tmp_path):
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    # On a newer Python the oldest versions have no wheels.
    pins = lowest_versions() if sys.version_info[:2] == (3, 11) else []
    run(tmp_path / "env" / BIN / "pip", "install", f"git+{clone.as_uri()}", *pins, cwd=tmp_path)
    companion = tmp_path / "env" / BIN / "companion"
    assert "commissar" in json.loads(run(companion, "presets", "--json", cwd=tmp_path))["packs"]
    assert "simulate" in run(companion, "--help", cwd=tmp_path)
    assert PROJECT["version"] in run(companion, "--version", cwd=tmp_path)
    run(companion, "export", "out.xlsx", "--collection", "commissar", "--data", "d", cwd=tmp_path)
    run(companion, "tune", "out.xlsx", "--waves", "1", "-o", "made.toml", cwd=tmp_path)
    run(companion, "cards", "made.toml", "--sheets", "all", "-o", "out.pdf", cwd=tmp_path)
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")
    assert_serves([companion], tmp_path)


def test_start_sets_itself_up_and_keeps_json_clean(clone, tmp_path):
    start = [sys.executable, clone / "start.py"]
    output = run(*start, "cost", "tower", "pistol", "--json", cwd=tmp_path)
    assert json.loads(output) == {"cost": 15, "sell": 7}
    assert_serves(start, tmp_path)
