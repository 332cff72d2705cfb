"""How an automatic player spends: along a build order, saving until it can afford the next step.

The order depends on what stands on the table, and never on money or lives. So a richer player is
only further along the same order, and has all that a poorer one would have.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import exp, expm1, log
from typing import Generic, NamedTuple, Protocol, TypeVar

from companion.engine.debriefing import State_contra
from companion.engine.money import Amount
from companion.engine.rules.actions import Action

Defence = TypeVar("Defence", bound=Hashable)

_TRIED = 4  # first purchases that are followed through
_AHEAD = 4  # purchases
_LONGEST_WAIT = 50  # or the exponential would overflow


class Shopper(Protocol[State_contra]):
    def prepare(self) -> Iterator[None]:
        """Anything slow that is done once, with pauses."""

    def choose(self, game: State_contra, player: str) -> Action | None: ...


class Deal(NamedTuple, Generic[Defence]):
    price: int
    after: Defence
    profile: str
    replaces: str = ""  # the profile that it upgrades
    upkeep: float = 1  # how many times over it is paid for, if it gets used up

    @property
    def outlay(self) -> float:
        return max(self.price * self.upkeep, 0.5)


class BuildOrder(Generic[Defence]):
    """It remembers its sums, so that most choices cost one look-up."""

    def __init__(
        self,
        deals: Callable[[Defence], Iterable[Deal[Defence]]],
        risk: Callable[[Defence], float],
        patience: float,
    ) -> None:
        """A gain that needs `patience` more money is worth 1/e as much."""
        self._patience = max(1, patience)
        self._deals = deals
        # On a log scale, halving the risk is worth as much late in the order as early.
        self._risk = lru_cache(maxsize=16384)(lambda held: log(risk(held) + 1e-12))
        self._ranked = lru_cache(maxsize=1024)(self._rank)
        self.next_step = lru_cache(maxsize=1024)(self._plan)

    def worth(self, held: Defence, deal: Deal[Defence]) -> float:
        """The gain for the price. A long time spent saving counts against it."""
        wait = expm1(min(_LONGEST_WAIT, deal.outlay / self._patience))
        return (self._risk(held) - self._risk(deal.after)) / wait

    def best_within(self, held: Defence, money: Amount) -> Deal[Defence] | None:
        """For when saving is no use: nothing stands yet, or there is no later chance."""
        return next((deal for deal in self._ranked(held) if deal.price <= money), None)

    def _rank(self, held: Defence) -> Sequence[Deal[Defence]]:
        useful = (deal for deal in self._deals(held) if self.worth(held, deal) > 0)
        return sorted(useful, key=lambda deal: -self.worth(held, deal))

    def _plan(self, held: Defence) -> Deal[Defence] | None:
        def gain(deal: Deal[Defence]) -> float:
            now, spent, total = held, 0.0, 0.0
            for step in range(_AHEAD):
                if step:
                    if not (onward := self._ranked(now)):
                        break
                    deal = onward[0]
                spent += deal.outlay
                total += (self._risk(now) - self._risk(deal.after)) * exp(-spent / self._patience)
                now = deal.after
            return total

        return max(self._ranked(held)[:_TRIED], key=gain, default=None)


def shopping_round(
    players: Iterable[str], choose: Callable[[str], Action | None], buy: Callable[[Action], None]
) -> Iterator[None]:
    """Each in turn, until nobody wants more."""
    buying = sorted(players)
    while buying:
        if action := choose(player := buying.pop(0)):
            buy(action)
            buying.append(player)
        yield
