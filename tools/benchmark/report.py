"""The table that the benchmark prints, a row at a time."""

import os
import platform
from typing import NamedTuple


class Baseline(NamedTuple):
    """A figure that others are compared with, such as a floor or the same in another commit."""

    name: str  # follows "2x"
    value: float


def figure(value, unit):
    """Write a figure with about three digits that count."""
    if value < 10:
        return f"{value:.2f} {unit}"
    if value < 1000:
        return f"{value:.1f} {unit}"
    return f"{value:,.0f} {unit}"


class Report:
    """Prints a Markdown table, and remembers whether any row missed its limit."""

    def __init__(self):
        self.missed = False

    def begin(self):
        machine = f"{platform.platform(terse=True)}, {os.cpu_count()} cores"
        print(f"{machine}, Python {platform.python_version()}")
        print("\n| what | measured | at most |\n|---|---|---|")

    def row(self, what, value, unit, most=None):
        """Print a figure, and its limit in the same unit if it has one."""
        if most is None:
            self._print(what, figure(value, unit), "", holds=True)
        else:
            self._print(what, figure(value, unit), f"{most} {unit}", holds=value <= most)

    def ratio(self, what, value, unit, baseline, most=None):
        """Print a figure with its ratio to a baseline, and the limit of that if it has one."""
        ratio = value / baseline.value
        if most is None:
            measured = f"{figure(value, unit)} ({ratio:.2f}x {baseline.name})"
            self._print(what, measured, "", holds=True)
        else:
            measured = f"{figure(value, unit)} ({ratio:.2f}x)"
            self._print(what, measured, f"{most:g}x {baseline.name}", holds=ratio <= most)

    def _print(self, what, measured, limit, holds):
        if not holds:
            self.missed = True
            limit += " **missed**"
        print(f"| {what} | {measured} | {limit} |", flush=True)

    def end(self):
        print("\nSome targets were missed." if self.missed else "\nEvery target holds.")
