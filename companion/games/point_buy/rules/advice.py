"""What to know before a wave: how to lay out the table, and what no tower can hurt."""

from companion.engine.words import count, listed
from ..content.catalogue import Aura
from ..content.profiles import CreepProfile, TowerProfile
from ..content.scenario import HouseRules
from . import calculations
from .state import LANE, Game


def layout(game: Game) -> str:
    """What the table needs before the first tower is placed."""
    variant, flags = game.variant, count(game.lanes[LANE].lives, "flag")
    parts = ["a spawn point", flags if variant.goal == "flags" else "an objective"]
    parts += ["an escape route"] * (variant.escape == "route")
    if variant.paths:
        parts.append(f"a junction ({listed((path.name for path in variant.paths), 'or')})")
    where = {"shared": "Mark", "twin": "On each twin map, mark", "ends": "For each end, mark"}
    return f"{where[variant.lanes]} {listed(parts)}"


def can_hurt(
    tower_profile: TowerProfile,
    creep_profile: CreepProfile,
    rules: HouseRules,
    auras: tuple[Aura, ...] = (),
) -> bool:
    if any(
        calculations.damage(tower_profile, weapon, creep_profile, auras, close=True).value
        for weapon in tower_profile.carried
    ):
        return True
    if not tower_profile.carried:
        return False
    statuses = calculations.statuses_of_hit(tower_profile, "burn", dealt=0, rules=rules)
    return any(status.damage and not creep_profile.is_immune_to(status) for status in statuses)


def warnings(game: Game, lane: str) -> list[str]:
    """What the players should know before the wave starts."""
    queue = game.lanes[lane].coming
    tower_profiles = {
        game.profile_of(tower) for tower in game.towers.values() if game.reaches(tower, lane)
    }
    creep_profiles = [game.roster.creeps[key] for key in game.roster.with_descendants(queue)]

    def safe(creep_profile: CreepProfile, *auras: Aura) -> bool:
        return not any(
            can_hurt(tower_profile, creep_profile, game.rules, auras)
            for tower_profile in tower_profiles
        )

    def shielded(creep_profile: CreepProfile) -> bool:
        givers = [other for other in creep_profiles if other.has("buffs-armour")]
        others = any(g is not creep_profile for g in givers) or (
            bool(givers) and sum(game.roster.creeps[key] is creep_profile for key in queue) > 1
        )
        return others and safe(creep_profile, "armour") and not safe(creep_profile)

    found = []
    if not any(tower_profile.carried for tower_profile in tower_profiles):
        remedy = "Buy one with a weapon." if game.phase == "setup" else "Undo to go on building."
        found.append(f"No tower can hurt this wave. {remedy}")
    else:
        if names := [creep_profile.name for creep_profile in creep_profiles if safe(creep_profile)]:
            found.append(f"No tower can hurt {listed(names, 'or')}.")
        if names := [
            creep_profile.name for creep_profile in creep_profiles if shielded(creep_profile)
        ]:
            found.append(f"No tower can hurt {listed(names, 'or')} inside an armour aura.")
    return found
