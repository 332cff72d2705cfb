"""What the automatic player buys.

`Impacts` guesses how many times over a set of towers kills each creep. That gives one number, the
risk, which `BuildOrder` tries to bring down for the fewest points.

The buyer knows what a player knows: the scenario's creeps, how many waves there are, and the coming
wave once it is shown. It never sees a later wave, so changing one changes nothing that came before.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from math import ceil, sqrt
from statistics import median
from typing import NamedTuple

from companion.defence.ground.model import Ground
from companion.defence.shopping import BuildOrder, Deal, Tastes
from companion.engine.rules.actions import Action
from ..content.catalogue import ABILITIES
from ..content.roster import Roster
from ..content.scenario import HouseRules
from ..rules import actions
from ..rules.state import Game
from .impacts import Impacts, Owned

_MOST_CREEPS = 30  # a larger roster is judged by a sample
_MOST_ON_SALE = 24  # a longer list of towers is cut down to the best
# `BuildOrder`'s patience, as a share of the median price on sale: a gain for which that many points
# must first be saved counts for about a third. It is low, since points come slowly.
_PATIENCE = 0.5
# The share of what the defence has cost that a favourite may waste, by how creeps enter. Against
# groups it is larger, or a tower with no blast would hardly ever be tried.
_SPARE = {"single": 0.15, "groups": 0.25}
_RISK_EXPONENT = 3  # how steeply a creep's chance of getting through falls as the towers improve
_ROUNDS_A_WAVE = 7
_INCOME_WAVES = 6  # income from further off than this does nothing for the waves at hand
_PAID_IN_TIME = 0.7  # the share of that income which comes before the hardest of those waves
_FEWEST_PAYDAYS = ABILITIES["income"].cost  # with fewer to come, income never earns its price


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


@dataclass(frozen=True)
class Brief:
    """All that a buyer knows before a game begins."""

    roster: Roster = field(hash=False)
    rules: HouseRules = field(hash=False)
    on_sale: tuple[str, ...]
    on_offer: tuple[str, ...]  # with all that they can be upgraded to
    creeps: tuple[str, ...]  # that a wave may hold
    ground: Ground
    waves: int


class Holdings(NamedTuple):
    """The towers of others that limit a player's deals."""

    of_allies: Owned  # in the player's lane, but not theirs to upgrade
    elsewhere: Owned  # in other lanes, where they use up miniatures


class Buyer:
    """Chooses what to buy next. One serves every game of a forecast, and remembers its sums."""

    def __init__(self, brief: Brief) -> None:
        roster = brief.roster
        self._roster = roster
        self._rules = brief.rules
        self._waves = brief.waves
        self._most_towers = brief.ground.most_towers
        headcounts = _headcounts(roster, brief.creeps)
        stride = max(1, ceil(len(headcounts) / _MOST_CREEPS))
        creeps = list(headcounts)[::stride]
        self._headcounts = [headcounts[key] for key in creeps]
        self._impacts = Impacts(roster, brief.rules, brief.ground, creeps)
        self._on_sale = list(brief.on_sale)
        self._on_offer = brief.on_offer
        # The towers whose impacts `prepare` works out ahead. Any others are worked out on demand.
        self._to_prepare = list(brief.on_offer[: 2 * _MOST_ON_SALE])
        self._cost = cache(lambda key: roster.towers[key].cost)
        self._earners = {key for key, tower in roster.towers.items() if tower.has("income")}
        self._parents = cache(self._find_parents)
        self._tastes = self._make_tastes()
        self._build_order = cache(self._make_order)
        self._answers = lru_cache(maxsize=64)(self._make_answers)

    def prepare(self) -> Iterator[None]:
        """Do the slow sums ahead, with pauses, and cut a long list of towers down to the best."""
        if len(self._on_sale) <= _MOST_ON_SALE:
            while self._to_prepare:
                self._impacts.of_tower(self._to_prepare.pop())
                yield
            return
        self._to_prepare.clear()
        worth = {}
        for key in self._on_sale:
            kills = self._impacts.kills((key,))
            worth[key] = sum(min(1, times) for times in kills) / self._cost(key)
            yield
        best = sorted(worth, key=lambda key: -worth[key])[: _MOST_ON_SALE - 1]
        cheapest = min(worth, key=self._cost)
        self._on_sale = best if cheapest in best else [*best, cheapest]
        self._tastes = self._make_tastes()

    def _make_tastes(self) -> Tastes:
        return Tastes({key: self._cost(key) for key in self._on_offer})

    def _patience(self) -> float:
        return _PATIENCE * median(map(self._cost, self._on_sale))

    def _make_order(self, holdings: Holdings, with_income: bool) -> BuildOrder[Owned]:
        risk = self._risk_with_income if with_income else self._risk
        return BuildOrder(partial(self._deals, holdings), risk, self._patience())

    def _make_answers(self, holdings: Holdings, creep: int) -> BuildOrder[Owned]:
        """Return an order that minds only one creep, given as its place in `Impacts.creeps`."""

        def risk(owned: Owned) -> float:
            return 1 / (1 + self._impacts.kills(owned)[creep]) ** _RISK_EXPONENT

        return BuildOrder(partial(self._deals, holdings), risk, self._patience())

    def _risk(self, owned: Owned, growth: float = 1) -> float:
        """Return a guess at how many creeps get through a lane that has these towers.

        `growth` multiplies all that the towers do.
        """
        pairs = zip(self._impacts.work_out_kills(owned), self._headcounts, strict=True)
        return sum([number / (1 + kills * growth) ** _RISK_EXPONENT for kills, number in pairs])

    def _risk_with_income(self, owned: Owned) -> float:
        """Return the risk, with any income counted as the towers that it will buy."""
        if self._earners.isdisjoint(owned):
            return self._risk(owned)
        income = sum(self._roster.towers[key].has("income") for key in owned)
        earned = income * self._paydays(min(self._waves, _INCOME_WAVES)) * _PAID_IN_TIME
        return self._risk(owned, growth=1 + earned / sum(map(self._cost, owned)))

    def _paydays(self, waves: int) -> int:
        """Return how many times income is paid in this many waves."""
        return waves * _ROUNDS_A_WAVE if self._rules.income == "round" else waves

    def _deals(self, holdings: Holdings, owned: Owned) -> list[Deal[Owned]]:
        """Return each purchase and upgrade that is open to a player whose lane has these towers."""
        towers = self._roster.towers
        in_use = Counter(map(self._roster.miniature_of, owned + holdings.elsewhere))

        def has_spare(key: str) -> bool:
            models = towers[key].models
            return models is None or in_use[key] < models

        deals = []
        if len(owned) < self._most_towers:
            for new in filter(has_spare, self._on_sale):
                deals.append(Deal(self._cost(new), tuple(sorted((*owned, new))), new))
        for old in Counter(owned) - Counter(holdings.of_allies):
            others = list(owned)
            others.remove(old)
            for new in filter(has_spare, towers[old].upgrades):
                price = max(0, self._cost(new) - self._cost(old))
                deals.append(Deal(price, tuple(sorted((*others, new))), new, replaces=old))
        return deals

    def choose(self, game: Game, player: str) -> Action | None:
        """Return the player's next purchase or upgrade, or None if it is better to save."""
        deal = self._next_deal(game, player)
        if deal is None:
            return None
        if not deal.replaces:
            return actions.BuyTower(profile=deal.profile, player=player)
        own_towers = (tower for tower in game.towers_in_order() if tower.owner == player)
        old = next(tower for tower in own_towers if tower.profile == deal.replaces)
        return actions.UpgradeTower(tower=old.id, profile=deal.profile)

    def _next_deal(self, game: Game, player: str) -> Deal[Owned] | None:
        """Return the deal that the player makes with the points in hand, if any."""
        lane = game.players[player].lane
        points = game.purses[game.players[player].purse]
        owned, holdings = self._standing(game, player)
        # A coming creep that nothing can hurt is answered first.
        for creep in self._unhurt(owned, game.lanes[lane].coming):
            if answer := self._answers(holdings, creep).best_within(owned, points):
                return answer
        # Only one of a lane's players has favourites, or all would save for the same tower.
        has_favourites = player == game.keeper(lane)
        wanted = self._wanted(game.dice.seed, owned) if has_favourites else frozenset()
        deal = self._next_step(game, owned, holdings, wanted)
        if deal and deal.price <= points:
            return deal
        # Saving is of no use before the last wave, or to a player with no tower to earn bounty.
        has_a_tower = any(tower.owner == player for tower in game.towers.values())
        if has_a_tower and game.wave < self._waves:
            return None
        return self._build_order(holdings, with_income=False).best_within(owned, points)

    def _next_step(
        self, game: Game, owned: Owned, holdings: Holdings, wanted: frozenset[str]
    ) -> Deal[Owned] | None:
        """Return the next step of the build order, with no income once that is too late."""
        spare = _SPARE[self._rules.entry] * sum(map(self._cost, owned))
        order = self._build_order(holdings, with_income=True)
        if self._paydays(self._waves - game.wave + 1) >= _FEWEST_PAYDAYS:
            # Income cannot wait until there are points to spare, so any fair bargain will do.
            deal = order.next_step(owned, wanted & self._earners)
            if deal and deal.profile in self._earners:
                return deal
            return order.next_step(owned, wanted, spare)
        wanted -= self._earners
        deal = order.next_step(owned, wanted, spare)
        if deal and deal.profile in self._earners:
            return self._build_order(holdings, with_income=False).next_step(owned, wanted, spare)
        return deal

    def _standing(self, game: Game, player: str) -> tuple[Owned, Holdings]:
        """Return the towers in a player's lane, and what others hold that limits their deals.

        Only holdings that make a difference are listed, so that a build order fits more often.
        """
        lane = game.players[player].lane
        in_lane = []
        of_allies = []
        elsewhere = []
        for tower in game.towers.values():
            profile = self._roster.towers[tower.profile]
            if game.players[tower.owner].lane == lane:
                in_lane.append(tower.profile)
                if tower.owner != player and profile.upgrades:
                    of_allies.append(tower.profile)
                continue
            miniature = self._roster.miniature_of(tower.profile)
            if self._roster.towers[miniature].models:
                elsewhere.append(miniature)
        holdings = Holdings(tuple(sorted(of_allies)), tuple(sorted(elsewhere)))
        return tuple(sorted(in_lane)), holdings

    def _unhurt(self, owned: Owned, coming: Sequence[str]) -> list[int]:
        """Return the places in `Impacts.creeps` of the coming creeps that no tower can hurt."""
        kills = self._impacts.kills(owned)
        if not owned or all(kills):
            return []
        threats = self._roster.with_descendants(coming)
        creeps = enumerate(self._impacts.creeps)
        return [place for place, key in creeps if key in threats and not kills[place]]

    def _wanted(self, seed: int, owned: Owned) -> frozenset[str]:
        """Return this game's favourites, and the towers from which they can be upgraded."""
        wanted = list(self._tastes.wanted(seed, owned))
        for key in wanted:  # which grows, as a parent may itself be an upgrade
            parents = self._parents(key)
            if parents.isdisjoint(owned):
                wanted += parents.difference(wanted)
        return frozenset(wanted)

    def _find_parents(self, tower: str) -> frozenset[str]:
        towers = self._roster.towers
        return frozenset(key for key in self._on_offer if tower in towers[key].upgrades)


def _headcounts(roster: Roster, creeps: Sequence[str]) -> dict[str, float]:
    """Return how many of each creep to expect, against the others, children included.

    Waves hold more of the cheap ones.
    """
    numbers = {key: 1 / sqrt(roster.creeps[key].value) for key in creeps}
    headcounts = dict.fromkeys(roster.with_descendants(creeps), 0.0)
    while numbers:
        children: dict[str, float] = {}
        for key, number in numbers.items():
            headcounts[key] += number
            for child in roster.creeps[key].children:
                children[child] = children.get(child, 0) + number
        numbers = children
    return {key: number for key, number in headcounts.items() if roster.creeps[key].models != 0}


_briefed = lru_cache(maxsize=4)(Buyer)


def buyer_for(game: Game, ground: Ground, waves: int) -> Buyer:
    """Return a buyer for this many waves of a game, with the sums of any that had the same brief.

    A search tries many scenarios that differ only in their waves, points and lives.
    """
    plan = game.plan
    in_set_waves = [key for wave in plan.waves for key in wave]
    return _briefed(
        Brief(
            roster=game.roster,
            rules=game.rules,
            on_sale=tuple(key for key in plan.towers if game.roster.towers[key].models != 0),
            on_offer=tuple(on_offer(game)),
            creeps=tuple(sorted({*plan.creeps, *in_set_waves})),
            ground=ground,
            waves=waves,
        )
    )
