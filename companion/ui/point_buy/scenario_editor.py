"""Saving a roster, a start, house rules and waves for a later game."""

from functools import partial

import flet as ft

from companion.core import limits
from companion.core.errors import BadInput
from companion.core.model import checked
from companion.core.numbering import free_id
from companion.core.words import count, tallied
from companion.games.point_buy import editing
from companion.games.point_buy.editing import Kind
from companion.games.point_buy.scenario import Scenario
from companion.games.point_buy.start import make_plan
from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.foresight.forecast import forecast_button, open_forecast
from companion.ui.live import each, live, when
from companion.ui.point_buy import scenario_form as form
from companion.ui.point_buy.blueprint import pack_at
from companion.ui.point_buy.profiles import Entry, entries, pick_profile, profile_row, search_words
from companion.ui.point_buy.variant_form import map_section, players_section
from companion.ui.widgets.basics import (
    column,
    flow,
    grow,
    icon,
    note,
    pad,
    panel,
    row,
    section,
    text,
)
from companion.ui.widgets.buttons import button, card_button, icon_button, primary
from companion.ui.widgets.finder import finder
from companion.ui.widgets.forms import choice, labelled, text_field
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.workshop.collections import is_preset, unused_title


def _roster(draft: form.Draft, kind: Kind, label: str) -> ft.Control:
    every = editing.profiles(draft.pack, kind)

    def chosen(key: str) -> bool:
        keys = getattr(draft.scenario, kind)
        return keys is None or key in keys

    def flip(key: str) -> None:
        keys = set(
            every if getattr(draft.scenario, kind) is None else getattr(draft.scenario, kind)
        )
        draft.set(kind, tuple(k for k in every if (k in keys) != (k == key)))

    def card(entry: Entry) -> ft.Control:
        is_in = partial(chosen, entry.key)
        mark = icon(lambda: ft.Icons.CHECK_BOX if is_in() else ft.Icons.CHECK_BOX_OUTLINE_BLANK)
        return card_button(
            row(grow(profile_row(entry.profile)), mark), partial(flip, entry.key), is_in
        )

    def make() -> ft.Control:
        return column(
            row(
                button("All", partial(draft.set, kind, None), expand=True),
                button("None", partial(draft.set, kind, ()), expand=True),
            ),
            finder(lambda: every, lambda _: entries(draft.pack, [kind]), search_words, card),
        )

    def how_many() -> str:
        keys = getattr(draft.scenario, kind)
        return f"All {len(every)}" if keys is None else f"{len(keys)} of {len(every)}"

    pick = button("Choose", partial(draft.device.open, label, make), name=f"Choose {kind}")
    return labelled(label, pick, how_many)


def _set_waves(draft: form.Draft) -> ft.Control:
    device, creeps = draft.device, draft.pack.creeps

    def put(index: int, wave: tuple[str, ...]) -> None:
        waves = draft.scenario.waves
        draft.set("waves", (*waves[:index], *[wave] * bool(wave), *waves[index + 1 :]))
        draft.set("wave_limit", None if draft.scenario.waves else len(waves))

    def wave_at(index: int) -> tuple[str, ...]:
        return (*draft.scenario.waves, ())[index]

    def add(index: int) -> None:
        offered = entries(draft.pack, ["creeps"])
        pick_profile(
            device,
            f"Add to wave {index + 1}",
            offered,
            lambda e: put(index, (*wave_at(index), e.key)),
        )

    def member(index: int, wave: tuple[str, ...], at: int) -> ft.Control:
        name, key = f"{creeps[wave[at]].name}, place {at + 1}", wave[at]
        sooner = (*wave[: at - 1], key, wave[at - 1], *wave[at + 1 :])
        buttons = (
            icon_button(
                ft.Icons.ARROW_UPWARD,
                f"Send sooner: {name}",
                partial(put, index, sooner),
                enabled=at > 0,
            ),
            icon_button(
                ft.Icons.ADD,
                f"One more: {name}",
                partial(put, index, (*wave[:at], key, *wave[at:])),
            ),
            icon_button(
                ft.Icons.DELETE_OUTLINE,
                f"Take out: {name}",
                partial(put, index, wave[:at] + wave[at + 1 :]),
                enabled=len(wave) > 1,
            ),
        )
        return panel(
            row(text(creeps[key].name, lines=2, expand=True), *buttons, gap=2),
            theme.CARD,
            pad(10, 2),
        )

    def edit(index: int) -> None:
        def members(wave: tuple[str, ...]) -> ft.Control:
            return column(*(member(index, wave, at) for at in range(len(wave))), gap=4)

        more = partial(button, "Add a creep", partial(add, index), picture=ft.Icons.ADD)
        device.open(
            f"Wave {index + 1}", lambda: column(more(), live(partial(wave_at, index), members))
        )

    def entry(item: tuple[int, tuple[str, ...]]) -> ft.Control:
        index, wave = item
        title = text(f"Wave {index + 1}, power {sum(creeps[key].value for key in wave)}", bold=True)
        words = column(title, note(tallied(creeps[key].name for key in wave), 13, lines=3), gap=0)
        drop = icon_button(
            ft.Icons.DELETE_OUTLINE, f"Delete wave {index + 1}", partial(put, index, ())
        )
        return row(card_button(words, partial(edit, index), expand=True), drop, gap=2)

    return section(
        "Waves",
        when(lambda: not draft.scenario.waves, partial(form.rolled_waves, draft)),
        each(column(gap=6), lambda: list(enumerate(draft.scenario.waves)), entry),
        note(
            lambda: count(len(draft.scenario.waves), "set wave") + ". With none, waves are rolled."
        ),
        flow(
            button("Add a set wave", lambda: add(len(draft.scenario.waves)), picture=ft.Icons.ADD)
        ),
    )


def scenario_screen(device: Device, home: str, key: str) -> Make:
    pack = pack_at(device, home)
    if key and key not in pack.scenarios:
        raise BadInput("That scenario is not in this collection.")
    draft = form.Draft(
        device, pack, pack.scenarios.get(key) or Scenario(name="New scenario", wave_limit=6)
    )

    async def save() -> None:
        nonlocal key
        now, scenario = pack_at(device, home), checked(draft.scenario)
        make_plan(now, scenario)
        key = key or free_id(scenario.name, now.scenarios)
        now = checked(now, scenarios={**now.scenarios, key: scenario})
        if is_preset(home):
            saved = await device.shelf.library.save(now.but(name=unused_title(device, now.name)))
        else:
            saved = await device.shelf.library.save(now, home)
        await device.go(f"/workshop/{saved}/scenarios")

    def make() -> ft.Control:
        scenario = draft.scenario
        levels = {None: "Unrated", "easy": "Easy", "normal": "Normal", "hard": "Hard"}
        about = section(
            "The scenario",
            text_field("Name", scenario.name, partial(draft.set, "name")),
            text_field(
                "Description",
                scenario.description,
                partial(draft.set, "description"),
                most=limits.NOTE_LENGTH,
            ),
            choice("", levels, lambda: draft.scenario.difficulty, partial(draft.set, "difficulty")),
            _roster(draft, "towers", "Towers on sale"),
            _roster(draft, "creeps", "Creeps in rolled waves"),
        )
        right = [
            players_section(draft),
            section("The start", *form.start(draft)),
            map_section(draft),
            section("House rules", *form.house_rules(draft), gap=16),
        ]
        forecast = forecast_button(device, lambda: open_forecast(device, pack, draft.scenario))
        label = "Save in a copy of this preset" if is_preset(home) else "Save scenario"
        return page(
            device,
            f"Scenario for {pack.name}",
            side_by_side(device, [about, _set_waves(draft)], right),
            footer=row(forecast, primary(label, save, expand=True)),
            back=partial(device.go, f"/workshop/{home}/scenarios"),
            most=1140,
        )

    return make
