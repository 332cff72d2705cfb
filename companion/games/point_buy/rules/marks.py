"""What a seat can mark in Point-Buy, and what each mark means."""

from collections.abc import Mapping
from typing import Any, Self

from companion.engine.model import Frozen
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.marks import BaseMarks
from . import actions, calculations
from .state import Explosion, Game, StartingRoll, Tower
from .turns import stuns_to_report
from .variants import flags


def weapon_to_fire(game: Game, tower: Tower, wanted: str) -> str | None:
    """Return the wanted weapon if it has a shot left, or else any that has, ranged ones first."""
    ready = calculations.shots_left(game, tower)
    if wanted in ready:
        return wanted
    return min(ready, key=lambda key: game.profile_of(tower).weapon(key).melee, default=None)


class Arrival(Frozen):
    """A creep that has got where it was going."""

    creep: str
    turn: int
    errand: flags.Errand
    dropped: bool  # it takes a dropped flag, and not one at home

    @classmethod
    def of(cls, game: Game, key: str) -> Self:
        creep = game.unit(key)
        errand = flags.errand(game, creep)
        dropped = errand == "take" and not flags.whereabouts(game, creep.lane).home
        return cls(creep=key, turn=game.turn, errand=errand, dropped=dropped)

    def holds(self, game: Game) -> bool:
        creep = game.creeps.get(self.creep)
        moving = game.phase == "enemy" and game.turn == self.turn and not game.question
        if not moving or creep is None or creep.loses_turn:
            return False
        if flags.errand(game, creep) != self.errand:
            return False
        if self.errand != "take":
            return True
        loose = flags.whereabouts(game, creep.lane)
        return bool(loose.dropped if self.dropped else loose.home)


class Shot(Frozen):
    """One shot of a tower, and the creeps under it. Only a blast is marked before it is sent."""

    tower: str
    weapon: str
    turn: int
    shots_before: int  # so that a shot which another seat reports is not counted again
    app_dice: bool  # the app is yet to roll; with real dice it has hit
    close: bool
    element: actions.Element
    creeps: tuple[str, ...]  # the target first

    @classmethod
    def of(
        cls, game: Game, tower: Tower, weapon: str, close: bool, element: actions.Element
    ) -> Self:
        """Return the tower's next shot, with no creep under it yet."""
        return cls(
            tower=tower.id,
            weapon=weapon,
            turn=game.turn,
            shots_before=len(tower.fired),
            app_dice=game.app_dice,
            close=close,
            element=element,
            creeps=(),
        )

    def still_meant(self, game: Game) -> Self | None:
        tower = game.towers.get(self.tower)
        same_turn = game.phase == "defender" and game.turn == self.turn and not game.result
        if not same_turn or tower is None or game.app_dice != self.app_dice:
            return None
        if len(tower.fired) != self.shots_before:
            return None
        if self.weapon not in calculations.shots_left(game, tower):
            return None
        if self.creeps[0] not in game.creeps:  # the others were measured from it
            return None
        return self.replace(creeps=tuple(key for key in self.creeps if key in game.creeps))

    def attack(self, game: Game) -> actions.Attack:
        weapon = game.profile_of(game.tower(self.tower)).weapon(self.weapon)
        attack = actions.RollAttack if self.app_dice else actions.ReportHit
        return attack(
            tower=self.tower,
            weapon=self.weapon,
            target=self.creeps[0],
            close=self.close and bool(weapon.close),
            element=self.element,
            caught=self.creeps[1:],
        )


class Caught(Frozen):
    """A creep within reach of an explosion."""

    creep: str
    by: Explosion


class Stun(Frozen):
    """A tower that a creep's stun has hit, with real dice."""

    tower: str
    turn: int


class Pick(Frozen):
    """A creep that the commander has put into a wave."""

    profile: str
    wave: int


def can_be_stunned(game: Game, tower: Tower) -> bool:
    return any(game.reaches(tower, attack.lane) for attack in stuns_to_report(game))


class Marks(BaseMarks[Game]):
    arrivals: tuple[Arrival, ...] = ()
    blast: Shot | None = None
    caught: tuple[Caught, ...] = ()
    stuns: tuple[Stun, ...] = ()
    starting_faces: tuple[int, ...] = ()
    picks: tuple[Pick, ...] = ()

    def still_meant(self, game: Game) -> Self:
        caught = (c for c in self.caught if c.by == game.question and c.creep in game.creeps)
        picks = (pick for pick in self.picks if game.picking and pick.wave == game.wave)
        return self.replace(
            arrivals=tuple(arrival for arrival in self.arrivals if arrival.holds(game)),
            blast=self.blast.still_meant(game) if self.blast else None,
            caught=tuple(caught),
            stuns=self._stuns_still_meant(game),
            starting_faces=self.starting_faces if isinstance(game.question, StartingRoll) else (),
            picks=tuple(picks),
        )

    def _stuns_still_meant(self, game: Game) -> tuple[Stun, ...]:
        stuns = []
        for stun in self.stuns:
            tower = game.towers.get(stun.tower)
            if tower and stun.turn == game.turn and can_be_stunned(game, tower):
                stuns.append(stun)
        return tuple(stuns[: len(stuns_to_report(game))])

    def left_after(self, action: Action) -> Self:
        match action:
            case actions.ReportLeaks(creeps=creeps):
                others = (arrival for arrival in self.arrivals if arrival.creep not in creeps)
                return self.replace(arrivals=tuple(others))
            case actions.Attack(tower=tower) if self.blast and self.blast.tower == tower:
                return self.replace(blast=None)
            case actions.ReportExplosion():
                return self.replace(caught=())
            case actions.EndEnemyTurn(stunned=towers):
                return self.replace(stuns=tuple(s for s in self.stuns if s.tower not in towers))
            case actions.ReportStartingRoll():
                return self.replace(starting_faces=())
            case actions.PickWave() | actions.RollWaveAgain():
                return self.replace(picks=())
        return self

    def leaks(self) -> actions.ReportLeaks:
        return actions.ReportLeaks(
            creeps=tuple(arrival.creep for arrival in self.arrivals),
            dropped=tuple(arrival.creep for arrival in self.arrivals if arrival.dropped),
        )

    def report(self, game: Game) -> Action | None:
        if self.arrivals:
            return self.leaks()
        if self.blast and not game.question:
            return self.blast.attack(game)
        return None

    def count_before(self, action: Action) -> bool:
        if isinstance(action, SwitchDice):
            # What was rolled with real dice is not rolled again.
            return bool(self.blast and not self.blast.app_dice and action.app_dice)
        return isinstance(action, actions.EndTurn | actions.EndEnemyTurn)

    def added_to(self, action: Action) -> Action:
        if not isinstance(action, actions.EndEnemyTurn):
            return action
        more = (stun.tower for stun in self.stuns if stun.tower not in action.stunned)
        return action.replace(stunned=(*action.stunned, *more))

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: Game) -> Self:
        arrivals = [Arrival.of(game, key) for key in bare["out"] if key in game.creeps]
        marks = cls(
            arrivals=tuple(
                arrival.replace(dropped=True) if arrival.creep in bare["at_dropped"] else arrival
                for arrival in arrivals
            ),
            stuns=tuple(Stun(tower=key, turn=game.turn) for key in bare["stunned"]),
            starting_faces=bare["faces"],
            picks=tuple(Pick(profile=key, wave=game.wave) for key in bare["wave"]),
        )
        creeps = tuple(bare["caught"])
        if isinstance(game.question, Explosion):
            return marks.replace(caught=tuple(Caught(creep=c, by=game.question) for c in creeps))
        tower = game.towers.get(bare["tower_id"])
        if creeps and tower and (weapon := weapon_to_fire(game, tower, bare["wanted_weapon"])):
            blast = Shot.of(game, tower, weapon, bare["close"], bare["element"])
            return marks.replace(blast=blast.replace(creeps=creeps))
        return marks
