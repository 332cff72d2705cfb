"""The free table on the shared display."""

from companion.engine.rules.abacus import RAINBOW
from companion.engine.words import tallied
from companion.ui.abacus.drawing import StillAbacus
from companion.ui.display_board import Board, DisplayCounter, DisplaySide, DisplayUnit
from ..rules.state import Count, FreeUnit, Game
from .counters import ink
from .units import tags


def board(game: Game) -> Board:
    """Return what the display shows. A player with an abacus has their own counts beside it."""
    table = game.table
    sides = []
    counts = game.counts
    if table.abacus:
        sides += [_abacus_side(game, player) for player in game.players]
        counts = [count for count in counts if not count.player]
    if table.units:
        units = tuple(_display_unit(game, unit) for unit in game.units_in_order())
        sides.append(DisplaySide("", units, empty="No unit is on the table."))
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


def _display_unit(game: Game, unit: FreeUnit) -> DisplayUnit:
    kind = unit.kind
    health = unit.health if kind.health else None
    return DisplayUnit(
        str(unit.number), kind.name, kind.appearance, health, kind.health, tags(game, unit)
    )
