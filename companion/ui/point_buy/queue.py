"""The creeps still to come, and adding a creep or a tower by hand."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.core.ruleset import Action
from companion.core.words import count
from companion.games.point_buy import actions, arrivals
from companion.games.point_buy.editing import Kind
from companion.games.point_buy.state import LANE, Game
from companion.ui import theme
from companion.ui.live import each, when
from companion.ui.play.seat import Seat
from companion.ui.point_buy.profiles import entries, pick_profile, profile_row
from companion.ui.widgets.basics import caps, column, grow, note, pad, panel, row, text
from companion.ui.widgets.buttons import button, card_button, icon_button

_LISTED = 60


def _queue(seat: Seat[Game]) -> tuple[str, ...]:
    return seat.game.lanes[LANE].queue


def queue_rows(seat: Seat[Game], editable: bool) -> ft.Control:
    async def edit(index: int, sooner: bool) -> None:
        queue = list(_queue(seat))
        moved = queue.pop(index)
        if sooner:
            queue.insert(index - 1, moved)
        await seat.play(actions.EditQueue(queue=tuple(queue)))

    def entry(place: tuple[int, str]) -> ft.Control:
        index, breed = place[0], seat.game.roster.creeps[place[1]]
        name = f"{breed.name}, place {index + 1}"
        movable = index > 0 and _queue(seat)[index - 1] != place[1]
        buttons = [
            icon_button(
                ft.Icons.ARROW_UPWARD,
                f"Send sooner: {name}",
                partial(edit, index, True),
                enabled=movable,
            ),
            icon_button(ft.Icons.DELETE_OUTLINE, f"Take out: {name}", partial(edit, index, False)),
        ]
        content = row(grow(profile_row(breed)), *(buttons if editable else ()), gap=2)
        return panel(content, theme.CARD, pad(8, 6))

    def places() -> list[tuple[int, str, str]]:
        queue = _queue(seat)[:_LISTED]
        return [(index, key, queue[index - 1]) for index, key in enumerate(queue)]

    return column(
        each(column(gap=4), places, lambda place: entry(place[:2])),
        when(lambda: not _queue(seat), lambda: note("Nothing more is coming in this wave.")),
        when(
            lambda: len(_queue(seat)) > _LISTED,
            lambda: note(lambda: f"and {len(_queue(seat)) - _LISTED} more"),
        ),
    )


def _pick(seat: Seat[Game], title: str, kind: Kind, action: Callable[[str], Action]) -> None:
    offered = entries(seat.game.roster, [kind])
    pick_profile(seat.device, title, offered, lambda entry: seat.play(action(entry.key)))


def open_queue(seat: Seat[Game]) -> None:
    def append(key: str) -> Action:
        return actions.EditQueue(queue=(*_queue(seat), key))

    add = partial(_pick, seat, "Add to the wave", "creeps", append)
    seat.device.open(
        "Still to come, in order",
        lambda: column(
            button("Add to the wave", add, picture=ft.Icons.ADD), queue_rows(seat, True)
        ),
    )


def add_creep(seat: Seat[Game]) -> None:
    _pick(seat, "Add a creep", "creeps", lambda key: actions.AddCreep(profile=key))


def add_tower(seat: Seat[Game]) -> None:
    _pick(seat, "Add a tower, free", "towers", lambda key: actions.AddTower(profile=key))


def still_to_come(seat: Seat[Game], lines: int, **box: Any) -> ft.Control:
    def names() -> str:
        game, queue = seat.game, _queue(seat)
        if game.power is None:
            return "Not known yet"
        waiting = arrivals.held_up(game) if queue else set()
        first = [game.roster.creeps[k].name + " (waits)" * (k in waiting) for k in queue[:8]]
        rest = [count(len(queue) - 8, "other")] if queue[8:] else []
        return ", ".join((*first, *rest)) or "Nothing"

    content = column(caps("Still to come"), text(names, 14, lines=lines), gap=4)
    return card_button(content, partial(open_queue, seat), bgcolor=theme.PANEL, **box)
