"""Alternate paths: which way a creep goes at the junction."""

from companion.engine.errors import Refused
from companion.engine.rules.events import Rolled
from .. import actions
from ..events import PathTaken
from ..play import Play
from ..state import Creep, Game


def die_table(paths: int) -> tuple[int, list[range]]:
    """The die to roll, and each path's faces. Any other face is rolled again.

    >>> die_table(2)
    (6, [range(1, 4), range(4, 7)])
    """
    sides = 12 if paths == 4 else 6
    each = sides // paths
    return sides, [range(1 + n * each, 1 + (n + 1) * each) for n in range(paths)]


def undecided(game: Game, creep: Creep) -> bool:
    return bool(game.variant.paths) and creep.path is None and not creep.loses_turn


def require_known(game: Game, path: str | None) -> None:
    if not game.variant.paths:
        raise Refused("This game has only one path.")
    if path is not None and all(path != known.name for known in game.variant.paths):
        raise Refused("This game has no such path.")


def _roll(play: Play, creep: Creep) -> str:
    paths = play.game.variant.paths
    sides, table = die_table(len(paths))
    while True:
        (face,) = play.throw("paths", sides)
        for path, faces in zip(paths, table, strict=True):
            if face in faces:
                purpose = f"Path of {play.game.called(creep)}"
                play.tell(Rolled(purpose=purpose, faces=(face,), sides=sides))
                return path.name


def take_path(play: Play, action: actions.TakePath) -> str:
    play.require("send a creep down a path", "enemy")
    game, creep = play.game, play.game.unit(action.creep)
    require_known(game, action.path)
    if not undecided(game, creep):
        why = f"has its path: {creep.path}" if creep.path else "has lost this turn, so it stays put"
        raise Refused(f"{game.called(creep)} {why}.")
    path = action.path or _roll(play, creep)
    play.put_units(creep.replace(path=path))
    play.tell(PathTaken(creep=play.game.who(creep), path=path))
    return f"Path of #{creep.number}"
