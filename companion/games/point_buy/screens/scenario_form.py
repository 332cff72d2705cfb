"""The fields that set-up and the scenario editor share."""

from functools import partial

import flet as ft

from companion.engine.errors import BadInput
from companion.ui.reactive.live import live
from companion.ui.widgets.forms import choice
from companion.ui.workshop import scenario_parts as parts
from ..content.scenario import MOST_STARTING_DICE, Pack, Scenario
from ..rules.purses import starting_share
from ..rules.start import cheapest_tower, make_plan

Draft = parts.Draft[Pack, Scenario]


def _cheapest(draft: Draft) -> str:
    try:
        cost = cheapest_tower(draft.pack, make_plan(draft.pack, draft.scenario))
    except BadInput:
        return "the cheapest tower"
    return f"the cheapest tower, {cost}"


def start(draft: Draft) -> list[ft.Control]:
    def points(rolled: bool) -> ft.Control:
        if rolled:
            plus = partial(
                parts.number, draft, "Dice", "points_dice", least=1, most=MOST_STARTING_DICE
            )
            return plus(detail=lambda: f"This many d6{split()}, plus {_cheapest(draft)}")
        return parts.number(draft, "Points", "points", share, step=5)

    def split() -> str:
        variant = draft.scenario.variant
        return " split between you" if variant.players[1:] and variant.lanes == "shared" else ""

    def share() -> str:
        variant, least = draft.scenario.variant, f"less than {_cheapest(draft)}"
        each = starting_share(variant, draft.scenario.points)
        return f"{each} each, but never {least}" if variant.players[1:] else f"Never {least}"

    def lives(goal: str) -> ft.Control:
        return parts.number(draft, goal.capitalize(), "lives", least=1)

    def rolled() -> bool:
        return bool(draft.scenario.points_dice)

    def roll(yes: bool) -> None:
        dice = draft.scenario.points_dice or draft.put_by.get("points_dice") or 6
        draft.put_by["points_dice"] = dice
        draft.change(points_dice=dice * yes)

    return [
        live(lambda: draft.scenario.variant.goal, lives),
        choice("Starting points", {False: "A set number", True: "Rolled"}, rolled, roll),
        live(rolled, points),
    ]
