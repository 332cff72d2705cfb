"""Named markers: on a card, in a unit's details, and making a new one."""

from functools import partial
from typing import Any

import flet as ft

from companion.defence.markers import SetMarker
from companion.defence.play import DefenceState
from companion.engine import limits
from companion.engine.model import clean_name
from companion.engine.rules.statuses import Status
from companion.engine.words import fold
from companion.ui.drafts import KeptDialog
from companion.ui.reactive.live import Var, each
from companion.ui.table.seat import Seat
from companion.ui.table.unit_card import Tag
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.forms import labelled, stepper, text_field
from companion.ui.widgets.labels import caps, note
from companion.ui.widgets.layout import column, flow, row
from companion.ui.widgets.overlays import pinned

_REMEMBERED = 6
_PICTURE = ft.Icons.PUSH_PIN


def marker_tags(game: DefenceState[Any], key: str) -> list[Tag]:
    return [
        Tag(
            str(marker), marker.name[:5] + f" {marker.turns}" * bool(marker.turns), "gold", _PICTURE
        )
        for marker in game.markers.get(key, ())
    ]


def marker_words(game: DefenceState[Any], key: str) -> str:
    """To follow a structure's state."""
    return "".join(f" · {marker}" for marker in game.markers.get(key, ()))


def _turns(number: int) -> str:
    return str(number or "None")


async def _place(seat: Seat[Any], key: str, marker: Status) -> None:
    await seat.play(SetMarker(on=key, name=marker.name, turns=marker.turns))
    others = (m for m in seat.device.preferences.markers if fold(m.name) != fold(marker.name))
    latest = [one.model_dump(include={"name", "turns"}) for one in (marker, *others)[:_REMEMBERED]]
    await seat.device.data_folder.settings.change("markers", latest)


def _open_new(seat: Seat[Any], key: str) -> None:
    device, name, turns = seat.device, Var(""), Var(0)
    kept = KeptDialog(device, "marker", name=name, turns=turns)

    async def place() -> None:
        await _place(seat, key, Status(name=clean_name(name()), turns=turns()))
        kept.finish()
        device.close()

    def make() -> ft.Control:
        field = text_field("Name of the marker", name(), name.set)
        countdown = stepper(
            device, "countdown", turns, turns.set, 0, limits.MARKER_TURNS, 1, _turns
        )
        return column(
            kept.notice(),
            ft.Container(field, padding=ft.Padding.only(top=8)),
            labelled("Countdown", countdown, "Turns, counting this one"),
            note("A house rule: the app shows it and counts it down, and you apply it."),
            pinned(button("Place the marker", place, "solid"), needs=640),
        )

    device.open("New marker", make, 420)


def marker_editor(seat: Seat[Any], key: str) -> ft.Control:
    """A player's own device only lists them."""
    device = seat.device

    def held() -> dict[str, Status]:
        return {marker.name: marker for marker in seat.game.markers.get(key, ())}

    if seat.player:
        return note(lambda: "\n".join(map(str, held().values())), visible=lambda: bool(held()))

    def placed(name: str) -> ft.Control:
        def set_to(turns: int | None) -> object:
            return seat.play(SetMarker(on=key, name=name, turns=turns))

        def left() -> int:
            return held()[name].turns if name in held() else 0

        turns = stepper(device, f"turns of {name}", left, set_to, 0, limits.MARKER_TURNS, 1, _turns)
        off = icon_button(ft.Icons.DELETE_OUTLINE, f"Take off {name}", partial(set_to, None))
        return labelled(name, row(turns, off, gap=0, tight=True))

    def unused() -> list[Status]:
        names = set(map(fold, held()))
        return [marker for marker in device.preferences.markers if fold(marker.name) not in names]

    def offer(marker: Status) -> ft.Control:
        short = str(marker.replace(name=marker.name[:18]))
        tap = partial(_place, seat, key, marker)
        return button(short, tap, picture=_PICTURE, name=f"Mark: {marker}", size=14)

    return column(
        caps("House markers"),
        each(column(gap=4), lambda: list(held()), placed),
        each(flow(gap=6), unused, offer),
        flow(button("New marker", partial(_open_new, seat, key), picture=ft.Icons.ADD, size=14)),
        gap=6,
    )
