"""What the automatic player buys. Its sums are rough guesses: only the rules decide a game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import add
from statistics import median
from typing import NamedTuple

from companion.defence.forecasting import MOST_TOWERS, Course
from companion.defence.shopping import BuildOrder, Deal
from companion.engine.odds import chance
from companion.engine.rules.actions import Action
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
_WAVES_PLANNED = 10
_PATIENCE = 4  # in middling prices; long, since gold comes every turn
_TRAP_UPKEEP = 4  # a one-use trap must be bought for every wave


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
    gates: float  # the turns that it would need to break them all alone
    delay: float  # turns for which it is held up otherwise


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
            Holding(kind, key)
            for kind in BUILDINGS
            for key in game.plan.profiles[kind]
            if game.roster.of(kind)[key].models != 0
        ]
        self._effects = cache(lambda holding: [self._effect(holding, b) for b in self._profiles])
        self._share = cache(self._work_out_share)
        self._totals = lru_cache(maxsize=4096)(self._work_out_totals)
        planned = [self._expected(wave + 1) for wave in range(min(waves, _WAVES_PLANNED))]
        self._wave = [sum(each) / len(planned) for each in zip(*planned, strict=True)]
        patience = _PATIENCE * median(map(self._price, self._on_sale))
        self._order = BuildOrder(self._deals, self._load, patience)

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

    def _work_out_share(self, holding: Holding) -> list[Rate]:
        """What it adds, by monster."""
        effects, tower = self._effects(holding), holding.kind == "towers"
        if holding.kind == "gates":
            return [Rate(0, 0, 0, 0, effect.delay, 0) for effect in effects]
        return [
            Rate(aimed * turns, spread * turns, aimed, spread * tower, 0, delay)
            for aimed, spread, turns, delay in effects
        ]

    def _work_out_totals(self, owned: Owned) -> list[Rate]:
        if not owned:
            return [Rate(0, 0, 0, 0, 0, 0)] * len(self._profiles)
        pairs = zip(self._totals(owned[:-1]), self._share(owned[-1]), strict=True)
        return [Rate(*map(add, before, share)) for before, share in pairs]

    def _load(self, owned: Owned) -> float:
        """How many times over the defence would have to be built to kill an average wave."""
        crowd, rates = sum(self._wave), self._totals(owned)
        met = [row for row in zip(self._wave, self._profiles, rates, strict=True) if row[0]]
        battering = sum(n / rate.gates for n, _, rate in met if rate.gates)
        at_gates = _HELD + min(3, 0.6 / battering) if battering else 0
        load = 0.0
        for n, profile, rate in met:
            held = at_gates + min(1, rate.delay)
            each = min(profile.wounds, rate.spread + held * rate.spread_held)
            aimed = rate.aimed + held * rate.aimed_held
            load += n * profile.wounds / (0.5 + aimed + crowd * each * 0.7)
        return load

    def _weights(self, wave: Sequence[str]) -> list[float]:
        met = Counter(wave)
        return [float(met[key]) for key in self._monsters]

    def _expected(self, wave: int) -> list[float]:
        if wave <= len(self._plan.waves):
            return self._weights(self._plan.waves[wave - 1])
        power = self._plan.scale * wave
        fits = [profile.power <= power for profile in self._profiles]
        total = sum(profile.power * fit for profile, fit in zip(self._profiles, fits, strict=True))
        return [fit * power / total if total else 1 / len(fits) for fit in fits]

    def _upkeep(self, holding: Holding) -> float:
        once = holding.kind == "traps" and self._roster.traps[holding.profile].once
        return _TRAP_UPKEEP if once else 1

    def _deals(self, owned: Owned) -> Iterator[Deal[Owned]]:
        gates = sum(held.kind == "gates" for held in owned)
        for new in self._on_sale:
            room = gates < MOST_GATES if new.kind == "gates" else len(owned) - gates < MOST_TOWERS
            if room and self._has_spare(new, owned):
                after, key = tuple(sorted((*owned, new))), f"{new.kind}/{new.profile}"
                yield Deal(self._price(new), after, key, upkeep=self._upkeep(new))

    def _level(self, game: Game, player: str, owned: Owned, least: float) -> Action | None:
        """The best that can be afforded, if it is worth more than `least` for the price."""
        best = None
        for tower in game.buildings_in_order():
            price = calculations.level_price(game, tower) if tower.owner == player else None
            if price is not None and price <= game.players[player].gold:
                rest = list(owned)
                rest.remove(held := Holding(tower.kind, tower.profile))
                now, after = ((*rest, held._replace(level=tower.level + n)) for n in (0, 1))
                if (worth := self._order.worth(now, Deal(price, after, tower.profile))) > least:
                    best, least = actions.BuyLevel(building=tower.id), worth
        return best

    def choose(self, game: Game, player: str) -> Action | None:
        """The order leaves levels out, since towers also earn them."""
        owned = tuple(sorted(Holding(b.kind, b.profile) for b in game.buildings.values()))
        gold, deal = game.players[player].gold, self._order.next_step(owned)
        if level := self._level(game, player, owned, self._order.worth(owned, deal) if deal else 0):
            return level
        if deal and deal.price > gold:
            saving = owned and (game.more_waves or game.plan.income)
            deal = None if saving else self._order.best_within(owned, gold)
        if deal is None:
            return None
        bought = (Counter(deal.after) - Counter(owned)).popitem()[0]
        return actions.Buy(among=bought.kind, profile=bought.profile, player=player)
