"""A value that is slow to work out, and that taps need as well as controls."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def remembered(work_out: Callable[[], T], given: Callable[[], object]) -> Callable[[], T]:
    """Return a function that gives `work_out()`, worked out again only if `given()` changes."""
    latest: tuple[object, T] | None = None

    def value() -> T:
        nonlocal latest
        inputs = given()
        if latest is None or latest[0] != inputs:
            latest = inputs, work_out()
        return latest[1]

    return value
