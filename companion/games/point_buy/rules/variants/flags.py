"""Capture the flag. A lane's lives are its flags that are not yet stolen."""

from typing import Literal, NamedTuple

from companion.engine.errors import Refused
from companion.engine.words import count
from ..play import Play
from ..state import Creep, Game
from .flag_events import FlagDropped, FlagsReturned, FlagTaken

# What a creep does on arriving. Without flags it leaks. With them, it takes a loose one, steals
# the one that it has carried to the exit, or leaves because none is loose.
Errand = Literal["leak", "take", "steal", "leave"]


class Flags(NamedTuple):
    """How many of a lane's flags are in each place."""

    home: int
    carried: int
    dropped: int
    stolen: int

    @property
    def loose(self) -> int:
        """Those that a creep could take."""
        return self.home + self.dropped


def whereabouts(game: Game, key: str) -> Flags:
    """Return where the flags of a lane are."""
    lane = game.lanes[key]
    carriers = [creep for creep in game.creeps.values() if creep.flag and creep.lane == key]
    return Flags(
        home=lane.lives - len(carriers) - lane.dropped,
        carried=len(carriers),
        dropped=lane.dropped,
        stolen=max(0, lane.starting_lives - lane.lives),
    )


def errand(game: Game, creep: Creep) -> Errand:
    """Return what the creep does when it gets where it is going."""
    if game.variant.goal != "flags":
        return "leak"
    if creep.flag:
        return "steal"
    return "take" if whereabouts(game, creep.lane).loose else "leave"


def has_a_choice(game: Game, creep: Creep) -> bool:
    """Return whether the creep could take either a flag at home or a dropped one."""
    if errand(game, creep) != "take":
        return False
    flags = whereabouts(game, creep.lane)
    return bool(flags.home and flags.dropped)


def take(play: Play, takers: list[Creep], off_the_ground: tuple[str, ...]) -> None:
    """Give each of the takers a flag.

    Those named in `off_the_ground` go first, and pick up dropped flags. The rest take from home
    while it has any.
    """
    if not set(off_the_ground) <= {creep.id for creep in takers}:
        raise Refused("Only a creep that reaches a loose flag can pick up a dropped one.")
    in_order = [creep for creep in takers if creep.id in off_the_ground]
    in_order += [creep for creep in takers if creep.id not in off_the_ground]
    for taken, creep in enumerate(in_order):
        flags = whereabouts(play.game, creep.lane)
        dropped = creep.id in off_the_ground or not flags.home
        if not flags.loose:
            raise Refused(f"That is {len(takers)} creeps for {count(taken, 'loose flag')}.")
        if dropped and not flags.dropped:
            raise Refused(f"There is no dropped flag left for {play.game.called(creep)}.")
        if dropped:
            play.change_lane(creep.lane, dropped=flags.dropped - 1)
        play.put_units(creep.replace(flag=True))
        escape = play.game.variant.escape
        play.tell(FlagTaken(creep=play.game.who(creep), dropped=dropped, escape=escape))


def drop(play: Play, carrier: Creep) -> None:
    """Leave the flag of a creep that has left the table on the ground."""
    play.change_lane(carrier.lane, dropped=play.lane(carrier.lane).dropped + 1)
    play.tell(FlagDropped(creep=play.game.who(carrier)))


def return_home(play: Play) -> None:
    """Put every dropped flag back home."""
    for key, lane in sorted(play.game.lanes.items()):
        if lane.dropped:
            play.change_lane(key, dropped=0)
            play.tell(FlagsReturned(flags=lane.dropped))
