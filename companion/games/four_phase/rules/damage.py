"""Wounds, kills and effects, whatever caused them."""

from companion.defence.towers import Source
from ..content.profiles import Arms, EffectKind
from .calculations import outdone
from .events import Cause, Killed, MarkerChanged, Wounded
from .play import Play
from .state import Marker, Monster


def wound(play: Play, monster: Monster, source: Source, cause: Cause) -> None:
    """Take one wound from a monster, and kill it if that was its last."""
    # A building may be renamed or given away after it poisons. Credit its present name and owner.
    building = play.game.buildings.get(source.tower) if source.tower else None
    if building and (building.name, building.owner) != (source.name, source.owner):
        source = building.source
    wounds_left = monster.wounds - 1
    if play.logged:
        who = play.game.who(monster)
        play.tell(Wounded(monster=who, source=source, cause=cause, wounds=wounds_left))
    if wounds_left > 0:
        play.put_units(monster.replace(wounds=wounds_left))
    else:
        kill(play, monster, source)


def kill(play: Play, monster: Monster, source: Source) -> None:
    """Take a monster off, pay its bounty, and count the kill for any building still standing."""
    game = play.game
    gold = game.profile_of(monster).gold
    killer = game.buildings.get(source.tower) if source.tower else None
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
    """Put the effect of these arms on a monster, unless it has one at least as strong."""
    assert arms.effect
    kind = arms.effect.kind
    who = play.game.who(monster)
    amount = arms.effect.force
    old_amount = monster.markers[kind].amount if kind in monster.markers else 0
    if outdone(monster, arms):
        play.tell(MarkerChanged(monster=who, effect=kind, amount=old_amount, change="outdone"))
        return
    marker = Marker(source=source, amount=amount, element=arms.element)
    play.put_units(monster.with_status(kind, marker))
    play.tell(
        MarkerChanged(monster=who, effect=kind, amount=amount, change="landed", was=old_amount)
    )


def end_effect(play: Play, monster: Monster, kind: EffectKind) -> Monster:
    """Take an effect off a monster, and return the monster without it."""
    amount = monster.markers[kind].amount
    who = play.game.who(monster)
    recovered = monster.with_status(kind, None)
    play.put_units(recovered)
    play.tell(MarkerChanged(monster=who, effect=kind, amount=amount, change="ended"))
    return recovered
