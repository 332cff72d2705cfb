"""The dialogs that correct one line of a list, and several at once."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.content.roles import ROLES, Side
from companion.engine.sheets.results import LineResult, TakenFor
from companion.engine.words import count
from companion.ui import theme
from companion.ui.reactive.live import Tap, live, shared
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice, labelled, owned_stepper, stepper, text_field
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, panel, row
from companion.ui.widgets.overlays import pinned
from companion.ui.workshop.lists.reading import ListReading, as_sentence

T = TypeVar("T")

_SIDES: dict[Side | None, str] = {"defender": "Defender", "monster": "Monster"}
_AS_LISTED = "as listed"  # stands among the roles for the stats that the list gives
_WHY_NOT_TAKEN = {
    TakenFor.TITLE: "Taken for the title",
    TakenFor.HEADER: "Taken for column headings",
    TakenFor.SECTION: "Taken for a section",
    TakenFor.PART: "Taken for part of a unit",
    TakenFor.TOTAL: "Taken for a total",
    TakenFor.REMARK: "Taken for a remark",
    TakenFor.LEFT_OUT: "Left out",
}


class Outcome(NamedTuple):
    """What will become of a line that is kept, as the screen that imports it sees it."""

    appearance: Appearance
    name: str
    notes: tuple[str, ...]
    figure: str  # stands at the end of its row: a price or a count
    side: Side | None = None  # None for what has no side, such as a trap
    role: str | None = None  # None if it has the stats that the list gives
    has_listed_stats: bool = True  # whether there are such stats to go back to
    why_fixed: str = ""  # a sentence, if its side and role cannot be chosen here


# Returns what will become of a line, or None if it is not imported.
Describe = Callable[[LineResult], Outcome | None]


def why_not_taken(line: LineResult) -> str:
    """Say what a line that makes no profile was taken for, or why it is unclear."""
    if line.taken_for is TakenFor.UNCLEAR:
        return as_sentence(line.cause)
    if line.taken_for is TakenFor.PROFILE:
        return f"Taken for a {line.kind or 'profile'}, which cannot be added here"
    return _WHY_NOT_TAKEN[line.taken_for]


def notes_on(line: LineResult, outcome: Outcome) -> list[str]:
    """Return what is said under the name of a line that is kept."""
    if line.doubt:
        return [*outcome.notes, as_sentence(line.doubt)]
    return list(outcome.notes)


def _agreed(values: Iterable[T]) -> T | None:
    """Return the value that all of these have, or None if they differ."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _side_and_role(
    reading: ListReading, describe: Describe, places: Sequence[str], role_side: Side | None
) -> ft.Control:
    """Return the choice of a side for these lines, and of a role on `role_side` or on either."""

    def outcomes() -> list[Outcome]:
        described = (describe(reading.lines[place]) for place in places if place in reading.lines)
        return [outcome for outcome in described if outcome]

    def side() -> Side | None:
        return _agreed(outcome.side for outcome in outcomes())

    def role() -> str | None:
        return _agreed(outcome.role or _AS_LISTED for outcome in outcomes())

    async def pick_side(picked: Side | None) -> None:
        if picked:
            await reading.choose_sides(dict.fromkeys(reading.with_repeats(places), picked))

    async def pick_role(picked: str | None) -> None:
        new_role = None if picked == _AS_LISTED else picked
        await reading.choose_role(reading.with_repeats(places), new_role)

    roles: dict[str | None, str] = {}
    if any(outcome.has_listed_stats for outcome in outcomes()):
        roles[_AS_LISTED] = "As listed"
    for key, known in ROLES.items():
        if role_side in (None, known.side):
            roles[key] = key.capitalize()
    question = "Role, in place of the list's stats" if _AS_LISTED in roles else "Role"
    return column(
        choice("Side", _SIDES, shared(side), pick_side),
        choice(question, roles, shared(role), pick_role),
        gap=12,
    )


def _keep_or_leave(reading: ListReading, places: Sequence[str], then: Tap) -> ft.Control:
    """Return the two buttons that end a correction, and then call `then`."""

    async def decide(keep: bool) -> None:
        await reading.keep(places, keep)
        then()

    return row(
        button("Leave out", partial(decide, False), height=54, expand=True),
        button("Keep", partial(decide, True), "solid", height=54, expand=True),
    )


def _count_stepper(reading: ListReading, opened: LineResult) -> ft.Control:
    """Return the stepper for a line's count. A line that has no count can stay at Any."""
    place = opened.place

    def models() -> int | None:
        corrected = reading.choice_for(place).models
        return opened.models if corrected is None else corrected

    recount = partial(reading.recount, place)
    if opened.models is None:
        return owned_stepper(reading.device, "how many", models, recount)
    return stepper(reading.device, "how many", lambda: models() or 0, recount)


def open_line(reading: ListReading, describe: Describe, place: str) -> None:
    """Open the dialog that corrects one line. Each change counts as soon as it is made."""
    device = reading.device
    opened = reading.lines[place]

    def line() -> LineResult:
        return reading.lines.get(place, opened)

    def verdict() -> str:
        outcome = describe(line())
        return "\n".join(notes_on(line(), outcome)) if outcome else why_not_taken(line())

    def choices_depend_on() -> tuple[Side | None, str]:
        outcome = describe(line())
        return (outcome.side, outcome.why_fixed) if outcome else (None, "")

    def choices(standing: tuple[Side | None, str]) -> ft.Control:
        side, why_fixed = standing
        if why_fixed:
            return note(why_fixed)
        return _side_and_role(reading, describe, [place], side)

    def build() -> ft.Control:
        name = reading.choice_for(place).name or line().name
        return column(
            panel(column(text(opened.text, 15, lines=4), note(verdict, 13), gap=4), theme.CARD),
            text_field("Name", name, partial(reading.rename, place)),
            labelled("How many", _count_stepper(reading, opened)),
            live(choices_depend_on, choices),
            pinned(_keep_or_leave(reading, [place], device.close), needs=760),
            gap=12,
        )

    device.open(as_sentence(place), build, width=460)


def open_lines(reading: ListReading, describe: Describe, places: Sequence[str], done: Tap) -> None:
    """Open the dialog that corrects several lines. Keeping or leaving them calls `done`."""
    device = reading.device

    def is_fixed(place: str) -> bool:
        outcome = describe(reading.lines[place])
        return bool(outcome and outcome.why_fixed)

    free = [place for place in places if not is_fixed(place)]
    fixed = len(places) - len(free)

    def finish() -> None:
        device.close()
        done()

    def build() -> ft.Control:
        return column(
            note(f"Side and role stay as they are for {fixed:,} of these.") if fixed else None,
            _side_and_role(reading, describe, free, None) if free else None,
            pinned(_keep_or_leave(reading, places, finish), needs=600),
            gap=12,
        )

    device.open(f"Change {count(len(places), 'line')}", build, width=460)
