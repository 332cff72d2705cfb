"""The section "The map", which set-up and the scenario editor of both defences have."""

from functools import partial
from typing import Any

import flet as ft

from companion.defence.maps.model import Map, size_text
from companion.defence.maps.rolling import RANDOM_NAME
from companion.defence.ratings import is_rated_on_map
from companion.engine.errors import BadInput
from companion.ui import theme
from companion.ui.maps.choosing import open_map_choice, roll_terrain
from companion.ui.maps.map_draft import MapDraft
from companion.ui.maps.rating import FIT, MEASURE, open_fitting, open_measuring
from companion.ui.maps.table_size import TableSize
from companion.ui.maps.view import map_view
from companion.ui.reactive.live import Tap, live, when
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import note, section, text
from companion.ui.widgets.layout import column, panel, row
from companion.ui.workshop.printing import open_print

Draft = MapDraft[Any, Any]


def _notice(words: str, label: str, tap: Tap) -> ft.Control:
    """Show what is amiss, over the button that mends it."""
    return panel(column(text(words), button(label, tap, "gold")), theme.CARD)


def _print(draft: Draft) -> None:
    to_print = draft.pack.replace(scenarios={"game": draft.on_its_map()})
    open_print(draft.device, to_print, ticked={"map"})


def _picture(draft: Draft, width: float) -> ft.Control:
    """Show the map, or why there can be none."""
    try:
        scenario = draft.on_its_map()
    except BadInput as error:
        return panel(text(str(error), 15, theme.BAD), theme.CARD)
    view = map_view(draft.device, scenario.map, scenario.map_words, width, partial(_print, draft))
    wanted = draft.wanted_map
    if not wanted or wanted.name == scenario.map.name or scenario.map == draft.own_map:
        return view
    why = f"This map stands in for {wanted.name}, which has {wanted.shape.description}."
    return column(view, note(why, 13))


def _is_for_another_table(draft: Draft, map: Map | None) -> bool:
    """Return whether the user has said what table they have, and the map is for another."""
    table = draft.device.preferences.table
    if not map or not table:
        return False
    return sorted(map.table) != sorted(table)  # a table can be turned round


def _other_table(draft: Draft) -> ft.Control | None:
    """Say that the map is for another table than the user's, if it is, and offer to fit it."""
    scenario = draft.scenario
    if not _is_for_another_table(draft, scenario.map):
        return None
    sizes = f"a {size_text(scenario.map.table)} table, but yours is {size_text(draft.table)}"
    if is_rated_on_map(draft.pack, scenario):
        return _notice(f"This was rated on {sizes}.", FIT, partial(open_fitting, draft))
    return _notice(f"This map is for {sizes}.", FIT, draft.refit_map)


def _unmeasured(draft: Draft) -> ft.Control | None:
    if not draft.lacks_measuring():
        return None
    words = "How hard it is on this map has not been measured."
    return _notice(words, MEASURE, partial(open_measuring, draft))


def _tools(draft: Draft, table: TableSize) -> ft.Control:
    def is_random() -> bool:
        return bool(draft.scenario.map) and draft.scenario.map.name == RANDOM_NAME

    def roll_again() -> ft.Control:
        return button(
            "Roll the terrain again", partial(roll_terrain, draft), picture="rolling-dices"
        )

    choose = button(
        "Choose a map", partial(open_map_choice, draft), picture="treasure-map", expand=True
    )
    resize = button(
        "Your table",
        table.open,
        picture="measure-tape",
        name=lambda: f"Change the size of your table, now {size_text(draft.table)}",
        expand=True,
    )
    return column(row(choose, resize), when(is_random, roll_again))


def map_section(draft: Draft, width: float) -> ft.Control:
    """Show the scenario's map in this width, with the ways to change it and the user's table."""
    device = draft.device
    table = TableSize(device, draft.follow_table)

    def picture_depends_on() -> object:
        scenario = draft.scenario
        return scenario.map, scenario.map_shape, scenario.map_words, draft.table

    def notices_depend_on() -> object:
        return draft.pack, draft.scenario, device.preferences.table

    return section(
        "The map",
        when(lambda: not device.preferences.table, table.question),
        live(notices_depend_on, lambda _: _other_table(draft)),
        live(notices_depend_on, lambda _: _unmeasured(draft)),
        live(picture_depends_on, lambda _: _picture(draft, width)),
        _tools(draft, table),
    )
