"""Controls that follow the app's state.

A screen is built once. Where it gives a function in place of a value, each refresh calls the
function, and only controls whose values changed are sent. Flet's own components would build and
compare every card again, which takes about three times as long when a tap changes them all.
"""

import inspect
from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import flet as ft

from companion.storage.settings import Preferences
from companion.ui.reactive.guard import TapGuard, Target

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)
C = TypeVar("C", bound=ft.BaseControl)

Live: TypeAlias = T | Callable[[], T]
Changed = list[ft.BaseControl]
Tap = Callable[[], object]  # may return something to await


class Owner(Protocol):
    guard: TapGuard

    @property
    def preferences(self) -> Preferences: ...

    @property
    def in_play(self) -> bool: ...

    def photo_source(self, photo: str) -> str: ...

    def handler(self, tap: Callable[[Any], object]) -> Any:
        """A Flet event handler that runs `tap`, survives its errors and then refreshes."""

    async def tap(self, target: Target, tap: Tap) -> None: ...

    def report(self, error: Exception) -> None: ...


class Scope:
    """The watchers of one part of a screen. They go when that part is built anew."""

    def __init__(self, owner: Owner, focusable: bool = True) -> None:
        self.owner, self.focusable = owner, focusable
        self.watchers: list[Callable[[Changed], None]] = []
        self._failing: set[int] = set()

    def inner(self) -> "Scope":
        return Scope(self.owner, self.focusable)

    def build(self, make: Callable[[], T]) -> T:
        token = _building.set(self)
        try:
            return make()
        finally:
            _building.reset(token)

    def refresh(self, changed: Changed) -> None:
        """One broken watcher does not stop the rest, and is reported once."""
        for index, watcher in enumerate(self.watchers):
            try:
                watcher(changed)
                self._failing.discard(index)
            except Exception as error:
                if index not in self._failing:
                    self._failing.add(index)
                    self.owner.report(error)


_building: ContextVar[Scope] = ContextVar("building")


class Var(Generic[T]):
    """A value that one screen or dialog keeps, such as its open tab. Calling it gives the value."""

    def __init__(self, value: T) -> None:
        self._value = value

    def __call__(self) -> T:
        return self._value

    def set(self, value: T) -> None:
        self._value = value


def current() -> Scope:
    return _building.get()


def now(value: Live[T]) -> T:
    return value() if callable(value) else value


async def finish(result: object) -> None:
    """Wait for what a tap returned, if it is something to wait for."""
    if inspect.isawaitable(result):
        await result


def tap_target(
    meaning: Callable[[], object] | None = None, repeats: Live[bool] = False, fixed: bool = False
) -> Target:
    """`meaning` gives whatever decides what a tap does."""
    scope = current()
    target = scope.owner.guard.target(lambda: now(repeats), fixed, not scope.focusable)
    if meaning:
        meant = [meaning()]

        def watch(_: Changed) -> None:
            if (fresh := meaning()) != meant[0]:
                meant[0] = fresh
                scope.owner.guard.meaning_changed(target)

        scope.watchers.append(watch)
    return target


def on(tap: Tap | None, target: Target | None = None) -> Any:
    if not tap:
        return None
    owner, guarded = current().owner, target or tap_target()

    async def handle(event: ft.Event[ft.Control]) -> None:
        ft.context.disable_auto_update()  # it would compare the whole page again
        guarded.holders = _holders(event.control)
        await owner.tap(guarded, tap)

    return handle


def _holders(control: ft.BaseControl) -> list[ft.BaseControl]:
    """Return every control within which this one lies."""
    holders = []
    while control.parent is not None:
        control = control.parent
        holders.append(control)
    return holders


def on_text(typed: Callable[[str], object]) -> Any:
    return current().owner.handler(lambda event: typed(event.control.value))


def bind(control: C, **values: Live[Any]) -> C:
    """Set the control's properties, and keep those given as functions up to date."""
    for name, value in values.items():
        if not hasattr(control, name):
            raise AttributeError(f"{type(control).__name__} has no {name!r}")
        setattr(control, name, now(value))
    getters = [(name, value) for name, value in values.items() if callable(value)]

    def watch(changed: Changed) -> None:
        for name, get in getters:
            if (value := get()) != getattr(control, name):
                setattr(control, name, value)
                changed.append(control)
                if name == "visible":
                    owner.guard.layout_changed(control)

    if getters:
        owner = current().owner
        current().watchers.append(watch)
    return control


def shared(work_out: Callable[[], T]) -> Callable[[], T]:
    """Work something out once a refresh, for the controls that are built after this."""
    held = [work_out()]

    def watch(_: Changed) -> None:
        held[0] = work_out()

    current().watchers.append(watch)
    return lambda: held[0]


def live(
    select: Callable[[], T], make: Callable[[T], ft.Control | None], **layout: Any
) -> ft.Container:
    """A part that is built anew when `select()` changes. It takes no room while it is None."""
    outer, holder = current(), ft.Container(**layout)
    chosen, scope, failed = select(), outer.inner(), False

    def fill() -> None:
        nonlocal scope, failed
        scope = outer.inner()
        try:
            holder.content, failed = scope.build(lambda: make(chosen)), False
        except Exception as error:
            if not failed:
                outer.owner.report(error)
            holder.content = ft.Text("This part could not be drawn.", color=ft.Colors.ERROR)
            failed = True
        holder.visible = holder.content is not None

    def watch(changed: Changed) -> None:
        nonlocal chosen
        if (fresh := select()) == chosen and not failed:
            scope.refresh(changed)
        else:
            chosen = fresh
            fill()
            keeps_its_room = holder.visible and holder.width and holder.height
            outer.owner.guard.layout_changed(None if keeps_its_room else holder)
            changed.append(holder)

    fill()
    outer.watchers.append(watch)
    return holder


def when(
    shown: Callable[[], object], make: Callable[[], ft.Control], **layout: Any
) -> ft.Container:
    return live(lambda: bool(shown()), lambda yes: make() if yes else None, **layout)


def _has_closed_up(before: Sequence[Key], after: Sequence[Key]) -> bool:
    """Say whether any key of a list has moved up into another's place."""
    places = {key: place for place, key in enumerate(before)}
    return any(places.get(key, place) > place for place, key in enumerate(after))


Holder = TypeVar("Holder", ft.Row, ft.Column, ft.ListView, ft.Stack)


def each(
    holder: Holder, keys: Callable[[], Sequence[Key]], make: Callable[[Key], ft.Control]
) -> Holder:
    """A child for each key. A child is built once and kept for as long as its key is."""
    outer = current()
    parts: dict[Key, tuple[Scope, ft.Control]] = {}

    def build(key: Key) -> tuple[Scope, ft.Control]:
        scope = outer.inner()
        return scope, scope.build(lambda: make(key))

    def watch(changed: Changed) -> None:
        nonlocal parts
        wanted = list(keys())
        for key in wanted:
            if key in parts:
                parts[key][0].refresh(changed)
        if wanted != list(parts):
            closed_up = _has_closed_up(list(parts), wanted)
            parts = {key: parts.get(key) or build(key) for key in wanted}
            holder.controls = [control for _, control in parts.values()]
            outer.owner.guard.layout_changed(holder, closed_up)
            changed.append(holder)

    watch([])
    outer.watchers.append(watch)
    return holder
