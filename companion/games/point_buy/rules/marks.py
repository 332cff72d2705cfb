"""What a seat can mark in Point-Buy, and what each mark means.

A mark is something that has been tapped but not yet sent as an action. Each records the position
in which it was made, so that it lapses if the game moves on and it would mean something else.
A "seat" is a player's place in the game, or the game master's. `engine/rules/marks.py` says what
the methods of `Marks` are for.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from companion.engine.model import Frozen
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.marks import BaseMarks, with_mark
from companion.engine.rules.state import Moment
from companion.engine.rules.units import Who
from . import actions, calculations
from .state import Explosion, Game, StartingRoll, Tower
from .turns import stuns_to_report
from .variants import flags
from .whole_turn import after_moving


class Arrival(Frozen):
    """A creep that has got where it was going."""

    creep: str
    turn: int
    errand: flags.Errand
    dropped: bool  # it takes a dropped flag, and not one at home

    @classmethod
    def of(cls, game: Game, key: str) -> Self:
        """Return the arrival of a creep now. It takes a flag from home while there is one."""
        creep = game.unit(key)
        errand = flags.errand(game, creep)
        dropped = errand == "take" and not flags.whereabouts(game, creep.lane).home
        return cls(creep=key, turn=game.turn, errand=errand, dropped=dropped)

    def holds(self, game: Game) -> bool:
        """Return whether reporting it now would still do what it meant when it was marked."""
        same_turn = game.phase == "enemy" and game.turn == self.turn
        if not same_turn or game.question:
            return False
        creep = game.creeps.get(self.creep)
        if creep is None or creep.loses_turn:
            return False
        if flags.errand(game, creep) != self.errand:
            return False
        if self.errand != "take":
            return True
        whereabouts = flags.whereabouts(game, creep.lane)
        if self.dropped:
            return whereabouts.dropped > 0
        return whereabouts.home > 0


class Shot(Frozen):
    """One shot of a tower, and the creeps under it. Only a blast is marked before it is sent."""

    tower: str
    weapon: str
    turn: int
    # How many shots the tower had made. If another seat reports this shot, the mark lapses.
    shots_before: int
    app_dice: bool  # the app is yet to roll; with real dice it has hit
    close: bool
    element: actions.Element
    creeps: tuple[str, ...]  # the target first
    # Those of them that are to be summoned or unloaded, as they were shown. Their ids are not yet
    # theirs for good, since a summoner may still keep its units.
    unplaced: tuple[Who, ...] = ()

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

    def catching(self, unplaced: Sequence[Who], creep: str, wanted: bool) -> Self:
        """Return the shot with a creep under it, or without. `unplaced` are those to come."""
        creeps = with_mark(self.creeps, creep, wanted)
        return self.replace(
            creeps=creeps, unplaced=tuple(who for who in unplaced if who.id in creeps)
        )

    def still_meant(self, game: Game) -> Self | None:
        """Return it without any creeps that have gone, or None if it can no longer be made."""
        game = after_moving(game).state
        same_turn = game.phase in ("enemy", "defender") and game.turn == self.turn
        if not same_turn or game.result or game.app_dice != self.app_dice:
            return None
        for who in self.unplaced:
            if who.id in game.creeps and game.who(game.creeps[who.id]) != who:
                return None
        tower = game.towers.get(self.tower)
        if tower is None or len(tower.fired) != self.shots_before:
            return None
        if self.weapon not in calculations.shots_left(game, tower):
            return None
        if self.creeps[0] not in game.creeps:  # the others were measured from it
            return None
        return self.replace(creeps=tuple(key for key in self.creeps if key in game.creeps))

    def attack(self, game: Game) -> actions.Shoot:
        """Return the action that makes this shot."""
        weapon = game.profile_of(game.tower(self.tower)).weapon(self.weapon)
        return actions.Shoot(
            roll=self.app_dice,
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
    by: str = ""  # the creep's id, if the stun was reported in its row


class Pick(Frozen):
    """A creep that the commander has put into a wave."""

    profile: str
    wave: int


def can_be_stunned(game: Game, tower: Tower) -> bool:
    """Return whether the players are to roll a stun that could reach this tower."""
    return any(game.reaches(tower, attack.lane) for attack in stuns_to_report(game))


def _weapon_to_fire(game: Game, tower: Tower, preferred: str) -> str | None:
    """Return `preferred` if it has a shot left, else one that has (ranged first), else None."""
    ready = calculations.shots_left(game, tower)
    if preferred in ready:
        return preferred
    return min(ready, key=lambda key: game.profile_of(tower).weapon(key).melee, default=None)


class Marks(BaseMarks[Game]):
    """All that one seat has marked and not yet sent."""

    arrivals: tuple[Arrival, ...] = ()
    blast: Shot | None = None
    caught: tuple[Caught, ...] = ()
    stuns: tuple[Stun, ...] = ()
    starting_faces: tuple[int, ...] = ()  # the dice entered so far for the starting points
    picks: tuple[Pick, ...] = ()

    def still_meant(self, game: Game) -> Self:
        caught = (
            mark for mark in self.caught if mark.by == game.question and mark.creep in game.creeps
        )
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
            if tower is None or stun.turn != game.turn:
                continue
            if can_be_stunned(game, tower):
                stuns.append(stun)
        return tuple(stuns[: len(stuns_to_report(game))])

    def left_after(self, action: Action) -> Self:
        if isinstance(action, actions.CLOSING):
            unreported = (stun for stun in self.stuns if stun.tower not in action.stunned)
            return self.replace(stuns=tuple(unreported))._without_blast_of(action)
        match action:
            case actions.ReportLeaks(creeps=creeps):
                others = (arrival for arrival in self.arrivals if arrival.creep not in creeps)
                return self.replace(arrivals=tuple(others))
            case actions.ReportExplosion():
                return self.replace(caught=())
            case actions.ReportStartingRoll():
                return self.replace(starting_faces=())
            case actions.PickWave() | actions.RollWaveAgain():
                return self.replace(picks=())
        return self._without_blast_of(action)

    def _without_blast_of(self, action: Action) -> Self:
        """Return the marks without their blast, if this action is a shot of the same tower."""
        if isinstance(action, actions.Attack) and self.blast and self.blast.tower == action.tower:
            return self.replace(blast=None)
        return self

    def leaks(self) -> actions.ReportLeaks:
        """Return the action that reports the marked arrivals."""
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
            really_rolled = self.blast is not None and not self.blast.app_dice
            return really_rolled and action.app_dice
        if isinstance(action, actions.Shoot | actions.EndEnemyTurn):
            return bool(self.arrivals)  # a blast can still be finished afterwards
        return isinstance(action, actions.EndTurn | actions.FinishTurn)

    def added_to(self, action: Action) -> Action | None:
        if not self.stuns or not isinstance(action, actions.CLOSING):
            return None
        more = (stun.tower for stun in self.stuns if stun.tower not in action.stunned)
        return action.replace(stunned=(*action.stunned, *more))

    @classmethod
    def bare_moment(cls, moment: Moment, game: Game) -> Moment:
        return moment._replace(step=(game.wave, game.turn, game.phase, game.result))

    @classmethod
    def from_bare(cls, bare: Mapping[str, Any], game: Game) -> Self:
        # Older versions stored only ids: "out" has the creeps that arrived, "faces" the starting
        # roll, and "wave" the commander's picks.
        arrivals = []
        for key in bare["out"]:
            if key in game.creeps:
                arrival = Arrival.of(game, key)
                if key in bare["at_dropped"]:
                    arrival = arrival.replace(dropped=True)
                arrivals.append(arrival)
        marks = cls(
            arrivals=tuple(arrivals),
            stuns=tuple(Stun(tower=key, turn=game.turn) for key in bare["stunned"]),
            starting_faces=bare["faces"],
            picks=tuple(Pick(profile=key, wave=game.wave) for key in bare["wave"]),
        )
        creeps = tuple(bare["caught"])
        if isinstance(game.question, Explosion):
            caught = tuple(Caught(creep=key, by=game.question) for key in creeps)
            return marks.replace(caught=caught)
        tower = game.towers.get(bare["tower_id"])
        if tower is None or not creeps:
            return marks
        weapon = _weapon_to_fire(game, tower, bare["wanted_weapon"])
        if weapon is None:
            return marks
        blast = Shot.of(game, tower, weapon, bare["close"], bare["element"])
        return marks.replace(blast=blast.replace(creeps=creeps))
