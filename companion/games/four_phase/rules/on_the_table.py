"""The miniatures and markers that stand on the table."""

from companion.defence import markers
from companion.defence.towers import letters
from companion.engine.orders import Marker, Miniature, Standing
from companion.engine.units import status_marker
from companion.engine.words import count
from ..content.effects import STATUSES, effect_figure
from .state import Game


def on_the_table(game: Game) -> Standing:
    found: dict[str, Miniature | Marker] = {}
    for key, letter in letters(game.buildings).items():
        building = game.buildings[key]
        name, level = building.name, f"level {building.level}"
        about = [f"{game.players[building.owner].name}'s"] * (len(game.players) > 1)
        about += [count(building.wounds, "wound")] * (building.kind == "gates")
        found[key] = Miniature(name, game.profile_of(building).appearance, letter, ", ".join(about))
        if building.level > 1:
            found[f"{key}/level"] = Marker(key, level, f"{name} is {level}", f"{name} is level 1")
    for monster in game.units_in_order():
        key, name, look = monster.id, game.called(monster), game.profile_of(monster).appearance
        found[key] = Miniature(name, look, str(monster.number), count(monster.wounds, "wound"))
        for kind, marker in sorted(monster.markers.items()):
            found[f"{key}/{kind}"] = (
                Marker(key, "on its back", f"Lay {name} on its back", f"Stand {name} up")
                if kind == "knock-down"
                else status_marker(key, name, STATUSES[kind], effect_figure(kind, marker.amount))
            )
    return {**found, **markers.standing(game)}
