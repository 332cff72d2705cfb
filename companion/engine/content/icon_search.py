"""Finding an icon by its words, and suggesting one for a name."""

import re
from functools import cache
from itertools import takewhile

from companion.engine.content.icons import ALIASES, GROUPS, KEYWORDS
from companion.engine.words import for_search

# In an icon's name these say how it is drawn, and not what it shows.
_FILLER = frozenset({"head", "face", "the", "of", "off", "out", "up", "profile", "old", "long"})
# Each is a plural's ending, and the singular's ending that replaces it.
_PLURALS = (("ves", "f"), ("men", "man"), ("ies", "y"), ("s", ""), ("es", ""))


def words_of(text: str) -> list[str]:
    """Return a text's words of two letters or more, in lower case and without accents."""
    return re.findall(r"[^\W\d_]{2,}", for_search(text))


@cache
def _icons_by_word() -> dict[str, str]:
    """Return the best icon for each known word. Each step here overrules those before it."""
    name_parts = {
        name: [word for word in words_of(name) if word not in _FILLER] for name in KEYWORDS
    }
    shortest_first = sorted(name_parts, key=lambda name: len(name_parts[name]))
    icons = {word: name for name in reversed(shortest_first) for word in name_parts[name]}
    icons |= ALIASES
    icons |= {name: name for name in KEYWORDS}
    icons |= {word: name for name, keywords in KEYWORDS.items() for word in keywords}
    return icons


def singulars(word: str) -> list[str]:
    """Return a word, and then each word of which it might be the plural."""
    forms = [word]
    for plural, singular in _PLURALS:
        if word.endswith(plural):
            forms.append(word.removesuffix(plural) + singular)
    return forms


def _icon_for(word: str) -> str | None:
    """Return the icon for a word, or else for its singular."""
    icons = _icons_by_word()
    return next((icons[form] for form in singulars(word) if form in icons), None)


def suggest_icon(name: str) -> str | None:
    """Return the icon that suits a name, or None if none of its words is known.

    The last known word before any "of" or "with" decides, since in English that is the thing.

    >>> suggest_icon("Giant Rats"), suggest_icon("Ogre of the Forest"), suggest_icon("Xyzzy")
    ('rat', 'ogre', None)
    """
    words = words_of(name)
    as_icon_name = "-".join(words)
    if len(words) > 1 and as_icon_name in KEYWORDS:
        return as_icon_name
    leading = list(takewhile(lambda word: word not in ("of", "with"), words))
    trailing = words[len(leading) :]
    for word in (*reversed(leading), *trailing):
        if icon := _icon_for(word):
            return icon
    return None


def find_icons(query: str) -> list[str]:
    """Return the icons that have a word beginning with each word of the query, the best first."""
    beginnings = words_of(query) or query.casefold().split()

    def matches(icon: str) -> bool:
        words = [*words_of(f"{icon} {GROUPS[icon]}"), *KEYWORDS[icon]]
        return all(any(word.startswith(start) for word in words) for start in beginnings)

    best = suggest_icon(query)
    others = [icon for icon in KEYWORDS if icon != best and matches(icon)]
    return [best, *others] if best else others
