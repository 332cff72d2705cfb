"""The builder's house rules: weapons' names, house weapons and statuses, and a creep's move."""

from functools import partial

import flet as ft

from companion.engine.distances import distance
from companion.engine.words import signed
from companion.ui.reactive.live import each, live
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.forms import ask_text, labelled, stepper
from companion.ui.widgets.labels import note, section
from companion.ui.widgets.layout import column, flow, row
from ...content import builder, catalogue
from ...content.house import MOST_INCHES, HouseWeapon
from ...content.options import counted
from .house_dialog import open_definition, open_new_status, open_new_weapon
from .option_card import option_card
from .profile_draft import HouseDefinition, ProfileDraft

_MOST_UNTAKEN = 50  # how many that the tower lacks are shown, since each takes time to draw


def creep_house_rules(draft: ProfileDraft) -> ft.Control:
    def usual_move() -> int:
        return draft.creep.replace(stated_move=None).move

    def set_move(inches: int) -> None:
        draft.change(stated_move=None if inches == usual_move() else inches)

    def about() -> str:
        return f"The rules give it {distance(usual_move())}. Another move leaves its value as it is"

    move = stepper(
        draft.device,
        "move",
        lambda: draft.creep.move,
        set_move,
        least=1,
        most=MOST_INCHES,
        shown=distance,
    )
    return section("House rules", labelled("Move", move, about))


def _definition_row(draft: ProfileDraft, definition: HouseDefinition) -> ft.Control:
    """Return the card of a house weapon or status, with the buttons to repeat and change it."""

    def copies() -> int:
        return builder.taken_house(draft.tower, definition)

    def take(new_count: int) -> None:
        draft.profile = builder.take_house(draft.tower, definition, new_count)

    card = option_card(
        definition.name,
        price=signed(definition.cost),
        about=note(definition.effect, size=12.5),
        picture=lambda: definition.icon,
        copies=copies,
        take=take,
    )
    more = None
    if isinstance(definition, HouseWeapon):
        name = f"One more {definition.name}"
        more = icon_button(ft.Icons.ADD, name, lambda: take(copies() + 1), "plain", repeats=True)
    open_dialog = partial(open_definition, draft, definition)
    edit = icon_button(ft.Icons.EDIT, f"Change {definition.name}", open_dialog, "plain")
    return row(card, more, edit, gap=4)


def _definition_rows(draft: ProfileDraft) -> ft.Control:
    offered = draft.offered()
    untaken = [
        definition for definition in offered if not builder.taken_house(draft.tower, definition)
    ]
    hidden = set(untaken[_MOST_UNTAKEN:])
    rows = [
        _definition_row(draft, definition)
        for definition in offered
        if isinstance(definition, HouseDefinition) and definition not in hidden
    ]
    return column(*rows, note(f"{len(hidden):,} more are not shown.") if hidden else None, gap=6)


def _renaming_row(draft: ProfileDraft, weapon_id: str) -> ft.Control:
    """Return the row in which this tower gives a published weapon a name of its own."""
    published_name = catalogue.WEAPONS[weapon_id].name

    def own_name() -> str:
        return draft.tower.weapon_names.get(weapon_id, "")

    def rename(name: str) -> None:
        draft.profile = builder.renamed(draft.tower, weapon_id, name)

    def ask() -> None:
        title = f"Rename {published_name}"
        ask_text(draft.device, title, "This tower calls it", own_name(), rename)

    def label() -> str:
        return f"{published_name}, called {own_name()}" if own_name() else published_name

    return labelled(label, button("Rename", ask, "plain", name=f"Rename {published_name}"))


def tower_house_rules(draft: ProfileDraft) -> ft.Control:
    def weapon_ids() -> list[str]:
        return list(counted(draft.tower.weapons))

    return section(
        "House rules",
        each(column(gap=6), weapon_ids, partial(_renaming_row, draft)),
        live(lambda: tuple(draft.definitions), lambda _: _definition_rows(draft)),
        flow(
            button("Define a weapon", partial(open_new_weapon, draft), picture=ft.Icons.ADD),
            button("Define a status", partial(open_new_status, draft), picture=ft.Icons.ADD),
        ),
        gap=8,
    )
