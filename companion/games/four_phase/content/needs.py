"""What a scenario needs on the real table."""

from collections import Counter
from collections.abc import Sequence

from companion.defence.needs import TAPE, heroes, likely_waves, markers, most_of_each, terrain
from companion.defence.waiting import too_few_owned
from companion.engine.needs import Group, NeededMiniature, Needs, Thing
from .effects import STATUSES
from .profiles import BUILDINGS, Arms, BuildingProfile, Roster, TowerProfile
from .scenario import Scenario


def _monsters(
    roster: Roster, scenario: Scenario, waves: Sequence[Sequence[str]], remark: str
) -> Group:
    """List the monsters to take out of the box, for these waves.

    Waves overlap, and a monster enters whenever one of its miniatures is free. So if a profile
    says how many are owned, the game may use more of them than any one wave has. `remark` says
    how the waves were chosen. It is shown only if some profile does not say how many are owned.
    """
    in_one_wave = most_of_each(map(Counter, waves))
    in_all_waves = Counter(key for wave in waves for key in wave)
    miniatures = []
    too_few = []
    all_counted = True
    for key, most_in_a_wave in in_one_wave.most_common():
        monster = roster.monsters[key]
        owned = monster.models
        if owned == 0:
            continue
        if owned is None:
            all_counted = False
            needed = most_in_a_wave
        else:
            if most_in_a_wave > owned:
                too_few.append(monster.name)
            needed = min(owned, in_all_waves[key]) if scenario.waves else owned
        miniatures.append(NeededMiniature(monster.name, monster.appearance, needed))

    if too_few:
        remark = too_few_owned(too_few)
    elif not all_counted:
        remark = f"{remark} Bring spares, since waves may overlap."
    elif scenario.rules.miniatures == "fit" and not scenario.waves:
        remark = "Each wave is rolled from the miniatures that are free."
    else:
        remark = "Waves may overlap. A monster with no free miniature waits for one."
    return Group("Monsters", remark, tuple(miniatures))


def _buildings_on_sale(roster: Roster, scenario: Scenario) -> list[BuildingProfile]:
    """Return the scenario's buildings, without those known to have no miniature."""
    buildings: list[BuildingProfile] = []
    for kind in BUILDINGS:
        buildings += [roster.of(kind)[key] for key in scenario.chosen(roster, kind)]
    return [building for building in buildings if building.models != 0]


def _most_dice_at_once(buildings: Sequence[BuildingProfile]) -> int:
    """Return the most attacks that any tower makes at its top level, and at least 1."""
    towers = [building for building in buildings if isinstance(building, TowerProfile)]
    return max((tower.at(tower.top_level).attacks for tower in towers), default=1)


def _status_names(buildings: Sequence[BuildingProfile]) -> list[str]:
    """Return the names of the statuses that these buildings can inflict."""
    inflicted = set()
    for building in buildings:
        if isinstance(building, Arms) and building.effect:
            inflicted.add(building.effect.kind)
    return [status.name for kind, status in STATUSES.items() if kind in inflicted]


def needs(roster: Roster, scenario: Scenario) -> Needs:
    """Return the miniatures, dice and other things to have at hand for a scenario."""
    candidates = roster.candidates(scenario.chosen(roster, "monsters"))
    waves, remark = likely_waves(scenario, candidates, fit=True)
    on_sale = _buildings_on_sale(roster, scenario)
    buildings = tuple(
        NeededMiniature(building.name, building.appearance, building.models) for building in on_sale
    )
    groups = (
        _monsters(roster, scenario, waves, remark),
        *heroes(scenario, lambda hero: roster.towers[hero.profile]),
        Group("Buildings", "One for each that you buy.", buildings),
    )
    in_play = on_sale + [roster.towers[hero.profile] for hero in scenario.heroes_by_seat().values()]
    dice = {6: _most_dice_at_once(in_play)}  # how many, by their number of sides
    largest_wave = max((len(wave) for wave in waves), default=0)
    things = (
        TAPE,
        Thing("village", "A start and an exit"),
        *terrain(scenario.map),
        *markers(largest_wave, _status_names(in_play)),
    )
    return Needs(groups, dice, things)
