"""The exact chance that a tower or a trap kills a monster, from the sums that the rules use."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from companion.engine.odds import Grid, GridEntry, Odds, chance, exactly
from companion.engine.words import count
from ..content.profiles import Arms, MonsterProfile, TowerProfile, TrapProfile
from ..content.scenario import HouseRules, Pack, Scenario
from ..rules import attacks, calculations
from ..rules.state import Building, Game, Monster

_NEVER = Fraction(0)
_ALWAYS = Fraction(1)


class _Poisoning(NamedTuple):
    """The chance that a hit poisons its target."""

    with_a_wound: Fraction
    without_a_wound: Fraction


def hit_chance(strike: calculations.Strike) -> Fraction:
    """Return the chance that one attack hits."""
    return chance(strike.hit.need) if strike.hit else _ALWAYS


def wound_chance(strike: calculations.Strike) -> Fraction:
    """Return the chance that one attack both hits and wounds."""
    return hit_chance(strike) * chance(strike.wound.need)


def _both_ways(likelihood: Fraction) -> tuple[tuple[bool, Fraction], ...]:
    """Return (True, the chance that a thing happens) and (False, the chance that it does not)."""
    return (True, likelihood), (False, 1 - likelihood)


def _outcomes_of_one_attack(
    main: calculations.Strike, splash: calculations.Strike | None, poisoning: _Poisoning
) -> dict[tuple[int, bool], Fraction]:
    """Return the chance of each outcome, by the wounds lost and whether it poisons."""
    hits = hit_chance(main)
    splash_wounds = wound_chance(splash) if splash else _NEVER
    outcomes: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    outcomes[0, False] = 1 - hits
    for wounded, wound_likelihood in _both_ways(chance(main.wound.need)):
        poisons = poisoning.with_a_wound if wounded else poisoning.without_a_wound
        for splashed, splash_likelihood in _both_ways(splash_wounds):
            lost = [wounded, splashed].count(True)
            for poisoned, poison_likelihood in _both_ways(poisons):
                outcomes[lost, poisoned] += (
                    hits * wound_likelihood * splash_likelihood * poison_likelihood
                )
    return outcomes


@lru_cache(maxsize=1024)
def _outcomes_of_volley(
    attack_count: int,
    wounds: int,
    main: calculations.Strike,
    splash: calculations.Strike | None,
    poisoning: _Poisoning,
) -> dict[tuple[int, bool], Fraction]:
    """Return the chance of each outcome, by the wounds left and whether the monster is poisoned."""
    attack = _outcomes_of_one_attack(main, splash, poisoning)
    outcomes = {(wounds, False): _ALWAYS}
    for _ in range(attack_count):
        after: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
        for (left, was_poisoned), so_far in outcomes.items():
            for (lost, poisoned), likelihood in attack.items():
                if likelihood:
                    after[max(0, left - lost), was_poisoned or poisoned] += so_far * likelihood
        outcomes = after
    return outcomes


def _rolls_in_words(strike: calculations.Strike) -> str:
    hit = f"To hit {strike.hit.working}." if strike.hit else "It always hits."
    return f"{hit} To wound {strike.wound.working}."


def volley_odds(
    rules: HouseRules, arms: Arms, profile: MonsterProfile, attack_count: int, wounds: int
) -> Odds:
    """Return the odds of this many attacks against a monster that has this many wounds left.

    The expected damage includes the first roll of any poison. The chance to kill leaves poison
    out, since it is not rolled until the next turn.
    """
    main = calculations.strike(rules, arms, profile)
    splash = None
    if isinstance(arms, TowerProfile) and arms.splash and rules.splash == "all":
        splash = calculations.strike(rules, arms, profile, splash=True)
    poison_lands = _NEVER
    poison_wounds = _NEVER
    if arms.effect and arms.effect.kind == "poison":
        poison_lands = Fraction(arms.effect.difficulty, 6)
        poison_wounds = chance(poison_need(rules, arms, profile))
    poisoning = _Poisoning(
        with_a_wound=poison_lands,
        without_a_wound=poison_lands if rules.effects == "any-hit" else _NEVER,
    )
    outcomes = _outcomes_of_volley(attack_count, wounds, main, splash, poisoning)
    kill = _NEVER
    damage = _NEVER
    for (left, poisoned), likelihood in outcomes.items():
        damage += likelihood * (wounds - left)
        if not left:
            kill += likelihood
        elif poisoned:
            damage += likelihood * poison_wounds
    working = [f"{count(attack_count, 'attack')}. {_rolls_in_words(main)}"]
    if splash:
        working.append(f"Each hit splashes it too. {_rolls_in_words(splash)}")
    working.append(f"Chance to take {count(wounds, 'wound')} this turn: {exactly(kill)}.")
    return Odds(kill, damage, tuple(working))


def poison_need(rules: HouseRules, arms: Arms, profile: MonsterProfile) -> int:
    """Return the roll on which a building's poison wounds. It is worked out as for a trap."""
    assert arms.effect
    poison = TrapProfile.model_construct(name="", strength=arms.effect.amount, element=arms.element)
    return calculations.strike(rules, poison, profile).wound.need


def kill_odds(game: Game, building: Building, monster: Monster) -> Odds:
    """Return the building's odds if every attack that it has left goes at this monster."""
    arms = game.arms(building)
    if attacks.has_one_target(arms):
        attack_count = calculations.attacks_left(game, building)
    elif attacks.why_not_attack(game, building, monster):
        attack_count = 0
    else:
        attack_count = 1
    return volley_odds(game.rules, arms, game.profile_of(monster), attack_count, monster.wounds)


def odds_against(game: Game, monster: Monster) -> dict[str, Odds]:
    """Return the odds of each tower and trap against this monster, by the building's name."""
    armed = (building for building in game.buildings_in_order() if building.kind != "gates")
    return {building.name: kill_odds(game, building, monster) for building in armed}


def grid(pack: Pack, scenario: Scenario | None) -> Grid:
    """Return the odds of every tower and trap against every monster, by the scenario's rules."""
    rules = scenario.rules if scenario else HouseRules()
    armed: dict[str, Arms] = {
        **{f"towers/{key}": tower for key, tower in pack.towers.items()},
        **{f"traps/{key}": trap for key, trap in pack.traps.items()},
    }

    def odds(tower: str, monster: str) -> Odds:
        arms = armed[tower]
        profile = pack.monsters[monster]
        attack_count = arms.attacks if isinstance(arms, TowerProfile) else 1
        return volley_odds(rules, arms, profile, attack_count, profile.wounds)

    return Grid(
        towers=[
            GridEntry(key, arms.name, arms.price, arms.appearance) for key, arms in armed.items()
        ],
        creeps=[
            GridEntry(key, monster.name, monster.power, monster.appearance)
            for key, monster in pack.monsters.items()
        ],
        odds=odds,
        unhurt=(),  # no monster is safe from any tower, since a 6 always succeeds
        creep_word="monster",
        money="gold",
        method="One turn of a tower at level 1, or one firing of a trap, against one fresh monster,"
        " with the first roll of any poison. Range, slowing and other targets are left out.",
    )
