"""What this device has selected and its seat has marked, and the changes to those marks.

Between waves a tap on a tower selects it, on this device alone. Whatever takes several taps to
report is marked, and counts with the next step: creeps at the exit, under a blast or in an
explosion, stunned towers, a starting roll and a commander's wave. Marks belong to the seat (see
`ui/table/selection.py`). A change to them is a function, which is given the marks as they are once
every earlier tap is saved.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, cast

from companion.engine.errors import Gone, Refused, refuse
from companion.engine.rules.marks import with_mark
from companion.ui.device import Build
from companion.ui.reactive.live import Var
from companion.ui.table.seat import Seat
from companion.ui.table.selection import GameChange, Primary
from ...rules import actions, hindsight
from ...rules.combat import auras
from ...rules.marks import Arrival, Marks, Pick, Stun, can_be_stunned
from ...rules.preview import Preview, preview
from ...rules.state import COMMANDER, PLAYER, Creep, CreepStun, Game, StartingRoll, Tower
from ...rules.turns import stuns_to_report
from ...rules.variants import command, seats
from . import details
from .primary import Step, primary_step
from .viewpoint import Viewpoint


class _Outlook(NamedTuple):
    """What follows from the game and from every seat's marks, until either changes."""

    source: tuple[Game, list[Marks]]  # the game and the marks from which it was worked out
    preview: Preview
    creeps: dict[str, Creep]
    bearers: auras.Bearers
    arriving: frozenset[str]


class Selection(Viewpoint):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.tower_id: str | None = None  # the tower whose upgrades the shop shows
        self.in_view = Var("")  # the tower whose cells the sheet shows, where not all of them fit
        self._last_outlook: _Outlook | None = None
        self._asked: list[Build] = []  # what each open dialog of `ask` shows

    # The turn as the sheet shows it

    @property
    def is_fighting(self) -> bool:
        """Whether a turn is under way, or a question from one is open."""
        game = self.game
        if game.question:
            return not isinstance(game.question, StartingRoll)
        return game.phase in ("enemy", "defender")

    @property
    def preview(self) -> Preview:
        """The position in which this seat's next shot would land."""
        return self._outlook().preview

    @property
    def creeps(self) -> dict[str, Creep]:
        """The creeps on the table, and those about to be summoned or unloaded, by id."""
        return self._outlook().creeps

    @property
    def bearers(self) -> auras.Bearers:
        return self._outlook().bearers

    @property
    def arriving(self) -> frozenset[str]:
        """The creeps that any seat has marked as having got where they were going."""
        return self._outlook().arriving

    def creep(self, creep_id: str) -> Creep:
        """Return one of `creeps`, or raise `Gone`."""
        if creep_id not in self.creeps:
            raise Gone("That creep is no longer on the table.")
        return self.creeps[creep_id]

    def ask(self, title: str, content: Build, while_: Callable[[], object]) -> None:
        """Open a brief question about a tap on the sheet. The sheet stays as it is behind it."""
        still_open = [dialog.build for dialog in self.device.dialogs if dialog.build in self._asked]
        self._asked = [*still_open, content]
        self.device.open(title, content, width=460, while_=while_)

    @property
    def has_looked_away(self) -> bool:
        """Whether some other dialog covers the sheet, so that no finger is on its way to a cell."""
        return any(dialog.build not in self._asked for dialog in self.device.dialogs)

    def _outlook(self) -> _Outlook:
        open_game = self.seat.open_game
        other_seats = [seat for seat in open_game.marks.seats if seat != self.device.actor]
        others = [cast(Marks, open_game.marks.of(seat)) for seat in other_seats]
        source = self.game, [self.marks, *others]
        if self._last_outlook and self._last_outlook.source == source:
            return self._last_outlook
        ahead = preview(self.game, self.marks, others)
        creeps = self.game.creeps | {key: ahead.game.creeps[key] for key in ahead.entering}
        bearers = auras.bearers(self.game.replace(creeps=creeps))
        arrivals = [arrival for marks in (self.marks, *others) for arrival in marks.arrivals]
        arriving = frozenset(arrival.creep for arrival in arrivals)
        self._last_outlook = _Outlook(source, ahead, creeps, bearers, arriving)
        return self._last_outlook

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
    def stunners(self) -> set[str]:
        """The creeps whose stuns are marked. A mark on a tower names one only if it is alone."""
        stunners = {stun.by for stun in self.marks.stuns}
        if "" in stunners:
            game = self.game
            able = [key for key, creep in game.creeps.items() if game.profile_of(creep).stun_ranges]
            if len(able) == 1:
                return set(able)
        return stunners

    @property
    def starting_faces(self) -> tuple[int, ...]:
        """The dice of the starting roll that have been entered so far."""
        return self.marks.starting_faces

    @property
    def picked_wave(self) -> tuple[str, ...]:
        """The profile ids that the commander has picked so far."""
        return tuple(pick.profile for pick in self.marks.picks)

    # The selected tower, and whose game is on show

    @property
    def tower(self) -> Tower | None:
        if self.tower_id is None:
            return None
        return self.game.towers.get(self.tower_id)

    def follow(self, change: GameChange) -> None:
        game = self.game
        tower = self.tower
        if change.step or not tower or not self.owns(tower.id):
            self.select(None)
        else:
            self.turned_to = tower.owner  # it may have been handed over
        if self.turned_to == COMMANDER and not game.picking:
            self.turned_to = PLAYER
        elif game.picking and game.phase == "muster":  # the defence has nothing left to do
            self.turned_to = COMMANDER

    def select(self, tower_id: str | None) -> None:
        """Select a tower and turn to its owner, or select none."""
        self.tower_id = tower_id
        if self.tower:
            self.turned_to = self.tower.owner

    def turn_to(self, seat_id: str) -> None:
        """Show another seat's game on the game master's device."""
        self.select(None)
        self.turned_to = seat_id

    async def switch_dice(self) -> None:
        """Switch between real and app dice. What was rolled with real dice is not rolled again."""
        if self.stunned:
            raise Refused("Shoot or end the turn first, so that the stun you marked counts.")
        if self.marks.blast and not self.game.app_dice and not self.game.question:
            await self.send_blast()
        await super().switch_dice()

    # Taps on towers

    @property
    def has_stuns_to_report(self) -> bool:
        """Whether the creeps have stuns that the players roll, and that this seat may mark now."""
        return bool(stuns_to_report(self.game)) and not self.seat.forbids(actions.EndEnemyTurn())

    def may_be_stunned(self, tower: Tower) -> bool:
        """Return whether a tap on this tower would answer the open question about a stun."""
        question = self.game.question
        if not isinstance(question, CreepStun) or not self.game.reaches(tower, question.lane):
            return False
        return not self.seat.forbids(actions.ReportCreepStun(tower=tower.id))

    async def tap_tower(self, tower_id: str) -> None:
        """Report that the tower is stunned, select it in the shop, or else open its details."""
        game = self.game
        if isinstance(game.question, CreepStun):
            await self.send(actions.ReportCreepStun(tower=tower_id))
        elif self.has_stuns_to_report:
            await self.flip_stun(tower_id)
        elif game.phase != "setup" or game.question or not self.owns(tower_id):
            details.open_tower(self.seat, tower_id)
        else:
            self.select(None if tower_id == self.tower_id else tower_id)

    async def flip_stun(self, tower_id: str, by: str = "") -> None:
        """Mark a tower as hit by a stun that the players rolled, or unmark it."""
        self.seat.require(actions.EndEnemyTurn(stunned=(tower_id,)))
        tower = self.game.tower(tower_id)
        if not can_be_stunned(self.game, tower):
            raise Refused(f"No creep on its map can stun {tower.name} in this turn.")
        stun = Stun(tower=tower_id, turn=self.game.turn, by=by)
        most = len(stuns_to_report(self.game))
        to_be_marked = tower_id not in self.stunned

        def change(marks: Marks) -> Marks:
            others = tuple(other for other in marks.stuns if other.tower != tower_id)
            stuns = with_mark(others, stun, to_be_marked)
            # One mark too many takes the place of the oldest.
            return marks.replace(stuns=stuns[-most:])

        await self.mark(change)

    # The creeps' moves

    async def report_move(self, report: actions.LateReport) -> None:
        """Report part of a creep's move in this turn, even if the enemy's half has closed."""
        game = self.game
        if game.phase == "enemy":
            await self.send(report)
        else:
            await self.send(hindsight.late_report(game, report))

    async def flip_arrived(self, creep_id: str) -> None:
        """Mark a creep as having got where it was going, or unmark it."""
        self.seat.require(actions.ReportLeaks(creeps=(creep_id,)))
        new_arrival = None if creep_id in self.arrived else Arrival.of(self.game, creep_id)

        def change(marks: Marks) -> Marks:
            arrivals = [arrival for arrival in marks.arrivals if arrival.creep != creep_id]
            if new_arrival is not None:
                arrivals.append(new_arrival)
            return marks.replace(arrivals=tuple(arrivals))

        await self.mark(change)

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

    async def send_arrivals(self) -> None:
        """Report the creeps that this seat has marked as arrived, if there are any."""
        if self.marks.arrivals:
            await self.send(self.marks.leaks())

    async def send_blast(self) -> None:
        """Make the blast that this seat has marked, after any arrivals, which may spoil it."""
        await self.send_arrivals()
        if blast := self.marks.blast:
            await self.send(blast.attack(self.game))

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

    def _step(self) -> Step:
        return primary_step(self.game, self.marks, self.preview, self.seat.player)
