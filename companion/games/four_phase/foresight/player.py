"""The automatic player. It moves the miniatures along a lane, and the rules do all the rest.

The lane is the route as a straight line (see `defence/forecasting.py`). A spot is a distance along
it in inches, and a post is a spot at which towers stand.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.defence.forecasting import MOST_TURNS, POST_GAP, Course, Playing, Trial, lean
from companion.defence.shopping import Shopper, shopping_round
from companion.engine.rules.actions import Action
from companion.engine.rules.units import BY_NUMBER
from ..content.profiles import TowerProfile
from ..rules import actions, attacks, calculations, events
from ..rules.monsters import why_not_attack_gate
from ..rules.ruleset import RULES
from ..rules.state import Building, Game

FILE_GAP = 1  # inches between the monsters of a wave, as it is placed
_QUEUE_GAP = 0.5  # and between those that a gate holds up
_MOVE_ON = actions.MoveOn()


class Gun(NamedTuple):
    """A tower in its place on the lane.

    Guns sort in the order in which they fire. Areas come first, then short ranges, since the
    others have more targets to choose from.
    """

    aimed: bool  # at one monster, rather than at an area
    range: int
    number: int
    id: str
    first_spot: float  # of the stretch of the lane that it covers
    last_spot: float
    arms: TowerProfile


@lru_cache(maxsize=16_384)  # ids recur from game to game
def _attack(building: str, targets: tuple[str, ...]) -> actions.RollAttack:
    return actions.RollAttack(building=building, targets=targets)


@lru_cache(maxsize=4096)
def _attack_on_gate(gate: str, monster: str) -> actions.AttackGate:
    return actions.AttackGate(gate=gate, monster=monster)


class Player:
    """Plays one game, for every player in it.

    Its generators pause often, so that whoever runs them can let other work in.
    """

    def __init__(self, game: Game, course: Course, shopper: Shopper[Game]) -> None:
        self.game = game
        self.course = course
        self.shopper = shopper
        self.spots: dict[str, float] = {}  # inches along the lane, for each building and monster
        self.leans: dict[str, float] = {}  # how far each building's view shifts, from -1 to 1
        self.guns: dict[tuple[str, int], Gun] = {}  # by id and level
        self.leaks: Counter[str] = Counter()  # by the monster's name
        self.bought: set[str] = set()  # the names of the buildings' profiles
        # Waves overlap, so a life is put down to the wave that brought the monster.
        self.wave_of: dict[str, int] = {}
        self.lives_lost: Counter[int] = Counter()  # by wave

    def play(self) -> Playing:
        """Play the game to its end, or until it stalls, and return how it went."""
        yield from self.shopper.prepare()
        while not self.game.result and self.game.turn <= MOST_TURNS:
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
        return self._trial()

    def _trial(self) -> Trial:
        game = self.game
        lives = [game.starting_lives]  # and then after each wave, until none is left
        for wave in range(1, game.wave + 1):
            if lives[-1]:
                lives.append(max(0, lives[-1] - self.lives_lost[wave]))
        return Trial(
            won=game.result == "victory",
            lives=tuple(lives),
            turns=game.turn,
            leaks=self.leaks,
            bought=tuple(sorted(self.bought)),
            stalled=not game.result,
        )

    def do(self, action: Action) -> None:
        """Apply an action, and say who is caught by each splash that it causes."""
        self.apply(action)
        while question := self.game.question:
            arms = self.game.arms(self.game.buildings[question.tower])
            assert isinstance(arms, TowerProfile) and arms.splash
            caught = self._monsters_within(arms.splash.range, of=question.target.id)
            self.apply(actions.ReportSplash(caught=caught))

    def apply(self, action: Action) -> None:
        """Pass one action to the rules, and count the monsters that get out."""
        outcome = RULES.apply(self.game, action, logged=False)
        self.game = outcome.state
        for event in outcome.events:
            if type(event) is events.Leaked:
                self.leaks[event.monster.name] += 1
                self.lives_lost[self.wave_of[event.monster.id]] += 1

    def _monsters_within(self, inches: float, of: str) -> tuple[str, ...]:
        """Return the ids of the monsters that are this near to a building or a monster."""
        centre = self.spots[of]
        return tuple(key for key in self.game.monsters if abs(self.spots[key] - centre) <= inches)

    def _line_up(self) -> None:
        """Put the monsters that have just entered in single file, behind the start."""
        entered = [monster for key, monster in self.game.monsters.items() if key not in self.spots]
        for place, monster in enumerate(sorted(entered, key=BY_NUMBER)):
            self.spots[monster.id] = -place * FILE_GAP
            self.wave_of[monster.id] = self.game.wave

    def _front_first(self) -> list[str]:
        """Return the ids of the monsters, from the nearest to the exit to the farthest."""
        by_number = [monster.id for monster in self.game.units_in_order()]
        return sorted(by_number, key=self.spots.__getitem__, reverse=True)

    def build(self) -> Iterator[None]:
        """Buy all that the shopper wants, and give each new building its spot."""
        yield from shopping_round(self.game.players, self._next_purchase, self.do)
        if not self.game.buildings.keys() <= self.spots.keys():
            self._site_buildings()

    def _next_purchase(self, player: str) -> Action | None:
        return self.shopper.choose(self.game, player)

    def _site_buildings(self) -> None:
        """Put each new tower at the next post, a trap in the middle, and a gate just past that."""
        middle = self.course.post(0)
        earlier_towers = 0
        for building in self.game.buildings_in_order():
            if building.id not in self.spots:
                self.bought.add(self.game.profile_of(building).name)
                if building.kind == "towers":
                    self.spots[building.id] = self.course.post(earlier_towers)
                elif building.kind == "gates":
                    self.spots[building.id] = middle + 1
                else:
                    self.spots[building.id] = middle
                self.leans[building.id] = lean(self.game.dice.seed, str(earlier_towers))
            if building.kind == "towers":
                earlier_towers += 1

    def move(self) -> Iterator[None]:
        """Move the monsters, and then play out the traps, the gates and the exit."""
        buildings = self.game.buildings_in_order()
        gates = [building.id for building in buildings if building.kind == "gates"]
        traps = [building for building in buildings if building.kind == "traps"]
        spots = self.spots
        spots_before = {key: spots[key] for key in self.game.monsters}
        stopped = self._advance(gate=spots[gates[0]] if gates else None)
        for trap in traps:
            line = spots[trap.id]
            crossed = tuple(
                key for key in self.game.monsters if spots_before[key] < line <= spots[key]
            )
            if crossed:
                self._spring(trap, crossed)
                yield
        for key in stopped:
            standing = [gate for gate in gates if gate in self.game.buildings]
            monster = self.game.monsters.get(key)
            if standing and monster and not why_not_attack_gate(self.game, monster):
                self.do(_attack_on_gate(standing[0], key))
                yield
        exit_spot = self.course.length
        at_exit = tuple(key for key in self.game.monsters if spots[key] >= exit_spot)
        if at_exit:
            self.do(actions.ReportLeaks(monsters=at_exit))

    def _advance(self, gate: float | None) -> list[str]:
        """Move every monster, and return the ids of those that must queue at the gate.

        `gate` is the gate's spot, or None if there is no gate.
        """
        game = self.game
        stopped = []
        for key in self._front_first():
            start = self.spots[key]
            end = start + calculations.move(game, game.monsters[key])
            if gate is not None and start < gate <= end:
                stopped.append(key)
                end = max(start, gate - _QUEUE_GAP * len(stopped))
            self.spots[key] = end
        return stopped

    def _spring(self, trap: Building, crossed: tuple[str, ...]) -> None:
        """Fire a trap at the monsters that crossed it."""
        targets = crossed
        if self.game.roster.traps[trap.profile].once:
            # A one-use trap also hits every monster between the posts on either side of it.
            near = self._monsters_within(POST_GAP, of=trap.id)
            targets = tuple(dict.fromkeys(crossed + near))
        self.do(_attack(trap.id, targets))

    def _gun(self, tower: Building) -> Gun:
        key = (tower.id, tower.level)
        if key not in self.guns:
            arms = self.game.roster.towers[tower.profile].at(tower.level)
            first_spot, last_spot = self.course.view(
                self.spots[tower.id], arms.range, self.leans[tower.id]
            )
            aimed = attacks.has_one_target(arms)
            self.guns[key] = Gun(
                aimed, arms.range, tower.number, tower.id, first_spot, last_spot, arms
            )
        return self.guns[key]

    def shoot(self) -> Iterator[None]:
        """Fire each tower until it has no attack or no target left."""
        towers = [tower for tower in self.game.buildings.values() if tower.kind == "towers"]
        front_first = [(self.spots[key], key) for key in self._front_first()]
        for gun in sorted(map(self._gun, towers)):
            first_spot = gun.first_spot
            last_spot = gun.last_spot
            in_view = [key for spot, key in front_first if first_spot <= spot <= last_spot]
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
