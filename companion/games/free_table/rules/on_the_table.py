"""The miniatures and markers that stand on the table."""

from companion.engine.table.standing import PlacedMiniature, Standing, marked_with
from .state import FreeUnit, Game


def on_the_table(game: Game) -> Standing:
    """Return every unit's miniature, by the number on its base."""
    return {f"#{unit.number}": _miniature(game, unit) for unit in game.units_in_order()}


def _miniature(game: Game, unit: FreeUnit) -> PlacedMiniature:
    names = sorted(status.name for status in unit.statuses)
    carried = [marked_with(name) for name in names]
    if unit.level > 1:
        carried.append(f"level {unit.level}")
    about = []
    if unit.owner:
        about.append(f"{game.players[unit.owner]}'s")
    if unit.kind.health:
        about.append(f"{unit.health} health")
    return PlacedMiniature(
        unit.id,
        game.called(unit),
        unit.kind.name,
        unit.kind.appearance,
        str(unit.number),
        markers=tuple(carried),
        about=tuple(about),
    )
