"""The variant's fields. Each offers only what works with the choices above it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.engine import limits
from companion.engine.model import clean_name
from companion.engine.numbering import seating, unused_name
from companion.engine.reference import Switch
from companion.engine.words import fold, listed
from companion.ui.reactive.live import Tap, each, live, when
from companion.ui.widgets.buttons import button, card_button, icon_button, toggle
from companion.ui.widgets.forms import ask_text, choice
from companion.ui.widgets.labels import icon, note, section, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.names import Names, ask_name
from companion.ui.widgets.players import quick_names
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.entries import LibraryEntry, entries
from ..content.profiles import Profile
from ..content.variant import BOUNTY, CONTEST, ESCAPE, GOAL, LANES, MOST_PATHS, Path, Variant
from .profiles import entry_terms, profile_row, search_words
from .scenario_form import Draft

_PLAYER_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Teal", "Pink", "Brown")
_PATH_NAMES = ("Left", "Right", "Middle", "High", "Low", "Back", "Hidden")
_USUAL_LIVES = {"lives": 10, "flags": 3}  # by goal: few people own ten flags


def players_section(draft: Draft) -> ft.Control:
    return section(
        "Players",
        *_seating(draft),
        _setting(draft, CONTEST, lambda variant: variant.contest),
        _setting(draft, LANES, lambda variant: variant.lanes),
        _setting(draft, BOUNTY, lambda variant: variant.bounty),
        _sending_toggle(draft),
    )


def goal_section(draft: Draft) -> ft.Control:
    return section(
        "Goal and paths",
        _setting(draft, GOAL, lambda variant: variant.goal),
        _setting(draft, ESCAPE, lambda variant: variant.escape),
        _paths(draft),
    )


def _variant(draft: Draft) -> Variant:
    return draft.scenario.variant


def _change(draft: Draft, **changes: Any) -> None:
    """Change the variant. Lives that were the usual number for the old goal follow the new one."""
    old_goal = _variant(draft).goal
    draft.change(variant=_variant(draft).changed(**changes))
    new_goal = _variant(draft).goal
    if new_goal != old_goal and draft.scenario.lives == _USUAL_LIVES[old_goal]:
        draft.change(lives=_USUAL_LIVES[new_goal])


def _first_free(names: tuple[str, ...], taken: Iterable[str]) -> str:
    folded = {fold(name) for name in taken}
    return next(name for name in names if fold(name) not in folded)


def _name_row(name: str, ask: Tap, *buttons: ft.Control) -> ft.Control:
    """Return a row with a name, a tap on which asks for another, and then the buttons."""
    name_button = button(
        name, ask, "plain", picture=ft.Icons.EDIT_OUTLINED, name=f"Rename {name}", expand=True
    )
    return row(name_button, *buttons, gap=4)


def _setting(draft: Draft, switch: Switch, value_in: Callable[[Variant], object]) -> ft.Control:
    """Return a choice among a setting's workable values. It hides if only the default works."""

    def field(values: tuple[object, ...]) -> ft.Control | None:
        if values == (value_in(Variant()),):
            return None
        return choice(
            switch.question,
            {value: switch.choices[str(value)] for value in values},
            lambda: value_in(_variant(draft)),
            lambda value: _change(draft, **{switch.field: value}),
        )

    return live(lambda: _variant(draft).choices(switch.field), field)


def _sending_toggle(draft: Draft) -> ft.Control:
    def is_on() -> bool:
        return _variant(draft).sending

    def flip() -> None:
        _change(draft, sending=not is_on())

    return when(
        lambda: True in _variant(draft).choices("sending"),
        lambda: flow(toggle("Buy creeps for rivals", is_on, flip, size=14)),
    )


# Players


class _ListedPlayer(NamedTuple):
    place: int
    name: str
    removable: bool


def _rename_player(draft: Draft, place: int, name: str) -> None:
    players = _variant(draft).players
    _change(draft, players=(*players[:place], name, *players[place + 1 :]))


def _remove_player(draft: Draft, place: int) -> None:
    players = _variant(draft).players
    _change(draft, players=players[:place] + players[place + 1 :])


def _add_player(draft: Draft) -> None:
    """Add a player named after a colour. A lone player who has no name yet gets one too."""
    if _variant(draft).players == Variant().players:
        _rename_player(draft, 0, _first_free(_PLAYER_NAMES, _variant(draft).names))
    variant = _variant(draft)
    _change(draft, players=(*variant.players, _first_free(_PLAYER_NAMES, variant.names)))


def _set_commander(draft: Draft, name: str) -> None:
    _change(draft, commander=name)


def _add_commander(draft: Draft) -> None:
    _set_commander(draft, unused_name("Warlord", _variant(draft).names))


def _ask_person(draft: Draft, title: str, name: str, rename: Callable[[str], object]) -> None:
    ask_name(draft.device, title, rename, start=name, taken=_variant(draft).names)


def _remembered_names(draft: Draft) -> ft.Control:
    def players() -> Names:
        names = _variant(draft).players
        return seating((), 1) if names == Variant().players else names

    def commander() -> Names:
        name = _variant(draft).commander
        return (name,) if name else ()

    return quick_names(
        draft.device, players, lambda names: _change(draft, players=names), commander
    )


def _player_row(draft: Draft, player: _ListedPlayer) -> ft.Control:
    remove = icon_button(
        ft.Icons.DELETE_OUTLINE,
        f"Remove {player.name}",
        partial(_remove_player, draft, player.place),
        enabled=player.removable,
    )
    rename = partial(_rename_player, draft, player.place)
    ask = partial(_ask_person, draft, "Rename player", player.name, rename)
    return _name_row(player.name, ask, remove)


def _commander_row(draft: Draft, name: str | None) -> ft.Control | None:
    if not name:
        return None
    remove = icon_button(
        ft.Icons.DELETE_OUTLINE, f"Remove {name}", partial(_change, draft, commander=None)
    )
    ask = partial(_ask_person, draft, "Rename commander", name, partial(_set_commander, draft))
    return column(
        note("The enemy commander spends points on each wave, and moves it.", size=13),
        _name_row(name, ask, remove),
    )


def _seating(draft: Draft) -> list[ft.Control]:
    """Return the rows of the players and the commander, and the buttons that add them."""

    def listed_players() -> list[_ListedPlayer]:
        names = _variant(draft).players
        return [
            _ListedPlayer(place, name, removable=len(names) > 1) for place, name in enumerate(names)
        ]

    def has_room() -> bool:
        return len(_variant(draft).names) < limits.PLAYERS

    def add_button(label: str, add: Callable[[Draft], None]) -> ft.Control:
        return button(label, partial(add, draft), picture=ft.Icons.ADD, enabled=has_room)

    return [
        each(column(gap=4), listed_players, partial(_player_row, draft)),
        live(lambda: _variant(draft).commander, partial(_commander_row, draft)),
        _remembered_names(draft),
        flow(
            add_button("Add a player", _add_player),
            when(
                lambda: not _variant(draft).commander,
                lambda: add_button("Add an enemy commander", _add_commander),
            ),
        ),
    ]


# Paths


def _set_paths(draft: Draft, paths: tuple[Path, ...]) -> None:
    """Set the alternate paths. One path alone is no alternative, so it goes too."""
    _change(draft, paths=paths if len(paths) > 1 else ())


def _add_path(draft: Draft) -> None:
    """Add a path, or the first two."""
    paths = _variant(draft).paths or (Path(name=_PATH_NAMES[0]),)
    name = _first_free(_PATH_NAMES, (path.name for path in paths))
    _set_paths(draft, (*paths, Path(name=name)))


def _flip_creep_on_path(draft: Draft, place: int, profile_id: str) -> None:
    """Fix a creep to this path and to no other, or free it if it is fixed to this one."""
    was_fixed_here = profile_id in _variant(draft).paths[place].creeps
    paths = []
    for index, path in enumerate(_variant(draft).paths):
        creeps = [key for key in path.creeps if key != profile_id]
        if index == place and not was_fixed_here:
            creeps.append(profile_id)
        paths.append(path.replace(creeps=tuple(creeps)))
    _change(draft, paths=tuple(paths))


def _open_creeps_on_path(draft: Draft, place: int) -> None:
    def card(entry: LibraryEntry[Profile]) -> ft.Control:
        def is_fixed() -> bool:
            return entry.key in _variant(draft).paths[place].creeps

        tick = icon(lambda: ft.Icons.CHECK_BOX if is_fixed() else ft.Icons.CHECK_BOX_OUTLINE_BLANK)
        flip = partial(_flip_creep_on_path, draft, place, entry.key)
        return card_button(row(grow(profile_row(entry.profile)), tick), flip, is_fixed)

    creeps = entries(draft.pack, ["creeps"])
    draft.device.open(
        f"Always on this path: {_variant(draft).paths[place].name}",
        lambda: search_list(lambda: creeps, list, search_words, card, terms=entry_terms),
    )


def _path_row(draft: Draft, numbered_path: tuple[int, Path]) -> ft.Control:
    place, path = numbered_path

    def rename(name: str) -> None:
        paths = _variant(draft).paths
        renamed = path.replace(name=clean_name(name))
        _set_paths(draft, (*paths[:place], renamed, *paths[place + 1 :]))

    def remove() -> None:
        paths = _variant(draft).paths
        _set_paths(draft, paths[:place] + paths[place + 1 :])

    open_creeps = partial(_open_creeps_on_path, draft, place)
    name_row = _name_row(
        path.name,
        partial(ask_text, draft.device, "Rename path", "Name", path.name, rename),
        button("Creeps", open_creeps, name=f"Creeps on {path.name}"),
        icon_button(ft.Icons.DELETE_OUTLINE, f"Remove {path.name}", remove),
    )
    creeps = listed(draft.pack.creeps[key].name for key in path.creeps)
    return column(name_row, note(f"Always taken by {creeps}.", size=13) if creeps else None, gap=2)


def _paths(draft: Draft) -> ft.Control:
    add_button = button(
        lambda: "Add a path" if _variant(draft).paths else "Add alternate paths",
        partial(_add_path, draft),
        picture=ft.Icons.ALT_ROUTE,
        enabled=lambda: len(_variant(draft).paths) < MOST_PATHS,
    )
    return column(
        when(lambda: _variant(draft).paths, lambda: text("Paths from the junction", size=16)),
        each(
            column(gap=4), lambda: list(enumerate(_variant(draft).paths)), partial(_path_row, draft)
        ),
        flow(add_button),
    )
