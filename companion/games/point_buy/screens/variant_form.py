"""The variant's fields. Each offers only what works with the choices above it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.engine import limits
from companion.engine.model import clean_name
from companion.engine.numbering import unused_name
from companion.engine.reference import Switch
from companion.engine.words import fold, listed
from companion.ui.reactive.live import each, live, when
from companion.ui.widgets.buttons import button, card_button, icon_button, toggle
from companion.ui.widgets.forms import ask_text, choice
from companion.ui.widgets.labels import icon, note, section, text
from companion.ui.widgets.layout import column, flow, grow, row
from companion.ui.widgets.search_list import search_list
from companion.ui.workshop.entries import Entry, entries
from ..content import variant as variants
from ..content.profiles import Profile
from ..content.variant import MOST_PATHS, Path, Variant
from .profiles import profile_row, search_words
from .scenario_form import Draft

_PLAYERS = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Teal", "Pink", "Brown")
_USUAL = {"lives": 10, "flags": 3}
_PATHS = ("Left", "Right", "Middle", "High", "Low", "Back", "Hidden")


def _now(draft: Draft) -> Variant:
    return draft.scenario.variant


def _change(draft: Draft, **changes: Any) -> None:
    before = _now(draft).goal
    draft.change(variant=_now(draft).changed(**changes))
    # Few people own ten flags.
    if _now(draft).goal != before and draft.scenario.lives == _USUAL[before]:
        draft.change(lives=_USUAL[_now(draft).goal])


def _fresh(names: tuple[str, ...], taken: list[str]) -> str:
    return next(name for name in names if fold(name) not in map(fold, taken))


def _named(
    draft: Draft, name: str, role: str, rename: Callable[[str], object], *more: ft.Control | None
) -> ft.Control:
    ask = partial(ask_text, draft.device, f"Rename {role}", "Name", name, rename)
    label = button(
        name, ask, "plain", picture=ft.Icons.EDIT_OUTLINED, name=f"Rename {name}", expand=True
    )
    return row(label, *more, gap=4)


def _players(draft: Draft) -> list[ft.Control]:
    def put(at: int, *names: str) -> None:
        players = _now(draft).players
        _change(draft, players=(*players[:at], *map(clean_name, names), *players[at + 1 :]))

    def add() -> None:
        if _now(draft).players == Variant().players:
            put(0, _fresh(_PLAYERS, list(_now(draft).names)))
        put(len(_now(draft).players), _fresh(_PLAYERS, list(_now(draft).names)))

    def player(item: tuple[int, str, bool]) -> ft.Control:
        at, name, spare = item
        drop = icon_button(
            ft.Icons.DELETE_OUTLINE, f"Remove {name}", partial(put, at), enabled=spare
        )
        return _named(draft, name, "player", partial(put, at), drop)

    def commander(name: str | None) -> ft.Control | None:
        if not name:
            return None
        leave = partial(_change, draft, commander=None)
        drop = icon_button(ft.Icons.DELETE_OUTLINE, f"Remove {name}", leave)
        return column(
            note("The enemy commander picks each wave within its power, and moves it.", 13),
            _named(draft, name, "commander", lambda new: _change(draft, commander=new), drop),
        )

    def listing() -> list[tuple[int, str, bool]]:
        players = _now(draft).players
        return [(at, name, len(players) > 1) for at, name in enumerate(players)]

    def room() -> bool:
        return len(_now(draft).names) < limits.PLAYERS

    def command() -> None:
        _change(draft, commander=unused_name("Warlord", _now(draft).names))

    appoint = partial(button, "Add an enemy commander", command, picture=ft.Icons.ADD, enabled=room)
    return [
        each(column(gap=4), listing, player),
        live(lambda: _now(draft).commander, commander),
        flow(
            button("Add a player", add, picture=ft.Icons.ADD, enabled=room),
            when(lambda: not _now(draft).commander, appoint),
        ),
    ]


def _setting(draft: Draft, switch: Switch) -> ft.Control:
    def make(values: tuple[object, ...]) -> ft.Control | None:
        if values == (getattr(Variant(), switch.field),):  # nothing to choose, and nothing to say
            return None
        return choice(
            switch.question,
            {value: switch.choices[str(value)] for value in values},
            lambda: getattr(_now(draft), switch.field),
            lambda value: _change(draft, **{switch.field: value}),
        )

    return live(lambda: _now(draft).choices(switch.field), make)


def _sending(draft: Draft) -> ft.Control:
    def flip() -> None:
        _change(draft, sending=not _now(draft).sending)

    chip = partial(toggle, "Buy creeps for rivals", lambda: _now(draft).sending, flip, size=14)
    return when(lambda: True in _now(draft).choices("sending"), lambda: flow(chip()))


def _open_fixed(draft: Draft, at: int) -> None:
    def fixed(key: str) -> bool:
        return key in _now(draft).paths[at].creeps

    def flip(key: str) -> None:
        paths = [
            p.replace(creeps=tuple(k for k in p.creeps if k != key)) for p in _now(draft).paths
        ]
        if not fixed(key):
            paths[at] = paths[at].replace(creeps=(*paths[at].creeps, key))
        _change(draft, paths=tuple(paths))

    def card(entry: Entry[Profile]) -> ft.Control:
        is_in = partial(fixed, entry.key)
        mark = icon(lambda: ft.Icons.CHECK_BOX if is_in() else ft.Icons.CHECK_BOX_OUTLINE_BLANK)
        content = row(grow(profile_row(entry.profile)), mark)
        return card_button(content, partial(flip, entry.key), is_in)

    creeps = entries(draft.pack, ["creeps"])
    draft.device.open(
        f"Always on this path: {_now(draft).paths[at].name}",
        partial(search_list, lambda: creeps, list, search_words, card),
    )


def _paths(draft: Draft) -> ft.Control:
    def put(at: int, *new: Path) -> None:
        old = _now(draft).paths
        paths = (*old[:at], *new, *old[at + 1 :])
        _change(draft, paths=paths if len(paths) > 1 else ())

    def add() -> None:
        paths = _now(draft).paths or (Path(name=_PATHS[0]),)
        more = Path(name=_fresh(_PATHS, [path.name for path in paths]))
        _change(draft, paths=(*paths, more))

    def entry(item: tuple[int, Path]) -> ft.Control:
        at, path = item
        names = listed(draft.pack.creeps[key].name for key in path.creeps)
        line = _named(
            draft,
            path.name,
            "path",
            lambda name: put(at, path.replace(name=clean_name(name))),
            button("Creeps", partial(_open_fixed, draft, at), name=f"Creeps on {path.name}"),
            icon_button(ft.Icons.DELETE_OUTLINE, f"Remove {path.name}", partial(put, at)),
        )
        return column(line, note(f"Always taken by {names}.", 13) if names else None, gap=2)

    more = button(
        lambda: "Add a path" if _now(draft).paths else "Add alternate paths",
        add,
        picture=ft.Icons.ALT_ROUTE,
        enabled=lambda: len(_now(draft).paths) < MOST_PATHS,
    )
    return column(
        when(lambda: _now(draft).paths, lambda: text("Paths from the junction", 16)),
        each(column(gap=4), lambda: list(enumerate(_now(draft).paths)), entry),
        flow(more),
    )


def players_section(draft: Draft) -> ft.Control:
    settings = (_setting(draft, s) for s in (variants.CONTEST, variants.LANES, variants.BOUNTY))
    return section("Players", *_players(draft), *settings, _sending(draft))


def map_section(draft: Draft) -> ft.Control:
    settings = (_setting(draft, switch) for switch in (variants.GOAL, variants.ESCAPE))
    return section("Goal and paths", *settings, _paths(draft))
