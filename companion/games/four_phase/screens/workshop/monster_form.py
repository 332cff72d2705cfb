"""The sections of the editor for a monster."""

import flet as ft

from companion.engine.distances import distance
from companion.engine.words import signed
from companion.ui.widgets.labels import note, section
from ...content.profiles import ELEMENTS, RANGES
from ...content.suggestions import suggested_gold, suggested_power
from .number_rows import Number
from .profile_draft import ProfileDraft


def _stats(draft: ProfileDraft) -> ft.Control:
    numbers = [
        Number(
            "Move",
            RANGES["move"],
            value=lambda: draft.monster.move,
            change=lambda value: draft.change(move=value),
            about="In each turn",
            shown=distance,
        ),
        Number(
            "Defence",
            RANGES["defence"],
            value=lambda: draft.monster.defence,
            change=lambda value: draft.change(defence=value),
            about="Against attack, to hit",
        ),
        Number(
            "Toughness",
            RANGES["toughness"],
            value=lambda: draft.monster.toughness,
            change=lambda value: draft.change(toughness=value),
            about="Against strength, to wound",
        ),
        Number(
            "Wounds",
            RANGES["wounds"],
            value=lambda: draft.monster.wounds,
            change=lambda value: draft.change(wounds=value),
            about="It is removed at 0",
        ),
        Number(
            "Strength",
            RANGES["strength"],
            value=lambda: draft.monster.strength,
            change=lambda value: draft.change(strength=value),
            about="Against gates",
        ),
        Number(
            "Resistance",
            RANGES["resistance"],
            value=lambda: draft.monster.resistance,
            change=lambda value: draft.change(resistance=value),
            about="It shakes an effect off on this or less",
        ),
    ]
    return section("Stats", *(number.row(draft.device) for number in numbers))


def _modifier(draft: ProfileDraft, element: str) -> Number:
    return Number(
        f"{element.capitalize()} modifier",
        RANGES["modifier"],
        value=lambda: draft.monster.elements.get(element, 0),
        change=lambda value: draft.change(elements={**draft.monster.elements, element: value}),
        shown=lambda value: signed(value) if value else "0",
    )


def _elements(draft: ProfileDraft) -> ft.Control:
    return section(
        "Elements",
        note("Added to its toughness against that element. Below 0 is a weakness."),
        *(_modifier(draft, element).row(draft.device) for element in ELEMENTS),
    )


def _worth(draft: ProfileDraft) -> ft.Control:
    power = Number(
        "Power",
        RANGES["power"],
        value=lambda: draft.monster.power,
        change=lambda value: draft.change(power=value),
        about="Its share of a rolled wave",
    )
    gold = Number(
        "Gold",
        RANGES["gold"],
        value=lambda: draft.monster.gold,
        change=lambda value: draft.change(gold=value),
        about="Paid for the kill",
    )
    return section(
        "Worth",
        power.row_with_suggestion(draft.device, lambda: suggested_power(draft.monster)),
        gold.row_with_suggestion(draft.device, lambda: suggested_gold(draft.monster)),
    )


def monster_sections(draft: ProfileDraft) -> list[ft.Control]:
    return [_stats(draft), _elements(draft), _worth(draft)]
