"""The creeps still to come, and adding a creep or a tower by hand."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.core.ruleset import Action
from companion.core.words import count, tallied
from companion.games.point_buy import actions, arrivals
from companion.games.point_buy.editing import Kind
from companion.ui import theme
from companion.ui.live import each, when
from companion.ui.play.defence import Coming
from companion.ui.point_buy.profiles import entries, pick_profile, profile_row
from companion.ui.point_buy.viewpoint import Viewpoint
from companion.ui.widgets.basics import column, grow, note, pad, panel, row
from companion.ui.widgets.buttons import button, icon_button

_LISTED = 60


def _edited(view: Viewpoint, *queue: str) -> Action:
    return actions.EditQueue(queue=queue, lane=view.player.lane)


def queue_rows(view: Viewpoint, editable: bool) -> ft.Control:
    async def edit(index: int, sooner: bool) -> None:
        queue = list(view.lane.queue)
        moved = queue.pop(index)
        if sooner:
            queue.insert(index - 1, moved)
        await view.seat.play(_edited(view, *queue))

    def entry(place: tuple[int, str]) -> ft.Control:
        index, breed = place[0], view.seat.game.roster.creeps[place[1]]
        name = f"{breed.name}, place {index + 1}"
        movable = index > 0 and view.lane.queue[index - 1] != place[1]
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
        queue = view.lane.queue[:_LISTED]
        return [(index, key, queue[index - 1]) for index, key in enumerate(queue)]

    def sent() -> str:
        breeds = view.seat.game.roster.creeps
        return f"Then, bought by rivals: {tallied(breeds[key].name for key in view.lane.sent)}"

    return column(
        each(column(gap=4), places, lambda place: entry(place[:2])),
        when(lambda: view.lane.sent, lambda: note(sent)),
        when(lambda: not view.lane.coming, lambda: note("Nothing more is coming in this wave.")),
        when(
            lambda: len(view.lane.queue) > _LISTED,
            lambda: note(lambda: f"and {len(view.lane.queue) - _LISTED} more"),
        ),
    )


def _pick(view: Viewpoint, title: str, kind: Kind, action: Callable[[str], Action]) -> None:
    offered = entries(view.seat.game.roster, [kind])
    pick_profile(view.seat.device, title, offered, lambda entry: view.seat.play(action(entry.key)))


def open_queue(view: Viewpoint) -> None:
    def append(key: str) -> Action:
        return _edited(view, *view.lane.queue, key)

    add = partial(_pick, view, "Add to the wave", "creeps", append)

    def make() -> ft.Control:
        more = button("Add to the wave", add, picture=ft.Icons.ADD) if view.master else None
        return column(more, queue_rows(view, view.master))

    view.seat.device.open(f"Still to come{_for(view, 'lanes')}, in order", make)


def _for(view: Viewpoint, among: str) -> str:
    return f" for {view.player.name}" if len(getattr(view.seat.game, among)) > 1 else ""


def add_creep(view: Viewpoint) -> None:
    title, lane = f"Add a creep{_for(view, 'lanes')}", view.player.lane
    _pick(view, title, "creeps", lambda key: actions.AddCreep(profile=key, lane=lane))


def add_tower(view: Viewpoint) -> None:
    title, player = f"Add a tower{_for(view, 'players')}, free", view.player_id
    _pick(view, title, "towers", lambda key: actions.AddTower(profile=key, player=player))


def still_to_come(view: Viewpoint) -> Coming:
    def names() -> str:
        game, queue = view.seat.game, view.lane.coming
        if game.power is None or game.picking:
            return "Not known yet"
        waiting = arrivals.held_up(game) if queue else set()
        first = [game.roster.creeps[k].name + " (waits)" * (k in waiting) for k in queue[:8]]
        rest = [count(len(queue) - 8, "other")] if queue[8:] else []
        side = game.side(view.player.lane)
        return f"{side}: " * bool(side) + (", ".join((*first, *rest)) or "Nothing")

    return Coming("Still to come", names, partial(open_queue, view))
