"""The miniatures, markers and flags that stand on the table."""

from companion.defence import markers
from companion.defence.towers import letters, structure_miniature
from companion.engine.content.appearance import Appearance
from companion.engine.table.standing import Pile, PlacedMiniature, Standing, Thing, marked_with
from companion.engine.words import count
from ..content.statuses import STATUSES
from .state import COMMANDER, LANE, Creep, Game, Tower
from .variants import flags

_FLAG = Appearance("flag", "yellow")


def on_the_table(game: Game) -> Standing:
    """Return all that stands on the table: towers by letter, creeps by number, and loose flags."""
    standing: dict[str, Thing] = {}
    for key, letter in letters(game.towers).items():
        standing[letter] = _tower(game, game.towers[key], letter)
    for creep in game.units_in_order():
        standing[f"#{creep.number}"] = _creep(game, creep)
    if game.variant.goal == "flags":
        whereabouts = flags.whereabouts(game, LANE)
        home = whereabouts.home
        dropped = whereabouts.dropped
        standing["home"] = Pile(home, f"At home: {count(home, 'flag')}", _FLAG)
        standing["dropped"] = Pile(dropped, f"On the ground: {count(dropped, 'flag')}", _FLAG)
    return standing


def _tower(game: Game, tower: Tower, letter: str) -> PlacedMiniature:
    carried = [STATUSES["stunned"].adjective] if tower.stunned else []
    carried += markers.named_on(game, tower.id)
    about = (f"{game.players[tower.owner].name}'s",) if len(game.players) > 1 else ()
    miniature = structure_miniature(tower, game.profile_of(tower), letter)
    base = game.roster.miniature_of(tower.profile)
    # An upgrade that is played by the same kind of miniature needs no swap.
    model = game.roster.towers[base].played_by or base
    return miniature._replace(profile=model, markers=tuple(carried), takes_beads=True, about=about)


def _creep(game: Game, creep: Creep) -> PlacedMiniature:
    statuses = [active.kind for active in creep.statuses_in_order()]
    carried = sorted(status.adjective for status in statuses if status.is_published)
    carried += [marked_with(status.name) for status in statuses if not status.is_published]
    carried += markers.named_on(game, creep.id)
    if creep.flag:
        carried.append("carrying a flag")
    if creep.path:
        carried.append(f"on path {creep.path}")
    about = [f"{creep.health} health"]
    if side := game.side(creep.lane):
        about.append(f"{side}'s lane")
    return PlacedMiniature(
        creep.id,
        game.called(creep),
        creep.profile,
        game.profile_of(creep).appearance,
        str(creep.number),
        markers=tuple(carried),
        takes_beads=True,
        about=tuple(about),
        owner=_mover(game, creep),
    )


def _mover(game: Game, creep: Creep) -> str:
    """Return the player who moves a creep's miniature, or "" if all of them do."""
    if game.variant.commander:
        return COMMANDER
    return game.keeper(creep.lane) if len(game.lanes) > 1 else ""
