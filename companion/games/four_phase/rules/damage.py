"""Wounds, kills and effects, whatever caused them."""

from companion.defence.towers import Source
from ..content.profiles import Arms, EffectKind
from .calculations import outdone
from .events import Cause, Killed, MarkerChanged, Wounded
from .play import Play
from .state import Marker, Monster


def wound(play: Play, monster: Monster, source: Source, cause: Cause) -> None:
    killer = play.game.buildings.get(source.tower or "")
    if killer and (killer.name, killer.owner) != (source.name, source.owner):
        source = killer.source  # poison can outlast a name or an owner
    if play.logged:
        who = play.game.who(monster)
        play.tell(Wounded(monster=who, source=source, cause=cause, wounds=monster.wounds - 1))
    if monster.wounds > 1:
        play.put_units(monster.replace(wounds=monster.wounds - 1))
    else:
        kill(play, monster, source)


def kill(play: Play, monster: Monster, source: Source) -> None:
    """Take a monster off, pay its bounty, and count the kill for any building still standing."""
    game = play.game
    gold = game.profile_of(monster).gold
    killer = game.buildings.get(source.tower or "")
    xp = 1 if killer and killer.kind == "towers" else 0
    if play.logged:
        play.tell(Killed(monster=game.who(monster), source=source, bounty=gold, xp=xp))
    buildings = game.buildings
    if killer:
        killer = killer.replace(xp=killer.xp + xp, kills=killer.kills + 1)
        buildings = {**buildings, killer.id: killer}
    owner = game.player(source.owner)
    owner = owner.replace(kills=owner.kills + 1, bounty=owner.bounty + gold, gold=owner.gold + gold)
    play.set(buildings=buildings, players={**game.players, source.owner: owner})
    play.take_off(monster)
    if gold:
        play.tell_paid(source.owner, gold, "bounty")


def inflict(play: Play, monster: Monster, arms: Arms, source: Source) -> None:
    assert arms.effect
    kind = arms.effect.kind
    who = play.game.who(monster)
    amount = arms.effect.force
    held = monster.markers[kind].amount if kind in monster.markers else 0
    if outdone(monster, arms):
        play.tell(MarkerChanged(monster=who, effect=kind, amount=held, change="outdone"))
        return
    marker = Marker(source=source, amount=amount, element=arms.element)
    play.put_units(monster.with_status(kind, marker))
    play.tell(MarkerChanged(monster=who, effect=kind, amount=amount, change="landed", was=held))


def lift(play: Play, monster: Monster, kind: EffectKind) -> Monster:
    amount, who = monster.markers[kind].amount, play.game.who(monster)
    play.put_units(freed := monster.with_status(kind, None))
    play.tell(MarkerChanged(monster=who, effect=kind, amount=amount, change="ended"))
    return freed
