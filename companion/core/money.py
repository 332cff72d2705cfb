"""Exact money, so that a shared bounty never makes or loses a point."""

from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

Amount = int | Fraction


def _read(value: object) -> Amount:
    if type(value) is int:
        return value
    if not isinstance(value, str | Fraction):
        raise ValueError("money is a whole number, or a fraction such as '7/2'")
    exact = Fraction(value)
    return exact.numerator if exact.denominator == 1 else exact


def _write(amount: Amount) -> int | str:
    return amount.numerator if amount.denominator == 1 else str(amount)


Money = Annotated[Amount, PlainValidator(_read), PlainSerializer(_write)]
