"""The table screen, laid out for a phone, an upright tablet or a wide screen."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import flet as ft

from companion.engine.money import Amount
from companion.engine.rules.actions import Action
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.table.counters import Counter
from companion.ui.table.defence import DefenceParts, defence_body
from companion.ui.table.frame import MenuItem, TableView, body_size
from companion.ui.table.headline import Headline
from companion.ui.table.seat import Seat
from companion.ui.widgets.layout import Size, column
from companion.ui.workshop.printing import open_print
from ...rules import actions
from ...rules.corrections import counter_range
from ...rules.start import pack_of
from ...rules.state import Game, StartingRoll
from ..wording import figure
from ..workshop.bringing import open_bring
from . import details, players, prompt, queue, shop, towers
from .advice import table_advice
from .command import wave_picker
from .late import LATE_MENU_ITEM, open_late_reports
from .result import result_view
from .selection import Selection
from .sheet import turn_sheet

# What the middle of the screen is given over to, between waves.
_Stage = StartingRoll | Literal["shop", "pick", "muster"]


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
    identifier: str,
    name: actions.CounterName,
    picture: str,
    value: Callable[[], int],
) -> Counter:
    """Return a counter that can be corrected. Stepping a purse by one keeps its fraction."""

    def correction(number: int, whole: bool) -> Action:
        return actions.CorrectCounter(
            counter=name, value=number, player=selection.player_id, whole=whole
        )

    return Counter(
        identifier,
        name,
        picture,
        value,
        set_to=partial(correction, whole=True),
        ends=lambda: counter_range(selection.game, name),
        step_to=partial(correction, whole=False),
    )


def _owner_name(selection: Selection, one_each: bool) -> str:
    """Return whose counter is on show, or "" if it is everyone's or this seat's own."""
    if one_each and selection.seat.player != selection.player_id:
        return selection.player.name
    return ""


def _counters(selection: Selection) -> list[Counter]:
    game = selection.game

    def purse() -> Amount:
        return selection.game.purses[selection.player.purse]

    lives_picture = "flag" if game.variant.goal == "flags" else "hearts"
    lives = _counter(selection, "lives", "lives", lives_picture, lambda: selection.lane.lives)
    points = _counter(selection, "gold", "points", "two-coins", lambda: int(purse()))
    return [
        lives._replace(
            word=game.variant.goal,
            out_of=lambda: selection.lane.starting_lives,
            colour=theme.BAD,
            owner=partial(_owner_name, selection, one_each=len(game.lanes) > 1),
        ),
        points._replace(
            shown=lambda: figure(purse()),
            colour=theme.GOLD,
            owner=partial(_owner_name, selection, one_each=len(game.purses) > 1),
        ),
    ]


def _headline(selection: Selection) -> Headline:
    wave = _counter(selection, "wave", "wave", "flying-flag", lambda: selection.game.wave)
    turn = _counter(selection, "turn", "turn", "hourglass", lambda: selection.game.turn)
    return Headline(
        banner=partial(prompt.banner, selection),
        wave=wave._replace(out_of=lambda: selection.game.plan.last_wave),
        wave_name=lambda: selection.game.plan.wave_name(selection.game.wave),
        clocks=[turn],
    )


def _menu(selection: Selection) -> list[MenuItem]:
    game = selection.game
    items = []
    if game.turn or game.wave > 1:
        open_late = partial(open_late_reports, selection)
        items.append(MenuItem(LATE_MENU_ITEM, ft.Icons.HISTORY, open_late))
    if selection.master:
        items += _corrections_menu(selection)
    if game.power is not None:
        items.append(MenuItem("Still to come", ft.Icons.LIST, partial(queue.open_queue, selection)))
    if selection.master or len(game.players) > 1:
        items.append(players.Players(selection.seat).menu_item())
    if selection.master:
        items.append(MenuItem("Print", ft.Icons.PRINT_OUTLINED, partial(_print, selection.seat)))
    return items


def _corrections_menu(selection: Selection) -> list[MenuItem]:
    """Return the items with which the game master changes the game by hand."""
    seat = selection.seat
    bring_profile = partial(open_bring, seat.device, seat.open_game.id)
    items = [
        MenuItem("Add a tower", ft.Icons.CASTLE_OUTLINED, partial(queue.add_tower, selection)),
        MenuItem("New profile", ft.Icons.HANDYMAN_OUTLINED, bring_profile),
    ]
    if seat.game.phase in ("enemy", "defender"):
        items.append(MenuItem("Add a creep", ft.Icons.ADD, partial(queue.add_creep, selection)))
    if seat.game.creeps:
        items.append(MenuItem("Correct a creep", ft.Icons.TUNE, partial(details.pick_creep, seat)))
    return items


def _print(seat: Seat[Game]) -> None:
    open_print(seat.device, pack_of(seat.game, seat.open_game.name), seat.game.rules)


def _stage(selection: Selection) -> _Stage:
    game = selection.game
    if isinstance(game.question, StartingRoll):
        return "muster" if selection.commanding else game.question
    if selection.commanding:
        return "pick" if game.picking else "muster"
    return "shop" if game.phase == "setup" else "muster"


def _centre(selection: Selection, room: Size) -> ft.Control:
    def content(stage: _Stage) -> ft.Control:
        if isinstance(stage, StartingRoll):
            return shop.starting_roll(selection, stage)
        if stage == "pick":
            return wave_picker(selection, room.width)
        if stage == "shop":
            return shop.shop(selection, room.width)
        return shop.muster(selection, room.width)

    return live(lambda: _stage(selection), content)


def _body(selection: Selection) -> ft.Control:
    seat = selection.seat
    strip_height = players.strip_height(seat.game)
    tower_list = towers.tower_list(selection)
    defence = DefenceParts(
        advice=partial(table_advice, selection),
        towers=tower_list,
        sheet=turn_sheet(selection, tower_list),
        fighting=lambda: selection.is_fighting,
        coming=queue.still_to_come(selection),
        centre=partial(_centre, selection),
    )
    body = defence_body(seat, defence, strip_height)
    width, height = body_size(seat, has_headline=True)
    if not strip_height:
        return body
    strip = players.players_strip(selection, width)
    return column(strip, ft.Container(body, height=height - strip_height))
