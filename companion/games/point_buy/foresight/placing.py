"""What each tower needs of its site, and which of the ground's lanes and paths a creep is on."""

from companion.defence.ground.board import Board
from companion.defence.ground.model import Need
from ..content.catalogue import AURA_RANGE
from ..content.profiles import TowerProfile
from ..rules.state import Game, Tower


def lane_number(game: Game, lane: str) -> int:
    """Return which of the ground's lanes has this id, counting from 0."""
    return sorted(game.lanes).index(lane)


def path_number(game: Game, path: str | None) -> int:
    """Return which of a lane's paths has this name. Before the junction, any will do."""
    names = [known.name for known in game.variant.paths]
    return names.index(path) if path else 0


def longest_range(profile: TowerProfile) -> int:
    return max((weapon.range for weapon in profile.arms.values()), default=0)


def place_new_towers(game: Game, board: Board) -> None:
    """Give each tower that has no site the one where it does most."""
    if game.towers.keys() <= board.sites.keys():
        return
    for tower in game.towers_in_order():
        if tower.id not in board.sites:
            board.put_tower(tower.id, _need(game, tower))


def _need(game: Game, tower: Tower) -> Need:
    """Return what a tower needs. It never moves, so the buffs of its upgrades count too."""
    profile = game.profile_of(tower)
    upgrades = [game.roster.towers[key] for key in profile.upgrades]
    may_buff = any(each.has("buffs") for each in (profile, *upgrades))
    return Need(
        inches=longest_range(profile),
        lane=lane_number(game, game.players[tower.owner].lane),
        traffic=_traffic(game),
        buffs=AURA_RANGE if may_buff else 0,
        side=tower.owner if game.variant.rivals else "",
    )


def _traffic(game: Game) -> tuple[float, ...]:
    """Return how many of the scenario's kinds of creep take each path. A roll is shared evenly."""
    paths = game.variant.paths
    if not paths:
        return ()
    fixed = [game.variant.fixed_path(key) for key in game.plan.creeps]
    return tuple(fixed.count(path.name) + fixed.count(None) / len(paths) for path in paths)
