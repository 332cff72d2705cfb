"""What a scenario needs on the real table."""

from collections import Counter
from collections.abc import Sequence

from companion.defence.needs import TAPE, likely_waves, markers, most_of_each
from companion.defence.waiting import too_few_owned
from companion.engine.needs import Group, NeededMiniature, Needs, Thing
from .effects import STATUSES
from .profiles import BUILDINGS, Roster, TowerProfile
from .scenario import Scenario


def _monsters(
    roster: Roster, scenario: Scenario, waves: Sequence[Sequence[str]], remark: str
) -> Group:
    """List the monsters to take out of the box, for `waves` and the `remark` on them.

    Waves overlap, and the game asks for any miniature that it knows is owned. So where they are
    counted, it may need more than any one wave has.
    """
    in_one_wave = most_of_each(map(Counter, waves))
    in_all_waves = Counter(key for wave in waves for key in wave)
    miniatures, too_few, all_counted = [], [], True
    for key, many in in_one_wave.most_common():
        monster = roster.monsters[key]
        if monster.models == 0:
            continue
        if monster.models is None:
            all_counted = False
        else:
            if many > monster.models:
                too_few.append(monster.name)
            many = min(monster.models, in_all_waves[key]) if scenario.waves else monster.models
        miniatures.append(NeededMiniature(monster.name, monster.appearance, many))
    if too_few:
        remark = too_few_owned(too_few)
    elif not all_counted:
        remark = f"{remark} Bring spares, since waves may overlap."
    elif scenario.rules.miniatures == "fit" and not scenario.waves:
        remark = "Each wave is rolled from the miniatures that are free."
    else:
        remark = "Waves may overlap. A monster with no free miniature waits for one."
    return Group("Monsters", remark, tuple(miniatures))


def needs(roster: Roster, scenario: Scenario) -> Needs:
    candidates = roster.candidates(scenario.chosen(roster, "monsters"))
    waves, remark = likely_waves(scenario, candidates, fit=True)
    on_sale = [roster.of(kind)[key] for kind in BUILDINGS for key in scenario.chosen(roster, kind)]
    on_sale = [profile for profile in on_sale if profile.models != 0]
    buildings = tuple(NeededMiniature(p.name, p.appearance, p.models) for p in on_sale)
    attacks = [p.at(p.top_level).attacks for p in on_sale if isinstance(p, TowerProfile)]
    effects = {effect.kind for p in on_sale if (effect := getattr(p, "effect", None))}
    statuses = [status.name for kind, status in STATUSES.items() if kind in effects]
    return Needs(
        (
            _monsters(roster, scenario, waves, remark),
            Group("Buildings", "One for each that you buy.", buildings),
        ),
        {6: max([1, *attacks])},
        (
            TAPE,
            Thing("forest", "Terrain, a start and an exit"),
            *markers(max(map(len, waves), default=0), statuses),
        ),
    )
