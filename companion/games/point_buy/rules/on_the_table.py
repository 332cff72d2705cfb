"""The miniatures, markers and flags that stand on the table."""

from companion.defence import markers
from companion.defence.towers import letters
from companion.engine.appearance import Appearance
from companion.engine.orders import Marker, Miniature, Pile, Standing
from companion.engine.units import named_marker, status_marker
from companion.engine.words import count
from ..content.catalogue import STATUSES
from . import flags
from .state import LANE, Game

_FLAG = Appearance("flag", "yellow")


def on_the_table(game: Game) -> Standing:
    found: dict[str, Miniature | Marker | Pile] = {}
    for key, letter in letters(game.towers).items():
        tower = game.towers[key]
        name, whose = tower.name, f"{game.players[tower.owner].name}'s" * (len(game.players) > 1)
        found[key] = Miniature(name, game.profile_of(tower).appearance, letter, whose)
        if tower.stunned:
            found[f"{key}/stunned"] = status_marker(key, name, STATUSES["stunned"])
    for creep in game.units_in_order():
        key, name, side = creep.id, game.called(creep), game.side(creep.lane)
        about = (f"{creep.health} health", side and f"{side}'s lane", creep.path)
        look = game.profile_of(creep).appearance
        found[key] = Miniature(name, look, str(creep.number), ", ".join(filter(None, about)))
        for status in sorted(creep.statuses):
            found[f"{key}/{status}"] = status_marker(key, name, STATUSES[status])
        for house in creep.house_statuses:
            found[f"{key}/{house.kind.key}"] = named_marker(key, name, house.kind.name)
        if creep.flag:
            found[f"{key}/flag"] = Marker(
                key, "a flag", f"Give {name} the flag", f"Take the flag off {name}"
            )
    if game.variant.goal == "flags":
        held = flags.whereabouts(game, LANE)
        if held.home:
            found["home"] = Pile(
                held.home, lambda n: f"{count(n, 'flag')} at home", lambda _: "", _FLAG
            )
        if held.dropped:
            found["dropped"] = Pile(held.dropped, _dropped, _drop, _FLAG)
    return {**found, **markers.standing(game)}


def _dropped(many: int) -> str:
    return count(many, "dropped flag")


def _drop(change: int) -> str:
    some = "a dropped flag" if abs(change) == 1 else _dropped(abs(change))
    return f"Place {some}" if change > 0 else f"Pick up {some}"
