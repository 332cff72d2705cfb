"""What the automatic player buys. Its sums are rough guesses: only the rules decide a game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from companion.defence.forecasting import MOST_TOWERS, TOWERS_AT_A_POST, Course
from companion.defence.shopping import Deal, exposure, next_deal
from companion.engine.actions import Action
from companion.engine.odds import chance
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
_LATER = 0.5  # how much later waves weigh, beside the next
_INCOME = 0.5  # the share of its lifetime's income that a tower has paid, on average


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
        self._effects = cache(self._work_out_effects)
        self._kills = lru_cache(maxsize=4096)(self._work_out_kills)
        self._later = cache(self._work_out_later)

    def prepare(self) -> Iterator[None]:
        if len(self._on_sale) <= _MOST_ON_SALE:
            return
        worth = {}
        for key in self._on_sale:
            worth[key] = sum(min(1, kills) for kills in self._kills((key,))[0]) / self._cost(key)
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
        for key, carried in tower_profile.carried.items():
            weapon = tower_profile.weapon(key)
            turns = self._course.turns_in_range(weapon.range, creep_profile.move)
            near = (
                self._course.turns_in_range(weapon.close, creep_profile.move) if weapon.close else 0
            )
            share = min(1, (_CROWD - 1 + turns) / _CROWD / turns) if turns else 0
            for close, spell in ((True, near), (False, turns - near)):
                shot = volley(*position, key, carried * weapon.shots, close, "burn")
                landed = float(chance(shot.need.value)) * shot.shots * spell * share
                landed *= _BLAST if weapon.blast else 1
                dealt[weapon.melee] += landed * min(shot.damage.value, creep_profile.health)
                left = max(left, creep_profile.health - shot.damage.value)  # for ticks to take
                hits.update(dict.fromkeys((*shot.statuses, *(k.key for k in shot.house)), landed))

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

    def _work_out_kills(self, owned: Owned) -> tuple[list[float], int, int]:
        """How many times over each creep dies, the income, and the cost of it all."""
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
        return (
            kills,
            sum(tower_profile.has("income") for tower_profile in tower_profiles),
            sum(map(self._cost, owned)),
        )

    def _weights(self, queue: Sequence[str]) -> list[float]:
        met, pending = Counter[str](), list(queue)
        while pending:
            met[key := pending.pop()] += 1
            pending += self._roster.creeps[key].children
        return [float(met[key]) for key in self._creeps]

    def _work_out_later(self, wave: int) -> list[float]:
        """The creeps to expect in a wave. A set wave is no secret."""
        if wave <= len(self._plan.waves):
            return self._weights(self._plan.waves[wave - 1])
        power = self._plan.scale * wave
        fits = [k for k in self._creeps if self._roster.creeps[k].value <= power] or self._creeps
        each = power / sum(self._roster.creeps[key].value for key in fits) if fits else 0
        return [weight * each for weight in self._weights(fits)]

    def _deals(self, owned: Owned, others: Owned) -> list[Deal[Owned]]:
        towers, used = self._roster.towers, Counter(owned + others)

        def spare(key: str) -> bool:
            return (models := towers[key].models) is None or used[key] < models

        deals = [
            Deal(self._cost(key), tuple(sorted((*owned, key))), key)
            for key in self._on_sale
            if spare(key) and len(owned) < MOST_TOWERS
        ]
        for place, old in enumerate(owned):
            if old not in owned[:place]:
                rest = owned[:place] + owned[place + 1 :]
                deals += [
                    Deal(
                        max(0, self._cost(k) - self._cost(old)), tuple(sorted((*rest, k))), k, place
                    )
                    for k in towers[old].upgrades
                    if spare(k)
                ]
        return deals

    def choose(self, game: Game, player: str) -> Action | None:
        me = game.players[player]
        ours = [t for t in game.towers_in_order() if game.players[t.owner].lane == me.lane]
        ours.sort(key=lambda tower: (tower.profile, tower.owner != player))
        others = tuple(t.profile for t in game.towers.values() if t not in ours)
        queue = game.lanes[me.lane].queue
        now = self._weights(queue) if queue else self._later(game.wave)
        ahead = [self._later(wave) for wave in range(game.wave + 1, self._waves + 1)[:3]]
        later = [_LATER * sum(each) / len(ahead) for each in zip(*ahead, strict=True)]
        bounty = sum(n * profile.value for n, profile in zip(now, self._profiles, strict=True))
        left = self._waves - game.wave
        turns = (sum(now) + sum(later)) / 2 + 3 if self._rules.income == "round" else 1

        @cache
        def risk(owned: Owned) -> float:
            kills, income, cost = self._kills(owned)
            if not later:
                return exposure(kills, now)
            growth = 1 + income * turns * left * _INCOME / (cost + bounty * left / 2 + 1)
            return exposure(kills, now) + exposure(kills, later, growth)

        mine = {tower.profile for tower in ours if tower.owner == player}
        theirs = {tower.profile for tower in ours} - mine

        def deals(owned: Owned) -> list[Deal[Owned]]:
            every = self._deals(owned, others)
            return [d for d in every if d.place is None or owned[d.place] not in theirs]

        owned = tuple(tower.profile for tower in ours)
        deal = next_deal(owned, game.purses[me.purse], bounty if left else 0, deals, risk)
        if deal is None:
            return None
        if deal.place is None:
            return actions.BuyTower(profile=deal.profile, player=player)
        return actions.UpgradeTower(tower=ours[deal.place].id, profile=deal.profile)
