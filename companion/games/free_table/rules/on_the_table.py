"""The miniatures and markers that stand on the table."""

from companion.engine.table import standing
from .state import Game, Miniature


def on_the_table(game: Game) -> standing.Standing:
    return {f"#{unit.number}": _miniature(game, unit) for unit in game.units_in_order()}


def _miniature(game: Game, unit: Miniature) -> standing.Miniature:
    carried = [standing.marked_with(name) for name in sorted(s.name for s in unit.statuses)]
    if unit.level > 1:
        carried.append(f"level {unit.level}")
    return standing.Miniature(
        unit.id,
        game.called(unit),
        unit.kind.name,
        unit.kind.appearance,
        str(unit.number),
        markers=tuple(carried),
        about=(f"{unit.health} health",) if unit.kind.health else (),
    )
