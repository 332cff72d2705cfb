"""What the automatic player buys. Its sums are rough guesses: only the rules decide a game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import add
from typing import NamedTuple

from companion.defence.forecasting import MOST_TOWERS, Course
from companion.defence.shopping import Deal, next_deal
from companion.engine.actions import Action
from companion.engine.odds import chance
from ..content.profiles import BUILDINGS, Arms, BuildingKind, MonsterProfile, chart
from ..content.profiles import TowerProfile as Tower
from ..rules import actions, calculations
from ..rules.state import Game
from .odds import hit_chance, poison_need, wound_chance

MOST_GATES = 2
_MOST_MONSTERS = 30  # a larger roster is judged by a sample
_MOST_ON_SALE = 24
_CAUGHT = 0.8  # other monsters that a splash catches, for each inch of its range
_HELD = 1.0  # turns that any gate holds a wave up, besides the time to break it
_HELD_LATER = 1.5  # gates will be bought again
_LATER = 1.5  # how much each later wave weighs, beside the monsters on the table


class Holding(NamedTuple):
    kind: BuildingKind
    profile: str
    level: int = 1


Owned = tuple[Holding, ...]  # sorted


class Effect(NamedTuple):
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
    once: float  # from one-use traps
    gates: float  # the turns that it would need to break them all alone


class Buyer:
    """One serves every game of a forecast, and remembers its sums."""

    def __init__(self, game: Game, course: Course, waves: int) -> None:
        self._roster, self._rules, self._plan = game.roster, game.rules, game.plan
        self._course, self._waves = course, waves
        named = sorted({key for wave in game.plan.waves for key in wave})
        met = named or list(game.plan.profiles["monsters"])
        self._monsters = met[:: -(-len(met) // _MOST_MONSTERS)]
        self._profiles = [game.roster.monsters[key] for key in self._monsters]
        self._on_sale = [
            Holding(kind, key) for kind in BUILDINGS for key in game.plan.profiles[kind]
        ]
        self._effects = cache(lambda holding: [self._effect(holding, b) for b in self._profiles])
        self._share = cache(self._work_out_share)
        self._totals = lru_cache(maxsize=4096)(self._work_out_totals)
        self._later_load = lru_cache(maxsize=16384)(
            lambda owned, wave: self._load(owned, self._later(wave), False)
        )
        self._rates = lru_cache(maxsize=4096)(self._work_out_rates)
        self._later = cache(self._work_out_later)

    def _price(self, holding: Holding) -> int:
        price: int = self._roster.of(holding.kind)[holding.profile].price
        return price

    def _has_spare(self, new: Holding, owned: Owned) -> bool:
        models = self._roster.of(new.kind)[new.profile].models
        return models is None or sum(held[:2] == new[:2] for held in owned) < models

    def prepare(self) -> Iterator[None]:
        if len(self._on_sale) <= _MOST_ON_SALE:
            return
        worth = {}
        for holding in self._on_sale:
            dealt = sum((e.aimed + 3 * e.spread) * e.turns for e in self._effects(holding))
            worth[holding] = dealt / self._price(holding)
            yield
        self._on_sale = sorted(worth, key=lambda holding: -worth[holding])[:_MOST_ON_SALE]

    def _effect(self, holding: Holding, profile: MonsterProfile) -> Effect:
        if holding.kind == "gates":
            gate = self._roster.gates[holding.profile]
            blow = chance(chart(profile.strength, gate.toughness))
            return Effect(0, 0, 0, float(gate.wounds / blow))
        arms: Arms = self._roster.of(holding.kind)[holding.profile]
        arms = arms.at(holding.level) if isinstance(arms, Tower) else arms
        strike = calculations.strike(self._rules, arms, profile)
        hit, wounds, delay = float(hit_chance(strike)), float(wound_chance(strike)), 0.0
        if effect := arms.effect:
            lands = (hit if self._rules.effects == "any-hit" else wounds) * effect.difficulty / 6
            lasts = min(2, 6 / (profile.resistance or 1))
            if effect.kind == "poison":
                bites = float(chance(poison_need(self._rules, arms, profile)))
                wounds += lands * bites * lasts * 0.6
            elif effect.kind == "slow":
                delay = lands * (1 - profile.resistance / 6) * min(1, effect.amount / profile.move)
            else:
                delay = lands
        if not isinstance(arms, Tower):
            return Effect(0, wounds, 1, delay)
        if arms.splash:
            caught = _CAUGHT * min(4, arms.splash.range) + (self._rules.splash == "all")
            splash = calculations.strike(self._rules, arms, profile, splash=True)
            wounds += hit * caught * float(wound_chance(splash))
        turns = self._course.turns_in_range(arms.range, profile.move)
        if arms.area:
            return Effect(0, wounds, turns, delay * turns)
        return Effect(wounds * arms.attacks, 0, turns, delay * turns / 4)

    def _work_out_share(self, holding: Holding) -> list[tuple[float, ...]]:
        """By monster, what it adds to each part of a `Rate`, and then its delay."""
        effects, tower = self._effects(holding), holding.kind == "towers"
        if holding.kind == "gates":
            return [(0, 0, 0, 0, 0, effect.delay, 0) for effect in effects]
        if not tower and self._roster.traps[holding.profile].once:
            return [(0, 0, 0, 0, effect.spread, 0, 0) for effect in effects]
        return [
            (aimed * turns, spread * turns, aimed, spread * tower, 0, 0, delay)
            for aimed, spread, turns, delay in effects
        ]

    def _work_out_totals(self, owned: Owned) -> list[tuple[float, ...]]:
        if not owned:
            return [(0,) * 7] * len(self._profiles)
        pairs = zip(self._totals(owned[:-1]), self._share(owned[-1]), strict=True)
        return [tuple(map(add, before, share)) for before, share in pairs]

    def _work_out_rates(self, owned: Owned) -> list[Rate]:
        rates = []
        for aimed, spread, aimed_held, spread_held, once, gates, delay in self._totals(owned):
            delay = min(1, delay)
            aimed, spread = aimed + delay * aimed_held, spread + delay * spread_held
            rates.append(Rate(aimed, spread, aimed_held, spread_held, once, gates))
        return rates

    def _load(self, owned: Owned, wave: Sequence[float], now: bool) -> float:
        """How many times over the defence would have to be built to kill the wave."""
        crowd = sum(wave)
        met = [row for row in zip(wave, self._profiles, self._rates(owned), strict=True) if row[0]]
        battering = sum(n / rate.gates for n, _, rate in met if rate.gates)
        held = _HELD + min(3, 0.6 / battering) if battering else 0
        if not now:
            held = _HELD_LATER * bool(self._plan.profiles["gates"])
        load = 0.0
        for n, profile, (aimed, spread, aimed_held, spread_held, once, _) in met:
            each = min(profile.wounds, spread + held * spread_held + now * once)
            load += n * profile.wounds / (0.5 + aimed + held * aimed_held + crowd * each * 0.7)
        return load

    def _weights(self, wave: Sequence[str]) -> list[float]:
        met = Counter(wave)
        return [float(met[key]) for key in self._monsters]

    def _work_out_later(self, wave: int) -> list[float]:
        if wave <= len(self._plan.waves):
            return self._weights(self._plan.waves[wave - 1])
        power = self._plan.scale * wave
        fits = [profile.power <= power for profile in self._profiles]
        total = sum(profile.power * fit for profile, fit in zip(self._profiles, fits, strict=True))
        return [fit * power / total if total else 1 / len(fits) for fit in fits]

    def choose(self, game: Game, player: str) -> Action | None:
        def holding(key: str) -> Holding:
            building = game.buildings[key]
            return Holding(building.kind, building.profile, building.level)

        keys = sorted(game.buildings, key=lambda key: (holding(key), game.buildings[key].number))
        levels: dict[Holding, tuple[int, int]] = {}  # the cheapest next level: price and place
        for place, key in enumerate(keys):
            price = calculations.level_price(game, game.buildings[key])
            if price is not None and game.buildings[key].owner == player:
                levels[holding(key)] = min(levels.get(holding(key), (price, place)), (price, place))
        wounds = Counter[str]()
        for monster in game.monsters.values():
            wounds[monster.profile] += monster.wounds
        now = [wounds[key] / self._roster.monsters[key].wounds for key in self._monsters]
        ahead = range(game.wave + 1, self._waves + 1)[:3]

        @cache
        def risk(owned: Owned) -> float:
            later = sum(self._later_load(owned, wave) ** 2 for wave in ahead)
            return self._load(owned, now, True) ** 2 + _LATER * later

        def deals(owned: Owned) -> list[Deal[Owned]]:
            gates = sum(held.kind == "gates" for held in owned)
            found = [
                Deal(self._price(new), tuple(sorted((*owned, new))), f"{new.kind}/{new.profile}")
                for new in self._on_sale
                if (gates < MOST_GATES if new.kind == "gates" else len(owned) - gates < MOST_TOWERS)
                and self._has_spare(new, owned)
            ]
            for old, (price, place) in levels.items():
                if old in owned:
                    after = [*owned, old._replace(level=old.level + 1)]
                    after.remove(old)
                    found.append(Deal(price, tuple(sorted(after)), old.profile, place))
            return found

        coming = 2 * game.plan.income if ahead else 0
        owned = tuple(map(holding, keys))
        deal = next_deal(owned, game.players[player].gold, coming, deals, risk)
        if deal is None:
            return None
        if deal.place is not None:
            return actions.BuyLevel(building=keys[deal.place])
        bought = (Counter(deal.after) - Counter(owned)).popitem()[0]
        return actions.Buy(among=bought.kind, profile=bought.profile, player=player)
