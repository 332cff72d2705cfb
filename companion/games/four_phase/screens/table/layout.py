"""The table screen."""

from functools import partial
from typing import Any

import flet as ft

from companion.engine.actions import Action
from companion.engine.words import count
from companion.ui import theme
from companion.ui.foresight.debrief import best_line
from companion.ui.reactive.live import live
from companion.ui.table.corrections import ask_number
from companion.ui.table.defence import Coming, Defence, defence_body
from companion.ui.table.frame import Counter, MenuItem, TableView
from companion.ui.table.result import all_waves, onward_buttons, result_panel
from companion.ui.table.seat import Seat
from companion.ui.table.unit_card import Size
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import ask_text, labelled, stepper
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, row
from companion.ui.workshop.printing import open_print
from ...rules import actions
from ...rules.corrections import counter_range
from ...rules.start import pack_of
from ...rules.state import PHASES, Game
from ..terrain import open_map
from ..wording import names, next_wave
from . import details, prompt
from .buildings import building_list
from .chart import open_chart
from .monsters import monster_grid
from .selection import Selection
from .shop import shop

_PHASES = list(dict.fromkeys(PHASES.values()))


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)
    return TableView(
        selection,
        counters=_counters(selection),
        phases=_PHASES,
        phase=lambda: "" if seat.game.result else PHASES[seat.game.step],
        menu=partial(_menu, selection),
        body=partial(_body, selection),
        result=partial(_result, seat),
    )


def _correction(name: Any, player: str, value: int) -> Action:
    return actions.CorrectCounter(counter=name, value=value, player=player)


def _counters(selection: Selection) -> list[Counter]:
    seat, several = selection.seat, len(selection.game.players) > 1

    def owner() -> str:
        name = seat.game.players[selection.player].name
        return f"{name}'s gold" if seat.device.layout == "wide" else name

    def counter(name: str, out_of: Any = str, colour: str = theme.INK) -> Counter:
        def value() -> int:
            number: int = getattr(holder(), name)
            return number

        def holder() -> object:
            return seat.game.players[selection.player] if name == "gold" else seat.game

        def ask() -> None:
            set_to = partial(_correction, name, selection.player)
            ask_number(seat, name, value(), set_to, *counter_range(seat.game, name))

        if name == "gold" and several and not seat.player:
            return Counter(name, owner, value, out_of, colour, partial(_open_players, seat))
        return Counter(name, name.capitalize(), value, out_of, colour, ask)

    return [
        counter("lives", lambda: seat.game.starting_lives, theme.BAD),
        counter("gold", colour=theme.GOLD),
        counter("wave", lambda: seat.game.plan.last_wave),
        counter("turn"),
        counter("counter", lambda: seat.game.rules.interval),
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
        # New cards around resistance: a late tap for a poison wound must not end the poison.
        def part() -> tuple[bool, bool]:
            return buying(), seat.game.step == "resistance" and not seat.game.app_dice

        def make(_: object) -> ft.Control:
            if buying():
                return shop(selection, room)
            grid = monster_grid(selection, Size(room.width, room.height - prompt.HEIGHT - 4))
            return column(prompt.prompt_bar(selection), grid, gap=4, expand=True)

        return live(part, make)

    def headline() -> ft.Control:
        def phase() -> str:
            name = PHASES[seat.game.step]
            return f"Phase {_PHASES.index(name) + 1} of 4: {name}"

        now = text(phase, 14, theme.GOLD, bold=True, expand=True)
        return row(now, note(lambda: next_wave(seat.game), 14))

    coming = Coming(
        lambda: next_wave(seat.game),
        lambda: names(seat.game.roster, seat.game.coming) or "Clear the table to win.",
        partial(details.open_coming, seat),
    )
    advice = partial(prompt.table_advice, seat)
    return defence_body(
        seat, Defence(advice, building_list(selection), buying, coming, centre, headline)
    )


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
        )

    return live(lambda: seat.game, make)
