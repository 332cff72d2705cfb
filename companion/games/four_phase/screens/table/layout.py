"""The table screen."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from companion.engine.rules.actions import Action
from companion.ui import theme
from companion.ui.table.counters import Counter
from companion.ui.table.defence import Coming, DefenceParts, defence_body
from companion.ui.table.frame import MenuItem, TableView
from companion.ui.table.headline import Headline
from companion.ui.table.seat import Seat
from companion.ui.workshop.printing import open_print
from ...rules import actions
from ...rules.corrections import counter_range
from ...rules.start import pack_of
from ...rules.state import Game
from ..wording import held_back, next_wave, portraits, ready_names
from . import details, prompt
from .buildings import building_list
from .chart import open_chart
from .monsters import monster_sheet
from .players import Players
from .result import result_view
from .selection import Selection
from .shop import shop


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)
    return TableView(
        selection,
        counters=partial(_counters, selection),
        headline=_headline(selection),
        menu=partial(_menu, selection),
        body=partial(_body, selection),
        result=partial(result_view, seat),
        shape=lambda: seat.open_game.players,  # each player has controls of their own
    )


def _counter(
    selection: Selection,
    name: Literal["lives", "gold", "wave", "turn", "counter"],
    picture: str,
    value: Callable[[], int],
) -> Counter:
    """Return a counter that can be corrected."""

    def correction(number: int) -> Action:
        return actions.CorrectCounter(counter=name, value=number, player=selection.payer_id)

    return Counter(
        identifier=name,
        word=name,
        picture=picture,
        value=value,
        set_to=correction,
        ends=lambda: counter_range(selection.game, name),
    )


def _counters(selection: Selection) -> list[Counter]:
    seat = selection.seat
    lives = _counter(selection, "lives", "hearts", lambda: seat.game.lives)
    gold = _counter(selection, "gold", "two-coins", lambda: selection.payer.gold)
    if selection.master and len(seat.game.players) > 1:
        gold = gold._replace(owner=lambda: selection.payer.name, details=Players(seat).open)
    return [
        lives._replace(out_of=lambda: seat.game.starting_lives, colour=theme.BAD),
        gold._replace(colour=theme.GOLD),
    ]


def _headline(selection: Selection) -> Headline:
    seat = selection.seat
    wave = _counter(selection, "wave", "flying-flag", lambda: seat.game.wave)
    turn = _counter(selection, "turn", "hourglass", lambda: seat.game.turn)
    turn_counter = _counter(selection, "counter", "stopwatch", lambda: seat.game.counter)
    return Headline(
        banner=partial(prompt.banner, selection),
        wave=wave._replace(out_of=lambda: seat.game.plan.last_wave),
        wave_name=lambda: seat.game.plan.wave_name(seat.game.wave),
        clocks=[turn, turn_counter._replace(out_of=lambda: seat.game.rules.interval)],
        tool=partial(prompt.tool, selection),
    )


def _menu(selection: Selection) -> list[MenuItem]:
    seat = selection.seat
    items = [
        MenuItem("Attack chart", ft.Icons.GRID_ON, partial(open_chart, seat.device)),
        MenuItem("The next wave", ft.Icons.LIST, partial(details.open_coming, seat)),
    ]
    if selection.master or len(seat.game.players) > 1:
        items.append(Players(seat).menu_item())
    if selection.master:
        items += _masters_menu(selection)
    return items


def _masters_menu(selection: Selection) -> list[MenuItem]:
    """Return the items that only the game master has."""
    seat = selection.seat
    add_building = partial(details.add_building, seat, selection.player_id)
    pack = pack_of(seat.game, seat.open_game.name)
    print_pack = partial(open_print, seat.device, pack, seat.game.rules)
    return [
        MenuItem("Add a building", ft.Icons.CASTLE_OUTLINED, add_building),
        MenuItem("Add a monster", ft.Icons.ADD, partial(details.add_monster, seat)),
        MenuItem("Print", ft.Icons.PRINT_OUTLINED, print_pack),
    ]


def _coming(seat: Seat[Game]) -> Coming:
    def names() -> str:
        if seat.game.next_wave_in is None:
            return "Clear the table to win."
        return ready_names(seat.game)

    return Coming(
        title=lambda: next_wave(seat.game),
        names=names,
        waiting=lambda: held_back(seat.game),
        portraits=lambda: portraits(seat.game),
        tap=partial(details.open_coming, seat),
    )


def _body(selection: Selection) -> ft.Control:
    seat = selection.seat
    defence = DefenceParts(
        advice=partial(prompt.table_advice, selection),
        towers=building_list(selection),
        coming=_coming(seat),
        centre=partial(shop, selection),
        sheet=monster_sheet(selection),
        fighting=lambda: seat.game.step != "building",
    )
    return defence_body(seat, defence)
