"""Keeps what is entered on a screen, through Back, a reload or a restart."""

import logging
from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from typing import Any, Protocol
from weakref import WeakKeyDictionary

import flet as ft
from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_jsonable_python

from companion.engine.errors import CompanionError
from companion.storage.drafts import Entered
from companion.storage.errors import SaveFailed
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Tap, Var, finish, live, shared
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import icon, text
from companion.ui.widgets.layout import grow, pad, panel, row

_UNFIT = "An earlier draft no longer fits what is saved, so this starts afresh."
_UNWRITTEN = "The draft cannot be written, so it will last only while Companion runs."

log = logging.getLogger(__name__)


class Form(Protocol):
    def entered(self) -> Mapping[str, object]:
        """All that can be entered, in named parts."""

    def enter(self, parts: Mapping[str, Any]) -> None:
        """Takes those parts back as JSON values, and raises if they do not fit."""


class Kept:
    """Only fields that differ from the opening are stored, so the rest follow the library."""

    def __init__(self, device: Device, form: Form, what: str = "draft") -> None:
        self._device, self._form, self._what = device, form, what
        self._route = device.page.route.partition("?")[0]
        self._opening: Entered = {}
        self._changes: Entered = {}
        self._discarded: Entered = {}
        self._restored = self._finished = self._warned = False

    def restore(self) -> None:
        """Call this once the form stands as it would with no draft."""
        self._opening = self._fields()
        if stored := self._stored():
            try:
                self._enter(stored)
            except (CompanionError, ValueError, LookupError, TypeError, AttributeError):
                log.warning("The draft at %s cannot be used", self._route, exc_info=True)
                self._enter({})
                self._device.say(_UNFIT)
            self._changes = self._changed()
            self._restored = bool(self._changes)

    def finish(self) -> None:
        """It has been saved or played, and is a draft no longer."""
        self._finished = True
        self._store({})

    def _fields(self) -> Entered:
        fields: Entered = {}
        for name, part in self._form.entered().items():
            value = to_jsonable_python(part)
            split = isinstance(part, BaseModel)
            if isinstance(part, BaseModel):  # with the fields that are stored only if not empty
                value |= {key: to_jsonable_python(v) for key, v in part if key not in value}
            fields |= {f"{name}.{key}": v for key, v in value.items()} if split else {name: value}
        return fields

    def _changed(self) -> Entered:
        return {key: value for key, value in self._fields().items() if value != self._opening[key]}

    def _enter(self, changes: Entered) -> None:
        parts: Entered = {}
        for key, value in deepcopy(self._opening | changes).items():
            name, _, field = key.partition(".")
            parts[name] = {**parts.get(name, {}), field: value} if field else value
        self._form.enter(parts)

    def _stored(self) -> Entered:
        return self._device.data_folder.drafts.get(self._route)

    def _store(self, changes: Entered) -> None:
        drafts = self._device.data_folder.drafts

        async def write() -> None:
            try:
                await drafts.write()
            except SaveFailed:
                if changes and not self._warned:
                    self._warned = True
                    self._device.say(_UNWRITTEN)

        self._changes = changes
        drafts.put(self._route, changes)
        self._device.later(write())

    def _follow(self) -> None:
        if not self._finished and (changes := self._changed()) != self._changes:
            self._store(changes)

    def _go_to(self, changes: Entered) -> None:
        self._discarded, self._restored = {} if changes else self._changes, False
        self._enter(changes)
        # A text field holds its own value, so the whole screen is drawn anew.
        screen = self._device.screen
        self._device.show(screen._replace(make=partial(screen.make)))

    def discard_button(self) -> ft.Control:
        """While this is on the screen, every change is kept."""
        shared(self._follow)

        def make(state: tuple[bool, bool]) -> ft.Control | None:
            changed, discarded = state
            if changed:
                name = f"Discard this {self._what}"
                return button("Discard", partial(self._go_to, {}), name=name, size=14)
            back = partial(self._go_to, self._discarded)
            return button("Undo", back, name="Undo discard", size=14) if discarded else None

        return live(lambda: (bool(self._changes), bool(self._discarded)), make)

    def notice(self) -> ft.Control | None:
        if not self._restored:
            return None
        look = theme.LOOKS["info"]
        words = text(f"Your {self._what} is as you left it.", 15, look.ink, expand=True)
        return panel(row(icon(ft.Icons.HISTORY, 20, look.ink), words), look.fill, pad(14, 10))


class _Values:
    def __init__(self, values: Mapping[str, Var[Any]]) -> None:
        self._values = values

    def entered(self) -> Mapping[str, object]:
        return {name: value() for name, value in self._values.items()}

    def enter(self, parts: Mapping[str, Any]) -> None:
        for name, value in self._values.items():
            value.set(TypeAdapter(type(value())).validate_python(parts[name]))


# A player's device cannot reach the data folder, so its drafts last only as long as it does.
_GUESTS_DRAFTS: WeakKeyDictionary[Device, dict[str, Entered]] = WeakKeyDictionary()


class KeptDialog(Kept):
    """Keeps the values of a dialog that is closed half filled, for when it is next opened.

    `which` tells it from the screen's other dialogs. Its `notice` must be drawn.
    """

    def __init__(self, device: Device, what: str, which: str = "", **values: Var[Any]) -> None:
        super().__init__(device, _Values(values), what)
        self._route += f"#{what}/{which}"
        self.restore()

    async def close_after(self, save: Tap) -> None:
        """Save, forget the draft and close. If saving is refused, the dialog and its draft stay."""
        await finish(save())
        self.finish()
        self._device.close()

    def _stored(self) -> Entered:
        if self._device.is_master:
            return super()._stored()
        return _GUESTS_DRAFTS.get(self._device, {}).get(self._route, {})

    def _store(self, changes: Entered) -> None:
        if self._device.is_master:
            super()._store(changes)
        else:
            self._changes = changes
            _GUESTS_DRAFTS.setdefault(self._device, {})[self._route] = changes

    def notice(self) -> ft.Control | None:
        shared(self._follow)
        if not (said := super().notice()):
            return None
        discard = partial(self._device.close_after, self.finish)
        return row(grow(said), button("Discard", discard, name=f"Discard this {self._what}"))
