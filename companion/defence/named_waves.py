"""A scenario's set waves, each together with its name, so that no edit can part the two."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from companion.defence.scenario import WaveScenario

W = TypeVar("W", bound=WaveScenario)


class NamedWave(NamedTuple):
    name: str  # "" if it has none
    creeps: tuple[str, ...]  # their profiles' ids, in the order in which they enter


def named_waves(scenario: WaveScenario) -> list[NamedWave]:
    """Return the scenario's set waves, in order."""
    unnamed = [""] * (len(scenario.waves) - len(scenario.wave_names))
    names = [*scenario.wave_names, *unnamed]
    return [NamedWave(name, creeps) for name, creeps in zip(names, scenario.waves, strict=True)]


def with_waves(scenario: W, waves: Sequence[NamedWave]) -> W:
    """Return the scenario with these set waves in place of its own."""
    names = [wave.name for wave in waves]
    while names and not names[-1]:
        names.pop()
    return scenario.replace(waves=tuple(wave.creeps for wave in waves), wave_names=tuple(names))
