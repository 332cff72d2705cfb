"""Payments. Every change to a purse has one."""

from typing import Literal

from companion.engine.money import Money, in_units
from companion.engine.rules.events import Event

Reason = Literal["start", "bounty", "income", "purchase", "upgrade", "sale", "correction"]


class Paid(Event):
    """Money into a purse, or out of it if negative."""

    purse: str
    amount: Money
    reason: Reason
    unit: str

    def line(self) -> str:
        sign, size = ("−", -self.amount) if self.amount < 0 else ("+", self.amount)
        return f"{self.reason.capitalize()}: {sign}{in_units(size, self.unit)}"

    def naming(self, player: str, name: str) -> "PaidTo":
        return PaidTo(**dict(self), player=player, name=name)


class PaidTo(Paid):
    """A payment, where there are several purses to tell apart."""

    player: str
    name: str

    def line(self) -> str:
        return f"{super().line()} ({self.name})"
