"""Points as people write them. A shared bounty can leave a fraction."""

from companion.engine.money import Amount, in_units, written


def figure(amount: Amount) -> str:
    """For a big counter, where "2/3" would read as two out of three. It never rounds up.

    >>> from fractions import Fraction
    >>> figure(7), figure(Fraction(25, 2)), figure(Fraction(5, 3))
    ('7', '12½', '1.6')
    """
    exact = written(amount)
    return f"{amount * 10 // 1 / 10}" if "/" in exact else exact


def points(amount: Amount) -> str:
    return in_units(amount, "point")
