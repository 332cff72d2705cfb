"""Exact money, so that a shared bounty never makes or loses a point."""

from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

Amount = int | Fraction

_GLYPHS = {"1/2": "½", "1/4": "¼", "3/4": "¾"}  # the font has no others


def _read(value: object) -> Amount:
    """Read a stored amount: a whole number, or a fraction as text."""
    if type(value) is int:
        return value
    if not isinstance(value, str | Fraction):
        raise ValueError("money is a whole number, or a fraction such as '7/2'")
    exact = Fraction(value)
    return exact.numerator if exact.denominator == 1 else exact


def _write(amount: Amount) -> int | str:
    return amount.numerator if amount.denominator == 1 else str(amount)


Money = Annotated[Amount, PlainValidator(_read), PlainSerializer(_write)]


def written(amount: Amount) -> str:
    """Return an amount as people write it.

    >>> written(12), written(Fraction(25, 2)), written(Fraction(5, 3)), written(Fraction(2, 3))
    ('12', '12½', '1 2/3', '2/3')
    """
    whole, fraction = divmod(amount, 1)
    if glyph := _GLYPHS.get(str(fraction)):
        return f"{whole}{glyph}" if whole else glyph
    if whole and fraction:
        return f"{whole} {fraction}"
    return str(amount)


def in_units(amount: Amount, unit: str) -> str:
    """Return an amount with its unit, which is "point" or "gold".

    >>> in_units(1, "point"), in_units(Fraction(3, 2), "point"), in_units(2, "gold")
    ('1 point', '1½ points', '2 gold')
    """
    is_plural = amount > 1 or amount == 0
    if is_plural and unit != "gold":
        return f"{written(amount)} {unit}s"
    return f"{written(amount)} {unit}"
