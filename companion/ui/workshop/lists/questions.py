"""What is asked once for a whole list: its game, its columns and its bare numbers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from companion.engine.sheets.reader import Column
from companion.engine.sheets.results import BareNumbers
from companion.exchange.rosters import spreadsheets
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Var, each, live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, flow, panel
from companion.ui.workshop.files import remarks
from companion.ui.workshop.lists.reading import ListReading

_NUMBER_MEANINGS: dict[BareNumbers, str] = {"counts": "How many I own", "prices": "Its price"}
_MOST_COLUMNS = 60
_MOST_OFFERED = 8  # columns, as the one that has the counts
_LONGEST_EXAMPLE = 60  # characters


def game_choice(reading: ListReading) -> ft.Control:
    """Return the choice of the game for which a roster is read."""
    games = reading.device.games
    names = {game: games[game].name for game in spreadsheets(games)}
    return choice("", names, lambda: reading.preview.game, reading.choose_game)


def _bare_number_example(reading: ListReading) -> str:
    """Return the first line whose number could be a count or a price, or "" if there is none."""
    examples = (line.text for line in reading.lines.values() if line.has_bare_number)
    return next(examples, "")[:_LONGEST_EXAMPLE]


def numbers_question(reading: ListReading) -> ft.Control:
    """Ask whether the numbers are counts or prices, if a line could mean either."""

    def answer() -> BareNumbers:
        return reading.corrections().bare_numbers

    def question(example: str) -> ft.Control | None:
        if not example:
            return None
        wording = f"What is the number in a line such as “{example}”?"
        answers = choice(wording, _NUMBER_MEANINGS, answer, reading.explain_numbers)
        return panel(answers, theme.CARD, border=theme.edge(theme.GOLD))

    return live(lambda: _bare_number_example(reading), question)


def _columns_that_may_count(reading: ListReading) -> tuple[str, ...]:
    """Return the headings of the unused columns of numbers, unless some column gives the counts."""
    columns = reading.preview.columns
    explained = reading.corrections().meanings
    if any(known.field == "models" for known in columns):
        return ()
    unused = [known for known in columns if not known.field and known.heading not in explained]
    return tuple(known.heading for known in unused if known.example.isdecimal())[:_MOST_OFFERED]


def count_column_question(reading: ListReading) -> ft.Control:
    """Ask which column has the numbers of miniatures, if none is known to and some could."""

    def question(headings: tuple[str, ...]) -> ft.Control | None:
        if not headings:
            return None
        labels = {heading: heading[:24] for heading in headings}
        explain = partial(reading.explain_column, field="models")
        answers = choice("Which column says how many you own?", labels, lambda: "", explain)
        return panel(answers, theme.CARD, border=theme.edge(theme.GOLD))

    return live(lambda: _columns_that_may_count(reading), question)


def _ask_meaning(
    device: Device, asked: Column, labels: Mapping[str, str], explain: Callable[[str, str], object]
) -> None:
    """Ask which field a column holds, and give `explain` its heading and that field.

    `labels` has a label for each field that it could hold.
    """

    def pick(field: str) -> object:
        return device.close_after(partial(explain, asked.heading, field))

    def question() -> ft.Control:
        example = note(f"It begins with “{asked.example}”.", 15) if asked.example else None
        return column(example, choice("", labels, lambda: asked.field, pick), gap=12)

    device.open(f"What is “{asked.heading[:24]}”?", question)


def _column_buttons(reading: ListReading, columns: Sequence[Column]) -> ft.Control | None:
    """Show a button for each column of a file, which asks what it means.

    Those that were not understood, or that the user has explained, come first, and the rest on
    request.
    """
    if not columns:
        return None
    device = reading.device
    explained = reading.corrections().meanings
    labels = {"": "Not used", **spreadsheets(device.games)[reading.preview.game].layout.labels}
    doubtful = [
        candidate for candidate in columns if not candidate.field or candidate.heading in explained
    ]
    doubtful = doubtful[:_MOST_COLUMNS]
    others = [other for other in columns[:_MOST_COLUMNS] if other not in doubtful]
    showing_all = Var(False)

    def listed() -> list[Column | None]:
        """Return the columns to show. None stands for the button that shows the rest."""
        if others and not showing_all():
            return [*doubtful, None]
        return [*doubtful, *others]

    def column_button(shown: Column | None) -> ft.Control:
        if shown is None:
            return button("All columns", lambda: showing_all.set(True), "plain", size=14)
        meaning = labels[shown.field] if shown.field else "not used"
        label = f"{shown.heading[:18]}: {meaning}"
        ask = partial(_ask_meaning, device, shown, labels, reading.explain_column)
        name = f"Column {label}. Change"
        return button(label, ask, picture=ft.Icons.EDIT_OUTLINED, name=name, size=14)

    return each(flow(), listed, column_button)


def columns_question(reading: ListReading) -> ft.Control:
    """Show how the columns of a list were understood, with the way to say otherwise."""
    return live(
        lambda: (reading.preview.game, tuple(reading.preview.columns)),
        lambda _: _column_buttons(reading, reading.preview.columns),
    )


def list_remarks(sentences: Callable[[], Sequence[str]]) -> ft.Control:
    """Show a list's warnings, or why it is refused."""
    return live(sentences, lambda shown: column(*remarks(shown), gap=12) if shown else None)
