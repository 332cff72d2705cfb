"""Named markers: on a card, in a unit's details, and making a new one.

A marker is a status that the players make up. The app shows it and counts it down, but gives it no
effect. Throughout this module, `key` is the id of the unit that it is on.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.defence.markers import SetMarker
from companion.defence.play import DefenceState
from companion.engine import limits
from companion.engine.model import clean_name
from companion.engine.rules.statuses import Status
from companion.engine.words import fold
from companion.ui.device import Device
from companion.ui.drafts import DialogDraftKeeper
from companion.ui.reactive.live import Var, each
from companion.ui.table.seat import Seat
from companion.ui.table.tags import Tag
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.forms import labelled, stepper, text_field
from companion.ui.widgets.labels import caps, note
from companion.ui.widgets.layout import column, flow, row
from companion.ui.widgets.overlays import pinned

_REMEMBERED = 6  # how many of the latest markers are offered again
_PICTURE = ft.Icons.PUSH_PIN


def marker_tags(game: DefenceState[Any], key: str) -> list[Tag]:
    """Return a tag for each marker on the unit with this id."""
    tags = []
    for marker in game.markers.get(key, ()):
        short = f"{marker.name[:5]} {marker.turns}" if marker.turns else marker.name[:5]
        tags.append(Tag(str(marker), short=short, tone="gold", picture=_PICTURE))
    return tags


def marker_words(game: DefenceState[Any], key: str) -> str:
    """Return a structure's markers as text to follow its state, or "" if it has none."""
    return "".join(f" · {marker}" for marker in game.markers.get(key, ()))


def _countdown(
    device: Device, name: str, turns: Callable[[], int], change: Callable[[int], object]
) -> ft.Control:
    """Return the stepper for a marker's turns. At 0 it has no countdown, and stays."""
    return stepper(
        device,
        name,
        turns,
        change,
        most=limits.MARKER_TURNS,
        shown=lambda number: str(number) if number else "None",
    )


async def _place(seat: Seat[Any], key: str, marker: Status) -> None:
    """Put a marker on a unit, and remember it first among those to offer again."""
    await seat.play(SetMarker(on=key, name=marker.name, turns=marker.turns))
    remembered = seat.device.preferences.markers
    others = [other for other in remembered if fold(other.name) != fold(marker.name)]
    latest = [marker, *others][:_REMEMBERED]
    stored = [recent.model_dump(include={"name", "turns"}) for recent in latest]
    await seat.device.data_folder.settings.change("markers", stored)


def _open_new(seat: Seat[Any], key: str) -> None:
    """Ask for a new marker's name and countdown, and put it on a unit."""
    device = seat.device
    name = Var("")
    turns = Var(0)
    draft = DialogDraftKeeper(device, "marker", name=name, turns=turns)

    async def place() -> None:
        await _place(seat, key, Status(name=clean_name(name()), turns=turns()))
        draft.finish()
        device.close()

    def form() -> ft.Control:
        field = text_field("Name of the marker", name(), name.set)
        countdown = _countdown(device, "countdown", turns, turns.set)
        return column(
            draft.notice(),
            ft.Container(field, padding=ft.Padding.only(top=8)),
            labelled("Countdown", countdown, "Turns, counting this one"),
            note("A house rule: the app shows it and counts it down, and you apply it."),
            pinned(button("Place the marker", place, "solid"), needs=640),
        )

    device.open("New marker", form, width=420)


def _markers_on(seat: Seat[Any], key: str) -> dict[str, Status]:
    """Return a unit's markers by name."""
    return {marker.name: marker for marker in seat.game.markers.get(key, ())}


def _placed_row(seat: Seat[Any], key: str, name: str) -> ft.Control:
    """Show a marker that is on a unit, with its countdown and a button to take it off."""

    def set_turns(turns: int | None) -> object:
        """Set the countdown, or with None take the marker off."""
        return seat.play(SetMarker(on=key, name=name, turns=turns))

    def turns_left() -> int:
        marker = _markers_on(seat, key).get(name)
        return marker.turns if marker else 0

    countdown = _countdown(seat.device, f"turns of {name}", turns_left, set_turns)
    take_off = icon_button(ft.Icons.DELETE_OUTLINE, f"Take off {name}", partial(set_turns, None))
    return labelled(name, row(countdown, take_off, gap=0, tight=True))


def _offer_button(seat: Seat[Any], key: str, marker: Status) -> ft.Control:
    """Return the button that puts a recently used marker on a unit."""
    label = str(marker.replace(name=marker.name[:18]))
    place = partial(_place, seat, key, marker)
    return button(label, place, picture=_PICTURE, name=f"Mark: {marker}", size=14)


def marker_editor(seat: Seat[Any], key: str) -> ft.Control:
    """Show the markers on the unit with this id, to edit. A player's own device only lists them."""
    placed = partial(_markers_on, seat, key)
    if seat.player:
        return note(lambda: "\n".join(map(str, placed().values())), visible=lambda: bool(placed()))

    def not_yet_placed() -> list[Status]:
        names = {fold(name) for name in placed()}
        remembered = seat.device.preferences.markers
        return [marker for marker in remembered if fold(marker.name) not in names]

    return column(
        caps("House markers"),
        each(column(gap=4), lambda: list(placed()), partial(_placed_row, seat, key)),
        each(flow(gap=6), not_yet_placed, partial(_offer_button, seat, key)),
        flow(button("New marker", partial(_open_new, seat, key), picture=ft.Icons.ADD, size=14)),
        gap=6,
    )
