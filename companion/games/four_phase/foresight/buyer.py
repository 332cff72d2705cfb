"""What the automatic player buys: whatever most lowers its defence's load for the gold.

Towers and lasting traps follow a `BuildOrder`. The rest are *extras*, each of which is bought when
it is worth more than the order's next step:

- a level, whose price depends on the XP that its tower has earned;
- a *stopgap*, which is a gate or a one-use trap. It serves against one wave, where a tower serves
  against all that are left, so it is a better buy late in a game than early.

The buyer knows which monsters a scenario may bring, and how many waves. It never reads the waves.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from companion.defence.ground.model import Ground
from companion.defence.shopping import BuildOrder, Deal, Tastes
from companion.engine.rules.actions import Action
from ..content.profiles import BUILDINGS
from ..rules import actions, calculations
from ..rules.state import Game
from .estimates import Estimates, Holding, Owned

_MOST_ON_SALE = 24  # a longer list of buildings is cut down by `Buyer.prepare`
# How much gold the buyer will save up for a better deal, as a multiple of the median price.
# It is high, since gold comes every turn. `BuildOrder` says how it is used.
_PATIENCE = 4
_WAVES_ON_TABLE = 1.5  # at a time, usually
_BEFORE_FAVOURITES = 3  # buildings; the first kills pay for all the rest, so they come first


class Offer(NamedTuple):
    """One thing that a player could buy."""

    worth: float
    price: int
    what: Holding | str  # a new building, or the id of the tower that would gain a level


def _key(holding: Holding) -> str:
    """Return the name by which the build order knows a building's profile."""
    return f"{holding.kind}/{holding.profile}"


class Buyer:
    """Chooses what to buy next. All games of a forecast share one buyer, and its caches."""

    def __init__(self, game: Game, ground: Ground, waves: int) -> None:
        """Size up the monsters that a game may bring. `waves` is how many are to be played."""
        self._roster = game.roster
        self._waves = waves
        self._most_towers = ground.most_towers
        self._estimates = Estimates(game, ground)
        on_sale = [
            Holding(kind, key)
            for kind in BUILDINGS
            for key in game.plan.profiles[kind]
            if game.roster.of(kind)[key].models != 0
        ]
        self._stock(on_sale)
        self._level_worth = lru_cache(maxsize=4096)(self._work_out_level_worth)
        patience = _PATIENCE * median(map(self._price, on_sale))
        self._order = BuildOrder(self._deals, self._estimates.load, patience)

    def _stock(self, on_sale: list[Holding]) -> None:
        """Make these the buildings that are considered."""
        self._on_sale = {_key(holding): holding for holding in on_sale}
        self._lasting = [holding for holding in on_sale if not self._is_stopgap(holding)]
        self._stopgaps = [holding for holding in on_sale if self._is_stopgap(holding)]
        self._tastes = Tastes({_key(holding): self._price(holding) for holding in on_sale})

    def prepare(self) -> Iterator[None]:
        """Cut a long list of buildings down to the best for their price, yielding as it works."""
        if len(self._on_sale) <= _MOST_ON_SALE:
            return
        worth = {}
        for holding in self._on_sale.values():
            worth[holding] = self._estimates.wounds_alone(holding) / self._price(holding)
            yield
        self._stock(sorted(worth, key=lambda holding: -worth[holding])[:_MOST_ON_SALE])

    def _price(self, holding: Holding) -> int:
        price: int = self._roster.of(holding.kind)[holding.profile].price
        return price

    def _is_stopgap(self, holding: Holding) -> bool:
        """Return whether this is a gate or a one-use trap."""
        if holding.kind == "traps":
            return self._roster.traps[holding.profile].once
        return holding.kind == "gates"

    def _deal(self, owned: Owned, new: Holding, upkeep: float = 1) -> Deal[Owned]:
        return Deal(self._price(new), tuple(sorted((*owned, new))), _key(new), upkeep=upkeep)

    def _deals(self, owned: Owned) -> Iterator[Deal[Owned]]:
        """Yield each purchase of a lasting building that there is room and a miniature for."""
        if len(owned) >= self._most_towers:
            return
        for new in self._lasting:
            models = self._roster.of(new.kind)[new.profile].models
            if models is None or owned.count(new) < models:
                yield self._deal(owned, new)

    def _offer(self, owned: Owned, deal: Deal[Owned]) -> Offer:
        return Offer(self._order.worth(owned, deal), deal.price, self._on_sale[deal.profile])

    def _work_out_level_worth(self, owned: Owned, profile: str, level: int, price: int) -> float:
        """Return the worth of paying this price to raise a tower of this profile above `level`."""
        others = list(owned)
        others.remove(Holding("towers", profile))
        before = (*others, Holding("towers", profile, level))
        after = (*others, Holding("towers", profile, level + 1))
        return self._order.worth(before, Deal(price, after, profile))

    def _levels(self, game: Game, player: str, owned: Owned) -> Iterator[Offer]:
        """Yield the next level of each of the player's towers."""
        for tower in game.buildings_in_order():
            if tower.owner != player:
                continue
            price = calculations.level_price(game, tower)
            if price is not None:
                worth = self._level_worth(owned, tower.profile, tower.level, price)
                yield Offer(worth, price, tower.id)

    def _stopgap_deals(
        self, game: Game, standing: list[Holding], owned: Owned
    ) -> list[Deal[Owned]]:
        """Return the deals for a gate and for a one-use trap, unless such a one is standing.

        They are considered only every other turn, or they would leave no gold for towers.
        """
        if game.turn % 2 == 0 or not game.monsters:
            return []
        waves_left = max(0, self._waves - game.wave) + _WAVES_ON_TABLE
        kinds_standing = {holding.kind for holding in standing if self._is_stopgap(holding)}
        return [
            self._deal(owned, new, upkeep=waves_left)
            for new in self._stopgaps
            if new.kind not in kinds_standing
        ]

    def _favourite(
        self, game: Game, standing: list[Holding], owned: Owned, stopgap_deals: list[Deal[Owned]]
    ) -> Deal[Owned] | None:
        """Return a fair deal for one of this game's favourites, if one is wanted now."""
        if len(owned) < _BEFORE_FAVOURITES:
            return None
        wanted = self._tastes.wanted(game.dice.seed, [_key(holding) for holding in standing])
        for deal in stopgap_deals:
            if deal.profile in wanted and self._order.is_fair(owned, deal):
                return deal
        step = self._order.next_step(owned, wanted)
        return step if step and step.profile in wanted else None

    def choose(self, game: Game, player: str) -> Action | None:
        """Return the player's next purchase, or None if it is better to save."""
        standing = sorted(Holding(each.kind, each.profile) for each in game.buildings.values())
        owned = tuple(holding for holding in standing if not self._is_stopgap(holding))
        stopgap_deals = self._stopgap_deals(game, standing, owned)
        extras = list(self._levels(game, player, owned))
        extras += [self._offer(owned, deal) for deal in stopgap_deals]
        if favourite := self._favourite(game, standing, owned, stopgap_deals):
            best = self._best(owned, favourite, extras=[])
        else:
            best = self._best(owned, self._order.next_step(owned), extras)
        gold = game.players[player].gold
        if best and best.price > gold:
            gold_will_come = game.wave < self._waves or game.plan.income
            if standing and gold_will_come:
                return None
            affordable = [offer for offer in extras if offer.price <= gold]
            best = self._best(owned, self._order.best_within(owned, gold), affordable)
        if best is None:
            return None
        if isinstance(best.what, str):
            return actions.BuyLevel(building=best.what)
        return actions.Buy(among=best.what.kind, profile=best.what.profile, player=player)

    def _best(self, owned: Owned, step: Deal[Owned] | None, extras: list[Offer]) -> Offer | None:
        """Return whichever is worth most, of the order's step and the extras that are of use."""
        offers = [self._offer(owned, step)] if step else []
        offers += [offer for offer in extras if offer.worth > 0]
        return max(offers, key=lambda offer: offer.worth, default=None)


_recent_buyers: deque[tuple[object, Buyer]] = deque(maxlen=4)


def buyer_for(game: Game, ground: Ground, waves: int) -> Buyer:
    """Return a buyer for this game, with the sums of any recent one that knew the same things.

    A search tries many scenarios that differ only in their waves, gold and lives.
    """
    known = (game.roster, game.rules, game.plan.profiles, ground, waves)
    for earlier, buyer in _recent_buyers:
        if earlier == known:
            return buyer
    buyer = Buyer(game, ground, waves)
    _recent_buyers.append((known, buyer))
    return buyer
