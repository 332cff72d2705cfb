"""What to know before a wave: how to lay out the table, and what no tower can hurt."""

from companion.engine.words import count, listed
from companion.games.point_buy.content.catalogue import STATUSES, Aura
from companion.games.point_buy.content.profiles import CreepProfile, TowerProfile
from companion.games.point_buy.content.scenario import HouseRules
from companion.games.point_buy.rules import calculations as sums
from companion.games.point_buy.rules.state import LANE, Game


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
    build: TowerProfile, breed: CreepProfile, rules: HouseRules, auras: tuple[Aura, ...] = ()
) -> bool:
    if any(sums.damage(build, weapon, breed, auras, close=True).value for weapon in build.carried):
        return True
    kinds = (STATUSES[status] for status in sums.inflicted(build, "burn", 0, rules))
    return bool(build.weapons) and any(k.ticks and not breed.has(k.immunity) for k in kinds)


def warnings(game: Game, lane: str) -> list[str]:
    """What the players should know before the wave starts."""
    queue = game.lanes[lane].coming
    builds = {game.build(tower) for tower in game.towers.values() if game.reaches(tower, lane)}
    breeds = [game.roster.creeps[key] for key in game.roster.with_descendants(queue)]

    def safe(breed: CreepProfile, *auras: Aura) -> bool:
        return not any(can_hurt(build, breed, game.rules, auras) for build in builds)

    def shielded(breed: CreepProfile) -> bool:
        givers = [other for other in breeds if other.has("buffs-armour")]
        others = any(g is not breed for g in givers) or (
            bool(givers) and sum(game.roster.creeps[key] is breed for key in queue) > 1
        )
        return others and safe(breed, "armour") and not safe(breed)

    found = []
    if not any(build.weapons for build in builds):
        remedy = "Buy one with a weapon." if game.phase == "setup" else "Undo to go on building."
        found.append(f"No tower can hurt this wave. {remedy}")
    else:
        if names := [breed.name for breed in breeds if safe(breed)]:
            found.append(f"No tower can hurt {listed(names, 'or')}.")
        if names := [breed.name for breed in breeds if shielded(breed)]:
            found.append(f"No tower can hurt {listed(names, 'or')} inside an armour aura.")
    return found
