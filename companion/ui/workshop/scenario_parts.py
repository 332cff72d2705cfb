"""The fields of a tower defence's scenario, for set-up and for the scenario editor."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

import flet as ft

from companion.engine import limits
from companion.engine.model import checked
from companion.engine.numbering import free_id
from companion.engine.packs import BasePack, BaseScenario
from companion.engine.reference import Switch
from companion.ui.device import Device
from companion.ui.foresight.forecast import forecast_button, open_forecast
from companion.ui.reactive.live import Live
from companion.ui.widgets.basics import column, row, section
from companion.ui.widgets.buttons import button, primary
from companion.ui.widgets.forms import choice, labelled, stepper, text_field
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.widgets.profiles import Listed, listed_row, tick_list
from companion.ui.workshop.collections import collection, is_preset, unused_title

P = TypeVar("P", bound=BasePack)
S = TypeVar("S", bound=BaseScenario)

_DIFFICULTIES: Mapping[str | None, str] = {
    None: "Unrated",
    **{level: level.capitalize() for level in ("easy", "normal", "hard")},
}


class Draft(Generic[P, S]):
    def __init__(self, device: Device, pack: P, scenario: S) -> None:
        self.device, self.pack, self.scenario = device, pack, scenario

    def get(self, field: str) -> Any:
        return getattr(self.scenario, field)

    def set(self, field: str, value: object) -> None:
        self.scenario = self.scenario.replace(**{field: value})

    def set_rule(self, field: str, value: object) -> None:
        self.set("rules", self.get("rules").replace(**{field: value}))


AnyDraft = Draft[Any, Any]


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


def about(draft: AnyDraft, *more: ft.Control | None) -> ft.Control:
    describe = partial(draft.set, "description")
    return section(
        "The scenario",
        text_field("Name", draft.get("name"), partial(draft.set, "name")),
        text_field("Description", draft.get("description"), describe, most=limits.NOTE_LENGTH),
        choice(
            "", _DIFFICULTIES, partial(draft.get, "difficulty"), partial(draft.set, "difficulty")
        ),
        *more,
    )


class ScenarioPage:
    """The scenario editor's frame, and its saving. `check` refuses what cannot be played."""

    def __init__(
        self, draft: AnyDraft, home: str, key: str, check: Callable[[Any, Any], object]
    ) -> None:
        self.draft, self.home, self.key, self.check = draft, home, key, check

    async def save(self) -> None:
        device = self.draft.device
        now, scenario = collection(device, self.home), checked(self.draft.scenario)
        self.check(now, scenario)
        self.key = self.key or free_id(scenario.name, now.list_scenarios())
        now = checked(now, scenarios={**now.list_scenarios(), self.key: scenario})
        if is_preset(self.home):
            saved = await device.data_folder.library.save(
                now.replace(name=unused_title(device, now.name))
            )
        else:
            saved = await device.data_folder.library.save(now, self.home)
        await device.go(f"/workshop/{saved}/scenarios")

    def make(
        self, left: list[ft.Control], right: list[ft.Control], forecasts: bool = True
    ) -> ft.Control:
        device, draft = self.draft.device, self.draft
        forecast = forecast_button(
            device, lambda: open_forecast(device, draft.pack, draft.scenario)
        )
        label = "Save in a copy of this preset" if is_preset(self.home) else "Save scenario"
        return page(
            device,
            f"Scenario for {self.draft.pack.name}",
            side_by_side(device, left, right),
            footer=row(forecast if forecasts else None, primary(label, self.save, expand=True)),
            back=partial(device.go, f"/workshop/{self.home}/scenarios"),
            most=1140,
        )
