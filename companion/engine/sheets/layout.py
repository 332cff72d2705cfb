"""The words that head one game's columns, and those that name its kinds of profile."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.engine.words import fold

Headings = Mapping[str, tuple[str, ...]]  # by field; the first is the one that Companion writes

OWNED = ("Models", "Owned", "Qty", "Quantity", "Miniatures", "Minis", "Models owned")
LOOKS: Headings = {"icon": ("Icon",), "colour": ("Colour", "Color")}
COMMON_GUESSES: Headings = {
    "name": ("Model", "Miniature", "Mini", "Figure", "Model name", "Monster", "Enemy", "Defender"),
    "models": ("Count", "Amount", "Copies", "How many", "Number owned", "Miniatures owned"),
}
FOES = ("creep", "enemy", "enemies", "monster", "attacker", "invader")
DEFENDERS = ("tower", "defender", "turret")


@lru_cache(maxsize=4096)
def _letters(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", fold(heading))


def plain(heading: str) -> str:
    """
    >>> plain("Point value (each)")
    'pointvalue'
    """
    return _letters(heading[:80])


def _whole(heading: str) -> str:
    return plain(heading[:80].replace("(", " "))


@dataclass(frozen=True)
class Layout:
    headings: Headings
    # These count only where no column has one of the field's own headings, and the cells fit.
    guesses: Headings
    fits: Callable[[str, str], bool]  # whether a field can hold a cell
    kinds: Mapping[str, tuple[str, ...]]  # the words for each; the first is its own
    vital: tuple[str, ...]  # fields whose heading is refused if it is misspelt
    claim: Callable[[Set[str]], int]  # how surely these plain headings are this game's; 0 to 3

    @cached_property
    def fields(self) -> dict[str, str]:
        """By plain heading, the surest first."""
        tables = (self.headings, self.guesses)
        return {_whole(n): f for table in tables for f, names in table.items() for n in names}

    @cached_property
    def labels(self) -> dict[str, str]:
        return {f: (self.headings.get(f) or self.guesses[f])[0] for f in self.fields.values()}

    @cached_property
    def _sure(self) -> set[str]:
        return {plain(name) for names in self.headings.values() for name in names}

    @cached_property
    def _kinds(self) -> dict[str, str]:
        return {w + s: kind for kind, words in self.kinds.items() for w in words for s in ("", "s")}

    def field(self, heading: str) -> str:
        return self.fields.get(_whole(heading)) or self.fields.get(plain(heading), "")

    def is_sure(self, heading: str) -> bool:
        return plain(heading) in self._sure

    def kind(self, words: str) -> str:
        """The kind that a cell, a heading or a title names, if it says no more than that."""
        found = re.findall(r"\w+", re.sub(r"\(.*\)", "", fold(words[:80])))
        meant = [w for w in found if w not in ("my", "our", "the", "list", "roster", "name")]
        return self._kinds.get(" ".join(meant), "")

    def section(self, cell: str) -> str:
        """The kind that a cell alone in its row announces. One "Tower" may be a profile."""
        announces = cell.isupper() or not cell.replace(" ", "").isalpha() or cell.endswith("s")
        return self.kind(cell) if announces and not re.search(r"\d", cell) else ""
