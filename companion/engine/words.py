"""Small helpers for sentences."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches


def fold(text: str) -> str:
    """The same for two spellings that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def count(number: object, one: str, many: str = "") -> str:
    """
    >>> count(1, "life", "lives"), count(2, "point")
    ('1 life', '2 points')
    """
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """
    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def tallied(names: Iterable[str]) -> str:
    """
    >>> tallied(["Goblin", "Ogre", "Goblin"])
    '2 × Goblin, Ogre'
    """
    return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in Counter(names).items())


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """
    >>> unknown("trait", "armoor", ["armour", "fast"])
    "no trait 'armoor'; did you mean 'armour'?"
    """
    word, choices = word[:80], sorted(known)
    if close := get_close_matches(word, choices, 1):
        return f"no {kind} {word!r}; did you mean {close[0]!r}?"
    if 0 < len(choices) <= 30:
        return f"no {kind} {word!r}; choose from {listed(choices, 'or')}"
    return f"no {kind} {word!r}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def at_most(need: int) -> str:
    """
    >>> at_most(1), at_most(3)
    ('1', '1–3')
    """
    return f"1–{need}" if need > 1 else str(need)


def times(name: str, n: int) -> str:
    return name if n == 1 else f"{name} ×{n}"


def some(names: Sequence[str], most: int) -> str:
    """
    >>> some(["a", "b", "c", "d"], 2)
    'a, b and 2 more'
    """
    return listed([*names[:most], *[f"{len(names) - most:,} more"] * (len(names) > most)])
