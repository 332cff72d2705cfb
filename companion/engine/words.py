"""Small helpers for sentences."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

# Anything in round or square brackets, with none of the same sort inside.
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")

_MOST_CHOICES_LISTED = 30
_APOSTROPHES = "'`\u2018\u2019\u02bb\u02bc"
_DASHES = "\u2010–—−"
# How people type the letters and signs that Unicode does not split into a letter and an accent.
_TYPED_PLAINLY = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "“": '"', "”": '"'}
    | {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "ŋ": "n", "\u0131": "i"}
    | dict.fromkeys(_APOSTROPHES, "")
    | dict.fromkeys(_DASHES, "-")
)


def fold(text: str) -> str:
    """Return a text in a form that ignores case, spacing and Unicode form, for comparing names."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=16384)
def for_search(text: str) -> str:
    """Return a text as it is typed plainly: in lower case, with no accents or apostrophes.

    It is only for searching and sorting. Names that are alike in this form are still two names.

    >>> for_search("Łucznik Shas'ui")
    'lucznik shasui'
    """
    letters = unicodedata.normalize("NFKD", text).casefold()
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return unaccented.translate(_TYPED_PLAINLY)


def shortened(names: Iterable[str], letters: int) -> dict[str, str]:
    """Return a short form of each name, by that name, of about this many letters. No two are alike.

    >>> shortened(["Red", "Player 1", "Player 2"], 3)
    {'Red': 'Red', 'Player 1': 'P 1', 'Player 2': 'P 2'}
    """
    distinct = list(dict.fromkeys(names))
    beginnings = Counter(name[:letters].rstrip() for name in distinct)
    short_forms: dict[str, str] = {}
    for name in distinct:
        short = name[:letters].rstrip()
        if beginnings[short] > 1 and short != name:
            last_word = name.split()[-1]
            ending = f" {last_word}" if len(last_word) < letters else name[-1]
            short = name[: max(1, letters - len(ending))].rstrip() + ending
        number = 1
        while short in short_forms.values():
            number += 1
            short = f"{name[: letters - 1]}{number}"
        short_forms[name] = short
    return short_forms


def count(number: object, singular: str, plural: str = "") -> str:
    """Return a number with its noun. With no `plural`, that is the singular with an s.

    >>> count(1, "life", "lives"), count(2, "point")
    ('1 life', '2 points')
    """
    if number == 1:
        return f"{number} {singular}"
    noun = plural or f"{singular}s"
    return f"{number} {noun}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Return the items as a list in a sentence, with the word `last` before the last.

    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    texts = list(items)
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}"


def tallied(names: Iterable[str]) -> str:
    """Return the names with each one once, and a count before any that repeats.

    >>> tallied(["Goblin", "Ogre", "Goblin"])
    '2 × Goblin, Ogre'
    """
    return ", ".join(
        name if number == 1 else f"{number} × {name}" for name, number in Counter(names).items()
    )


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Say that a word is none of the known ones, and suggest the nearest or list them.

    >>> unknown("trait", "armoor", ["armour", "fast"])
    "no trait 'armoor'; did you mean 'armour'?"
    """
    word = word[:80]
    choices = sorted(known)
    if close := get_close_matches(word, choices, 1):
        return f"no {kind} {word!r}; did you mean {close[0]!r}?"
    if 0 < len(choices) <= _MOST_CHOICES_LISTED:
        return f"no {kind} {word!r}; choose from {listed(choices, 'or')}"
    return f"no {kind} {word!r}"


def signed(number: int) -> str:
    """Return a number with its sign, using a true minus."""
    return f"{number:+}".replace("-", "−")


def at_most(need: int) -> str:
    """Return the faces of a die that are at or under the need.

    >>> at_most(1), at_most(3)
    ('1', '1–3')
    """
    return f"1–{need}" if need > 1 else str(need)


def times(name: str, number: int) -> str:
    """Return a name, followed by how many times it is taken unless that is once."""
    return name if number == 1 else f"{name} ×{number}"


def some(names: Sequence[str], most: int) -> str:
    """List at most this many names, and count the rest.

    >>> some(["a", "b", "c", "d"], 2)
    'a, b and 2 more'
    """
    if len(names) <= most:
        return listed(names)
    return listed([*names[:most], f"{len(names) - most:,} more"])
