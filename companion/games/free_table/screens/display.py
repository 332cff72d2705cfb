"""The free table on the shared display."""

from companion.engine.rules.abacus import RAINBOW
from companion.engine.words import tallied
from companion.ui.abacus.drawing import StillAbacus
from companion.ui.display_board import Board, DisplayUnit, Figure, Side
from ..rules.state import Count, Game
from .counters import ink
from .units import tags


def board(game: Game) -> Board:
    def figure(count: Count) -> Figure:
        return Figure(count.key, count.title, game.value(count), colour=ink(game, count))

    table, counts = game.table, game.counts
    own = [count for count in counts if count.player and table.abacus]
    sides = [
        Side(
            name,
            (),
            tuple(figure(c)._replace(label=c.counter.name) for c in own if c.player == player),
            drawing=StillAbacus(name, game.abacus(player), RAINBOW),
        )
        for player, name in game.players.items()
        if table.abacus
    ]
    units = tuple(
        DisplayUnit(
            str(u.number), k.name, k.appearance, u.health if k.health else None, k.health, tags(u)
        )
        for u in game.units_in_order()
        for k in [u.kind]
    )
    sides += [Side("", units, empty="No unit is on the table.")] * table.units
    figures = [figure(count) for count in counts if count not in own]
    if table.units or not (figures or sides):
        figures.append(Figure("turn", "Turn", game.turn))
    queue = f"In the queue: {tallied(unit.name for unit in game.queue)}" * bool(game.queue)
    return Board(game.verdict or game.when, tuple(figures), tuple(sides), queue)
