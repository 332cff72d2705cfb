"""A scenario's "set" waves, which list their creeps. A scenario with none rolls its waves."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from companion.defence.named_waves import NamedWave, named_waves, with_waves
from companion.engine import limits
from companion.engine.model import tidy
from companion.engine.words import count, tallied
from companion.ui.reactive.live import each, when
from companion.ui.widgets.buttons import button, card_button, icon_button, toggle
from companion.ui.widgets.forms import text_field
from companion.ui.widgets.labels import note, section, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.portraits import portraits
from companion.ui.widgets.profiles import ListedProfile, pick_listed
from companion.ui.widgets.wave_editor import Wave, wave_editor
from companion.ui.workshop.collections import P
from companion.ui.workshop.scenario_parts import ScenarioDraft, W, rolled_waves


def _set_waves(draft: ScenarioDraft[P, W], waves: Sequence[NamedWave]) -> None:
    """Give the scenario these set waves, and a last wave that suits them."""
    before = draft.scenario
    # The last wave is remembered, for when every set wave is deleted and they are rolled again.
    if not before.waves or "wave_limit" not in draft.put_by:
        draft.put_by["wave_limit"] = before.last_wave
    if not waves:
        draft.change(wave_limit=draft.put_by["wave_limit"])
    elif len(waves) > len(before.waves):
        draft.change(wave_limit=None)  # or the new wave might never come
    draft.scenario = with_waves(draft.scenario, waves)


def _add_wave(draft: ScenarioDraft[P, W], creep: str) -> None:
    _set_waves(draft, [*named_waves(draft.scenario), NamedWave("", (creep,))])


def _delete_wave(draft: ScenarioDraft[P, W], index: int) -> None:
    waves = named_waves(draft.scenario)
    del waves[index]
    _set_waves(draft, waves)


def _send_sooner(draft: ScenarioDraft[P, W], index: int) -> None:
    """Swap a wave with the one before it. The first stays where it is."""
    waves = named_waves(draft.scenario)
    waves.insert(max(0, index - 1), waves.pop(index))
    _set_waves(draft, waves)


def _wave_dialog(
    draft: ScenarioDraft[P, W], offered: Sequence[ListedProfile], index: int
) -> ft.Control:
    """Show the field for one wave's name, over its creeps."""

    def wave() -> NamedWave:
        return named_waves(draft.scenario)[index]

    def put(changed: NamedWave) -> None:
        waves = named_waves(draft.scenario)
        waves[index] = changed
        _set_waves(draft, waves)

    def rename(typed: str) -> None:
        put(wave()._replace(name=tidy(typed, limits.NAME_LENGTH, "name")))

    def set_creeps(creeps: Wave) -> None:
        put(wave()._replace(creeps=creeps))

    name = text_field("Name of the wave", wave().name, rename)
    return column(
        ft.Container(name, padding=ft.Padding.only(top=8)),
        wave_editor(draft.device, offered, lambda: wave().creeps, set_creeps, least=1),
    )


def set_waves(
    draft: ScenarioDraft[P, W], offered: Sequence[ListedProfile], powers: Mapping[str, int]
) -> ft.Control:
    """Show the set waves, to edit. `offered` are the creeps, and `powers` their power by id."""
    device = draft.device
    creeps = {creep.key: creep for creep in offered}

    def add_wave() -> None:
        title = f"Add to wave {len(draft.scenario.waves) + 1}"
        pick_listed(device, title, offered, partial(_add_wave, draft))

    def wave_row(numbered: tuple[int, NamedWave]) -> ft.Control:
        index, wave = numbered
        number = index + 1
        power = sum(powers[key] for key in wave.creeps)
        details = column(
            text(f"Wave {number}, power {power}", bold=True),
            text(wave.name, display=True, lines=2) if wave.name else None,
            note(tallied(creeps[key].name for key in wave.creeps), 13, lines=3),
            gap=0,
        )
        most_faces = 1 if device.layout == "phone" else 4
        faces = portraits((creeps[key].appearance for key in wave.creeps), most_faces, 32)
        edit = partial(device.open, f"Wave {number}", partial(_wave_dialog, draft, offered, index))
        sooner = icon_button(
            ft.Icons.ARROW_UPWARD,
            f"Send wave {number} sooner",
            partial(_send_sooner, draft, index),
            enabled=index > 0,
        )
        delete = icon_button(
            ft.Icons.DELETE_OUTLINE, f"Delete wave {number}", partial(_delete_wave, draft, index)
        )
        return row(card_button(row(grow(details), faces), edit, expand=True), sooner, delete, gap=0)

    def how_many() -> str:
        return f"{count(len(draft.scenario.waves), 'set wave')}. With none, waves are rolled."

    def list_to_edit() -> ft.Control:
        return column(
            each(column(gap=6), lambda: list(enumerate(named_waves(draft.scenario))), wave_row),
            note(how_many),
            flow(button("Add a set wave", add_wave, picture=ft.Icons.ADD)),
            gap=12,
        )

    def surprise_toggle() -> ft.Control:
        def flip() -> None:
            draft.change(surprise=not draft.scenario.surprise)

        label = "Keep the waves a surprise"
        return flow(toggle(label, lambda: draft.scenario.surprise, flip, size=14))

    def are_hidden() -> bool:
        return bool(draft.scenario.waves) and draft.scenario.surprise

    return section(
        "Waves",
        when(lambda: not draft.scenario.waves, partial(rolled_waves, draft)),
        when(lambda: draft.scenario.waves, surprise_toggle),
        when(lambda: not are_hidden(), list_to_edit),
    )
