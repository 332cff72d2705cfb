"""Auras. The app cannot measure, so players mark who stands in one, and the mark sticks.

A creep that gives an aura is its "bearer". The marks here are `Creep.auras` and `Tower.buffed`,
which are part of the game, unlike the unsent marks of `rules/marks.py`.
"""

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
    """Return who gives each of these auras on each lane. One that nobody gives is left out."""
    on_table = {creep.profile for creep in game.creeps.values()}
    by_aura: Bearers = {}
    for aura in kinds:
        profiles = {key for key in on_table if game.roster.creeps[key].has(f"buffs-{aura}")}
        if not profiles:
            continue
        givers = [creep for creep in game.creeps.values() if creep.profile in profiles]
        by_aura[aura] = {}
        for lane in game.lanes:
            by_aura[aura][lane] = {creep.id for creep in givers if game.one_map(lane, creep.lane)}
    return by_aura


def offered(creep: Creep, givers: Bearers) -> tuple[Aura, ...]:
    """Return the auras that a creep could stand in, which are never its own."""
    auras = []
    for aura, by_lane in givers.items():
        if any(giver != creep.id for giver in by_lane[creep.lane]):
            auras.append(aura)
    return tuple(auras)


def can_be_buffed(game: Game, tower: Tower) -> bool:
    """Return whether another tower has buffs for this one. A rival's tower gives none."""
    for other in game.towers.values():
        allied = other.owner == tower.owner or not game.variant.rivals
        if other.id != tower.id and allied and game.profile_of(other).has("buffs"):
            return True
    return False


def drop_stale_marks(play: Play) -> None:
    """Unmark whatever has lost the last bearer of its aura, so that a later one starts afresh."""
    game = play.game
    marked = [creep for creep in game.creeps.values() if creep.auras]
    if marked:
        givers = bearers(game)
        for creep in marked:
            still_given = tuple(aura for aura in offered(creep, givers) if aura in creep.auras)
            if still_given != creep.auras:
                play.put_units(creep.replace(auras=still_given))
    for tower in game.towers.values():
        if tower.buffed and not can_be_buffed(game, tower):
            play.put_tower(tower.replace(buffed=False))


def mark_aura(play: Play, action: MarkAura) -> str:
    creep = play.game.unit(action.creep)
    if action.aura not in offered(creep, bearers(play.game)):
        raise Refused(f"No other creep on the table has the {action.aura} aura.")
    inside = set(creep.auras)
    if action.inside:
        inside.add(action.aura)
        label = f"{play.game.called(creep)} is in the {action.aura} aura"
    else:
        inside.discard(action.aura)
        label = f"{play.game.called(creep)} is out of the {action.aura} aura"
    play.put_units(creep.replace(auras=tuple(aura for aura in AURAS if aura in inside)))
    play.tell(Noted(text=label))
    return label


def mark_buffed(play: Play, action: MarkBuffed) -> str:
    tower = play.game.tower(action.tower)
    if not can_be_buffed(play.game, tower):
        raise Refused("No other tower on its side has buffs.")
    play.put_tower(tower.replace(buffed=action.inside))
    label = f"{tower.name} is buffed" if action.inside else f"{tower.name} is no longer buffed"
    play.tell(Noted(text=label))
    return label
