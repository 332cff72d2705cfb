"""A scenario's list of set waves."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from companion.engine.words import count, tallied
from companion.ui.reactive.live import each, when
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.labels import note, section, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.portraits import portraits
from companion.ui.widgets.profiles import Listed, pick_listed
from companion.ui.widgets.wave_editor import Wave, wave_editor
from companion.ui.workshop.collections import P
from companion.ui.workshop.scenario_parts import Draft, W, rolled_waves


def set_waves(
    draft: Draft[P, W], offered: Sequence[Listed], powers: Mapping[str, int]
) -> ft.Control:
    device, names = draft.device, {item.key: item.name for item in offered}
    looks = {item.key: item.appearance for item in offered}

    def put(index: int, wave: Wave) -> None:
        before = draft.scenario
        waves = (*before.waves[:index], *[wave] * bool(wave), *before.waves[index + 1 :])
        if not before.waves or "wave_limit" not in draft.put_by:
            draft.put_by["wave_limit"] = before.last_wave
        if not waves:
            draft.change(wave_limit=draft.put_by["wave_limit"])
        elif len(waves) > len(before.waves):
            draft.change(wave_limit=None)  # or the new wave might never come
        draft.change(waves=waves)

    def add() -> None:
        index = len(draft.scenario.waves)
        pick_listed(device, f"Add to wave {index + 1}", offered, lambda key: put(index, (key,)))

    def entry(item: tuple[int, Wave]) -> ft.Control:
        index, wave = item

        def editor() -> ft.Control:
            return wave_editor(
                device, offered, lambda: draft.scenario.waves[index], partial(put, index), 1
            )

        title = text(f"Wave {index + 1}, power {sum(powers[key] for key in wave)}", bold=True)
        words = column(title, note(tallied(names[key] for key in wave), 13, lines=3), gap=0)
        faces = portraits((looks[key] for key in wave), 2 if device.layout == "phone" else 5, 32)
        edit = partial(device.open, f"Wave {index + 1}", editor)
        drop = icon_button(
            ft.Icons.DELETE_OUTLINE, f"Delete wave {index + 1}", partial(put, index, ())
        )
        return row(card_button(row(grow(words), faces), edit, expand=True), drop, gap=2)

    return section(
        "Waves",
        when(lambda: not draft.scenario.waves, partial(rolled_waves, draft)),
        each(column(gap=6), lambda: list(enumerate(draft.scenario.waves)), entry),
        note(
            lambda: count(len(draft.scenario.waves), "set wave") + ". With none, waves are rolled."
        ),
        flow(button("Add a set wave", add, picture=ft.Icons.ADD)),
    )
