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
    killer = play.game.buildings.get(source.tower or "")
    gold, xp = play.game.profile_of(monster).gold, 0
    play.take_off(monster)
    if killer:
        xp = int(killer.kind == "towers")
        play.put_building(killer.replace(xp=killer.xp + xp, kills=killer.kills + 1))
    if play.logged:
        play.tell(Killed(monster=play.game.who(monster), source=source, bounty=gold, xp=xp))
    play.pay_bounty(source.owner, gold)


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
