"""The exact chance that a tower kills a creep, from the sums that the rules use.

A "tick" is the damage that a status such as poison does at the end of a defender turn.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import NamedTuple

from companion.engine.odds import Grid, GridEntry, Odds, chance, exactly
from companion.engine.rules.statuses import Status
from companion.engine.words import count, listed
from ..content.profiles import CreepProfile, TowerProfile
from ..content.roster import Roster
from ..content.scenario import HouseRules, Pack, Scenario
from ..content.statuses import ticking_names
from ..rules import calculations
from ..rules.actions import Element
from ..rules.advice import can_hurt
from ..rules.start import new_game
from ..rules.state import LANE, PLAYER, Creep, Game, HeldStatus, Tower


class Ticking(NamedTuple):
    """A status on a creep, as far as it matters to the odds."""

    key: str
    ticks: int  # still to come
    damage: int  # of each tick


Ticks = frozenset[Ticking]
# The functions in `calculations` take a game. This one has nothing on its table.
_EMPTY = new_game(
    Roster(towers={"t": TowerProfile(name="T")}, creeps={"c": CreepProfile(name="C")}),
    Scenario(name="Odds"),
    seed=0,
    app_dice=False,
).state


class Volley(NamedTuple):
    """The shots of one weapon at one creep."""

    name: str  # the weapon's
    shots: int
    need: calculations.Sum  # the least d6 roll that hits
    damage: calculations.Sum  # of one hit
    statuses: tuple[Status, ...]  # that a hit brings, less those to which the creep is immune


def volley(
    game: Game, tower: Tower, creep: Creep, weapon: str, shots: int, close: bool, element: Element
) -> Volley:
    """Return the sums for this many shots of one of a tower's weapons at a creep."""
    tower_profile = game.profile_of(tower)
    creep_profile = game.profile_of(creep)
    damage = calculations.damage(tower_profile, weapon, creep_profile, creep.auras, close)
    brought = calculations.statuses_of_hit(tower_profile, element, damage.value, game.rules)
    landing = tuple(status for status in brought if not creep_profile.is_immune_to(status))
    return Volley(
        tower_profile.weapon(weapon).name,
        shots,
        calculations.need(game, tower, weapon, creep),
        damage,
        landing,
    )


def _after_a_hit(before: Ticks, shot: Volley) -> Ticks:
    """Return a creep's statuses once a shot of this volley has hit it."""
    statuses = {ticking.key: ticking for ticking in before}
    for status in shot.statuses:
        if status.cancels in statuses:
            del statuses[status.cancels]
        else:
            statuses[status.key] = Ticking(status.key, status.turns, status.damage)
    return frozenset(statuses.values())


@lru_cache(maxsize=1024)
def _outcomes(volleys: tuple[Volley, ...], health: int, ticks: Ticks) -> tuple[Fraction, Fraction]:
    """Return the chance of death by the end of the turn, and the average health lost.

    The health lost includes every tick still to come. `ways` holds, for each pair of health left
    and statuses, how many of the ways in which the dice can fall lead to it.
    """
    ways = {(health, ticks): 1}
    for shot in volleys:
        faces_that_hit = int(chance(shot.need.value) * 6)
        damage = shot.damage.value
        after_a_hit = cache(partial(_after_a_hit, shot=shot))
        for _ in range(shot.shots):
            next_ways: dict[tuple[int, Ticks], int] = defaultdict(int)
            for (left, statuses), number in ways.items():
                next_ways[left, statuses] += number * (6 - faces_that_hit)
                next_ways[max(0, left - damage), after_a_hit(statuses)] += number * faces_that_hit
            ways = next_ways
    deadly_ways = 0
    health_lost = 0
    for (left, statuses), number in ways.items():
        next_tick = sum(ticking.damage for ticking in statuses if ticking.ticks)
        all_ticks = sum(ticking.damage * ticking.ticks for ticking in statuses)
        if left <= next_tick:
            deadly_ways += number
        health_lost += number * (health - max(0, left - all_ticks))
    all_ways = sum(ways.values())
    return Fraction(deadly_ways, all_ways), Fraction(health_lost, all_ways)


def _volley_in_words(shot: Volley) -> str:
    need = f"{shot.need.value}+{shot.need.working}"
    damage = f"{shot.damage.value} damage{shot.damage.working}"
    sentence = f"{shot.name}: {count(shot.shots, 'shot')}, hitting on {need}, for {damage}."
    if not shot.statuses:
        return sentence
    verbs = [status.verb or f"brings {status.name}" for status in shot.statuses]
    return f"{sentence} A hit {listed(verbs)}."


def _ticks_left(game: Game, held: HeldStatus) -> int:
    """Return how many more times a status does its damage."""
    if game.phase == "enemy" and not held.kind.counts_ticks:
        return held.turns - 1  # this turn's end takes one off before the next tick
    return held.turns


def _tick_lines(statuses: list[Status]) -> list[str]:
    """Return the sentences that say what these statuses do at the end of the turn."""
    lines = []
    if names := ticking_names(status for status in statuses if status.is_published):
        lines.append(f"At the end of the turn, {listed(names, 'or')} takes 1 more.")
    for status in dict.fromkeys(statuses):
        if status.damage and not status.is_published:
            lines.append(f"At the end of the turn, {status.name} takes {status.damage} more.")
    return lines


def kill_odds(
    game: Game, tower: Tower, creep: Creep, melee: bool, close: bool, element: Element
) -> Odds:
    """Return the odds if a tower spends all its remaining melee, or ranged, shots on this creep.

    The ticks at the end of the turn count. `close` and `element` are as in `actions.Attack`.
    """
    volleys = tuple(
        volley(game, tower, creep, weapon, shots, close, element)
        for weapon, shots in calculations.shots_left(game, tower).items()
        if game.profile_of(tower).weapon(weapon).melee == melee
    )
    held_statuses = creep.statuses_in_order()
    ticks = frozenset(
        Ticking(held.kind.key, _ticks_left(game, held), held.kind.damage) for held in held_statuses
    )
    kill, damage = _outcomes(volleys, creep.health, ticks)
    working = [_volley_in_words(shot) for shot in volleys] or [f"{tower.name} has no shot."]
    statuses = [held.kind for held in held_statuses]
    statuses += [status for shot in volleys for status in shot.statuses]
    working += _tick_lines(statuses)
    working.append(f"Chance to take all {creep.health} health this turn: {exactly(kill)}.")
    return Odds(kill, damage, tuple(working))


def _manners(profile: TowerProfile, weapons: Iterable[str]) -> list[bool]:
    """Return how these weapons can attack, as values of `melee`: [False], [True], both or none."""
    return sorted({profile.weapon(key).melee for key in weapons})


def odds_against(game: Game, creep: Creep) -> dict[str, Odds]:
    """Return the odds of each tower that can fire at this creep, by the tower's name.

    One that can either shoot or fight has an entry for each. A shotgun is taken to be far off.
    """
    odds = {}
    for tower in game.towers_in_order():
        if not game.reaches(tower, creep.lane):
            continue
        manners = _manners(game.profile_of(tower), calculations.shots_left(game, tower))
        for melee in manners:
            name = tower.name
            if len(manners) > 1:
                name = f"{name}, in melee" if melee else f"{name}, at range"
            odds[name] = kill_odds(game, tower, creep, melee=melee, close=False, element="burn")
    return odds


class StandIns(NamedTuple):
    """A made-up tower and creep, and an empty game, for working out odds outside any real game."""

    game: Game
    tower: Tower
    creep: Creep


def stand_ins(roster: Roster, rules: HouseRules, tower: str, creep: str) -> StandIns:
    """Return stand-ins for the tower and the creep with these profile ids."""
    return StandIns(
        _EMPTY.replace(roster=roster, rules=rules),
        Tower(id="", number=1, profile=tower, owner=PLAYER, name=roster.towers[tower].name),
        Creep(id="", number=1, profile=creep, lane=LANE, health=roster.creeps[creep].health),
    )


def best_odds(roster: Roster, rules: HouseRules, tower: str, creep: str) -> Odds:
    """Return the odds of a tower's better action against a fresh creep, at close range."""
    pairing = stand_ins(roster, rules, tower, creep)
    profile = roster.towers[tower]
    manners = _manners(profile, profile.carried) or [False]  # an unarmed tower has odds too
    choices = [kill_odds(*pairing, melee=melee, close=True, element="burn") for melee in manners]
    return max(choices, key=lambda odds: (odds.damage, odds.kill))


def unhurt(pack: Pack, rules: HouseRules) -> list[str]:
    """Return the ids of the creeps that no tower can hurt."""
    # Only three traits matter, so each of their eight combinations is worked out just once.
    can_be_hurt: dict[tuple[int, ...], bool] = {}
    safe = []
    for key, creep in pack.creeps.items():
        defences = (creep.has("armour"), creep.has("immune-poison"), creep.has("immune-burn"))
        if defences not in can_be_hurt:
            towers = pack.towers.values()
            can_be_hurt[defences] = any(can_hurt(tower, creep, rules) for tower in towers)
        if not can_be_hurt[defences]:
            safe.append(key)
    return safe


def grid(pack: Pack, scenario: Scenario | None) -> Grid:
    """Return the odds of every tower against every creep, by the scenario's rules."""
    rules = scenario.rules if scenario else HouseRules()
    return Grid(
        towers=[GridEntry(k, t.name, t.cost, t.appearance) for k, t in pack.towers.items()],
        creeps=[GridEntry(k, c.name, c.value, c.appearance) for k, c in pack.creeps.items()],
        odds=lambda tower, creep: best_odds(pack, rules, tower, creep),
        unhurt=list(dict.fromkeys(pack.creeps[key].name for key in unhurt(pack, rules))),
        creep_word="creep",
        money="points",
        method="One turn of a tower's best action against one fresh creep, with all the poison and"
        " burn that it leaves. A shotgun is at close range. Range, blasts and auras are left out.",
    )
