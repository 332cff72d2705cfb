"""Rough guesses at what buildings do, for the automatic player. Only the rules decide a game.

It guesses the `Impact` of each building on each monster, and adds those up to a `Rate` for a whole
defence. From the rates comes one number, the defence's load. The guesses are for a *usual wave* of
the monsters that the scenario may bring, and never for the waves that it really has. Lists that are
"by monster" follow the order of `Estimates._monsters`.

Wounds are of two sorts. "Aimed" ones come from single-target towers, so a wave's monsters share
them. "Spread" ones come from area towers and traps, so every monster takes them in full. A monster
is "held" while a gate, slowing or knock-down keeps it under fire for longer.
"""

from functools import cache, lru_cache
from math import ceil
from operator import add
from typing import NamedTuple

from companion.defence.ground.model import Ground
from companion.engine.odds import chance
from ..content.profiles import Arms, BuildingKind, MonsterProfile, TowerProfile, chart
from ..rules import calculations
from ..rules.state import Game
from .odds import hit_chance, poison_need, wound_chance

_CROWD = 8  # monsters in a usual wave
_MOST_MONSTERS = 30  # a larger roster is judged by a sample
_SPLASHED_PER_INCH = 0.8  # other monsters that a splash catches, for each inch of its range
_TURNS_AT_ANY_GATE = 1.0  # turns that any gate holds a wave up, besides the time to break it
_STRUNG_OUT = 0.7  # further turns of fire that an aimed tower gets, since a wave is strung out

# Rough weights. None of them comes from the rules.
_MONSTERS_IN_AREA = 3  # that spread wounds reach, when buildings on sale are ranked
_AIMED_DELAY_SHARE = 0.25  # the part of a single-target tower's delay that any one monster suffers
_MOST_POISON_TURNS = 2  # for which one dose is counted
_POISON_WEIGHT = 0.6  # a wound by poison, against a direct one
_WIDEST_USEFUL_SPLASH = 4  # inches
_BREAKING_WEIGHT = 0.6  # the part that counts of the turns which a wave needs to break the gates
_MOST_BREAKING_TURNS = 3
_SPREAD_WEIGHT = 0.7  # a spread wound, against an aimed one
_BASE_WOUNDS = 0.5  # credited to every defence, so that an empty one has a finite load


class Holding(NamedTuple):
    """A building that is owned or on sale, with all that matters about it to a buyer."""

    kind: BuildingKind
    profile: str
    level: int = 1


Owned = tuple[Holding, ...]  # a whole defence; sorted, so that equal ones share a cache entry


class Impact(NamedTuple):
    """What one building does to one monster."""

    aimed: float  # wounds in a turn, if every attack goes at it
    spread: float  # wounds in a turn, whatever else is there
    turns: float  # for which the building has a target
    delay: float = 0  # turns for which it is held up


class Rate(NamedTuple):
    """What a whole defence does to one monster, in wounds."""

    aimed: float  # during its walk
    spread: float
    aimed_held: float  # in each turn that it is held up
    spread_held: float
    gates: float  # the turns that it would need to break them all alone
    delay: float  # turns for which it is held up otherwise


_NO_RATE = Rate(aimed=0, spread=0, aimed_held=0, spread_held=0, gates=0, delay=0)


class Estimates:
    """Guesses how well any defence does against one scenario's monsters, and caches its sums."""

    def __init__(self, game: Game, ground: Ground) -> None:
        self._roster = game.roster
        self._rules = game.rules
        self._ground = ground
        monster_ids = game.plan.profiles["monsters"]
        stride = ceil(len(monster_ids) / _MOST_MONSTERS)
        self._monsters = [game.roster.monsters[key] for key in monster_ids[::stride]]
        # The weak come in greater numbers than the strong.
        shares = [monster.power**-0.5 for monster in self._monsters]
        self._usual_wave = [_CROWD * share / sum(shares) for share in shares]
        self._impacts = cache(self._work_out_impacts)
        self._rates_added = cache(self._work_out_rates_added)
        self._rates = lru_cache(maxsize=4096)(self._work_out_rates)

    def wounds_alone(self, holding: Holding) -> float:
        """Return the wounds that one building deals by itself, summed over the monsters."""
        return sum(
            (impact.aimed + _MONSTERS_IN_AREA * impact.spread) * impact.turns
            for impact in self._impacts(holding)
        )

    def _work_out_impacts(self, holding: Holding) -> list[Impact]:
        """Return what a building does, by monster."""
        return [self._impact(holding, monster) for monster in self._monsters]

    def _impact(self, holding: Holding, monster: MonsterProfile) -> Impact:
        if holding.kind == "gates":
            gate = self._roster.gates[holding.profile]
            chance_to_wound = chance(chart(monster.strength, gate.toughness))
            return Impact(aimed=0, spread=0, turns=0, delay=float(gate.wounds / chance_to_wound))
        if holding.kind == "traps":
            wounds, delay = self._one_attack(self._roster.traps[holding.profile], monster)
            return Impact(aimed=0, spread=wounds, turns=1, delay=delay)
        tower = self._roster.towers[holding.profile].at(holding.level)
        wounds, delay = self._one_attack(tower, monster)
        wounds += self._splash_wounds(tower, monster)
        turns = self._ground.turns_in_range(tower.range, monster.move)
        if tower.area:
            return Impact(aimed=0, spread=wounds, turns=turns, delay=delay * turns)
        return Impact(
            aimed=wounds * tower.attacks,
            spread=0,
            turns=turns + _STRUNG_OUT * min(1, turns),
            delay=delay * turns * _AIMED_DELAY_SHARE,
        )

    def _one_attack(self, arms: Arms, monster: MonsterProfile) -> tuple[float, float]:
        """Return the wounds, poison included, and the turns of delay to expect of one attack."""
        strike = calculations.strike(self._rules, arms, monster)
        wounds = float(wound_chance(strike))
        effect = arms.effect
        if not effect:
            return wounds, 0.0
        gets_to_roll = float(hit_chance(strike)) if self._rules.effects == "any-hit" else wounds
        lands = gets_to_roll * effect.difficulty / 6
        if effect.kind == "poison":
            poison_wounds = float(chance(poison_need(self._rules, arms, monster)))
            turns = min(_MOST_POISON_TURNS, 6 / (monster.resistance or 1))
            return wounds + lands * poison_wounds * turns * _POISON_WEIGHT, 0.0
        if effect.kind == "slow":
            unresisted = 1 - monster.resistance / 6
            return wounds, lands * unresisted * min(1, effect.amount / monster.move)
        return wounds, lands  # a knock-down costs it one turn

    def _splash_wounds(self, tower: TowerProfile, monster: MonsterProfile) -> float:
        """Return the wounds to expect from the splash of one attack, in a crowd of this monster."""
        if not tower.splash:
            return 0.0
        caught = _SPLASHED_PER_INCH * min(_WIDEST_USEFUL_SPLASH, tower.splash.range)
        if self._rules.splash == "all":
            caught += 1  # the target itself
        hit = float(hit_chance(calculations.strike(self._rules, tower, monster)))
        splash = calculations.strike(self._rules, tower, monster, splash=True)
        return hit * caught * float(wound_chance(splash))

    def _work_out_rates_added(self, holding: Holding) -> list[Rate]:
        """Return what one building adds to a defence, by monster."""
        impacts = self._impacts(holding)
        if holding.kind == "gates":
            return [_NO_RATE._replace(gates=impact.delay) for impact in impacts]
        return [
            Rate(
                aimed=impact.aimed * impact.turns,
                spread=impact.spread * impact.turns,
                aimed_held=impact.aimed,
                spread_held=impact.spread if holding.kind == "towers" else 0,  # a trap fires once
                gates=0,
                delay=impact.delay,
            )
            for impact in impacts
        ]

    def _work_out_rates(self, owned: Owned) -> list[Rate]:
        """Return what a whole defence does, by monster."""
        if not owned:
            return [_NO_RATE] * len(self._monsters)
        pairs = zip(self._rates(owned[:-1]), self._rates_added(owned[-1]), strict=True)
        return [Rate(*map(add, before, added)) for before, added in pairs]

    def load(self, owned: Owned) -> float:
        """Return how many times over the defence would have to be built to kill a usual wave."""
        in_wave = list(zip(self._usual_wave, self._monsters, self._rates(owned), strict=True))
        # How much of the gates the whole wave breaks in one turn, where 1 is all of them.
        battering = sum(number / rate.gates for number, _, rate in in_wave if rate.gates)
        turns_at_gates = 0.0
        if battering:
            turns_breaking = min(_MOST_BREAKING_TURNS, _BREAKING_WEIGHT / battering)
            turns_at_gates = _TURNS_AT_ANY_GATE + turns_breaking
        load = 0.0
        for number, monster, rate in in_wave:
            turns_held = turns_at_gates + min(1, rate.delay)
            spread = min(monster.wounds, rate.spread + turns_held * rate.spread_held)
            aimed = rate.aimed + turns_held * rate.aimed_held
            load += (
                number * monster.wounds / (_BASE_WOUNDS + aimed + _CROWD * spread * _SPREAD_WEIGHT)
            )
        return load
