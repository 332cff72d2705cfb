"""A process that plays games of a forecast: it reads one job, and writes a line for each game.

Its start counts in every forecast, so it imports only what the job itself names.
"""

import gc
import os
import pickle
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from companion.engine.model import Frozen

if TYPE_CHECKING:
    from companion.defence.forecasting import Simulation

_NICENESS = 5


def _play_and_write(simulation: "Simulation", seeds: list[int]) -> Iterator[None]:
    """Play a game for each seed, and write each game's `Trial` as a line of JSON."""
    for seed in seeds:
        trial = yield from simulation.play(seed)
        sys.stdout.buffer.write(f"{trial.model_dump_json()}\n".encode())
        sys.stdout.buffer.flush()


def work() -> None:
    """Play the job that comes on standard input."""
    if sys.platform != "win32":
        os.nice(_NICENESS)  # taps come first
    gc.set_threshold(50_000)  # games make many small objects, and hardly any cycle
    # Most actions and events never occur here. In the app, this setting would delay a tap.
    Frozen.model_config["defer_build"] = True
    simulate, arguments, seeds = pickle.load(sys.stdin.buffer)
    simulation = simulate(*arguments)
    gc.freeze()  # or every full collection would go through all that was imported
    for _pause in _play_and_write(simulation, seeds):
        pass  # nothing else in this process waits for a turn


if __name__ == "__main__":
    work()
