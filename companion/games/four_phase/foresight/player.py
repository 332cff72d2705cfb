"""The automatic player. It moves the miniatures along a lane, and the rules do all the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.defence.forecasting import MOST_TURNS, Course, Playing, Trial, lean
from companion.defence.shopping import Shopper, shopping_round
from companion.engine.rules.actions import Action
from ..content.profiles import TowerProfile
from ..rules import actions, attacks, calculations, events
from ..rules.monsters import why_not_attack_gate
from ..rules.ruleset import RULES
from ..rules.state import Building, Game, Monster

FILE_GAP = 1  # inches between the monsters of a wave, as it is placed
_QUEUE_GAP = 0.5  # and between those that a gate holds up
_MOVE_ON = actions.MoveOn()


class Gun(NamedTuple):
    """A tower in its place. Areas fire first, then short ranges: the others have more choice."""

    aimed: bool
    range: int
    number: int
    id: str
    first: float  # the stretch of the lane that it covers
    last: float
    arms: TowerProfile


class Player:
    """Plays one game, for every player in it."""

    def __init__(self, game: Game, course: Course, shopper: Shopper[Game]) -> None:
        self.game, self.course, self.shopper = game, course, shopper
        self.at: dict[str, float] = {}  # inches along the lane, for each building and monster
        self.leans: dict[str, float] = {}
        self.guns: dict[tuple[str, int], Gun] = {}  # by id and level
        self.leaks: Counter[str] = Counter()
        self.bought: set[str] = set()
        # Waves overlap, so a life is put down to the wave that brought the monster.
        self.wave_of: dict[str, int] = {}
        self.lost: Counter[int] = Counter()

    def play(self) -> Playing:
        yield from self.shopper.prepare()
        while not self.game.result and self.game.turn <= MOST_TURNS:
            if self.game.monsters.keys() - self.at.keys():
                self._line_up()
            if self.game.step == "building":
                yield from self.build()
            elif self.game.step == "movement":
                yield from self.move()
            elif self.game.step == "combat":
                yield from self.shoot()
            if not self.game.result:
                self.do(_MOVE_ON)
        game = self.game
        lives = [game.starting_lives]
        for wave in range(1, game.wave + 1):
            if lives[-1]:
                lives.append(max(0, lives[-1] - self.lost[wave]))
        return Trial(
            won=game.result == "victory",
            lives=tuple(lives),
            turns=game.turn,
            leaks=self.leaks,
            bought=tuple(sorted(self.bought)),
            stalled=not game.result,
        )

    def do(self, action: Action) -> None:
        self.apply(action)
        while asked := self.game.question:
            arms = self.game.arms(self.game.buildings[asked.tower])
            assert isinstance(arms, TowerProfile) and arms.splash
            centre, inches = self.at[asked.target.id], arms.splash.range
            caught = tuple(k for k in self.game.monsters if abs(self.at[k] - centre) <= inches)
            self.apply(actions.ReportSplash(caught=caught))

    def apply(self, action: Action) -> None:
        self.game, happened, _ = RULES.apply(self.game, action, logged=False)
        for event in happened:
            if type(event) is events.Leaked:
                self.leaks[event.monster.name] += 1
                self.lost[self.wave_of[event.monster.id]] += 1

    def _line_up(self) -> None:
        fresh = (m for m in self.game.monsters.values() if m.id not in self.at)
        for place, monster in enumerate(sorted(fresh, key=lambda monster: monster.number)):
            self.at[monster.id], self.wave_of[monster.id] = -place * FILE_GAP, self.game.wave

    def _front_first(self, monsters: Iterable[Monster]) -> list[Monster]:
        return sorted(monsters, key=lambda m: (-self.at[m.id], m.number))

    def build(self) -> Iterator[None]:
        yield from shopping_round(
            self.game.players, lambda p: self.shopper.choose(self.game, p), self.do
        )
        if self.game.buildings.keys() - self.at.keys():
            self._site_buildings()

    def _site_buildings(self) -> None:
        middle, towers = self.course.post(0), 0
        for building in self.game.buildings_in_order():
            if building.id not in self.at:
                self.bought.add(self.game.profile_of(building).name)
                posts = {"towers": self.course.post(towers), "gates": middle + 1}
                self.at[building.id] = posts.get(building.kind, middle)
                self.leans[building.id] = lean(self.game.dice.seed, str(towers))
            towers += building.kind == "towers"

    def move(self) -> Iterator[None]:
        buildings = self.game.buildings_in_order()
        gates = [building.id for building in buildings if building.kind == "gates"]
        was, stopped = {key: self.at[key] for key in self.game.monsters}, []
        for monster in self._front_first(self.game.monsters.values()):
            to = was[monster.id] + calculations.move(self.game, monster)
            if gates and was[monster.id] < (gate := self.at[gates[0]]) <= to:
                stopped.append(monster.id)
                to = max(was[monster.id], gate - _QUEUE_GAP * len(stopped))
            self.at[monster.id] = to
        for trap in (building for building in buildings if building.kind == "traps"):
            line = self.at[trap.id]
            crossed = tuple(k for k in self.game.monsters if was[k] < line <= self.at[k])
            if crossed:
                self._spring(trap, crossed)
                yield
        for key in stopped:
            standing = [gate for gate in gates if gate in self.game.buildings]
            alive = self.game.monsters.get(key)
            if standing and alive and not why_not_attack_gate(self.game, alive):
                self.do(actions.AttackGate(gate=standing[0], monster=key))
                yield
        if out := tuple(k for k in self.game.monsters if self.at[k] >= self.course.length):
            self.do(actions.ReportLeaks(monsters=out))

    def _spring(self, trap: Building, crossed: tuple[str, ...]) -> None:
        if self.game.roster.traps[trap.profile].once:
            # It takes one stretch of the path, between the posts on either side.
            line = self.at[trap.id]
            near = (key for key in self.game.monsters if abs(self.at[key] - line) <= 6)
            crossed = tuple(dict.fromkeys((*crossed, *near)))
        self.do(actions.RollAttack(building=trap.id, targets=crossed))

    def _gun(self, tower: Building) -> Gun:
        if (known := self.guns.get((tower.id, tower.level))) is None:
            arms = self.game.roster.towers[tower.profile].at(tower.level)
            view = self.course.view(self.at[tower.id], arms.range, self.leans[tower.id])
            known = Gun(not arms.area, arms.range, tower.number, tower.id, *view, arms)
            self.guns[tower.id, tower.level] = known
        return known

    def shoot(self) -> Iterator[None]:
        at, guns = self.at, (b for b in self.game.buildings.values() if b.kind == "towers")
        front_first = [monster.id for monster in self._front_first(self.game.monsters.values())]
        for gun in sorted(map(self._gun, guns)):
            inside = [key for key in front_first if gun.first <= at[key] <= gun.last]
            while inside and (targets := self._targets(gun, inside)):
                self.do(actions.RollAttack(building=gun.id, targets=targets))
                yield

    def _targets(self, gun: Gun, inside: list[str]) -> tuple[str, ...]:
        single, monsters = attacks.has_one_target(gun.arms), self.game.monsters
        if len(self.game.buildings[gun.id].rolled) >= (gun.arms.attacks if single else 1):
            return ()
        alive = [key for key in inside if key in monsters]
        if single and (effect := gun.arms.effect):
            alive.sort(key=lambda key: effect.kind in monsters[key].markers)
        return tuple(alive[:1] if single else alive)
