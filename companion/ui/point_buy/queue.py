"""The creeps still to come, and adding a creep or a tower by hand."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.core.words import count
from companion.games.point_buy import actions, arrivals
from companion.games.point_buy.profiles import CreepProfile, TowerProfile
from companion.games.point_buy.state import LANE, Game
from companion.ui import theme
from companion.ui.live import each, when
from companion.ui.play.seat import Seat
from companion.ui.point_buy.wording import creep_line, weapon_lines
from companion.ui.widgets.basics import badge, caps, column, grow, note, pad, panel, row, text
from companion.ui.widgets.buttons import button, card_button, icon_button

_LISTED = 60


def _queue(seat: Seat[Game]) -> tuple[str, ...]:
    return seat.game.lanes[LANE].queue


def profile_row(profile: CreepProfile | TowerProfile) -> ft.Control:
    if isinstance(profile, CreepProfile):
        about = f"Worth {profile.value}: {creep_line(profile)}"
    else:
        about = "; ".join(weapon_lines(profile)) or "No weapon"
    words = column(text(profile.name, bold=True, lines=2), note(about, 12.5), gap=0)
    return row(badge(profile.icon, profile.colour, 32), grow(words), gap=10)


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


def _pick_profile(
    seat: Seat[Game],
    title: str,
    profiles: Mapping[str, CreepProfile | TowerProfile],
    pick: Callable[[str], object],
) -> None:
    def choose(key: str) -> object:
        seat.device.close()
        return pick(key)

    def make() -> ft.Control:
        keys = sorted(profiles, key=lambda key: profiles[key].name)
        return column(
            *(card_button(profile_row(profiles[k]), partial(choose, k)) for k in keys), gap=4
        )

    seat.device.open(title, make)


def open_queue(seat: Seat[Game]) -> None:
    def append(key: str) -> object:
        return seat.play(actions.EditQueue(queue=(*_queue(seat), key)))

    add = partial(_pick_profile, seat, "Add to the wave", seat.game.roster.creeps, append)
    seat.device.open(
        "Still to come, in order",
        lambda: column(
            button("Add to the wave", add, picture=ft.Icons.ADD), queue_rows(seat, True)
        ),
    )


def add_creep(seat: Seat[Game]) -> None:
    creeps = seat.game.roster.creeps
    _pick_profile(seat, "Add a creep", creeps, lambda key: seat.play(actions.AddCreep(profile=key)))


def add_tower(seat: Seat[Game]) -> None:
    def add(key: str) -> object:
        return seat.play(actions.AddTower(profile=key))

    _pick_profile(seat, "Add a tower, free", seat.game.roster.towers, add)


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
