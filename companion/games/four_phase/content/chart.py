"""The attack chart."""


def chart(attacker: int, defender: int) -> int:
    """The d6 roll needed, or more.

    >>> chart(3, 3), chart(1, 10), chart(10, 1)
    (3, 6, 2)
    """
    return max(2, min(6, 3 + defender - attacker))
