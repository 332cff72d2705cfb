"""The creeps that no tower on sale can hurt, and the upgrade that would answer them.

Only armour can make a creep safe, since stealth at its worst leaves a 6 to hit. So a weapon with
armour-piercing answers every one.
"""

from functools import partial
from itertools import product

from companion.defence.box.threats import Unanswered
from companion.engine.errors import BadInput
from companion.engine.model import checked
from companion.engine.words import some
from ..content import upgrading
from ..content.profiles import TowerProfile
from ..content.scenario import Pack, Scenario
from ..rules.advice import can_hurt
from ..rules.start import new_game
from . import odds
from .buyer import on_offer

_MOST_NAMED = 3  # creeps, in one sentence


def _towers_on_offer(pack: Pack, scenario: Scenario) -> dict[str, TowerProfile]:
    start = new_game(pack, scenario, seed=0, app_dice=True).state
    return {key: pack.towers[key] for key in on_offer(start)}


def unhurt(pack: Pack, scenario: Scenario) -> dict[str, str]:
    """Return the creeps that no tower on sale can hurt, and those that bring such a creep.

    Each one's id maps to the name of the creep that cannot be hurt: itself, or a descendant.
    """
    towers = _towers_on_offer(pack, scenario)
    safe = set(odds.unhurt(pack.replace(towers=towers), scenario.rules))
    if not safe:
        return {}
    names = {}
    for key in pack.creeps:
        safe_ones = [member for member in (key, *pack.brought_by({key: 1})) if member in safe]
        if safe_ones:
            names[key] = pack.creeps[safe_ones[0]].name
    return names


def unanswered(pack: Pack) -> Unanswered | None:
    """Return what the pack's towers cannot hurt, with an offer, or None if they can hurt all."""
    scenario = Scenario(name=pack.name)
    towers = [key for key in scenario.for_sale(pack) if pack.towers[key].models != 0]
    creeps = [key for key, creep in pack.creeps.items() if creep.models != 0]
    if not towers or not creeps:
        return None
    safe = unhurt(pack, scenario)
    names = list(dict.fromkeys(safe[key] for key in creeps if key in safe))
    if names:
        threat = _threat_in_words(pack, names)
    elif bearers := _shielding_each_other(pack, scenario):
        shielded = some([f"the {name}" for name in bearers], _MOST_NAMED)
        threat = f"Nothing of yours gets through the armour aura of {shielded}."
    else:
        return None
    key = max(towers, key=lambda key: _suitability(pack.towers[key]))
    name = pack.towers[key].name
    return Unanswered(
        threat=threat,
        offer=f"Give {name} an armour-piercing upgrade",
        outcome=f"{name} can be upgraded to pierce armour.",
        mend=partial(_with_piercing_upgrades, key),
    )


def _shielding_each_other(pack: Pack, scenario: Scenario) -> list[str]:
    """Name the creeps with an armour aura, if no tower can hurt any that walks beside another.

    A lone one is no threat, since its aura does not cover itself and ends when it dies.
    """
    bearers = [
        creep for creep in pack.creeps.values() if creep.has("buffs-armour") and creep.models != 0
    ]
    is_alone = len(bearers) == 1 and bearers[0].models == 1
    if not bearers or is_alone:
        return []
    towers = _towers_on_offer(pack, scenario).values()
    pairs = product(towers, bearers)
    if any(can_hurt(tower, creep, scenario.rules, ("armour",)) for tower, creep in pairs):
        return []
    return list(dict.fromkeys(creep.name for creep in bearers))


def _suitability(tower: TowerProfile) -> tuple[bool, int, bool, int]:
    """Rank a tower for the answer: one that shoots comes first, then the cheapest."""
    shoots = any(not weapon.melee for weapon in tower.arms.values())
    return shoots, -tower.cost, tower.models is None, tower.models or 0


def _threat_in_words(pack: Pack, names: list[str]) -> str:
    creeps = some([f"the {name}" for name in names], _MOST_NAMED)
    armoured = {creep.name for creep in pack.creeps.values() if creep.has("armour")}
    if not armoured.issuperset(names):  # no tower has a weapon
        return f"Nothing of yours can hurt {creeps}."
    if len(names) == 1:
        return f"Nothing of yours gets through {creeps}'s armour."
    return f"Nothing of yours gets through the armour of {creeps}."


def _with_piercing_upgrades(tower: str, pack: Pack) -> Pack:
    if tower not in pack.towers:
        raise BadInput("That tower has been deleted.")
    return checked(pack, towers=upgrading.with_piercing_upgrades(pack.towers, tower))
