"""Controls that follow the app's state.

A screen is built once. Where it gives a function in place of a value, each refresh calls the
function, and only controls whose values changed are sent. Flet's own components would build and
compare every card again, which takes about three times as long when a tap changes them all.

`bind` keeps a control's properties up to date, `live` and `when` build a part anew, and `each`
keeps a list. Each of them adds a watcher to the `Scope` that is being built, and a refresh runs
the watchers in the order in which they were added.
"""

import inspect
from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

import flet as ft

from companion.storage.settings import Preferences
from companion.ui.reactive.guard import TapGuard, Target

T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)
C = TypeVar("C", bound=ft.BaseControl)
Holder = TypeVar("Holder", ft.Row, ft.Column, ft.ListView, ft.Stack)

Live: TypeAlias = T | Callable[[], T]  # a value, or a function that gives it afresh
Changed = list[ft.BaseControl]  # the controls that a refresh must send
Watcher = Callable[[Changed], None]  # brings something up to date, and adds what it changed
Tap = Callable[[], object]  # may return something to await


class Owner(Protocol):
    """What a control needs of the `Device` that shows it."""

    guard: TapGuard

    @property
    def preferences(self) -> Preferences: ...

    @property
    def in_play(self) -> bool: ...

    def photo_source(self, photo: str) -> str: ...

    def handler(self, tap: Callable[[Any], object]) -> Any:
        """Return a Flet event handler that runs `tap`, survives its errors and then refreshes."""

    async def tap(self, target: Target, tap: Tap) -> None: ...

    def say(self, text: str) -> None: ...

    def report(self, error: Exception) -> None: ...


class Scope:
    """The watchers of one part of a screen. They go when that part is built anew."""

    def __init__(self, owner: Owner, focusable: bool = True) -> None:
        self.owner = owner
        self.focusable = focusable  # whether its buttons may take the keyboard; not on a table
        self.watchers: list[Watcher] = []
        self._failing: set[int] = set()  # indexes into `watchers`

    def inner(self) -> "Scope":
        """Return an empty scope for a part within this one. Its creator must refresh it."""
        return Scope(self.owner, self.focusable)

    def build(self, build: Callable[[], T]) -> T:
        """Call `build`, and collect the watchers of the controls that it creates."""
        token = _building.set(self)
        try:
            return build()
        finally:
            _building.reset(token)

    def refresh(self, changed: Changed) -> None:
        """Run every watcher. A broken one does not stop the rest, and is reported once."""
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


def current_scope() -> Scope:
    """Return the scope that is being built. There is none during a tap."""
    return _building.get()


def now(value: Live[T]) -> T:
    """Return a live value as it is at present."""
    return value() if callable(value) else value


async def await_if_needed(result: object) -> None:
    """Wait for what a tap returned, if it is something to wait for."""
    if inspect.isawaitable(result):
        await result


def tap_target(
    meaning: Callable[[], object] | None = None, repeats: Live[bool] = False, fixed: bool = False
) -> Target:
    """Return the tap guard's target for a control that is being built.

    `meaning` gives whatever decides what a tap does, and the target rests when that changes.
    `Target` explains `repeats` and `fixed`.
    """
    scope = current_scope()
    target = scope.owner.guard.new_target(
        lambda: now(repeats), fixed=fixed, in_play=not scope.focusable
    )
    if meaning is None:
        return target
    last_meaning = meaning()

    def watch(_: Changed) -> None:
        nonlocal last_meaning
        new_meaning = meaning()
        if new_meaning != last_meaning:
            last_meaning = new_meaning
            scope.owner.guard.meaning_changed(target)

    scope.watchers.append(watch)
    return target


def on(tap: Tap | None, target: Target | None = None) -> Any:
    """Return a Flet event handler that puts `tap` through the tap guard, or None for no tap."""
    if not tap:
        return None
    owner = current_scope().owner
    guarded = target or tap_target()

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
    """Return a Flet event handler that gives `typed` the contents of a text field."""
    return current_scope().owner.handler(lambda event: typed(event.control.value))


def bind(control: C, **values: Live[Any]) -> C:
    """Set the control's properties, and keep those given as functions up to date."""
    for name, value in values.items():
        if not hasattr(control, name):
            raise AttributeError(f"{type(control).__name__} has no {name!r}")
        setattr(control, name, now(value))
    getters = [(name, value) for name, value in values.items() if callable(value)]
    if not getters:
        return control
    scope = current_scope()
    owner = scope.owner

    def watch(changed: Changed) -> None:
        for name, getter in getters:
            value = getter()
            if value != getattr(control, name):
                setattr(control, name, value)
                changed.append(control)
                if name == "visible":
                    owner.guard.layout_changed(control)

    scope.watchers.append(watch)
    return control


def shared(work_out: Callable[[], T]) -> Callable[[], T]:
    """Work something out once a refresh, and return a function that gives the result.

    It is up to date only for the controls that are built after this call.
    """
    result = work_out()

    def watch(_: Changed) -> None:
        nonlocal result
        result = work_out()

    current_scope().watchers.append(watch)
    return lambda: result


class _LivePart(Generic[T]):
    """What `live` remembers between refreshes."""

    def __init__(
        self, holder: ft.Container, select: Callable[[], T], build: Callable[[T], ft.Control | None]
    ) -> None:
        self._holder = holder
        self._select = select
        self._build = build
        self._outer = current_scope()
        self._selected = select()
        self._failed = False
        self._fill()

    def _fill(self) -> None:
        """Build the content anew. If that fails, say so in its place."""
        self._scope = self._outer.inner()
        try:
            self._holder.content = self._scope.build(partial(self._build, self._selected))
            self._failed = False
        except Exception as error:
            if not self._failed:
                self._outer.owner.report(error)
            self._holder.content = ft.Text("This part could not be drawn.", color=ft.Colors.ERROR)
            self._failed = True
        self._holder.visible = self._holder.content is not None

    def watch(self, changed: Changed) -> None:
        selected = self._select()
        if selected == self._selected and not self._failed:
            self._scope.refresh(changed)
            return
        self._selected = selected
        self._fill()
        holder = self._holder
        keeps_its_room = holder.visible and holder.width and holder.height
        self._outer.owner.guard.layout_changed(None if keeps_its_room else holder)
        changed.append(holder)


def live(
    select: Callable[[], T], build: Callable[[T], ft.Control | None], **layout: Any
) -> ft.Container:
    """Return a part that is built from `select()`, and built anew whenever that changes.

    It takes no room while `build` gives None. `layout` is for the container that holds it.
    """
    holder = ft.Container(**layout)
    part = _LivePart(holder, select, build)
    current_scope().watchers.append(part.watch)
    return holder


def when(
    shown: Callable[[], object], build: Callable[[], ft.Control], **layout: Any
) -> ft.Container:
    """Return a part that is there only while `shown()` is true."""

    def build_if(is_shown: bool) -> ft.Control | None:
        return build() if is_shown else None

    return live(lambda: bool(shown()), build_if, **layout)


class _Child(NamedTuple):
    """One key's control in an `each`, with the scope of its watchers."""

    scope: Scope
    control: ft.Control


def _has_closed_up(before: Sequence[Key], after: Sequence[Key]) -> bool:
    """Return whether any key of a list has moved up into another's place."""
    old_places = {key: place for place, key in enumerate(before)}
    return any(key in old_places and place < old_places[key] for place, key in enumerate(after))


def each(
    holder: Holder, keys: Callable[[], Sequence[Key]], build: Callable[[Key], ft.Control]
) -> Holder:
    """Fill `holder` with a child for each key. A child is built once, and lasts as its key does."""
    outer = current_scope()
    children: dict[Key, _Child] = {}

    def child_for(key: Key) -> _Child:
        if key in children:
            return children[key]
        scope = outer.inner()
        return _Child(scope, scope.build(partial(build, key)))

    def watch(changed: Changed) -> None:
        nonlocal children
        old_keys = list(children)
        new_keys = list(keys())
        for key in new_keys:
            if key in children:
                children[key].scope.refresh(changed)
        if new_keys == old_keys:
            return
        children = {key: child_for(key) for key in new_keys}
        holder.controls = [child.control for child in children.values()]
        outer.owner.guard.layout_changed(holder, closed_up=_has_closed_up(old_keys, new_keys))
        changed.append(holder)

    watch([])  # builds the first children
    outer.watchers.append(watch)
    return holder
