"""The fields of a scenario, for set-up and for the scenario editor."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

import flet as ft
from pydantic import PositiveInt, TypeAdapter

from companion.defence.ratings import rating_line, rating_of
from companion.defence.scenario import WaveScenario
from companion.engine import limits
from companion.engine.content.packs import BaseScenario
from companion.engine.errors import BadInput
from companion.engine.model import Changes
from companion.engine.reference import Switch
from companion.ui.device import Device
from companion.ui.reactive.live import Live, live
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import choice, labelled, stepper, text_field
from companion.ui.widgets.labels import note, section
from companion.ui.widgets.layout import column
from companion.ui.widgets.profiles import Listed, listed_row, tick_list
from companion.ui.workshop.collections import P

S = TypeVar("S", bound=BaseScenario)
W = TypeVar("W", bound=WaveScenario)

_DIFFICULTIES: Mapping[str | None, str] = {
    None: "Unrated",
    **{level: level.capitalize() for level in ("easy", "normal", "hard")},
}


class Draft(Generic[P, S]):
    def __init__(self, device: Device, pack: P, scenario: S) -> None:
        self.device, self.pack, self.scenario = device, pack, scenario
        self.put_by: dict[str, int | None] = {}  # numbers that are switched off for now

    def change(self, **changes: Changes[S]) -> None:
        self.scenario = self.scenario.replace(**changes)

    def get(self, field: str) -> Any:
        """For a control that serves several fields."""
        return getattr(self.scenario, field)

    def set(self, field: str, value: Any) -> None:
        self.change(**{field: value})

    def set_rule(self, field: str, value: object) -> None:
        self.set("rules", self.get("rules").replace(**{field: value}))

    def fitted(self, scenario: S, usual: S) -> S:
        """Without the profiles that the pack lacks. A list that is spoilt by that is `usual`'s."""
        for kind in self.pack.kinds:
            if gone := dict.fromkeys(set(scenario.named(kind)) - set(self.pack.of(kind))):
                scenario = scenario.relinked(kind, gone)
                try:
                    scenario.check(self.pack)
                except BadInput:
                    scenario = scenario.replace(**{kind: getattr(usual, kind)})
        return scenario


AnyDraft = Draft[Any, Any]
PUT_BY = TypeAdapter(dict[str, PositiveInt | None])


def number(
    draft: AnyDraft, label: str, field: str, detail: Live[str] = "", **more: Any
) -> ft.Control:
    change = stepper(
        draft.device,
        label.lower(),
        lambda: draft.get(field) or 0,
        lambda value: draft.set(field, value or (None if field == "wave_limit" else 0)),
        **more,
    )
    return labelled(label, change, detail)


def rolled_waves(draft: AnyDraft) -> ft.Control:
    power = "A wave's power is this times its number"
    return column(
        number(draft, "Scale", "scale", power, least=1, most=limits.WAVE_POWER),
        number(draft, "Last wave", "wave_limit", shown=lambda n: str(n or "None")),
        gap=12,
    )


def house_rules(draft: AnyDraft, switches: Sequence[Switch]) -> list[ft.Control]:
    def one(field: str, question: str, choices: dict[str, str]) -> ft.Control:
        set_to = partial(draft.set_rule, field)
        return choice(question, choices, lambda: getattr(draft.get("rules"), field), set_to)

    return [one(*switch) for switch in switches]


def roster_choice(draft: AnyDraft, field: str, label: str, every: Sequence[Listed]) -> ft.Control:
    """For a field that lists some of the pack's profiles, or is None for all of them."""

    def chosen(item: Listed) -> bool:
        return draft.get(field) is None or item.key in draft.get(field)

    def choose(items: Sequence[Listed], yes: bool) -> None:
        changed = set(items)
        keys = tuple(item.key for item in every if (yes if item in changed else chosen(item)))
        draft.set(field, None if len(keys) == len(every) else keys)

    def make() -> ft.Control:
        return tick_list(draft.device, every, lambda item: item.words, listed_row, chosen, choose)

    def how_many() -> str:
        keys = draft.get(field)
        return f"All {len(every)}" if keys is None else f"{len(keys)} of {len(every)}"

    pick = button("Choose", partial(draft.device.open, label, make), name=f"Choose {field}")
    return labelled(label, pick, how_many)


def _difficulty(draft: AnyDraft) -> ft.Control:
    """Show a measured rating as the edits leave it, or else let the author judge."""
    if rating_of(draft.scenario):
        return live(lambda: draft.scenario, lambda now: note(rating_line(draft.pack, now), 15))
    judge = partial(draft.set, "difficulty")
    return choice(
        "How hard do you judge it?", _DIFFICULTIES, lambda: draft.scenario.difficulty, judge
    )


def about(draft: Draft[P, S], *more: ft.Control | None) -> ft.Control:
    now, describe = draft.scenario, partial(draft.set, "description")
    return section(
        "The scenario",
        text_field("Name", now.name, lambda typed: draft.change(name=typed)),
        text_field("Description", now.description, describe, most=limits.NOTE_LENGTH),
        _difficulty(draft),
        *more,
    )
