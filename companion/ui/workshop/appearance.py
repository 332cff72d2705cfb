"""A profile's name, and its photo, icon and colour."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.engine.content.appearance import COLOURS, Appearance
from companion.engine.content.icon_search import find_icons
from companion.engine.content.icons import GROUPS, drawn_as
from companion.engine.content.miniatures import MiniatureProfile, references
from companion.engine.words import some
from companion.ui.device import Device
from companion.ui.reactive.live import Tap, Var, bind, each, live, shared, when
from companion.ui.widgets.buttons import button, card_button, tab_button
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.labels import badge, note
from companion.ui.widgets.layout import TOP, column, flow, grow, panel, row
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.photos import photo_row

_PAGE = 80  # icons drawn at a time

Pick = Callable[[str], object]  # takes the id of an icon, a colour or a photo


def spare_colour(usual: str, others: Iterable[Any]) -> str:
    """Return the colour that the `others` profiles use least, or `usual` if that is one such.

    The table screen tells units apart by their colour.
    """
    uses = Counter(other.colour for other in others)
    return min((usual, *COLOURS), key=lambda colour: uses[colour])


def _swatch(
    label: str, preview: Callable[[], Appearance], pick: Tap, is_chosen: Callable[[], bool]
) -> ft.Control:
    """Return a button that shows how the portrait would look with one icon or colour."""
    picture = live(preview, lambda appearance: badge(appearance, 44))
    return bind(card_button(picture, pick, is_chosen, padding=2), label=label)


def _spoken(key: str) -> str:
    """Return the id of an icon or colour as a screen reader should say it."""
    return key.replace("-", " ").capitalize()


def _colour_swatches(appearance: Callable[[], Appearance], pick: Pick) -> ft.Control:
    def swatch(colour: str) -> ft.Control:
        return _swatch(
            f"{_spoken(colour)} colour",
            lambda: appearance()._replace(colour=colour, photo=""),
            partial(pick, colour),
            lambda: appearance().colour == colour,
        )

    return flow(*map(swatch, COLOURS), gap=2)


def _done_button(device: Device) -> ft.Control:
    return button("Done", device.close, "solid", height=56)


class _IconBrowser:
    """The icons to pick from, by group or by a search, a page at a time."""

    def __init__(self, device: Device, appearance: Callable[[], Appearance], pick: Pick) -> None:
        self._device = device
        self._appearance = appearance
        self._pick = pick
        self._query = Var("")
        self._group = GROUPS[drawn_as(appearance().icon)]
        self._showing = _PAGE
        self._by_group: dict[str, list[str]] = {}
        for icon, group in GROUPS.items():
            self._by_group.setdefault(group, []).append(icon)
        self._matches = shared(self._find_matches)

    def _find_matches(self) -> Sequence[str]:
        return find_icons(self._query()) if self._query() else self._by_group[self._group]

    def _search(self, typed: str) -> None:
        self._query.set(typed.strip())
        self._showing = _PAGE

    def _turn_to(self, group: str) -> None:
        self._group = group
        self._showing = _PAGE

    def _show_more(self) -> None:
        self._showing += _PAGE

    def _icon_swatch(self, icon: str) -> ft.Control:
        return _swatch(
            f"{_spoken(icon)} icon",
            lambda: self._appearance()._replace(icon=icon, photo=""),
            partial(self._pick, icon),
            lambda: drawn_as(self._appearance().icon) == icon,
        )

    def _group_tab(self, group: str) -> ft.Control:
        return tab_button(group, lambda: self._group == group, partial(self._turn_to, group))

    def _group_tabs(self) -> ft.Control:
        tabs = [self._group_tab(group) for group in self._by_group]
        if self._device.layout != "phone":  # a mouse cannot drag a row sideways
            return flow(*tabs, gap=4)
        return row(*tabs, gap=4, scroll=ft.ScrollMode.AUTO)

    def draw(self) -> ft.Control:
        field = text_field("Search icons", self._query, self._search)
        field.prefix_icon = ft.Icons.SEARCH
        return column(
            row(grow(field), _done_button(self._device), vertical_alignment=TOP),
            when(lambda: not self._query(), self._group_tabs),
            each(flow(gap=2), lambda: self._matches()[: self._showing], self._icon_swatch),
            when(
                lambda: not self._matches(),
                lambda: note("No icon matches. Try a plainer word, in English."),
            ),
            when(
                lambda: len(self._matches()) > self._showing,
                lambda: button("Show more icons", self._show_more),
            ),
            gap=10,
        )


def _picker(
    device: Device,
    appearance: Callable[[], Appearance],
    pick_icon: Pick,
    pick_colour: Pick | None,
    pick_photo: Pick | None,
) -> ft.Control:
    icons = _IconBrowser(device, appearance, pick_icon)

    def has_photo() -> bool:
        return bool(device.photo_source(appearance().photo))

    return column(
        photo_row(device, appearance, pick_photo) if pick_photo else None,
        _colour_swatches(appearance, pick_colour) if pick_colour else None,
        # Under a photo, a tap on an icon would show no change.
        when(lambda: not has_photo(), icons.draw),
        # On a short screen, this goes below the offer to undo.
        pinned(when(has_photo, partial(_done_button, device)), needs=640),
        gap=10,
    )


def portrait_button(
    device: Device,
    name: str,
    appearance: Callable[[], Appearance],
    pick_icon: Pick,
    pick_colour: Pick | None = None,
    pick_photo: Pick | None = None,
) -> ft.Control:
    """Show a portrait that opens the picker of icons.

    The picker offers colours too if `pick_colour` is given, and photos if `pick_photo` is.
    """
    picker = partial(_picker, device, appearance, pick_icon, pick_colour, pick_photo)
    open_picker = partial(device.open, name, picker, width=640)
    portrait = live(appearance, lambda look: badge(look, 48))
    return bind(card_button(portrait, open_picker, padding=2), label=name)


def identity(
    device: Device,
    profile: Callable[[], Any],
    change: Callable[..., object],
    name: str,
    rename: Callable[[str], object],
) -> ft.Control:
    """Show a profile's portrait and name. `change` takes `icon=`, `colour=` or `photo=`."""
    portrait = portrait_button(
        device,
        "Photo, icon and colour",
        lambda: profile().appearance,
        lambda icon: change(icon=icon),
        lambda colour: change(colour=colour),
        lambda photo: change(photo=photo),
    )
    field = grow(text_field("Name", name, rename))
    portrait_and_name = row(portrait, field, gap=12, vertical_alignment=TOP)
    return panel(column(portrait_and_name, _shared_with(device, profile())), pad=16)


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
