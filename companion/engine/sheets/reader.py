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
from companion.engine.sheets.rows import MOST_COLUMNS, Record, Row
from companion.engine.words import fold, unknown

_MOST_PROBLEMS = 5  # reading stops once this many rows have been refused
# Fields that do not bear on play, so that a flawed cell is only warned of.
_COSMETIC_FIELDS = ("note", "scale", "icon", "colour")
# What a spreadsheet program shows in place of a formula that has failed.
_FORMULA_ERROR = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|N/A|NULL!|NUM!|SPILL!|ERROR!)")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# "3-Mar", "3-Mar-24", "Mar-24", or "2024-03-03" with any one separator and perhaps a time.
_DATE = re.compile(
    rf"\d\d?-{_MONTH}(-\d+)?"
    rf"|{_MONTH}-\d\d"
    r"|\d+(?P<separator>[-/.])\d\d?(?P=separator)\d+( [\d:]+)?",
    re.IGNORECASE,
)


class Column(NamedTuple):
    """How one column was understood, for the user to check."""

    heading: str
    example: str  # its first filled cell
    field: str  # empty if it is not used


def is_option_field(field: str) -> bool:
    """Return whether a field is that of a column about one option, such as "option:pistol"."""
    return ":" in field


@dataclass
class Reader:
    """The settings for one reading of a roster, and its findings so far."""

    layout: Layout
    # The field that the user has chosen for a column, by its heading.
    meanings: Mapping[str, str] = field(default_factory=dict)
    # The kind of each profile in the collection that the roster is to join, by folded name.
    known_kinds: Mapping[str, str] = field(default_factory=dict)
    lenient: bool = False  # whether a heading for the names is enough to make a header

    warnings: list[str] = field(default_factory=list)  # all that was assumed or left out
    columns: dict[str, Column] = field(default_factory=dict)  # by heading
    # Where each profile was read, such as "row 7", by its kind and id.
    places: dict[tuple[str, str], str] = field(default_factory=dict)
    problems: list[BadInput] = field(default_factory=list)

    def field_under(self, heading: str) -> str:
        """Return the field that the user, or else the layout, gives a heading; "" for none."""
        return self.meanings.get(heading, self.layout.field_under(heading))

    def header_score(self, cells: Sequence[str]) -> int:
        """Return how many fields a row names, or 0 if it is no header."""
        cells = cells[:MOST_COLUMNS]
        headings = {self.field_under(cell): cell for cell in dict.fromkeys(cells) if cell}
        headings.pop("", None)
        if "name" not in headings:
            return 0
        has_only_names = len(headings) == 1
        if has_only_names and not self.lenient:
            return 0
        is_a_guess = has_only_names or not self.layout.is_sure(headings["name"])
        if is_a_guess and any(cell.isdecimal() for cell in cells):
            return 0
        # "Tower, pistol" is a profile, though each of its cells could head a column.
        is_a_kind_and_an_option = (
            len(headings) == 2
            and self.layout.kind_named(headings["name"])
            and any(map(is_option_field, headings))
        )
        if is_a_kind_and_an_option and not self.lenient:
            return 0
        return len(headings)

    def warn(self, place: str, warning: str) -> None:
        self.warnings.append(f"{place}: {warning}")

    @contextmanager
    def noting_problems(self, place: str) -> Iterator[None]:
        """Note a row's problem and go on, so that several can be put right at once.

        Call `stop_if_wrong` after the last row.
        """
        try:
            yield
        except (BadInput, ValidationError) as error:
            cause = cause_of(error)
            self.problems.append(type(cause)(f"{place}: {cause}"))
            if len(self.problems) >= _MOST_PROBLEMS:
                self.stop_if_wrong()

    def stop_if_wrong(self) -> None:
        """Raise the problems that have been noted, if any, as one error."""
        if self.problems:
            error_type = type(self.problems[0])
            raise error_type("\n".join(map(str, self.problems)))

    def check_cell(self, row: Row, index: int, field: str) -> None:
        """Refuse, or warn of, what a spreadsheet program has put in place of what was typed."""
        cell = row.cell(index)
        flaw = row.flaws.get(index)
        if error := _FORMULA_ERROR.match(cell):
            cell = error[0]
            flaw = "is a formula's error; type what it should be"
        if flaw:
            label = self.layout.labels.get(field, field).lower()
            complaint = f"the {label} {cell[:80]!r} {flaw}"
            if field not in _COSMETIC_FIELDS:
                raise BadInput(f"{row.place}: {complaint}")
            self.warn(row.place, complaint)
        elif field == "name" and _DATE.fullmatch(cell):
            self.warn(row.place, f"the name {cell!r} looks like a date; was it typed so?")

    def stated_kind(self, record: Record) -> str:
        """Return the kind in a record's Kind column, or "" if that is blank."""
        word = fold(record.text("kind"))
        if is_blank(word):
            return ""
        if kind := self.layout.kind_named(word):
            return kind
        raise BadInput(unknown("kind", word, self.layout.kinds))

    def likely_kind(self, record: Record) -> str:
        """Return the kind that a record is listed under, else that of a known namesake, else ""."""
        return record.listed_as or self.known_kinds.get(fold(record.text("name")), "")

    def looks(self, record: Record) -> dict[str, str]:
        """Return a record's note, and its icon and colour if it gives them, by field."""
        fields = {"note": clean_note(" ".join(record.cells.get("note", ())))}
        # A sheet may have its own use for a Colour column, so a strange one stops nothing.
        for look, choices in (("icon", ICONS), ("colour", COLOURS)):
            word = fold(record.text(look)).replace("gray", "grey")
            if word in choices:
                fields[look] = word
            elif not is_blank(word):
                self.warn(record.place, f"{unknown(look, word, choices)} (left out)")
        return fields


def name_in(record: Record) -> str:
    """Return the profile's name, which a record must have."""
    if not record.text("name"):
        raise BadInput("it has no name; give it one, or delete the row")
    return clean_name(record.text("name"))


def cause_of(error: BadInput | ValidationError) -> BadInput:
    """Return an error as a `BadInput`. Of pydantic's list of problems, that is the first."""
    if isinstance(error, BadInput):
        return error
    first_problem = error.errors()[0]
    cause = first_problem.get("ctx", {}).get("error")
    return cause if isinstance(cause, BadInput) else BadInput(first_problem["msg"])
