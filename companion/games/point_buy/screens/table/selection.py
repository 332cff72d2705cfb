"""What this device has selected and its seat has marked, and what each tap therefore means."""

from collections import Counter
from functools import partial

from companion.engine.errors import MOVED_ON, Refused, WrongPhase, refuse
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.marks import with_mark
from companion.engine.words import count, listed
from companion.ui.table.seat import Seat
from companion.ui.table.selection import Change, Primary
from ...content.catalogue import Weapon
from ...content.statuses import ticking_names
from ...rules import actions, calculations
from ...rules.combat.attacks import why_not_fire
from ...rules.combat.damage import on_map
from ...rules.marks import Arrival, Caught, Marks, Pick, Shot, Stun, can_be_stunned, weapon_to_fire
from ...rules.state import COMMANDER, PLAYER, CreepStun, Explosion, Game, StartingRoll, Tower
from ...rules.turns import next_step, stuns_to_report, why_not_leak
from ...rules.variants import command, flags, seats
from . import details
from .viewpoint import Viewpoint


class Selection(Viewpoint):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.tower_id: str | None = None
        self.wanted_weapon = ""
        self.close = False
        self.element: actions.Element = "burn"

    @property
    def out(self) -> tuple[str, ...]:
        """The creeps that are marked as having got where they were going."""
        return tuple(arrival.creep for arrival in self.marks.arrivals)

    @property
    def at_dropped(self) -> tuple[str, ...]:
        """The marked creeps that reached a dropped flag."""
        return tuple(arrival.creep for arrival in self.marks.arrivals if arrival.dropped)

    @property
    def caught(self) -> tuple[str, ...]:
        """The creeps that are marked for an explosion, or for a blast with its target first."""
        marks = self.marks
        if self.game.question:
            return tuple(mark.creep for mark in marks.caught)
        return marks.blast.creeps if marks.blast else ()

    @property
    def stunned(self) -> tuple[str, ...]:
        """The towers that are marked as stunned."""
        return tuple(stun.tower for stun in self.marks.stuns)

    @property
    def faces(self) -> tuple[int, ...]:
        """The starting roll, so far."""
        return self.marks.starting_faces

    @property
    def wave(self) -> tuple[str, ...]:
        """The commander's wave, so far."""
        return tuple(pick.profile for pick in self.marks.picks)

    def follow(self, change: Change) -> None:
        game = self.game
        # A tower stays selected through the questions that its own shot raised.
        if change.step or self.tower_id not in game.towers:
            self.select(None)
        if blast := self.marks.blast:  # it may have been marked in another tab
            self.select(blast.tower)
            self.wanted_weapon = blast.weapon
            self.close = blast.close
            self.element = blast.element
        if self.turned_to == COMMANDER and not game.picking:
            self.turned_to = PLAYER
        elif game.picking and game.phase == "muster":  # the defence has nothing left to do
            self.turned_to = COMMANDER

    def select(self, tower: str | None) -> None:
        if tower != self.tower_id:
            self.wanted_weapon = ""
            self.close = False
        self.tower_id = tower
        if self.tower:
            self.turned_to = self.tower.owner

    async def choose_weapon(self, weapon: str) -> None:
        if weapon != self.weapon:
            await self.confirm_marks()
            self.wanted_weapon = weapon

    async def flip_close(self) -> None:
        await self._adjust_shot(not self.close, self.element)

    async def choose_element(self, element: actions.Element) -> None:
        await self._adjust_shot(self.close, element)

    async def _adjust_shot(self, close: bool, element: actions.Element) -> None:
        """Change the next shot, and with it any blast that is already marked."""

        def change(marks: Marks) -> Marks:
            if not marks.blast:
                return marks
            return marks.replace(blast=marks.blast.replace(close=close, element=element))

        self.close = close
        self.element = element
        await self.mark(change)

    async def turn_to(self, player: str) -> None:
        if self.tower_id:
            await self.confirm_marks()
            self.select(None)
        self.turned_to = player

    async def switch_dice(self) -> None:
        """What was rolled with real dice is not rolled again."""
        if self.stunned:
            raise Refused("End the enemy turn first, so that the stun you marked counts.")
        if self.blasting and not self.game.app_dice:
            await self.confirm_marks()
        await super().switch_dice()

    def has_a_choice_of_flag(self, key: str) -> bool:
        game = self.game
        if game.phase != "enemy" or flags.errand(game, game.unit(key)) != "take":
            return False
        held = flags.whereabouts(game, game.unit(key).lane)
        return bool(held.home and held.dropped)

    async def flip_dropped(self, creep: str) -> None:
        dropped = creep not in self.at_dropped

        def change(marks: Marks) -> Marks:
            arrivals = (
                arrival.replace(dropped=dropped) if arrival.creep == creep else arrival
                for arrival in marks.arrivals
            )
            return marks.replace(arrivals=tuple(arrivals))

        await self.mark(change)

    def may_be_stunned(self, tower: Tower) -> bool:
        """Whether a tap on this device would report a creep's stun on it."""
        game = self.game
        if isinstance(game.question, CreepStun):
            answer = actions.ReportCreepStun(tower=tower.id)
            return game.reaches(tower, game.question.lane) and not self.seat.forbids(answer)
        return can_be_stunned(game, tower) and not self.seat.forbids(actions.EndEnemyTurn())

    @property
    def tower(self) -> Tower | None:
        return self.game.towers.get(self.tower_id or "")

    @property
    def weapon(self) -> str | None:
        """What a tap on a creep would fire, if anything."""
        game, tower = self.game, self.tower
        if not tower or game.phase != "defender" or game.question or game.result:
            return None
        return weapon_to_fire(game, tower, self.wanted_weapon)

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
            await self._flip_stun(tower)
        elif game.phase not in ("setup", "defender") or game.question or not self.owns(tower):
            details.open_tower(self.seat, tower)
        elif game.phase == "setup" and tower == self.tower_id:
            self.select(None)
        elif tower != self.tower_id:
            # Tapping it again keeps it: "tower, creep" then works for every hit.
            await self.confirm_marks()
            self.select(tower)

    async def _flip_stun(self, tower: str) -> None:
        stun = Stun(tower=tower, turn=self.game.turn)
        most = len(stuns_to_report(self.game))
        wanted = tower not in self.stunned
        # One mark too many takes the place of the oldest.
        await self.mark(lambda m: m.replace(stuns=with_mark(m.stuns, stun, wanted)[-most:]))

    async def tap_exit(self, creep: str) -> None:
        refuse(why_not_leak(self.game, self.game.unit(creep)))
        self.seat.require(actions.ReportLeaks(creeps=(creep,)))
        added = () if creep in self.out else (Arrival.of(self.game, creep),)

        def change(marks: Marks) -> Marks:
            others = (arrival for arrival in marks.arrivals if arrival.creep != creep)
            return marks.replace(arrivals=(*others, *added))

        await self.mark(change)

    async def tap_creep(self, creep: str) -> None:
        game = self.game
        if isinstance(game.question, Explosion):
            await self._flip_caught(game.question, creep)
        elif game.question:
            raise Refused("Answer the open question first.")
        elif not self.tower:
            details.open_creep(self.seat, creep)
        elif not self.weapon:
            raise Refused(f"{why_not_fire(game, self.tower)} Tap another tower.")
        elif not self.blasting or len(game.creeps_near(self.player.lane)) == 1:
            await self.send(self._shot().replace(creeps=(creep,)).attack(game))
        elif self.caught[:1] == (creep,):
            await self._unmark_target(creep)
        else:
            await self._flip_under_blast(creep)

    def _shot(self) -> Shot:
        assert self.tower and self.weapon
        return Shot.of(self.game, self.tower, self.weapon, self.close, self.element)

    async def _flip_caught(self, explosion: Explosion, creep: str) -> None:
        self.seat.require(actions.ReportExplosion(caught=(creep,)))
        on_map(self.game, explosion.lane, [creep])
        caught = Caught(creep=creep, by=explosion)
        wanted = creep not in self.caught
        await self.mark(lambda m: m.replace(caught=with_mark(m.caught, caught, wanted)))

    async def _flip_under_blast(self, creep: str) -> None:
        on_map(self.game, self.player.lane, [creep])
        shot = self._shot()
        wanted = creep not in self.caught

        def change(marks: Marks) -> Marks:
            blast = marks.blast or shot
            creeps = with_mark(blast.creeps, creep, wanted)
            if blast.replace(creeps=()) != shot or not creeps:
                raise WrongPhase(MOVED_ON)
            return marks.replace(blast=blast.replace(creeps=creeps))

        await self.mark(change)

    async def _unmark_target(self, creep: str) -> None:
        """Take back a blast's target, unless other marks were measured from it."""
        name = self.game.called(self.game.unit(creep))

        def change(marks: Marks) -> Marks:
            if marks.blast and len(marks.blast.creeps) > 1:
                raise Refused(f"{name} is the target. To change it, unmark the others first.")
            return marks.replace(blast=None)

        await self.mark(change)
        self.device.say(f"{name} is unmarked, so the blast has no target yet.")

    async def tap_die(self, face: int) -> None:
        question = self.game.question
        faces = (*self.faces, face)
        if isinstance(question, StartingRoll) and len(faces) >= question.dice:
            await self.send(actions.ReportStartingRoll(faces=faces))
        else:
            await self.mark(lambda m: m.replace(starting_faces=(*m.starting_faces, face)))

    async def take_die_back(self) -> None:
        await self.mark(lambda marks: marks.replace(starting_faces=marks.starting_faces[:-1]))

    async def add_to_wave(self, profile: str) -> None:
        pick = Pick(profile=profile, wave=self.game.wave)

        def change(marks: Marks) -> Marks:
            picks = (*marks.picks, pick)
            refuse(command.why_not_pick(self.game, [each.profile for each in picks]))
            return marks.replace(picks=picks)

        await self.mark(change)

    async def take_out_of_wave(self, place: int) -> None:
        await self.mark(lambda m: m.replace(picks=m.picks[:place] + m.picks[place + 1 :]))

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
        return Primary(label, partial(self.send, action))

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
        marked = self.caught
        creeps = count(len(marked), "creep")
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
            return _arrival_label(game, self.out), self.marks.leaks()
        if self.stunned:
            label = f"End enemy turn, stun {count(len(self.stunned), 'tower')}"
            return label, actions.EndEnemyTurn(stunned=self.stunned)
        if blast := self.marks.blast:
            verb = "Roll blast at" if game.app_dice else "Blast hits"
            return f"{verb} {creeps}", blast.attack(game)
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
        statuses = [held.kind for creep in creeps for held in creep.statuses.values()]
        if ticks := ticking_names(statuses):
            return f"End turn, tick {listed(ticks)}"
        more = creeps or any(lane.queue for lane in game.lanes.values())
        return "End turn" if more else f"End wave {game.wave}"
    return "Finish building, see wave 1" if game.power is None else f"Start wave {game.wave}"
