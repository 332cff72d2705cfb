"""The creeps still to come, and adding a creep or a tower by hand."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.rules.actions import Action
from companion.engine.words import count, tallied
from companion.ui.reactive.live import live, when
from companion.ui.table.defence import Coming
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column
from companion.ui.widgets.profiles import pick_listed
from companion.ui.widgets.wave_editor import Wave, wave_editor, wave_rows
from ...content.profiles import Kind, Roster
from ...rules import actions
from ..profiles import listing
from ..waiting import held_back, ready
from .viewpoint import Viewpoint


def queue_rows(view: Viewpoint, editable: bool) -> ft.Control:
    def put(queue: Wave) -> object:
        return view.seat.play(actions.EditQueue(queue=queue, lane=view.player.lane))

    def rows(roster: Roster) -> ft.Control:
        creeps, queue = listing(roster, "creeps"), lambda: view.lane.queue
        if editable:
            return wave_editor(view.device, creeps, queue, put)
        return wave_rows(creeps, queue)

    def sent() -> str:
        profiles = view.game.roster.creeps
        return f"Then, bought by rivals: {tallied(profiles[key].name for key in view.lane.sent)}"

    def waiting() -> str:
        return held_back(view.game, view.lane)

    return column(
        live(lambda: view.game.roster, rows),
        when(waiting, lambda: note(waiting)),
        when(lambda: view.lane.sent, lambda: note(sent)),
        when(lambda: not view.lane.coming, lambda: note("Nothing more is coming in this wave.")),
    )


def _pick(view: Viewpoint, title: str, kind: Kind, action: Callable[[str], Action]) -> None:
    offered = listing(view.game.roster, kind)
    pick_listed(view.device, title, offered, lambda key: view.seat.play(action(key)))


def open_queue(view: Viewpoint) -> None:
    title = f"Still to come{_for(view, 'lanes')}, in order"
    view.device.open(title, lambda: queue_rows(view, view.master))


def _for(view: Viewpoint, among: str) -> str:
    return f" for {view.player.name}" if len(getattr(view.game, among)) > 1 else ""


def add_creep(view: Viewpoint) -> None:
    title, lane = f"Add a creep{_for(view, 'lanes')}", view.player.lane
    _pick(view, title, "creeps", lambda key: actions.AddCreep(profile=key, lane=lane))


def add_tower(view: Viewpoint) -> None:
    title, player = f"Add a tower{_for(view, 'players')}, free", view.player_id
    _pick(view, title, "towers", lambda key: actions.AddTower(profile=key, player=player))


def portraits(view: Viewpoint) -> list[Appearance]:
    """Return the portraits of the coming creeps that have a free miniature."""
    return [view.game.roster.creeps[key].appearance for key in ready(view.game, view.lane)]


def still_to_come(view: Viewpoint) -> Coming:
    def names() -> str:
        game = view.game
        if game.power is None or game.picking:
            return "Not known yet"
        queue = ready(game, view.lane)
        if view.lane.coming and not queue:
            return ""
        first = [game.roster.creeps[key].name for key in queue[:8]]
        if len(queue) > 8:
            first.append(count(len(queue) - 8, "other"))
        line = ", ".join(first) or "Nothing"
        side = game.side(view.player.lane)
        return f"{side}: {line}" if side else line

    return Coming(
        "Still to come",
        names,
        lambda: held_back(view.game, view.lane),
        partial(portraits, view),
        partial(open_queue, view),
    )
