"""Running today's code, and another commit's in turns with it."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tools.benchmark.report import Baseline, figure


class Checkout(NamedTuple):
    """A folder with one version of the project's files."""

    name: str
    folder: Path

    def python(self, *arguments):
        """Run its code with this environment's libraries, and return what that prints."""
        env = {**os.environ, "PYTHONPATH": str(self.folder)}
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # or a fresh checkout is compiled in every run
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, cwd=self.folder, env=env, text=True)


TODAY = Checkout("today", Path(__file__).parents[2])


@contextlib.contextmanager
def checkout(commit):
    """Yield a commit's files as a `Checkout` in a temporary folder."""
    command = ["git", "archive", "--format=zip", "--end-of-options", commit]
    try:
        archive = subprocess.run(command, cwd=TODAY.folder, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            f"Git cannot find the commit {commit} here. A comparison needs git and a clone with"
            " its history: in a shallow one, run `git fetch --unshallow`."
        )
    with tempfile.TemporaryDirectory() as name:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(name)
        yield Checkout(commit, Path(name))


def report_seconds(report, what, seconds_in, *, rounds, other, most):
    """Report the median of `seconds_in(TODAY)`.

    If there is an `other` checkout, the row has the ratio to that, which should be at `most` this.
    The two take turns, so that they share any drift in the machine's speed.
    """
    ours = []
    theirs = []
    for _ in range(rounds):
        if other:
            theirs.append(seconds_in(other))
        ours.append(seconds_in(TODAY))
    if other:
        baseline = Baseline(f"{other.name}'s {figure(median(theirs), 's')}", median(theirs))
        report.ratio(what, median(ours), "s", baseline, most=most)
    else:
        report.row(what, median(ours), "s")
