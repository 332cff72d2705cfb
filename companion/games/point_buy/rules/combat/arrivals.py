"""How creeps reach the table: from the queue, or from another creep."""

from collections.abc import Iterable
from math import ceil

from companion.engine import limits
from ...content.catalogue import SPAWN_RANGE
from ..events import Entered, LeftOut, Queued
from ..play import Play
from ..state import Children, Creep, Game

ENTRY_TURNS = 3  # over which a wave enters, when it comes in groups


def held_up(game: Game) -> set[str]:
    """Return the profiles that cannot be placed now, for want of a miniature or of room."""
    if len(game.creeps) >= limits.CREEPS_ON_TABLE:
        return set(game.roster.creeps)
    in_use = [creep.profile for creep in game.creeps.values()]
    used_up = set()
    for profile in set(in_use):
        owned = game.roster.creeps[profile].models
        if owned is not None and in_use.count(profile) >= owned:
            used_up.add(profile)
    return used_up


def owned_only(play: Play, profiles: Iterable[str]) -> tuple[str, ...]:
    """Return the profiles of which a miniature is owned, and log the names of the rest.

    A creep with no miniature at all would wait for ever, so it is left out.
    """
    owned = []
    left_out = []
    for key in profiles:
        profile = play.game.roster.creeps[key]
        if profile.models != 0:
            owned.append(key)
        elif profile.name not in left_out:
            left_out.append(profile.name)
            play.tell(LeftOut(name=profile.name))
    return tuple(owned)


def place(play: Play, profile: str, lane: str) -> Creep:
    """Put a new creep at a lane's spawn point, and return it."""
    creep = _put_new(play, profile, lane, path=None)
    _tell_entered(play, creep)
    return creep


def _tell_entered(play: Play, creep: Creep) -> None:
    game = play.game
    play.tell(Entered(creep=game.who(creep), side=game.side(creep.lane), path=creep.path))


def _next_creep(game: Game, profile: str, lane: str, path: str | None) -> Creep:
    """Return a creep with the next id. Whoever puts it on the table adds 1 to `game.made`."""
    creep_profile = game.roster.creeps[profile]
    broods = creep_profile.broods
    return Creep(
        id=f"creep-{game.made + 1}",
        number=next(game.free_numbers()),
        profile=profile,
        lane=lane,
        health=creep_profile.health,
        stock={kind: len(brood.units) for kind, brood in broods.items() if kind != "splitting"},
        path=path or game.variant.fixed_path(profile),
    )


def _put_new(play: Play, profile: str, lane: str, path: str | None) -> Creep:
    """Put a new creep on the table without logging it, and return it."""
    game = play.game
    creep = _next_creep(game, profile, lane, path)
    play.set(made=game.made + 1, creeps={**game.creeps, creep.id: creep})
    return creep


def group_size(game: Game, waiting: int, turn: int) -> int:
    """Return how many of the creeps that are waiting may enter a lane in this turn of the wave."""
    if game.rules.entry == "single":
        return min(1, waiting)
    # A small wave takes fewer turns, so that no creep enters alone.
    turns_left = max(1, min(ENTRY_TURNS - turn + 1, waiting // 2))
    return ceil(waiting / turns_left)


def place_group(play: Play, lane: str) -> None:
    """Place the creeps that enter a lane in this turn."""
    game = play.game
    for _ in range(group_size(game, len(game.lanes[lane].queue), game.turn)):
        if not _place_next(play, lane):
            return


def next_group(game: Game, lane: str) -> list[str]:
    """Return the profiles that will enter a lane in the next turn, if the table stays as it is."""
    play = Play(game.replace(turn=game.turn + 1))
    place_group(play, lane)
    return [event.creep.profile for event in play.events if isinstance(event, Entered)]


def _place_next(play: Play, lane: str) -> bool:
    """Place the first creep in the queue that can be placed, and return whether there was one.

    It overtakes any that cannot.
    """
    game = play.game
    queue = play.lane(lane).queue
    waiting = held_up(game)
    for index, profile in enumerate(queue):
        if profile in waiting:
            continue
        creep = _next_creep(game, profile, lane, path=None)
        shortened = game.lanes[lane].replace(queue=queue[:index] + queue[index + 1 :])
        play.set(
            made=game.made + 1,
            creeps={**game.creeps, creep.id: creep},
            lanes={**game.lanes, lane: shortened},
        )
        _tell_entered(play, creep)
        return True
    return False


def place_children(play: Play, step: Children) -> None:
    """Place a creep's children. Those that cannot be placed go to the front of the queue."""
    waiting = []
    for profile in owned_only(play, step.units):
        if profile in held_up(play.game):
            waiting.append(profile)
            play.tell(Queued(name=play.game.roster.creeps[profile].name))
        else:
            _place_child(play, profile, step)
    if waiting:
        play.change_lane(step.lane, queue=(*waiting, *play.lane(step.lane).queue))


def _place_child(play: Play, profile: str, step: Children) -> None:
    heading = None
    inches = None
    if step.random and play.game.app_dice:
        # A d12 gives the direction, as on a clock face. A die with a side for each inch of the
        # range gives the distance.
        heading, inches = play.throw("movement", 12, SPAWN_RANGE)
    creep = _put_new(play, profile, step.lane, step.path)
    play.tell(
        Entered(
            creep=play.game.who(creep),
            parent=step.parent,
            brood=step.brood,
            random=step.random,
            heading=heading,
            inches=inches,
            side=play.game.side(step.lane),
            path=creep.path,
        )
    )
