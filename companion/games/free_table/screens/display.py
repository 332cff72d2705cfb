"""The free table on the shared display."""

import flet as ft

from companion.engine.rules.abacus import RAINBOW
from companion.engine.words import tallied
from companion.ui.abacus.drawing import StillAbacus
from companion.ui.display_board import Board, DisplayCounter, DisplaySide, DisplayUnit
from companion.ui.table.tags import Tag
from ..rules.state import Count, FreeUnit, Game
from .counters import ink
from .owners import seat_colour
from .units import tags

# A crowded card shows only its tick. With no short label at all, it could be left out.
_ACTIVATED = Tag("Activated", short=" ", tone="solid", picture=ft.Icons.CHECK)


def board(game: Game) -> Board:
    """Return what the display shows. A player with an abacus has their own counts beside it."""
    table = game.table
    sides = []
    counts = game.counts
    if table.abacus:
        sides += [_abacus_side(game, player) for player in game.present]
        counts = [count for count in counts if not count.player]
    if table.units:
        sides += _unit_sides(game)
    figures = [_figure(game, count, count.title) for count in counts]
    if table.units or not (figures or sides):
        figures.append(DisplayCounter("turn", "Turn", game.turn))
    queue = f"In the queue: {tallied(unit.name for unit in game.queue)}" if game.queue else ""
    return Board(game.verdict or game.when, tuple(figures), tuple(sides), queue)


def _figure(game: Game, count: Count, label: str) -> DisplayCounter:
    return DisplayCounter(count.key, label, game.value(count), colour=ink(game, count))


def _abacus_side(game: Game, player: str) -> DisplaySide:
    name = game.players[player]
    own_counts = [count for count in game.counts if count.player == player]
    figures = tuple(_figure(game, count, count.counter.name) for count in own_counts)
    return DisplaySide(name, (), figures, drawing=StillAbacus(name, game.abacus(player), RAINBOW))


def _unit_sides(game: Game) -> list[DisplaySide]:
    """Return a side for each player who has had units, and one for any units with no owner."""

    def units_of(owner: str) -> tuple[DisplayUnit, ...]:
        return tuple(_display_unit(game, unit) for unit in game.units_of(owner))

    has_lost_units = {casualty.owner for casualty in game.casualties}
    sides = []
    for player, name in game.players.items():
        if game.units_of(player) or player in has_lost_units:
            title = f"{name}, sitting out" if player in game.sitting_out else name
            colour = seat_colour(game, player)
            sides.append(DisplaySide(title, units_of(player), empty="None left.", colour=colour))
    if not sides:
        return [DisplaySide("", units_of(""), empty="No unit is on the table.")]
    if game.units_of(""):
        sides.append(DisplaySide("No owner", units_of("")))
    return sides


def _display_unit(game: Game, unit: FreeUnit) -> DisplayUnit:
    kind = unit.kind
    health = unit.health if kind.health else None
    chips = tags(game, unit)
    if unit.activated and game.table.activations:
        chips = (_ACTIVATED, *chips)
    return DisplayUnit(str(unit.number), kind.name, kind.appearance, health, kind.health, chips)
