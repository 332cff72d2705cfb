"""Alternate paths: which way a creep goes at the junction."""

from companion.engine.errors import Refused
from companion.engine.rules.events import Rolled
from .. import actions
from ..events import PathTaken
from ..play import Play
from ..state import Creep, Game


def die_table(paths: int) -> tuple[int, list[range]]:
    """Return the die to roll, and each path's faces. Any other face is rolled again.

    >>> die_table(2)
    (6, [range(1, 4), range(4, 7)])
    """
    sides = 12 if paths == 4 else 6  # a d6 does not divide by four
    faces_each = sides // paths
    firsts = [1 + path * faces_each for path in range(paths)]
    return sides, [range(first, first + faces_each) for first in firsts]


def undecided(game: Game, creep: Creep) -> bool:
    """Return whether a creep has yet to take a path, and could take one this turn."""
    if not game.variant.paths:
        return False
    return creep.path is None and not creep.loses_turn


def require_known(game: Game, path: str | None) -> None:
    """Refuse to go on unless the game has paths, and this is one of them or None."""
    names = [known.name for known in game.variant.paths]
    if not names:
        raise Refused("This game has only one path.")
    if path is not None and path not in names:
        raise Refused("This game has no such path.")


def _roll(play: Play, creep: Creep) -> str:
    """Have the app roll for a creep's path, and return the path's name."""
    paths = play.game.variant.paths
    sides, table = die_table(len(paths))
    while True:
        face = play.face("paths", sides)
        for path, faces in zip(paths, table, strict=True):
            if face in faces:
                purpose = f"Path of {play.game.called(creep)}"
                play.tell(Rolled(purpose=purpose, faces=(face,), sides=sides))
                return path.name


def take_path(play: Play, action: actions.TakePath) -> str:
    play.require("send a creep down a path", "enemy")
    game = play.game
    creep = game.unit(action.creep)
    require_known(game, action.path)
    if creep.path:
        raise Refused(f"{game.called(creep)} has its path: {creep.path}.")
    if creep.loses_turn:
        raise Refused(f"{game.called(creep)} has lost this turn, so it stays put.")
    path = action.path or _roll(play, creep)
    play.put_units(creep.replace(path=path))
    play.tell(PathTaken(creep=play.game.who(creep), path=path))
    return f"Path of #{creep.number}"
