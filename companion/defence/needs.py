"""What both tower defences need on the table: enough miniatures for any one wave."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from companion.defence.scenario import WaveScenario
from companion.defence.waves import Candidate, roll_wave
from companion.engine import limits
from companion.engine.needs import Thing
from companion.engine.rules.dice import Roller
from companion.engine.words import listed

ENDLESS = 8  # the wave that an endless game is packed for
_ROLLS, _POWER_ROLLED = 20, 2_000  # fewer rolls of a huge wave, so that set-up stays quick

TAPE = Thing("measure-tape", "A tape measure")


def likely_waves(
    scenario: WaveScenario, candidates: Sequence[Candidate], *, fit: bool = False
) -> tuple[Sequence[Sequence[str]], str]:
    """The set waves, or some rolls of the strongest; and a remark that says which."""
    if scenario.waves:
        return scenario.waves[: scenario.last_wave], "Enough for any one wave."
    if all(candidate.models == 0 for candidate in candidates):
        return (), ""
    last, roll = scenario.last_wave or ENDLESS, partial(Roller(0).roll, "waves")
    power = min(scenario.scale * last, limits.WAVE_POWER)
    rolls = range(max(1, min(_ROLLS, _POWER_ROLLED // power)))
    waves = [[c.id for c in roll_wave(candidates, power, roll, fit=fit).creeps] for _ in rolls]
    return waves, f"An estimate, from simulated rolls of wave {last}."


def most_of_each(waves: Iterable[Mapping[str, int]]) -> Counter[str]:
    most: Counter[str] = Counter()
    for wave in waves:
        most |= Counter(wave)
    return most


def markers(units: int, statuses: Sequence[str]) -> list[Thing]:
    numbered = [Thing("round-star", f"Numbered markers, 1 to {units}")] * (units > 1)
    if not statuses:
        return numbered
    return [*numbered, Thing("poison-bottle", f"Markers for {listed(s.lower() for s in statuses)}")]
