"""The automatic player. It moves the miniatures on a board, and the rules do all the rest.

Ways, spots and views are explained in `defence/ground/model.py`. A "shopper" decides what to buy,
and is usually a `Buyer`.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from companion.defence.forecasting import MOST_TURNS, PlayingOn, Position, Trial
from companion.defence.ground.board import Board
from companion.defence.ground.model import Ground, View, holds
from companion.defence.shopping import Shopper, shopping_round
from companion.engine.rules.actions import Action
from ..content.catalogue import AURA_RANGE, AURAS, Aura
from ..rules import actions, calculations, events
from ..rules.combat import auras
from ..rules.ruleset import RULES
from ..rules.state import Creep, CreepStun, Explosion, Game, Tower
from ..rules.turns import next_step
from ..rules.variants import flag_events, flags, standings
from .aiming import Aiming
from .movement import Movement, onwards
from .placing import longest_range, place_new_towers

_END_ENEMY_TURN = actions.EndEnemyTurn()
_END_TURN = actions.EndTurn()
_AURA_TRAITS = {f"buffs-{aura}": aura for aura in AURAS}


class Gun(NamedTuple):
    """A tower as it stands for one wave."""

    id: str
    lane: str
    view: View  # of its longest range
    shots: int  # at most, in a turn


def opening(game: Game, ground: Ground) -> Position:
    """Return a game that is between waves as a position, with any towers given their sites."""
    board = Board(ground, game.dice.seed)
    place_new_towers(game, board)
    # What happened in earlier waves is no part of the trial.
    lives = (_lives(game),) * game.wave
    bought = tuple(sorted(_names_of_towers(game)))
    trial = Trial(won=game.result != "defeat", lives=lives, turns=0, bought=bought)
    return Position(game, board, trial)


def _names_of_towers(game: Game) -> set[str]:
    return {game.profile_of(tower).name for tower in game.towers.values()}


def _lives(game: Game) -> float:
    """Return the lives that a lane has left, on average."""
    return sum(lane.lives for lane in game.lanes.values()) / len(game.lanes)


class Player:
    """Plays one game on from a position, for every player in it.

    Its generators pause often, so that whoever runs them can let other work in.
    """

    def __init__(self, position: Position, shopper: Shopper[Game]) -> None:
        self.game: Game = position.game
        self.board = position.board.copy()
        self.shopper = shopper
        self.movement = Movement(self.board)
        self.aiming = Aiming(self.board)
        self.guns: list[Gun] = []  # in the order in which they fire
        self.creep_ids: dict[str, str] = {}  # by the names that questions use
        self.bearers: dict[Aura, set[str]] = {}  # the creeps that have come with each aura
        so_far = position.trial
        self.lives = list(so_far.lives)
        self.leaks = Counter(so_far.leaks)  # by the creep's name
        self.bought = set(so_far.bought)  # the names of the profiles that have stood
        self.turns = so_far.turns  # rounds played, in all waves
        self.lone_turns = so_far.lone_turns
        self.turns_at_leaks = list(so_far.turns_at_leaks)
        self.stalled = so_far.stalled

    def play(self, last_wave: int) -> PlayingOn:
        """Play until this wave is over, or the game ends or stalls, and return the position."""
        yield from self.shopper.prepare()
        while not (self.game.result or self.stalled) and self.game.wave <= last_wave:
            yield from self._set_up()
            while self.game.phase == "enemy" and not (self.game.result or self.stalled):
                yield from self._play_round()
                self.stalled = self.game.turn > MOST_TURNS
            self.lives.append(_lives(self.game))
        trial = Trial(
            won=self.game.result != "defeat" and not self.stalled,
            lives=tuple(self.lives),
            turns=self.turns,
            lone_turns=self.lone_turns,
            turns_at_leaks=tuple(self.turns_at_leaks),
            leaks=self.leaks,
            bought=tuple(sorted(self.bought)),
            stalled=self.stalled,
            leaders=self._leaders(),
        )
        return Position(self.game, self.board, trial)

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
        caught = self.board.near(centre, explosion.radius, among=self.game.creeps)
        self.apply(actions.ReportExplosion(caught=caught))

    def _report_stun(self, stun: CreepStun) -> None:
        """Say that the nearest tower in range is stunned, if there is one."""
        creep = self.creep_ids[stun.creep]
        in_range = [gun.id for gun in self.guns if self.board.covers(gun.id, creep, stun.range)]
        nearest = min(in_range, key=lambda tower: self.board.gap(tower, creep), default=None)
        self.apply(actions.ReportCreepStun(tower=nearest))

    def apply(self, action: Action) -> None:
        """Pass one action to the rules, and follow on the board what comes of it."""
        outcome = RULES.apply(self.game, action, logged=False)
        self.game = outcome.state
        for event in outcome.events:
            if type(event) is events.Entered:
                self._enter(event)
            elif type(event) is events.Leaked:
                self.leaks[event.creep.name] += 1
                self.turns_at_leaks.append((self.turns, self.lone_turns))
            elif type(event) is flag_events.FlagDropped:
                self.movement.drop_flag(event.creep.id)
            elif type(event) is flag_events.FlagsReturned:
                self.movement.dropped_flags.clear()

    def _enter(self, event: events.Entered) -> None:
        """Put a new creep at the spawn point, or by its parent."""
        creep = self.game.creeps[event.creep.id]
        parent = self.creep_ids.get(event.parent) if event.parent else None
        self.creep_ids[str(event.creep)] = creep.id
        if parent:
            inches = onwards(event.inches or 0, event.heading)
            self.movement.put_child(creep.id, parent, inches)
        else:
            self.movement.put_at_start(self.game, creep)
        born_past_junction = parent and self.movement.passes_junction(parent, 0)
        if creep.path and not born_past_junction:
            self.movement.follow_path(self.game, creep)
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
        """Buy or upgrade a tower, and give a new one its site."""
        self.do(action)
        self.bought.update(_names_of_towers(self.game))
        place_new_towers(self.game, self.board)

    def _mark_buffs(self, towers: list[Tower]) -> None:
        """Tell the rules which towers stand near an ally that buffs them."""
        givers = [tower for tower in towers if self.game.profile_of(tower).has("buffs")]
        rivals = self.game.variant.rivals
        for tower in towers:
            allies = [giver.id for giver in givers if giver.owner == tower.owner or not rivals]
            inside = bool(self.board.near(tower.id, AURA_RANGE, among=allies))
            if inside != tower.buffed:
                self.do(actions.MarkBuffed(tower=tower.id, inside=inside))

    def _gun(self, tower: Tower) -> Gun:
        view = self.board.view(tower.id, self._longest_range(tower))
        shots = sum(calculations.shots_left(self.game, tower).values())
        return Gun(tower.id, self.game.players[tower.owner].lane, view, shots)

    def _longest_range(self, tower: Tower) -> int:
        return longest_range(self.game.profile_of(tower))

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
                inside = bool(self.board.near(creep.id, AURA_RANGE, among=bearers))
                if inside != (aura in creep.auras):
                    self.apply(actions.MarkAura(creep=creep.id, aura=aura, inside=inside))

    def move(self) -> None:
        """Move every creep, and report those that arrive."""
        self.mark_auras("speed")
        movers = [creep for creep in self.game.units_in_order() if not creep.loses_turn]
        if len(movers) <= 1:
            self.lone_turns += 1
        if self.game.variant.paths:
            for creep in movers:
                self._take_path_if_due(creep)
        if self.game.variant.goal == "flags":
            self._raid(movers)
        else:
            self._march(movers)
        self.movement.clear_start()

    def _take_path_if_due(self, creep: Creep) -> None:
        """Have the rules roll a creep's path, if this turn's move takes it past the junction."""
        if not creep.path and self.movement.passes_junction(creep.id, self._stride(creep)):
            self.do(actions.TakePath(creep=creep.id))
            self.movement.follow_path(self.game, self.game.creeps[creep.id])

    def _stride(self, creep: Creep) -> float:
        """Return the inches that a creep gains on its goal this turn."""
        return onwards(calculations.move(self.game, creep).value, creep.heading)

    def _march(self, movers: list[Creep]) -> None:
        through = []
        for creep in movers:
            if self.movement.march(creep.id, self._stride(creep)):
                through.append(creep.id)
        if through:
            self.do(actions.ReportLeaks(creeps=tuple(through)))

    def _raid(self, movers: list[Creep]) -> None:
        """Move the creeps in a game with flags, one at a time: a taken flag redirects the rest."""
        for creep in sorted(movers, key=self.movement.urgency):
            if self.game.result:
                return
            errand = flags.errand(self.game, creep)
            at_home = bool(flags.whereabouts(self.game, creep.lane).home)
            arrival = self.movement.run_errand(creep.id, self._stride(creep), errand, at_home)
            if arrival:
                dropped = (creep.id,) if arrival == "dropped flag" else ()
                self.do(actions.ReportLeaks(creeps=(creep.id,), dropped=dropped))

    def shoot(self) -> Iterator[None]:
        """Fire each tower until it has no shot or no target left."""
        guns = self.guns
        if self.game.variant.rivals and self.game.turn % 2:
            guns = guns[::-1]  # rivals on one map take turns to fire first
        spots = self.board.spots
        ways = self.board.ways
        at_both_ends = self.game.variant.lanes == "ends"
        on_table: set[str] = set()
        most_urgent_first: list[str] = []
        for tower, lane, view, shots in guns:
            for _ in range(shots):
                creeps = self.game.creeps
                if not creeps:
                    return
                if on_table != creeps.keys():  # some have died, or have left children
                    self.mark_auras("stealth", "armour")
                    on_table = set(creeps)
                    most_urgent_first = self.movement.most_urgent_first(creeps)
                in_view = [
                    key for key in most_urgent_first if holds(view[ways[key].number], spots[key])
                ]
                if not in_view:
                    break
                if at_both_ends:  # a rival's creep is worth only its bounty, so it comes last
                    own = [key for key in in_view if creeps[key].lane == lane]
                    in_view = own + [key for key in in_view if key not in own]
                attack = self.aiming.aim(self.game, self.game.towers[tower], in_view)
                if attack is None:
                    break
                self.do(attack)
                yield
