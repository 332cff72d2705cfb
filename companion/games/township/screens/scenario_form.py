"""The fields that set-up and the scenario editor share."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.rules.abacus import ROWS, BeadColour
from companion.ui.abacus.beads import ask_colour, named_swatch
from companion.ui.reactive.live import live, when
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.forms import choice, labelled, stepper
from companion.ui.widgets.labels import badge, note, section, text
from companion.ui.widgets.layout import column, flow, row
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop import scenario_parts
from companion.ui.workshop.scenario_parts import Draft
from ..content.scenario import MOST_ROW_BEADS, MOST_STARTING_ROLLS, SWITCHES, Pack, Scenario
from .factions import faction_row, faction_units

Form = Draft[Pack, Scenario]


def playing(draft: Form) -> tuple[str, ...]:
    return draft.scenario.factions or tuple(draft.pack.factions)[:2]


def _swap_in(draft: Form, place: int) -> None:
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

    def make() -> ft.Control:
        return search_list(
            lambda: draft.pack.factions, list, lambda k: draft.pack.factions[k].name, card
        )

    draft.device.open(f"Faction of player {place + 1}", make)


def factions(draft: Form, edit: Callable[[str], object] | None = None) -> ft.Control:
    def line(place: int, key: str) -> ft.Control:
        faction = draft.pack.factions[key]
        swap = partial(_swap_in, draft, place)
        head = row(
            badge(faction.appearance),
            text(faction.name, 16, bold=True, lines=2, expand=True),
            edit and button("Edit", partial(edit, key), name=f"Edit {faction.name}"),
            icon_button(
                ft.Icons.SWAP_VERT, f"Another faction for player {place + 1}", swap, "outline"
            ),
            gap=6,
        )
        return column(head, note(faction_units(faction), 13), gap=4)

    def make(_: object) -> ft.Control:
        if len(keys := playing(draft)) < 2:
            return note("This collection needs two factions. Add them in the workshop.", 15)
        return column(*(line(*pair) for pair in enumerate(keys)), gap=12)

    return section("Factions", live(lambda: (draft.pack.factions, playing(draft)), make))


def kills(draft: Form) -> ft.Control:
    choices = {4: "4 kills", 5: "5 kills"}
    return choice("To win", choices, lambda: draft.scenario.kills, partial(draft.set, "kills"))


def abacuses(draft: Form) -> ft.Control:
    device = draft.device

    def limited() -> bool:
        return draft.scenario.rules.row_beads != "unlimited"

    def size() -> int:
        beads = draft.scenario.rules.row_beads
        return beads if isinstance(beads, int) else draft.put_by.get("row_beads") or 10

    def limit(yes: bool) -> None:
        draft.put_by["row_beads"] = size()
        draft.set_rule("row_beads", size() if yes else "unlimited")

    def beads() -> ft.Control:
        change = partial(draft.set_rule, "row_beads")
        number = stepper(device, "beads in a row", size, change, 1, MOST_ROW_BEADS)
        return labelled("Beads in a row", number, "What does not fit is lost")

    def paint(number: int, colour: BeadColour) -> None:
        colours = list(draft.scenario.colours)
        colours[number - 1] = colour
        draft.change(colours=tuple(colours))

    def swatch(number: int) -> ft.Control:
        def colour() -> str:
            return draft.scenario.colours[number - 1]

        def ask() -> None:
            ask_colour(device, number, colour(), partial(paint, number))

        return card_button(live(colour, partial(named_swatch, number)), ask, width=58, padding=4)

    rolls = stepper(
        device,
        "starting income rolls",
        lambda: draft.scenario.rules.starting_rolls,
        partial(draft.set_rule, "starting_rolls"),
        most=MOST_STARTING_ROLLS,
    )
    return section(
        "The abacuses",
        labelled("Income rolls each, to start with", rolls, "With 0 they start empty"),
        choice("", {True: "Rows fill up", False: "Unlimited beads"}, limited, limit),
        when(limited, beads),
        text("Tap a row to match your own colours", 16),
        flow(*map(swatch, ROWS), gap=4),
    )


def house_rules(draft: Form) -> ft.Control:
    return section("House rules", *scenario_parts.house_rules(draft, SWITCHES), gap=16)
