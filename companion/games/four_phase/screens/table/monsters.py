"""The monsters on the table, and the sheet that sets them against the buildings."""

from functools import partial

from companion.engine.distances import distance
from companion.ui.table.sheet.model import CreepFace, Move, Sheet, Toggle
from ...rules import calculations, monsters
from ...rules.state import Game, Monster
from ..wording import monster_tags
from . import cells, details
from .buildings import columns
from .selection import Selection


def _move(game: Game, monster: Monster) -> Move:
    """Return the monster's move in this step during movement, and otherwise its next one."""
    inches = calculations.move(game, monster)
    if game.step != "movement":
        if inches:
            return Move(distance(inches), ("next move", "next"), is_notable=False)
        return Move(distance(0), ("loses its next move", "stays"))
    if "knock-down" in monster.markers:
        # It fell during this step, so what matters is the move that it is going to lose.
        return Move(distance(0), ("loses its next move", "next move", "stays"))
    if inches and monsters.have_moved(game):
        return Move(distance(inches), ("already moved", "moved"), is_notable=False)
    if inches:
        return Move(distance(inches))
    return Move(distance(0), ("stands up, no move", "stands up", "stands"))


def _face(selection: Selection, monster_id: str) -> CreepFace:
    game = selection.game
    monster = game.monsters[monster_id]
    profile = game.profile_of(monster)
    at_exit = monster_id in selection.at_exit
    toggles: tuple[Toggle, ...] = ()
    if game.step == "movement" and not monsters.why_not_leak(game, monster):
        toggles = (Toggle("exit", "Got through", "Got through", on=at_exit, where="the exit"),)
    return CreepFace(
        number=monster.number,
        name=profile.name,
        appearance=profile.appearance,
        health=monster.wounds,
        most=profile.wounds,
        tags=monster_tags(game, monster),
        move=_move(game, monster),
        toggles=toggles,
        marked=at_exit,
        unit="wounds",
    )


def _has_a_roll(game: Game, monster: Monster) -> bool:
    """Return whether the monster rolls for poison or for resistance in this step."""
    if game.step == "poison":
        return "poison" in monster.markers
    return game.step == "resistance" and bool(calculations.to_shake_off(game, monster))


def monster_sheet(selection: Selection) -> Sheet:
    """Return the sheet, whose columns are whatever rolls in the present step."""
    seat = selection.seat
    return Sheet(
        towers=columns(selection),
        creeps=lambda: {monster.number: monster.id for monster in seat.game.monsters.values()},
        face=partial(_face, selection),
        cell=partial(cells.cell, selection),
        hit=selection.tap_cell,
        explain=partial(cells.explain, selection),
        toggle=lambda monster_id, _: selection.tap_exit(monster_id),
        details=partial(details.open_monster, seat),
        step=lambda: (seat.game.turn, seat.game.step),
        in_view=selection.in_view,
        empty="No monster is on the table.",
        goes_first=lambda monster_id: _has_a_roll(seat.game, seat.game.monsters[monster_id]),
        need_letters=5,
    )
