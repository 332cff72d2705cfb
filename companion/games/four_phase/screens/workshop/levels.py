"""The section of the editor for a tower's levels.

A level is known by its index in the tower's `levels`, where 0 is level 2. Levels are shown from
the profile, but changed from `draft.remembered`, which also has the gains that the tower cannot
use for now.
"""

from functools import partial

import flet as ft

from companion.engine.distances import distance_gained
from companion.engine.words import signed
from companion.ui.reactive.live import each
from companion.ui.widgets.buttons import button, card_button, icon_button
from companion.ui.widgets.labels import note, section, titled
from companion.ui.widgets.layout import column, flow, row
from ...content import editing
from ...content.profiles import MOST_LEVELS, RANGES
from ...content.wording import improvements, is_distance, stat_name
from .number_rows import Number
from .profile_draft import ProfileDraft


def _change_level(draft: ProfileDraft, index: int, **fields: int) -> None:
    levels = list(draft.remembered.levels)
    levels[index] = levels[index].replace(**fields)
    draft.change(levels=tuple(levels))


def _delete_level(draft: ProfileDraft, index: int) -> None:
    levels = draft.remembered.levels
    draft.change(levels=levels[:index] + levels[index + 1 :])


def _add_level(draft: ProfileDraft) -> None:
    draft.change(levels=editing.with_another(draft.remembered.levels))


def _gain(draft: ProfileDraft, index: int, stat: str) -> Number:
    """Return what a level adds to one of the tower's `improvable` stats."""
    return Number(
        stat_name(stat, draft.tower).capitalize(),
        RANGES["gain"],
        value=lambda: draft.tower.levels[index].gains.get(stat, 0),
        change=lambda value: _change_level(draft, index, **{stat: value}),
        shown=distance_gained if is_distance(stat, draft.tower) else signed,
    )


def _level_editor(draft: ProfileDraft, index: int) -> ft.Control:
    device = draft.device
    xp = Number(
        "XP needed",
        RANGES["xp"],
        value=lambda: draft.tower.levels[index].xp,
        change=lambda value: _change_level(draft, index, xp=value),
        name="XP needed",
    )
    gains = [_gain(draft, index, stat).row(device) for stat in draft.tower.improvable]
    return column(xp.row(device), *gains, button("Done", device.close, "solid"))


def _level_row(draft: ProfileDraft, index: int) -> ft.Control:
    title = f"Level {index + 2}"
    summary = titled(
        lambda: f"{title}: {draft.tower.levels[index].xp} XP",
        lambda: str(improvements(draft.tower, draft.tower.levels[index])).capitalize(),
        size=15,
    )
    edit = partial(draft.device.open, title, partial(_level_editor, draft, index))
    delete = icon_button(
        ft.Icons.DELETE_OUTLINE, f"Delete {title.lower()}", partial(_delete_level, draft, index)
    )
    return row(card_button(summary, edit, expand=True), delete, gap=2)


def levels_section(draft: ProfileDraft) -> ft.Control:
    add = button(
        "Add a level",
        partial(_add_level, draft),
        picture=ft.Icons.ADD,
        enabled=lambda: draft.tower.top_level < MOST_LEVELS,
    )
    rows = each(column(gap=6), lambda: range(len(draft.tower.levels)), partial(_level_row, draft))
    return section("Levels", note("Each level adds to the one before."), rows, flow(add))
