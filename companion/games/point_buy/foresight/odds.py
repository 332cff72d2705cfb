"""The exact chance that a tower kills a creep, from the sums that the rules use."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import NamedTuple

from companion.engine.odds import Grid, GridEntry, Odds, chance, exactly
from companion.engine.rules.statuses import Status
from companion.engine.words import count, listed
from ..content.catalogue import ticking_names
from ..content.profiles import CreepProfile, Roster, TowerProfile
from ..content.scenario import HouseRules, Pack, Scenario
from ..rules import calculations
from ..rules.actions import Element
from ..rules.advice import can_hurt
from ..rules.start import new_game
from ..rules.state import LANE, PLAYER, Creep, Game, HeldStatus, Tower

# Each status, with the ticks that it has left and the damage of each.
Ticks = frozenset[tuple[str, tuple[int, int]]]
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
    need: calculations.Sum
    damage: calculations.Sum
    statuses: tuple[Status, ...]  # those to which the creep is not immune


def volley(
    game: Game, tower: Tower, creep: Creep, weapon: str, shots: int, close: bool, element: Element
) -> Volley:
    tower_profile, creep_profile = game.profile_of(tower), game.profile_of(creep)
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


def _with_statuses(held: Ticks, shot: Volley) -> Ticks:
    now = dict(held)
    for status in shot.statuses:
        if status.cancels in now:
            del now[status.cancels]
        else:
            now[status.key] = status.turns, status.damage
    return frozenset(now.items())


@lru_cache(maxsize=1024)
def _outcomes(volleys: tuple[Volley, ...], health: int, held: Ticks) -> tuple[Fraction, Fraction]:
    """The chance of death by the end of the turn, and the health lost once all ticks have run."""
    ways, rolls = {(health, held): 1}, 1
    for shot in volleys:
        hits, damage = int(chance(shot.need.value) * 6), shot.damage.value
        afflicted = cache(partial(_with_statuses, shot=shot))
        for _ in range(shot.shots):
            after: dict[tuple[int, Ticks], int] = defaultdict(int)
            for (left, ticks), n in ways.items():
                after[left, ticks] += n * (6 - hits)
                after[max(0, left - damage), afflicted(ticks)] += n * hits
            ways, rolls = after, rolls * 6
    dead = lost = 0
    for (left, ticks), n in ways.items():
        dead += n * (left <= sum(each for _, (due, each) in ticks if due))
        lost += n * (health - max(0, left - sum(due * each for _, (due, each) in ticks)))
    return Fraction(dead, rolls), Fraction(lost, rolls)


def _line(shot: Volley) -> str:
    def shown(total: calculations.Sum) -> str:
        return f" ({total.working})" if total.terms else ""

    verbs = [status.verb or f"brings {status.name}" for status in shot.statuses]
    return (
        f"{shot.name}: {count(shot.shots, 'shot')}, hitting on {shot.need.value}+"
        f"{shown(shot.need)}, for {shot.damage.value} damage{shown(shot.damage)}."
        + (f" A hit {listed(verbs)}." if verbs else "")
    )


def _ticks_left(game: Game, held: HeldStatus) -> int:
    """Return how many more times a status does its damage."""
    if game.phase == "enemy" and not held.kind.counts_ticks:
        return held.turns - 1  # this turn's end takes one off before the next tick
    return held.turns


def _tick_lines(statuses: list[Status]) -> list[str]:
    """Return the sentences that say what these statuses do at the end of the turn."""
    lines = []
    if names := ticking_names(status for status in statuses if status.is_published):
        lines.append(f"At the end of the turn, a tick of {listed(names, 'or')} takes 1 more.")
    for status in dict.fromkeys(statuses):
        if status.damage and not status.is_published:
            lines.append(f"At the end of the turn, {status.name} takes {status.damage} more.")
    return lines


def kill_odds(
    game: Game, tower: Tower, creep: Creep, melee: bool, close: bool, element: Element
) -> Odds:
    """If every shot that it has left goes at this creep. The end of the turn's ticks count."""
    volleys = tuple(
        volley(game, tower, creep, weapon, shots, close, element)
        for weapon, shots in calculations.shots_left(game, tower).items()
        if game.profile_of(tower).weapon(weapon).melee == melee
    )
    held = creep.statuses_in_order()
    ticks = frozenset((one.kind.key, (_ticks_left(game, one), one.kind.damage)) for one in held)
    kill, damage = _outcomes(volleys, creep.health, ticks)
    working = [*map(_line, volleys)] or [f"{tower.name} has no shot."]
    statuses = [one.kind for one in held]
    statuses += [status for shot in volleys for status in shot.statuses]
    working += _tick_lines(statuses)
    working.append(f"Chance to take all {creep.health} health this turn: {exactly(kill)}.")
    return Odds(kill, damage, tuple(working))


def odds_against(game: Game, creep: Creep) -> dict[str, Odds]:
    """By the tower's name, and for one that can do either, by its action. A shotgun is far off."""
    found = {}
    for tower in (t for t in game.towers_in_order() if game.reaches(t, creep.lane)):
        kinds = sorted(
            {
                game.profile_of(tower).weapon(key).melee
                for key in calculations.shots_left(game, tower)
            }
        )
        for melee in kinds:
            how = (", in melee" if melee else ", at range") * (len(kinds) > 1)
            found[tower.name + how] = kill_odds(game, tower, creep, melee, False, "burn")
    return found


def stand_ins(
    roster: Roster, rules: HouseRules, tower: str, creep: str
) -> tuple[Game, Tower, Creep]:
    """A fresh tower and creep, and an empty game for the sums."""
    tower_profile, creep_profile = roster.towers[tower], roster.creeps[creep]
    return (
        _EMPTY.replace(roster=roster, rules=rules),
        Tower(id="", number=1, profile=tower, owner=PLAYER, name=tower_profile.name),
        Creep(id="", number=1, profile=creep, lane=LANE, health=creep_profile.health),
    )


def best_odds(roster: Roster, rules: HouseRules, tower: str, creep: str) -> Odds:
    position = stand_ins(roster, rules, tower, creep)
    kinds = sorted(
        {roster.towers[tower].weapon(key).melee for key in roster.towers[tower].carried}
    ) or [False]
    every = (kill_odds(*position, melee, True, "burn") for melee in kinds)
    return max(every, key=lambda odds: (odds.damage, odds.kill))


def unhurt(pack: Pack, rules: HouseRules) -> list[str]:
    """The ids of the creeps that no tower can hurt."""
    # Only these traits matter, so thousands of creeps cost no more than eight.
    answers: dict[tuple[int, ...], bool] = {}
    found = []
    for key, creep_profile in pack.creeps.items():
        kind = tuple(map(creep_profile.has, ("armour", "immune-poison", "immune-burn")))
        if kind not in answers:
            answers[kind] = any(
                can_hurt(tower_profile, creep_profile, rules)
                for tower_profile in pack.towers.values()
            )
        found += [key] * (not answers[kind])
    return found


def grid(pack: Pack, scenario: Scenario | None) -> Grid:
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
