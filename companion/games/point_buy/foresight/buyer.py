"""What the automatic player buys. Its sums are rough guesses: only the rules decide a game.

It guesses the `Impact` of each tower on each creep, and from those, how many times over a set of
towers kills each creep. That gives one number, the risk, which `BuildOrder` tries to bring down
for the fewest points. Lists that are "by creep" follow the order of `Buyer._creep_ids`. A creep's
"walk" is its way from the spawn point to the objective, counted in turns.

The weights here are rough estimates, not exact figures.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import ceil
from statistics import median
from typing import NamedTuple

from companion.defence.ground.lane import TOWERS_AT_A_POST
from companion.defence.ground.model import Ground
from companion.defence.shopping import BuildOrder, Deal
from companion.engine.odds import chance
from companion.engine.rules.actions import Action
from ..content.catalogue import SLOWED_BY
from ..content.profiles import CreepProfile, TowerProfile
from ..rules import actions
from ..rules.state import Game
from .odds import stand_ins, volley

Owned = tuple[str, ...]  # the profile id of each tower in a set, sorted

_MOST_CREEPS = 30  # a larger roster is judged by a sample
_MOST_ON_SALE = 24  # a longer list of towers is cut down to the best
_BLAST = 1.4  # creeps that a blast hits, on average
_CROWD = 3  # creeps that follow one another, and so share a tower's turns
_BUFFED = 0.3  # the share that +1 to hit adds to a tower's damage
_WAVES_PLANNED = 10  # only the creeps of this many waves, from the first, are counted
_EXTRA_ROUNDS = 3  # that a wave goes on for, once its last creep has entered
_WHOLE_LANE = 10_000  # inches of range
# `BuildOrder`'s patience, as a share of the median price on sale: a gain for which that many points
# must first be saved counts for about a third. It is low, since points come slowly.
_PATIENCE = 0.5
_INCOME = 0.25  # the share of its lifetime's income that a tower has paid, on average
_REPEAT_EXPONENT = 0.75  # n hits that bring one status count as n to this power: it does not stack
_TICKS_A_DOSE = 1.5  # of poison or burn, which is half of the 3 that a dose can do
_MOST_DELAY = 0.6  # the largest share of a creep's moves that one tower is taken to cost it
_RISK_EXPONENT = 3  # how steeply a creep's chance of getting through falls as the towers improve


class Impact(NamedTuple):
    """What one tower does to one creep during its whole walk."""

    damage: float
    poison: float  # turns for which it is poisoned
    burn: float  # turns for which it burns
    delay: float  # the share of its moves that is lost


class Hits(NamedTuple):
    """What one tower's hits come to during one creep's walk, before any status takes effect."""

    damage: float
    statuses: defaultdict[str, float]  # how many of the hits bring each, by its key
    health_left: int  # after one of the weakest hits, and so the most that ticks can take


def on_offer(game: Game) -> list[str]:
    """Return the ids of all the towers that can be bought or upgraded to."""
    towers = game.roster.towers
    offered = [key for key in game.plan.towers if towers[key].models != 0]
    seen = set(offered)
    for key in offered:  # which grows, as upgrades lead to further ones
        upgrades = [new for new in towers[key].upgrades if new not in seen]
        seen.update(upgrades)
        offered += [new for new in upgrades if towers[new].models != 0]
    return offered


def _effect_of(hits: Hits, tower: TowerProfile, creep: CreepProfile, walk: float) -> Impact:
    """Return what a tower's hits do, statuses included, to a creep that walks this many turns."""
    # A dose is one full run of a status. Further hits mostly renew it, so they count for less.
    doses = {key: float(number**_REPEAT_EXPONENT) for key, number in hits.statuses.items()}
    turns_lost = max(hits.statuses["stunned"], hits.statuses["frozen"])
    # Rough weights: slowing, the ticks of a house status and the whole delay each count for half.
    turns_held = turns_lost + hits.statuses["slowed"] * SLOWED_BY / creep.move / 2
    damage = hits.damage
    for house_status in tower.statuses:
        ticks = min(walk, house_status.turns / 2 * doses.get(house_status.key, 0))
        damage += min(hits.health_left, ticks * house_status.damage)
        slowed_by = min(1, max(0, -house_status.move) / creep.move) / 2
        share_lost = 1 if house_status.loses_turn else slowed_by
        turns_held += hits.statuses[house_status.key] * house_status.turns * share_lost
    return Impact(
        damage=damage,
        poison=min(hits.health_left, walk, _TICKS_A_DOSE * doses.get("poisoned", 0)),
        burn=min(hits.health_left, walk, _TICKS_A_DOSE * doses.get("burning", 0)),
        delay=min(_MOST_DELAY, turns_held / walk / 2),
    )


class Buyer:
    """Chooses what to buy next. One serves every game of a forecast, and remembers its sums."""

    def __init__(self, game: Game, ground: Ground, waves: int) -> None:
        """Size up the creeps that a new game will bring. `waves` is how many are to be played."""
        roster = game.roster
        self._roster = roster
        self._rules = game.rules
        self._plan = game.plan
        self._ground = ground
        self._waves = waves
        in_waves = [key for wave in game.plan.waves for key in wave] or sorted(game.plan.creeps)
        with_children = roster.with_descendants(in_waves)
        creep_ids = [key for key in with_children if roster.creeps[key].models != 0]
        stride = max(1, ceil(len(creep_ids) / _MOST_CREEPS))
        self._creep_ids = creep_ids[::stride]
        creeps = [roster.creeps[key] for key in self._creep_ids]
        self._healths = [creep.health for creep in creeps]
        self._on_sale = [key for key in game.plan.towers if roster.towers[key].models != 0]
        # The towers whose effects `prepare` works out ahead. Any others are worked out on demand.
        self._to_prepare = on_offer(game)[: 2 * _MOST_ON_SALE]
        self._cost = cache(lambda key: roster.towers[key].cost)
        self._buffs = cache(lambda key: roster.towers[key].has("buffs"))
        self._income = cache(lambda key: roster.towers[key].has("income"))
        self._effects = cache(self._work_out_effects)
        self._build_order = cache(self._make_order)
        planned = [self._expected(wave + 1) for wave in range(min(waves, _WAVES_PLANNED))]
        # How many are expected in all the planned waves, by creep, and the bounty for them all.
        self._headcounts = [sum(by_wave) for by_wave in zip(*planned, strict=True)]
        self._bounty = sum(
            number * creep.value for number, creep in zip(self._headcounts, creeps, strict=True)
        )
        # A round for each creep that enters, and a few more in each wave.
        rounds = sum(self._headcounts) + _EXTRA_ROUNDS * waves
        # How many times a tower with income pays in the game.
        self._paydays = rounds if game.rules.income == "round" else waves

    def _make_order(self, of_allies: Owned, elsewhere: Owned) -> BuildOrder[Owned]:
        """Return the build order for one player. For the arguments, see `_deals`."""
        deals = partial(self._deals, of_allies, elsewhere)
        patience = _PATIENCE * median(map(self._cost, self._on_sale))
        return BuildOrder(deals, self._risk, patience)

    def prepare(self) -> Iterator[None]:
        """Do the slow sums ahead, with pauses, and cut a long list of towers down to the best."""
        if len(self._on_sale) <= _MOST_ON_SALE:
            while self._to_prepare:
                self._effects(self._to_prepare.pop())
                yield
            return
        self._to_prepare.clear()
        worth = {}
        for key in self._on_sale:
            worth[key] = sum(min(1, kills) for kills in self._kills((key,))) / self._cost(key)
            yield
        best = sorted(worth, key=lambda key: -worth[key])[: _MOST_ON_SALE - 1]
        cheapest = min(worth, key=self._cost)
        self._on_sale = best if cheapest in best else [*best, cheapest]

    def _work_out_effects(self, tower: str) -> list[Impact]:
        """Return what a tower does, by creep."""
        effects = []
        for key in self._creep_ids:
            creep = self._roster.creeps[key]
            walk = max(1, self._ground.turns_in_range(_WHOLE_LANE, creep.move))
            hits = self._hits(tower, key)
            effects.append(_effect_of(hits, self._roster.towers[tower], creep, walk))
        return effects

    def _hits(self, tower_id: str, creep_id: str) -> Hits:
        """Return the hits that a tower can expect to land during one creep's walk.

        A tower with both burn and freeze is taken to burn, even a creep that is immune to it.
        """
        tower = self._roster.towers[tower_id]
        creep = self._roster.creeps[creep_id]
        game, stand_in_tower, stand_in_creep = stand_ins(
            self._roster, self._rules, tower_id, creep_id
        )
        dealt = {"melee": 0.0, "ranged": 0.0}
        statuses: defaultdict[str, float] = defaultdict(float)
        health_left = 0
        for key, shots in tower.shots.items():
            weapon = tower.weapon(key)
            turns = self._ground.turns_in_range(weapon.range, creep.move)
            turns_close = (
                self._ground.turns_in_range(weapon.close, creep.move) if weapon.close else 0
            )
            # A crowd enters one a turn, so some of it is in range for `_CROWD - 1 + turns` turns.
            # Each creep gets an equal part of that fire, here as a share of its own turns in range.
            share = min(1, (_CROWD - 1 + turns) / _CROWD / turns) if turns else 0
            for close, turns_there in ((True, turns_close), (False, turns - turns_close)):
                shot = volley(
                    game, stand_in_tower, stand_in_creep, key, shots, close=close, element="burn"
                )
                landed = float(chance(shot.need.value)) * shot.shots * turns_there * share
                if weapon.blast:
                    landed *= _BLAST
                manner = "melee" if weapon.melee else "ranged"
                dealt[manner] += landed * min(shot.damage.value, creep.health)
                health_left = max(health_left, creep.health - shot.damage.value)
                for status in shot.statuses:
                    statuses[status.key] += landed
        # A tower either shoots or fights in a turn, so the lesser of the two counts for half.
        return Hits(max(dealt.values()) + min(dealt.values()) / 2, statuses, health_left)

    def _buff_factor(self, owned: Owned) -> float:
        """Return how much these towers' buffs multiply their damage."""
        givers = sum(map(self._buffs, owned))  # `has` counts, and buffs can be taken only once
        if not givers:
            return 1
        buffed = min(len(owned) - 1, givers * (TOWERS_AT_A_POST - 1))
        return 1 + _BUFFED * (buffed / len(owned))

    def _kills(self, owned: Owned) -> list[float]:
        """Return, by creep, how many times over these towers kill it during its walk."""
        if not owned:
            return [0.0] * len(self._creep_ids)
        buff_factor = self._buff_factor(owned)
        effects_by_creep = zip(*map(self._effects, owned), strict=True)
        kills = []
        for health, effects in zip(self._healths, effects_by_creep, strict=True):
            damage, poison, burn, delay = zip(*effects, strict=True)
            # Statuses do not stack, so the best source counts in full and the others for half.
            ticks = (sum(poison) + max(poison) + sum(burn) + max(burn)) / 2
            slowed = 1 + (sum(delay) + max(delay)) / 2
            kills.append((sum(damage) * buff_factor + ticks) * slowed / health)
        return kills

    def _risk(self, owned: Owned) -> float:
        """Return a guess at how many creeps get through a lane that has these towers.

        Towers with income count as a stronger defence, for the towers that the income will buy.
        """
        income = sum(map(self._income, owned))
        # The points spent by mid-game, when half the bounty is in. The 1 keeps it above 0.
        wealth = sum(map(self._cost, owned)) + self._bounty / 2 + 1
        growth = 1 + income * self._paydays * _INCOME / wealth
        pairs = zip(self._kills(owned), self._headcounts, strict=True)
        return sum(number / (1 + kills * growth) ** _RISK_EXPONENT for kills, number in pairs)

    def _headcounts_of(self, queue: Sequence[str]) -> list[float]:
        """Return, by creep, how many this queue brings, counting children of every generation."""
        numbers: Counter[str] = Counter()
        pending = list(queue)
        while pending:
            key = pending.pop()
            numbers[key] += 1
            pending += self._roster.creeps[key].children
        return [float(numbers[key]) for key in self._creep_ids]

    def _expected(self, wave: int) -> list[float]:
        """Return, by creep, how many to expect in a wave.

        A set wave is counted. A rolled one is taken to hold equally many of each creep that fits
        its power.
        """
        if wave <= len(self._plan.waves):
            return self._headcounts_of(self._plan.waves[wave - 1])
        creeps = self._roster.creeps
        power = self._plan.scale * wave
        fitting = [key for key in self._creep_ids if creeps[key].value <= power] or self._creep_ids
        copies = power / sum(creeps[key].value for key in fitting) if fitting else 0
        return [number * copies for number in self._headcounts_of(fitting)]

    def _deals(self, of_allies: Owned, elsewhere: Owned, owned: Owned) -> list[Deal[Owned]]:
        """Return each purchase and upgrade that is open to a player.

        `owned` are all the towers in the player's lane. `of_allies` are those of them that belong
        to other players, which this player cannot upgrade. `elsewhere` are the towers in other
        lanes, which matter only because they use up miniatures.
        """
        towers = self._roster.towers
        in_use = Counter(owned + elsewhere)

        def has_spare(key: str) -> bool:
            models = towers[key].models
            return models is None or in_use[key] < models

        deals = []
        if len(owned) < self._ground.most_towers:
            for new in filter(has_spare, self._on_sale):
                deals.append(Deal(self._cost(new), tuple(sorted((*owned, new))), new))
        for old in Counter(owned) - Counter(of_allies):
            others = list(owned)
            others.remove(old)
            for new in filter(has_spare, towers[old].upgrades):
                price = max(0, self._cost(new) - self._cost(old))
                deals.append(Deal(price, tuple(sorted((*others, new))), new, replaces=old))
        return deals

    def choose(self, game: Game, player: str) -> Action | None:
        """Return the player's next purchase or upgrade, or None if it is better to save."""
        lane = game.players[player].lane
        own_towers = []
        in_lane = []
        of_allies = []  # only those with upgrades, so that a cached build order fits more often
        elsewhere = []  # likewise, only those whose miniatures are counted
        for tower in game.towers_in_order():
            profile = self._roster.towers[tower.profile]
            if game.players[tower.owner].lane != lane:
                if profile.models:
                    elsewhere.append(tower.profile)
                continue
            in_lane.append(tower.profile)
            if tower.owner == player:
                own_towers.append(tower)
            elif profile.upgrades:
                of_allies.append(tower.profile)
        owned = tuple(sorted(in_lane))
        order = self._build_order(tuple(sorted(of_allies)), tuple(sorted(elsewhere)))
        points = game.purses[game.players[player].purse]
        deal = order.next_step(owned)
        if not deal or deal.price > points:
            worth_saving = own_towers and game.wave < self._waves
            deal = None if worth_saving else order.best_within(owned, points)
        if deal is None:
            return None
        if not deal.replaces:
            return actions.BuyTower(profile=deal.profile, player=player)
        old = next(tower for tower in own_towers if tower.profile == deal.replaces)
        return actions.UpgradeTower(tower=old.id, profile=deal.profile)


def buyer_for(game: Game, ground: Ground, waves: int) -> Buyer:
    """Return the buyer for a new game."""
    return Buyer(game, ground, waves)
