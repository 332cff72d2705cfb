"""How an automatic player spends: on what most lowers its risk, for the price."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from companion.engine.actions import Action
from companion.engine.debriefing import State_contra
from companion.engine.money import Amount

Defence = TypeVar("Defence", bound=Hashable)

_TRIED = 3  # first purchases that are followed through
_AHEAD = 5
_WORTH_WAITING = 0.4  # a purchase with less than this share of the best return is put off


class Shopper(Protocol[State_contra]):
    def prepare(self) -> Iterator[None]:
        """Anything slow that is done once, with pauses."""

    def choose(self, game: State_contra, player: str) -> Action | None: ...


class Deal(NamedTuple, Generic[Defence]):
    price: int
    after: Defence
    profile: str
    place: int | None = None  # of the tower that it improves


def exposure(kills: Iterable[float], weights: Sequence[float], growth: float = 1) -> float:
    """`kills` is how many times over the defence should kill each kind of creep as it passes."""
    return float(sum(w / (1 + k * growth) ** 3 for k, w in zip(kills, weights, strict=True) if w))


def next_deal(
    defence: Defence,
    money: Amount,
    coming: float,
    deals: Callable[[Defence], Sequence[Deal[Defence]]],
    risk: Callable[[Defence], float],
) -> Deal[Defence] | None:
    """What to buy now, if anything. `coming` is the money expected before the next chance."""

    def ranked(held: Defence, left: float) -> list[tuple[float, Deal[Defence]]]:
        offered = deals(held)
        if not any(deal.price <= left for deal in offered):
            return []
        now = risk(held)
        returns = [
            ((now - risk(deal.after)) / max(deal.price, 0.5), deal)
            for deal in offered
            if deal.price <= left + coming
        ]
        least = max(1e-12, _WORTH_WAITING * max(gain for gain, _ in returns))
        good = [pair for pair in returns if pair[0] >= least and pair[1].price <= left]
        return sorted(good, key=lambda pair: -pair[0])

    def followed_through(first: Deal[Defence]) -> float:
        held, left = first.after, float(money - first.price)
        for _ in range(_AHEAD):
            if not (best := ranked(held, left)):
                break
            held, left = best[0][1].after, left - best[0][1].price
        return risk(held)

    choices = [deal for _, deal in ranked(defence, float(money))]
    if len(choices) < 2:
        return choices[0] if choices else None
    # The largest step is tried too: the best returns can leave money that buys nothing.
    largest = min(choices, key=lambda deal: risk(deal.after))
    return min(dict.fromkeys([*choices[:_TRIED], largest]), key=followed_through)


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
