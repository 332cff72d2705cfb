"""The table screen, laid out for a phone, an upright tablet or a wide screen."""

from collections.abc import Callable, Sized
from functools import partial
from typing import Any

import flet as ft

from companion.engine.money import Amount
from companion.engine.rules.actions import Action
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.table.banner import banner_height
from companion.ui.table.counters import Counter
from companion.ui.table.defence import Defence, defence_body
from companion.ui.table.frame import MenuItem, TableView, body_size
from companion.ui.table.seat import Seat
from companion.ui.table.unit_card import Size
from companion.ui.widgets.layout import column
from companion.ui.workshop.printing import open_print
from ...rules import actions
from ...rules.corrections import counter_range
from ...rules.start import pack_of
from ...rules.state import Game, StartingRoll
from ..wording import figure
from ..workshop.routes import open_bring
from . import details, players, queue, shop, towers
from .command import wave_picker
from .creeps import creep_grid
from .prompt import fight_banner, table_advice
from .result import result_view
from .selection import Selection


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)
    return TableView(
        selection,
        counters=_counters(selection),
        menu=partial(_menu, selection),
        body=partial(_body, selection),
        result=partial(result_view, seat),
    )


def _counters(selection: Selection) -> list[Counter]:
    seat = selection.seat

    def counter(identifier: str, name: Any, picture: str, value: Callable[[], int]) -> Counter:
        def set_to(number: int, whole: bool = True) -> Action:
            return actions.CorrectCounter(
                counter=name, value=number, player=selection.player_id, whole=whole
            )

        def ends() -> tuple[int, int]:
            return counter_range(seat.game, name)

        return Counter(
            identifier, name, picture, value, set_to, ends, step_to=partial(set_to, whole=False)
        )

    def owner(holders: Sized) -> Callable[[], str]:
        return lambda: (
            selection.player.name * (len(holders) > 1 and seat.player != selection.player_id)
        )

    def purse() -> Amount:
        return seat.game.purses[selection.player.purse]

    game, flags = seat.game, seat.game.variant.goal == "flags"
    return [
        counter(
            "lives", "lives", "flag" if flags else "hearts", lambda: selection.lane.lives
        )._replace(
            word=game.variant.goal,
            out_of=lambda: selection.lane.starting_lives,
            colour=theme.BAD,
            owner=owner(game.lanes),
        ),
        counter("gold", "points", "two-coins", lambda: int(purse()))._replace(
            shown=lambda: figure(purse()), colour=theme.GOLD, owner=owner(game.purses)
        ),
        counter("wave", "wave", "flying-flag", lambda: seat.game.wave)._replace(
            out_of=lambda: seat.game.plan.last_wave
        ),
        counter("turn", "turn", "hourglass", lambda: seat.game.turn),
    ]


def _menu(selection: Selection) -> list[MenuItem]:
    seat, game, master = selection.seat, selection.game, selection.master
    fighting, known = game.phase in ("enemy", "defender"), game.power is not None
    bring = partial(open_bring, seat.device, seat.open_game.id)
    items = [
        (master, "Add a tower", ft.Icons.CASTLE_OUTLINED, partial(queue.add_tower, selection)),
        (master, "New profile", ft.Icons.HANDYMAN_OUTLINED, bring),
        (master and fighting, "Add a creep", ft.Icons.ADD, partial(queue.add_creep, selection)),
        (
            master and game.creeps,
            "Correct a creep",
            ft.Icons.TUNE,
            partial(details.pick_creep, seat),
        ),
        (known, "Still to come", ft.Icons.LIST, partial(queue.open_queue, selection)),
        (
            len(game.players) > 1,
            "Players",
            ft.Icons.GROUP,
            partial(players.open_standings, selection),
        ),
        (master, "Print", ft.Icons.PRINT_OUTLINED, partial(_print, seat)),
    ]
    return [MenuItem(label, picture, tap) for shown, label, picture, tap in items if shown]


def _print(seat: Seat[Game]) -> None:
    open_print(seat.device, pack_of(seat.game, seat.open_game.name), seat.game.rules)


def _stage(selection: Selection) -> StartingRoll | str:
    game = selection.game
    if isinstance(game.question, StartingRoll):
        return "muster" if selection.commanding else game.question
    if game.question or game.phase in ("enemy", "defender"):
        return "fight"
    if selection.commanding:
        return "pick" if game.picking else "muster"
    return game.phase


def _centre(selection: Selection, room: Size) -> ft.Control:
    seat = selection.seat

    def make(stage: StartingRoll | str) -> ft.Control:
        if isinstance(stage, StartingRoll):
            return shop.starting_roll(selection, stage)
        if stage == "fight":
            grid = creep_grid(
                selection, Size(room.width, room.height - banner_height(seat.device) - 6)
            )
            return column(fight_banner(selection, room.width), grid, gap=6, expand=True)
        if stage == "pick":
            return wave_picker(selection, room.width)
        return (
            shop.shop(selection, room.width)
            if stage == "setup"
            else shop.muster(selection, room.width)
        )

    return live(lambda: _stage(selection), make)


def _body(selection: Selection) -> ft.Control:
    seat, strip = selection.seat, players.strip_height(selection.game)
    parts = Defence(
        partial(table_advice, selection),
        towers.tower_list(selection),
        lambda: seat.game.phase == "setup",
        queue.still_to_come(selection),
        partial(_centre, selection),
    )
    body, (width, height) = defence_body(seat, parts, strip), body_size(seat)
    if not strip:
        return body
    return column(
        players.players_strip(selection, width), ft.Container(body, height=height - strip)
    )
