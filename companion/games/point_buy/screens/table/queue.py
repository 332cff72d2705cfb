"""The creeps still to come, and adding a creep or a tower by hand."""

from functools import partial

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.words import count, tallied
from companion.ui.reactive.live import live, when
from companion.ui.table.defence import Coming
from companion.ui.table.next_wave import gentler_or_fiercer
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, row
from companion.ui.widgets.profiles import pick_listed
from companion.ui.widgets.wave_editor import Wave, wave_editor, wave_rows
from ...content.roster import Roster
from ...rules import actions
from ...rules.combat.arrivals import next_group
from ...rules.state import Game
from ..profiles import listing
from ..waiting import held_back, ready
from .viewpoint import Viewpoint

_MOST_NAMED = 8  # in the line of creeps still to come


def wave_is_known(game: Game) -> bool:
    """Return whether the coming wave has been rolled or picked."""
    return game.power is not None and not game.picking


def queue_rows(view: Viewpoint, editable: bool) -> ft.Control:
    """Return the lane's queue as rows, with notes on what is held back or sent by rivals."""

    def edit_queue(queue: Wave) -> object:
        return view.seat.play(actions.EditQueue(queue=queue, lane=view.player.lane))

    def rows(roster: Roster) -> ft.Control:
        creeps = listing(roster, "creeps")
        if editable:
            return wave_editor(view.device, creeps, lambda: view.lane.queue, edit_queue)
        return wave_rows(creeps, lambda: view.lane.queue)

    def sent_line() -> str:
        profiles = view.game.roster.creeps
        return f"Then, bought by rivals: {tallied(profiles[key].name for key in view.lane.sent)}"

    def held_back_line() -> str:
        return held_back(view.game, view.lane)

    return column(
        live(lambda: view.game.roster, rows),
        when(held_back_line, lambda: note(held_back_line)),
        when(lambda: view.lane.sent, lambda: note(sent_line)),
        when(lambda: not view.lane.coming, lambda: note("Nothing more is coming in this wave.")),
    )


def open_queue(view: Viewpoint) -> None:
    if len(view.game.lanes) > 1:
        title = f"Still to come for {view.player.name}, in order"
    else:
        title = "Still to come, in order"

    def may_roll_again() -> bool:
        between_waves = view.game.phase in ("setup", "muster")
        return view.master and between_waves and wave_is_known(view.game)

    def roll_again() -> ft.Control:
        roll = partial(view.seat.play, actions.RollWaveAgain())
        return row(button("Roll again", roll, picture=ft.Icons.REFRESH))

    def content() -> ft.Control:
        return column(
            gentler_or_fiercer(view.seat),
            when(may_roll_again, roll_again),
            queue_rows(view, editable=view.master),
        )

    view.device.open(title, content)


def add_creep(view: Viewpoint) -> None:
    """Ask which creep to put in the lane on show."""
    lane = view.player.lane

    def add(profile_id: str) -> object:
        return view.seat.play(actions.AddCreep(profile=profile_id, lane=lane))

    title = f"Add a creep for {view.player.name}" if len(view.game.lanes) > 1 else "Add a creep"
    pick_listed(view.device, title, listing(view.game.roster, "creeps"), add)


def add_tower(view: Viewpoint) -> None:
    """Ask which tower to give to the player on show."""
    player_id = view.player_id

    def add(profile_id: str) -> object:
        return view.seat.play(actions.AddTower(profile=profile_id, player=player_id))

    if len(view.game.players) > 1:
        title = f"Add a tower for {view.player.name}, free"
    else:
        title = "Add a tower, free"
    pick_listed(view.device, title, listing(view.game.roster, "towers"), add)


def _next_to_enter(view: Viewpoint) -> list[str]:
    """Return the profiles of next turn's creeps or, between waves, of all with a free miniature."""
    if view.game.turn:
        return next_group(view.game, view.player.lane)
    return ready(view.game, view.lane)


def portraits(view: Viewpoint) -> list[Appearance]:
    return [view.game.roster.creeps[key].appearance for key in _next_to_enter(view)]


def _coming_names(view: Viewpoint) -> str:
    """Name the next creeps that have a free miniature, or return "" if all are held back."""
    game = view.game
    if not wave_is_known(game):
        return "Not known yet"
    queue = _next_to_enter(view)
    if view.lane.coming and not queue:
        return ""
    names = [game.roster.creeps[key].name for key in queue[:_MOST_NAMED]]
    if len(queue) > _MOST_NAMED:
        names.append(count(len(queue) - _MOST_NAMED, "other"))
    line = ", ".join(names) or "Nothing"
    if game.turn and queue:  # they enter together, so their order does not matter
        line = tallied(game.roster.creeps[key].name for key in queue)
    side = game.side(view.player.lane)
    return f"{side}: {line}" if side else line


def still_to_come(view: Viewpoint) -> Coming:
    return Coming(
        title=lambda: "Next turn" if view.game.turn else "Still to come",
        names=partial(_coming_names, view),
        waiting=lambda: held_back(view.game, view.lane),
        portraits=partial(portraits, view),
        tap=partial(open_queue, view),
    )
