"""The exact chance that a tower or a trap kills a monster, from the sums that the rules use."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from companion.engine.odds import Grid, GridEntry, Odds, chance, exactly
from companion.engine.words import count
from ..content.profiles import Arms, MonsterProfile, TowerProfile, TrapProfile
from ..content.scenario import HouseRules, Pack, Scenario
from ..rules import attacks, calculations
from ..rules.state import Building, Game, Monster

_NEVER, _ALWAYS = Fraction(0), Fraction(1)


def hit_chance(strike: calculations.Strike) -> Fraction:
    return chance(strike.hit.need) if strike.hit else _ALWAYS


def wound_chance(strike: calculations.Strike) -> Fraction:
    return hit_chance(strike) * chance(strike.wound.need)


def _either(share: Fraction) -> tuple[tuple[bool, Fraction], ...]:
    return (True, share), (False, 1 - share)


@lru_cache(maxsize=1024)
def _outcomes(
    tries: int,
    wounds: int,
    main: calculations.Strike,
    splash: calculations.Strike | None,
    poisons: tuple[Fraction, Fraction],
) -> dict[tuple[int, bool], Fraction]:
    """By wounds left, and whether it is poisoned. `poisons` is without a wound, then with one."""
    one: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
    one[0, False] = 1 - hit_chance(main)
    for wounded, a in _either(chance(main.wound.need)):
        for splashed, b in _either(wound_chance(splash) if splash else _NEVER):
            for poisoned, c in _either(poisons[wounded]):
                one[wounded + splashed, poisoned] += hit_chance(main) * a * b * c
    now = {(wounds, False): _ALWAYS}
    for _ in range(tries):
        after: dict[tuple[int, bool], Fraction] = defaultdict(Fraction)
        for (left, was), before in now.items():
            for (lost, poisoned), share in one.items():
                if share:
                    after[max(0, left - lost), was or poisoned] += before * share
        now = after
    return now


def _rolls(strike: calculations.Strike) -> str:
    hit = f"To hit {strike.hit.working}." if strike.hit else "It always hits."
    return f"{hit} To wound {strike.wound.working}."


def volley_odds(
    rules: HouseRules, arms: Arms, profile: MonsterProfile, tries: int, wounds: int
) -> Odds:
    """The damage counts the first roll of any poison. The kill does not: that comes next turn."""
    main, effect = calculations.strike(rules, arms, profile), arms.effect
    splashes = isinstance(arms, TowerProfile) and arms.splash and rules.splash == "all"
    splash = calculations.strike(rules, arms, profile, splash=True) if splashes else None
    lands = bites = _NEVER
    if effect and effect.kind == "poison":
        lands = Fraction(effect.difficulty, 6)
        bites = chance(poison_need(rules, arms, profile))
    poisons = (lands if rules.effects == "any-hit" else _NEVER, lands)
    kill = damage = _NEVER
    for (left, poisoned), share in _outcomes(tries, wounds, main, splash, poisons).items():
        kill += share * (not left)
        damage += share * (wounds - left + bites * bool(left and poisoned))
    working = (
        f"{count(tries, 'attack')}. {_rolls(main)}",
        *([f"Each hit splashes it too. {_rolls(splash)}"] if splash else ()),
        f"Chance to take {count(wounds, 'wound')} this turn: {exactly(kill)}.",
    )
    return Odds(kill, damage, working)


def poison_need(rules: HouseRules, arms: Arms, profile: MonsterProfile) -> int:
    """Poison wounds as a trap of its strength and element would."""
    assert arms.effect
    poison = TrapProfile.model_construct(name="", strength=arms.effect.amount, element=arms.element)
    return calculations.strike(rules, poison, profile).wound.need


def kill_odds(game: Game, building: Building, monster: Monster) -> Odds:
    """If every attack that it has left goes at this monster."""
    arms, tries = game.arms(building), 1
    if attacks.has_one_target(arms):
        tries = calculations.attacks_left(game, building)
    elif attacks.why_not_attack(game, building, monster):
        tries = 0
    return volley_odds(game.rules, arms, game.profile_of(monster), tries, monster.wounds)


def odds_against(game: Game, monster: Monster) -> dict[str, Odds]:
    armed = (building for building in game.buildings_in_order() if building.kind != "gates")
    return {building.name: kill_odds(game, building, monster) for building in armed}


def grid(pack: Pack, scenario: Scenario | None) -> Grid:
    rules = scenario.rules if scenario else HouseRules()
    armed: dict[str, Arms] = {
        **{f"towers/{key}": tower for key, tower in pack.towers.items()},
        **{f"traps/{key}": trap for key, trap in pack.traps.items()},
    }

    def odds(tower: str, monster: str) -> Odds:
        arms, profile = armed[tower], pack.monsters[monster]
        tries = arms.attacks if isinstance(arms, TowerProfile) else 1
        return volley_odds(rules, arms, profile, tries, profile.wounds)

    return Grid(
        towers=[GridEntry(key, a.name, a.price, a.appearance) for key, a in armed.items()],
        creeps=[GridEntry(k, m.name, m.power, m.appearance) for k, m in pack.monsters.items()],
        odds=odds,
        unhurt=(),  # a 6 always succeeds
        creep_word="monster",
        money="gold",
        method="One turn of a tower at level 1, or one firing of a trap, against one fresh monster,"
        " with the first roll of any poison. Range, slowing and other targets are left out.",
    )
