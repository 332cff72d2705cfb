"""The words that head one game's columns, and those that name its kinds of profile."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

from companion.engine.content.roles import Side
from companion.engine.words import fold

# The headings that each field may have. The first is the one that Companion writes.
Headings = Mapping[str, tuple[str, ...]]

OWNED = ("Models", "Owned", "Qty", "Quantity", "Miniatures", "Minis", "Models owned")
LOOKS: Headings = {"icon": ("Icon",), "colour": ("Colour", "Color")}
COMMON_GUESSES: Headings = {
    "name": (
        "Model",
        "Miniature",
        "Mini",
        "Figure",
        "Model name",
        "Monster",
        "Creature",
        "Enemy",
        "Defender",
        "Item",
    ),
    "models": (
        "Count",
        "Amount",
        "Copies",
        "How many",
        "Number owned",
        "Miniatures owned",
        "Model count",
        "Number of models",
        "No. of models",
        "Total models",
        "Number",
    ),
}
FOES = ("creep", "enemy", "enemies", "monster", "attacker", "invader")
DEFENDERS = ("tower", "defender", "turret")

# Words that may stand beside a kind in a title, as in "My tower list".
_FILLER_WORDS = ("my", "our", "the", "list", "roster", "name")
# A remark in round brackets.
_REMARK = re.compile(r"\(.*\)")
# A remark in round brackets, or any character but a letter or a digit.
_REMARK_OR_PUNCTUATION = re.compile(r"\(.*\)|[\W_]")
# A run of letters and digits.
_WORD = re.compile(r"\w+")


class Claim(IntEnum):
    """How surely a header belongs to one game's roster."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    CERTAIN = 3


def heading_key(heading: str) -> str:
    """Return the form in which headings are compared: no case, punctuation or remark.

    >>> heading_key("Point value (each)")
    'pointvalue'
    """
    return _letters_and_digits(heading[:80])


def _key_with_remark(heading: str) -> str:
    """Return a key that keeps the words in brackets, which "Stun (Ranged)" needs."""
    return heading_key(heading[:80].replace("(", " "))


@lru_cache(maxsize=4096)
def _letters_and_digits(heading: str) -> str:
    return _REMARK_OR_PUNCTUATION.sub("", fold(heading))


@dataclass(frozen=True)
class Layout:
    """The vocabulary of one game's rosters."""

    headings: Headings  # those that are sure to mean their field
    # These count only where no column has one of the field's sure headings, and the cells fit.
    guesses: Headings
    # Takes a field and a cell's text, and returns whether the text suits that field.
    fits: Callable[[str, str], bool]
    # The words that name each kind of profile; the first is Companion's own.
    kinds: Mapping[str, tuple[str, ...]]
    vital: tuple[str, ...]  # fields whose heading is refused if it is misspelt
    # Takes the `heading_key`s of a header, and returns how surely it is this game's.
    claim: Callable[[Set[str]], Claim]
    # Takes some options, and returns whether they end in more of a weapon than a model would hold.
    ends_in_many_weapons: Callable[[str], bool] = lambda options: False

    @cached_property
    def fields(self) -> dict[str, str]:
        """The field for each heading's key, the surest first."""
        fields = {}
        for table in (self.headings, self.guesses):
            for field, headings in table.items():
                for heading in headings:
                    fields[_key_with_remark(heading)] = field
        return fields

    @cached_property
    def labels(self) -> dict[str, str]:
        """The heading by which each field is shown to the user."""
        headings = {**self.guesses, **self.headings}
        return {field: headings[field][0] for field in self.fields.values()}

    @cached_property
    def _sure_keys(self) -> set[str]:
        return {heading_key(heading) for group in self.headings.values() for heading in group}

    @cached_property
    def _kinds_by_word(self) -> dict[str, str]:
        kinds = {}
        for kind, words in self.kinds.items():
            for word in words:
                kinds[word] = kind
                kinds[f"{word}s"] = kind
        return kinds

    def field_under(self, heading: str) -> str:
        """Return the field that a heading stands for, or "" if the heading is not known."""
        if field := self.fields.get(_key_with_remark(heading)):
            return field
        return self.fields.get(heading_key(heading), "")

    def is_sure(self, heading: str) -> bool:
        """Return whether a heading is among `headings`, and so is no guess."""
        return heading_key(heading) in self._sure_keys

    def kind_named(self, text: str) -> str:
        """Return the kind that a cell, heading or title names, or "" if it is not just a kind."""
        words = _WORD.findall(_REMARK.sub("", fold(text[:80])))
        meaningful = [word for word in words if word not in _FILLER_WORDS]
        return self._kinds_by_word.get(" ".join(meaningful), "")

    def side_of(self, kind: str) -> Side:
        return "monster" if kind == self.kind_named("monster") else "defender"

    def kind_announced(self, cell: str) -> str:
        """Return the kind of the section that a cell alone in its row begins, or "" for none.

        "TOWER", "Tower:", "Towers" and "Tower list" begin a section, but "Tower" may be a profile.
        """
        if any(map(str.isdecimal, cell)):
            return ""
        has_punctuation = not cell.replace(" ", "").isalpha()
        looks_like_a_title = (
            cell.isupper() or has_punctuation or cell.endswith(("s", " list", " List"))
        )
        return self.kind_named(cell) if looks_like_a_title else ""
