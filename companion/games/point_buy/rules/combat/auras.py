"""Auras. The app cannot measure, so players mark who stands in one, and the mark sticks."""

from collections.abc import Iterable

from companion.engine.errors import Refused
from companion.engine.rules.events import Noted
from ...content.catalogue import AURAS, Aura
from ..actions import MarkAura, MarkBuffed
from ..play import Play
from ..state import Creep, Game, Tower

# For each aura and lane, the ids of the creeps that give it there.
Bearers = dict[Aura, dict[str, set[str]]]


def bearers(game: Game, kinds: Iterable[Aura] = AURAS) -> Bearers:
    profiles = {creep.profile for creep in game.creeps.values()}
    found: Bearers = {}
    for aura in kinds:
        if giving := {key for key in profiles if game.roster.creeps[key].has(f"buffs-{aura}")}:
            givers = [creep for creep in game.creeps.values() if creep.profile in giving]
            found[aura] = {
                lane: {creep.id for creep in givers if game.one_map(lane, creep.lane)}
                for lane in game.lanes
            }
    return found


def offered(creep: Creep, givers: Bearers) -> tuple[Aura, ...]:
    """The auras that it could stand in: never its own."""
    near = ((aura, lanes[creep.lane]) for aura, lanes in givers.items())
    return tuple(aura for aura, ids in near if len(ids) > (creep.id in ids))


def can_be_buffed(game: Game, tower: Tower) -> bool:
    """Buffs are for allies, so a rival's tower gives none."""
    allies = (t for t in game.towers.values() if t.owner == tower.owner or not game.variant.rivals)
    return any(t.id != tower.id and game.profile_of(t).has("buffs") for t in allies)


def drop_stale_marks(play: Play) -> None:
    """A mark goes with the last bearer, so that a later one does not inherit it."""
    game = play.game
    if marked := [creep for creep in game.creeps.values() if creep.auras]:
        givers = bearers(game)
        for creep in marked:
            kept = tuple(aura for aura in offered(creep, givers) if aura in creep.auras)
            if kept != creep.auras:
                play.put_units(creep.replace(auras=kept))
    for tower in game.towers.values():
        if tower.buffed and not can_be_buffed(game, tower):
            play.put_tower(tower.replace(buffed=False))


def mark_aura(play: Play, action: MarkAura) -> str:
    creep = play.game.unit(action.creep)
    if action.aura not in offered(creep, bearers(play.game)):
        raise Refused(f"No other creep on the table has the {action.aura} aura.")
    auras = tuple(a for a in AURAS if (action.inside if a == action.aura else a in creep.auras))
    play.put_units(creep.replace(auras=auras))
    where = "in" if action.inside else "out of"
    label = f"{play.game.called(creep)} is {where} the {action.aura} aura"
    play.tell(Noted(text=label))
    return label


def mark_buffed(play: Play, action: MarkBuffed) -> str:
    tower = play.game.tower(action.tower)
    if not can_be_buffed(play.game, tower):
        raise Refused("No other tower on its side has buffs.")
    play.put_tower(tower.replace(buffed=action.inside))
    label = f"{tower.name} is {'buffed' if action.inside else 'no longer buffed'}"
    play.tell(Noted(text=label))
    return label
