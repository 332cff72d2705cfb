"""What the automatic player buys. Its sums are rough guesses: only the rules decide a game.

It guesses the `Impact` of each building on each monster, and adds those up to a `Rate` for a whole
defence. From the rates comes one number, the defence's load, which `BuildOrder` tries to bring
down for the least gold. Lists that are "by monster" follow the order of `Buyer._monster_ids`.

Wounds are of two sorts. "Aimed" ones come from single-target towers, so a wave's monsters share
them. "Spread" ones come from area towers and traps, so every monster takes them in full. A monster
is "held" while a gate, slowing or knock-down keeps it under fire for longer.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil
from operator import add
from statistics import median
from typing import NamedTuple

from companion.defence.forecasting import MOST_TOWERS, Course
from companion.defence.shopping import BuildOrder, Deal
from companion.engine.odds import chance
from companion.engine.rules.actions import Action
from ..content.profiles import BUILDINGS, Arms, BuildingKind, MonsterProfile, TowerProfile, chart
from ..rules import actions, calculations
from ..rules.state import Game
from .odds import hit_chance, poison_need, wound_chance

MOST_GATES = 2
_MOST_MONSTERS = 30  # a larger roster is judged by a sample
_MOST_ON_SALE = 24  # a longer list of buildings is cut down by `Buyer.prepare`
_SPLASHED_PER_INCH = 0.8  # other monsters that a splash catches, for each inch of its range
_TURNS_AT_ANY_GATE = 1.0  # turns that any gate holds a wave up, besides the time to break it
_WAVES_PLANNED = 10  # the average wave is taken over at most this many, from the first
# How much gold the buyer will save up for a better deal, as a multiple of the median price.
# It is high, since gold comes every turn. `BuildOrder` says how it is used.
_PATIENCE = 4
_TRAP_UPKEEP = 4  # a one-use trap must be bought for every wave, so its price counts 4 times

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
    turns: float  # for which it is in range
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


class Buyer:
    """Chooses what to buy next. All games of a forecast share one buyer, and its caches."""

    def __init__(self, game: Game, course: Course, waves: int) -> None:
        self._roster = game.roster
        self._rules = game.rules
        self._plan = game.plan
        self._course = course
        in_set_waves = sorted({key for wave in game.plan.waves for key in wave})
        all_monster_ids = in_set_waves or list(game.plan.profiles["monsters"])
        stride = ceil(len(all_monster_ids) / _MOST_MONSTERS)
        self._monster_ids = all_monster_ids[::stride]
        self._monsters = [game.roster.monsters[key] for key in self._monster_ids]
        self._on_sale = [
            Holding(kind, key)
            for kind in BUILDINGS
            for key in game.plan.profiles[kind]
            if game.roster.of(kind)[key].models != 0
        ]
        self._impacts = cache(self._work_out_impacts)
        self._rates_added = cache(self._work_out_rates_added)
        self._rates = lru_cache(maxsize=4096)(self._work_out_rates)
        self._level_worth = lru_cache(maxsize=4096)(self._work_out_level_worth)
        planned = [self._expected(wave + 1) for wave in range(min(waves, _WAVES_PLANNED))]
        # How many of each monster there are in an average wave.
        self._average_wave = [sum(counts) / len(planned) for counts in zip(*planned, strict=True)]
        patience = _PATIENCE * median(map(self._price, self._on_sale))
        self._order = BuildOrder(self._deals, self._load, patience)

    def _price(self, holding: Holding) -> int:
        price: int = self._roster.of(holding.kind)[holding.profile].price
        return price

    def _has_spare_miniature(self, new: Holding, owned: Owned) -> bool:
        models: int | None = self._roster.of(new.kind)[new.profile].models
        if models is None:
            return True
        alike = [old for old in owned if (old.kind, old.profile) == (new.kind, new.profile)]
        return len(alike) < models

    def prepare(self) -> Iterator[None]:
        """Cut a long list of buildings down to the best for their price, yielding as it works."""
        if len(self._on_sale) <= _MOST_ON_SALE:
            return
        worth = {}
        for holding in self._on_sale:
            impacts = self._impacts(holding)
            wounds = sum(
                (impact.aimed + _MONSTERS_IN_AREA * impact.spread) * impact.turns
                for impact in impacts
            )
            worth[holding] = wounds / self._price(holding)
            yield
        self._on_sale = sorted(worth, key=lambda holding: -worth[holding])[:_MOST_ON_SALE]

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
        turns = self._course.turns_in_range(tower.range, monster.move)
        if tower.area:
            return Impact(aimed=0, spread=wounds, turns=turns, delay=delay * turns)
        return Impact(
            aimed=wounds * tower.attacks,
            spread=0,
            turns=turns,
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

    def _load(self, owned: Owned) -> float:
        """Return how many times over the defence would have to be built to kill an average wave."""
        crowd = sum(self._average_wave)
        rows = zip(self._average_wave, self._monsters, self._rates(owned), strict=True)
        in_wave = [(number, monster, rate) for number, monster, rate in rows if number]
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
                number * monster.wounds / (_BASE_WOUNDS + aimed + crowd * spread * _SPREAD_WEIGHT)
            )
        return load

    def _expected(self, wave: int) -> list[float]:
        """Return how many to expect in a wave, by monster. For a set wave the numbers are exact."""
        if wave <= len(self._plan.waves):
            numbers = Counter(self._plan.waves[wave - 1])
            return [float(numbers[key]) for key in self._monster_ids]
        power = self._plan.scale * wave
        total = sum(monster.power for monster in self._monsters if monster.power <= power)
        if not total:  # none is weak enough, so any one may come
            return [1 / len(self._monsters)] * len(self._monsters)
        return [power / total if monster.power <= power else 0.0 for monster in self._monsters]

    def _upkeep(self, holding: Holding) -> float:
        once = holding.kind == "traps" and self._roster.traps[holding.profile].once
        return _TRAP_UPKEEP if once else 1

    def _deals(self, owned: Owned) -> Iterator[Deal[Owned]]:
        """Yield each purchase that there is room and a miniature for."""
        gates = [holding.kind for holding in owned].count("gates")
        for new in self._on_sale:
            room = gates < MOST_GATES if new.kind == "gates" else len(owned) - gates < MOST_TOWERS
            if room and self._has_spare_miniature(new, owned):
                after = tuple(sorted((*owned, new)))
                key = f"{new.kind}/{new.profile}"
                yield Deal(self._price(new), after, key, upkeep=self._upkeep(new))

    def _work_out_level_worth(self, owned: Owned, profile: str, level: int, price: int) -> float:
        """Return the worth of paying this price to raise a tower of this profile above `level`."""
        others = list(owned)
        others.remove(Holding("towers", profile))
        before = (*others, Holding("towers", profile, level))
        after = (*others, Holding("towers", profile, level + 1))
        return self._order.worth(before, Deal(price, after, profile))

    def _best_level(self, game: Game, player: str, owned: Owned, to_beat: float) -> Action | None:
        """Return the best level that the player can afford, if its worth is above `to_beat`."""
        best = None
        gold = game.players[player].gold
        for tower in game.buildings_in_order():
            if tower.owner != player:
                continue
            price = calculations.level_price(game, tower)
            if price is None or price > gold:
                continue
            worth = self._level_worth(owned, tower.profile, tower.level, price)
            if worth > to_beat:
                best = actions.BuyLevel(building=tower.id)
                to_beat = worth
        return best

    def choose(self, game: Game, player: str) -> Action | None:
        """Return the player's next purchase, or None if it is better to save.

        The build order leaves levels out, since towers also earn them. A level is bought when it
        is worth more than the order's next step.
        """
        owned = tuple(
            sorted(Holding(building.kind, building.profile) for building in game.buildings.values())
        )
        gold = game.players[player].gold
        deal = self._order.next_step(owned)
        deal_worth = self._order.worth(owned, deal) if deal else 0
        if level := self._best_level(game, player, owned, to_beat=deal_worth):
            return level
        if deal and deal.price > gold:
            worth_saving = owned and (game.more_waves or game.plan.income)
            deal = None if worth_saving else self._order.best_within(owned, gold)
        if deal is None:
            return None
        (bought,) = Counter(deal.after) - Counter(owned)
        return actions.Buy(among=bought.kind, profile=bought.profile, player=player)
