"""The table screen. What the table keeps count of decides what is on it.

The orders are the checklist of what to move on the real table (see `engine/table/orders.py`). A
player marks units by tapping their cards, to change several at once.
"""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any, NamedTuple

import flet as ft

from companion.engine import limits
from companion.engine.words import count as counted
from companion.ui import theme
from companion.ui.reactive.live import live, when
from companion.ui.table.banner import Banner, banner, banner_height
from companion.ui.table.counters import Counter
from companion.ui.table.frame import GAP, MenuItem, TableView, Tile, body_size, side_width
from companion.ui.table.order_strip import orders_strip, orders_strip_height
from companion.ui.table.orders import dense_orders
from companion.ui.table.result import onward_buttons, result_panel
from companion.ui.table.seat import Seat
from companion.ui.table.step_tile import NARROWEST
from companion.ui.widgets.buttons import button, icon_button, tab_button
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import CENTRE, STRETCH, Size, column, grow, row
from ..rules import actions as do
from ..rules.start import rematch
from ..rules.state import ENDINGS, Count, Game
from . import counters, dialogs, units
from .abacus import abacus
from .forms import TableForm
from .owners import brief_name
from .players import Players
from .selection import Selection
from .setup import keep_game_as_template

Draw = Callable[[float, float], ft.Control]  # in a width and a height

_SIDE_TOOLS_WIDTH = 304  # on a phone that lies on its side
_STRIP_ROW_HEIGHT = 64  # in the strip of counts above the units or the abacuses
_BODY_HEIGHT_PER_STRIP_ROW = 300  # the strip may have one row for each such height of the body
_SIDE_TILE_HEIGHT = 84  # of a count beside the units, with its gap
_NARROWEST_ABACUS = 380  # where several share a page
_WIDEST_ABACUS = 640
_LONGEST_PHASE_TITLE = 18  # in letters
_MOST_COUNTS_IN_RESULT = 16


class _Page(NamedTuple):
    """One tab of the screen's body."""

    label: str
    draw: Draw
    is_abacus: bool = False

    @property
    def name(self) -> str:
        return f"{self.label}: abacus" if self.is_abacus else self.label


class _Counts(NamedTuple):
    on_top: list[Count]
    in_the_body: list[Count]


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)
    turn = Counter(
        "turn",
        "turn",
        "hourglass",
        lambda: seat.game.turn,
        lambda value: do.SetTurn(value=value),
        lambda: (1, limits.COUNTER),
        has_steps=False,
    )

    def on_top() -> list[Counter | Tile]:
        counts = _divided_counts(selection).on_top
        return [*(partial(counters.tile, selection, count) for count in counts), turn]

    def shape() -> object:
        """Return the parts of the table that decide its layout, which is redone if they change."""
        table = seat.game.table
        switches = (table.units, table.activations, table.abacus, table.facing)
        return seat.game.present, table.counters, table.phases, switches

    return TableView(
        selection,
        counters=on_top,
        menu=partial(_menu, selection),
        body=partial(_body, selection),
        result=partial(_result, seat),
        shape=shape,
        dice=MenuItem("Roll dice", "rolling-dices", partial(dialogs.open_dice, selection)),
    )


def _divided_counts(selection: Selection) -> _Counts:
    """Divide the counts between the top bar and the body. A player's own come before others'."""
    game = selection.game
    device = selection.device
    own = [count for count in game.counts if count.player in ("", selection.seat.player)]
    counts = own + [count for count in game.counts if count not in own]
    if not game.table.units and not game.table.abacus:
        return _Counts([], counts)
    bar_width = device.width - 2 * GAP
    if device.on_its_side:
        bar_width *= 0.48  # the counters get just under half of the bar
    tile_width = 101 if device.is_small else 165
    places_on_top = int(bar_width // tile_width) - 1  # the turn takes one place
    if len(counts) > places_on_top:
        places_on_top = min(places_on_top, len(own))
    return _Counts(counts[:places_on_top], counts[places_on_top:])


def _open_table(seat: Seat[Game]) -> None:
    form = TableForm.in_game(seat)
    seat.device.open("Change the table", lambda: column(*form.sections(), gap=0), 560)


def _open_endings(seat: Seat[Game]) -> None:
    def buttons() -> ft.Control:
        players = seat.game.players
        endings = dict(ENDINGS)
        if len(players) > 1:
            endings = {player: f"{name} won" for player, name in players.items()} | endings
        return column(
            *(
                button(label, partial(seat.play, do.EndGame(ending=ending)))
                for ending, label in endings.items()
            )
        )

    seat.device.open("End the game", buttons, 380, lambda: not seat.game.ending)


def _keep_as_template(seat: Seat[Game]) -> None:
    keep_game_as_template(seat.device, seat.game)


def _menu(selection: Selection) -> list[MenuItem]:
    """Return the Free table's own items of the menu. A player's device has only Players."""
    seat = selection.seat
    items = [Players(seat).menu_item()]
    if not selection.master:
        return items
    if not seat.game.ending:
        items.append(MenuItem("Change the table", "cog", partial(_open_table, seat)))
        items.append(MenuItem("End the game", "laurels-trophy", partial(_open_endings, seat)))
    keep = partial(_keep_as_template, seat)
    return [*items, MenuItem("Keep as a template", ft.Icons.BOOKMARK_ADD_OUTLINED, keep)]


def _prompt(game: Game) -> str:
    """Return the banner's sentence, which counts the units that have yet to be activated."""
    if not game.units:
        return ""
    if not game.table.activations:
        return "Tap cards to mark them."
    waiting = []
    for player in game.players:
        if number := game.yet_to_activate(player):
            waiting.append(f"{brief_name(game, player)} {number}")
    if ownerless := game.yet_to_activate(""):
        waiting.append(f"others {ownerless}" if waiting else str(ownerless))
    return f"To activate: {', '.join(waiting)}" if waiting else "All are activated."


def _banner(selection: Selection, width: float) -> ft.Control:
    def content() -> Banner:
        game = selection.game
        if game.table.phases:
            title = game.table.phases[game.phase][:_LONGEST_PHASE_TITLE]
        elif game.wave:
            title = f"Wave {game.wave}"
        else:
            title = f"Turn {game.turn}"
        prompt = _prompt(game)
        # The phases take the banner's four colours in turn.
        return Banner(title, ("defender", "enemy", "building", "between")[game.phase % 4], prompt)

    return banner(selection.device, content, width, slim=True)


def _tools(selection: Selection, width: float) -> ft.Control:
    """Return the banner and the tools. While units are marked, their keys take the same room."""
    seat = selection.seat
    roomy = width >= 560

    def tool(label: Any, tap: Any, picture: theme.Picture, **more: Any) -> ft.Control:
        return button(
            label, tap, picture=picture if roomy else None, size=14, expand=True, fixed=True, **more
        )

    def queue_keys() -> ft.Control:
        def label() -> str:
            queue = seat.game.queue
            if not queue:
                return ""
            if roomy:
                return f"Place {queue[0].name}, 1 of {len(queue)}"
            return f"Place {queue[0].name}"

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

    def build(marked: bool) -> ft.Control:
        if marked:
            return units.marked_keys(selection, width)
        add = tool("Add units", partial(dialogs.open_add, selection), ft.Icons.ADD)
        wave = tool("Roll a wave", partial(dialogs.open_wave, selection), "flying-flag")
        queue = when(lambda: seat.game.queue, queue_keys, expand=2)
        return column(
            _banner(selection, width),
            row(add, wave if selection.master else None, queue, gap=4),
            gap=4,
        )

    height = banner_height(selection.device, slim=True) + theme.TARGET + 4
    return live(lambda: bool(selection.marked), build, width=width, height=height)


def _units(selection: Selection, width: float, height: float) -> ft.Control:
    """Return the page of unit cards with their tools and the orders, laid out for this device."""
    seat = selection.seat
    device = selection.device
    tools_height = banner_height(device, slim=True) + theme.TARGET + 10

    def cards(room: Size) -> ft.Control:
        across, down = room
        return ft.Container(units.cards(selection, room), width=across, height=down)

    if device.on_its_side:
        orders = dense_orders(seat, _no_advice, _SIDE_TOOLS_WIDTH, height - tools_height)
        tools = _tools(selection, _SIDE_TOOLS_WIDTH)
        aside = column(tools, grow(), orders, gap=0, width=_SIDE_TOOLS_WIDTH, tight=False)
        room = Size(width - _SIDE_TOOLS_WIDTH - GAP, height)
        return row(cards(room), aside, vertical_alignment=STRETCH, height=height)
    if device.is_small:
        grid = units.cards(selection, Size(width, height - tools_height - theme.TARGET - 12))
        most_orders_height = height * 0.26  # about a quarter
        orders = dense_orders(seat, _no_advice, width, most_orders_height)
        return column(_tools(selection, width), grid, orders, gap=6, height=height, tight=False)

    tiles = None
    if counts := _divided_counts(selection).in_the_body:
        aside_width = side_width(device) + 50
        tiles_height = min(height, _SIDE_TILE_HEIGHT * len(counts) - GAP)
        tiles = column(
            counters.grid(selection, counts, aside_width, tiles_height), width=aside_width
        )
        width -= aside_width + GAP
    grid = units.cards(
        selection, Size(width, height - tools_height - orders_strip_height(device) - 6)
    )
    strip = orders_strip(seat, _no_advice, width, most=height * 0.26)
    middle = column(_tools(selection, width), grid, strip, gap=6, width=width, tight=False)
    return row(middle, tiles, vertical_alignment=STRETCH, height=height)


def _no_advice() -> tuple[()]:
    """Return the news to show with the orders, of which a Free table has none."""
    return ()


def _abacuses(selection: Selection, players: list[str], width: float, height: float) -> ft.Control:
    abacus_width = min(_WIDEST_ABACUS, (width + GAP) // len(players) - GAP)
    drawn = (abacus(selection, player, abacus_width, height) for player in players)
    return row(*drawn, alignment=ft.MainAxisAlignment.CENTER)


def _pages(selection: Selection, counts: list[Count], width: float) -> list[_Page]:
    """Return the body's pages. `counts` are those that have no place elsewhere on the screen."""
    game = selection.game
    pages = []
    if game.table.units:
        pages.append(_Page("Units", partial(_units, selection)))
    if game.table.abacus:
        own_first = sorted(game.present, key=lambda player: player != selection.seat.player)
        per_page = max(1, int(width // _NARROWEST_ABACUS))
        for start in range(0, len(own_first), per_page):
            players = own_first[start : start + per_page]
            names = ", ".join(game.players[player] for player in players)
            pages.append(_Page(names, partial(_abacuses, selection, players), is_abacus=True))
    if counts and not pages:
        pages.append(_Page("Counters", partial(counters.filling, selection)))
    elif counts and not _counts_go_beside_the_units(selection):
        pages.append(_Page("Counters", partial(counters.grid, selection, counts)))
    return pages


def _counts_go_beside_the_units(selection: Selection) -> bool:
    return selection.game.table.units and not selection.device.is_small


def _blank_page(selection: Selection) -> _Page:
    """Return the page of a table that counts nothing but turns."""
    remark = note("Only the turns are counted so far.", 16, centred=True)
    buttons: list[ft.Control] = []
    if selection.master:
        buttons = [
            button("Add a counter", TableForm.in_game(selection.seat).counters.add, "gold"),
            button("Change the table", partial(_open_table, selection.seat)),
        ]
    content = column(remark, *buttons, width=280)
    return _Page("", lambda width, height: ft.Container(content, alignment=CENTRE, height=height))


def _body(selection: Selection) -> ft.Control:
    """Return all that lies between the top bar and the primary button."""
    table = selection.game.table
    width, height = body_size(selection.seat)
    counts = _divided_counts(selection).in_the_body

    # A few counts go in a strip above the units or the abacuses. More get a page of their own.
    strip = None
    strip_rows = ceil(len(counts) / ((width + GAP) // (NARROWEST + GAP)))
    has_main_page = table.units or table.abacus
    strip_fits = 0 < strip_rows <= height // _BODY_HEIGHT_PER_STRIP_ROW
    if has_main_page and strip_fits and not _counts_go_beside_the_units(selection):
        strip = counters.grid(selection, counts, width, _STRIP_ROW_HEIGHT * strip_rows - GAP)
        counts = []
        height -= _STRIP_ROW_HEIGHT * strip_rows - 2
    pages = {page.name: page for page in _pages(selection, counts, width)}
    if not pages:
        pages[""] = _blank_page(selection)

    def open_page() -> str:
        return selection.page() if selection.page() in pages else next(iter(pages))

    def tab(page: _Page) -> ft.Control:
        return tab_button(
            page.label,
            lambda: open_page() == page.name,
            partial(selection.page.set, page.name),
            "plain",
            name=page.name,
            picture="abacus" if page.is_abacus else None,
            width=max(72, (width + 4) // len(pages) - 4),
            fixed=True,
        )

    phase = None
    if table.phases and not table.units:  # the page of units has its own banner
        phase = _banner(selection, width)
        height -= banner_height(selection.device, slim=True) + 6
    tabs = None
    if len(pages) > 1:
        tabs = row(*map(tab, pages.values()), gap=4, scroll=ft.ScrollMode.AUTO)
        height -= theme.TARGET + 6
    page = live(open_page, lambda name: pages[name].draw(width, height))
    return column(strip, phase, tabs, page, gap=6)


def _result(seat: Seat[Game]) -> ft.Control:
    game = seat.game
    another_player_won = game.ending not in ENDINGS and seat.player not in (None, game.ending)
    won = game.ending != "lost" and not another_player_won
    counts = game.all_counts[:_MOST_COUNTS_IN_RESULT]
    figures = {count.title: game.value(count) for count in counts}
    onward = onward_buttons(seat, do.PlayOn(), rematch(game))
    after = f"After {counted(game.turn, 'turn')}."
    return result_panel(won, game.verdict, after, figures, onward, small=seat.device.is_small)
