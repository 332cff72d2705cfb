#!/usr/bin/env python3
"""Sets up a private environment on first use, and runs Companion in it.

    python3 start.py [ARGS]        companion ARGS
    python3 start.py test [ARGS]   every test, or pytest ARGS
    python3 start.py test-app      build the program to double-click, and test it; Linux only
    python3 start.py lint          ruff, mypy and import-linter
    python3 start.py benchmark     the figures in docs/performance.md; --help lists its options
    python3 start.py balance       the measured figures in docs/foresight.md; see its --help
    python3 start.py screenshots   remake the pictures in screenshots/; --all [NAME] takes others
    python3 start.py monkey        random taps in Chromium, in each game and the workshop
    python3 start.py rulings       remake docs/rulings.md from the rules reference

The last five are in tools/.

This file uses only the standard library, and old Pythons can read it far enough to say that they
are too old.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

TASKS = {
    "test": [["-m", "pytest"]],
    "test-app": [["-m", "pytest", "tests/program/built_program.py"]],
    "lint": [
        ["-m", "ruff", "check", "."],
        ["-m", "ruff", "format", "--check", "."],
        ["-m", "mypy"],
        ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
    ],
    "benchmark": [["-m", "tools.benchmark"]],
    "screenshots": [["-m", "tools.screenshots"]],
    "balance": [["-m", "tools.balance"]],
    "monkey": [["-m", "tools.monkey"]],
    "rulings": [["-m", "tools.rulings"]],
}
# Says which of Firefox and WebKit cannot be run here. With EVERY_ENGINE set, that is a failure.
OTHER_ENGINES = ["-m", "tests.support.browser.other_engines"]
EVERY_TEST = [["-m", "pytest", "-n", "auto", "--dist", "loadgroup"], OTHER_ENGINES]
NEED_A_BROWSER = ("test", "test-app", "benchmark", "screenshots", "monkey")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str, quiet: bool = False) -> bool:
    """Run a command, and return whether it succeeded.

    Its output goes to standard error, so that `--json` stays clean on a first run.
    """
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


def fingerprint() -> str:
    """Return a hash that changes whenever the requirements change or the folder moves."""
    requirements = (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()


def extra_for(task: str, arguments: list[str]) -> str:
    """Return the group of optional packages that this run needs, or "" if it needs none."""
    if task == "test-app":
        return "dev,program"
    if task == "build-app":
        return "program"
    if task in TASKS:
        return "dev"
    if "--window" in arguments:
        return "window"
    return ""


def set_up(extra: str) -> None:
    """Install Companion and this group of optional packages, unless they are up to date."""
    wanted = fingerprint()
    stamp = VENV / "installed.txt"  # the fingerprint, and then each group that is installed
    stamp_text = stamp.read_text(encoding="utf-8") if stamp.exists() else ""
    installed, *extras = stamp_text.split(" ")
    usable = succeeds(PYTHON, "-c", "import pip", quiet=True)
    if not usable or installed != wanted:
        extras = []
    elif not extra or extra in extras:
        return
    say("Setting up Companion. This needs the internet once, and takes a minute or two.")
    if not usable and not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        sys.exit(
            f"Could not make a Python environment in {VENV}.\n"
            "On Debian or Ubuntu, run `sudo apt install python3-venv` and try again."
        )
    target = f".[{extra}]" if extra else "."
    if not succeeds(
        PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target
    ):
        sys.exit("Could not install what Companion needs. Check your connection and try again.")
    stamp.write_text(" ".join([wanted, *extras, extra]).strip(), encoding="utf-8")


def install_from_debian(*packages: str) -> bool:
    """Install packages with apt, and return whether that worked.

    It is tried only as root, as on a new machine in CI. Nobody is asked for a password.
    """
    is_root_on_linux = sys.platform == "linux" and os.geteuid() == 0
    if not is_root_on_linux or not shutil.which("apt-get"):
        return False
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    succeeds("apt-get", "update", "-qq")
    return succeeds("apt-get", "install", "-y", "-qq", *packages)


def has_browser() -> bool:
    return succeeds(PYTHON, "-m", "tests.support.browser.drive", quiet=True)


def set_up_browser() -> None:
    """Install Chromium if none can be started, and exit with advice if that fails."""
    if has_browser():
        return
    if not os.environ.get("CHROMIUM"):
        say("Installing Chromium for the browser tests.")
        if install_from_debian("chromium") and has_browser():
            return
        if succeeds(PYTHON, "-m", "playwright", "install", "chromium") and has_browser():
            return
    sys.exit(
        "The tests need Chromium, and none could be started or installed.\n"
        "Install Chromium or Chrome (on Debian: `sudo apt install chromium`). If it is not on your"
        " PATH, set CHROMIUM to its full path. Then try again."
    )


def run(arguments: list[str], folder: Path | None = None) -> int:
    """Run the environment's Python, and return its exit status.

    With no `folder` to run in, it takes this process's place where the system allows, and this
    never returns.
    """
    command = [PYTHON, *arguments]
    if folder is None and os.name != "nt":
        os.execv(PYTHON, command)  # so that a signal to this process reaches the server
    process = subprocess.Popen(command, cwd=folder)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # the child has had the Ctrl+C too, and is stopping


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Companion needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    task = arguments[0] if arguments else ""
    set_up(extra_for(task, arguments))
    if task not in TASKS:
        return run(["-m", "companion", *arguments])
    if task in NEED_A_BROWSER:
        set_up_browser()
    if task == "test" and not succeeds(PYTHON, *OTHER_ENGINES, quiet=True):
        say("Installing Firefox and WebKit for the browser tests.")
        install_from_debian(
            "firefox-esr", "webkit2gtk-driver", "xvfb", "dbus", "libgl1-mesa-dri", "libgles2"
        )
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # each worker would compile every test
    steps = EVERY_TEST if arguments == ["test"] else TASKS[task]
    statuses = [run([*step, *arguments[1:]], ROOT) for step in steps]
    return max(abs(status) for status in statuses)  # death by a signal is negative


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
