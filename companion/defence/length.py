"""What the length of either defence is estimated from, with no game played."""

from collections.abc import Sequence

from companion.defence.needs import ENDLESS
from companion.defence.scenario import WaveScenario
from companion.engine.length import Length
from companion.engine.words import count

_MOST_COUNTED = 20  # waves; later ones are taken to go on growing evenly


def creeps_in_all(scenario: WaveScenario, values: Sequence[int], most: float) -> float:
    """Estimate how many creeps enter in the whole game.

    `values` are those of the creeps that can be rolled, and a rolled wave has at most `most`.
    """
    if scenario.waves:
        return sum(len(wave) for wave in scenario.waves[: scenario.last_wave])
    waves = scenario.last_wave or ENDLESS
    samples = min(waves, _MOST_COUNTED)
    sampled_waves = [number * waves / samples for number in range(1, samples + 1)]
    sizes = [min(most, _wave_size(scenario.scale * wave, values)) for wave in sampled_waves]
    return sum(sizes) * waves / samples


def _wave_size(power: float, values: Sequence[int]) -> float:
    """Estimate how many creeps a wave of this power has, if it is rolled from these values."""
    # Dear creeps stop fitting as the wave fills up, so they count for less.
    weighted = [(value, 1 - (value - 1) / power) for value in values if value <= power]
    if not weighted:
        return 1
    total_weight = sum(weight for _, weight in weighted)
    usual_value = sum(value * weight for value, weight in weighted) / total_weight
    return power / usual_value


def length_of(scenario: WaveScenario, each_wave: float, besides: float) -> Length:
    """Return a game's length, from the turns of each wave and those that come `besides`."""
    waves = scenario.last_wave or ENDLESS
    turns = max(1, round(waves * each_wave + besides))
    if scenario.last_wave:
        return Length(turns)
    return Length(turns, upto=count(ENDLESS, "wave"))
