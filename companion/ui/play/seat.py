"""A device's place at an open game."""

import asyncio
from collections.abc import Callable
from typing import Any, Generic, NamedTuple
from uuid import uuid4

import flet as ft

from companion.core.reference import Reference
from companion.core.ruleset import Action, State
from companion.table import Redo, Table, Undo
from companion.ui.device import Device, Make, Screen
from companion.ui.live import Tap

_REST_SECONDS = 0.35


class Seat(Generic[State]):
    def __init__(self, device: Device, table: Table[State], reference: Reference) -> None:
        self.device, self.table, self.reference = device, table, reference
        self._rests = 0

    @property
    def game(self) -> State:
        return self.table.state

    @property
    def player(self) -> str | None:
        """Whose own device this is. The game master's, which acts for everyone, has None."""
        actor = self.device.services.actor
        return actor if actor in self.table.ruleset.players(self.game) else None

    async def play(self, action: Action, seen: str | None = None) -> None:
        """`seen` is the moment at which the tapped button was drawn, if that may be past."""
        await self.table.play(
            action,
            actor=self.device.services.actor,
            action_id=uuid4().hex[:16],
            seen=self.table.moment if seen is None else seen,
        )

    @property
    def resting(self) -> bool:
        return self._rests > 0

    def rest(self) -> None:
        """The button under the finger is about to mean something else: outlast a double tap."""

        async def wake() -> None:
            await asyncio.sleep(_REST_SECONDS)
            self._rests -= 1

        self._rests += 1
        self.device.later(wake())

    async def undo(self) -> None:
        await self.play(Undo())

    async def redo(self) -> None:
        await self.play(Redo())


class TableView(NamedTuple):
    make: Make
    primary: Tap


def take_seat(
    device: Device, table: Table[Any], view_of: Callable[[Seat[Any]], TableView], rules: Reference
) -> Screen:
    seat = Seat(device, table, rules)
    view = view_of(seat)

    async def stay_awake() -> None:
        if not await device.awake.keep(True) and device.connected and not device.message:
            device.say(
                "This browser will not keep the screen awake. If it sleeps, nothing is lost."
            )

    def arrive() -> None:
        table.listeners.add(device.refresh)
        seat.rest()
        if notice := table.journal.notice:
            device.say(notice, "I see", lambda: setattr(table.journal, "notice", ""))
        if device.shelf.settings.preferences.keep_awake:
            device.later(stay_awake())

    def leave() -> None:
        table.listeners.discard(device.refresh)
        if device.connected:
            device.later(device.awake.keep(False))

    def keys(event: ft.KeyboardEvent) -> object:
        key, command = event.key.upper(), event.ctrl or event.meta
        if command and key in ("Z", "Y"):
            return seat.redo() if key == "Y" or event.shift else seat.undo()
        return view.primary() if key in (" ", "SPACE") and not command else None

    return Screen(view.make, True, keys, arrive, leave, seat.undo)
