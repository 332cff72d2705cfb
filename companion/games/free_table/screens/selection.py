"""What one device has marked, and the running change that it shows."""

import asyncio
from functools import partial

from companion.engine.events import Stepped
from companion.session.open_game import RUN_SECONDS
from companion.ui.reactive.live import Var
from companion.ui.table.seat import Seat
from companion.ui.table.selection import BaseSelection, Change, Marks, Primary
from ..rules.actions import NextPhase, SetStatus
from ..rules.state import Game


class Selection(BaseSelection[Game]):
    entered = ("marks",)

    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat)
        self.marks = Marks(lambda key: key in self.game.units)
        self.page, self.way, self.dice, self.collection = Var(""), Var(1), Var(1), Var("")
        self.changes: dict[str, int] = {}  # by key, while a run of taps could go on
        self._shown = seat.open_game.played

    @property
    def marked(self) -> tuple[str, ...]:
        """The ids of the marked units."""
        return self.marks.keys

    async def flip_mark(self, key: str) -> None:
        self.marks.flip(key)

    async def unmark(self) -> None:
        self.marks.set()

    async def set_status(self, action: SetStatus) -> None:
        await self.send(action, self.marks)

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
