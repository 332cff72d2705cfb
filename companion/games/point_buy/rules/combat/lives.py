"""Losing lives. With a lane each, a player who has none left is out and the rest play on."""

from companion.engine.errors import Refused
from ..events import CreepRemoved, KnockedOut
from ..play import Play
from . import damage


def set_lives(play: Play, key: str, lives: int) -> None:
    """Set a lane's lives. Losing the last puts it out, and getting one back brings it in again."""
    had_lives = play.lane(key).lives > 0
    play.change_lane(key, lives=lives)
    if lives and not had_lives:
        play.change_lane(key, out=False, fell=None)
    elif had_lives and not lives:
        _lose_last_life(play, key)


def _lose_last_life(play: Play, key: str) -> None:
    game = play.game
    if len(game.lanes) == 1:
        play.end("defeat")
    else:
        play.change_lane(key, out=True, fell=(game.wave, game.turn), queue=(), sent=())
        play.tell(KnockedOut(player=game.keeper(key), name=game.side(key)))


def require_in(play: Play, lane: str) -> None:
    """Refuse to go on if the lane's player is out of the game."""
    if play.lane(lane).out:
        raise Refused(f"{play.game.side(lane)} is out of the game.")


def settle(play: Play) -> None:
    """Clear the lanes of those who are out, and end a contest that is decided."""
    game = play.game
    if len(game.lanes) == 1 or not any(lane.out for lane in game.lanes.values()):
        return
    stranded = [creep for creep in game.units_in_order() if game.lanes[creep.lane].out]
    for creep in stranded:
        play.tell(CreepRemoved(creep=play.game.who(creep)))
    if stranded:
        damage.take_off(play, stranded)
    if game.result:
        return
    standing = [lane for lane in game.lanes.values() if lane.lives > 0]
    has_survivor = game.variant.contest == "survival" and len(standing) == 1
    if not standing:
        play.end("defeat")
    elif has_survivor and game.phase != "enemy":
        # The enemy turn is played out, or the order of reporting would pick the survivor.
        play.end("victory")
