"""One reading of a roster: what the user has said about it, and all that is found on the way."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from pydantic import ValidationError

from companion.engine import limits
from companion.engine.content.appearance import COLOURS
from companion.engine.content.icons import ICONS
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import clean_name, clean_note
from companion.engine.sheets.cells import is_blank, models_owned
from companion.engine.sheets.layout import Layout
from companion.engine.sheets.results import BareNumbers
from companion.engine.sheets.rows import COSMETIC_FIELDS, MOST_COLUMNS, Record, Row
from companion.engine.words import fold, unknown

# A row with no count and no other fields than these stands for one miniature, if it is repeated.
_FIELDS_OF_ONE_MINIATURE = {"name", "kind", "options", *COSMETIC_FIELDS}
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

    MOST_PROBLEMS: ClassVar = 5  # in one refusal

    layout: Layout
    # The field that the user has chosen for a column, by its heading.
    meanings: Mapping[str, str] = field(default_factory=dict)
    # The kind of each profile in the collection that the roster is to join, by folded name.
    known_kinds: Mapping[str, str] = field(default_factory=dict)
    lenient: bool = False  # whether a heading for the names is enough to make a header
    # These three are as in `RosterChoices`.
    bare_numbers: BareNumbers = ""
    skips_unclear: bool = False
    is_inventory: bool = False

    warnings: list[str] = field(default_factory=list)  # all that was assumed or left out
    columns: dict[str, Column] = field(default_factory=dict)  # by heading
    # The kind and the id of the profile that each row made, by its place, such as "row 7".
    profiles: dict[str, tuple[str, str]] = field(default_factory=dict)
    problems: dict[str, BadInput] = field(default_factory=dict)  # by place
    unread_names: Set[str] = frozenset()  # folded; of the rows that are unclear or left out
    # By a row's place, the places of the rows that name it as a child or an upgrade.
    named_by: dict[str, list[str]] = field(default_factory=dict)

    def begin_again(self, warnings: list[str], unread_names: Set[str]) -> None:
        """Forget what a game has made of the records, so that it can read them afresh."""
        self.warnings = warnings
        self.unread_names = unread_names
        self.profiles = {}
        self.problems = {}
        self.named_by = {}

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
            self.problems[place] = cause_of(error)
            if len(self.problems) >= self.MOST_PROBLEMS and not self.skips_unclear:
                self.stop_if_wrong()

    def stop_if_wrong(self) -> None:
        """Stop the game's reading if any problem has been noted. `problems` has them all."""
        for problem in self.problems.values():
            raise problem

    def flaw_in(self, row: Row, index: int) -> str:
        """Return how a cell is not what somebody typed, with the cell first; "" if it is."""
        cell = row.cell(index)
        if error := _FORMULA_ERROR.match(cell):
            return f"{error[0]!r} is a formula's error; type what it should be"
        return f"{cell[:80]!r} {row.flaws[index]}" if index in row.flaws else ""

    def check_cells(self, row: Row, fields: Mapping[int, str]) -> str:
        """Return why a row's cells cannot be used, or "". `fields` has each cell's, by its index.

        A flaw that does not bear on play is only warned of.
        """
        if row.problem:
            return row.problem
        for index, field_name in fields.items():
            if flaw := self.flaw_in(row, index):
                label = self.layout.labels.get(field_name, field_name).lower()
                is_unused = self.is_inventory and field_name not in ("name", "models", "cell")
                if field_name not in COSMETIC_FIELDS and not is_unused:
                    return f"the {label} {flaw}"
                self.warn(row.place, f"the {label} {flaw}")
            elif field_name == "name" and _DATE.fullmatch(name := row.cell(index)):
                self.warn(row.place, f"the name {name!r} looks like a date; was it typed so?")
        return ""

    def added_up(self, first: Record, so_far: int | None, repeat: Record, is_alike: bool) -> int:
        """Return how many miniatures there are, now that a row repeats the name of an earlier one.

        `so_far` is the number before it, and `is_alike` whether the two would play the same.
        """
        also = f"{name_in(repeat)!r} is also in {first.place}"
        if not is_alike and not self.is_inventory:
            raise BadInput(f"{also}, with other details; rename one")
        more = models_owned(repeat.cells.get("models", ()))
        in_like_tables = self.is_inventory or first.columns == repeat.columns
        for record, models in ((first, so_far), (repeat, more)):
            is_one = self.is_inventory or record.cells.keys() <= _FIELDS_OF_ONE_MINIATURE
            if models is None and not (is_one and in_like_tables):
                raise BadInput(f"{also}; give each a number of miniatures, or rename one")
        total = sum(1 if models is None else models for models in (so_far, more))
        if total > limits.COUNTER:
            raise OverLimit(f"{also}, and there can be at most {limits.COUNTER:,} of them")
        if not self.skips_unclear:  # or else the user is shown every line
            self.warn(repeat.place, f"{also}, so they add up to {total}")
        for look in COSMETIC_FIELDS:
            if repeat.text(look) not in ("", first.text(look)):
                self.warn(repeat.place, f"its {look} is left out, for that of {first.place}")
        return total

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


def names_an_unread_row(name: str) -> str:
    """Return why a row is unclear, if the child or upgrade of this name is."""
    return f"it names {name[:80]!r}, whose own row is not read"


def cause_of(error: BadInput | ValidationError) -> BadInput:
    """Return an error as a `BadInput`. Of pydantic's list of problems, that is the first."""
    if isinstance(error, BadInput):
        return error
    first_problem = error.errors()[0]
    cause = first_problem.get("ctx", {}).get("error")
    return cause if isinstance(cause, BadInput) else BadInput(first_problem["msg"])
