"""What is chosen on one device at a Free table, and how far its numbers have just moved.

A player marks units by tapping their cards, to change several at once. Quick taps on one number are
a run, and the screen shows the run's total, such as +3, until the run is over.
"""

import asyncio
from functools import partial

from companion.engine.rules.events import Stepped
from companion.engine.rules.marks import with_mark
from companion.session.open_game import RUN_SECONDS
from companion.ui.device import Build
from companion.ui.reactive.live import Var
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, GameChange, Primary
from ..rules.actions import NextPhase
from ..rules.events import Refilled
from ..rules.marks import Marks
from ..rules.state import Game


class Selection(BaseSelection[Game, Marks]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.page = Var("")  # the name of the open tab
        self.slide_direction = Var(1)  # 1 slides beads in, and -1 out
        self.dice = Var(1)  # how many to roll
        self.collection = Var("")  # the key of the one last chosen for a wave, or ""
        # The id of the player for whom units are added, or "" for nobody.
        has_warbands = any(unit.owner for unit in seat.game.units.values())
        self.owner = Var(seat.player if seat.player and has_warbands else "")
        # How far each number has moved, by its key, while a run of taps could go on.
        self.changes: dict[str, int] = {}
        self._changes_line = seat.open_game.played  # the journal's line that they are from

    @property
    def marked(self) -> tuple[str, ...]:
        """The ids of the marked units."""
        return self.marks.units

    async def flip_mark(self, key: str) -> None:
        should_be_marked = key not in self.marked
        await self.mark(
            lambda marks: marks.replace(units=with_mark(marks.units, key, should_be_marked))
        )

    async def unmark(self) -> None:
        await self.mark(lambda _: Marks())

    def open_about(self, unit_ids: tuple[str, ...], build: Build, width: int) -> None:
        """Open a dialog that is titled after these units, and closes if one of them leaves."""
        title = f"{len(unit_ids)} units"
        if len(unit_ids) == 1:
            title = self.game.called(self.game.unit(unit_ids[0]))
        self.device.open(title, build, width, lambda: set(unit_ids) <= self.game.units.keys())

    def follow(self, change: GameChange) -> None:
        """Note how far the latest step moved each number, and show that for a while."""
        open_game = self.seat.open_game
        if self._changes_line == open_game.played:
            return
        self._changes_line = open_game.played
        self.changes = {}
        step = open_game.to_undo
        if step and not change.undone:
            for event in step.events:
                if isinstance(event, Stepped | Refilled):
                    self.changes[event.key] = event.new - event.old
        if self.changes:
            self.device.later(self._fade_changes(open_game.played))

    async def _fade_changes(self, line: int) -> None:
        """Stop showing the changes once their run is over, unless others have replaced them."""
        await asyncio.sleep(RUN_SECONDS)
        if self._changes_line == line:
            self.changes = {}

    def next_step(self) -> Primary:
        game = self.game
        later_phases = game.table.phases[game.phase + 1 :]
        if later_phases:
            label = f"Next: {later_phases[0]}"
        elif game.has_status_to_tick:
            label = f"End turn {game.turn}, apply statuses"
        else:
            label = f"End turn {game.turn}"
        return Primary(label, partial(self.send, NextPhase()))
