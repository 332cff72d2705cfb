"""The wave roller, which needs no game to be open."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.defence.dice_table import TableRow, dice_table
from companion.defence.waves import Candidate
from companion.engine import limits
from companion.engine.errors import BadInput
from companion.engine.words import count, tallied
from companion.ui import theme
from companion.ui.device import Device, Make
from companion.ui.reactive.live import live, when
from companion.ui.widgets.buttons import button, icon_button, primary, toggle
from companion.ui.widgets.forms import choice, labelled, stepper
from companion.ui.widgets.labels import badge, note, section, text
from companion.ui.widgets.layout import column, flow, group, grow, pad, panel, row
from companion.ui.widgets.pages import page, side_by_side
from companion.ui.widgets.paging import Pager
from companion.ui.widgets.profiles import pick_one, tick_list
from companion.ui.workshop.collections import collection, is_preset
from ...content.fetching import Fetch, to_fetch
from ...content.scenario import Pack
from ..profiles import profile_row
from .roller_draft import WaveDraft


def _name(creep: Candidate) -> str:
    return creep.name


def _row(draft: WaveDraft, creep: Candidate) -> ft.Control:
    return profile_row(draft.pack.creeps[creep.id])


def _pick_creeps(draft: WaveDraft) -> None:
    owned = [creep for creep in draft.creeps if creep.models != 0]

    def picked(creep: Candidate) -> bool:
        return creep.id in draft.picked

    def pick(creeps: Sequence[Candidate], yes: bool) -> None:
        keys = {creep.id for creep in creeps}
        draft.picked = draft.picked | keys if yes else draft.picked - keys

    make = partial(tick_list, draft.device, owned, _name, partial(_row, draft), picked, pick)
    draft.device.open(lambda: f"{count(len(draft.picked), 'creep')} picked", make)


def _swap(draft: WaveDraft, index: int) -> None:
    nearest = draft.lineup.swaps(index, draft.creeps, fit=draft.fit)
    rank = {creep: place for place, creep in enumerate(nearest)}

    def swap(creep: Candidate) -> None:
        draft.lineup = draft.lineup.swapped(index, creep)

    title = f"Swap {draft.lineup.places[index].creep.name} for"
    pick_one(draft.device, title, nearest, _name, partial(_row, draft), swap, rank.get)


def _real_dice(draft: WaveDraft) -> None:
    table, pager = dice_table(draft.pool), Pager("rows", 21)

    def entry(line: TableRow) -> ft.Control:
        faces = text(line.faces, 17, theme.GOLD, bold=True, width=56 if table.sides < 1000 else 100)
        name = text(line.creep.name if line.creep else "Roll again", lines=3, expand=True)
        worth = note(f"Worth {line.creep.value}") if line.creep else None
        return group(panel(row(faces, name, worth), theme.CARD, pad(10, 8)))

    def make() -> ft.Control:
        if not table.rows:
            return note("Pick at least one creep first.")
        how = note(f"The power is {draft.power}. {table.instructions}")
        return column(how, pager.rows(lambda: table.rows, entry))

    draft.device.open(f"Roll with a d{table.sides}", make)


def _settings(draft: WaveDraft) -> ft.Control:
    def number(label: str, field: str) -> ft.Control:
        value, change = partial(getattr, draft, field), partial(setattr, draft, field)
        return labelled(
            label, stepper(draft.device, label.lower(), value, change, 1, limits.WAVE_POWER)
        )

    def power(by_scale: bool) -> ft.Control:
        if by_scale:
            return column(number("Scale", "scale"), number("Wave number", "number"))
        return number("Power", "set_power")

    sources = {True: "Scale × wave", False: "A set power"}
    return section(
        "What to roll",
        choice("", sources, lambda: draft.by_scale, partial(setattr, draft, "by_scale")),
        live(lambda: draft.by_scale, power),
        labelled(
            "Creeps",
            button("Pick creeps", partial(_pick_creeps, draft), picture=ft.Icons.CHECKLIST),
            lambda: f"{len(draft.picked):,} of {len(draft.creeps):,} picked",
        ),
        flow(
            toggle(
                "Fit the miniatures owned",
                lambda: draft.fit,
                lambda: setattr(draft, "fit", not draft.fit),
                size=14,
            ),
            button(
                "Table for real dice",
                partial(_real_dice, draft),
                picture=ft.Icons.CASINO_OUTLINED,
                size=14,
            ),
        ),
    )


def _names(draft: WaveDraft) -> str:
    return tallied(place.creep.name for place in draft.lineup.places)


def _total(draft: WaveDraft) -> ft.Control:
    def total() -> str:
        wave = draft.lineup.wave
        return f"Total {wave.total} of {wave.power}, {count(len(wave.creeps), 'creep')}"

    def warning(sentence: str) -> ft.Control | None:
        look = theme.LOOKS["bad"]
        return panel(text(sentence, 14, look.ink), look.fill, 10) if sentence else None

    names = note(partial(_names, draft), lines=2)
    words = column(text(total, 20, display=True), names, live(draft.warning, warning))
    return section(
        "The wave",
        group(words, identifier="total", live_region=True),
        flow(
            button("Play this wave", draft.play, "gold", picture=ft.Icons.PLAY_ARROW),
            button("Print", draft.print, picture=ft.Icons.PRINT_OUTLINED),
        ),
    )


def _fetch(draft: WaveDraft, pager: Pager) -> ft.Control:
    def entry(fetch: Fetch) -> ft.Control:
        creep = draft.pack.creeps[fetch.id]
        words = column(
            text(f"{fetch.miniatures} × {creep.name}", bold=True, lines=3),
            note(fetch.remark, 12.5) if fetch.remark else None,
            gap=0,
        )
        return row(badge(creep.appearance, 44), grow(words), gap=10)

    def needs() -> list[Fetch]:
        return to_fetch(draft.pack, (place.creep.id for place in draft.lineup.places))

    return section("Miniatures to fetch", group(pager.rows(needs, entry), identifier="fetch"))


def _order(draft: WaveDraft, pager: Pager) -> ft.Control:
    def entry(spot: tuple[int, Candidate]) -> ft.Control:
        index, creep = spot
        name = f"{creep.name}, place {index + 1}"

        def kept() -> bool:
            return draft.lineup.places[index].kept

        def move(picture: ft.IconData, verb: str, to: int) -> ft.Control:
            def tap() -> None:
                draft.lineup = draft.lineup.moved(index, to)
                pager.show(max(0, to))

            def possible() -> bool:
                return 0 <= to < len(draft.lineup.places)

            return icon_button(picture, f"{verb}: {name}", tap, enabled=possible)

        tools = row(
            button(
                lambda: "Kept" if kept() else "Keep",
                lambda: setattr(draft, "lineup", draft.lineup.keeping(index, not kept())),
                lambda: "gold" if kept() else "outline",
                picture=lambda: ft.Icons.LOCK if kept() else ft.Icons.LOCK_OPEN,
                name=f"Keep: {name}",
                selected=kept,
                size=13,
                width=76,
            ),
            button("Swap", partial(_swap, draft, index), name=f"Swap: {name}", size=13, width=60),
            move(ft.Icons.ARROW_UPWARD, "Send sooner", index - 1),
            move(ft.Icons.ARROW_DOWNWARD, "Send later", index + 1),
            gap=4,
            alignment=ft.MainAxisAlignment.END,
        )
        number = text(str(index + 1), 17, theme.GOLD, bold=True)
        who = row(number, grow(_row(draft, creep)), gap=10)
        phone = draft.device.layout == "phone"
        content = column(who, tools, gap=4) if phone else row(grow(who), tools)
        return group(panel(content, theme.CARD, pad(10, 6)), identifier=f"place-{index + 1}")

    def spots() -> list[tuple[int, Candidate]]:
        return list(enumerate(draft.lineup.wave.creeps))

    hint = note("A kept creep stays in its place when you roll again.", 13)
    return section("In order", hint, pager.rows(spots, entry))


def roller_screen(device: Device, key: str) -> Make:
    pack = collection(device, key)
    if not isinstance(pack, Pack):
        raise BadInput("The wave roller needs a Point-Buy collection.")
    draft = WaveDraft(device, pack, fit=not is_preset(key))
    fetching, order = Pager("miniatures", 20), Pager("places", 12)

    def roll() -> None:
        draft.roll()
        fetching.page = order.page = 0

    def rolled() -> bool:
        return bool(draft.lineup.places)

    def summary() -> str:
        """On a small screen the wave is below the fold, and a roll would seem to do nothing."""
        if rolled() and draft.lineup.power == draft.power:
            return f"Power {draft.power:,}: {_names(draft)}"
        return f"Power {draft.power:,}"

    def waiting() -> ft.Control:
        return section("The wave", note("Tap Roll wave, and the creeps to fetch appear here."))

    def make() -> ft.Control:
        settings = _settings(draft)
        total = live(rolled, lambda yes: _total(draft) if yes else waiting())
        fetch = when(rolled, partial(_fetch, draft, fetching))
        places = when(rolled, partial(_order, draft, order))
        if device.layout == "wide":
            body = side_by_side(device, [settings, fetch], [total, places])
        else:
            body = column(settings, total, fetch, places, gap=12)
        phone = device.layout == "phone"
        footer = row(
            note(summary, 13 if phone else 16, lines=3, expand=True),
            primary("Roll wave", roll, width=140 if phone else 320),
        )
        back = partial(device.go, f"/workshop/{key}")
        return page(
            device,
            f"Wave roller: {pack.name}",
            body,
            footer=footer,
            back=back,
            most=1140,
            kept=draft.kept,
        )

    return make
