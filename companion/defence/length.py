"""What the length of either defence is estimated from, with no game played."""

from collections.abc import Sequence

from companion.defence.needs import ENDLESS
from companion.defence.scenario import WaveScenario
from companion.engine.length import Length
from companion.engine.words import count

_MOST_COUNTED = 20  # waves; later ones are taken to go on growing evenly
_USUAL_ROUTE = 54  # inches, as on the first layout of the usual table


def route_inches(scenario: WaveScenario) -> int:
    """Return how far a scenario's creeps walk: on its map, or else on a usual one."""
    return scenario.map.route_inches if scenario.map else _USUAL_ROUTE


def wave_sizes(scenario: WaveScenario, values: Sequence[int], largest_wave: float) -> list[float]:
    """Estimate the creeps in each wave. Of many rolled waves, only an even sample is given.

    `values` are those of the creeps that can be rolled, and `largest_wave` is the most creeps that
    a rolled wave can have.
    """
    if scenario.waves:
        return [len(wave) for wave in scenario.waves[: scenario.last_wave]]
    waves = scenario.last_wave or ENDLESS
    samples = min(waves, _MOST_COUNTED)
    sampled_waves = [number * waves / samples for number in range(1, samples + 1)]
    return [min(largest_wave, _wave_size(scenario.scale * wave, values)) for wave in sampled_waves]


def _wave_size(power: float, values: Sequence[int]) -> float:
    """Estimate how many creeps a wave of this power has, if it is rolled from these values."""
    # Dear creeps stop fitting as the wave fills up, so they count for less.
    weighted = [(value, 1 - (value - 1) / power) for value in values if value <= power]
    if not weighted:
        return 1
    total_weight = sum(weight for _, weight in weighted)
    usual_value = sum(value * weight for value, weight in weighted) / total_weight
    return power / usual_value


def length_of(scenario: WaveScenario, turns_a_wave: float, other_turns: float) -> Length:
    """Return a game's length, from the turns of each wave and those that belong to no wave."""
    waves = scenario.last_wave or ENDLESS
    turns = max(1, round(waves * turns_a_wave + other_turns))
    if scenario.last_wave:
        return Length(turns)
    return Length(turns, upto=count(ENDLESS, "wave"))
