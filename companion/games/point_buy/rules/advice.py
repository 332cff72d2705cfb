"""What to know before a wave: how to lay out the table, and what no tower can hurt."""

from companion.engine.words import count, listed
from ..content.catalogue import Aura
from ..content.profiles import CreepProfile, TowerProfile
from ..content.scenario import HouseRules
from . import calculations
from .state import LANE, Game


def layout(game: Game) -> str:
    """Return what to mark on the table before the first tower is placed."""
    variant = game.variant
    places = ["a spawn point"]
    if variant.goal == "flags":
        places.append(count(game.lanes[LANE].lives, "flag"))
    else:
        places.append("an exit")
    if variant.escape == "route":
        places.append("an escape route")
    if variant.paths:
        names = [path.name for path in variant.paths]
        places.append(f"a junction ({listed(names, 'or')})")
    if variant.lanes == "twin":
        return f"On each twin map, mark {listed(places)}"
    if variant.lanes == "ends":
        return f"For each end, mark {listed(places)}"
    return f"Mark {listed(places)}"


def can_hurt(
    tower_profile: TowerProfile,
    creep_profile: CreepProfile,
    rules: HouseRules,
    auras: tuple[Aura, ...] = (),
) -> bool:
    """Return whether a tower can take any health from a creep, by a hit or by a status."""
    for weapon in tower_profile.carried:
        if calculations.damage(tower_profile, weapon, creep_profile, auras, close=True).value:
            return True
    if not tower_profile.carried:
        return False
    statuses = calculations.statuses_of_hit(tower_profile, "burn", dealt=0, rules=rules)
    return any(status.damage and not creep_profile.is_immune_to(status) for status in statuses)


def warnings(game: Game, lane: str) -> list[str]:
    """Return a sentence for each way in which a lane's coming wave is safe from the towers."""
    towers = {game.profile_of(tower) for tower in game.towers.values() if game.reaches(tower, lane)}
    if not any(tower.carried for tower in towers):
        if game.phase == "setup":
            return ["No tower can hurt this wave. Buy one with a weapon."]
        return ["No tower can hurt this wave. Undo to go on building."]

    def is_safe(creep: CreepProfile, *auras: Aura) -> bool:
        return not any(can_hurt(tower, creep, game.rules, auras) for tower in towers)

    queue = game.lanes[lane].coming
    profiles = {key: game.roster.creeps[key] for key in game.roster.with_descendants(queue)}
    givers = {key for key, profile in profiles.items() if profile.has("buffs-armour")}
    always_safe = []
    safe_in_aura = []
    for key, profile in profiles.items():
        if is_safe(profile):
            always_safe.append(profile.name)
        elif _meets_another(givers, key, queue) and is_safe(profile, "armour"):
            safe_in_aura.append(profile.name)

    sentences = []
    if always_safe:
        sentences.append(f"No tower can hurt {listed(always_safe, 'or')}.")
    if safe_in_aura:
        sentences.append(f"No tower can hurt {listed(safe_in_aura, 'or')} inside an armour aura.")
    return sentences


def _meets_another(givers: set[str], profile: str, queue: tuple[str, ...]) -> bool:
    """Return whether the wave brings an aura's giver other than this one creep of `profile`.

    `givers` are the ids of the wave's profiles that give the aura.
    """
    if givers == {profile}:
        return queue.count(profile) > 1
    return bool(givers)
