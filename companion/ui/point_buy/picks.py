"""What this device has selected or marked, and what each tap therefore means."""

from functools import partial

from companion.core.errors import Refused
from companion.core.ruleset import Action
from companion.core.words import count, listed
from companion.games.point_buy import actions, sums
from companion.games.point_buy.attacks import why_not_fire
from companion.games.point_buy.catalogue import WEAPONS
from companion.games.point_buy.legal import next_step
from companion.games.point_buy.state import CreepStun, Explosion, Game, StartingRoll, Tower
from companion.games.point_buy.turns import stuns_to_report, why_not_leak
from companion.ui.play.frame import Primary
from companion.ui.play.seat import Seat
from companion.ui.point_buy import details


class Picks:
    def __init__(self, seat: Seat[Game]) -> None:
        self.seat = seat
        self._moment = seat.table.moment
        self._seq = seat.table.journal.next_seq
        self.tower_id: str | None = None
        self.wanted_weapon = ""
        self.close = False
        self.element: actions.Element = "burn"
        self.marked: tuple[str, ...] = ()  # for a blast, the target comes first
        self.stunned: tuple[str, ...] = ()  # towers
        self.faces: tuple[int, ...] = ()

    def catch_up(self) -> None:
        """Drop whatever the game has overtaken, on this device or another."""
        table, game = self.seat.table, self.seat.game
        if table.moment != self._moment:
            # A tower stays selected through the questions that its own shot raised.
            same_turn = table.moment.split("/")[:4] == self._moment.split("/")[:4]
            self.select(self.tower_id if same_turn else None)
            self._moment, self.faces, self.stunned = table.moment, (), ()
        if table.journal.next_seq != self._seq and table.just_undone:
            self.marked = ()
        self._seq = table.journal.next_seq
        if self.tower_id and self.tower_id not in game.towers:
            self.select(None)
        if game.phase == "defender" and not game.question and not self.blasting:
            self.marked = ()
        self.marked = tuple(key for key in self.marked if key in game.creeps)
        if self.stunned:
            there = tuple(key for key in self.stunned if key in game.towers)
            self.stunned = there[: len(stuns_to_report(game))]

    def select(self, tower: str | None) -> None:
        if tower != self.tower_id:
            self.wanted_weapon, self.close = "", False
        self.tower_id, self.marked = tower, ()

    @property
    def tower(self) -> Tower | None:
        return self.seat.game.towers.get(self.tower_id or "")

    @property
    def weapon(self) -> str | None:
        """What a tap on a creep would fire, if anything."""
        game, tower = self.seat.game, self.tower
        if not tower or game.phase != "defender" or game.question or game.result:
            return None
        ready = sums.shots_left(game, tower)
        if self.wanted_weapon in ready:
            return self.wanted_weapon
        return min(ready, key=lambda key: WEAPONS[key].melee, default=None)

    @property
    def aimed(self) -> str | None:
        """The weapon whose rolls the cards show. They stay put after its last shot."""
        tower = self.tower
        spent = tower and tower.fired and not self.seat.game.question
        return self.weapon or (tower.fired[-1] if tower and spent else None)

    @property
    def blasting(self) -> bool:
        return bool(self.weapon and WEAPONS[self.weapon].blast)

    def pick(self, choice: str, value: object) -> None:
        setattr(self, choice, value)

    async def tap_tower(self, tower: str) -> None:
        game = self.seat.game
        if isinstance(game.question, CreepStun):
            if not self.seat.resting:
                self.seat.rest()
                await self.seat.play(actions.ReportCreepStun(tower=tower))
        elif attacks := len(stuns_to_report(game)):
            # One mark too many takes the place of the oldest.
            self.stunned = _flipped(self.stunned, tower)[-attacks:]
        elif game.phase not in ("setup", "defender") or game.question:
            details.open_tower(self.seat, tower)
        elif game.phase == "setup" and tower == self.tower_id:
            self.select(None)
        else:
            # Tapping it again keeps it: "tower, creep" then works for every hit.
            self.select(tower)

    async def tap_creep(self, creep: str) -> None:
        game = self.seat.game
        if isinstance(game.question, Explosion):
            self._flip(creep)
        elif game.question:
            raise Refused("Answer the open question first.")
        elif game.phase == "enemy":
            if reason := why_not_leak(game, game.creep(creep)):
                raise Refused(reason)
            self._flip(creep)
        elif not self.tower:
            details.open_creep(self.seat, creep)
        elif not self.weapon:
            raise Refused(f"{why_not_fire(game, self.tower)} Tap another tower.")
        elif not self.blasting or len(game.creeps) == 1:
            await self.seat.play(self._attack(creep))
        elif self.marked[:1] == (creep,):
            self.marked = ()
        else:
            self._flip(creep)

    async def tap_die(self, face: int) -> None:
        question = self.seat.game.question
        self.faces = (*self.faces, face)
        if isinstance(question, StartingRoll) and len(self.faces) >= question.dice:
            faces, self.faces = self.faces, self.faces[:-1]
            await self.seat.play(actions.ReportStartingRoll(faces=faces))

    def _flip(self, creep: str) -> None:
        self.marked = _flipped(self.marked, creep)

    def _attack(self, target: str, *caught: str) -> Action:
        assert self.tower_id and self.weapon
        attack = actions.RollAttack if self.seat.game.app_dice else actions.ReportHit
        return attack(
            tower=self.tower_id,
            weapon=self.weapon,
            target=target,
            close=self.close and bool(WEAPONS[self.weapon].close),
            element=self.element,
            caught=caught,
        )

    async def _send(self, action: Action, seen: str) -> None:
        await self.seat.play(action, seen)
        self.marked = ()

    def primary(self) -> Primary:
        game = self.seat.game
        if game.result and not game.question:
            return Primary("Finish, and go home", lambda _: self.seat.device.go("/"))
        label, action = self._next(game)
        return Primary(label, partial(self._send, action))

    def _next(self, game: Game) -> tuple[str, Action]:
        marked, creeps = self.marked, count(len(self.marked), "creep")
        match game.question:
            case StartingRoll():
                return "Switch to app dice and roll", actions.SwitchDice(app_dice=True)
            case Explosion():
                label = f"Explosion catches {creeps}" if marked else "Explosion catches nobody"
                return label, actions.ReportExplosion(caught=marked)
            case CreepStun():
                return "No tower is stunned", actions.ReportCreepStun(tower=None)
        if marked and game.phase == "enemy":
            lives = count(len(marked), "life", "lives")
            return f"Got through: lose {lives}", actions.ReportLeaks(creeps=marked)
        if self.stunned:
            label = f"End enemy turn, stun {count(len(self.stunned), 'tower')}"
            return label, actions.EndEnemyTurn(stunned=self.stunned)
        if marked and self.blasting:
            verb = "Roll blast at" if game.app_dice else "Blast hits"
            return f"{verb} {creeps}", self._attack(*marked)
        return _step_label(game), next_step(game)


def _flipped(marks: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in marks if other != key) if key in marks else (*marks, key)


def _step_label(game: Game) -> str:
    creeps = game.creeps.values()
    if game.phase == "enemy":
        due = any(sums.due_units(game, creep) and not creep.holding for creep in creeps)
        return "End enemy turn, place units" if due else "End enemy turn"
    if game.phase == "defender":
        names = {"poisoned": "poison", "burning": "burn"}
        ticks = [name for key, name in names.items() if any(key in c.statuses for c in creeps)]
        if ticks:
            return f"End turn, tick {listed(ticks)}"
        more = creeps or any(lane.queue for lane in game.lanes.values())
        return "End turn" if more else f"End wave {game.wave}"
    return "Finish building, see wave 1" if game.power is None else f"Start wave {game.wave}"
