"""How an automatic player spends: along a build order, saving until it can afford the next step.

The order depends on what stands on the table, and never on money or lives. So a richer player is
only further along the same order, and has all that a poorer one would have.

The plan varies from game to game. A game's seed gives the player one of a few *tastes*, each with
its own favourites among the things on sale. The player leaves the order to buy one of each
favourite, unless that is a poor bargain, and then goes on from the defence that it has.

A *defence* here is the towers that stand, and its *risk* is an estimate of the leaks it allows.
A *deal* is one purchase or upgrade, and its *gain* is how much it lowers the logarithm of the risk.
*Patience* is a sum of money: the larger it is, the longer the player will save for a better deal.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import exp, expm1, log
from operator import itemgetter
from typing import Generic, NamedTuple, Protocol, TypeVar

from companion.engine.debriefing import State_contra
from companion.engine.money import Amount
from companion.engine.rules.actions import Action
from companion.engine.rules.dice import Roller

Defence = TypeVar("Defence", bound=Hashable)  # a game's own summary of the towers that stand

_FIRST_PURCHASES_TRIED = 4  # how many of the best deals are compared as the next step
_PURCHASES_AHEAD = 4  # how many purchases each comparison looks ahead, the first included
_LONGEST_WAIT = 50  # in multiples of the patience; capped, or the exponential would overflow
TASTES = 8  # few, since each leads to defences of its own, whose sums must be worked out
_FAIR_BARGAIN = 0.4  # the least gain for its price that a favourite needs, against the planned deal


class Shopper(Protocol[State_contra]):
    """Whoever decides what an automatic player buys."""

    def prepare(self) -> Iterator[None]:
        """Do any slow work that is needed once, yielding often so that other work can get in."""

    def choose(self, game: State_contra, player: str) -> Action | None:
        """Return the player's next purchase, or None if they buy nothing more for now."""


class BuysNothing:
    """The shopper of a player who makes do with the towers that stand."""

    def prepare(self) -> Iterator[None]:
        yield from ()

    def choose(self, game: object, player: str) -> None:
        return None


class Deal(NamedTuple, Generic[Defence]):
    """One purchase or upgrade that could be made, and the defence that stands `after` it."""

    price: int
    after: Defence
    profile: str
    replaces: str = ""  # the profile that it upgrades, or "" for a new tower
    upkeep: float = 1  # how many times over it is paid for, if it gets used up

    @property
    def outlay(self) -> float:
        """What it costs over the whole game. It is never 0, so that it can be divided by."""
        return max(self.price * self.upkeep, 0.5)


class Tastes:
    """Deals out everything on sale as favourites, so that each is the favourite of one taste."""

    def __init__(self, prices: Mapping[str, int]) -> None:
        """Take the price of all that can be bought or upgraded to, by its `Deal.profile`."""
        self._prices = prices
        by_price = sorted(prices, key=prices.__getitem__)
        self._favourites = [by_price[taste::TASTES] for taste in range(TASTES)]

    def wanted(self, seed: int, standing: Sequence[str]) -> frozenset[str]:
        """Return the favourites that the player of this game wants next to what is standing.

        A favourite waits until the defence has cost as much as it does, so that the player does
        not face a wave with next to nothing while saving up for it.
        """
        invested = sum(self._prices.get(profile, 0) for profile in standing)
        return frozenset(
            profile
            for profile in self._favourites[taste_of(seed)]
            if profile not in standing and self._prices[profile] <= invested
        )


@lru_cache(maxsize=1024)
def taste_of(seed: int) -> int:
    """Return which taste the player has in the game with this seed, counting from 0."""
    return Roller(seed).roll("taste", TASTES) - 1


class BuildOrder(Generic[Defence]):
    """Works out which deal comes next for any defence. It caches its sums, so most cost nothing."""

    def __init__(
        self,
        deals: Callable[[Defence], Iterable[Deal[Defence]]],
        risk: Callable[[Defence], float],
        patience: float,
    ) -> None:
        """Take a function that lists a defence's deals, and one that estimates its risk.

        A gain for which `patience` more money must first be saved is worth 1/e as much.
        """
        self._patience = max(1, patience)
        self._deals = deals
        # On a log scale, halving the risk is worth as much late in the order as early.
        # The 1e-12 keeps a risk of 0 from having no logarithm.
        self._log_risk = lru_cache(maxsize=16384)(lambda defence: log(risk(defence) + 1e-12))
        self._ranked = lru_cache(maxsize=4096)(self._rank)
        self._planned = lru_cache(maxsize=1024)(self._plan)

    def next_step(
        self, defence: Defence, wanted: frozenset[str] = frozenset(), spare: float | None = None
    ) -> Deal[Defence] | None:
        """Return the deal to make or to save for, or None if none helps.

        A deal for one of the `wanted` profiles comes before the planned one, if it `is_fair`.
        """
        if wanted:
            for deal in self._ranked(defence):
                if deal.profile in wanted and self.is_fair(defence, deal, spare):
                    return deal
        return self._planned(defence)

    def is_fair(self, defence: Defence, deal: Deal[Defence], spare: float | None = None) -> bool:
        """Return whether a deal gains enough for its price to be bought as a favourite.

        It may cost `spare` more than its gain would at the planned deal's rate. Without that, a
        set share of its price may be wasted.
        """
        if spare is None:
            spare = (1 - _FAIR_BARGAIN) * deal.outlay
        planned = self._planned(defence)
        usual = self._gain(defence, planned) / planned.outlay if planned else 0
        return self._gain(defence, deal) > usual * max(0, deal.outlay - spare)

    def worth(self, defence: Defence, deal: Deal[Defence]) -> float:
        """Return a deal's gain for its price. A long time spent saving counts against it."""
        wait = expm1(min(_LONGEST_WAIT, deal.outlay / self._patience))
        return self._gain(defence, deal) / wait

    def best_within(self, defence: Defence, money: Amount) -> Deal[Defence] | None:
        """Return the best deal that this money buys now, for when saving is of no use."""
        return next((deal for deal in self._ranked(defence) if deal.price <= money), None)

    def _gain(self, defence: Defence, deal: Deal[Defence]) -> float:
        return self._log_risk(defence) - self._log_risk(deal.after)

    def _rank(self, defence: Defence) -> Sequence[Deal[Defence]]:
        """Return the deals that lower the risk, the best first."""
        valued = [(self.worth(defence, deal), deal) for deal in self._deals(defence)]
        valued.sort(key=itemgetter(0), reverse=True)
        return [deal for worth, deal in valued if worth > 0]

    def _plan(self, defence: Defence) -> Deal[Defence] | None:
        """Return the deal that leads to the best few purchases, or None if none helps."""
        candidates = self._ranked(defence)[:_FIRST_PURCHASES_TRIED]
        return max(candidates, key=lambda deal: self._gain_ahead(defence, deal), default=None)

    def _gain_ahead(self, defence: Defence, first_deal: Deal[Defence]) -> float:
        """Return the total gain from a deal and the best ones after it.

        Each gain is discounted by the money that must be spent to reach it.
        """
        deal = first_deal
        spent = deal.outlay
        total = self._gain(defence, deal) * exp(-spent / self._patience)
        for _ in range(_PURCHASES_AHEAD - 1):
            defence = deal.after
            onward = self._ranked(defence)
            if not onward:
                break
            deal = onward[0]
            spent += deal.outlay
            total += self._gain(defence, deal) * exp(-spent / self._patience)
        return total


def shopping_round(
    players: Iterable[str], choose: Callable[[str], Action | None], buy: Callable[[Action], None]
) -> Iterator[None]:
    """Let each player buy in turn until nobody wants more, yielding after each choice."""
    still_buying = sorted(players)
    while still_buying:
        player = still_buying.pop(0)
        if action := choose(player):
            buy(action)
            still_buying.append(player)
        yield
