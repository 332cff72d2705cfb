"""Everything that can be tapped. Each has a name, and is at least 48 px each way.

The buttons here are built on `button`, and that on `tappable`. Each passes on the keywords that it
does not know, so any of them takes `tappable`'s, and the properties of `ft.Semantics`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind, current_scope, now, on, tap_target
from companion.ui.theme import LOOKS, TARGET, Tone
from companion.ui.widgets.labels import icon, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, pad, row

Source = TypeVar("Source")

_HELD = "Holding that does nothing. Tap it to use it."


def tappable(
    box: ft.Container,
    tap: Tap,
    *,
    hold: Tap | None = None,
    meaning: Callable[[], object] | None = None,
    repeats: Live[bool] = False,
    fixed: bool = False,
    announce_rest: bool = False,
    **semantics: Live[Any],
) -> ft.Semantics:
    """Make a box into a button, which is named by the text in it.

    `hold` is for a long press, which in play never counts as a tap. `meaning`, `repeats` and
    `fixed` are for the tap guard: see `tap_target`. With `announce_rest`, a screen reader or a
    script finds the button disabled while it takes no tap.
    """
    selected = semantics.get("selected")
    if meaning is None and callable(selected):
        meaning = selected  # a tap on a selected thing does something else
    scope = current_scope()
    guard = scope.owner.guard
    target = tap_target(meaning, repeats, fixed)
    if hold is None and scope.owner.in_play:
        # With no handler of its own, a long press would be a tap once the finger lifts.
        hold = partial(scope.owner.say, _HELD)
    box.on_click = on(tap, target)
    box.on_long_press = on(hold, target)
    box.ink = scope.focusable  # in Flet, only a box with ink can take the keyboard
    box.data = target  # so that a key press can go through the same guard
    if announce_rest:
        disabled = semantics.get("disabled", False)
        semantics["disabled"] = lambda: now(disabled) or guard.resting(target) is not None
    return bind(ft.Semantics(content=box, button=True, container=True), **semantics)


def _derived(source: Live[Source], work_out: Callable[[Source], Any]) -> Live[Any]:
    """Return `work_out` of a value. It is live only if the value is, so as to save a watcher."""
    if callable(source):
        return lambda: work_out(source())
    return work_out(source)


def _look(tone: Live[Tone], enabled: Live[bool]) -> Live[theme.Look]:
    """Return a button's colours, which are live only if they can change."""

    def look() -> theme.Look:
        if now(enabled):
            return LOOKS[now(tone)]
        if now(tone) == "bare":
            # An outline would make a bare button stand out just when it cannot be used.
            return theme.Look(theme.CLEAR, theme.LINE)
        return LOOKS["off"]

    if callable(tone) or callable(enabled):
        return look
    return look()


def button(
    label: Live[str],
    tap: Tap,
    tone: Live[Tone] = "outline",
    *,
    picture: Live[theme.Picture] | None = None,
    name: Live[str] | None = None,
    enabled: Live[bool] = True,
    size: Live[float] = 15,
    width: float | None = None,
    height: float = TARGET,
    radius: float = 12,
    expand: bool = False,
    inset: float = 5,
    **semantics: Any,
) -> ft.Semantics:
    """Return a button with a label, a picture or both.

    `name` is what a screen reader says in place of the label. A button whose label is empty needs
    one. `size` is the label's. `inset` is the room beside it, where `width` or `expand` sets the
    button's width. Otherwise the button is as wide as its label.
    """
    look = _look(tone, enabled)
    ink = _derived(look, lambda look: look.ink)
    box = ft.Container(width=width, height=height, border_radius=radius)
    if label:
        width_is_set = bool(width or expand)
        symbol = None
        if picture is not None:
            symbol = icon(picture, min(20, now(size) * 1.4), ink)
        caption = text(label, size, ink, bold=tone == "solid", lines=2, centred=True)
        bind(caption, semantics_label=name, expand=width_is_set or None, expand_loose=width_is_set)
        gap = 6 if now(size) >= 13 else 2
        box.content = row(symbol, caption, gap=gap, alignment=MIDDLE, tight=not width_is_set)
        box.padding = pad(inset if width_is_set else 16)
    else:
        if picture is None:
            raise ValueError("A button needs a label or a picture.")
        box.content = icon(picture, 24, ink)
        box.alignment = CENTRE
        if not (width or expand):
            box.width = TARGET
        semantics["label"] = name
    bind(
        box,
        bgcolor=_derived(look, lambda look: look.fill),
        border=_derived(look, lambda look: theme.edge(look.edge)),
    )

    semantics.setdefault("disabled", _derived(enabled, lambda is_enabled: not is_enabled))
    spoken = name or label
    if callable(spoken) and not semantics.get("repeats"):
        # A button that says something else does something else.
        selected = semantics.get("selected")
        semantics.setdefault("meaning", lambda: (spoken(), now(selected)))
    return tappable(box, tap, expand=expand or None, **semantics)


def icon_button(
    picture: Live[theme.Picture], name: Live[str], tap: Tap, tone: Live[Tone] = "bare", **more: Any
) -> ft.Semantics:
    """Return a button that shows only a picture. `name` is for a screen reader."""
    return button("", tap, tone, picture=picture, name=name, **more)


def toggle(label: Live[str], chosen: Live[bool], tap: Tap, **more: Any) -> ft.Semantics:
    """Return a button that shows a tick, as well as a colour, while it is chosen."""
    return button(
        label,
        tap,
        tone=lambda: "gold" if now(chosen) else "outline",
        picture=lambda: ft.Icons.CHECK_CIRCLE if now(chosen) else ft.Icons.RADIO_BUTTON_UNCHECKED,
        selected=chosen,
        **more,
    )


def tab_button(
    label: str,
    chosen: Callable[[], bool],
    tap: Tap,
    tone: Tone = "outline",
    size: float = 14,
    **more: Any,
) -> ft.Semantics:
    """Return a button that is gold while it is chosen, and otherwise has `tone`."""
    return button(
        label, tap, lambda: "gold" if chosen() else tone, selected=chosen, size=size, **more
    )


def tab_row(
    tabs: Mapping[str, str],
    chosen: Callable[[], str],
    turn_to: Callable[[str], object],
    size: float = 14,
) -> ft.Control:
    """Return a row of tabs of equal width. `tabs` gives their labels by key."""

    def tab(key: str) -> ft.Control:
        tap = partial(turn_to, key)
        return tab_button(tabs[key], lambda: chosen() == key, tap, "plain", size, expand=True)

    return row(*map(tab, tabs), gap=4)


def primary(label: Live[str], tap: Tap, **more: Any) -> ft.Semantics:
    """Return the gold button, which is the one on a screen that moves things on."""
    usual = {"size": 18, "height": 56, "radius": 28, "fixed": True, "announce_rest": True}
    options: dict[str, Any] = usual | more
    return button(label, tap, "solid", identifier="primary", **options)


def card_button(
    content: ft.Control,
    tap: Tap,
    chosen: Live[bool] = False,
    *,
    hold: Tap | None = None,
    identifier: str | None = None,
    expand: bool | int | None = None,
    meaning: Callable[[], object] | None = None,
    repeats: Live[bool] = False,
    fixed: bool = False,
    **box: Any,
) -> ft.Semantics:
    """Return a card that can be tapped, with a gold border while it is chosen.

    `box` holds properties of the card's container, which may be live.
    """
    box = {"padding": 10, "bgcolor": theme.CARD, **box}
    border = _derived(chosen, _card_border)
    card = bind(ft.Container(content, border_radius=12), border=border, **box)
    return tappable(
        card,
        tap,
        hold=hold,
        meaning=meaning,
        repeats=repeats,
        fixed=fixed,
        # With False, a screen reader would call every other card "not selected".
        selected=_derived(chosen, lambda is_chosen: True if is_chosen else None),
        identifier=identifier,
        expand=expand,
    )


def _card_border(is_chosen: bool) -> ft.Border:
    return theme.edge(theme.GOLD if is_chosen else theme.CLEAR, width=2)
