"""Losing lives. With a lane each, a player who has none left is out and the rest play on."""

from companion.engine.errors import Refused
from ..events import CreepRemoved, KnockedOut
from ..play import Play
from . import damage


def set_lives(play: Play, key: str, lives: int) -> None:
    game, before = play.game, play.lane(key).lives
    play.change_lane(key, lives=lives)
    if lives and not before:
        play.change_lane(key, out=False, fell=None)
    elif before and not lives and len(game.lanes) == 1:
        play.end("defeat")
    elif before and not lives:
        play.change_lane(key, out=True, fell=(game.wave, game.turn), queue=(), sent=())
        play.tell(KnockedOut(player=game.keeper(key), name=game.side(key)))


def require_in(play: Play, lane: str) -> None:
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
    standing = sum(lane.lives > 0 for lane in game.lanes.values())
    # The enemy turn is played out, or the order of reporting would pick the survivor.
    survived = game.variant.contest == "survival" and standing == 1 and game.phase != "enemy"
    if not game.result and (survived or not standing):
        play.end("victory" if standing else "defeat")
