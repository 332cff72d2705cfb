"""The table screen, laid out for a phone, an upright tablet or a wide screen."""

from functools import partial
from typing import Any

import flet as ft

from companion.core.words import count
from companion.games.point_buy import actions
from companion.games.point_buy.cards import pack_of
from companion.games.point_buy.corrections import counter_range
from companion.games.point_buy.state import LANE, PLAYER, PURSE, Game, StartingRoll
from companion.ui import theme
from companion.ui.foresight.debrief import debrief_button
from companion.ui.live import live, shared
from companion.ui.play.frame import GAP, Counter, Frame, MenuItem, body_size, framed
from companion.ui.play.record import at_the_table, log_panel
from companion.ui.play.result import result_panel
from companion.ui.play.seat import Seat, TableView
from companion.ui.play.unit_card import Size
from companion.ui.point_buy import details, queue, shop, towers
from companion.ui.point_buy.bench import open_bring
from companion.ui.point_buy.creeps import creep_grid
from companion.ui.point_buy.picks import Picks
from companion.ui.point_buy.prompt import bar_height, prompt_bar, table_advice
from companion.ui.widgets.basics import MIDDLE, STRETCH, column, flow, note, panel, row
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import number_pad
from companion.ui.workshop.printing import open_print

_PHASES = {
    "setup": "Set-up",
    "muster": "Set-up",
    "enemy": "Enemy turn",
    "defender": "Defender turn",
}


def table_view(seat: Seat[Game]) -> TableView:
    picks = Picks(seat)

    def make() -> ft.Control:
        shared(picks.catch_up)
        frame = Frame(
            counters=_counters(seat),
            phases=list(dict.fromkeys(_PHASES.values())),
            phase=lambda: _PHASES.get(seat.game.phase, ""),
            primary=shared(picks.primary),
            app_dice=lambda: seat.game.app_dice,
            switch_dice=lambda: seat.play(actions.SwitchDice(app_dice=not seat.game.app_dice)),
            menu=partial(_menu, seat),
        )
        body = live(
            lambda: None if seat.game.question else seat.game.result,
            lambda result: _result(seat) if result else _body(picks),
        )
        return framed(seat, frame, body)

    return TableView(make, lambda: picks.primary().tap(seat.table.moment))


def _counters(seat: Seat[Game]) -> list[Counter]:
    def counter(identifier: str, name: Any, value: Any, out_of: Any, colour: str) -> Counter:
        def correct(number: int) -> object:
            return seat.play(actions.CorrectCounter(counter=name, value=number))

        def ask() -> None:
            number_pad(seat.device, name, int(value()), correct, *counter_range(seat.game, name))

        return Counter(identifier, name.capitalize(), value, out_of, colour, ask)

    def lane() -> Any:
        return seat.game.lanes[LANE]

    return [
        counter("lives", "lives", lambda: lane().lives, lambda: lane().starting_lives, theme.BAD),
        counter("gold", "points", lambda: seat.game.purses[PURSE], str, theme.GOLD),
        counter(
            "wave", "wave", lambda: seat.game.wave, lambda: seat.game.plan.last_wave, theme.INK
        ),
        counter("turn", "turn", lambda: seat.game.turn, str, theme.INK),
    ]


def _menu(seat: Seat[Game]) -> list[MenuItem]:
    items = [MenuItem("Add a tower", ft.Icons.CASTLE_OUTLINED, partial(queue.add_tower, seat))]
    bring = partial(open_bring, seat.device, seat.table.id)
    items.append(MenuItem("New profile", ft.Icons.HANDYMAN_OUTLINED, bring))
    if seat.game.phase in ("enemy", "defender"):
        items.append(MenuItem("Add a creep", ft.Icons.ADD, partial(queue.add_creep, seat)))
    if seat.game.creeps:
        items.append(MenuItem("Correct a creep", ft.Icons.TUNE, partial(details.pick_creep, seat)))
    if seat.game.power is not None:
        items.append(MenuItem("Still to come", ft.Icons.LIST, partial(queue.open_queue, seat)))
    return [*items, MenuItem("Print", ft.Icons.PRINT_OUTLINED, partial(_print, seat))]


def _print(seat: Seat[Game]) -> None:
    open_print(seat.device, pack_of(seat.game, seat.table.name), seat.game.rules)


def _stage(game: Game) -> StartingRoll | str:
    if isinstance(game.question, StartingRoll):
        return game.question
    return "fight" if game.question or game.phase in ("enemy", "defender") else game.phase


def _centre(picks: Picks, width: float, height: float, inset: float) -> ft.Control:
    seat, inner = picks.seat, width - 2 * inset

    def make(stage: StartingRoll | str) -> ft.Control:
        if isinstance(stage, StartingRoll):
            return shop.starting_roll(picks, stage)
        if stage == "fight":
            bar = bar_height(seat.game, inner, seat.device.layout == "phone")
            grid = creep_grid(picks, Size(inner, height - 2 * inset - bar - 4))
            return column(prompt_bar(picks, inner, bar), grid, gap=4, expand=True)
        return shop.shop(picks, inner) if stage == "setup" else shop.muster(seat)

    content = live(lambda: _stage(seat.game), make)
    return panel(content, theme.PANEL if inset else theme.CLEAR, inset, width=width, height=height)


def _body(picks: Picks) -> ft.Control:
    seat = picks.seat
    width, height = body_size(seat)
    orders = partial(at_the_table, seat, lambda: table_advice(seat.game))
    if seat.device.layout == "phone":

        def below(shape: tuple[float, bool]) -> ft.Control:
            strip, in_setup = shape
            centre = _centre(picks, width, height - 84 - strip - 12, 0)
            return column(towers.tower_strip(picks, width, strip, in_setup), centre, gap=6)

        rest = live(lambda: (towers.strip_height(seat.game), seat.game.phase == "setup"), below)
        return column(orders(False, height=84), rest, gap=6)
    if seat.device.layout == "upright":
        top, side = 132, 216
        height -= top + GAP
        above = row(
            orders(False, expand=True),
            queue.still_to_come(seat, 4, width=side),
            height=top,
            vertical_alignment=STRETCH,
        )
        centre = _centre(picks, width - side - GAP, height, 6)
        main = row(
            towers.tower_column(picks, side), centre, height=height, vertical_alignment=STRETCH
        )
        return column(above, main)
    side = 232 if width < 1300 else 280
    right = column(
        orders(True, expand=5),
        queue.still_to_come(seat, 3, height=96),
        log_panel(seat, expand=4),
        width=side + 12,
        tight=False,
    )
    centre = _centre(picks, width - 2 * (side + GAP) - 12, height, 6)
    return row(towers.tower_column(picks, side), centre, right, vertical_alignment=STRETCH)


def _result(seat: Seat[Game]) -> ft.Control:
    def make(game: Game) -> ft.Control:
        won, lane, player = game.result == "victory", game.lanes[LANE], game.players[PLAYER]
        lives = count(lane.lives, "life", "lives")
        sentence = f"You held all {count(game.wave, 'wave')}, with {lives} left."
        if not won:
            sentence = (
                "You played to the last wave with no lives left."
                if game.phase == "over"
                else (f"The last life fell in wave {game.wave}, turn {game.turn}.")
            )
        best = max(game.towers_in_order(), key=lambda tower: tower.kills, default=None)
        figures = {
            "Creeps killed": player.kills,
            "Got through": lane.leaks,
            "Bounty earned": player.bounty,
            "Towers": len(game.towers),
        }
        return result_panel(
            won,
            "Victory" if won else "Defeat",
            sentence,
            figures,
            note(f"Best tower: {best.name}, with {count(best.kills, 'kill')}.", 15, centred=True)
            if best and best.kills
            else None,
            flow(
                button(
                    "Play on", partial(seat.play, actions.PlayOn()), picture=ft.Icons.PLAY_ARROW
                ),
                debrief_button(seat.device, seat.table),
                button("New game", partial(seat.device.go, "/new/point-buy"), picture=ft.Icons.ADD),
                alignment=MIDDLE,
            ),
        )

    return live(lambda: seat.game, make)
