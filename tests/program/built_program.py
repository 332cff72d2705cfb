"""The Linux program, built and then used where there is no Python. `start.py test-app` runs this.

A build takes about a minute, so this file is not named as a test, and the usual run passes it over.
Set COMPANION_PROGRAM to the folder of a build to test that one.

The program has an empty PATH. If bubblewrap is installed, it also sees nothing of this computer but
its own folder, a home, the C library, zlib and a shell.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from importlib.metadata import packages_distributions
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
import pypdf
import pytest
from packaging.utils import canonicalize_name

from companion import __version__
from tests.support.browser import unpainted
from tests.support.browser.drive import PATIENCE, ROOT, Server, Tablet, browser
from tests.support.photos import assert_upright_and_bare, sideways
from tests.support.point_buy import fight
from tests.support.saved_games import save

ON_EVERY_LINUX = re.compile(r"(ld-linux.*|lib(c|m|dl|pthread|rt|util|z))\.so\.\d")
# It notes each link that it is given, with the library path that it inherits.
BROWSER = '#!/bin/sh\necho "$1 ${LD_LIBRARY_PATH-unset}" >> "$HOME/opened.txt"\n'


def from_source(*arguments):
    command = [sys.executable, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def descendants(pid):
    """Return the ids of the processes under this one."""
    found = []
    with suppress(OSError):  # it has just ended
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text(encoding="ascii").split():
                found += [child, *descendants(child)]
    return found


def workers_under(process):
    """Return how many of a forecast's workers are running under this process."""
    workers = 0
    for pid in descendants(process.pid):
        with suppress(OSError):
            workers += Path(f"/proc/{pid}/cmdline").read_bytes().count(b"--forecast-worker")
    return workers


class Computer:
    """Someone's computer, which has the program and an empty home."""

    def __init__(self, program, home):
        self.program = program
        self.home = home
        self.data = home / ".local/share/Companion"
        self.processes = []
        (home / "browser").write_text(BROWSER, encoding="utf-8")
        (home / "browser").chmod(0o755)

    def _sandbox(self):
        bubblewrap = shutil.which("bwrap")
        if not bubblewrap:
            return []
        libraries = [*Path("/lib").glob("*-linux-gnu/*.so.*"), *Path("/lib64").glob("*.so.*")]
        visible = [path for path in libraries if ON_EVERY_LINUX.fullmatch(path.name)]
        command = [bubblewrap, "--die-with-parent", "--dev", "/dev", "--proc", "/proc"]
        command += ["--tmpfs", "/tmp", "--bind", self.home, self.home]
        for path in (self.program, "/bin/sh", *visible):
            command += ["--ro-bind", path, path]
        return command

    def start(self, *arguments, redirections=""):
        launch = ["/bin/sh", "-c", f'exec "$0" "$@" {redirections}', self.program / "Companion"]
        process = subprocess.Popen(
            [*self._sandbox(), *launch, *arguments],
            env={"HOME": str(self.home), "PATH": "/nowhere", "BROWSER": str(self.home / "browser")},
            cwd=self.home,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.processes.append(process)
        return process

    def double_click(self):
        """Start the program with no arguments, and with no streams to read or write."""
        return self.start(redirections="<&- >&- 2>&-")

    def run(self, words):
        """Run a command, which must succeed, and return what it printed."""
        process = self.start(*words.split())
        printed, errors = process.communicate(timeout=300)
        assert process.returncode == 0, errors
        return printed

    def opened(self, count):
        """Wait until the browser has been given this many links, and return them."""
        notes = self.home / "opened.txt"
        notes.touch()
        wait_for(lambda: notes.read_text(encoding="utf-8").count("\n") >= count)
        lines = [line.split() for line in notes.read_text(encoding="utf-8").splitlines()]
        assert [library_path for _, library_path in lines] == ["unset"] * count
        return [link for link, _ in lines]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    if built := os.environ.get("COMPANION_PROGRAM"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("build")
    from_source("build-app", folder)
    assert [path.name for path in folder.iterdir()] == ["Companion"]
    return (folder / "Companion").rename(folder / "moved to a café")


@pytest.fixture
def computer(program, tmp_path):
    computer = Computer(program, tmp_path)
    yield computer
    for process in computer.processes:
        process.kill()
        process.communicate()


@pytest.fixture
def tablet():
    with browser(flags=unpainted.FLAGS) as chromium:
        tablet = Tablet(chromium, painted=False)
        yield tablet
        tablet.assert_healthy()


def test_it_holds_only_what_has_its_licence_beside_it(program):
    from PyInstaller.archive.readers import CArchiveReader  # the usual run does not install it

    archive = CArchiveReader(str(program / "Companion")).open_embedded_archive("PYZ.pyz")
    modules = {name.partition(".")[0] for name in archive.toc}
    modules |= {path.name for path in (program / "_internal").iterdir()}
    owners = packages_distributions()
    held = {canonicalize_name(owner) for name in modules for owner in owners.get(name, [])}
    licensed = {path.name for path in (program / "licences/packages").iterdir()}
    assert {"pydantic", "fpdf2", "pillow"} <= held
    assert held - licensed <= {"flet", "flet-web"}  # which bring no file; theirs is Apache-2.0.txt
    assert not held & {"pytest", "hypothesis", "mypy", "setuptools", "flet-desktop"}
    assert (program / "_internal/fpdf/fpdf.py").is_file() and "fpdf.fpdf" not in archive.toc


def test_its_commands(computer):
    assert computer.run("--version") == f"companion {__version__}\n"
    assert computer.run("--help") == from_source("--help")
    assert computer.run("presets --json") == from_source("presets", "--json")
    computer.run("cards greenskin-tide --sheets all -o cards.pdf")
    pages = pypdf.PdfReader(computer.home / "cards.pdf").pages
    assert "Ogre" in "".join(page.extract_text() for page in pages)
    computer.run("export roster.xlsx --collection greenskin-tide")
    workbook = openpyxl.load_workbook(computer.home / "roster.xlsx")
    assert "Ogre" in [cell for sheet in workbook for row in sheet.values for cell in row]
    assert "Ogre" in computer.run("check roster.xlsx")
    (computer.home / "old.csv").write_text("name,kind\nGéant,creep\n", encoding="cp1252")
    assert computer.run("check old.csv") == from_source("check", computer.home / "old.csv")


def test_it_says_what_it_cannot_do(computer):
    for command in ("build-web", "build-app"):
        process = computer.start(command, "here")
        assert f"cannot run {command}" in process.communicate()[1] and process.returncode == 2
    process = computer.start("--window", "--port", "0")
    assert "No window can open" in process.stderr.readline()
    computer.opened(1)


@pytest.mark.parametrize(
    "command", ["simulate first-raid --games 80 --json", "tune greenskin-tide --waves 2 -o a.toml"]
)
def test_simulated_games_are_shared_between_the_cores(computer, command):
    process = computer.start(*command.split())
    most_at_once = 0
    while process.poll() is None:
        most_at_once = max(most_at_once, workers_under(process))
        time.sleep(0.05)
    assert process.returncode == 0, process.stderr.read()
    assert most_at_once >= min(2, os.cpu_count())
    if command.startswith("simulate"):
        assert json.load(process.stdout) == json.loads(from_source(*command.split()))


def test_an_evening_from_a_double_click_to_quit(computer, tablet):
    route = save(computer.data, fight(["machine-rifle"], ["extra-health=4"]))
    with Server(computer.data) as earlier:  # from the source; the program takes its port and key
        link = earlier.link

    both = [computer.double_click(), computer.double_click()]
    assert computer.opened(2) == [link, link]
    wait_for(lambda: 0 in [process.poll() for process in both])
    (running,) = [process for process in both if process.poll() is None]

    tablet.open(link).tap("Continue")
    tablet.hit("A", 1)
    tablet.expect("creep-1", "4 of 5 health")
    for game in ("point-buy", "four-phase", "township", "free-table"):
        tablet.go(f"/new/{game}")
        tablet.tap_start("Start")
        tablet.part("primary").wait_for()

    tablet.go("/new/point-buy")
    tablet.tap("Forecast")
    tablet.see("From 200 simulated games")
    tablet.key("Escape")

    tablet.go("/miniatures")
    for name in ("New grunt", "Add 2", "Picture of Grunt"):
        tablet.tap(name)
    photo = {"name": "rat.jpg", "mimeType": "image/jpeg", "buffer": sideways()}
    tablet.upload("Choose a photo", photo)
    tablet.see("Remove the photo")
    (stored,) = (computer.data / "photos").iterdir()
    assert_upright_and_bare(stored.read_bytes())
    tablet.tap("Done")

    assert computer.double_click().wait(PATIENCE) == 0
    assert computer.opened(3)[-1] == link

    tablet.go("/")
    tablet.tap("Quit")
    tablet.tap("Quit Companion")
    tablet.page.get_by_text("Companion has closed").wait_for()
    assert running.wait(PATIENCE) == 0
    assert "Traceback" not in (computer.data / "companion.log").read_text(encoding="utf-8")

    with Server(computer.data) as later:
        tablet.open(later.at(route)).expect("creep-1", "4 of 5 health")


def test_it_takes_another_port_if_its_own_is_in_use(computer, tablet):
    with Server(computer.data) as earlier:
        port = earlier.port
    with socket.create_server(("127.0.0.1", port)):
        computer.double_click()
        (link,) = computer.opened(1)
    assert urlsplit(link).port != port
    tablet.open(link).see("My miniatures")


def test_a_failure_to_start_is_shown_in_the_browser(computer, tablet):
    (computer.home / ".local").write_text("A file, where a folder should be.", encoding="utf-8")
    process = computer.double_click()
    tablet.page.goto(*computer.opened(1))
    assert f"Cannot keep data in {computer.data}" in tablet.page.inner_text("body")
    assert process.wait(PATIENCE) == 2
