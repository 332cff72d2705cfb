"""Finding an icon by its words, and suggesting one for a name."""

import re
import unicodedata
from functools import cache

from companion.engine.content.icons import ALIASES, GROUPS, KEYWORDS

# In an icon's name these say how it is drawn, and not what it shows.
_FILLER = frozenset({"head", "face", "the", "of", "off", "out", "up", "profile", "old", "long"})
_PLURALS = (("ves", "f"), ("men", "man"), ("ies", "y"), ("s", ""), ("es", ""))


def _words(text: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W\d_]{2,}", plain.casefold())


@cache
def _by_word() -> dict[str, str]:
    """A word's icon: the one with that keyword, else that name, else a name that has it."""
    parts = {name: [w for w in _words(name) if w not in _FILLER] for name in KEYWORDS}
    shortest_last = sorted(parts, key=lambda name: len(parts[name]))[::-1]
    return {
        **{word: name for name in shortest_last for word in parts[name]},
        **ALIASES,
        **{name: name for name in KEYWORDS},
        **{word: name for name, words in KEYWORDS.items() for word in words},
    }


def _for_word(word: str) -> str | None:
    singulars = (word.removesuffix(end) + one for end, one in _PLURALS if word.endswith(end))
    return next(filter(None, map(_by_word().get, (word, *singulars))), None)


def suggest_icon(name: str) -> str | None:
    """The last word that is known decides, since in English that is the thing itself.

    >>> suggest_icon("Giant Rats"), suggest_icon("Ogre of the Forest"), suggest_icon("Xyzzy")
    ('rat', 'ogre', None)
    """
    words = _words(name)
    if (whole := "-".join(words)) in KEYWORDS and len(words) > 1:
        return whole
    end = next((at for at, word in enumerate(words) if word in ("of", "with")), len(words))
    return next(filter(None, map(_for_word, (*reversed(words[:end]), *words[end:]))), None)


def find_icons(query: str) -> list[str]:
    """Those with a word that begins with each word of the query, the best first."""
    wanted, best = _words(query) or query.casefold().split(), suggest_icon(query)

    def matches(name: str) -> bool:
        words = [*_words(f"{name} {GROUPS[name]}"), *KEYWORDS[name]]
        return all(any(word.startswith(part) for word in words) for part in wanted)

    return list(dict.fromkeys([*filter(None, [best]), *filter(matches, KEYWORDS)]))
