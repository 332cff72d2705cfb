"""The fields that set-up and the scenario editor share."""

from functools import partial
from typing import Any

import flet as ft

from companion.core import limits
from companion.core.errors import BadInput
from companion.games.point_buy.purses import starting_share
from companion.games.point_buy.scenario import MOST_STARTING_DICE, SWITCHES, Pack, Scenario
from companion.games.point_buy.start import cheapest_tower, make_plan
from companion.ui.device import Device
from companion.ui.live import Live, live
from companion.ui.widgets.basics import column
from companion.ui.widgets.forms import choice, labelled, stepper


class Draft:
    def __init__(self, device: Device, pack: Pack, scenario: Scenario) -> None:
        self.device, self.pack, self.scenario = device, pack, scenario

    def set(self, field: str, value: object) -> None:
        self.scenario = self.scenario.but(**{field: value})


def _number(
    draft: Draft, label: str, field: str, detail: Live[str] = "", **more: Any
) -> ft.Control:
    change = stepper(
        draft.device,
        label.lower(),
        lambda: getattr(draft.scenario, field) or 0,
        lambda value: draft.set(field, value or (None if field == "wave_limit" else 0)),
        **more,
    )
    return labelled(label, change, detail)


def _cheapest(draft: Draft) -> str:
    try:
        cost = cheapest_tower(draft.pack, make_plan(draft.pack, draft.scenario))
    except BadInput:
        return "the cheapest tower"
    return f"the cheapest tower, {cost}"


def start(draft: Draft) -> list[ft.Control]:
    def points(rolled: bool) -> ft.Control:
        if rolled:
            plus = partial(_number, draft, "Dice", "points_dice", least=1, most=MOST_STARTING_DICE)
            return plus(detail=lambda: f"This many d6{split()}, plus {_cheapest(draft)}")
        return _number(draft, "Points", "points", share, step=5)

    def split() -> str:
        variant = draft.scenario.variant
        return " split between you" if variant.players[1:] and variant.lanes == "shared" else ""

    def share() -> str:
        variant, least = draft.scenario.variant, f"less than {_cheapest(draft)}"
        each = starting_share(variant, draft.scenario.points)
        return f"{each} each, but never {least}" if variant.players[1:] else f"Never {least}"

    def lives(goal: str) -> ft.Control:
        return _number(draft, goal.capitalize(), "lives", least=1)

    def rolled() -> bool:
        return bool(draft.scenario.points_dice)

    def roll(yes: bool) -> None:
        draft.set("points_dice", (draft.scenario.points_dice or 6) * yes)

    return [
        live(lambda: draft.scenario.variant.goal, lives),
        choice("Starting points", {False: "A set number", True: "Rolled"}, rolled, roll),
        live(rolled, points),
    ]


def rolled_waves(draft: Draft) -> ft.Control:
    power = "A wave's power is this times its number"
    return column(
        _number(draft, "Scale", "scale", power, least=1, most=limits.WAVE_POWER),
        _number(draft, "Last wave", "wave_limit", shown=lambda n: str(n or "None")),
        gap=12,
    )


def house_rules(draft: Draft) -> list[ft.Control]:
    def switch(field: str, question: str, choices: dict[str, str]) -> ft.Control:
        return choice(
            question,
            choices,
            lambda: getattr(draft.scenario.rules, field),
            lambda value: draft.set("rules", draft.scenario.rules.but(**{field: value})),
        )

    return [switch(*house_rule) for house_rule in SWITCHES]
