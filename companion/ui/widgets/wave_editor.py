"""One wave's creeps or monsters in order, on the table and in the workshop."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.engine.reference import Term
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button, icon_button
from companion.ui.widgets.keywords import in_one_list, words_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, grow, pad, panel, row
from companion.ui.widgets.profiles import ListedProfile, listed_row, pick_listed

Wave = tuple[str, ...]  # profile ids, in order

_MOST_LISTED = 60
_LEAST_FOR_ONE_LINE = 360  # the screen width that a name and its buttons need, at normal text size


def wave_rows(
    offered: Sequence[ListedProfile],
    wave: Callable[[], Wave],
    tools: Callable[[Wave, int, str], Sequence[ft.Control]] = lambda *_: (),
    tools_below: bool = False,
) -> ft.Control:
    """Return a row for each member of a wave.

    `tools` returns a row's buttons, given the wave, an index in it, and that place's spoken name.
    They stand beside the name, or with `tools_below`, under it.
    """
    by_key = {item.key: item for item in offered}

    def member_row(members: Wave, index: int) -> ft.Control:
        item = by_key[members[index]]
        buttons = tools(members, index, f"{item.name}, place {index + 1}")
        if tools_below:
            stacked = column(listed_row(item), row(grow(), *buttons, gap=0), gap=0)
            return panel(stacked, theme.CARD, pad(8, 6))
        return panel(row(grow(listed_row(item)), *buttons, gap=0), theme.CARD, pad(8, 6))

    def terms(members: Wave) -> list[Term]:
        return in_one_list(by_key[key].terms for key in members)

    def rows(members: Wave) -> ft.Control:
        listed = [member_row(members, index) for index in range(min(len(members), _MOST_LISTED))]
        unlisted = len(members) - len(listed)
        return column(
            *listed,
            note(f"and {unlisted} more") if unlisted else None,
            words_button(partial(terms, members)) if members else None,
            gap=4,
        )

    return live(wave, rows)


def _sent_sooner(members: Wave, index: int) -> Wave:
    """Return the wave with one member moved up a place, unless it is first already."""
    reordered = list(members)
    member = reordered.pop(index)
    reordered.insert(max(0, index - 1), member)
    return tuple(reordered)


def wave_editor(
    device: Device,
    offered: Sequence[ListedProfile],
    wave: Callable[[], Wave],
    put: Callable[[Wave], object],
    least: int = 0,
) -> ft.Control:
    """Return a wave's rows, with buttons that change it.

    `put` is given each changed wave, which never has fewer than `least` members.
    """

    def tools(members: Wave, index: int, name: str) -> Sequence[ft.Control]:
        sooner = _sent_sooner(members, index)
        with_one_more = (*members[:index], members[index], *members[index:])
        without = members[:index] + members[index + 1 :]
        return (
            icon_button(
                ft.Icons.ARROW_UPWARD,
                f"Send sooner: {name}",
                partial(put, sooner),
                enabled=sooner != members,
            ),
            icon_button(ft.Icons.ADD, f"One more: {name}", partial(put, with_one_more)),
            icon_button(
                ft.Icons.DELETE_OUTLINE,
                f"Take out: {name}",
                partial(put, without),
                enabled=len(members) > least,
            ),
        )

    def add() -> None:
        pick_listed(device, "Add to the wave", offered, lambda key: put((*wave(), key)))

    add_button = button("Add to the wave", add, picture=ft.Icons.ADD)
    is_narrow = device.width < _LEAST_FOR_ONE_LINE * device.preferences.text_scale
    return column(add_button, wave_rows(offered, wave, tools, tools_below=is_narrow))
