"""Playing a forecast's games without holding up a tap.

The games share one thread with the screens. So they are played in *slices* of a few milliseconds,
with a rest after each in which taps are handled.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Generator
from typing import Any, TypeVar

from companion.analysis.forecast import Job
from companion.defence.forecasting import Trial

T = TypeVar("T")

Report = Callable[[Trial], object]  # is called with each simulated game as it ends
# Plays every game of a job, and reports each as it ends. Cancelling it stops them.
Runner = Callable[[Job, Report], Coroutine[Any, Any, None]]

SLICE_SECONDS = 0.012
REST_SECONDS = 0.002


class Slicer:
    """Lets other work in whenever the present slice has run out."""

    def __init__(self, seconds: float = SLICE_SECONDS) -> None:
        self._seconds = seconds
        self._began = time.monotonic()

    async def pause(self) -> None:
        """Rest and begin a new slice if this one has run out. Otherwise return at once."""
        if time.monotonic() - self._began >= self._seconds:
            # A real wait: a browser delivers no message between tasks that are ready at once.
            await asyncio.sleep(REST_SECONDS)
            self._began = time.monotonic()

    async def play(self, playing: Generator[None, None, T]) -> T:
        """Play a game, or a part of one, with a rest after each slice. Return how it went."""
        try:
            while True:
                next(playing)
                await self.pause()
        except StopIteration as end:
            outcome: T = end.value
            return outcome


async def in_slices(job: Job, report: Report) -> None:
    """Play a job in this process, with pauses: the `Runner` for a browser, which has no other."""
    simulation = job.simulation()
    slicer = Slicer(SLICE_SECONDS)
    for seed in job.seeds():
        report(await slicer.play(simulation.play(seed)))
