"""A line of a roster as the file alone shows it, before the user or a game has had a say."""

import re
from typing import NamedTuple

from companion.engine.sheets.layout import Layout
from companion.engine.sheets.one_line import read_line
from companion.engine.sheets.results import TakenFor
from companion.engine.sheets.rows import Record, Row

_BETWEEN_WEAPONS = re.compile(r"[,;\n]")
_MOST_WEAPONS = 40


class Entry(NamedTuple):
    """One line, with the record of the profile that it is, or that it would be if it were kept."""

    record: Record
    text: str
    taken_for: TakenFor = TakenFor.PROFILE
    section: str = ""
    weapons: tuple[str, ...] = ()
    warning: str = ""  # what was assumed in taking it so
    cause: str = ""  # why it is unclear
    has_bare_number: bool = False
    lacks_a_header: bool = False  # it has cells, and nothing says what they are

    @property
    def place(self) -> str:
        return self.record.place

    def taken_as(self, taken_for: TakenFor, warning: str = "") -> "Entry":
        """Return this line as something that is no profile, such as a title."""
        return self._replace(taken_for=taken_for, warning=warning, cause="")

    def as_total(self) -> "Entry":
        total = self.taken_as(TakenFor.TOTAL, "left out, as it looks like a total")
        return total._replace(has_bare_number=False)

    def unclear(self, cause: str) -> "Entry":
        return self._replace(taken_for=TakenFor.UNCLEAR, warning="", cause=cause)


def passed_over(row: Row, taken_for: TakenFor, layout: Layout) -> Entry:
    """Return the entry for a row that is no profile. If kept, it is read as a plain line."""
    line = read_line([heading_in(row) or row.text], layout)
    return Entry(Record(row.place, line.cells), row.text, taken_for)


def heading_in(row: Row) -> str:
    """Return the words of a row's first cell, without the marks that make them a heading."""
    return row.filled[0].strip("#*: ")


def weapons_in(record: Record) -> tuple[str, ...]:
    """Return the phrases among a record's options, whether or not its game knows them."""
    options = "\n".join(record.cells.get("options", ()))
    phrases = [phrase.strip() for phrase in _BETWEEN_WEAPONS.split(options, _MOST_WEAPONS)]
    return tuple(phrase[:80] for phrase in phrases if phrase)
