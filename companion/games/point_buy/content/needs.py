"""What a scenario needs on the real table."""

from collections.abc import Iterable, Sequence

from companion.defence.fetching import Fetch
from companion.defence.needs import TAPE, heroes, likely_waves, markers, most_of_each, terrain
from companion.defence.waiting import too_few_owned
from companion.engine.needs import Group, NeededMiniature, Needs, Thing
from companion.engine.words import count
from .fetching import to_fetch
from .profiles import TowerProfile
from .roster import Roster
from .scenario import Scenario
from .statuses import status_order


def needs(roster: Roster, scenario: Scenario) -> Needs:
    """Return the miniatures, dice and other things to have at hand for a scenario."""
    roster = scenario.roster_in_play(roster)
    variant = scenario.variant
    lanes = 1 if variant.lanes == "shared" else len(variant.players)
    candidates = roster.candidates(scenario.chosen(roster, "creeps"))
    waves, remark = likely_waves(scenario, candidates, fit=scenario.rules.miniatures == "fit")
    fetches_by_wave = [to_fetch(roster, list(wave) * lanes) for wave in waves]
    largest_wave = max(map(_miniature_count, fetches_by_wave), default=0)

    on_sale = {key: roster.towers[key] for key in scenario.for_sale(roster)}
    owned = {key: tower for key, tower in on_sale.items() if tower.models != 0}
    of_heroes = [hero.profile for hero in scenario.heroes_by_seat().values()]
    towers_in_play = [
        roster.towers[key]
        for key in roster.with_all_they_become([*owned, *of_heroes])
        if roster.towers[key].models != 0 or key in of_heroes
    ]

    groups = (
        _creep_group(roster, fetches_by_wave, remark),
        *heroes(scenario, lambda hero: roster.towers[roster.miniature_of(hero.profile)]),
        _tower_group(owned.values()),
    )
    most_shots = max(map(_most_shots, towers_in_play), default=0)
    dice = {6: max(1, most_shots)}  # how many, by their number of sides
    if scenario.rules.heading == "random":
        dice[12] = 1
    things = (
        TAPE,
        _goal(scenario, lanes),
        *terrain(scenario.map),
        *markers(largest_wave, _status_names(towers_in_play)),
    )
    return Needs(groups, dice, things)


def _miniature_count(fetches: Iterable[Fetch]) -> int:
    return sum(fetch.miniatures for fetch in fetches)


def _creep_group(roster: Roster, fetches_by_wave: Sequence[list[Fetch]], remark: str) -> Group:
    """List as many of each creep as any one wave takes. A shortage replaces the remark."""
    counts_by_wave = []
    too_few = {}  # names, by id
    for fetches in fetches_by_wave:
        counts_by_wave.append({fetch.id: fetch.miniatures for fetch in fetches})
        for fetch in fetches:
            if 0 < fetch.miniatures < fetch.needed:
                too_few[fetch.id] = roster.creeps[fetch.id].name
    if too_few:
        remark = too_few_owned(list(too_few.values()))
    miniatures = tuple(
        NeededMiniature(roster.creeps[key].name, roster.creeps[key].appearance, copies)
        for key, copies in most_of_each(counts_by_wave).most_common()
    )
    return Group("Creeps", remark, miniatures)


def _tower_group(towers: Iterable[TowerProfile]) -> Group:
    miniatures = [NeededMiniature(tower.name, tower.appearance, tower.models) for tower in towers]
    return Group("Towers", "One for each that you buy.", tuple(miniatures))


def _most_shots(tower: TowerProfile) -> int:
    """Return the most dice that it rolls: for its ranged weapons or its melee ones, never both."""
    melee = sum(shots for key, shots in tower.shots.items() if tower.weapon(key).melee)
    ranged = sum(tower.shots.values()) - melee
    return max(melee, ranged)


def _status_names(towers: Iterable[TowerProfile]) -> list[str]:
    """Return the names of the statuses that these towers inflict, each once and in order."""
    statuses = [status for tower in towers for status in tower.inflicts]
    names_by_key = {status.key: status.name for status in sorted(statuses, key=status_order)}
    return list(names_by_key.values())


def _goal(scenario: Scenario, lanes: int) -> Thing:
    """Return what marks where the creeps come from, and what they make for."""
    if scenario.variant.goal == "flags":
        return Thing("flag", f"A spawn point and {count(scenario.lives, 'flag')}")
    if lanes > 1:
        return Thing("village", "A spawn point and an exit for each player")
    return Thing("village", "A spawn point and an exit")
