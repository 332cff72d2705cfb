"""The table screen."""

from functools import partial
from typing import Any

import flet as ft

from companion.engine.actions import SwitchDice
from companion.engine.errors import Refused
from companion.engine.words import count
from companion.games.four_phase.rules import actions
from companion.games.four_phase.rules.corrections import counter_range
from companion.games.four_phase.rules.start import pack_of
from companion.games.four_phase.rules.state import PHASES, Game
from companion.games.four_phase.screens.table import details, prompt
from companion.games.four_phase.screens.table.buildings import building_list
from companion.games.four_phase.screens.table.chart import open_chart
from companion.games.four_phase.screens.table.monsters import monster_grid
from companion.games.four_phase.screens.table.selection import Selection
from companion.games.four_phase.screens.table.shop import shop
from companion.games.four_phase.screens.terrain import open_map
from companion.games.four_phase.screens.wording import names, next_wave
from companion.ui import theme
from companion.ui.foresight.debrief import debrief_button
from companion.ui.reactive.live import live, shared
from companion.ui.table.defence import Coming, Defence, defence_body
from companion.ui.table.frame import Counter, Frame, MenuItem, framed
from companion.ui.table.result import all_waves, result_panel
from companion.ui.table.seat import Seat, TableView
from companion.ui.table.unit_card import Size
from companion.ui.widgets.basics import MIDDLE, column, flow, note, row, text
from companion.ui.widgets.buttons import button
from companion.ui.widgets.forms import ask_text, labelled, number_pad, stepper
from companion.ui.workshop.printing import open_print

_PHASES = list(dict.fromkeys(PHASES.values()))


def table_view(seat: Seat[Game]) -> TableView:
    selection = Selection(seat)

    def make() -> ft.Control:
        shared(selection.catch_up)
        frame = Frame(
            counters=_counters(selection),
            phases=_PHASES,
            phase=lambda: "" if seat.game.result else PHASES[seat.game.step],
            primary=shared(selection.primary),
            app_dice=lambda: seat.game.app_dice,
            switch_dice=lambda: seat.play(SwitchDice(app_dice=not seat.game.app_dice)),
            menu=partial(_menu, selection),
        )
        body = live(
            lambda: seat.game.result, lambda result: _result(seat) if result else _body(selection)
        )
        return framed(seat, frame, body)

    return TableView(make, lambda: selection.primary().tap(seat.open_game.moment))


def _correct(seat: Seat[Game], name: Any, player: str, value: int) -> object:
    return seat.play(actions.CorrectCounter(counter=name, value=value, player=player))


def _counters(selection: Selection) -> list[Counter]:
    seat, several = selection.seat, len(selection.seat.game.players) > 1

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
            any_value = actions.CorrectCounter(counter="lives", value=0)
            if reason := seat.open_game.forbids(any_value, seat.device.actor):
                raise Refused(reason)
            correct = partial(_correct, seat, name, selection.player)
            number_pad(seat.device, name, value(), correct, *counter_range(seat.game, name))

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
            partial(_correct, seat, "gold", key),
        )
        edit = button("", rename, "bare", picture=ft.Icons.EDIT_OUTLINED, name=f"Rename {name()}")
        return labelled(name, row(edit, gold, gap=0))

    seat.device.open("Players and gold", lambda: column(*map(player, sorted(seat.game.players))))


def _menu(selection: Selection) -> list[MenuItem]:
    seat, device, game = selection.seat, selection.seat.device, selection.seat.game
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
        best = max(game.buildings_in_order(), key=lambda building: building.kills, default=None)
        if best and best.kills:
            lines.append(f"Best building: {best.name}, with {count(best.kills, 'kill')}.")
        again = partial(seat.device.go, "/new/four-phase")
        buttons = flow(
            button("Play on", partial(seat.play, actions.PlayOn()), picture=ft.Icons.PLAY_ARROW),
            debrief_button(seat.device, seat.open_game),
            button("New game", again, picture=ft.Icons.ADD),
            alignment=MIDDLE,
        )
        if seat.player:
            buttons = flow(debrief_button(seat.device, seat.open_game), alignment=MIDDLE)
        return result_panel(
            won,
            "Victory" if won else "Defeat",
            held if won else f"No lives are left, in wave {game.wave}, turn {game.turn}.",
            figures,
            note("\n".join(lines), 15, centred=True) if lines else None,
            buttons,
        )

    return live(lambda: seat.game, make)
