"""The release that speed is compared with, taken from the history and measured in the same run."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import median

RELEASE = "357d8fe"
ROOT = Path(__file__).parents[2]


@contextlib.contextmanager
def checkout():
    """Its files, in a temporary folder."""
    try:
        command = ["git", "archive", "--format=zip", RELEASE]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            f"The benchmark compares with commit {RELEASE}, which git cannot find here. It needs"
            " git and a clone with its history: in a shallow one, run `git fetch --unshallow`."
        )
    with tempfile.TemporaryDirectory() as name:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(name)
        yield Path(name)


def python(folder, *arguments):
    """Runs the code in that folder with this environment's libraries, and gives what it prints."""
    env = {**os.environ, "PYTHONPATH": str(folder)}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # or a fresh checkout would be compiled in every run
    command = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(command, cwd=folder, env=env, text=True)


def in_turns(measure, old, new, rounds):
    """The medians of `measure(old)` and `measure(new)`, which share any drift of the machine."""
    pairs = [(measure(old), measure(new)) for _ in range(rounds)]
    return tuple(map(median, zip(*pairs, strict=True)))
