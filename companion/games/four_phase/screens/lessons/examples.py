"""Choosing a lesson's examples from the game: what is on the table, or else what may come."""

from collections.abc import Callable

from ...content.profiles import Arms, BuildingKind, MonsterProfile, TowerProfile, TrapProfile
from ...rules.state import Game

_ANY_TOWER = TowerProfile(name="A tower")  # the example in a game that sells only traps and gates


def built(game: Game, kind: BuildingKind) -> list[str]:
    """Return the profile ids of the buildings of this kind on the table."""
    return [building.profile for building in game.buildings_in_order() if building.kind == kind]


def profile_ids(game: Game, kind: BuildingKind) -> list[str]:
    """Return the profile ids that may serve as examples: those built, and then those on sale."""
    return [*built(game, kind), *game.plan.profiles[kind]]


def _towers_on_sale(game: Game) -> list[TowerProfile]:
    return [game.roster.towers[key] for key in game.plan.profiles["towers"]]


def tower_with(game: Game, feature: Callable[[TowerProfile], object]) -> TowerProfile | None:
    """Return a tower that has this feature, at its present level if it is on the table."""
    return next(filter(feature, [*built_towers(game), *_towers_on_sale(game)]), None)


def built_towers(game: Game) -> list[TowerProfile]:
    towers = [building for building in game.buildings_in_order() if building.kind == "towers"]
    return [game.roster.towers[tower.profile].at(tower.level) for tower in towers]


def a_tower(game: Game) -> TowerProfile:
    return tower_with(game, lambda _: True) or _ANY_TOWER


def a_monster(game: Game) -> MonsterProfile:
    """Return a monster for an example: the first on the table, or else the next to come."""
    if game.monsters:
        return game.profile_of(game.units_in_order()[0])
    candidates = (*game.coming, *sorted(game.roster.monsters))
    return game.roster.monsters[candidates[0]]


def built_traps(game: Game) -> list[TrapProfile]:
    return [game.roster.traps[key] for key in built(game, "traps")]


def a_trap(game: Game, *, once: bool) -> TrapProfile | None:
    """Return a trap that fires once, or one that lasts, if the game has such a trap."""
    traps = (game.roster.traps[key] for key in profile_ids(game, "traps"))
    return next((trap for trap in traps if trap.once == once), None)


def all_arms(game: Game) -> list[Arms]:
    """Return the towers and traps on the table, and then those on sale."""
    traps = [game.roster.traps[key] for key in game.plan.profiles["traps"]]
    return [*built_towers(game), *built_traps(game), *_towers_on_sale(game), *traps]


def a_plain_tower(game: Game) -> TowerProfile | None:
    """Return the longest-ranged tower on sale that has no area, splash or effect to learn."""
    on_sale = _towers_on_sale(game)
    plain = [tower for tower in on_sale if not (tower.area or tower.splash or tower.effect)]
    return max(plain, key=lambda tower: tower.range, default=None)
