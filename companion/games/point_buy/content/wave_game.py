"""A rolled wave as a scenario."""

from collections.abc import Iterable

from companion.defence.waves import Wave
from .scenario import HouseRules, Scenario


def one_wave(wave: Wave, picked: Iterable[str], scale: int, rules: HouseRules) -> Scenario:
    """Playing on after it rolls from the picked creeps and the wave's own."""
    queue = tuple(creep.id for creep in wave.creeps)
    return Scenario(
        name=f"Wave of {wave.total}",
        waves=(queue,),
        creeps=tuple(sorted({*picked, *queue})),
        scale=scale,
        rules=rules.replace(first_wave="before-building"),  # the players have already seen it
    )
