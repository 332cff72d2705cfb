"""The events that record payments. Every change to a purse is logged as one of them."""

from typing import Literal

from companion.engine.money import Money, in_units
from companion.engine.rules.events import Event

Reason = Literal[
    "start",
    "equal terms",
    "bounty",
    "income",
    "purchase",
    "upgrade",
    "sale",
    "correction",
    "hand-over",
]


class Paid(Event):
    """Money into a purse, or out of it if negative."""

    purse: str
    amount: Money
    reason: Reason
    unit: str  # of money: "point" or "gold"

    def line(self) -> str:
        if self.amount < 0:
            return f"{self.reason.capitalize()}: −{in_units(-self.amount, self.unit)}"
        return f"{self.reason.capitalize()}: +{in_units(self.amount, self.unit)}"

    def naming(self, player: str, name: str) -> "PaidTo":
        """Return this payment with the player whose purse it is."""
        return PaidTo(**dict(self), player=player, name=name)


class PaidTo(Paid):
    """A payment, where there are several purses to tell apart."""

    player: str  # the id of the purse's owner
    name: str  # that player's name

    def line(self) -> str:
        return f"{super().line()} ({self.name})"
