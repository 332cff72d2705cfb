"""A device's place at an open game."""

import asyncio
from typing import Generic
from uuid import uuid4

from companion.engine.actions import Action
from companion.engine.errors import refuse
from companion.engine.state import Moment, State
from companion.session.open_game import GAME_MASTER, MOVED_ON, OpenGame, Redo, Step, Undo
from companion.ui.device import Device

REST_SECONDS = 0.35


class Seat(Generic[State]):
    def __init__(self, device: Device, open_game: OpenGame[State]) -> None:
        self.device, self.open_game = device, open_game
        self.others_acted = 0  # how often another device has changed the game
        self._rests = 0
        self._mark = uuid4().hex[:6]  # begins the id of each action from this device
        self._moment, self._by_another = open_game.moment, False

    @property
    def game(self) -> State:
        return self.open_game.state

    @property
    def player(self) -> str | None:
        """Whose own device this is. The game master's, which acts for everyone, has None."""
        return None if self.device.is_master else self.device.actor

    async def play(self, action: Action, seen: Moment | None = None) -> None:
        """`seen` is the moment at which the tapped button was drawn, if that may be past."""
        await self.open_game.play(
            action,
            actor=self.device.actor,
            action_id=self._mark + uuid4().hex[:10],
            seen=self.open_game.moment if seen is None else seen,
        )

    def forbids(self, action: Action) -> str:
        """For leaving out what would be refused. The open game is what enforces a seat."""
        return self.open_game.forbids(action, self.device.actor)

    def require(self, action: Action) -> None:
        """Refuses a mark or a dialog now, rather than the action that it would lead to."""
        refuse(self.forbids(action))

    def follow(self) -> None:
        """The game has changed, from this device or another."""
        moment, self._by_another = (
            self.open_game.moment,
            not self.open_game.last_id.startswith(self._mark),
        )
        self.others_acted += self._by_another
        if self._by_another and moment != self._moment:
            # This player may have been reaching for the same button.
            self.rest(2)
        self._moment = moment
        self.device.refresh()

    def missed(self) -> None:
        """A tap came too late. After the device's own double tap, that needs no word."""
        if self._by_another:
            self.device.say(MOVED_ON)

    def whose(self, step: Step) -> str:
        """Nothing if it is the game master's own, on the game master's device."""
        if step.actor == GAME_MASTER:
            return "" if self.device.is_master else "game master"
        return self.open_game.players.get(step.actor, "")

    @property
    def resting(self) -> bool:
        return self._rests > 0

    def rest(self, times: int = 1) -> None:
        """The button under the finger is about to mean something else: outlast a double tap."""

        async def wake() -> None:
            await asyncio.sleep(REST_SECONDS * times)
            self._rests -= 1

        self._rests += 1
        self.device.later(wake())

    async def undo(self) -> None:
        await self.play(Undo(step=step.number if (step := self.open_game.to_undo) else None))

    async def redo(self) -> None:
        await self.play(Redo(step=step.number if (step := self.open_game.to_redo) else None))


def keep_awake(device: Device) -> None:
    async def ask() -> None:
        if not await device.awake.keep(True) and device.connected and not device.message:
            device.say(
                "This browser will not keep the screen awake. If it sleeps, nothing is lost."
            )

    if device.preferences.keep_awake:
        device.later(ask())


def let_sleep(device: Device) -> None:
    if device.connected:
        device.later(device.awake.keep(False))
