"""Points as people write them. A shared bounty can leave a fraction."""

from companion.core.money import Amount

_GLYPHS = {"1/2": "½", "1/4": "¼", "3/4": "¾"}  # the font has no others


def written(amount: Amount) -> str:
    """
    >>> from fractions import Fraction
    >>> written(12), written(Fraction(25, 2)), written(Fraction(5, 3)), written(Fraction(2, 3))
    ('12', '12½', '1 2/3', '2/3')
    """
    whole, part = divmod(amount, 1)
    if glyph := _GLYPHS.get(str(part)):
        return f"{whole or ''}{glyph}"
    return f"{whole} {part}" if whole and part else str(amount)


def figure(amount: Amount) -> str:
    """For a big counter, where "2/3" would read as two out of three. It never rounds up.

    >>> from fractions import Fraction
    >>> figure(7), figure(Fraction(25, 2)), figure(Fraction(5, 3))
    ('7', '12½', '1.6')
    """
    exact = written(amount)
    return f"{amount * 10 // 1 / 10}" if "/" in exact else exact


def points(amount: Amount) -> str:
    return f"{written(amount)} point{'s' * (amount > 1 or not amount)}"
