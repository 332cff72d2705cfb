"""What both tower defences need on the table: enough miniatures for any one wave."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from companion.defence.campaign.hero import Hero
from companion.defence.maps.model import Map
from companion.defence.maps.words import terrain_needed
from companion.defence.scenario import WaveScenario
from companion.defence.waves import Candidate, roll_wave
from companion.engine import limits
from companion.engine.content.miniatures import MiniatureProfile
from companion.engine.needs import Group, NeededMiniature, Thing
from companion.engine.rules.dice import Roller
from companion.engine.words import listed

ENDLESS = 8  # the wave that an endless game is packed for
_MOST_ROLLS = 20
_MOST_POWER_ROLLED = 2_000  # in all rolls together, so that set-up stays quick for a huge wave

TAPE = Thing("measure-tape", "A tape measure")


def likely_waves(
    scenario: WaveScenario, candidates: Sequence[Candidate], *, fit: bool = False
) -> tuple[Sequence[Sequence[str]], str]:
    """Return the waves to pack miniatures for, as profiles' ids, and a remark on their source.

    They are the scenario's set waves, or else several rolls of its last wave. With `fit`, a roll
    uses no more miniatures than are owned. Both are empty if no creep has a miniature.
    """
    if scenario.waves:
        return scenario.waves[: scenario.last_wave], "Enough for any one wave."
    if all(candidate.models == 0 for candidate in candidates):
        return (), ""
    last_wave = scenario.last_wave or ENDLESS
    power = min(scenario.scale * last_wave, limits.WAVE_POWER)
    rolls = max(1, min(_MOST_ROLLS, _MOST_POWER_ROLLED // power))
    roll = partial(Roller(0).roll, "waves")
    waves = [roll_wave(candidates, power, roll, fit=fit) for _ in range(rolls)]
    profiles = [[creep.id for creep in wave.creeps] for wave in waves]
    return profiles, f"An estimate, from simulated rolls of wave {last_wave}."


def most_of_each(waves: Iterable[Mapping[str, int]]) -> Counter[str]:
    """Return the largest number of each profile that any one of the waves has."""
    most: Counter[str] = Counter()
    for wave in waves:
        most |= Counter(wave)
    return most


def heroes(scenario: WaveScenario, miniature_of: Callable[[Hero], MiniatureProfile]) -> list[Group]:
    """Return the miniatures of the heroes that will stand, as one group, or nothing if none will.

    `miniature_of` returns the profile whose miniature a hero takes.
    """
    taken: list[MiniatureProfile] = []
    needed = []
    with_none = []
    for hero in scenario.heroes_by_seat().values():
        profile = miniature_of(hero)
        taken.append(profile)
        needed.append(NeededMiniature(f"{hero.name} ({profile.name})", profile.appearance, 1))
        if profile.models is not None and taken.count(profile) > profile.models:
            with_none.append(hero.name)
    if not needed:
        return []
    remark = "They stand from the start."
    if with_none:
        remark += f" You own too few miniatures, so use a stand-in for {listed(with_none)}."
    return [Group("Heroes", remark, tuple(needed))]


def terrain(map: Map | None) -> list[Thing]:
    """Return the terrain that a map needs, as one thing, or nothing if it has none."""
    if not map or not map.terrain:
        return []
    return [Thing("forest", f"Terrain: {terrain_needed(map)}")]


def markers(units: int, statuses: Sequence[str]) -> list[Thing]:
    """Return the markers that are needed for this many units at once, and for these statuses."""
    things = []
    if units > 1:
        things.append(Thing("round-star", f"Numbered markers, 1 to {units}"))
    if statuses:
        names = listed(status.lower() for status in statuses)
        things.append(Thing("poison-bottle", f"Markers for {names}"))
    return things
