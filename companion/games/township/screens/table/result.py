"""The end of a game, with both abacuses as they were left."""

import flet as ft

from companion.engine.words import count
from companion.ui.abacus.drawing import StillAbacus
from companion.ui.reactive.live import live
from companion.ui.table.frame import GAP, body_size
from companion.ui.table.result import onward_buttons, result_panel
from companion.ui.widgets.layout import MIDDLE, STRETCH, column, grow, row, scrolling
from ...rules.state import PLAYERS, Game, opponent
from . import sides
from .prompt import way_back
from .selection import Selection
from .unit_tile import BRIEF


def result(selection: Selection) -> ft.Control:
    seat, device = selection.seat, selection.device
    width, height = body_size(seat)

    def final(player: str, across: float, down: float) -> ft.Control:
        side = selection.game.sides[player]
        beads = StillAbacus(side.name, side.abacus, selection.game.colours).draw(across, down)
        units = sides.units(selection, player, across, BRIEF)
        return column(sides.title(selection, player), beads, units, gap=sides.GAP, width=across)

    def verdict(game: Game) -> ft.Control:
        won = game.sides[game.winner or game.active]
        lost = game.sides[opponent(game.winner or game.active)]
        mine = seat.player in (None, game.winner)
        sentence = f"{won.name} beat {lost.name}, by {count(won.kills, 'kill')} to {lost.kills}."
        figures = {"Turns": game.turn, "Units standing": len(won.living)}
        onward = onward_buttons(seat), row(way_back(selection), alignment=MIDDLE)
        if not seat.player:
            title = f"{won.name} won"  # both players read this screen
        elif mine:
            title = "Victory"
        else:
            title = "Defeat"
        return result_panel(mine, title, sentence, figures, *onward, small=width < 1000)

    def tabbed(game: Game) -> ft.Control:
        def page(player: str | None) -> ft.Control:
            if not player:
                return verdict(game)
            return scrolling(final(player, width, max(340, height * 0.75 - 160)))

        tabs = sides.tabs(selection, dict, lambda: selection.tab, (None, *PLAYERS))
        return column(tabs, live(lambda: selection.tab, page, expand=True), gap=6, expand=True)

    def make(game: Game) -> ft.Control:
        if device.on_its_side:
            finals = scrolling(*(final(player, width * 0.4, 340) for player in PLAYERS))
            beside = ft.Container(finals, width=width * 0.4)
            return row(grow(verdict(game)), beside, vertical_alignment=STRETCH)
        if device.layout == "phone":
            return tabbed(game)
        if width < 1000:
            both = row(*(final(p, (width - GAP) / 2, height * 0.325) for p in PLAYERS))
            return column(grow(verdict(game)), both, expand=True)
        # The last orders take up to a quarter of the height, under all this.
        across, down = width * 0.32, height * 0.75 - BRIEF - sides.TITLE
        one, two = (ft.Container(scrolling(final(p, across, down)), width=across) for p in PLAYERS)
        return row(one, grow(verdict(game)), two, vertical_alignment=STRETCH)

    return live(lambda: selection.game, make)
