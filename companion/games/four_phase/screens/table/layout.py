"""The table screen."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.engine.rules.actions import Action
from companion.engine.words import count
from companion.ui import theme
from companion.ui.foresight.debrief import best_line
from companion.ui.reactive.live import live
from companion.ui.table.banner import banner_height
from companion.ui.table.counters import Counter
from companion.ui.table.defence import Coming, Defence, defence_body
from companion.ui.table.frame import MenuItem, TableView
from companion.ui.table.result import all_waves, line_up, onward_buttons, result_panel
from companion.ui.table.seat import Seat
from companion.ui.table.unit_card import Size
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import ask_text, labelled, stepper
from companion.ui.widgets.labels import note
from companion.ui.widgets.layout import column, row
from companion.ui.workshop.printing import open_print
from ...rules import actions
from ...rules.corrections import counter_range
from ...rules.start import pack_of
from ...rules.state import Game
from ..terrain import open_map
from ..wording import held_back, next_wave, portraits, ready
from . import details, prompt
from .buildings import building_list
from .chart import open_chart
from .monsters import monster_grid
from .selection import Selection
from .shop import shop


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)
    return TableView(
        selection,
        counters=_counters(selection),
        menu=partial(_menu, selection),
        body=partial(_body, selection),
        result=partial(_result, seat),
    )


def _correction(name: Any, player: str, value: int) -> Action:
    return actions.CorrectCounter(counter=name, value=value, player=player)


def _counters(selection: Selection) -> list[Counter]:
    seat, several = selection.seat, len(selection.game.players) > 1 and selection.master

    def counter(name: str, picture: str, out_of: Callable[[], object] = str) -> Counter:
        def value() -> int:
            holder = seat.game.players[selection.player] if name == "gold" else seat.game
            return int(getattr(holder, name))

        def set_to(number: int) -> Action:
            return _correction(name, selection.player, number)

        return Counter(
            name, name, picture, value, set_to, lambda: counter_range(seat.game, name), out_of
        )

    return [
        counter("lives", "hearts", lambda: seat.game.starting_lives)._replace(colour=theme.BAD),
        counter("gold", "two-coins")._replace(
            colour=theme.GOLD,
            owner=lambda: seat.game.players[selection.player].name * several,
            details=partial(_open_players, seat) if several else None,
        ),
        counter("wave", "flying-flag", lambda: seat.game.plan.last_wave),
        counter("turn", "hourglass"),
        counter("counter", "stopwatch", lambda: seat.game.rules.interval),
    ]


def _open_players(seat: Seat[Game]) -> None:
    def player(key: str) -> ft.Control:
        def name() -> str:
            return seat.game.players[key].name

        def rename() -> None:
            def save(typed: str) -> object:
                return seat.play(actions.RenamePlayer(player=key, name=typed))

            ask_text(seat.device, "Rename player", "Name", name(), save)

        gold = stepper(
            seat.device,
            f"gold of {name()}",
            lambda: seat.game.players[key].gold,
            lambda value: seat.play(_correction("gold", key, value)),
        )
        edit = button("", rename, "bare", picture=ft.Icons.EDIT_OUTLINED, name=f"Rename {name()}")
        return labelled(name, row(edit, gold, gap=0))

    seat.device.open("Players and gold", lambda: column(*map(player, sorted(seat.game.players))))


def _menu(selection: Selection) -> list[MenuItem]:
    seat, device, game = selection.seat, selection.device, selection.game
    items = [
        MenuItem("Attack chart", ft.Icons.GRID_ON, partial(open_chart, device)),
        MenuItem("The next wave", ft.Icons.LIST, partial(details.open_coming, seat)),
    ]
    if game.terrain:
        items.append(
            MenuItem("Map", ft.Icons.MAP_OUTLINED, partial(open_map, device, game.terrain))
        )
    if seat.player:
        return items
    profile = partial(details.add_building, seat, selection.player)
    printer = partial(open_print, device, pack_of(game, seat.open_game.name), game.rules)
    return [
        *items,
        MenuItem("Players", ft.Icons.GROUP_OUTLINED, partial(_open_players, seat)),
        MenuItem("Add a building", ft.Icons.CASTLE_OUTLINED, profile),
        MenuItem("Add a monster", ft.Icons.ADD, partial(details.add_monster, seat)),
        MenuItem("Print", ft.Icons.PRINT_OUTLINED, printer),
    ]


def _body(selection: Selection) -> ft.Control:
    seat = selection.seat

    def buying() -> bool:
        return seat.game.step == "building"

    def centre(room: Size) -> ft.Control:
        def make(shopping: bool) -> ft.Control:
            if shopping:
                return shop(selection, room)
            grid = monster_grid(
                selection, Size(room.width, room.height - banner_height(seat.device) - 6)
            )
            return column(prompt.fight_banner(selection, room.width), grid, gap=6, expand=True)

        return live(buying, make)

    def coming_names() -> str:
        if seat.game.next_wave_in is None:
            return "Clear the table to win."
        return ready(seat.game)

    coming = Coming(
        lambda: next_wave(seat.game),
        coming_names,
        lambda: held_back(seat.game),
        lambda: portraits(seat.game),
        partial(details.open_coming, seat),
    )
    advice = partial(prompt.table_advice, seat)
    return defence_body(seat, Defence(advice, building_list(selection), buying, coming, centre))


def _result(seat: Seat[Game]) -> ft.Control:
    def make(game: Game) -> ft.Control:
        won, players = game.result == "victory", [p for _, p in sorted(game.players.items())]
        lives = count(game.lives, "life", "lives")
        held = f"You held {all_waves(game.wave)}, with {lives} left."
        figures = {
            "Monsters killed": sum(player.kills for player in players),
            "Got out": game.leaks,
            "Gold from kills": sum(player.bounty for player in players),
            "Turns": game.turn,
        }
        lines = [f"{p.name}: {count(p.kills, 'kill')}, {p.bounty} gold." for p in players]
        lines = lines if len(players) > 1 else []
        if best := best_line(seat.open_game, "building"):
            lines.append(best)
        return result_panel(
            won,
            "Victory" if won else "Defeat",
            held if won else f"No lives are left, in wave {game.wave}, turn {game.turn}.",
            figures,
            note("\n".join(lines), 15, centred=True) if lines else None,
            onward_buttons(seat, actions.PlayOn()),
            line_up(seat),
            small=seat.device.is_small,
        )

    return live(lambda: seat.game, make)
