"""The ways in which a tower can make its next shot, and what a hit would do in each.

A "way" is a weapon, with whether the target is within its close range, and with burn or freeze.
Most of these choices change nothing against most creeps, and then nobody need be asked.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from companion.engine.rules.statuses import Status
from .. import calculations
from ..actions import Element
from ..state import Creep, Game, Tower


class Way(NamedTuple):
    """Every choice about a shot but its target."""

    weapon: str
    close: bool = False
    element: Element = "burn"


class Effect(NamedTuple):
    """What a hit does to one creep."""

    damage: int  # the health that it loses
    kills: bool
    landed: tuple[Status, ...] = ()
    cancelled: tuple[Status, ...] = ()  # those that end their opposite, and do not land


def effect_of(game: Game, tower: Tower, way: Way, creep: Creep) -> Effect:
    """Return what a hit in this way would do to a creep."""
    profile = game.profile_of(tower)
    creep_profile = game.profile_of(creep)
    dealt = calculations.damage(profile, way.weapon, creep_profile, creep.auras, way.close).value
    if dealt >= creep.health:
        return Effect(creep.health, kills=True)
    landed = []
    cancelled = []
    for status in calculations.statuses_of_hit(profile, way.element, dealt, game.rules):
        landing = calculations.landing_of(status, creep_profile, creep)
        if landing == "landed":
            landed.append(status)
        elif landing == "cancelled":
            cancelled.append(status)
    return Effect(dealt, kills=False, landed=tuple(landed), cancelled=tuple(cancelled))


def all_ways(game: Game, tower: Tower) -> list[Way]:
    """Return every way in which a tower can still shoot this turn: ranged first, shortest first."""
    profile = game.profile_of(tower)
    weapons = sorted(
        calculations.shots_left(game, tower),
        key=lambda key: (profile.weapon(key).melee, profile.weapon(key).range, key),
    )
    elements: list[Element] = ["burn"]
    if calculations.must_pick_element(profile):
        elements.append("freeze")
    ways = []
    for weapon in weapons:
        ranges = (False, True) if profile.weapon(weapon).close else (False,)
        ways += [Way(weapon, close, element) for close, element in product(ranges, elements)]
    return ways


def catches_others(game: Game, tower: Tower, way: Way) -> bool:
    """Return whether a shot has a blast, and there are other creeps that it might catch."""
    if not game.profile_of(tower).weapon(way.weapon).blast:
        return False
    return len(game.creeps_near(game.players[tower.owner].lane)) > 1


def ways_that_differ(game: Game, tower: Tower, creep: Creep, ways: Sequence[Way]) -> list[Way]:
    """Return those of `all_ways` between which the players must choose, against this creep.

    One way stands for another if it has the same result, and leaves the tower every shot that the
    other would leave it.
    """
    if len(ways) <= 1:
        return list(ways)
    results = {way: _result(game, tower, way, creep) for way in ways}
    shots_after = {way: _shots_after(game, tower, way) for way in ways}

    def stands_for(way: Way, other: Way) -> bool:
        return results[way] == results[other] and shots_after[way] >= shots_after[other]

    kept: list[Way] = []
    for way in ways:
        if not any(stands_for(other, way) for other in kept):
            kept = [other for other in kept if not stands_for(way, other)]
            kept.append(way)
    return kept


def _result(game: Game, tower: Tower, way: Way, target: Creep) -> tuple[int, list[Effect]]:
    """Return what decides a shot's result: the roll, if the app makes it, and each effect."""
    need = calculations.need(game, tower, way.weapon, target).value if game.app_dice else 0
    victims = [target]
    if catches_others(game, tower, way):
        victims = game.creeps_near(target.lane)
    return need, [effect_of(game, tower, way, creep) for creep in victims]


def _shots_after(game: Game, tower: Tower, way: Way) -> Counter[tuple[int, int, int]]:
    """Count the shots that a tower has left after this one, by damage, close range and blast."""
    profile = game.profile_of(tower)
    after = tower.replace(fired=(*tower.fired, way.weapon))
    shots: Counter[tuple[int, int, int]] = Counter()
    for key, left in calculations.shots_left(game, after).items():
        weapon = profile.weapon(key)
        shots[weapon.damage, weapon.close, weapon.blast] += left
    return shots
