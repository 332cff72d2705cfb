"""Sends all that a tap changed as one message.

`page.update(a, b)` sends a message for each control, and the browser draws a half-changed frame
between them. `page.update()` sends one, but compares the whole page first. So `send` compares only
the controls that changed, and joins the differences into one patch of the root. This is the only
module that uses Flet's internals, and the reason that Flet's version is pinned.
"""

import asyncio
from collections.abc import Awaitable, Callable, Container, Iterable, Iterator
from contextlib import suppress
from enum import Enum
from itertools import pairwise
from typing import Any

import flet as ft
from flet.controls.object_patch import DiffBuilder, ObjectPatch
from flet.messaging.protocol import Message, MessageAction, PatchControlBody

_ANSWER_SECONDS = 60
_PLAIN_VALUES = (str, int, float, type(None), Enum)  # these hold no control


class _Diff(DiffBuilder):
    """Flet's comparison of controls, but quicker to find those inside a new one.

    Flet searches all fifty or so fields of a new control, which is a third of a tap's time. Only
    those that were set can hold another control.
    """

    def _configure_dataclass(
        self, item: Any, parent: Any, frozen: bool, configure_setattr_only: bool = False
    ) -> Iterator[Any]:
        if isinstance(item, _PLAIN_VALUES):
            return iter(())
        if isinstance(item, ft.BaseControl) and not configure_setattr_only:
            return self._configure_new_control(item, parent, frozen)
        return super()._configure_dataclass(item, parent, frozen, configure_setattr_only)

    def _configure_new_control(self, item: Any, parent: Any, frozen: bool) -> Iterator[Any]:
        yield from super()._configure_dataclass(item, parent, frozen, configure_setattr_only=True)
        item.build()
        item._before_update_safe()
        item._initialized = True
        values = list(item._values.values())
        values.extend(map(item.__dict__.get, item._structural_fields))
        for value in values:
            if not isinstance(value, _PLAIN_VALUES):
                yield from self._configure_dataclass(value, item, frozen)
        item._dirty.clear()


class _Patch(Message):
    """A message that is quick to print.

    Flet's server prints each message for its log, even when nothing is logged. With every field of
    every new control, that takes a fifth of the time of a tap that builds many.
    """

    def __repr__(self) -> str:
        return "a patch"


def send(page: ft.Page, root: ft.BaseControl, changed: Iterable[ft.BaseControl]) -> None:
    """Send the browser the changes to these controls, which lie within `root`."""
    changed_by_id = {id(control): control for control in changed}
    operations: list[Any] = []
    added: list[ft.BaseControl] = []
    removed: list[ft.BaseControl] = []
    for control in changed_by_id.values():
        path = _path_to(control, root, changed_by_id)
        if path is None:
            continue
        # A control knows which of its fields were changed, so it is compared with itself.
        diff = _Diff(control, control, control_cls=ft.BaseControl)
        diff._compare_values(None, path, None, control, control, frozen=False)
        operations += diff.execute()
        added += diff.get_added_controls()
        removed += diff.get_removed_controls()
        diff.teardown()
    if operations:
        body = PatchControlBody(root._i, ObjectPatch(operations).to_message())
        page.session.connection.send_message(_Patch(MessageAction.PATCH_CONTROL, body))
    # The index is how Flet finds the control that an event is for.
    for control in removed:
        page.session.index.pop(control._i, None)
    for control in added:
        page.session.index[control._i] = control


def _path_to(
    control: ft.BaseControl, root: ft.BaseControl, changed_ids: Container[int]
) -> list[Any] | None:
    """Return the field names and indexes that lead from the root down to the control.

    Return None if it needs no patch: it has left the page, or it is inside another control that
    changed, whose patch covers it.
    """
    ancestry = [control]
    while ancestry[-1] is not root:
        parent = ancestry[-1].parent
        if parent is None or id(parent) in changed_ids:
            return None
        ancestry.append(parent)
    path: list[Any] = []
    for holder, child in pairwise(reversed(ancestry)):
        # Flet's controls have no common type for holding one child, or for holding several.
        if getattr(holder, "content", None) is child:
            path.append("content")
        else:
            sibling_ids = [id(sibling) for sibling in getattr(holder, "controls", ())]
            path += ["controls", sibling_ids.index(id(child))]
    return path


def forget(page: ft.Page) -> None:
    """Empty a page that has no connection to send the change on."""
    index = page.session.index
    root_ids = {id(root) for root in page.controls}

    def is_on_page(control: ft.BaseControl | None) -> bool:
        if control is None:
            return False
        return id(control) in root_ids or is_on_page(control.parent)

    on_page = [key for key, control in index.items() if is_on_page(control)]
    for key in on_page:
        del index[key]
    page.controls = []


def on_missed_tap(page: ft.Page, missed: Callable[[], Awaitable[None]]) -> None:
    """Call `missed` for each tap on a control that has been removed, which Flet drops silently."""
    session = page.session
    flet_dispatch = session.dispatch_event

    async def dispatch(control_id: int, event_name: str, event_data: Any) -> None:
        if event_name == "click" and control_id not in session.index:
            await missed()
        await flet_dispatch(control_id, event_name, event_data)

    session.dispatch_event = dispatch  # type: ignore[method-assign]


def ignore_late_answers(page: ft.Page) -> None:
    """Drop the browser's answer to a call from a control that has gone.

    Such an answer is the first thing that a browser sends if the server was restarted while it
    was being asked. Flet would end the new connection for it, in the middle of the first screen.
    """
    session = page.session
    flet_handle = session.handle_invoke_method_results

    def handle(control_id: int, call_id: str, result: Any, error: str | None) -> None:
        if control_id in session.index:
            flet_handle(control_id, call_id, result, error)

    session.handle_invoke_method_results = handle  # type: ignore[method-assign]


async def caught_up(page: ft.Page, stage: str) -> None:
    """Return once the browser has read all that was sent, and handed on every tap before that.

    The browser ignores `stage`. It tells a script that drives one when taps will count again.
    """
    with suppress(RuntimeError, TimeoutError):  # any answer will do, and none blocks for ever
        # With Flet's own timeout, a tap that follows the answer closely would overtake it.
        async with asyncio.timeout(_ANSWER_SECONDS):
            await page._invoke_method("get_device_info", {"stage": stage}, timeout=None)


def answer_echoes(page: ft.Page) -> None:
    """Answer each "echo" event, once every event that came before it has been handled.

    No browser sends one by itself. A script that drives one learns from the answer that the app
    has finished with its tap or its new size, even if that changed nothing.
    """
    session = page.session
    flet_dispatch = session.dispatch_event
    under_way: set[asyncio.Event] = set()

    async def dispatch(control_id: int, event_name: str, event_data: Any) -> None:
        if event_name == "echo":
            for earlier in list(under_way):
                await earlier.wait()
            await caught_up(page, f"echo {event_data}")
            return
        handled = asyncio.Event()
        under_way.add(handled)
        try:
            await flet_dispatch(control_id, event_name, event_data)
        finally:
            under_way.remove(handled)
            handled.set()

    session.dispatch_event = dispatch  # type: ignore[method-assign]
