"""What this device has selected and its seat has marked, and what each tap therefore means.

In the defender turn a tap on a tower selects it, and a tap on a creep then fires its weapon. The
tower, the weapon and the choices about the shot belong to this device alone. Whatever takes several
taps to report is marked instead, and is sent by the primary button: creeps at the exit, under a
blast or in an explosion, stunned towers, a starting roll and a commander's wave. Marks belong to
the seat (see `ui/table/selection.py`). A change to them is a function, which is given the marks
as they are once every earlier tap is saved.
"""

from collections import Counter
from functools import partial
from typing import NamedTuple

from companion.engine.errors import MOVED_ON, Refused, WrongPhase, refuse
from companion.engine.rules.actions import Action, SwitchDice
from companion.engine.rules.marks import with_mark
from companion.engine.words import count, listed
from companion.ui.table.seat import Seat
from companion.ui.table.selection import GameChange, Primary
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


class _Step(NamedTuple):
    """What the primary button says and does."""

    label: str
    action: Action


class Selection(Viewpoint):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.tower_id: str | None = None
        self.wanted_weapon = ""  # "" until one of the tower's weapons is chosen
        self.close = False  # whether the target is within the weapon's close range
        self.element: actions.Element = "burn"

    # What is marked

    @property
    def arrived(self) -> tuple[str, ...]:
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
    def starting_faces(self) -> tuple[int, ...]:
        """The dice of the starting roll that have been entered so far."""
        return self.marks.starting_faces

    @property
    def picked_wave(self) -> tuple[str, ...]:
        """The profile ids that the commander has picked so far."""
        return tuple(pick.profile for pick in self.marks.picks)

    # The selected tower and its shot

    @property
    def tower(self) -> Tower | None:
        if self.tower_id is None:
            return None
        return self.game.towers.get(self.tower_id)

    @property
    def weapon(self) -> str | None:
        """The id of the weapon that a tap on a creep would fire, if any."""
        game = self.game
        tower = self.tower
        may_fire = game.phase == "defender" and not game.question and not game.result
        if not tower or not may_fire:
            return None
        return weapon_to_fire(game, tower, self.wanted_weapon)

    @property
    def aimed(self) -> str | None:
        """The id of the weapon whose rolls the cards show, even after its last shot, or None."""
        if weapon := self.weapon:
            return weapon
        tower = self.tower
        if not tower or self.game.question:
            return None
        return tower.fired[-1] if tower.fired else None

    @property
    def weapon_stats(self) -> Weapon | None:
        """The figures of the weapon that a tap on a creep would fire, if any."""
        tower = self.tower
        weapon = self.weapon
        if not tower or not weapon:
            return None
        return self.game.profile_of(tower).weapon(weapon)

    @property
    def blasting(self) -> bool:
        """Whether the weapon that would fire has a blast."""
        stats = self.weapon_stats
        return stats is not None and stats.blast > 0

    def follow(self, change: GameChange) -> None:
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

    def select(self, tower_id: str | None) -> None:
        """Select a tower and turn to its owner, or select none."""
        if tower_id != self.tower_id:
            self.wanted_weapon = ""
            self.close = False
        self.tower_id = tower_id
        if self.tower:
            self.turned_to = self.tower.owner

    async def choose_weapon(self, weapon: str) -> None:
        if weapon != self.weapon:
            await self.confirm_marks()
            self.wanted_weapon = weapon

    async def flip_close(self) -> None:
        await self._adjust_shot(close=not self.close, element=self.element)

    async def choose_element(self, element: actions.Element) -> None:
        await self._adjust_shot(close=self.close, element=element)

    async def _adjust_shot(self, close: bool, element: actions.Element) -> None:
        """Change the next shot, and with it any blast that is already marked."""

        def change(marks: Marks) -> Marks:
            if not marks.blast:
                return marks
            return marks.replace(blast=marks.blast.replace(close=close, element=element))

        self.close = close
        self.element = element
        await self.mark(change)

    async def turn_to(self, seat_id: str) -> None:
        """Show another seat's game on the game master's device."""
        if self.tower_id:
            await self.confirm_marks()
            self.select(None)
        self.turned_to = seat_id

    async def switch_dice(self) -> None:
        """Switch between real and app dice. What was rolled with real dice is not rolled again."""
        if self.stunned:
            raise Refused("End the enemy turn first, so that the stun you marked counts.")
        if self.blasting and not self.game.app_dice:
            await self.confirm_marks()
        await super().switch_dice()

    # Taps on towers

    def may_be_stunned(self, tower: Tower) -> bool:
        """Return whether a tap on this device would report a creep's stun on the tower."""
        game = self.game
        if isinstance(game.question, CreepStun):
            answer = actions.ReportCreepStun(tower=tower.id)
            return game.reaches(tower, game.question.lane) and not self.seat.forbids(answer)
        return can_be_stunned(game, tower) and not self.seat.forbids(actions.EndEnemyTurn())

    def _may_select(self, tower_id: str) -> bool:
        game = self.game
        if game.phase not in ("setup", "defender") or game.question:
            return False
        return self.owns(tower_id)

    async def tap_tower(self, tower_id: str) -> None:
        """Report a stun on the tower, select it, or else open its details."""
        game = self.game
        if isinstance(game.question, CreepStun):
            await self.seat.play(actions.ReportCreepStun(tower=tower_id))
        elif self.may_be_stunned(game.tower(tower_id)):
            await self._flip_stun(tower_id)
        elif not self._may_select(tower_id):
            details.open_tower(self.seat, tower_id)
        elif tower_id != self.tower_id:
            await self.confirm_marks()
            self.select(tower_id)
        elif game.phase == "setup":
            # In a fight a second tap keeps it selected: "tower, creep" then works for every hit.
            self.select(None)

    async def _flip_stun(self, tower_id: str) -> None:
        stun = Stun(tower=tower_id, turn=self.game.turn)
        most = len(stuns_to_report(self.game))
        to_be_marked = tower_id not in self.stunned

        def change(marks: Marks) -> Marks:
            stuns = with_mark(marks.stuns, stun, to_be_marked)
            # One mark too many takes the place of the oldest.
            return marks.replace(stuns=stuns[-most:])

        await self.mark(change)

    # Taps on creeps

    async def tap_exit(self, creep_id: str) -> None:
        """Mark a creep as having got where it was going, or unmark it."""
        refuse(why_not_leak(self.game, self.game.unit(creep_id)))
        self.seat.require(actions.ReportLeaks(creeps=(creep_id,)))
        new_arrival = None if creep_id in self.arrived else Arrival.of(self.game, creep_id)

        def change(marks: Marks) -> Marks:
            arrivals = [arrival for arrival in marks.arrivals if arrival.creep != creep_id]
            if new_arrival is not None:
                arrivals.append(new_arrival)
            return marks.replace(arrivals=tuple(arrivals))

        await self.mark(change)

    def has_a_choice_of_flag(self, creep_id: str) -> bool:
        """Return whether the creep could take either a flag at home or a dropped one."""
        game = self.game
        if game.phase != "enemy":
            return False
        creep = game.unit(creep_id)
        if flags.errand(game, creep) != "take":
            return False
        whereabouts = flags.whereabouts(game, creep.lane)
        return bool(whereabouts.home and whereabouts.dropped)

    async def flip_dropped(self, creep_id: str) -> None:
        """Change whether a marked creep reached a dropped flag or one at home."""
        dropped = creep_id not in self.at_dropped

        def change(marks: Marks) -> Marks:
            arrivals = tuple(
                arrival.replace(dropped=dropped) if arrival.creep == creep_id else arrival
                for arrival in marks.arrivals
            )
            return marks.replace(arrivals=arrivals)

        await self.mark(change)

    async def tap_creep(self, creep_id: str) -> None:
        """Shoot at the creep, mark it for a blast or an explosion, or else open its details."""
        game = self.game
        if isinstance(game.question, Explosion):
            await self._flip_caught(game.question, creep_id)
        elif game.question:
            raise Refused("Answer the open question first.")
        elif not self.tower:
            details.open_creep(self.seat, creep_id)
        elif not self.weapon:
            raise Refused(f"{why_not_fire(game, self.tower)} Tap another tower.")
        elif not self.blasting or len(game.creeps_near(self.player.lane)) == 1:
            shot = self._shot().replace(creeps=(creep_id,))
            await self.send(shot.attack(game))
        elif self.caught and self.caught[0] == creep_id:
            await self._unmark_target(creep_id)
        else:
            await self._flip_under_blast(creep_id)

    def _shot(self) -> Shot:
        """Return the shot that is selected, aimed at no creep yet."""
        assert self.tower and self.weapon
        return Shot.of(self.game, self.tower, self.weapon, self.close, self.element)

    async def _flip_caught(self, explosion: Explosion, creep_id: str) -> None:
        self.seat.require(actions.ReportExplosion(caught=(creep_id,)))
        on_map(self.game, explosion.lane, [creep_id])  # refuses a creep on another map
        caught = Caught(creep=creep_id, by=explosion)
        to_be_marked = creep_id not in self.caught
        await self.mark(
            lambda marks: marks.replace(caught=with_mark(marks.caught, caught, to_be_marked))
        )

    async def _flip_under_blast(self, creep_id: str) -> None:
        on_map(self.game, self.player.lane, [creep_id])  # refuses a creep on another map
        shot = self._shot()
        to_be_marked = creep_id not in self.caught

        def change(marks: Marks) -> Marks:
            blast = marks.blast or shot
            creeps = with_mark(blast.creeps, creep_id, to_be_marked)
            is_another_shot = blast.replace(creeps=()) != shot
            if is_another_shot or not creeps:
                raise WrongPhase(MOVED_ON)
            return marks.replace(blast=blast.replace(creeps=creeps))

        await self.mark(change)

    async def _unmark_target(self, creep_id: str) -> None:
        """Take back a blast's target, unless other marks were measured from it."""
        name = self.game.called(self.game.unit(creep_id))

        def change(marks: Marks) -> Marks:
            if marks.blast and len(marks.blast.creeps) > 1:
                raise Refused(f"{name} is the target. To change it, unmark the others first.")
            return marks.replace(blast=None)

        await self.mark(change)
        self.device.say(f"{name} is unmarked, so the blast has no target yet.")

    # The starting roll, and the commander's wave

    async def tap_die(self, face: int) -> None:
        """Enter one die of the starting roll. The last die sends the roll."""
        question = self.game.question
        faces = (*self.starting_faces, face)
        if isinstance(question, StartingRoll) and len(faces) >= question.dice:
            await self.send(actions.ReportStartingRoll(faces=faces))
            return
        await self.mark(lambda marks: marks.replace(starting_faces=(*marks.starting_faces, face)))

    async def take_die_back(self) -> None:
        await self.mark(lambda marks: marks.replace(starting_faces=marks.starting_faces[:-1]))

    async def add_to_wave(self, profile_id: str) -> None:
        new_pick = Pick(profile=profile_id, wave=self.game.wave)

        def change(marks: Marks) -> Marks:
            picks = (*marks.picks, new_pick)
            refuse(command.why_not_pick(self.game, [pick.profile for pick in picks]))
            return marks.replace(picks=picks)

        await self.mark(change)

    async def take_out_of_wave(self, place: int) -> None:
        def change(marks: Marks) -> Marks:
            return marks.replace(picks=marks.picks[:place] + marks.picks[place + 1 :])

        await self.mark(change)

    # The primary button

    @property
    def waiting(self) -> bool:
        """Whether the next step is somebody else's."""
        return not self.master and bool(self.seat.forbids(self._step().action))

    def next_step(self) -> Primary:
        game = self.game
        has_a_wave_to_send = self.commanding and self.picked_wave
        awaits_picks = game.picking and not game.question and not has_a_wave_to_send
        if awaits_picks:
            return self._before_picking()
        label, action = self._step()
        if self.seat.forbids(action):
            label = f"Waiting for {seats.awaited(game)}"
        return Primary(label, partial(self.send, action))

    def _before_picking(self) -> Primary:
        """Return the primary button for while the commander has still to pick a wave."""
        game = self.game
        if self.commanding:
            empty_wave = actions.PickWave(queue=())
            return Primary(f"Tap creeps for wave {game.wave}", partial(self.send, empty_wave))
        if self.master:
            label = f"{game.variant.commander} picks wave {game.wave}"
            return Primary(label, partial(self.turn_to, COMMANDER))
        label = f"Waiting for {seats.awaited(game)}"
        return Primary(label, partial(self.send, actions.StartWave()))

    def _step(self) -> _Step:
        """Return the next step: an answer to the question, what is marked, or else moving on."""
        game = self.game
        if answer := self._answer():
            return answer
        if game.picking:
            power = command.worth(game, self.picked_wave)
            label = f"Send wave {game.wave}: power {power} of {game.power}"
            return _Step(label, actions.PickWave(queue=self.picked_wave))
        if self.arrived:
            return _Step(_arrival_label(game, self.arrived), self.marks.leaks())
        if self.stunned:
            label = f"End enemy turn, stun {count(len(self.stunned), 'tower')}"
            return _Step(label, actions.EndEnemyTurn(stunned=self.stunned))
        if blast := self.marks.blast:
            creeps = count(len(self.caught), "creep")
            label = f"Roll blast at {creeps}" if game.app_dice else f"Blast hits {creeps}"
            return _Step(label, blast.attack(game))
        return _Step(_moving_on_label(game), next_step(game))

    def _answer(self) -> _Step | None:
        """Return the step that answers the open question, or None if there is no question."""
        match self.game.question:
            case StartingRoll() if self.starting_faces:
                roll = actions.ReportStartingRoll(faces=self.starting_faces, finish=True)
                return _Step("Let the app roll the rest", roll)
            case StartingRoll():
                return _Step("Switch to app dice and roll", SwitchDice(app_dice=True))
            case Explosion():
                victims = count(len(self.caught), "creep") if self.caught else "nobody"
                report = actions.ReportExplosion(caught=self.caught)
                return _Step(f"Explosion catches {victims}", report)
            case CreepStun():
                return _Step("No tower is stunned", actions.ReportCreepStun(tower=None))
        return None


def _arrival_label(game: Game, creep_ids: tuple[str, ...]) -> str:
    errands = Counter(flags.errand(game, game.unit(creep_id)) for creep_id in creep_ids)
    if errands["leak"]:
        return f"Got through: lose {count(len(creep_ids), 'life', 'lives')}"
    outcomes = []
    if errands["leave"]:
        outcomes.append(f"{count(errands['leave'], 'creep')} gone")
    if errands["steal"]:
        outcomes.append(f"{count(errands['steal'], 'flag')} stolen")
    if errands["take"]:
        outcomes.append(f"{count(errands['take'], 'flag')} taken")
    return f"Arrived: {', '.join(outcomes)}"


def _moving_on_label(game: Game) -> str:
    """Return the primary button's label when nothing is asked or marked."""
    creeps = game.creeps.values()
    if game.phase == "enemy":
        if any(calculations.due_units(game, creep) and not creep.holding for creep in creeps):
            return "End enemy turn, place units"
        return "End enemy turn"
    if game.phase == "defender":
        statuses = [status.kind for creep in creeps for status in creep.statuses.values()]
        if ticking := ticking_names(statuses):
            return f"End turn, tick {listed(ticking)}"
        if creeps or any(lane.queue for lane in game.lanes.values()):
            return "End turn"
        return f"End wave {game.wave}"
    if game.power is None:
        return "Finish building, see wave 1"
    return f"Start wave {game.wave}"
