"""Where the automatic player puts its buildings.

Four-Phase has one way from the start to the exit, and a spot is a distance along it in inches (see
`defence/ground/model.py`). A one-use trap stands at the far end of its *run*, the straight stretch
on which it hits every monster.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import ceil, floor

from companion.defence.ground.board import FILE_GAP, Board
from companion.defence.ground.model import Need, Way
from companion.engine.rules.units import BY_NUMBER
from ..content.profiles import LONGEST_RUN
from ..rules import calculations
from ..rules.state import Building, Game

_SHORT_RANGE = 6  # a tower with no more than this stands by the gate, if there is one
_QUEUE = 2  # inches before a gate in which most of the monsters that it stops will stand
_TURNS_FORESEEN = 3  # by whoever chooses a one-use trap's run
_FARTHEST_GUESS = 0.75  # the share of the way that a real game's monsters are taken to have walked


def put_building(board: Board, game: Game, building: Building, held_up: frozenset[str]) -> None:
    """Stand a new building where it does most. A gate has just stopped the monsters `held_up`."""
    if building.kind == "towers":
        board.put_tower(building.id, _need_of(board, game, building))
    elif building.kind == "gates":
        board.put_on_way(building.id, _gate_spot(board, game, held_up))
    elif game.roster.traps[building.profile].once:
        board.put_on_way(building.id, _end_of_best_run(board, game))
    else:
        board.put_on_way(building.id, _ahead_of_all(board, game))


def _need_of(board: Board, game: Game, tower: Building) -> Need:
    inches = game.roster.towers[tower.profile].at(tower.level).range
    if inches <= _SHORT_RANGE:
        for gate in game.buildings_in_order():
            if gate.kind == "gates" and gate.id in board:
                return Need(inches, near=board.spots[gate.id] - 1)
    return Need(inches)


def _fire_by_inch(board: Board, game: Game) -> list[int]:
    """Return, for each whole inch of the way, the total price of the towers that can fire at it."""
    last_inch = floor(board.ground.way().length)
    changes = [0] * (last_inch + 2)
    for tower in game.buildings.values():
        if tower.kind != "towers":
            continue
        arms = game.roster.towers[tower.profile].at(tower.level)
        for first, last in board.stretches(tower.id, arms.range):
            changes[max(0, ceil(first))] += arms.price
            changes[min(last_inch, floor(last)) + 1] -= arms.price
    return list(accumulate(changes))


def _gate_spot(board: Board, game: Game, held_up: frozenset[str]) -> float:
    """Return the spot at which a gate stops the most monsters under the heaviest fire.

    Monsters that have just broken a gate get one clear move. Otherwise a wave of any size could be
    kept on one spot for as long as the gold lasted, and would then all get out at once.
    """
    barred: set[int] = set()
    for key in held_up & game.monsters.keys():
        start = floor(board.spots[key])
        barred.update(range(start + 1, start + calculations.move(game, game.monsters[key]) + 2))
    fire = _fire_by_inch(board, game)
    monster_spots = sorted(board.spots[key] for key in game.monsters)

    def worth(spot: int) -> int:
        if spot in barred:
            return -1
        stopped = bisect_left(monster_spots, spot)
        return max(1, stopped) * sum(fire[spot - _QUEUE : spot + 1])

    return max(range(_QUEUE, ceil(board.ground.way().length)), key=worth, default=_QUEUE)


def _ahead_of_all(board: Board, game: Game) -> float:
    """Return the first spot that every monster has yet to cross."""
    foremost = max((board.spots[key] for key in game.monsters), default=0)
    return min(max(0, foremost) + 1, board.ground.way().length)


def run_to(way: Way, end: float) -> tuple[float, float]:
    """Return the first and last spots of the run of a one-use trap that stands at `end`."""
    corner = way.corners[bisect_left(way.corners, end) - 1]
    return max(corner, end - LONGEST_RUN), end


def _run_ends(way: Way) -> Iterator[float]:
    """Yield the end of each straight leg of a way, and some spots along the long ones."""
    for start, end in pairwise(way.corners):
        yield from range(ceil(start) + LONGEST_RUN, ceil(end), LONGEST_RUN // 2)
        yield end


def _end_of_best_run(board: Board, game: Game) -> float:
    """Return the end of the run that will soon hold the most monsters, or of equals the longest."""
    way = board.ground.way()
    walkers = [
        (board.spots[key], calculations.move(game, monster))
        for key, monster in game.monsters.items()
    ]
    spots_by_turn = [
        [spot + turn * move for spot, move in walkers] for turn in range(_TURNS_FORESEEN + 1)
    ]

    def worth(end: float) -> tuple[int, float]:
        first, last = run_to(way, end)
        most = max(sum(first <= spot < last for spot in spots) for spots in spots_by_turn)
        return most, last - first

    return max(_run_ends(way), key=worth)


def guess_monster_spots(board: Board, game: Game) -> None:
    """Put a real game's monsters, which the app cannot see, about as far as they may have come.

    The latest wave has walked for one turn less than the counter shows, and any others for longer.
    """
    turns_walked = min(game.turn - 1, game.counter)
    farthest = _FARTHEST_GUESS * board.ground.way().length
    for place, monster in enumerate(sorted(game.monsters.values(), key=BY_NUMBER)):
        walked = min(farthest, turns_walked * game.profile_of(monster).move)
        board.put_on_way(monster.id, walked - place * FILE_GAP)
