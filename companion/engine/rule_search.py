"""Searching a game's rules for what a beginner types.

Words are compared without their endings. Each word of the query earns an entry some points: most
if it is in a term's name, fewer if it is in another name of the term, and fewest if it is only in
the text. A rare word counts for more than a common one. Synonyms are data: see `Term.also_called`.
"""

import re
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from math import log
from typing import NamedTuple

from companion.engine.reference import Reference, Rule, Term
from companion.engine.words import for_search

Words = tuple[str, ...]

_IN_NAME = 3
_IN_OTHER_NAME = 2.5
_IN_TEXT = 1
_LEAST_SHARE = 0.3  # of the best score; a weaker match is left out
_MOST_WORDS = 20  # of a query
_SHORTEST_STEM = 3
_LEAST_LIKENESS = 0.86  # for a word to be taken as a misspelling of another

_WORD = re.compile(r'\w+\+?|(?<!\S)"(?!\S)')  # "4+" is a word, and so is an inch mark by itself
_ENDINGS = ("ing", "ies", "ied", "es", "ed", "s", "e", "y")
_BRITISH = {"armor": "armour", "color": "colour", "defense": "defence", "offense": "offence"}
# These say nothing of a question's subject. They count only within a name, as in "how far".
_FILLER = """a about an and any are at be can could do does for from happen have how i if in into is
it its me mean my of on or our rule should that the their them there they this to us we what whats
when where which who why will with work you your"""


class Match(NamedTuple):
    """A rule or a term that a search found."""

    chapter: str  # its title
    entry: Rule | Term


class _Indexed(NamedTuple):
    """An entry, with its words as they are compared."""

    match: Match
    names: dict[Words, float]  # each with the points that it earns
    text: frozenset[str]

    @property
    def words(self) -> frozenset[str]:
        return self.text.union(*self.names)


def _stem(word: str) -> str:
    """Return a word without its ending.

    >>> [_stem(word) for word in ("measure", "measuring", "inches", "winning", "enemies", "miss")]
    ['measur', 'measur', 'inch', 'win', 'enem', 'mis']
    """
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= _SHORTEST_STEM:
            word = stem
            break
    # A last letter is often doubled before an ending.
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", word)


def _words(text: str) -> Words:
    plain = for_search(text)
    for american, british in _BRITISH.items():
        plain = plain.replace(american, british)
    return tuple(_stem(word) for word in _WORD.findall(plain))


_FILLER_WORDS = frozenset(_words(_FILLER))


def _indexed(chapter: str, entry: Rule | Term) -> _Indexed:
    names = {_words(name): _IN_OTHER_NAME for name in entry.also_called.split(",") if name}
    text = f"{chapter} {entry.text}"
    if isinstance(entry, Term):
        names[_words(entry.name)] = _IN_NAME
        text = f"{entry.name} {entry.text}"
    return _Indexed(Match(chapter, entry), names, frozenset(_words(text)))


def _as_in_the_rules(word: str, known: Collection[str]) -> str:
    """Return the rules' own word for one that is half typed or misspelt."""
    if word in known or word in _FILLER_WORDS or len(word) < _SHORTEST_STEM:
        return word
    completions = sorted(other for other in known if other.startswith(word))
    candidates = completions or get_close_matches(word, known, 1, _LEAST_LIKENESS)
    return min(candidates, key=len, default=word)


def _holds(query: Words, name: Words) -> bool:
    """Return whether the query has all of a name's words, together and in order."""
    return any(query[start : start + len(name)] == name for start in range(len(query)))


def _points(entry: _Indexed, query: Words, word: str) -> float:
    """Return what one word of the query earns an entry."""
    points = [worth for name, worth in entry.names.items() if word in name and _holds(query, name)]
    if word in entry.text and word not in _FILLER_WORDS:
        points.append(_IN_TEXT)
    return max(points, default=0)


def _rarity(word: str, entries: Sequence[_Indexed]) -> float:
    """Return how much a word counts for: more, the fewer entries have it."""
    if word in _FILLER_WORDS:
        return 1
    entries_with_it = sum(1 for entry in entries if word in entry.words)
    return log(1 + len(entries) / max(1, entries_with_it))


def search(reference: Reference, typed: str) -> list[Match]:
    """Return the rules and terms that answer what was typed, the best first."""
    entries = [
        _indexed(chapter.title, entry)
        for chapter in reference.chapters
        for entry in chapter.entries
    ]
    known = {word for entry in entries for word in entry.words}
    query = tuple(_as_in_the_rules(word, known) for word in _words(typed)[:_MOST_WORDS])
    rarities = {word: _rarity(word, entries) for word in query}

    def score(entry: _Indexed) -> float:
        return sum(rarity * _points(entry, query, word) for word, rarity in rarities.items())

    scores = {entry.match: score(entry) for entry in entries}
    least = max(scores.values()) * _LEAST_SHARE
    good_enough = [match for match, points in scores.items() if points > least]

    def rank(match: Match) -> tuple[bool, float]:
        # Only the ending tells "Attack" from "Attacks", so a name that is typed exactly leads.
        entry = match.entry
        is_named = isinstance(entry, Term) and for_search(entry.name) == for_search(typed)
        return is_named, scores[match]

    return sorted(good_enough, key=rank, reverse=True)
