"""The automatic player. It moves the miniatures on a board, and the rules do all the rest.

A spot is a distance along the route in inches (see `defence/ground/model.py`).
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.defence.forecasting import MOST_TURNS, PlayingOn, Position
from companion.defence.ground.board import FILE_GAP, Board
from companion.defence.ground.model import Ground
from companion.defence.maps.sight import Stretch
from companion.defence.shopping import Shopper, shopping_round
from companion.engine.rules.actions import Action
from companion.engine.rules.dice import Dice
from companion.engine.rules.units import BY_NUMBER
from ..content.profiles import TowerProfile
from ..rules import actions, attacks, calculations, events
from ..rules.monsters import why_not_attack_gate
from ..rules.ruleset import RULES
from ..rules.state import Building, Game
from . import placing
from .record import Record

_QUEUE_GAP = 0.5  # inches between the monsters that a gate holds up, who stand two abreast
_MOVE_ON = actions.MoveOn()


class Gun(NamedTuple):
    """A tower in its place.

    Guns sort in the order in which they fire. Areas come first, then short ranges, since the
    others have more targets to choose from.
    """

    aimed: bool  # at one monster, rather than at an area
    range: int
    number: int
    id: str
    view: Sequence[Stretch]  # of the route, within its range and in its sight
    arms: TowerProfile


@lru_cache(maxsize=16_384)  # ids recur from game to game
def _attack(building: str, targets: tuple[str, ...]) -> actions.RollAttack:
    return actions.RollAttack(building=building, targets=targets)


@lru_cache(maxsize=4096)
def _attack_on_gate(gate: str, monster: str) -> actions.AttackGate:
    return actions.AttackGate(gate=gate, monster=monster)


def opening(game: Game, ground: Ground) -> Position:
    """Return a new game's position, with only its heroes on the board."""
    record = Record()
    board = Board(ground, game.dice.seed)
    _place_new_buildings(board, game, record)
    return Position(game, board, record.trial(game), record)


def taken_over(game: Game, ground: Ground, seed: int) -> Position:
    """Return a real game's position, with the app's dice. Its present step is played afresh."""
    game = game.replace(
        dice=Dice(seed=seed, thrown={}),
        app_dice=True,
        switching=False,
        splashes=(),
        buildings={key: building.reloaded() for key, building in game.buildings.items()},
    )
    board = Board(ground, seed)
    placing.guess_monster_spots(board, game)
    record = Record(wave_of=dict.fromkeys(game.monsters, game.wave))
    record.lives_lost[game.wave] = game.starting_lives - game.lives
    _place_new_buildings(board, game, record)
    return Position(game, board, record.trial(game), record)


def _place_new_buildings(board: Board, game: Game, record: Record) -> None:
    """Put buildings on the board, towers first, since a gate's spot depends on their fire."""
    new = [building for building in game.buildings_in_order() if building.id not in board]
    for building in sorted(new, key=lambda building: building.kind != "towers"):
        record.bought.add(game.profile_of(building).name)
        placing.put_building(board, game, building, record.held_up)


class Player:
    """Plays one game on from a position, for every player in it.

    Its generators pause often, so that whoever runs them can let other work in.
    """

    def __init__(self, position: Position, shopper: Shopper[Game]) -> None:
        self.game: Game = position.game
        self.board = position.board.copy()
        self.record: Record = position.notes.copy()
        self.shopper = shopper
        self.spots = self.board.spots
        self.guns: dict[tuple[str, int], Gun] = {}  # by id and level

    def play(self, last_wave: int | None = None) -> PlayingOn:
        """Play until the game ends or stalls, or until the wave after `last_wave` is nearly due."""
        yield from self.shopper.prepare()
        while not self.game.result and self.game.turn <= MOST_TURNS:
            if last_wave and self.game.wave >= last_wave and self.game.next_wave_in == 1:
                break
            if not self.game.monsters.keys() <= self.spots.keys():
                self._line_up()
            if self.game.step == "building":
                yield from self.build()
            elif self.game.step == "movement":
                yield from self.move()
            elif self.game.step == "combat":
                yield from self.shoot()
            if not self.game.result:
                self.do(_MOVE_ON)
        stalled = not self.game.result and self.game.turn > MOST_TURNS
        return Position(self.game, self.board, self.record.trial(self.game, stalled), self.record)

    def do(self, action: Action) -> None:
        """Apply an action, and say who is caught by each splash that it causes."""
        self.apply(action)
        while question := self.game.question:
            arms = self.game.arms(self.game.buildings[question.tower])
            assert isinstance(arms, TowerProfile) and arms.splash
            caught = self.board.near(question.target.id, arms.splash.range, self.game.monsters)
            self.apply(actions.ReportSplash(caught=caught))

    def apply(self, action: Action) -> None:
        """Pass one action to the rules, and count the monsters that get out."""
        outcome = RULES.apply(self.game, action, logged=False)
        self.game = outcome.state
        for event in outcome.events:
            if type(event) is events.Leaked:
                self.record.leaks[event.monster.name] += 1
                self.record.lives_lost[self.record.wave_of[event.monster.id]] += 1

    def _line_up(self) -> None:
        """Put the monsters that have just entered in single file, behind the start."""
        entered = [monster for key, monster in self.game.monsters.items() if key not in self.spots]
        for place, monster in enumerate(sorted(entered, key=BY_NUMBER)):
            self.board.put_on_way(monster.id, -place * FILE_GAP)
            self.record.wave_of[monster.id] = self.game.wave

    def _front_first(self) -> list[str]:
        """Return the ids of the monsters, from the nearest to the exit to the farthest."""
        by_number = [monster.id for monster in self.game.units_in_order()]
        return sorted(by_number, key=self.spots.__getitem__, reverse=True)

    def build(self) -> Iterator[None]:
        """Buy all that the shopper wants, and put each new building on the board."""
        standing = len(self.game.buildings)
        yield from shopping_round(self.game.players, self._next_purchase, self.do)
        if len(self.game.buildings) > standing:
            _place_new_buildings(self.board, self.game, self.record)

    def _next_purchase(self, player: str) -> Action | None:
        return self.shopper.choose(self.game, player)

    def move(self) -> Iterator[None]:
        """Let one-use traps go, move the monsters, and play out other traps, gates and the exit."""
        spots = self.spots
        buildings = self.game.buildings_in_order()
        gates = [building.id for building in buildings if building.kind == "gates"]
        gates.sort(key=spots.__getitem__)
        lasting_traps = []
        for trap in buildings:
            if trap.kind != "traps":
                continue
            if not self.game.roster.traps[trap.profile].once:
                lasting_traps.append(trap.id)
            elif targets := self._worth_springing_on(trap):
                self.do(_attack(trap.id, targets))
                yield
        spots_before = {key: spots[key] for key in self.game.monsters}
        queues = self._advance(gates)
        self.record.held_up = frozenset(key for queue in queues.values() for key in queue)
        if sum(spots[key] > before for key, before in spots_before.items()) > 1:
            self.record.busy_turns += 1
        for trap_id in lasting_traps:
            line = spots[trap_id]
            crossed = tuple(
                key for key in self.game.monsters if spots_before[key] < line <= spots[key]
            )
            if crossed:
                self.do(_attack(trap_id, crossed))
                yield
        for gate, queue in queues.items():
            yield from self._batter(gate, queue)
        exit_spot = self.board.ground.way().length
        at_exit = tuple(key for key in self.game.monsters if spots[key] >= exit_spot)
        if at_exit:
            self.do(actions.ReportLeaks(monsters=at_exit))

    def _worth_springing_on(self, trap: Building) -> tuple[str, ...]:
        """Return the monsters on a one-use trap's run, if fewer will be there after this move."""
        game = self.game
        first, last = placing.run_to(self.board.ground.way(), self.spots[trap.id])
        on_run = tuple(key for key in game.monsters if first <= self.spots[key] < last)
        on_run_later = sum(
            first <= self.spots[key] + calculations.move(game, monster) < last
            for key, monster in game.monsters.items()
        )
        return on_run if on_run_later < len(on_run) else ()

    def _advance(self, gates: Sequence[str]) -> dict[str, list[str]]:
        """Move every monster, and return the ids of those that must queue at each gate.

        `gates` are ids, in the order in which the route passes them.
        """
        game = self.game
        spots = self.spots
        queues: dict[str, list[str]] = {gate: [] for gate in gates}
        for key in self._front_first():
            start = spots[key]
            end = start + calculations.move(game, game.monsters[key])
            for gate, queue in queues.items():
                if start < spots[gate] <= end:
                    queue.append(key)
                    end = max(start, spots[gate] - _QUEUE_GAP * len(queue))
                    break
            spots[key] = end
        return queues

    def _batter(self, gate: str, queue: Sequence[str]) -> Iterator[None]:
        """Let the monsters that queue at a gate attack it, until it breaks."""
        for key in queue:
            if gate not in self.game.buildings:
                return
            monster = self.game.monsters.get(key)
            if monster and not why_not_attack_gate(self.game, monster):
                self.do(_attack_on_gate(gate, key))
                yield

    def _gun(self, tower: Building) -> Gun:
        key = (tower.id, tower.level)
        if key not in self.guns:
            arms = self.game.roster.towers[tower.profile].at(tower.level)
            view = self.board.stretches(tower.id, arms.range)
            aimed = attacks.has_one_target(arms)
            self.guns[key] = Gun(aimed, arms.range, tower.number, tower.id, view, arms)
        return self.guns[key]

    def shoot(self) -> Iterator[None]:
        """Fire each tower until it has no attack or no target left."""
        towers = [tower for tower in self.game.buildings.values() if tower.kind == "towers"]
        front_first = [(self.spots[key], key) for key in self._front_first()]
        for gun in sorted(map(self._gun, towers)):
            in_view = [
                key
                for first, last in reversed(gun.view)
                for spot, key in front_first
                if first <= spot <= last
            ]
            while in_view and (targets := self._targets(gun, in_view)):
                self.do(_attack(gun.id, targets))
                yield

    def _targets(self, gun: Gun, in_view: list[str]) -> tuple[str, ...]:
        """Return the ids for a tower's next attack, or none if it has finished.

        An aimed attack goes at the foremost monster that lacks the tower's effect. If the tower has
        no effect, or all have it, it goes at the foremost of all.
        """
        most_rolls = gun.arms.attacks if gun.aimed else 1
        if len(self.game.buildings[gun.id].rolled) >= most_rolls:
            return ()
        monsters = self.game.monsters
        alive = [key for key in in_view if key in monsters]
        if not gun.aimed:
            return tuple(alive)
        effect = gun.arms.effect
        if effect:
            for key in alive:
                if effect.kind not in monsters[key].markers:
                    return (key,)
        return tuple(alive[:1])
