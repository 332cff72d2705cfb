"""A profile's name, and its photo, icon and colour."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import flet as ft

from companion.engine.content.appearance import COLOURS, Appearance
from companion.engine.content.icon_search import find_icons
from companion.engine.content.icons import GROUPS, drawn_as
from companion.engine.content.miniatures import MiniatureProfile, references
from companion.engine.words import some
from companion.ui.device import Device
from companion.ui.reactive.live import Var, bind, each, live, shared, when
from companion.ui.widgets.buttons import button, card_button, tab_button
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.labels import badge, note
from companion.ui.widgets.layout import TOP, column, flow, grow, panel, row
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.photos import photo_row

_PAGE = 80  # icons drawn at a time


def spare_colour(usual: str, others: Iterable[Any]) -> str:
    """The colour that `others` use least, since the table shows units by their colour."""
    used = Counter(other.colour for other in others)
    return min((usual, *COLOURS), key=used.__getitem__)


def _picker(
    device: Device,
    appearance: Callable[[], Appearance],
    pick_icon: Callable[[str], object],
    pick_colour: Callable[[str], object] | None,
    pick_photo: Callable[[str], object] | None,
) -> ft.Control:
    query, group, showing = Var(""), Var(GROUPS[drawn_as(appearance().icon)]), Var(_PAGE)
    in_group = {name: [i for i in GROUPS if GROUPS[i] == name] for name in GROUPS.values()}
    found = shared(lambda: find_icons(query()) if query() else in_group[group()])

    def search(typed: str) -> None:
        query.set(typed.strip())
        showing.set(_PAGE)

    def turn_to(name: str) -> None:
        group.set(name)
        showing.set(_PAGE)

    def swatch(field: str, value: str, pick: Callable[[str], object]) -> ft.Control:
        def chosen() -> bool:
            return value in (appearance().colour, drawn_as(appearance().icon))

        changes = {field: value, "photo": ""}
        shown = live(lambda: appearance()._replace(**changes), lambda now: badge(now, 44))
        label = f"{value.replace('-', ' ').capitalize()} {field}"
        return bind(card_button(shown, partial(pick, value), chosen, padding=2), label=label)

    def groups() -> ft.Control:
        def tab(name: str) -> ft.Control:
            return tab_button(name, lambda: group() == name, partial(turn_to, name))

        if device.layout != "phone":  # a mouse cannot drag a row sideways
            return flow(*map(tab, in_group), gap=4)
        return row(*map(tab, in_group), gap=4, scroll=ft.ScrollMode.AUTO)

    def has_photo() -> bool:
        return bool(device.photo_source(appearance().photo))

    def done() -> ft.Control:
        return button("Done", device.close, "solid", height=56)

    def icons() -> ft.Control:
        field = text_field("Search icons", query, search)
        field.prefix_icon = ft.Icons.SEARCH
        return column(
            row(grow(field), done(), vertical_alignment=TOP),
            when(lambda: not query(), groups),
            each(flow(gap=2), lambda: found()[: showing()], lambda i: swatch("icon", i, pick_icon)),
            when(
                lambda: not found(),
                lambda: note("No icon matches. Try a plainer word, in English."),
            ),
            when(
                lambda: len(found()) > showing(),
                lambda: button("Show more icons", lambda: showing.set(showing() + _PAGE)),
            ),
            gap=10,
        )

    return column(
        photo_row(device, appearance, pick_photo) if pick_photo else None,
        pick_colour and flow(*(swatch("colour", c, pick_colour) for c in COLOURS), gap=2),
        # Under a photo, a tap on an icon would show no change.
        when(lambda: not has_photo(), icons),
        pinned(when(has_photo, done), 640),  # on a short screen, below the offer to undo
        gap=10,
    )


def portrait_button(
    device: Device,
    name: str,
    appearance: Callable[[], Appearance],
    pick_icon: Callable[[str], object],
    pick_colour: Callable[[str], object] | None = None,
    pick_photo: Callable[[str], object] | None = None,
) -> ft.Control:
    """Shows a portrait, and opens the picker."""
    picker = partial(_picker, device, appearance, pick_icon, pick_colour, pick_photo)
    shown = live(appearance, lambda now: badge(now, 48))
    return bind(card_button(shown, partial(device.open, name, picker, 640), padding=2), label=name)


def identity(
    device: Device,
    profile: Callable[[], Any],
    change: Callable[..., object],
    name: str,
    rename: Callable[[str], object],
) -> ft.Control:
    """`change` takes `icon=`, `colour=` or `photo=`."""
    looks = portrait_button(
        device,
        "Photo, icon and colour",
        lambda: profile().appearance,
        lambda icon: change(icon=icon),
        lambda colour: change(colour=colour),
        lambda photo: change(photo=photo),
    )
    field = grow(text_field("Name", name, rename))
    both = row(looks, field, gap=12, vertical_alignment=TOP)
    return panel(column(both, _shared_with(device, profile())), pad=16)


def _shared_with(device: Device, profile: object) -> ft.Control | None:
    """Name the collections that a change to this profile's miniature shows in, if several."""
    if not isinstance(profile, MiniatureProfile) or not profile.miniature:
        return None
    names = [
        pack.name
        for pack in device.data_folder.library.packs.values()
        if any(reference.miniature == profile.miniature for reference in references(pack))
    ]
    if len(names) < 2:
        return None
    return note(f"A new name, count or portrait shows in {some(names, 5)}.", 14)
