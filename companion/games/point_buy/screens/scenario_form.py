"""The fields for the start of a game, which set-up and the scenario editor share."""

from functools import partial

import flet as ft

from companion.engine.errors import BadInput
from companion.ui.reactive.live import live
from companion.ui.widgets.forms import choice
from companion.ui.workshop import scenario_parts as parts
from ..content.scenario import MOST_STARTING_DICE, Pack, Scenario
from ..rules.purses import starting_share
from ..rules.start import cheapest_tower, make_plan

Draft = parts.ScenarioDraft[Pack, Scenario]

_USUAL_DICE = 6


def _cheapest(draft: Draft) -> str:
    """Return "the cheapest tower", with its cost if the scenario can be played as it stands."""
    try:
        cost = cheapest_tower(draft.pack, make_plan(draft.pack, draft.scenario))
    except BadInput:
        return "the cheapest tower"
    return f"the cheapest tower, {cost}"


def _about_dice(draft: Draft) -> str:
    variant = draft.scenario.variant
    if len(variant.players) > 1 and variant.lanes == "shared":
        return f"This many d6 split between you, plus {_cheapest(draft)}"
    return f"This many d6, plus {_cheapest(draft)}"


def _about_points(draft: Draft) -> str:
    variant = draft.scenario.variant
    if len(variant.players) > 1:
        share = starting_share(variant, draft.scenario.points)
        return f"{share} each, but never less than {_cheapest(draft)}"
    return f"Never less than {_cheapest(draft)}"


def _points_field(draft: Draft, rolled: bool) -> ft.Control:
    if rolled:
        about = partial(_about_dice, draft)
        return parts.number(draft, "Dice", "points_dice", about, least=1, most=MOST_STARTING_DICE)
    return parts.number(draft, "Points", "points", partial(_about_points, draft), step=5)


def _set_rolled(draft: Draft, rolled: bool) -> None:
    """Switch between rolled and set starting points, remembering the number of dice."""
    dice = draft.scenario.points_dice or draft.put_by.get("points_dice") or _USUAL_DICE
    draft.put_by["points_dice"] = dice
    draft.change(points_dice=dice if rolled else 0)


def start_fields(draft: Draft) -> list[ft.Control]:
    """Return the fields for the lives or flags, and for the starting points."""

    def lives_field(goal: str) -> ft.Control:
        return parts.number(draft, goal.capitalize(), "lives", least=1)

    def is_rolled() -> bool:
        return bool(draft.scenario.points_dice)

    labels = {False: "A set number", True: "Rolled"}
    return [
        live(lambda: draft.scenario.variant.goal, lives_field),
        choice("Starting points", labels, is_rolled, partial(_set_rolled, draft)),
        live(is_rolled, partial(_points_field, draft)),
    ]
