"""The automatic player. It moves the miniatures along a lane, and the rules do all the rest."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi

from companion.defence.forecasting import MOST_TURNS, Course, Playing, Trial, lean
from companion.defence.shopping import Shopper, shopping_round
from companion.engine.rules.actions import Action
from ..content.catalogue import AURA_RANGE, AURAS, Aura, Weapon
from ..content.profiles import TowerProfile
from ..rules import actions, calculations, events
from ..rules.combat import auras
from ..rules.ruleset import RULES
from ..rules.state import Creep, CreepStun, Explosion, Game, Tower
from ..rules.turns import next_step
from ..rules.variants import flags, standings

_END_ENEMY_TURN, _END_TURN = actions.EndEnemyTurn(), actions.EndTurn()


class Player:
    """Plays one game, for every player in it."""

    def __init__(self, game: Game, course: Course, shopper: Shopper[Game], waves: int) -> None:
        self.game, self.course, self.shopper, self.waves = game, course, shopper, waves
        self.at: dict[str, float] = {}  # inches along its lane, for each tower and creep
        self.road: dict[str, str] = {}  # which lane that is
        self.leans: dict[str, float] = {}
        self.named: dict[str, str] = {}  # creeps' ids, by the names that questions use
        self.bearers: set[str] = set()  # the creeps that came with an aura
        self.leaks: Counter[str] = Counter()
        self.bought: set[str] = set()
        self.towers: list[str] = []  # in the order in which they fire
        self.views: dict[str, tuple[float, float]] = {}  # of each tower's longest range
        self.shots: dict[str, int] = {}  # at most, in a turn
        self.dropped: list[float] = []  # where flags lie
        self.turns = 0

    def play(self) -> Playing:
        yield from self.shopper.prepare()
        lives, stalled = [self.lives()], False
        while not (self.game.result or stalled) and self.game.wave <= self.waves:
            if self.game.picking:
                self.do(next_step(self.game))
            yield from self.build()
            while self.game.phase in ("setup", "muster"):
                self.do(next_step(self.game))
            while self.game.phase == "enemy" and not (self.game.result or stalled):
                self.turns += 1
                self.move()
                yield
                if not self.game.result:
                    self.do(_END_ENEMY_TURN)
                if self._defending():
                    yield from self.shoot()
                    self.do(_END_TURN)
                stalled = self.game.turn > MOST_TURNS
            lives.append(self.lives())
        places = standings.places(self.game) if self.game.variant.rivals else {}
        return Trial(
            won=self.game.result != "defeat" and not stalled,
            lives=tuple(lives),
            turns=self.turns,
            leaks=self.leaks,
            bought=tuple(sorted(self.bought)),
            stalled=stalled,
            leaders=tuple(self.game.players[key].name for key, at in places.items() if at == 1),
        )

    def _defending(self) -> bool:
        """A defender turn with no creep is passed over."""
        return self.game.phase == "defender" and not self.game.result

    def lives(self) -> float:
        return sum(lane.lives for lane in self.game.lanes.values()) / len(self.game.lanes)

    def do(self, action: Action) -> None:
        self.apply(action)
        while self.game.agenda and (question := self.game.question):
            assert isinstance(question, Explosion | CreepStun)
            source = self.named[question.creep]
            if isinstance(question, Explosion):
                self.mark_auras("armour")
                self.apply(actions.ReportExplosion(caught=self.near(source, question.radius)))
            else:
                towers = [key for key in self.towers if self.covers(key, source, question.range)]
                nearest = min(towers, key=lambda key: self.gap(key, source), default=None)
                self.apply(actions.ReportCreepStun(tower=nearest))

    def apply(self, action: Action) -> None:
        self.game, happened, _ = RULES.apply(self.game, action, logged=False)
        for event in happened:
            if type(event) is events.Entered:
                self._enter(event)
            elif type(event) is events.Leaked:
                self.leaks[event.creep.name] += 1
            elif type(event) is events.FlagDropped:
                self.dropped.append(self.at[event.creep.id])
            elif type(event) is events.FlagsReturned:
                self.dropped.clear()

    def _enter(self, event: events.Entered) -> None:
        key, parent = event.creep.id, self.named.get(event.parent or "")
        self.named[str(event.creep)] = key
        self.at[key] = self.at[parent] if parent else 0
        creep = self.game.creeps[key]
        self.road[key] = creep.lane
        if any(self.game.profile_of(creep).has(f"buffs-{aura}") for aura in AURAS):
            self.bearers.add(key)
        if event.heading and event.inches:
            self.at[key] = max(0, self.at[key] + _onwards(event.inches, event.heading))

    def gap(self, one: str, other: str) -> float:
        apart = self.road[one] != self.road[other]
        return float("inf") if apart else abs(self.at[one] - self.at[other])

    def covers(self, tower: str, creep: str, inches: int) -> bool:
        first, last = self.course.view(self.at[tower], inches, self.leans[tower])
        return self.road[tower] == self.road[creep] and first <= self.at[creep] <= last

    def near(self, centre: str, inches: int) -> tuple[str, ...]:
        return tuple(k for k in self.game.creeps if k != centre and self.gap(k, centre) <= inches)

    def build(self) -> Iterator[None]:
        buying = (key for key in self.game.players if not self.game.is_out(key))
        yield from shopping_round(buying, lambda p: self.shopper.choose(self.game, p), self._buy)
        towers = self.game.towers_in_order()
        givers = [tower for tower in towers if self.game.profile_of(tower).has("buffs")]
        for tower in towers:
            allies = (
                t.id for t in givers if t.owner == tower.owner or not self.game.variant.rivals
            )
            inside = any(k != tower.id and self.gap(k, tower.id) <= AURA_RANGE for k in allies)
            if inside != tower.buffed:
                self.do(actions.MarkBuffed(tower=tower.id, inside=inside))
        # Short ranges first: the others have more targets to choose from.
        self.towers = [tower.id for tower in sorted(towers, key=self._range)]
        self.views = {
            t.id: self.course.view(self.at[t.id], self._range(t), self.leans[t.id]) for t in towers
        }
        self.shots = {t.id: sum(calculations.shots_left(self.game, t).values()) for t in towers}

    def _range(self, tower: Tower) -> int:
        profile = self.game.profile_of(tower)
        return max((profile.weapon(key).range for key in profile.carried), default=0)

    def _buy(self, action: Action) -> None:
        self.do(action)
        placed: Counter[str] = Counter()
        for tower in self.game.towers_in_order():
            self.bought.add(self.game.profile_of(tower).name)
            self.road[tower.id] = lane = self.game.players[tower.owner].lane
            self.at[tower.id] = self.course.post(placed[lane])
            if tower.id not in self.leans:
                self.leans[tower.id] = lean(self.game.dice.seed, f"{lane}/{placed[lane]}")
            placed[lane] += 1

    def mark_auras(self, *kinds: Aura) -> None:
        if len(self.game.creeps) < 2 or self.bearers.isdisjoint(self.game.creeps):
            return
        for aura, lanes in auras.bearers(self.game, kinds).items():
            for creep in self.game.units_in_order():
                givers = lanes[creep.lane]
                inside = any(k != creep.id and self.gap(k, creep.id) <= AURA_RANGE for k in givers)
                if inside != (aura in creep.auras):
                    self.apply(actions.MarkAura(creep=creep.id, aura=aura, inside=inside))

    def move(self) -> None:
        self.mark_auras("speed")
        if self.game.variant.goal == "flags":
            self._raid()
            return
        through = []
        for creep in self.game.units_in_order():
            if not creep.loses_turn:
                inches = _onwards(calculations.move(self.game, creep).value, creep.heading or 12)
                self.at[creep.id] = max(0, self.at[creep.id] + inches)
                if self.at[creep.id] >= self.course.length:
                    through.append(creep.id)
        if through:
            self.do(actions.ReportLeaks(creeps=tuple(through)))

    def _goal(self, creep: Creep) -> float:
        errand = flags.errand(self.game, creep)
        if errand != "take":
            return self.course.length if errand == "leak" else 0
        home = [self.course.length] * bool(flags.whereabouts(self.game, creep.lane).home)
        return min((*self.dropped, *home), key=lambda spot: abs(spot - self.at[creep.id]))

    def _raid(self) -> None:
        """One at a time, since a flag that is taken changes where the rest are going."""
        for creep in sorted(self.game.creeps.values(), key=self._urgency):
            if creep.loses_turn or self.game.result:
                continue
            key, goal, errand = creep.id, self._goal(creep), flags.errand(self.game, creep)
            inches = _onwards(calculations.move(self.game, creep).value, creep.heading or 12)
            if inches < abs(goal - self.at[key]):
                self.at[key] = max(0, self.at[key] + (inches if goal > self.at[key] else -inches))
                continue
            self.at[key], lying = goal, errand == "take" and goal in self.dropped
            if lying:
                self.dropped.remove(goal)
            self.do(actions.ReportLeaks(creeps=(key,), dropped=(key,) * lying))

    def shoot(self) -> Iterator[None]:
        at, seen, urgent = self.at, None, list[tuple[float, str]]()
        # Rivals on one map take turns to fire first.
        for key in self.towers[:: -1 if self.game.variant.rivals and self.game.turn % 2 else 1]:
            first, last = self.views[key]
            for _ in range(self.shots[key]):
                if not (creeps := self.game.creeps):
                    return
                if seen != creeps.keys():
                    self.mark_auras("stealth", "armour")
                    seen = set(creeps)
                    urgent = [(at[c.id], c.id) for c in sorted(creeps.values(), key=self._urgency)]
                inside = [creep for spot, creep in urgent if first <= spot <= last]
                if not (inside and (attack := self._aim(self.game.towers[key], inside))):
                    break
                self.do(attack)
                yield

    def _aim(self, tower: Tower, creeps: list[str]) -> actions.RollAttack | None:
        """At the first of these creeps that is in range and worth a shot."""
        game = self.game
        if not (left := calculations.shots_left(game, tower)):
            return None
        profile = game.profile_of(tower)
        for creep in map(game.creeps.__getitem__, creeps):
            if creep.statuses and creep.health <= _next_tick(creep):
                continue
            useful = {}
            for key in left:
                weapon = profile.weapon(key)
                if self.covers(tower.id, creep.id, weapon.range) and (
                    shot := self._shot(tower, key, weapon, creep)
                ):
                    useful[key] = shot
            if len(useful) == 1:
                return useful.popitem()[1]
            if useful:
                return useful[self._pick_weapon(tower, creep, useful)]
        return None

    def _urgency(self, creep: Creep) -> tuple[bool, float, int]:
        return not creep.flag, self.at[creep.id] * (1 if creep.flag else -1), creep.number

    def _pick_weapon(self, tower: Tower, creep: Creep, shots: dict[str, actions.RollAttack]) -> str:
        game, profile = self.game, self.game.profile_of(tower)
        worth = {True: 0, False: 0}
        for key, left in calculations.shots_left(game, tower).items():
            if key in shots:
                damage = calculations.damage(
                    profile, key, game.profile_of(creep), creep.auras, shots[key].close
                )
                need = calculations.need(game, tower, key, creep).value
                worth[profile.weapon(key).melee] += left * damage.value * (7 - need)
        return min(shots, key=lambda k: (-worth[profile.weapon(k).melee], profile.weapon(k).range))

    def _shot(
        self, tower: Tower, key: str, weapon: Weapon, creep: Creep
    ) -> actions.RollAttack | None:
        tower_profile, creep_profile = self.game.profile_of(tower), self.game.profile_of(creep)
        close = bool(weapon.close) and self.covers(tower.id, creep.id, weapon.close)
        element: actions.Element = "freeze" if creep_profile.has("immune-burn") else "burn"
        dealt = calculations.damage(tower_profile, key, creep_profile, creep.auras, close).value
        # Holding up a creep that it cannot hurt would only put off the end.
        if not (dealt or self._ticks(tower_profile, element, creep)):
            return None
        caught = self.near(creep.id, weapon.blast) if weapon.blast else ()
        return _attack(tower.id, key, creep.id, close, element, caught)

    def _ticks(self, tower: TowerProfile, element: actions.Element, creep: Creep) -> bool:
        """Whether a hit that does no damage would leave a status that does."""
        rules, profile = self.game.rules, self.game.profile_of(creep)
        return any(
            status.damage and calculations.landing_of(status, profile, creep) == "landed"
            for status in calculations.statuses_of_hit(tower, element, 0, rules)
        )


@lru_cache(maxsize=16_384)  # ids recur from game to game
def _attack(
    tower: str, weapon: str, at: str, close: bool, element: actions.Element, caught: tuple[str, ...]
) -> actions.RollAttack:
    return actions.RollAttack(
        tower=tower, weapon=weapon, target=at, close=close, element=element, caught=caught
    )


def _next_tick(creep: Creep) -> int:
    return sum(held.kind.damage for held in creep.statuses.values())


def _onwards(inches: int, heading: int) -> float:
    """The objective lies at 12 o'clock."""
    return inches if heading == 12 else round(inches * cos(heading * pi / 6), 2)
