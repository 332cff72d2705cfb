"""The workshop's odds: every tower against every creep, a page at a time."""

from fractions import Fraction
from functools import partial
from typing import Literal

import flet as ft

from companion.defence.definition import as_defence
from companion.engine.content.packs import BasePack
from companion.engine.odds import Grid, GridEntry, Odds, percent
from companion.engine.words import some
from companion.ui import theme
from companion.ui.device import Device
from companion.ui.reactive.live import Var, live
from companion.ui.widgets.buttons import icon_button, tappable
from companion.ui.widgets.forms import choice
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import CENTRE, CENTRED, column, grow, panel, row

_DIALOG_WIDTH = 1160
_SQUARE_WIDTH = 60
_TOWERS_A_PAGE = 16

_Measure = Literal["price", "damage", "kill"]
_MEASURES: dict[_Measure, str] = {"price": "For the price", "damage": "Damage", "kill": "Kill"}


class _View:
    """Which page of the grid is open, and what its squares measure."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.measure = Var[_Measure]("price")
        self.first_tower = Var(0)
        self.first_creep = Var(0)

    def value(self, tower: GridEntry, odds: Odds) -> Fraction:
        """Return the number for one square, by the measure that is chosen."""
        if self.measure() == "price":
            return self.grid.for_the_price(tower, odds)
        return odds.kill if self.measure() == "kill" else odds.damage

    def written(self, value: Fraction) -> str:
        """Return a value as text that is short enough for a square."""
        if self.measure() == "kill":
            return percent(value)
        if value < 1:
            return f"{float(value):.2f}"
        if value < 100:
            return f"{float(value):.1f}"
        return f"{float(value):.0f}"

    def caption(self) -> str:
        meanings: dict[_Measure, str] = {
            "price": f"Average damage in a turn, for each 100 {self.grid.money} spent.",
            "damage": "Average damage in a turn.",
            "kill": "The chance to kill it in one turn.",
        }
        return f"{meanings[self.measure()]} Tap a square for its working."


def open_grid(device: Device, pack: BasePack) -> None:
    """Open the odds of every tower in a collection against each of its creeps."""
    view = _View(as_defence(device.games[pack.game]).grid(pack, None))
    device.open(f"Odds: {pack.name}", partial(_dialog_body, device, view), _DIALOG_WIDTH)


def _dialog_body(device: Device, view: _View) -> ft.Control:
    grid = view.grid
    if not grid.towers or not grid.creeps:
        return note(f"The odds need at least one tower and one {grid.creep_word}.", 16)
    unhurt = text(f"No tower can hurt {some(grid.unhurt, 12)}.", 15, theme.BAD)
    return column(
        choice("", _MEASURES, view.measure, view.measure.set),
        note(view.caption),
        unhurt if grid.unhurt else None,
        live(
            lambda: (view.measure(), view.first_tower(), view.first_creep(), device.width),
            lambda _: _page(device, view),
        ),
        note(grid.method),
        gap=12,
    )


def _page_turner(first_shown: Var[int], noun: str, page_size: int, total: int) -> ft.Control | None:
    """Return Previous and Next for the towers or the creeps, or None if they are all in view."""
    start = first_shown()
    if start == 0 and total <= page_size:
        return None

    def turn_button(picture: ft.IconData, name: str, new_start: int) -> ft.Control:
        has_page = -page_size < new_start < total

        def turn() -> None:
            if has_page:
                first_shown.set(max(0, new_start))

        return icon_button(picture, name, turn, "plain", enabled=has_page)

    end = min(total, start + page_size)
    place = f"{noun.capitalize()}s {start + 1:,} to {end:,} of {total:,}"
    return row(
        turn_button(ft.Icons.CHEVRON_LEFT, f"Previous {noun}s", start - page_size),
        note(place, centred=True, expand=True),
        turn_button(ft.Icons.CHEVRON_RIGHT, f"Next {noun}s", start + page_size),
    )


def _creep_heading(creep: GridEntry) -> ft.Control:
    name = text(creep.name, 11, lines=2, centred=True)
    heading = column(badge(creep.appearance, 26), name, gap=3, horizontal_alignment=CENTRED)
    return ft.Container(heading, height=60, expand=True)


def _tower_heading(grid: Grid, tower: GridEntry, width: int) -> ft.Control:
    price = note(f"{tower.price} {grid.money}", 11)
    details = column(text(tower.name, 13, lines=2), price, gap=0)
    picture = badge(tower.appearance, 28) if width > 100 else None
    return row(picture, grow(details), width=width)


def _square(
    device: Device, view: _View, tower: GridEntry, creep: GridEntry, odds: Odds, best: Fraction
) -> ft.Control:
    """Show one tower against one creep. It is greener the nearer it is to the page's `best`."""
    ink: str
    if odds.damage:
        value = view.value(tower, odds)
        figure = view.written(value)
        ink = theme.INK
        # From a faint tint at 0, up to 0.46 for the best square.
        opacity = round(0.04 + 0.42 * float(value / best), 2)
        fill = ft.Colors.with_opacity(opacity, theme.GOOD)
    else:
        figure = "None"
        ink = theme.LOOKS["bad"].ink
        fill = theme.LOOKS["bad"].fill
    name = f"{tower.name} against {creep.name}"
    box = ft.Container(
        text(figure, 14, ink, lines=1, semantics_label=f"{name}: {figure}"),
        height=theme.TARGET,
        alignment=CENTRE,
        border_radius=6,
        bgcolor=fill,
    )
    working = partial(_working, view.grid, tower, odds)
    return tappable(box, partial(device.open, name, working, width=480), expand=True)


def _page(device: Device, view: _View) -> ft.Control:
    grid = view.grid
    heading_width = 92 if device.layout == "phone" else 150
    # A dialog leaves 8 at each side of the screen, and has 16 of padding at each side within.
    # Another 2 are left spare.
    inner_width = min(_DIALOG_WIDTH, device.width - 16) - 34
    creeps_a_page = int((inner_width - heading_width) // _SQUARE_WIDTH)
    towers = grid.towers[view.first_tower() :][:_TOWERS_A_PAGE]
    creeps = grid.creeps[view.first_creep() :][:creeps_a_page]
    odds = {(tower, creep): grid.odds(tower.id, creep.id) for tower in towers for creep in creeps}
    best = max(view.value(tower, odds[tower, creep]) for tower, creep in odds) or Fraction(1)

    rows = [row(ft.Container(width=heading_width), *map(_creep_heading, creeps), gap=2)]
    for tower in towers:
        squares = [
            _square(device, view, tower, creep, odds[tower, creep], best) for creep in creeps
        ]
        rows.append(row(_tower_heading(grid, tower, heading_width), *squares, gap=2))
    return column(
        _page_turner(view.first_creep, grid.creep_word, creeps_a_page, len(grid.creeps)),
        column(*rows, gap=2),
        _page_turner(view.first_tower, "tower", _TOWERS_A_PAGE, len(grid.towers)),
    )


def _working(grid: Grid, tower: GridEntry, odds: Odds) -> ft.Control:
    """Show how one square's odds are worked out."""
    worth = float(grid.for_the_price(tower, odds))
    average = f"Average damage: {float(odds.damage):.2f}, or {worth:.2f} for 100 {grid.money}."
    lines = [text(line, 15) for line in (*odds.working, average)]
    return panel(column(*lines), theme.CARD, 14)
