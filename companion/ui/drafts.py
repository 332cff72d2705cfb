"""Keeps what is entered on a screen, through Back, a reload or a restart.

A form hands over its contents in named "parts", such as "profile" and "name". A part that is a
model is flattened into fields such as "profile.name". After each refresh, the fields that differ
from those that the form opened with are stored under the screen's address: they are its "draft".
When the form next opens, the draft replaces only those fields, so the others show whatever the
library holds by then.
"""

import logging
from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from typing import Any, Literal, Protocol
from weakref import WeakKeyDictionary

import flet as ft
from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_jsonable_python

from companion.engine.errors import CompanionError
from companion.storage.drafts import Entered
from companion.storage.errors import SaveFailed
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Tap, Var, await_if_needed, live, shared
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import icon, text
from companion.ui.widgets.layout import grow, pad, panel, row

_UNFIT = "An earlier draft no longer fits what is saved, so this starts afresh."
_UNWRITTEN = "The draft cannot be written, so it will last only while Companion runs."

log = logging.getLogger(__name__)


class Form(Protocol):
    """A screen or a dialog whose contents can be kept as a draft."""

    def entered(self) -> Mapping[str, object]:
        """Return all that can be entered, in named parts."""

    def enter(self, stored: Mapping[str, Any]) -> None:
        """Take those parts back as JSON values, and raise an error if they do not fit."""


def _flattened(parts: Mapping[str, object]) -> Entered:
    """Return the parts as JSON values, with a model split into its fields, as in "part.field"."""
    fields: Entered = {}
    for name, part in parts.items():
        as_json = to_jsonable_python(part)
        if not isinstance(part, BaseModel):
            fields[name] = as_json
            continue
        for field, value in part:
            if field not in as_json:  # some fields are written only if they are not empty
                as_json[field] = to_jsonable_python(value)
        for field, value in as_json.items():
            fields[f"{name}.{field}"] = value
    return fields


def _regrouped(fields: Entered) -> Entered:
    """Return flattened fields as parts again."""
    parts: Entered = {}
    for key, value in fields.items():
        name, _, field = key.partition(".")
        if field:
            parts[name] = {**parts.get(name, {}), field: value}
        else:
            parts[name] = value
    return parts


class DraftKeeper:
    """Keeps one form's draft. `what` is its name for the user, such as "set-up".

    Call `restore` once the form is ready, draw `discard_button`, and call `finish` on saving.
    """

    def __init__(self, device: Device, form: Form, what: str = "draft") -> None:
        self._device = device
        self._form = form
        self._what = what
        self._route = device.page.route.partition("?")[0]
        self._opening: Entered = {}  # every field, as it is with no draft
        self._changes: Entered = {}  # the fields that differ from those, which are the draft
        self._discarded: Entered = {}  # the changes that Undo would bring back
        self._restored = False
        self._finished = False
        self._warned_of_failure = False

    def restore(self) -> None:
        """Enter any stored draft. Call this once the form stands as it would with no draft."""
        self._opening = _flattened(self._form.entered())
        stored = self._stored()
        if not stored:
            return
        try:
            self._enter(stored)
        except (CompanionError, ValueError, LookupError, TypeError, AttributeError):
            log.warning("The draft at %s cannot be used", self._route, exc_info=True)
            self._enter({})
            self._device.say(_UNFIT)
        self._changes = self._current_changes()
        self._restored = bool(self._changes)

    def finish(self) -> None:
        """Forget the draft and keep no more of it, since it has been saved or played."""
        self._finished = True
        self._store({})

    def _current_changes(self) -> Entered:
        fields = _flattened(self._form.entered())
        return {key: value for key, value in fields.items() if value != self._opening[key]}

    def _enter(self, changes: Entered) -> None:
        """Set every field of the form to its opening value, or to its value in `changes`."""
        fields = deepcopy(self._opening | changes)
        self._form.enter(_regrouped(fields))

    def _stored(self) -> Entered:
        return self._device.data_folder.drafts.get(self._route)

    def _store(self, changes: Entered) -> None:
        """Keep these changes as the draft, or forget the draft if there are none."""
        drafts = self._device.data_folder.drafts

        async def write() -> None:
            try:
                await drafts.write()
            except SaveFailed:
                if changes and not self._warned_of_failure:
                    self._warned_of_failure = True
                    self._device.say(_UNWRITTEN)

        self._changes = changes
        drafts.put(self._route, changes)
        self._device.later(write())

    def _store_if_changed(self) -> None:
        if self._finished:
            return
        changes = self._current_changes()
        if changes != self._changes:
            self._store(changes)

    def _discard(self) -> None:
        self._discarded = self._changes
        self._replace_draft({})

    def _undo_discard(self) -> None:
        changes = self._discarded
        self._discarded = {}
        self._replace_draft(changes)

    def _replace_draft(self, changes: Entered) -> None:
        self._restored = False
        self._enter(changes)
        # A text field holds its own value, so the whole screen is drawn anew.
        self._device.show_afresh()

    def discard_button(self) -> ft.Control:
        """Return the button that discards the draft, and then offers to undo that.

        Changes are kept only while this is on the screen.
        """
        shared(self._store_if_changed)

        def on_offer() -> Literal["discard", "undo"] | None:
            if self._changes:
                return "discard"
            if self._discarded:
                return "undo"
            return None

        def build(offer: Literal["discard", "undo"] | None) -> ft.Control | None:
            if offer == "discard":
                return button("Discard", self._discard, name=f"Discard this {self._what}", size=14)
            if offer == "undo":
                return button("Undo", self._undo_discard, name="Undo discard", size=14)
            return None

        return live(on_offer, build)

    def notice(self) -> ft.Control | None:
        """Return a panel which says that a draft was restored, or None if none was."""
        if not self._restored:
            return None
        look = theme.LOOKS["info"]
        message = text(f"Your {self._what} is as you left it.", 15, look.ink, expand=True)
        return panel(row(icon(ft.Icons.HISTORY, 20, look.ink), message), look.fill, pad(14, 10))


class _VarsForm:
    """A form that is made of named `Var`s."""

    def __init__(self, variables: Mapping[str, Var[Any]]) -> None:
        self._variables = variables

    def entered(self) -> Mapping[str, object]:
        return {name: variable() for name, variable in self._variables.items()}

    def enter(self, stored: Mapping[str, Any]) -> None:
        for name, variable in self._variables.items():
            adapter = TypeAdapter(type(variable()))
            variable.set(adapter.validate_python(stored[name]))


# A player's device cannot reach the data folder, so its drafts last only as long as it does.
_GUESTS_DRAFTS: WeakKeyDictionary[Device, dict[str, Entered]] = WeakKeyDictionary()


class DialogDraftKeeper(DraftKeeper):
    """Keeps the values of a dialog that is closed half filled, for when it is next opened.

    `which` tells it from the screen's other dialogs of the same `what`. The dialog must draw
    `notice`, since that is what watches for changes.
    """

    def __init__(self, device: Device, what: str, which: str = "", **values: Var[Any]) -> None:
        super().__init__(device, _VarsForm(values), what)
        self._route += f"#{what}/{which}"
        self.restore()

    async def close_after(self, save: Tap) -> None:
        """Save, forget the draft and close. If saving is refused, the dialog and its draft stay."""
        await await_if_needed(save())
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
        """Return the notice of a restored draft beside a Discard button, or None if there is none.

        Changes are kept only if this is called while the dialog is built.
        """
        shared(self._store_if_changed)
        notice = super().notice()
        if notice is None:
            return None
        discard = partial(self._device.close_after, self.finish)
        return row(grow(notice), button("Discard", discard, name=f"Discard this {self._what}"))
