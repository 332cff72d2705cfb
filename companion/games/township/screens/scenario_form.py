"""The fields that set-up and the scenario editor share."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.rules.abacus import ROWS, BeadColour
from companion.ui.abacus.beads import ask_colour, named_swatch
from companion.ui.reactive.live import live, when
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.forms import choice, labelled, stepper
from companion.ui.widgets.keywords import words_button
from companion.ui.widgets.labels import badge, note, section, text
from companion.ui.widgets.layout import column, flow, row
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop import scenario_parts
from companion.ui.workshop.scenario_parts import ScenarioDraft
from ..content.scenario import MOST_ROW_BEADS, MOST_STARTING_ROLLS, SWITCHES, Pack, Scenario
from ..content.terms import FACTION_TERMS
from .factions import faction_row, faction_units

Form = ScenarioDraft[Pack, Scenario]

_USUAL_ROW_BEADS = 10


def playing(draft: Form) -> tuple[str, ...]:
    """Return the keys of the factions that play: two, unless the pack has fewer."""
    return draft.scenario.factions or tuple(draft.pack.factions)[:2]


def _ask_for_faction(draft: Form, place: int) -> None:
    """Open a list of factions for the player at this place, 0 or 1.

    Picking the other player's faction swaps the two.
    """

    def pick(key: str) -> None:
        keys = list(playing(draft))
        if key in keys:
            keys[keys.index(key)] = keys[place]
        keys[place] = key
        draft.change(factions=tuple(keys))
        draft.device.close()

    def card(key: str) -> ft.Control:
        chosen = key == playing(draft)[place]
        return card_button(faction_row(draft.pack.factions[key]), partial(pick, key), chosen)

    def content() -> ft.Control:
        return search_list(
            lambda: draft.pack.factions, list, lambda key: draft.pack.factions[key].name, card
        )

    draft.device.open(f"Faction of player {place + 1}", content)


def _playing_faction(
    draft: Form, place: int, key: str, edit: Callable[[str], object] | None
) -> ft.Control:
    faction = draft.pack.factions[key]
    parts: list[ft.Control] = [
        badge(faction.appearance),
        text(faction.name, 16, bold=True, lines=2, expand=True),
    ]
    if edit:
        parts.append(button("Edit", partial(edit, key), name=f"Edit {faction.name}"))
    swap = partial(_ask_for_faction, draft, place)
    label = f"Another faction for player {place + 1}"
    parts.append(icon_button(ft.Icons.SWAP_VERT, label, swap, "outline"))
    return column(row(*parts, gap=6), note(faction_units(faction), 13), gap=4)


def factions(draft: Form, edit: Callable[[str], object] | None = None) -> ft.Control:
    """Return the section that shows who plays.

    If `edit` is given, each faction has an Edit button, which calls it with the faction's key.
    """

    def content(_: object) -> ft.Control:
        keys = playing(draft)
        if len(keys) < 2:
            return note("This collection needs two factions. Add them in the workshop.", 15)
        lines = [_playing_faction(draft, place, key, edit) for place, key in enumerate(keys)]
        return column(*lines, words_button(lambda: FACTION_TERMS), gap=12)

    return section("Factions", live(lambda: (draft.pack.factions, playing(draft)), content))


def kills(draft: Form) -> ft.Control:
    """Return the choice of how many kills win."""
    choices = {4: "4 kills", 5: "5 kills"}
    return choice("To win", choices, lambda: draft.scenario.kills, partial(draft.set, "kills"))


def _rows_fill_up(draft: Form) -> bool:
    return draft.scenario.rules.row_beads != "unlimited"


def _row_size(draft: Form) -> int:
    """Return the beads in a row. While rows are unlimited, return the last size that was set."""
    beads = draft.scenario.rules.row_beads
    if isinstance(beads, int):
        return beads
    return draft.put_by.get("row_beads") or _USUAL_ROW_BEADS


def _set_rows_fill_up(draft: Form, fill_up: bool) -> None:
    size = _row_size(draft)
    draft.put_by["row_beads"] = size
    draft.set_rule("row_beads", size if fill_up else "unlimited")


def _row_size_field(draft: Form) -> ft.Control:
    size = partial(_row_size, draft)
    change = partial(draft.set_rule, "row_beads")
    number = stepper(draft.device, "beads in a row", size, change, least=1, most=MOST_ROW_BEADS)
    return labelled("Beads in a row", number, "What does not fit is lost")


def _row_colour_button(draft: Form, number: int) -> ft.Control:
    def colour() -> str:
        return draft.scenario.colours[number - 1]

    def paint(new_colour: BeadColour) -> None:
        colours = list(draft.scenario.colours)
        colours[number - 1] = new_colour
        draft.change(colours=tuple(colours))

    def ask() -> None:
        ask_colour(draft.device, number, colour(), paint)

    return card_button(live(colour, partial(named_swatch, number)), ask, width=58, padding=4)


def abacuses(draft: Form) -> ft.Control:
    """Return the section for the starting income, the size of a row and the rows' colours."""
    rolls = stepper(
        draft.device,
        "starting income rolls",
        lambda: draft.scenario.rules.starting_rolls,
        partial(draft.set_rule, "starting_rolls"),
        most=MOST_STARTING_ROLLS,
    )
    rows_fill_up = partial(_rows_fill_up, draft)
    options = {True: "Rows fill up", False: "Unlimited beads"}
    return section(
        "The abacuses",
        labelled("Income rolls each, to start with", rolls, "With 0 they start empty"),
        choice("", options, rows_fill_up, partial(_set_rows_fill_up, draft)),
        when(rows_fill_up, partial(_row_size_field, draft)),
        text("Tap a row to match your own colours", 16),
        flow(*(_row_colour_button(draft, number) for number in ROWS), gap=4),
    )


def house_rules(draft: Form) -> ft.Control:
    return section("House rules", *scenario_parts.house_rules(draft, SWITCHES), gap=16)
