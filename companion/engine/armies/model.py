"""What is read from an army list, and the pieces that every format's reader shares."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from companion.engine.words import BRACKETS, for_search

# A "part" is a model, a weapon or an option of the unit above it.
LineKind = Literal["unit", "title", "section", "part", "remark", "unclear"]

NO_COUNT = "the list does not say how many miniatures it has"

_LONGEST_READ = 2_000  # characters of one line; no unit needs more
_COUNTED = re.compile(r"(\d{1,4}) ?(?:x|×|with) (.+)")
_WORD = re.compile(r"[^\W\d_]+")
_STEM_LETTERS = 4


class ArmyLine(NamedTuple):
    """One line of an army list, and what it was taken for. Only a unit has the later fields."""

    place: str  # such as "line 7"
    text: str
    taken_for: LineKind
    name: str = ""
    models: int | None = None  # None if the list does not say
    weapons: tuple[str, ...] = ()  # and any other equipment
    doubt: str = ""  # why `models` may be wrong or is missing, or why the line is unclear


class Army(NamedTuple):
    """An army list. A unit that is taken twice has two lines."""

    program: str  # that wrote it
    title: str  # "" if it has none
    lines: tuple[ArmyLine, ...]


class TextLine(NamedTuple):
    """A line of text that is not blank."""

    number: int
    indent: int
    text: str  # with no stray spaces

    def taken_for(self, what: LineKind, doubt: str = "") -> ArmyLine:
        return ArmyLine(f"line {self.number}", self.text, what, doubt=doubt)

    def as_unit(self, name: str, size: "Size", weapons: Iterable[str] = ()) -> ArmyLine:
        distinct = tuple(dict.fromkeys(weapons))
        line = self.taken_for("unit", size.doubt)
        return line._replace(name=name.strip(), models=size.models, weapons=distinct)


class Size(NamedTuple):
    """How many miniatures a unit has, and why that is not certain if it is not."""

    models: int | None
    doubt: str = ""


class Item(NamedTuple):
    """A model, weapon or option in a unit."""

    name: str
    stated_count: int | None

    @property
    def number(self) -> int:
        return 1 if self.stated_count is None else self.stated_count


def text_lines(text: str) -> list[TextLine]:
    """Return the lines that are not blank, without the stars that a forum uses for bold."""
    lines = []
    for number, line in enumerate(text.split("\n"), start=1):
        line = line[:_LONGEST_READ].replace("**", "").expandtabs(4)
        if words := line.split():
            indent = len(line) - len(line.lstrip())
            lines.append(TextLine(number, indent, " ".join(words)))
    return lines


def in_blocks(
    lines: Sequence[TextLine], belongs_above: Callable[[TextLine], object]
) -> list[list[TextLine]]:
    """Group lines, so that each block is a line and those that belong under it."""
    blocks: list[list[TextLine]] = []
    for line in lines:
        if blocks and belongs_above(line):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def without_asides(text: str) -> str:
    """Return a text without what it has in brackets, such as costs and rules.

    >>> without_asides("Hook Arms (A3, AP(1)) [5 pts], Net")
    'Hook Arms , Net'
    """
    for _ in range(3):  # brackets are nested no deeper
        text = BRACKETS.sub("", text)
    return " ".join(text.split())


def item(text: str) -> Item:
    """Take the count off the front of a name.

    >>> item("5x Hook"), item("Net")
    (Item(name='Hook', stated_count=5), Item(name='Net', stated_count=None))
    """
    text = without_asides(text)
    if counted := _COUNTED.fullmatch(text):
        return Item(counted[2], int(counted[1]))
    return Item(text, None)


def items(text: str) -> list[Item]:
    """Return the items of a list that has commas between them."""
    return [item(piece) for piece in without_asides(text).split(",") if piece.strip()]


def shares_a_word(name: str, unit: str) -> bool:
    """Return whether a name has any word of a unit's, as "Raider Chief" has of "Sleet Raiders"."""
    return any(_words_in_unit(name, unit))


def is_named_after(name: str, unit: str) -> bool:
    """Return whether a name has only words of a unit's, as "Marksman" has of "Clan Marksmen"."""
    found = _words_in_unit(name, unit)
    return bool(found) and all(found)


def _words_in_unit(name: str, unit: str) -> list[bool]:
    """Say of each word of a name whether the unit's name has it, whatever their endings."""
    unit_stems = _stems(unit)
    return [
        any(stem.startswith(other) or other.startswith(stem) for other in unit_stems)
        for stem in _stems(name)
    ]


def _stems(name: str) -> list[str]:
    """Return the first letters of each word, leaving out such short words as "of"."""
    words = _WORD.findall(for_search(name[:200]))
    return [word[:_STEM_LETTERS] for word in words if len(word) > 2]
