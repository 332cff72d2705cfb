"""Editing a wave, and a scenario's list of set waves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from companion.core.words import count, tallied
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.live import each, live, when
from companion.ui.widgets.basics import column, flow, note, pad, panel, row, section, text
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.profiles import Listed, pick_listed
from companion.ui.workshop.scenario_parts import AnyDraft, rolled_waves

Wave = tuple[str, ...]

_LISTED = 60


def wave_editor(
    device: Device,
    unit: str,
    offered: Sequence[Listed],
    wave: Callable[[], Wave],
    put: Callable[[Wave], object],
    least: int,
) -> ft.Control:
    names = {item.key: item.name for item in offered}

    def member(now: Wave, at: int) -> ft.Control:
        name, key = f"{names[now[at]]}, place {at + 1}", now[at]
        sooner = (*now[: at - 1], key, now[at - 1], *now[at + 1 :])
        buttons = (
            icon_button(
                ft.Icons.ARROW_UPWARD,
                f"Send sooner: {name}",
                partial(put, sooner),
                enabled=at > 0 and sooner != now,
            ),
            icon_button(
                ft.Icons.ADD, f"One more: {name}", partial(put, (*now[:at], key, *now[at:]))
            ),
            icon_button(
                ft.Icons.DELETE_OUTLINE,
                f"Take out: {name}",
                partial(put, now[:at] + now[at + 1 :]),
                enabled=len(now) > least,
            ),
        )
        content = row(text(names[key], lines=2, expand=True), *buttons, gap=2)
        return panel(content, theme.CARD, pad(10, 2))

    def members(now: Wave) -> ft.Control:
        rest = note(f"and {len(now) - _LISTED} more") if len(now) > _LISTED else None
        return column(*(member(now, at) for at in range(min(len(now), _LISTED))), rest, gap=4)

    def add() -> None:
        pick_listed(device, "Add to the wave", offered, lambda key: put((*wave(), key)))

    return column(button(f"Add a {unit}", add, picture=ft.Icons.ADD), live(wave, members))


def set_waves(
    draft: AnyDraft, unit: str, offered: Sequence[Listed], powers: Mapping[str, int]
) -> ft.Control:
    device, names = draft.device, {item.key: item.name for item in offered}

    def put(index: int, wave: Wave) -> None:
        waves = draft.get("waves")
        draft.set("waves", (*waves[:index], *[wave] * bool(wave), *waves[index + 1 :]))
        draft.set("wave_limit", None if draft.get("waves") else len(waves))

    def add() -> None:
        index = len(draft.get("waves"))
        pick_listed(device, f"Add to wave {index + 1}", offered, lambda key: put(index, (key,)))

    def entry(item: tuple[int, Wave]) -> ft.Control:
        index, wave = item

        def editor() -> ft.Control:
            return wave_editor(
                device, unit, offered, lambda: draft.get("waves")[index], partial(put, index), 1
            )

        title = text(f"Wave {index + 1}, power {sum(powers[key] for key in wave)}", bold=True)
        words = column(title, note(tallied(names[key] for key in wave), 13, lines=3), gap=0)
        edit = partial(device.open, f"Wave {index + 1}", editor)
        drop = icon_button(
            ft.Icons.DELETE_OUTLINE, f"Delete wave {index + 1}", partial(put, index, ())
        )
        return row(card_button(words, edit, expand=True), drop, gap=2)

    return section(
        "Waves",
        when(lambda: not draft.get("waves"), partial(rolled_waves, draft)),
        each(column(gap=6), lambda: list(enumerate(draft.get("waves"))), entry),
        note(lambda: count(len(draft.get("waves")), "set wave") + ". With none, waves are rolled."),
        flow(button("Add a set wave", add, picture=ft.Icons.ADD)),
    )
