"""A device's place at an open game.

An action changes the game. A "mark" is something that a seat has noted and not yet confirmed, such
as a creep at the exit (see selection.py). A "sign" is a brief notice of what has just happened,
such as a kill. An "order" is a line of the checklist of what to do to the miniatures.
"""

import asyncio
from collections.abc import Callable
from typing import Any, Generic
from uuid import uuid4

import flet as ft

from companion.defence.play import evening_of
from companion.engine.errors import refuse
from companion.engine.rules.actions import Action
from companion.engine.rules.marks import BaseMarks
from companion.engine.rules.state import State
from companion.engine.rules.units import UnitsState
from companion.engine.table.news import Sign
from companion.engine.table.orders import Order
from companion.engine.table.signs import sign_for
from companion.session.open_game import GAME_MASTER, OpenGame, Redo, Undo
from companion.session.steps import Step
from companion.ui.awake import MAY_SLEEP
from companion.ui.device import Device
from companion.ui.reactive.guard import overtaken
from companion.ui.reactive.live import Tap

SIGN_SECONDS = 1.8


class Seat(Generic[State]):
    """One device at an open game: it sends that device's actions, and follows everyone's."""

    def __init__(self, device: Device, open_game: OpenGame[State]) -> None:
        self.device = device
        self.open_game = open_game
        # The journal line of the last action played: when this seat arrived, and when it last
        # looked.
        self.arrived_at = open_game.played
        self._last_played = open_game.played
        self.sign: Sign | None = None  # the sign that is showing, if any
        self.gone: dict[int, Sign] = {}  # the sign with which each unit left, by its number
        # Given an order with no portrait, and a size, returns a picture for it or None. A game
        # may replace this.
        self.picture: Callable[[Order, float], ft.Control | None] = lambda *_: None
        self.primary: Tap = lambda: None  # the frame sets this to what the space bar does
        self._id_prefix = uuid4().hex[:6]  # begins the id of each action and mark from this device
        self._last_id = open_game.last_id

    @property
    def game(self) -> State:
        return self.open_game.state

    @property
    def player(self) -> str | None:
        """The id of the player whose own device this is, or None on the game master's device."""
        return None if self.device.is_master else self.device.actor

    @property
    def campaign_route(self) -> str:
        """The address of this game's campaign, or "" if it has none or that has gone."""
        evening = evening_of(self.game)
        if evening and self.device.services.data_folder.campaigns.find(evening.campaign):
            return f"/campaigns/{evening.campaign}"
        return ""

    async def play(self, action: Action) -> None:
        """Send an action to the game, as this device's actor."""
        await self.open_game.play(
            action, actor=self.device.actor, action_id=self._new_id(), overtaken=overtaken()
        )

    async def mark(self, change: Callable[[Any], BaseMarks[State]]) -> None:
        """Change this seat's marks: what it has noted, but not yet told the game."""
        await self.open_game.mark(
            change, actor=self.device.actor, action_id=self._new_id(), overtaken=overtaken()
        )

    def _new_id(self) -> str:
        return self._id_prefix + uuid4().hex[:10]

    def forbids(self, action: Action) -> str:
        """Return why this seat may not take an action, or "" if it may.

        Screens use this to hide or disable controls. The open game checks every action anyway.
        """
        return self.open_game.forbids(action, self.device.actor)

    def require(self, action: Action) -> None:
        """Raise `Refused` if this seat may not take an action.

        Call it before a mark or a dialog that leads to the action, so that the refusal comes early.
        """
        refuse(self.forbids(action))

    def follow(self) -> None:
        """Redraw after any change to the open game, from this device or another."""
        open_game = self.open_game
        if self._last_played != open_game.played:
            self._last_played = open_game.played
            self._show_signs()
        is_new = open_game.last_id != self._last_id
        self._last_id = open_game.last_id
        is_own = self._last_id.startswith(self._id_prefix)
        self.device.refresh(by_another=is_new and not is_own)

    def _show_signs(self) -> None:
        """Show the sign for the last action, if it has one, and take it down after a moment."""
        step = None if self.open_game.just_undone else self.open_game.to_undo
        events = step.parts[-1] if step else ()
        self._note_departures(step)
        shown = sign_for(events)
        self.sign = shown

        async def fade() -> None:
            await asyncio.sleep(SIGN_SECONDS)
            if self.sign is shown:
                self.sign = None

        if shown:
            self.device.later(fade())

    def _note_departures(self, step: Step | None) -> None:
        """Keep how each unit left, for only as long as no other has taken its number."""
        game = self.game
        if step is None or not isinstance(game, UnitsState):
            self.gone = {}
            return
        for event in step.parts[-1]:
            sign = event.sign()
            if sign and sign.number:
                self.gone[sign.number] = sign
        for unit in game.units.values():
            self.gone.pop(unit.number, None)

    def whose(self, step: Step) -> str:
        """Return the name of whoever took a step, or "" for the game master on their own device."""
        if step.actor == GAME_MASTER:
            return "" if self.device.is_master else "game master"
        return self.open_game.players.get(step.actor, "")

    async def undo(self) -> None:
        step = self.open_game.to_undo
        await self.play(Undo(step=step.number if step else None))

    async def redo(self) -> None:
        step = self.open_game.to_redo
        await self.play(Redo(step=step.number if step else None))


def keep_awake(device: Device) -> None:
    """Keep the screen on, if the settings ask for that, and warn if the device will not."""

    async def ask() -> None:
        if await device.awake.keep(True):
            return
        if device.connected and not device.message:
            device.say(MAY_SLEEP)

    if device.preferences.keep_awake:
        device.later(ask())


def let_sleep(device: Device) -> None:
    if device.connected:
        device.later(device.awake.keep(False))
