"""The workshop's odds: every tower against every creep, a page at a time."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import flet as ft

from companion.defence.definition import as_defence
from companion.engine.content.packs import BasePack
from companion.engine.odds import Grid, GridEntry, Odds, percent
from companion.engine.words import some
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import icon_button, tappable
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import CENTRE, CENTRED, column, grow, panel, row

_WIDTH, _CELL, _ROWS = 1160, 60, 16
_MEASURES = {"price": "For the price", "damage": "Damage", "kill": "Kill"}


class _View:
    def __init__(self, grid: Grid) -> None:
        self.grid, self.measure = grid, "price"
        self.first = {"towers": 0, "creeps": 0}

    def value(self, tower: GridEntry, odds: Odds) -> Fraction:
        if self.measure == "price":
            return self.grid.for_the_price(tower, odds)
        return odds.kill if self.measure == "kill" else odds.damage

    def shown(self, value: Fraction) -> str:
        if self.measure == "kill":
            return percent(value)
        return f"{float(value):.{2 if value < 1 else 1 if value < 100 else 0}f}"


def open_grid(device: Device, pack: BasePack) -> None:
    grid = as_defence(device.games[pack.game]).grid(pack, None)
    view, word = _View(grid), grid.creep_word

    captions = {
        "price": f"Average damage in a turn, for each 100 {grid.money} spent.",
        "damage": "Average damage in a turn.",
        "kill": "The chance to kill it in one turn.",
    }

    def make() -> ft.Control:
        if not (grid.towers and grid.creeps):
            return note(f"The odds need at least one tower and one {word}.", 16)
        unhurt = text(f"No tower can hurt {some(grid.unhurt, 12)}.", 15, theme.BAD)
        return column(
            choice("", _MEASURES, lambda: view.measure, partial(setattr, view, "measure")),
            note(lambda: captions[view.measure] + " Tap a square for its working."),
            unhurt if grid.unhurt else None,
            live(
                lambda: (view.measure, *view.first.values(), device.width),
                lambda _: _page(device, view),
            ),
            note(grid.method),
            gap=12,
        )

    device.open(f"Odds: {pack.name}", make, _WIDTH)


def _turner(view: _View, which: str, word: str, size: int, total: int) -> ft.Control | None:
    first = view.first[which]

    def turn(picture: ft.IconData, name: str, to: int) -> ft.Control:
        def go() -> None:
            if -size < to < total:
                view.first[which] = max(0, to)

        return icon_button(picture, f"{name} {word}s", go, "plain", enabled=-size < to < total)

    place = f"{word.capitalize()}s {first + 1:,} to {min(total, first + size):,} of {total:,}"
    turner = row(
        turn(ft.Icons.CHEVRON_LEFT, "Previous", first - size),
        note(place, centred=True, expand=True),
        turn(ft.Icons.CHEVRON_RIGHT, "Next", first + size),
    )
    return turner if first or total > size else None


def _page(device: Device, view: _View) -> ft.Control:
    grid, side = view.grid, 92 if device.layout == "phone" else 150
    across = int((min(_WIDTH, device.width - 16) - 34 - side) // _CELL)
    towers = grid.towers[view.first["towers"] :][:_ROWS]
    creeps = grid.creeps[view.first["creeps"] :][:across]
    odds = {(t, c): grid.odds(t.id, c.id) for t in towers for c in creeps}
    best = max(view.value(tower, each) for (tower, _), each in odds.items()) or 1

    def head(creep: GridEntry) -> ft.Control:
        name = text(creep.name, 11, lines=2, centred=True)
        words = column(badge(creep.appearance, 26), name, gap=3, horizontal_alignment=CENTRED)
        return ft.Container(words, height=60, expand=True)

    def square(tower: GridEntry, creep: GridEntry) -> ft.Control:
        each = odds[tower, creep]
        value, name = view.value(tower, each), f"{tower.name} against {creep.name}"
        shown = view.shown(value) if each.damage else "None"
        ink = theme.INK if each.damage else theme.LOOKS["bad"].ink
        shade = ft.Colors.with_opacity(round(0.04 + 0.42 * float(value / best), 2), theme.GOOD)
        box = ft.Container(
            text(shown, 14, ink, lines=1, semantics_label=f"{name}: {shown}"),
            height=theme.TARGET,
            alignment=CENTRE,
            border_radius=6,
            bgcolor=shade if each.damage else theme.LOOKS["bad"].fill,
        )
        working = partial(_working, grid, tower, each)
        return tappable(box, partial(device.open, name, working, 480), expand=True)

    def line(tower: GridEntry) -> ft.Control:
        words = column(
            text(tower.name, 13, lines=2), note(f"{tower.price} {grid.money}", 11), gap=0
        )
        picture = badge(tower.appearance, 28) if side > 100 else None
        label = row(picture, grow(words), width=side)
        return row(label, *(square(tower, creep) for creep in creeps), gap=2)

    return column(
        _turner(view, "creeps", grid.creep_word, across, len(grid.creeps)),
        column(row(ft.Container(width=side), *map(head, creeps), gap=2), *map(line, towers), gap=2),
        _turner(view, "towers", "tower", _ROWS, len(grid.towers)),
    )


def _working(grid: Grid, tower: GridEntry, odds: Odds) -> ft.Control:
    worth = float(grid.for_the_price(tower, odds))
    average = f"Average damage: {float(odds.damage):.2f}, or {worth:.2f} for 100 {grid.money}."
    lines: Sequence[str] = (*odds.working, average)
    return panel(column(*(text(line, 15) for line in lines)), theme.CARD, 14)
