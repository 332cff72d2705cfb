"""The units that a seat has marked, and the running change that this device shows."""

import asyncio
from functools import partial

from companion.engine.rules.events import Stepped
from companion.engine.rules.marks import with_mark
from companion.session.open_game import RUN_SECONDS
from companion.ui.reactive.live import Var
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Change, Primary
from ..rules.actions import NextPhase, SetStatus
from ..rules.marks import Marks
from ..rules.state import Game


class Selection(BaseSelection[Game, Marks]):
    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.page, self.way, self.dice, self.collection = Var(""), Var(1), Var(1), Var("")
        self.changes: dict[str, int] = {}  # by key, while a run of taps could go on
        self._shown = seat.open_game.played

    @property
    def marked(self) -> tuple[str, ...]:
        """The ids of the marked units."""
        return self.marks.units

    async def flip_mark(self, key: str) -> None:
        wanted = key not in self.marked
        await self.mark(lambda marks: marks.replace(units=with_mark(marks.units, key, wanted)))

    async def unmark(self) -> None:
        await self.mark(lambda _: Marks())

    async def set_status(self, action: SetStatus) -> None:
        await self.send(action)

    def follow(self, change: Change) -> None:
        open_game = self.seat.open_game
        if self._shown == (played := open_game.played):
            return
        step = None if change.undone else open_game.to_undo
        steps = [event for event in step.events if isinstance(event, Stepped)] if step else []
        self._shown, self.changes = played, {one.key: one.new - one.old for one in steps}

        async def fade() -> None:
            await asyncio.sleep(RUN_SECONDS)
            self.changes = {} if self._shown == played else self.changes

        if steps:
            self.device.later(fade())

    def next_step(self) -> Primary:
        game = self.game
        coming = game.table.phases[game.phase + 1 :]
        if coming:
            label = f"Next: {coming[0]}"
        elif game.has_status_to_tick:
            label = f"End turn {game.turn}, tick statuses"
        else:
            label = f"End turn {game.turn}"
        return Primary(label, partial(self.send, NextPhase()))
