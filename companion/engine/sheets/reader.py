"""One reading of a roster: what the user has said about it, and all that is found on the way."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ValidationError

from companion.engine.content.appearance import COLOURS
from companion.engine.content.icons import ICONS
from companion.engine.errors import BadInput
from companion.engine.model import clean_name, clean_note
from companion.engine.sheets.cells import is_blank
from companion.engine.sheets.layout import Layout
from companion.engine.sheets.rows import WIDEST, Record, Row
from companion.engine.words import fold, unknown

_MOST_PROBLEMS = 5
_ERROR = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|N/A|NULL!|NUM!|SPILL!|ERROR!)")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d\d?-{_MONTH}(-\d+)?|{_MONTH}-\d\d|\d+([-/.])\d\d?\4\d+( [\d:]+)?", re.I)


class Column(NamedTuple):
    heading: str
    example: str
    field: str  # empty if it is not used


@dataclass
class Reader:
    layout: Layout
    meanings: Mapping[str, str] = field(default_factory=dict)  # the user's field for a heading
    known: Mapping[str, str] = field(default_factory=dict)  # kinds, by names already collected
    lenient: bool = False  # whether a heading for the names is enough to make a header
    warnings: list[str] = field(default_factory=list)  # all that was assumed or left out
    columns: dict[str, Column] = field(default_factory=dict)
    places: dict[tuple[str, str], str] = field(default_factory=dict)  # by kind and id
    problems: list[BadInput] = field(default_factory=list)

    def field_under(self, heading: str) -> str:
        return self.meanings.get(heading, self.layout.field(heading))

    def header_score(self, cells: Sequence[str]) -> int:
        """How many fields this row names, or 0 if it is no header."""
        named = {self.field_under(cell): cell for cell in dict.fromkeys(cells[:WIDEST]) if cell}
        named.pop("", None)
        if "name" not in named or (len(named) == 1 and not self.lenient):
            return 0
        is_guess = len(named) == 1 or not self.layout.is_sure(named["name"])
        if is_guess and any(cell.isdecimal() for cell in cells[:WIDEST]):
            return 0
        if len(named) == 2 and self.layout.kind(named["name"]) and not self.lenient:
            # "Tower, pistol" is a profile.
            return 0 if any(":" in field for field in named) else 2
        return len(named)

    def warn(self, place: str, what: str) -> None:
        self.warnings.append(f"{place}: {what}")

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Notes a row's problem and goes on, so that several can be put right at once."""
        try:
            yield
        except (BadInput, ValidationError) as error:
            cause = cause_of(error)
            self.problems.append(type(cause)(f"{place}: {cause}"))
            if len(self.problems) >= _MOST_PROBLEMS:
                self.stop_if_wrong()

    def stop_if_wrong(self) -> None:
        if self.problems:
            raise type(self.problems[0])("\n".join(map(str, self.problems)))

    def check_cell(self, row: Row, index: int, field: str) -> None:
        """For what a spreadsheet program has put in place of what was typed."""
        cell, what = row.cell(index), self.layout.labels.get(field, field).lower()
        flaw = row.flaws.get(index)
        if error := _ERROR.match(cell):
            cell, flaw = error[0], "is a formula's error; type what it should be"
        if flaw and field in ("note", "scale", "icon", "colour"):
            self.warn(row.place, f"the {what} {cell[:80]!r} {flaw}")
        elif flaw:
            raise BadInput(f"{row.place}: the {what} {cell[:80]!r} {flaw}")
        elif field == "name" and _DATE.fullmatch(cell):
            self.warn(row.place, f"the name {cell!r} looks like a date; was it typed so?")

    def stated_kind(self, record: Record) -> str:
        if is_blank(word := fold(record.text("kind"))):
            return ""
        if kind := self.layout.kind(word):
            return kind
        raise BadInput(unknown("kind", word, self.layout.kinds))

    def likely_kind(self, record: Record) -> str:
        return record.listed_as or self.known.get(fold(record.text("name")), "")

    def looks(self, record: Record) -> dict[str, str]:
        """The icon, colour and note, which every profile has."""
        fields = {"note": clean_note(" ".join(record.cells.get("note", ())))}
        # A sheet may have its own use for a Colour column, so a strange one stops nothing.
        for look, choices in (("icon", ICONS), ("colour", COLOURS)):
            if (word := fold(record.text(look)).replace("gray", "grey")) in choices:
                fields[look] = word
            elif not is_blank(word):
                self.warn(record.place, f"{unknown(look, word, choices)} (left out)")
        return fields


def name_in(record: Record) -> str:
    if not record.text("name"):
        raise BadInput("it has no name; give it one, or delete the row")
    return clean_name(record.text("name"))


def cause_of(error: BadInput | ValidationError) -> BadInput:
    if isinstance(error, BadInput):
        return error
    first = error.errors()[0]
    cause = first.get("ctx", {}).get("error")
    return cause if isinstance(cause, BadInput) else BadInput(first["msg"])
