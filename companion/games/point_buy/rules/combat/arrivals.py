"""How creeps reach the table: from the queue, or from another creep."""

from collections.abc import Iterable
from typing import Any

from companion.engine import limits
from ...content.catalogue import SPAWN_RANGE
from ..events import Entered, LeftOut, Queued
from ..play import Play
from ..state import Children, Creep, Game


def held_up(game: Game) -> set[str]:
    """The profiles that cannot be placed now, for want of a miniature or of room."""
    if len(game.creeps) >= limits.CREEPS_ON_TABLE:
        return set(game.roster.creeps)
    in_use = [creep.profile for creep in game.creeps.values()]
    return {
        key
        for key in set(in_use)
        if (owned := game.roster.creeps[key].models) is not None and in_use.count(key) >= owned
    }


def owned_only(play: Play, profiles: Iterable[str]) -> tuple[str, ...]:
    """A creep with no miniature at all would wait for ever, so it is left out."""
    creep_profiles = [(key, play.game.roster.creeps[key]) for key in profiles]
    for name in dict.fromkeys(profile.name for _, profile in creep_profiles if profile.models == 0):
        play.tell(LeftOut(name=name))
    return tuple(key for key, profile in creep_profiles if profile.models != 0)


def place(play: Play, profile: str, lane: str, path: str | None = None, **origin: Any) -> Creep:
    game = play.game
    creep_profile = game.roster.creeps[profile]
    creep = Creep(
        id=f"creep-{play.next_serial()}",
        number=next(game.free_numbers()),
        profile=profile,
        lane=lane,
        health=creep_profile.health,
        stock={
            kind: len(b.units) for kind, b in creep_profile.broods.items() if kind != "splitting"
        },
        path=path or game.variant.fixed_path(profile),
    )
    play.put_units(creep)
    play.tell(Entered(creep=play.game.who(creep), side=game.side(lane), path=creep.path, **origin))
    return creep


def place_next(play: Play, lane: str) -> None:
    """The first creep in the queue that can be placed; it overtakes any that cannot."""
    if not (queue := play.lane(lane).queue):
        return
    waiting = held_up(play.game)
    for index, profile in enumerate(queue):
        if profile not in waiting:
            play.change_lane(lane, queue=queue[:index] + queue[index + 1 :])
            place(play, profile, lane)
            return


def place_children(play: Play, step: Children) -> None:
    waiting = []
    for profile in owned_only(play, step.units):
        if profile in held_up(play.game):
            waiting.append(profile)
            play.tell(Queued(name=play.game.roster.creeps[profile].name))
            continue
        origin: dict[str, Any] = {"parent": step.parent, "brood": step.brood, "random": step.random}
        if step.random and play.game.app_dice:
            origin["heading"], origin["inches"] = play.throw("movement", 12, SPAWN_RANGE)
        place(play, profile, step.lane, step.path, **origin)
    if waiting:
        play.change_lane(step.lane, queue=(*waiting, *play.lane(step.lane).queue))
