"""The automatic player. It moves the miniatures along a lane, and the rules do all the rest.

Spots, posts and views are explained in `lanes.py`. A "shopper" decides what to buy, and is usually
a `Buyer`.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.defence.forecasting import MOST_TURNS, Course, Playing, Trial, lean
from companion.defence.shopping import Shopper, shopping_round
from companion.engine.rules.actions import Action
from ..content.catalogue import AURA_RANGE, AURAS, Aura
from ..rules import actions, calculations, events
from ..rules.combat import auras
from ..rules.ruleset import RULES
from ..rules.state import Creep, CreepStun, Explosion, Game, Tower
from ..rules.turns import next_step
from ..rules.variants import flags, standings
from .aiming import aim
from .lanes import Lanes, onwards

_END_ENEMY_TURN = actions.EndEnemyTurn()
_END_TURN = actions.EndTurn()
_AURA_TRAITS = {f"buffs-{aura}": aura for aura in AURAS}


class Gun(NamedTuple):
    """A tower as it stands for one wave."""

    id: str
    first_spot: float  # of the stretch of the lane that its longest range covers
    last_spot: float
    shots: int  # at most, in a turn


class Player:
    """Plays one game, for every player in it.

    Its generators pause often, so that whoever runs them can let other work in.
    """

    def __init__(self, game: Game, course: Course, shopper: Shopper[Game], waves: int) -> None:
        self.game = game
        self.course = course
        self.shopper = shopper
        self.waves = waves  # how many to play at most
        self.lanes = Lanes(course)
        self.guns: list[Gun] = []  # in the order in which they fire
        self.creep_ids: dict[str, str] = {}  # by the names that questions use
        self.bearers: dict[Aura, set[str]] = {}  # the creeps that have come with each aura
        self.dropped_flags: list[float] = []  # the spots where they lie
        self.leaks: Counter[str] = Counter()  # by the creep's name
        self.bought: set[str] = set()  # the names of the profiles that have stood
        self.turns = 0  # rounds played, in all waves

    def play(self) -> Playing:
        """Play the game to its end, or until it stalls, and return how it went."""
        yield from self.shopper.prepare()
        lives = [self._lives()]
        stalled = False
        while not (self.game.result or stalled) and self.game.wave <= self.waves:
            yield from self._set_up()
            while self.game.phase == "enemy" and not (self.game.result or stalled):
                yield from self._play_round()
                stalled = self.game.turn > MOST_TURNS
            lives.append(self._lives())
        return Trial(
            won=self.game.result != "defeat" and not stalled,
            lives=tuple(lives),
            turns=self.turns,
            leaks=self.leaks,
            bought=tuple(sorted(self.bought)),
            stalled=stalled,
            leaders=self._leaders(),
        )

    def _set_up(self) -> Iterator[None]:
        """Build, and start the wave. A commander's wave is rolled instead of picked."""
        if self.game.picking:
            self.do(next_step(self.game))
        yield from self.build()
        while self.game.phase in ("setup", "muster"):
            self.do(next_step(self.game))

    def _play_round(self) -> Iterator[None]:
        self.turns += 1
        self.move()
        yield
        if not self.game.result:
            self.do(_END_ENEMY_TURN)
        # The rules pass over a defender turn with no creep.
        if self.game.phase == "defender" and not self.game.result:
            yield from self.shoot()
            self.do(_END_TURN)

    def _lives(self) -> float:
        """Return the lives that a lane has left, on average."""
        return sum(lane.lives for lane in self.game.lanes.values()) / len(self.game.lanes)

    def _leaders(self) -> tuple[str, ...]:
        """Return the names of those in first place, if the game is a contest."""
        if not self.game.variant.rivals:
            return ()
        places = standings.places(self.game)
        return tuple(self.game.players[key].name for key, place in places.items() if place == 1)

    def do(self, action: Action) -> None:
        """Apply an action, and answer each question that it raises."""
        self.apply(action)
        while self.game.agenda and (question := self.game.question):
            if isinstance(question, Explosion):
                self._report_explosion(question)
            else:
                assert isinstance(question, CreepStun)
                self._report_stun(question)

    def _report_explosion(self, explosion: Explosion) -> None:
        self.mark_auras("armour")
        centre = self.creep_ids[explosion.creep]
        caught = self.lanes.near(centre, explosion.radius, among=self.game.creeps)
        self.apply(actions.ReportExplosion(caught=caught))

    def _report_stun(self, stun: CreepStun) -> None:
        """Say that the nearest tower in range is stunned, if there is one."""
        creep = self.creep_ids[stun.creep]
        in_range = [gun.id for gun in self.guns if self.lanes.covers(gun.id, creep, stun.range)]
        nearest = min(in_range, key=lambda tower: self.lanes.gap(tower, creep), default=None)
        self.apply(actions.ReportCreepStun(tower=nearest))

    def apply(self, action: Action) -> None:
        """Pass one action to the rules, and follow on the lane what comes of it."""
        outcome = RULES.apply(self.game, action, logged=False)
        self.game = outcome.state
        for event in outcome.events:
            if type(event) is events.Entered:
                self._enter(event)
            elif type(event) is events.Leaked:
                self.leaks[event.creep.name] += 1
            elif type(event) is events.FlagDropped:
                self.dropped_flags.append(self.lanes.spots[event.creep.id])
            elif type(event) is events.FlagsReturned:
                self.dropped_flags.clear()

    def _enter(self, event: events.Entered) -> None:
        """Put a new creep at the spawn point, or by its parent."""
        creep = self.game.creeps[event.creep.id]
        parent = self.creep_ids.get(event.parent) if event.parent else None
        self.creep_ids[str(event.creep)] = creep.id
        self.lanes.put_creep(creep.id, creep.lane, self.lanes.spots[parent] if parent else 0)
        if event.heading and event.inches:
            self.lanes.advance(creep.id, onwards(event.inches, event.heading))
        for trait in self.game.profile_of(creep).traits:
            if trait in _AURA_TRAITS:
                self.bearers.setdefault(_AURA_TRAITS[trait], set()).add(creep.id)

    def build(self) -> Iterator[None]:
        """Buy all that the shopper wants, and get the towers ready for a wave."""
        buyers = [key for key in self.game.players if not self.game.is_out(key)]
        yield from shopping_round(buyers, self._next_purchase, self._buy)
        towers = self.game.towers_in_order()
        self._mark_buffs(towers)
        # Short ranges first: the others have more targets to choose from.
        self.guns = [self._gun(tower) for tower in sorted(towers, key=self._longest_range)]

    def _next_purchase(self, player: str) -> Action | None:
        return self.shopper.choose(self.game, player)

    def _buy(self, action: Action) -> None:
        """Buy or upgrade a tower, and stand any new one at its lane's next post."""
        self.do(action)
        standing: Counter[str] = Counter()  # by lane
        for tower in self.game.towers_in_order():
            self.bought.add(self.game.profile_of(tower).name)
            lane = self.game.players[tower.owner].lane
            place = standing[lane]
            standing[lane] += 1
            if tower.id not in self.lanes.spots:
                shift = lean(self.game.dice.seed, f"{lane}/{place}")
                self.lanes.put_tower(tower.id, lane, place, shift)

    def _mark_buffs(self, towers: list[Tower]) -> None:
        """Tell the rules which towers stand near an ally that buffs them."""
        givers = [tower for tower in towers if self.game.profile_of(tower).has("buffs")]
        rivals = self.game.variant.rivals
        for tower in towers:
            allies = [giver.id for giver in givers if giver.owner == tower.owner or not rivals]
            inside = bool(self.lanes.near(tower.id, AURA_RANGE, among=allies))
            if inside != tower.buffed:
                self.do(actions.MarkBuffed(tower=tower.id, inside=inside))

    def _gun(self, tower: Tower) -> Gun:
        first_spot, last_spot = self.lanes.view(tower.id, self._longest_range(tower))
        shots = sum(calculations.shots_left(self.game, tower).values())
        return Gun(tower.id, first_spot, last_spot, shots)

    def _longest_range(self, tower: Tower) -> int:
        weapons = self.game.profile_of(tower).arms.values()
        return max((weapon.range for weapon in weapons), default=0)

    def mark_auras(self, *kinds: Aura) -> None:
        """Tell the rules which creeps stand in auras of these kinds."""
        creeps = self.game.creeps
        if not self.bearers or len(creeps) < 2:
            return
        on_table = [
            aura for aura in kinds if not creeps.keys().isdisjoint(self.bearers.get(aura, ()))
        ]
        if not on_table:
            return
        for aura, bearers_by_lane in auras.bearers(self.game, on_table).items():
            for creep in self.game.units_in_order():
                bearers = bearers_by_lane[creep.lane]
                inside = bool(self.lanes.near(creep.id, AURA_RANGE, among=bearers))
                if inside != (aura in creep.auras):
                    self.apply(actions.MarkAura(creep=creep.id, aura=aura, inside=inside))

    def move(self) -> None:
        """Move every creep, and report those that arrive."""
        self.mark_auras("speed")
        if self.game.variant.goal == "flags":
            self._raid()
            return
        through = []
        for creep in self.game.units_in_order():
            if not creep.loses_turn:
                self.lanes.advance(creep.id, self._stride(creep))
                if self.lanes.spots[creep.id] >= self.course.length:
                    through.append(creep.id)
        if through:
            self.do(actions.ReportLeaks(creeps=tuple(through)))

    def _stride(self, creep: Creep) -> float:
        """Return the inches that a creep gains on its goal this turn."""
        return onwards(calculations.move(self.game, creep).value, creep.heading)

    def _raid(self) -> None:
        """Move the creeps in a game with flags, one at a time: a taken flag redirects the rest."""
        for creep in sorted(self.game.creeps.values(), key=self._urgency):
            if not (creep.loses_turn or self.game.result):
                self._run_errand(creep)

    def _run_errand(self, creep: Creep) -> None:
        """Move a creep towards a flag or the way out, and report it if it gets there."""
        errand = flags.errand(self.game, creep)
        goal = self._goal(creep, errand)
        spot = self.lanes.spots[creep.id]
        inches = self._stride(creep)
        if inches < abs(goal - spot):
            self.lanes.advance(creep.id, inches if goal > spot else -inches)
            return
        self.lanes.spots[creep.id] = goal
        if errand == "take" and goal in self.dropped_flags:
            self.dropped_flags.remove(goal)
            self.do(actions.ReportLeaks(creeps=(creep.id,), dropped=(creep.id,)))
        else:
            self.do(actions.ReportLeaks(creeps=(creep.id,)))

    def _goal(self, creep: Creep, errand: flags.Errand) -> float:
        """Return the spot that a creep makes for: the objective, the nearest flag, or the start."""
        if errand == "leak":
            return self.course.length
        if errand != "take":
            return 0
        flag_spots = list(self.dropped_flags)
        if flags.whereabouts(self.game, creep.lane).home:
            flag_spots.append(self.course.length)
        return min(flag_spots, key=lambda spot: abs(spot - self.lanes.spots[creep.id]))

    def shoot(self) -> Iterator[None]:
        """Fire each tower until it has no shot or no target left."""
        guns = self.guns
        if self.game.variant.rivals and self.game.turn % 2:
            guns = guns[::-1]  # rivals on one map take turns to fire first
        spots = self.lanes.spots
        on_table: set[str] = set()
        most_urgent_first: list[str] = []
        for tower, first_spot, last_spot, shots in guns:
            for _ in range(shots):
                creeps = self.game.creeps
                if not creeps:
                    return
                if on_table != creeps.keys():  # some have died, or have left children
                    self.mark_auras("stealth", "armour")
                    on_table = set(creeps)
                    most_urgent_first = [c.id for c in sorted(creeps.values(), key=self._urgency)]
                in_view = [
                    key for key in most_urgent_first if first_spot <= spots[key] <= last_spot
                ]
                if not in_view:
                    break
                attack = aim(self.game, self.lanes, self.game.towers[tower], in_view)
                if attack is None:
                    break
                self.do(attack)
                yield

    def _urgency(self, creep: Creep) -> tuple[int, float, int]:
        """Return a sort key: flags' carriers first, and then whichever is nearest its goal."""
        spot = self.lanes.spots[creep.id]
        if creep.flag:
            return 0, spot, creep.number
        return 1, -spot, creep.number
