"""Every line of a list, with what it was taken for. A tap on one corrects it.

Unclear lines come first, then those that are imported or left out, and then, folded away, those
that were passed over, such as a unit's weapons. While the user is "choosing", a tap ticks a line
instead, so that several can be changed at once.
"""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.sheets.results import LineResult, TakenFor
from companion.engine.words import count
from companion.ui import theme
from companion.ui.reactive.live import Var, live, shared, when
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.labels import badge, icon, note, text
from companion.ui.widgets.layout import column, flow, grow, pad, row
from companion.ui.widgets.paging import Pager
from companion.ui.workshop.lists.correcting import (
    Describe,
    Outcome,
    notes_on,
    open_line,
    open_lines,
    why_not_taken,
)
from companion.ui.workshop.lists.reading import ListReading

_MOST_SECTIONS = 8  # that get a button which ticks their lines


def profile_line(
    appearance: Appearance, name: str, notes: Sequence[str], figure: str
) -> ft.Control:
    """Draw a profile that is to be imported. `figure` is its price or its count."""
    small_print = [note(line, 13) for line in notes]
    caption = column(text(name, 16, bold=True, lines=2), *small_print, gap=0)
    return row(badge(appearance, 36), grow(caption), text(figure, 15, bold=True), gap=10)


def _is_listed(line: LineResult) -> bool:
    """Say whether a line is in the main list. A title that is a guess is: it may be a miniature."""
    if line.taken_for is TakenFor.TITLE:
        return bool(line.doubt)
    return line.taken_for in (TakenFor.PROFILE, TakenFor.LEFT_OUT)


def _is_passed_over(line: LineResult) -> bool:
    return not _is_listed(line) and line.taken_for is not TakenFor.UNCLEAR


def _other_line(line: LineResult) -> ft.Control:
    is_unclear = line.taken_for is TakenFor.UNCLEAR
    wording = text(line.text, 14, theme.INK if is_unclear else theme.DIM, lines=2)
    verdict = f"{why_not_taken(line)} · {line.place}"
    return column(wording, text(verdict, 13, theme.BAD if is_unclear else theme.DIM), gap=0)


class LineList:
    """The lines of one reading. Create it outside the dialog's build, so that it lasts."""

    def __init__(self, reading: ListReading, describe: Describe) -> None:
        self._reading = reading
        self._describe = describe
        self._unclear_pages = Pager("unclear lines", size=5)
        self._listed_pages = Pager("lines", size=20)
        self._passed_pages = Pager("lines passed over", size=20)
        self._shows_passed = Var(False)
        self._is_choosing = False
        self._ticked: set[str] = set()  # by place

    def _places(self, is_wanted: Callable[[LineResult], bool]) -> list[str]:
        return [line.place for line in self._reading.lines.values() if is_wanted(line)]

    def _unclear(self) -> list[str]:
        return self._places(lambda line: line.taken_for is TakenFor.UNCLEAR)

    def _listed(self) -> list[str]:
        return self._places(_is_listed)

    def _kept(self) -> list[str]:
        return self._places(lambda line: line.taken_for is TakenFor.PROFILE)

    def _passed(self) -> list[str]:
        return self._places(_is_passed_over)

    def _tap(self, place: str) -> None:
        if self._is_choosing:
            self._ticked ^= {place}
        else:
            open_line(self._reading, self._describe, place)

    def _row(self, place: str) -> ft.Control:
        def standing() -> tuple[LineResult | None, Outcome | None]:
            line = self._reading.lines.get(place)
            return line, self._describe(line) if line else None

        def is_ticked() -> bool:
            return place in self._ticked

        def tick() -> ft.Control:
            return icon(
                lambda: ft.Icons.CHECK_BOX if is_ticked() else ft.Icons.CHECK_BOX_OUTLINE_BLANK
            )

        def card(shown: tuple[LineResult | None, Outcome | None]) -> ft.Control | None:
            line, outcome = shown
            if line is None:  # the file has been read in another way, which has no such line
                return None
            if outcome:
                notes = notes_on(line, outcome)
                content = profile_line(outcome.appearance, outcome.name, notes, outcome.figure)
                fill = theme.CARD
            else:
                content = _other_line(line)
                fill = theme.CLEAR
            return card_button(
                row(when(lambda: self._is_choosing, tick), grow(content)),
                partial(self._tap, place),
                is_ticked,
                bgcolor=fill,
                padding=pad(8, 6),
            )

        return live(standing, card)

    def _start_choosing(self) -> None:
        self._is_choosing = True

    def _stop_choosing(self) -> None:
        self._is_choosing = False
        self._ticked = set()

    def _tick(self, places: Callable[[], list[str]]) -> None:
        """Tick these lines, or untick them if they all are ticked."""
        wanted = set(places())
        if wanted <= self._ticked:
            self._ticked -= wanted
        else:
            self._ticked |= wanted

    def _in_section(self, section: str) -> list[str]:
        return [place for place in self._kept() if self._reading.lines[place].section == section]

    def _tools(self, is_choosing: bool) -> ft.Control:
        if not is_choosing:
            several = button("Change several", self._start_choosing, size=14)
            return row(note("Tap a line to correct it.", expand=True), several)
        groups = {"Tick all": self._kept}
        if self._unclear():
            groups["Tick the unclear"] = self._unclear
        sections = dict.fromkeys(self._reading.lines[place].section for place in self._kept())
        if 1 < len(sections) <= _MOST_SECTIONS:
            for section in filter(None, sections):
                groups[f"Tick “{section[:18]}”"] = partial(self._in_section, section)
        buttons = [
            button(label, partial(self._tick, places), "plain", size=14)
            for label, places in groups.items()
        ]
        return flow(*buttons, gap=6)

    def _unclear_part(self) -> ft.Control:
        unclear = shared(self._unclear)

        def heading() -> str:
            return f"{count(len(unclear()), 'unclear line')}, left out until put right"

        def build() -> ft.Control:
            rows = self._unclear_pages.rows(unclear, self._row)
            content = column(text(heading, 15, theme.BAD, bold=True), rows, gap=4)
            return ft.Container(content, padding=8, border=theme.edge(theme.BAD), border_radius=12)

        return when(unclear, build)

    def _passed_part(self) -> ft.Control:
        passed = shared(self._passed)
        is_open = self._shows_passed

        def build() -> ft.Control:
            opener = button(
                lambda: f"{count(len(passed()), 'line')} passed over",
                lambda: is_open.set(not is_open()),
                "bare",
                picture=lambda: ft.Icons.EXPAND_LESS if is_open() else ft.Icons.EXPAND_MORE,
                size=14,
                expanded=is_open,
            )
            return column(opener, when(is_open, lambda: self._passed_pages.rows(passed, self._row)))

        return when(passed, build)

    def draw(self) -> ft.Control:
        """Return the lines, under the buttons that choose among them."""
        return column(
            live(lambda: self._is_choosing, self._tools),
            self._unclear_part(),
            self._listed_pages.rows(self._listed, self._row),
            self._passed_part(),
        )

    def footer(self, confirm: Callable[[], ft.Control]) -> ft.Control:
        """Return the dialog's last row: `confirm`, or the buttons for the lines that are ticked."""

        def change() -> None:
            if ticked := self._places(lambda line: line.place in self._ticked):
                open_lines(self._reading, self._describe, ticked, self._stop_choosing)

        def build(is_choosing: bool) -> ft.Control:
            if not is_choosing:
                return confirm()
            change_button = button(
                lambda: f"Change {count(len(self._ticked), 'line')}",
                change,
                "solid",
                enabled=lambda: bool(self._ticked),
                height=54,
                expand=True,
            )
            return row(button("Done", self._stop_choosing, height=54), change_button)

        return live(lambda: self._is_choosing, build)
