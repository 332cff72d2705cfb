"""A scenario's "set" waves, which list their creeps. A scenario with none rolls its waves."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from companion.engine.words import count, tallied
from companion.ui.reactive.live import each, when
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.labels import note, section, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.portraits import portraits
from companion.ui.widgets.profiles import ListedProfile, pick_listed
from companion.ui.widgets.wave_editor import Wave, wave_editor
from companion.ui.workshop.collections import P
from companion.ui.workshop.scenario_parts import ScenarioDraft, W, rolled_waves


def _put_wave(draft: ScenarioDraft[P, W], index: int, wave: Wave) -> None:
    """Replace the wave at `index`, or add one after the last. An empty wave is deleted."""
    before = draft.scenario
    waves = list(before.waves)
    waves[index : index + 1] = [wave] if wave else []
    # The last wave is remembered, for when every set wave is deleted and they are rolled again.
    if not before.waves or "wave_limit" not in draft.put_by:
        draft.put_by["wave_limit"] = before.last_wave
    if not waves:
        draft.change(wave_limit=draft.put_by["wave_limit"])
    elif len(waves) > len(before.waves):
        draft.change(wave_limit=None)  # or the new wave might never come
    draft.change(waves=tuple(waves))


def set_waves(
    draft: ScenarioDraft[P, W], offered: Sequence[ListedProfile], powers: Mapping[str, int]
) -> ft.Control:
    """Show the set waves, to edit. `offered` are the creeps, and `powers` their power by id."""
    device = draft.device
    creeps = {creep.key: creep for creep in offered}

    def add_wave() -> None:
        index = len(draft.scenario.waves)
        title = f"Add to wave {index + 1}"
        pick_listed(device, title, offered, lambda key: _put_wave(draft, index, (key,)))

    def editor(index: int) -> ft.Control:
        change = partial(_put_wave, draft, index)
        return wave_editor(device, offered, lambda: draft.scenario.waves[index], change, least=1)

    def wave_row(numbered: tuple[int, Wave]) -> ft.Control:
        index, wave = numbered
        number = index + 1
        power = sum(powers[key] for key in wave)
        details = column(
            text(f"Wave {number}, power {power}", bold=True),
            note(tallied(creeps[key].name for key in wave), 13, lines=3),
            gap=0,
        )
        most_faces = 2 if device.layout == "phone" else 5
        faces = portraits((creeps[key].appearance for key in wave), most_faces, 32)
        edit = partial(device.open, f"Wave {number}", partial(editor, index))
        delete = partial(_put_wave, draft, index, ())
        delete_button = icon_button(ft.Icons.DELETE_OUTLINE, f"Delete wave {number}", delete)
        return row(card_button(row(grow(details), faces), edit, expand=True), delete_button, gap=2)

    def how_many() -> str:
        return f"{count(len(draft.scenario.waves), 'set wave')}. With none, waves are rolled."

    return section(
        "Waves",
        when(lambda: not draft.scenario.waves, partial(rolled_waves, draft)),
        each(column(gap=6), lambda: list(enumerate(draft.scenario.waves)), wave_row),
        note(how_many),
        flow(button("Add a set wave", add_wave, picture=ft.Icons.ADD)),
    )
