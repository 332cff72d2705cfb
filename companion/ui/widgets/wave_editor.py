"""One wave's creeps or monsters in order, on the table and in the workshop."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, grow, pad, panel, row
from companion.ui.widgets.profiles import Listed, listed_row, pick_listed

Wave = tuple[str, ...]

_LISTED = 60


def wave_rows(
    offered: Sequence[Listed],
    wave: Callable[[], Wave],
    tools: Callable[[Wave, int, str], Sequence[ft.Control]] = lambda *_: (),
) -> ft.Control:
    """`tools` is given the wave, a place in it, and that place's spoken name."""
    by_key = {item.key: item for item in offered}

    def member(now: Wave, at: int) -> ft.Control:
        item = by_key[now[at]]
        buttons = tools(now, at, f"{item.name}, place {at + 1}")
        return panel(row(grow(listed_row(item)), *buttons, gap=0), theme.CARD, pad(8, 6))

    def members(now: Wave) -> ft.Control:
        rest = note(f"and {len(now) - _LISTED} more") if len(now) > _LISTED else None
        return column(*(member(now, at) for at in range(min(len(now), _LISTED))), rest, gap=4)

    return live(wave, members)


def wave_editor(
    device: Device,
    offered: Sequence[Listed],
    wave: Callable[[], Wave],
    put: Callable[[Wave], object],
    least: int = 0,
) -> ft.Control:
    def tools(now: Wave, at: int, name: str) -> Sequence[ft.Control]:
        sooner = (*now[: at - 1], now[at], now[at - 1], *now[at + 1 :])
        return (
            icon_button(
                ft.Icons.ARROW_UPWARD,
                f"Send sooner: {name}",
                partial(put, sooner),
                enabled=at > 0 and sooner != now,
            ),
            icon_button(ft.Icons.ADD, f"One more: {name}", partial(put, now[: at + 1] + now[at:])),
            icon_button(
                ft.Icons.DELETE_OUTLINE,
                f"Take out: {name}",
                partial(put, now[:at] + now[at + 1 :]),
                enabled=len(now) > least,
            ),
        )

    def add() -> None:
        pick_listed(device, "Add to the wave", offered, lambda key: put((*wave(), key)))

    more = button("Add to the wave", add, picture=ft.Icons.ADD)
    return column(more, wave_rows(offered, wave, tools))
