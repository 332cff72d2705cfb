"""Everything that can be tapped. Each has a name, and is at least 48 px each way."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, bind, current, now, on, tap_target
from companion.ui.theme import LOOKS, TARGET, Tone
from companion.ui.widgets.labels import icon, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, pad, row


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
    """Makes a box a button, named by the text in it.

    With `announce_rest`, a screen reader or a script finds it disabled while it takes no tap.
    """
    if callable(selected := semantics.get("selected")):
        meaning = meaning or selected
    guard, target = current().owner.guard, tap_target(meaning, repeats, fixed)
    box.on_click, box.on_long_press, box.ink = (
        on(tap, target),
        on(hold, target),
        current().focusable,
    )
    box.data = target
    if announce_rest:
        off = semantics.get("disabled", False)
        semantics["disabled"] = lambda: now(off) or bool(guard.resting(target))
    return bind(ft.Semantics(content=box, button=True, container=True), **semantics)


def _derived(source: Live[Any], work_out: Any) -> Live[Any]:
    return (lambda: work_out(source())) if callable(source) else work_out(source)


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
    """With an empty label it shows only its picture, and needs a `name`."""

    def look() -> theme.Look:
        if now(enabled):
            return LOOKS[now(tone)]
        # An outline would make a bare button stand out just when it cannot be used.
        return theme.Look(theme.CLEAR, theme.LINE) if now(tone) == "bare" else LOOKS["off"]

    looks: Live[theme.Look] = look if callable(tone) or callable(enabled) else look()
    ink = _derived(looks, lambda look: look.ink)
    sized = bool(width or expand)
    parts: list[ft.Control] = []
    if picture is not None:
        parts.append(icon(picture, min(20, now(size) * 1.4) if label else 24, ink))
    if label:
        words = text(label, size, ink, bold=tone == "solid", lines=2, centred=True)
        parts.append(bind(words, semantics_label=name, expand=sized or None, expand_loose=sized))
    else:
        semantics["label"] = name
    box = ft.Container(
        parts[0]
        if not label
        else row(*parts, gap=6 if now(size) >= 13 else 2, alignment=MIDDLE, tight=not sized),
        width=width or (None if label or expand else TARGET),
        height=height,
        padding=pad(inset if sized else 16) if label else None,
        border_radius=radius,
        alignment=None if label else CENTRE,
    )
    bind(
        box,
        bgcolor=_derived(looks, lambda look: look.fill),
        border=_derived(looks, lambda look: theme.edge(look.edge)),
    )
    semantics.setdefault("disabled", _derived(enabled, lambda yes: not yes))
    spoken, chosen = name or label, semantics.get("selected")
    if callable(spoken) and not semantics.get("repeats"):
        semantics.setdefault("meaning", lambda: (spoken(), now(chosen)))
    return tappable(box, tap, expand=expand or None, **semantics)


def icon_button(
    picture: Live[theme.Picture], name: Live[str], tap: Tap, tone: Live[Tone] = "bare", **more: Any
) -> ft.Semantics:
    return button("", tap, tone, picture=picture, name=name, **more)


def toggle(label: Live[str], chosen: Live[bool], tap: Tap, **more: Any) -> ft.Semantics:
    """Shows a tick as well as a colour while it is chosen."""
    return button(
        label,
        tap,
        lambda: "gold" if now(chosen) else "outline",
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
    return button(
        label, tap, lambda: "gold" if chosen() else tone, selected=chosen, size=size, **more
    )


def tab_row(
    tabs: Mapping[str, str],
    chosen: Callable[[], str],
    turn_to: Callable[[str], object],
    size: float = 14,
) -> ft.Control:
    """`tabs` gives labels by key."""

    def tab(key: str) -> ft.Control:
        tap = partial(turn_to, key)
        return tab_button(tabs[key], lambda: chosen() == key, tap, "plain", size, expand=True)

    return row(*map(tab, tabs), gap=4)


def primary(label: Live[str], tap: Tap, **more: Any) -> ft.Semantics:
    """The one button that moves things on."""
    more = {"size": 18, "height": 56, "radius": 28, "fixed": True, "announce_rest": True, **more}
    return button(label, tap, "solid", identifier="primary", **more)


def card_button(
    content: ft.Control,
    tap: Tap,
    chosen: Live[bool] = False,
    *,
    hold: Tap | None = None,
    identifier: str | None = None,
    **box: Any,
) -> ft.Semantics:
    box = {"padding": 10, "bgcolor": theme.CARD, **box}
    semantics = {
        key: box.pop(key) for key in ("expand", "meaning", "repeats", "fixed") if key in box
    }
    border = _derived(chosen, lambda yes: theme.edge(theme.GOLD if yes else theme.CLEAR, 2))
    card = bind(ft.Container(content, border_radius=12), border=border, **box)
    selected = _derived(chosen, lambda yes: yes or None)
    return tappable(card, tap, hold=hold, selected=selected, identifier=identifier, **semantics)
