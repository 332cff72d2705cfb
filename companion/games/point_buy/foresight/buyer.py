"""What the automatic player buys. Its sums are rough guesses: only the rules decide a game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from statistics import median
from typing import NamedTuple

from companion.defence.forecasting import MOST_TOWERS, TOWERS_AT_A_POST, Course
from companion.defence.shopping import BuildOrder, Deal
from companion.engine.odds import chance
from companion.engine.rules.actions import Action
from ..content.catalogue import SLOWED_BY
from ..rules import actions
from ..rules.state import Game
from .odds import stand_ins, volley

Owned = tuple[str, ...]  # profiles, sorted

_MOST_CREEPS = 30  # a larger roster is judged by a sample
_MOST_ON_SALE = 24
_BLAST = 1.4
_CROWD = 3  # creeps that follow one another, and so share a tower's turns
_BUFFED = 0.3  # what +1 to hit adds
_WAVES_PLANNED = 10
_PATIENCE = 0.5  # in middling prices; short, since points come slowly
_INCOME = 0.25  # the share of its lifetime's income that a tower has paid, on average


class Effect(NamedTuple):
    """What one tower does to one creep during its whole walk."""

    damage: float
    poison: float  # turns for which it is poisoned
    burn: float
    delay: float  # the share of its moves that is lost


def on_offer(game: Game) -> list[str]:
    """All that can be bought or upgraded to."""
    towers = game.roster.towers
    found = [key for key in game.plan.towers if towers[key].models != 0]
    seen = set(found)
    for key in found:
        fresh = [k for k in towers[key].upgrades if k not in seen and towers[k].models != 0]
        seen.update(fresh)
        found += fresh
    return found


class Buyer:
    """One serves every game of a forecast, and remembers its sums."""

    def __init__(self, game: Game, course: Course, waves: int) -> None:
        self._roster, self._rules, self._plan = game.roster, game.rules, game.plan
        self._course, self._waves = course, waves
        named = [key for wave in game.plan.waves for key in wave] or sorted(game.plan.creeps)
        met = [k for k in game.roster.with_descendants(named) if game.roster.creeps[k].models != 0]
        self._creeps = met[:: -(-len(met) // _MOST_CREEPS) or 1]
        self._profiles = [game.roster.creeps[key] for key in self._creeps]
        self._cost = cache(lambda key: self._roster.towers[key].cost)
        self._on_sale = [k for k in game.plan.towers if game.roster.towers[k].models != 0]
        self._unmet = on_offer(game)[: 2 * _MOST_ON_SALE]  # worked out ahead, with pauses
        self._effects = cache(self._work_out_effects)
        planned = [self._expected(wave + 1) for wave in range(min(waves, _WAVES_PLANNED))]
        self._met = [sum(each) for each in zip(*planned, strict=True)]
        self._paydays = sum(self._met) + 3 * waves if game.rules.income == "round" else waves
        self._bounty = sum(n * p.value for n, p in zip(self._met, self._profiles, strict=True))
        self._order = cache(self._make_order)

    def _make_order(self, theirs: Owned, elsewhere: Owned) -> BuildOrder[Owned]:
        deals = partial(self._deals, theirs, elsewhere)
        return BuildOrder(deals, self._risk, _PATIENCE * median(map(self._cost, self._on_sale)))

    def prepare(self) -> Iterator[None]:
        if len(self._on_sale) <= _MOST_ON_SALE:
            while self._unmet:
                self._effects(self._unmet.pop())
                yield
            return
        self._unmet.clear()
        worth = {}
        for key in self._on_sale:
            worth[key] = sum(min(1, kills) for kills in self._kills((key,))) / self._cost(key)
            yield
        best = sorted(worth, key=lambda key: -worth[key])[: _MOST_ON_SALE - 1]
        self._on_sale = list(dict.fromkeys([*best, min(worth, key=self._cost)]))

    def _work_out_effects(self, tower: str) -> list[Effect]:
        return [self._effect(tower, creep) for creep in self._creeps]

    def _effect(self, tower: str, creep: str) -> Effect:
        tower_profile, creep_profile = self._roster.towers[tower], self._roster.creeps[creep]
        position = stand_ins(self._roster, self._rules, tower, creep)
        walk = max(1, self._course.turns_in_range(10_000, creep_profile.move))
        dealt, hits, left = {True: 0.0, False: 0.0}, Counter[str](), 0
        for key, shots in tower_profile.shots.items():
            weapon = tower_profile.weapon(key)
            turns = self._course.turns_in_range(weapon.range, creep_profile.move)
            near = (
                self._course.turns_in_range(weapon.close, creep_profile.move) if weapon.close else 0
            )
            share = min(1, (_CROWD - 1 + turns) / _CROWD / turns) if turns else 0
            for close, spell in ((True, near), (False, turns - near)):
                shot = volley(*position, key, shots, close, "burn")
                landed = float(chance(shot.need.value)) * shot.shots * spell * share
                landed *= _BLAST if weapon.blast else 1
                dealt[weapon.melee] += landed * min(shot.damage.value, creep_profile.health)
                left = max(left, creep_profile.health - shot.damage.value)  # for ticks to take
                hits.update(dict.fromkeys((status.key for status in shot.statuses), landed))

        def ticking(status: str) -> float:
            return min(left, walk, 1.5 * float(hits[status] ** 0.75))

        held = (
            max(hits["stunned"], hits["frozen"])
            + hits["slowed"] * SLOWED_BY / creep_profile.move / 2
        )
        damage = max(dealt.values()) + min(dealt.values()) / 2
        for kind in tower_profile.statuses:
            ticks = min(walk, kind.turns / 2 * float(hits[kind.key] ** 0.75))
            damage += min(left, ticks * kind.damage)
            lost = 1 if kind.loses_turn else min(1, max(0, -kind.move) / creep_profile.move) / 2
            held += hits[kind.key] * kind.turns * lost
        return Effect(damage, ticking("poisoned"), ticking("burning"), min(0.6, held / walk / 2))

    def _kills(self, owned: Owned) -> list[float]:
        """How many times over each creep dies as it passes."""
        tower_profiles = [self._roster.towers[key] for key in owned]
        buffs = sum(tower_profile.has("buffs") for tower_profile in tower_profiles)
        buffed = min(len(owned) - 1, buffs * (TOWERS_AT_A_POST - 1)) / len(owned) if buffs else 0
        kills = []
        for creep_profile, *effects in zip(self._profiles, *map(self._effects, owned), strict=True):
            damage, poison, burn, delay = zip(*effects, strict=True) if effects else [(0.0,)] * 4
            # Statuses do not stack, so a second source adds little.
            ticks = (sum(poison) + max(poison) + sum(burn) + max(burn)) / 2
            slowed = 1 + (sum(delay) + max(delay)) / 2
            kills.append(
                (sum(damage) * (1 + _BUFFED * buffed) + ticks) * slowed / creep_profile.health
            )
        return kills

    def _risk(self, owned: Owned) -> float:
        income = sum(self._roster.towers[key].has("income") for key in owned)
        wealth = sum(map(self._cost, owned)) + self._bounty / 2 + 1
        growth = 1 + income * self._paydays * _INCOME / wealth
        pairs = zip(self._kills(owned), self._met, strict=True)
        return sum(met / (1 + kills * growth) ** 3 for kills, met in pairs)

    def _weights(self, queue: Sequence[str]) -> list[float]:
        met, pending = Counter[str](), list(queue)
        while pending:
            met[key := pending.pop()] += 1
            pending += self._roster.creeps[key].children
        return [float(met[key]) for key in self._creeps]

    def _expected(self, wave: int) -> list[float]:
        """The creeps to expect in a wave. A set wave is no secret."""
        if wave <= len(self._plan.waves):
            return self._weights(self._plan.waves[wave - 1])
        power = self._plan.scale * wave
        fits = [k for k in self._creeps if self._roster.creeps[k].value <= power] or self._creeps
        each = power / sum(self._roster.creeps[key].value for key in fits) if fits else 0
        return [weight * each for weight in self._weights(fits)]

    def _deals(self, theirs: Owned, elsewhere: Owned, owned: Owned) -> list[Deal[Owned]]:
        """Only an owner can upgrade a tower, and other lanes use up miniatures too."""
        towers, used = self._roster.towers, Counter(owned + elsewhere)

        def spare(key: str) -> bool:
            return (models := towers[key].models) is None or used[key] < models

        deals = [
            Deal(self._cost(key), tuple(sorted((*owned, key))), key)
            for key in self._on_sale
            if spare(key) and len(owned) < MOST_TOWERS
        ]
        for old in Counter(owned) - Counter(theirs):
            rest = list(owned)
            rest.remove(old)
            deals += [
                Deal(max(0, self._cost(k) - self._cost(old)), tuple(sorted((*rest, k))), k, old)
                for k in towers[old].upgrades
                if spare(k)
            ]
        return deals

    def choose(self, game: Game, player: str) -> Action | None:
        me, every = game.players[player], game.towers_in_order()
        every = sorted(every, key=lambda tower: tower.profile)
        ours = [t for t in every if game.players[t.owner].lane == me.lane]
        profiles, owned = self._roster.towers, tuple(tower.profile for tower in ours)
        order = self._order(
            tuple(t.profile for t in ours if t.owner != player and profiles[t.profile].upgrades),
            tuple(t.profile for t in every if t not in ours and profiles[t.profile].models),
        )
        money, deal = game.purses[me.purse], order.next_step(owned)
        if not deal or deal.price > money:
            saving = game.wave < self._waves and any(t.owner == player for t in ours)
            deal = None if saving else order.best_within(owned, money)
        if deal is None:
            return None
        if not deal.replaces:
            return actions.BuyTower(profile=deal.profile, player=player)
        old = next(t for t in ours if (t.profile, t.owner) == (deal.replaces, player))
        return actions.UpgradeTower(tower=old.id, profile=deal.profile)
