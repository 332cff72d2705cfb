"""What a scenario needs on the real table."""

from collections.abc import Iterable

from companion.defence.needs import TAPE, likely_waves, markers, most_of_each
from companion.defence.waiting import too_few_owned
from companion.engine.needs import Group, NeededMiniature, Needs, Thing
from companion.engine.words import count
from .fetching import to_fetch
from .profiles import Roster, TowerProfile
from .scenario import Scenario
from .statuses import status_order


def _shots(tower: TowerProfile) -> int:
    """A tower uses its ranged weapons or its melee ones, never both."""
    melee = sum(shots for key, shots in tower.shots.items() if tower.weapon(key).melee)
    return max(melee, sum(tower.shots.values()) - melee)


def _with_upgrades(roster: Roster, keys: Iterable[str]) -> list[TowerProfile]:
    found, waiting = set(keys), list(keys)
    while waiting:
        fresh = set(roster.towers[waiting.pop()].upgrades) - found
        found |= fresh
        waiting += fresh
    return [roster.towers[key] for key in found]


def needs(roster: Roster, scenario: Scenario) -> Needs:
    variant = scenario.variant
    lanes = 1 if variant.lanes == "shared" else len(variant.players)
    candidates = roster.candidates(scenario.chosen(roster, "creeps"))
    waves, remark = likely_waves(scenario, candidates, fit=scenario.rules.miniatures == "fit")
    fetches = [to_fetch(roster, [*wave] * lanes) for wave in waves]
    fetched = [{fetch.id: fetch.miniatures for fetch in wave} for wave in fetches]
    short = [fetch.id for wave in fetches for fetch in wave if 0 < fetch.miniatures < fetch.needed]
    if short:
        remark = too_few_owned([roster.creeps[key].name for key in dict.fromkeys(short)])
    creeps = tuple(
        NeededMiniature(roster.creeps[key].name, roster.creeps[key].appearance, many)
        for key, many in most_of_each(fetched).most_common()
    )
    on_sale = {key: roster.towers[key] for key in scenario.chosen(roster, "towers")}
    owned = {key: tower for key, tower in on_sale.items() if tower.models != 0}
    standing = tuple(NeededMiniature(t.name, t.appearance, t.models) for t in owned.values())
    towers = [tower for tower in _with_upgrades(roster, owned) if tower.models != 0]

    dice = {6: max([1, *map(_shots, towers)])}
    if scenario.rules.heading == "random":
        dice[12] = 1
    statuses = sorted((status for tower in towers for status in tower.inflicts), key=status_order)
    inflicted = list({status.key: status.name for status in statuses}.values())
    goal = Thing("village", "A spawn point and an objective")
    if lanes > 1:
        goal = Thing("village", "A spawn point and an objective for each player")
    if variant.goal == "flags":
        goal = Thing("flag", f"A spawn point and {count(scenario.lives, 'flag')}")
    most = max((sum(wave.values()) for wave in fetched), default=0)
    return Needs(
        (Group("Creeps", remark, creeps), Group("Towers", "One for each that you buy.", standing)),
        dice,
        (TAPE, goal, *markers(most, inflicted)),
    )
