"""The table screen. What the table keeps count of decides what is on it."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

import flet as ft

from companion.engine import limits
from companion.engine.words import count as counted
from companion.ui import theme
from companion.ui.reactive.live import live, when
from companion.ui.table.banner import Banner, banner, banner_height
from companion.ui.table.counters import Counter
from companion.ui.table.frame import GAP, MenuItem, TableView, Tile, body_size, side_width
from companion.ui.table.orders import dense_orders, orders_panel
from companion.ui.table.result import onward_buttons, result_panel
from companion.ui.table.seat import Seat
from companion.ui.table.step_tile import NARROWEST
from companion.ui.table.unit_card import Size
from companion.ui.widgets.buttons import button, icon_button, tab_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import CENTRE, STRETCH, column, grow, row
from ..rules import actions as do
from ..rules.state import ENDINGS, Count, Game, new_game
from . import counters, dialogs, units
from .abacus import abacus
from .forms import TableForm
from .selection import Selection
from .setup import keep_as_template

Page = Callable[[float, float], ft.Control]


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)
    turn = Counter(
        "turn",
        "turn",
        "hourglass",
        lambda: seat.game.turn,
        lambda n: do.SetTurn(value=n),
        lambda: (1, limits.COUNTER),
    )

    def on_top() -> list[Counter | Tile]:
        return [*(partial(counters.tile, selection, count) for count in _split(selection)[0]), turn]

    def shape() -> object:
        table = seat.game.table
        return table.players, table.counters, table.units, table.abacus, table.facing, table.phases

    return TableView(
        selection,
        counters=on_top,
        menu=partial(_menu, selection),
        body=partial(_body, selection),
        result=partial(_result, seat),
        shape=shape,
        dice=MenuItem("Roll dice", "rolling-dices", partial(dialogs.open_dice, selection)),
    )


def _split(selection: Selection) -> tuple[list[Count], list[Count]]:
    """The counts along the top, and the rest. A player's own come before the others'."""
    game, device = selection.game, selection.device
    counts = sorted(game.counts, key=lambda c: c.player not in ("", selection.seat.player))
    room = (device.width - 2 * GAP) * (0.48 if device.on_its_side else 1)
    fit = int(room // 101 if device.is_small else room // 165) - 1
    if not (game.table.units or game.table.abacus):
        fit = 0
    elif len(counts) > fit:
        fit = min(fit, sum(count.player in ("", selection.seat.player) for count in counts))
    return counts[:fit], counts[fit:]


def _open_table(seat: Seat[Game]) -> None:
    form = TableForm.in_game(seat)
    seat.device.open("Change the table", lambda: column(*form.sections(), gap=0), 560)


def _menu(selection: Selection) -> list[MenuItem]:
    seat, device = selection.seat, selection.device

    def endings() -> ft.Control:
        won = {player: f"{name} won" for player, name in seat.game.players.items()}
        every = ((won if len(won) > 1 else {}) | ENDINGS).items()
        return column(
            *(button(words, partial(seat.play, do.EndGame(ending=k))) for k, words in every)
        )

    end = partial(device.open, "End the game", endings, 380, lambda: not seat.game.ending)
    keep = partial(keep_as_template, device, seat.game.table)
    going = [
        MenuItem("Change the table", "cog", partial(_open_table, seat)),
        MenuItem("End the game", "laurels-trophy", end),
    ] * (not seat.game.ending)
    return [
        *going,
        MenuItem("Keep as a template", ft.Icons.BOOKMARK_ADD_OUTLINED, keep),
    ] * selection.master


def _banner(selection: Selection, width: float) -> ft.Control:
    def work_out() -> Banner:
        game, phases = selection.game, selection.game.table.phases
        wave = f"Wave {game.wave}" if game.wave else f"Turn {game.turn}"
        prompt = "Tap cards to mark them." * bool(game.units)
        return Banner(
            phases[game.phase][:18] if phases else wave,
            ("defender", "enemy", "building", "between")[game.phase % 4],
            prompt,
        )

    return banner(selection.device, work_out, width, slim=True)


def _tools(selection: Selection, width: float) -> ft.Control:
    """The marked units' keys take its place, so that no card moves."""
    seat, roomy = selection.seat, width >= 560

    def tool(label: Any, tap: Any, picture: theme.Picture, **more: Any) -> ft.Control:
        return button(
            label, tap, picture=picture if roomy else None, size=14, expand=True, fixed=True, **more
        )

    def entering() -> ft.Control:
        def label() -> str:
            queue = seat.game.queue
            return f"Place {queue[0].name}" + f", 1 of {len(queue)}" * roomy if queue else ""

        enter = tool(
            label,
            partial(seat.play, do.Enter()),
            "entry-door",
            tone="gold",
            meaning=lambda: seat.game.queue,
        )
        return row(
            enter,
            icon_button(
                ft.Icons.LIST, "The queue", partial(dialogs.open_queue, selection), "outline"
            ),
            gap=4,
        )

    def make(marked: bool) -> ft.Control:
        if marked:
            return units.marked_keys(selection, width)
        add = tool("Add units", partial(dialogs.open_add, selection), ft.Icons.ADD)
        wave = tool("Roll a wave", partial(dialogs.open_wave, selection), "flying-flag")
        queue = when(lambda: seat.game.queue, entering, expand=2)
        return column(
            _banner(selection, width),
            row(add, wave if selection.master else None, queue, gap=4),
            gap=4,
        )

    height = banner_height(selection.device, True) + theme.TARGET + 4
    return live(lambda: bool(selection.marked), make, width=width, height=height)


def _units(selection: Selection, width: float, height: float) -> ft.Control:
    seat, device = selection.seat, selection.device
    tools = banner_height(device, True) + theme.TARGET + 10

    def cards(across: float, down: float) -> ft.Control:
        return ft.Container(units.cards(selection, Size(across, down)), width=across, height=down)

    if device.on_its_side:
        orders = dense_orders(seat, tuple, 304, height - tools)
        aside = column(_tools(selection, 304), grow(), orders, gap=0, width=304, tight=False)
        return row(
            cards(width - 304 - GAP, height), aside, vertical_alignment=STRETCH, height=height
        )
    rest = [] if device.is_small else _split(selection)[1]
    if device.is_small:
        grid = units.cards(selection, Size(width, height - tools - theme.TARGET - 12))
        orders = dense_orders(seat, tuple, width, height * 0.26)
        return column(_tools(selection, width), grid, orders, gap=6, height=height, tight=False)
    side, tall = side_width(device) + 50, min(height * 0.55, 84 * len(rest) - GAP)
    counts = counters.grid(selection, rest, side, tall) if rest else None
    aside = column(counts, orders_panel(seat, tuple, expand=True), width=side, tight=False)
    width -= side + GAP
    middle = column(_tools(selection, width), cards(width, height - tools), gap=6, width=width)
    return row(middle, aside, vertical_alignment=STRETCH, height=height)


def _pages(selection: Selection, rest: list[Count], width: float) -> dict[str, Page]:
    game = selection.game
    pages: dict[str, Page] = {"Units": partial(_units, selection)} if game.table.units else {}

    def abacuses(players: list[str], width: float, height: float) -> ft.Control:
        each = min(640, (width + GAP) // len(players) - GAP)
        return row(
            *(abacus(selection, p, each, height) for p in players),
            alignment=ft.MainAxisAlignment.CENTER,
        )

    players = sorted(game.players, key=lambda p: p != selection.seat.player) * game.table.abacus
    for at in range(0, len(players), across := max(1, int(width // 380))):
        some = players[at : at + across]
        pages[", ".join(game.players[p] for p in some) + ": abacus"] = partial(abacuses, some)
    if rest and not pages:
        pages["Counters"] = partial(counters.filling, selection)
    elif rest and (selection.device.is_small or not game.table.units):
        pages["Counters"] = partial(counters.grid, selection, rest)
    return pages


def _body(selection: Selection) -> ft.Control:
    seat, table, (width, height) = selection.seat, selection.game.table, body_size(selection.seat)
    rest, strip = _split(selection)[1], None
    rows = ceil(len(rest) / ((width + GAP) // (NARROWEST + GAP)))
    beside = table.units and not seat.device.is_small
    if (table.units or table.abacus) and not beside and 0 < rows <= height // 300:
        strip, rest = counters.grid(selection, rest, width, 64 * rows - GAP), []
        height -= 64 * rows - 2
    if not (pages := _pages(selection, rest, width)):
        keys = (
            button("Add a counter", TableForm.in_game(seat).counters.add, "gold"),
            button("Change the table", partial(_open_table, seat)),
        )
        empty = column(
            note("Only the turns are counted so far.", 16, centred=True),
            *keys * selection.master,
            width=280,
        )
        pages[""] = lambda across, down: ft.Container(empty, alignment=CENTRE, height=down)

    def shown() -> str:
        return selection.page() if selection.page() in pages else next(iter(pages))

    def tab(name: str) -> ft.Control:
        tap = partial(selection.page.set, name)
        return tab_button(
            name.removesuffix(": abacus"),
            lambda: shown() == name,
            tap,
            "plain",
            name=name,
            picture="abacus" if name.endswith(": abacus") else None,
            width=max(72, (width + 4) // len(pages) - 4),
            fixed=True,
        )

    phase = _banner(selection, width) if table.phases and not table.units else None
    tabs = row(*map(tab, pages), gap=4, scroll=ft.ScrollMode.AUTO) if len(pages) > 1 else None
    height -= (banner_height(seat.device, True) + 6) * bool(phase) + (theme.TARGET + 6) * bool(tabs)
    return column(strip, phase, tabs, live(shown, lambda name: pages[name](width, height)), gap=6)


def _result(seat: Seat[Game]) -> ft.Control:
    game = seat.game
    won = game.ending != "lost" and (game.ending in ENDINGS or seat.player in (None, game.ending))
    figures = {count.title: game.value(count) for count in game.counts[:16]}
    onward = onward_buttons(seat, do.PlayOn(), new_game(game.table, seed=0))
    after = f"After {counted(game.turn, 'turn')}."
    return result_panel(won, game.verdict, after, figures, onward, small=seat.device.is_small)
