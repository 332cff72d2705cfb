"""What a scenario needs on the real table."""

from collections import Counter

from companion.defence.needs import TAPE, likely_waves, markers, most_of_each
from companion.engine.needs import Group, Miniature, Needs, Thing
from .effects import STATUSES
from .profiles import BUILDINGS, Roster, TowerProfile
from .scenario import Scenario


def needs(roster: Roster, scenario: Scenario) -> Needs:
    candidates = roster.candidates(scenario.chosen(roster, "monsters"))
    waves, remark = likely_waves(scenario, candidates, fit=True)
    monsters = tuple(
        Miniature(monster.name, monster.appearance, min(many, monster.models or many))
        for key, many in most_of_each(map(Counter, waves)).most_common()
        if (monster := roster.monsters[key]).models != 0
    )
    on_sale = [roster.of(kind)[key] for kind in BUILDINGS for key in scenario.chosen(roster, kind)]
    on_sale = [profile for profile in on_sale if profile.models != 0]
    buildings = tuple(Miniature(p.name, p.appearance, p.models) for p in on_sale)
    attacks = [p.at(p.top_level).attacks for p in on_sale if isinstance(p, TowerProfile)]
    effects = {effect.kind for p in on_sale if (effect := getattr(p, "effect", None))}
    statuses = [status.name for kind, status in STATUSES.items() if kind in effects]
    return Needs(
        (
            Group("Monsters", f"{remark} Bring spares, since waves may overlap.".strip(), monsters),
            Group("Buildings", "One for each that you buy.", buildings),
        ),
        {6: max([1, *attacks])},
        (
            TAPE,
            Thing("forest", "Terrain, a start and an exit"),
            *markers(max(map(len, waves), default=0), statuses),
        ),
    )
