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
from companion.ui.widgets.profiles import ListedProfile, listed_row, listed_terms, tick_list
from companion.ui.workshop.collections import P

S = TypeVar("S", bound=BaseScenario)
W = TypeVar("W", bound=WaveScenario)

_DIFFICULTIES: Mapping[str | None, str] = {
    None: "Unrated",
    "easy": "Easy",
    "normal": "Normal",
    "hard": "Hard",
}


class ScenarioDraft(Generic[P, S]):
    """A scenario that is being changed, and the pack that it draws on."""

    def __init__(self, device: Device, pack: P, scenario: S) -> None:
        self.device = device
        self.pack = pack
        self.scenario = scenario
        # Numbers that are switched off, by field, so that switching back on restores them.
        self.put_by: dict[str, int | None] = {}

    def change(self, **changes: Changes[S]) -> None:
        self.scenario = self.scenario.replace(**changes)

    def get(self, field: str) -> Any:
        """Return a field of the scenario, for a control that serves several fields."""
        return getattr(self.scenario, field)

    def set(self, field: str, value: Any) -> None:
        """Change a field of the scenario, for a control that serves several fields."""
        self.change(**{field: value})

    def set_rule(self, field: str, value: object) -> None:
        """Change one house rule."""
        self.set("rules", self.get("rules").replace(**{field: value}))

    def fitted(self, scenario: S, usual: S) -> S:
        """Return a scenario without the profiles that the pack lacks.

        Where that leaves a list that cannot be played, `usual`'s list takes its place.
        """
        for kind in self.pack.kinds:
            missing = set(scenario.ids_listed(kind)) - set(self.pack.of(kind))
            if not missing:
                continue
            # A profile that is relinked to None is dropped.
            scenario = scenario.relinked(kind, dict.fromkeys(missing, None))
            try:
                scenario.check(self.pack)
            except BadInput:
                scenario = scenario.replace(**{kind: dict(usual)[kind]})
        return scenario


AnyDraft = ScenarioDraft[Any, Any]
SWITCHED_OFF_NUMBERS = TypeAdapter(dict[str, PositiveInt | None])


def number(
    draft: AnyDraft, label: str, field: str, detail: Live[str] = "", **more: Any
) -> ft.Control:
    """Return a labelled stepper for one of the scenario's numbers. `more` goes to `stepper`."""
    control = stepper(
        draft.device,
        label.lower(),
        lambda: draft.get(field) or 0,
        partial(draft.set, field),
        **more,
    )
    return labelled(label, control, detail)


def rolled_waves(draft: AnyDraft) -> ft.Control:
    """Show the settings of rolled waves: their strength, and the last one."""
    power = "A wave's power is this times its number"
    # The stepper's 0 stands for no last wave, which a scenario holds as None.
    last_wave = stepper(
        draft.device,
        "last wave",
        lambda: draft.scenario.wave_limit or 0,
        lambda wave: draft.change(wave_limit=wave or None),
        shown=lambda wave: str(wave) if wave else "None",
    )
    return column(
        number(draft, "Wave strength", "scale", power, least=1, most=limits.WAVE_POWER),
        labelled("Last wave", last_wave),
        gap=12,
    )


def house_rules(draft: AnyDraft, switches: Sequence[Switch]) -> list[ft.Control]:
    """Return a question, with its choices, for each of these house rules."""

    def question(switch: Switch) -> ft.Control:
        return choice(
            switch.question,
            switch.choices,
            lambda: getattr(draft.scenario.rules, switch.field),
            partial(draft.set_rule, switch.field),
        )

    return [question(switch) for switch in switches]


def roster_choice(
    draft: AnyDraft, field: str, label: str, profiles: Sequence[ListedProfile]
) -> ft.Control:
    """Return the control for a field that lists some of the pack's profiles, or is None for all."""

    def is_chosen(item: ListedProfile) -> bool:
        return draft.get(field) is None or item.key in draft.get(field)

    def choose(items: Sequence[ListedProfile], ticked: bool) -> None:
        chosen = {item for item in profiles if is_chosen(item)}
        if ticked:
            chosen.update(items)
        else:
            chosen.difference_update(items)
        keys = tuple(item.key for item in profiles if item in chosen)
        draft.set(field, None if len(keys) == len(profiles) else keys)

    def ticks() -> ft.Control:
        return tick_list(
            draft.device,
            profiles,
            lambda item: item.search_text,
            listed_row,
            is_chosen,
            choose,
            listed_terms,
        )

    def how_many() -> str:
        keys = draft.get(field)
        return f"All {len(profiles)}" if keys is None else f"{len(keys)} of {len(profiles)}"

    pick = button("Choose", partial(draft.device.open, label, ticks), name=f"Choose {field}")
    return labelled(label, pick, how_many)


def _difficulty(draft: AnyDraft) -> ft.Control:
    """Show the rating from simulated games, if the scenario has one. Otherwise ask the author."""

    def rating(scenario: BaseScenario) -> ft.Control:
        return note(rating_line(draft.pack, scenario), 15)

    def rating_or_question(is_rated: bool) -> ft.Control:
        if is_rated:
            return live(lambda: draft.scenario, rating)
        judge = partial(draft.set, "difficulty")
        question = "How hard do you judge it?"
        return choice(question, _DIFFICULTIES, lambda: draft.scenario.difficulty, judge)

    return live(lambda: rating_of(draft.scenario) is not None, rating_or_question)


def about(draft: ScenarioDraft[P, S], *more: ft.Control | None) -> ft.Control:
    """Show a scenario's name, description and difficulty, and then `more`."""
    scenario = draft.scenario
    return section(
        "The scenario",
        text_field("Name", scenario.name, lambda typed: draft.change(name=typed)),
        text_field(
            "Description",
            scenario.description,
            lambda typed: draft.change(description=typed),
            most=limits.NOTE_LENGTH,
        ),
        _difficulty(draft),
        *more,
    )
