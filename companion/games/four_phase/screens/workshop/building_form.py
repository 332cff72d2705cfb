"""The sections of the editor for a tower, a trap or a gate."""

from collections.abc import Mapping
from functools import partial

import flet as ft

from companion.engine.distances import distance
from companion.engine.model import checked
from companion.ui.reactive.live import live, when
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import section
from companion.ui.widgets.layout import column
from ...content.effects import STATUSES
from ...content.profiles import EFFECTS, ELEMENTS, RANGES, Effect, EffectKind, Splash
from ...content.suggestions import suggested_price
from .levels import levels_section
from .number_rows import Number
from .profile_draft import ProfileDraft

_ABOUT_RANGE = "How far it reaches"
_ABOUT_ATTACK = "To hit, against defence"
_ABOUT_STRENGTH = "To wound, against toughness"
_ELEMENT_LABELS: Mapping[str | None, str] = {
    None: "None",
    **{element: element.capitalize() for element in ELEMENTS},
}
_EFFECT_LABELS: Mapping[EffectKind | None, str] = {
    None: "None",
    **{kind: STATUSES[kind].name for kind in EFFECTS},
}


def _price(draft: ProfileDraft) -> Number:
    return Number(
        "Price",
        RANGES["price"],
        value=lambda: draft.building.price,
        change=lambda value: draft.change(price=value),
        about="In gold",
    )


def _strength(draft: ProfileDraft) -> Number:
    return Number(
        "Strength",
        RANGES["strength"],
        value=lambda: draft.arms.strength,
        change=lambda value: draft.change(strength=value),
        about=_ABOUT_STRENGTH,
    )


def _effect_numbers(draft: ProfileDraft, kind: EffectKind | None) -> ft.Control | None:
    """Return the steppers that this kind of effect needs, or None for no effect."""
    if kind is None:
        return None

    def effect() -> Effect:
        assert draft.arms.effect
        return draft.arms.effect

    def set_amount(value: int) -> None:
        draft.change(effect=checked(effect(), amount=value))

    amount = partial(
        Number, allowed=RANGES["amount"], value=lambda: effect().amount, change=set_amount
    )
    numbers = []
    if kind == "poison":
        numbers.append(amount("Poison strength"))
    elif kind == "slow":
        numbers.append(amount("Slowing", shown=distance))
    difficulty = Number(
        "Difficulty",
        RANGES["difficulty"],
        value=lambda: effect().difficulty,
        change=lambda value: draft.change(effect=checked(effect(), difficulty=value)),
        about="It lands on this or less",
    )
    numbers.append(difficulty)
    return column(*(number.row(draft.device) for number in numbers), gap=12)


def _element_and_effect(draft: ProfileDraft) -> ft.Control:
    def effect_kind() -> EffectKind | None:
        effect = draft.arms.effect
        return effect.kind if effect else None

    def choose_effect(kind: EffectKind | None) -> None:
        draft.change(effect=draft.remembered.effect.replace(kind=kind) if kind else None)

    def choose_element(element: str | None) -> None:
        draft.change(element=element)

    return section(
        "Element and effect",
        choice("Element", _ELEMENT_LABELS, lambda: draft.arms.element, choose_element),
        choice("Effect", _EFFECT_LABELS, effect_kind, choose_effect),
        live(effect_kind, partial(_effect_numbers, draft)),
    )


def _splash_numbers(draft: ProfileDraft) -> ft.Control:
    def splash() -> Splash:
        assert draft.tower.splash
        return draft.tower.splash

    numbers = [
        Number(
            "Splash range",
            RANGES["range"],
            value=lambda: splash().range,
            change=lambda value: draft.change(splash=checked(splash(), range=value)),
            about=_ABOUT_RANGE,
            shown=distance,
        ),
        Number(
            "Splash attack",
            RANGES["attack"],
            value=lambda: splash().attack,
            change=lambda value: draft.change(splash=checked(splash(), attack=value)),
            about=_ABOUT_ATTACK,
        ),
        Number(
            "Splash strength",
            RANGES["strength"],
            value=lambda: splash().strength,
            change=lambda value: draft.change(splash=checked(splash(), strength=value)),
            about=_ABOUT_STRENGTH,
        ),
    ]
    return column(*(number.row(draft.device) for number in numbers), gap=12)


def _splash(draft: ProfileDraft) -> ft.Control:
    def splashes() -> bool:
        return draft.tower.splash is not None

    def switch(has_splash: bool) -> None:
        draft.change(splash=draft.remembered.splash if has_splash else None)

    return section(
        "Splash",
        choice("", {False: "No splash", True: "A hit splashes"}, splashes, switch),
        when(splashes, partial(_splash_numbers, draft)),
    )


def tower_sections(draft: ProfileDraft) -> list[ft.Control]:
    device = draft.device
    targeting = choice(
        "",
        {False: "Single target", True: "Area"},
        lambda: draft.tower.area,
        lambda area: draft.change(area=area),
    )
    reach = Number(
        "Range",
        RANGES["range"],
        value=lambda: draft.tower.range,
        change=lambda value: draft.change(range=value),
        about=_ABOUT_RANGE,
        shown=distance,
    )
    attacks = Number(
        "Attacks",
        RANGES["attacks"],
        value=lambda: draft.tower.attacks,
        change=lambda value: draft.change(attacks=value),
        about="In each Combat phase",
    )
    attack = Number(
        "Attack",
        RANGES["attack"],
        value=lambda: draft.tower.attack,
        change=lambda value: draft.change(attack=value),
        about=_ABOUT_ATTACK,
    )
    stats = section(
        "Stats",
        _price(draft).row_with_suggestion(device, lambda: suggested_price(draft.tower)),
        targeting,
        reach.row(device),
        when(lambda: not draft.tower.area, partial(attacks.row, device)),
        attack.row(device),
        _strength(draft).row(device),
    )
    return [stats, _element_and_effect(draft), _splash(draft), levels_section(draft)]


def trap_sections(draft: ProfileDraft) -> list[ft.Control]:
    device = draft.device
    fires = choice(
        "It fires",
        {False: "At every crossing", True: "Once"},
        lambda: draft.trap.once,
        lambda once: draft.change(once=once),
    )
    stats = section("Stats", _price(draft).row(device), _strength(draft).row(device), fires)
    return [stats, _element_and_effect(draft)]


def gate_sections(draft: ProfileDraft) -> list[ft.Control]:
    numbers = [
        _price(draft),
        Number(
            "Toughness",
            RANGES["toughness"],
            value=lambda: draft.gate.toughness,
            change=lambda value: draft.change(toughness=value),
            about="Against strength, to wound",
        ),
        Number(
            "Wounds",
            RANGES["wounds"],
            value=lambda: draft.gate.wounds,
            change=lambda value: draft.change(wounds=value),
            about="It is removed at 0",
        ),
    ]
    return [section("Stats", *(number.row(draft.device) for number in numbers))]
