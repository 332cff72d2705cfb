"""The miniatures and markers that stand on the table."""

from companion.defence import markers
from companion.defence.towers import letters, structure_miniature
from companion.engine.distances import Measured, StoredText
from companion.engine.table.standing import PlacedMiniature, Standing
from companion.engine.words import count
from ..content.profiles import EffectKind
from .state import Building, Game, Monster

_ON_ITS_BACK = "on its back"


def on_the_table(game: Game) -> Standing:
    """Return every miniature, by the letter or the number on its base."""
    standing = {}
    for key, letter in letters(game.buildings).items():
        standing[letter] = _building(game, game.buildings[key], letter)
    for monster in game.units_in_order():
        standing[f"#{monster.number}"] = _monster(game, monster)
    return standing


def _building(game: Game, building: Building, letter: str) -> PlacedMiniature:
    carried = []
    if building.level > 1:
        carried.append(f"level {building.level}")
    carried += markers.named_on(game, building.id)
    about = []
    if len(game.players) > 1:
        about.append(f"{game.players[building.owner].name}'s")
    if building.kind == "gates":
        about.append(count(building.wounds, "wound"))
    miniature = structure_miniature(building, game.profile_of(building), letter)
    return miniature._replace(markers=tuple(carried), about=tuple(about))


def _monster(game: Game, monster: Monster) -> PlacedMiniature:
    effects = sorted(monster.markers.items())
    carried = [_marker_text(kind, marker.amount) for kind, marker in effects]
    carried += markers.named_on(game, monster.id)
    return PlacedMiniature(
        monster.id,
        game.called(monster),
        monster.profile,
        game.profile_of(monster).appearance,
        str(monster.number),
        markers=tuple(carried),
        unmarked="is upright, with no markers",
        takes_beads=True,
        postures=(_ON_ITS_BACK,),
        about=(count(monster.wounds, "wound"),),
    )


def _marker_text(kind: EffectKind, amount: int) -> StoredText:
    if kind == "slow":
        return Measured("slowed by {}", (amount,))
    if kind == "poison":
        return f"poisoned at strength {amount}"
    return _ON_ITS_BACK
