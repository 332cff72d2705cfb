"""What this device has selected or marked, and what each tap therefore means."""

from collections import Counter
from functools import partial

from companion.engine.actions import Action, SwitchDice
from companion.engine.errors import Refused, refuse
from companion.engine.words import count, listed
from companion.ui.table.seat import Seat
from companion.ui.table.selection import Change, Marks, Primary, flipped
from ...content.catalogue import Weapon, ticking_names
from ...rules import actions, calculations, command, flags, seats
from ...rules.attacks import why_not_fire
from ...rules.damage import on_map
from ...rules.state import COMMANDER, PLAYER, CreepStun, Explosion, Game, StartingRoll, Tower
from ...rules.turns import next_step, stuns_to_report, why_not_leak
from . import details
from .viewpoint import Viewpoint


class Selection(Viewpoint):
    entered = ("out", "caught", "stunned", "faces", "wave")
    context = ("tower_id", "wanted_weapon", "close", "element", "turned_to", "at_dropped")

    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.tower_id: str | None = None
        self.wanted_weapon = ""
        self.close = False
        self.element: actions.Element = "burn"
        self.out = Marks(self._errand)  # creeps that got where they were going
        self.caught = Marks(self._catching)  # by an explosion, or by a blast with its target first
        self.stunned = Marks(self._stunning)  # towers
        self.faces: tuple[int, ...] = ()
        self.at_dropped: tuple[str, ...] = ()  # marked creeps that reached a dropped flag
        self.wave: tuple[str, ...] = ()  # a commander's, so far

    def _errand(self, key: str) -> object:
        game, creep = self.game, self.game.creeps.get(key)
        moving = game.phase == "enemy" and not game.question and creep and not creep.loses_turn
        return moving and creep and (game.turn, flags.errand(game, creep))

    def _catching(self, key: str) -> object:
        by = self.game.question or (self.blasting and (self.tower_id, self.weapon))
        return key in self.game.creeps and by and (self.seat.open_game.moment, by)

    def _stunning(self, key: str) -> object:
        return (
            key in self.game.towers
            and self.may_be_stunned(self.game.towers[key])
            and self.game.turn
        )

    def follow(self, change: Change) -> None:
        game = self.game
        if change.moment:
            # A tower stays selected through the questions that its own shot raised.
            self.select(None if change.step else self.tower_id)
            self.faces = ()
        if self.tower_id and self.tower_id not in game.towers:
            self.select(None)
        self.at_dropped = tuple(
            key for key in self.at_dropped if key in self.out and self.has_a_choice_of_flag(key)
        )
        if self.wave and not game.picking:
            self.wave = ()
        if self.turned_to == COMMANDER and not game.picking:
            self.turned_to = PLAYER
        elif game.picking and game.phase == "muster":  # the defence has nothing left to do
            self.turned_to = COMMANDER
        if self.stunned:
            self.stunned.set(self.stunned.keys[: len(stuns_to_report(game))])

    def reported(self) -> list[tuple[Action, Marks]]:
        if self.out:
            return [(actions.ReportLeaks(creeps=self.out.keys, dropped=self.at_dropped), self.out)]
        return (
            [(self._attack(*self.caught.keys), self.caught)]
            if self.caught and self.blasting
            else []
        )

    def select(self, tower: str | None) -> None:
        if tower != self.tower_id:
            self.wanted_weapon, self.close = "", False
        self.tower_id = tower
        if self.tower:
            self.turned_to = self.tower.owner

    async def choose_weapon(self, weapon: str) -> None:
        if weapon != self.weapon:
            await self.complete()
            self.wanted_weapon = weapon

    async def turn_to(self, player: str) -> None:
        if self.tower_id:
            await self.complete()
            self.select(None)
        self.turned_to = player

    async def switch_dice(self) -> None:
        """What was rolled with real dice is not rolled again."""
        if self.stunned:
            raise Refused("End the enemy turn first, so that the stun you marked counts.")
        if self.blasting and not self.game.app_dice:
            await self.complete()
        await super().switch_dice()

    def has_a_choice_of_flag(self, key: str) -> bool:
        game = self.game
        if game.phase != "enemy" or flags.errand(game, game.unit(key)) != "take":
            return False
        held = flags.whereabouts(game, game.unit(key).lane)
        return bool(held.home and held.dropped)

    def flip_dropped(self, creep: str) -> None:
        self.at_dropped = flipped(self.at_dropped, creep)

    def may_be_stunned(self, tower: Tower) -> bool:
        """Whether a tap on this device would report a creep's stun on it."""
        game = self.game
        if isinstance(game.question, CreepStun):
            answer = actions.ReportCreepStun(tower=tower.id)
            return game.reaches(tower, game.question.lane) and not self.seat.forbids(answer)
        aimed = any(game.reaches(tower, attack.lane) for attack in stuns_to_report(game))
        return aimed and not self.seat.forbids(actions.EndEnemyTurn())

    @property
    def tower(self) -> Tower | None:
        return self.game.towers.get(self.tower_id or "")

    @property
    def weapon(self) -> str | None:
        """What a tap on a creep would fire, if anything."""
        game, tower = self.game, self.tower
        if not tower or game.phase != "defender" or game.question or game.result:
            return None
        ready = calculations.shots_left(game, tower)
        if self.wanted_weapon in ready:
            return self.wanted_weapon
        return min(ready, key=lambda key: game.profile_of(tower).weapon(key).melee, default=None)

    @property
    def aimed(self) -> str | None:
        """The weapon whose rolls the cards show. They stay put after its last shot."""
        tower = self.tower
        spent = tower and tower.fired and not self.game.question
        return self.weapon or (tower.fired[-1] if tower and spent else None)

    @property
    def weapon_stats(self) -> Weapon | None:
        tower, key = self.tower, self.weapon
        return self.game.profile_of(tower).weapon(key) if tower and key else None

    @property
    def blasting(self) -> bool:
        return bool((stats := self.weapon_stats) and stats.blast)

    async def tap_tower(self, tower: str) -> None:
        game = self.game
        if isinstance(game.question, CreepStun):
            await self.seat.play(actions.ReportCreepStun(tower=tower))
        elif self.may_be_stunned(game.tower(tower)):
            # One mark too many takes the place of the oldest.
            self.stunned.set(flipped(self.stunned.keys, tower)[-len(stuns_to_report(game)) :])
        elif game.phase not in ("setup", "defender") or game.question or not self.owns(tower):
            details.open_tower(self.seat, tower)
        elif game.phase == "setup" and tower == self.tower_id:
            self.select(None)
        elif tower != self.tower_id:
            # Tapping it again keeps it: "tower, creep" then works for every hit.
            await self.complete()
            self.select(tower)

    def tap_exit(self, creep: str) -> None:
        refuse(why_not_leak(self.game, self.game.unit(creep)))
        self.seat.require(actions.ReportLeaks(creeps=(creep,)))
        self.out.flip(creep)

    async def tap_creep(self, creep: str) -> None:
        game = self.game
        if isinstance(game.question, Explosion):
            self.seat.require(actions.ReportExplosion(caught=(creep,)))
            on_map(game, game.question.lane, [creep])
            self.caught.flip(creep)
        elif game.question:
            raise Refused("Answer the open question first.")
        elif not self.tower:
            details.open_creep(self.seat, creep)
        elif not self.weapon:
            raise Refused(f"{why_not_fire(game, self.tower)} Tap another tower.")
        elif not self.blasting or len(game.creeps_near(self.player.lane)) == 1:
            await self.seat.play(self._attack(creep))
        elif self.caught.keys[:1] == (creep,):
            self.caught.set()
        else:
            on_map(game, self.player.lane, [creep])
            self.caught.flip(creep)

    async def tap_die(self, face: int) -> None:
        question = self.game.question
        self.faces = (*self.faces, face)
        if isinstance(question, StartingRoll) and len(self.faces) >= question.dice:
            faces, self.faces = self.faces, self.faces[:-1]
            await self.seat.play(actions.ReportStartingRoll(faces=faces))

    def take_die_back(self) -> None:
        self.faces = self.faces[:-1]

    def _attack(self, target: str, *caught: str) -> Action:
        assert self.tower_id and self.weapon
        attack = actions.RollAttack if self.game.app_dice else actions.ReportHit
        return attack(
            tower=self.tower_id,
            weapon=self.weapon,
            target=target,
            close=self.close and bool(self.weapon_stats and self.weapon_stats.close),
            element=self.element,
            caught=caught,
        )

    @property
    def waiting(self) -> bool:
        """Whether the next step is somebody else's."""
        return not self.master and bool(self.seat.forbids(self._next(self.game)[1]))

    def next_step(self) -> Primary:
        game = self.game
        if game.picking and not game.question and not (self.commanding and self.wave):
            return self._before_picking(game)
        label, action = self._next(game)
        if self.seat.forbids(action):
            label = f"Waiting for {seats.awaited(game)}"
        ends_the_turn = isinstance(action, actions.EndTurn | actions.EndEnemyTurn)
        send = self.move_on if ends_the_turn else self.send
        return Primary(
            label, partial(send, action, self.out, self.caught, *[self.stunned] * ends_the_turn)
        )

    def _before_picking(self, game: Game) -> Primary:
        if self.commanding:
            nothing = actions.PickWave(queue=())
            return Primary(f"Tap creeps for wave {game.wave}", partial(self.send, nothing))
        if self.master:
            label = f"{game.variant.commander} picks wave {game.wave}"
            return Primary(label, partial(self.turn_to, COMMANDER))
        label = f"Waiting for {seats.awaited(game)}"
        return Primary(label, partial(self.send, actions.StartWave()))

    def _next(self, game: Game) -> tuple[str, Action]:
        marked, creeps = self.caught.keys, count(len(self.caught), "creep")
        match game.question:
            case StartingRoll() if self.faces:
                return "Let the app roll the rest", actions.ReportStartingRoll(
                    faces=self.faces, finish=True
                )
            case StartingRoll():
                return "Switch to app dice and roll", SwitchDice(app_dice=True)
            case Explosion():
                label = f"Explosion catches {creeps}" if marked else "Explosion catches nobody"
                return label, actions.ReportExplosion(caught=marked)
            case CreepStun():
                return "No tower is stunned", actions.ReportCreepStun(tower=None)
        if game.picking:
            label = f"Send wave {game.wave}: power {command.worth(game, self.wave)} of {game.power}"
            return label, actions.PickWave(queue=self.wave)
        if self.out:
            return _arrival_label(game, self.out.keys), self.reported()[0][0]
        if self.stunned:
            label = f"End enemy turn, stun {count(len(self.stunned), 'tower')}"
            return label, actions.EndEnemyTurn(stunned=self.stunned.keys)
        if marked and self.blasting:
            verb = "Roll blast at" if game.app_dice else "Blast hits"
            return f"{verb} {creeps}", self._attack(*marked)
        return _step_label(game), next_step(game)


def _arrival_label(game: Game, marked: tuple[str, ...]) -> str:
    errands = Counter(flags.errand(game, game.unit(key)) for key in marked)
    if errands["leak"]:
        return f"Got through: lose {count(len(marked), 'life', 'lives')}"
    parts = {
        "take": f"{count(errands['take'], 'flag')} taken",
        "steal": f"{count(errands['steal'], 'flag')} stolen",
        "leave": f"{count(errands['leave'], 'creep')} gone",
    }
    return "Arrived: " + ", ".join(parts[errand] for errand in sorted(errands))


def _step_label(game: Game) -> str:
    creeps = game.creeps.values()
    if game.phase == "enemy":
        due = any(calculations.due_units(game, creep) and not creep.holding for creep in creeps)
        return "End enemy turn, place units" if due else "End enemy turn"
    if game.phase == "defender":
        house = sorted({h.kind.name for c in creeps for h in c.house_statuses if h.kind.damage})
        if ticks := ticking_names({key for creep in creeps for key in creep.statuses}) + house:
            return f"End turn, tick {listed(ticks)}"
        more = creeps or any(lane.queue for lane in game.lanes.values())
        return "End turn" if more else f"End wave {game.wave}"
    return "Finish building, see wave 1" if game.power is None else f"Start wave {game.wave}"
