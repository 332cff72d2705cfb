"""The strip under the counters: each player's standing, and where the flags are."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.engine.content.appearance import Appearance
from companion.engine.money import written
from companion.engine.words import count
from companion.ui import theme
from companion.ui.reactive.live import Tap
from companion.ui.table.frame import GAP
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import badge, note, text, titled
from companion.ui.widgets.layout import MIDDLE, column, grow, pad, row
from ...rules import actions
from ...rules.state import COMMANDER, LANE, Game
from ...rules.variants import flags
from ..wording import colour_of, flags_line, standing
from .selection import Selection

_NARROW, _WIDE = 124, 200  # the least for a purse alone, and for a longer line


def strip_height(game: Game) -> float:
    """With the gap below it. A solo game for lives has no strip."""
    needed = len(game.variant.names) > 1 or game.variant.goal == "flags"
    return theme.TARGET + GAP if needed else 0


def _tile(
    width: float,
    key: str,
    look: Appearance,
    title: Callable[[], str],
    line: Callable[[], str],
    tap: Tap,
    chosen: Callable[[], bool] = bool,
) -> ft.Control:
    small = width < 240
    words = column(
        text(title, 14 if small else 15, bold=True, lines=1),
        text(line, 14, theme.DIM, lines=1),
        gap=0,
        alignment=MIDDLE,
    )
    return card_button(
        row(badge(look, 20 if small else 30), grow(words), gap=4 if small else 10),
        tap,
        chosen,
        identifier=key,
        padding=pad(4 if small else 8),
        bgcolor=theme.PANEL,
        width=width,
        height=theme.TARGET,
        fixed=True,
    )


def _player_tile(selection: Selection, key: str, width: float) -> ft.Control:
    seat, name = selection.seat, selection.seat.open_game.players[key]

    async def tap() -> None:
        if selection.master and selection.acting != key and (key != COMMANDER or seat.game.picking):
            await selection.turn_to(key)
        else:
            open_standings(selection)

    def title() -> str:
        own = name + " (you)" * (seat.player == key)
        if key == COMMANDER or not seat.game.variant.rivals:
            return own
        return f"{own} · score {written(seat.game.players[key].bounty)}"

    def line() -> str:
        if key == COMMANDER:
            return "Picking now" if seat.game.picking else "Commander"
        return standing(seat.game, key)

    look = (
        Appearance("crown", "grey")
        if key == COMMANDER
        else Appearance("shield", colour_of(seat.game, key))
    )
    return _tile(width, key, look, title, line, tap, lambda: selection.acting == key)


def players_strip(selection: Selection, width: float) -> ft.Control:
    seat = selection.seat
    seats = list(seat.open_game.players) if len(seat.open_game.players) > 1 else []
    seats.sort(key=lambda key: key != seat.player)
    flagged = seat.game.variant.goal == "flags"
    even = (width + 6) / (len(seats) + flagged) - 6.1
    wide = max(_WIDE, even)
    left = (width - (wide + 6) * flagged + 6) / max(1, len(seats)) - 6.1
    each = wide if seat.game.variant.rivals else max(_NARROW, left)
    tiles = [_player_tile(selection, key, each) for key in seats]
    if flagged:
        where = (lambda: "Flags"), (lambda: flags_line(seat.game))
        tile = _tile(
            wide, "flags", Appearance("flag", "yellow"), *where, partial(open_flags, selection)
        )
        tiles.insert(0, tile)
    return row(*tiles, gap=6, scroll=ft.ScrollMode.HIDDEN, height=theme.TARGET)


def _score(seat: Seat[Game], player: str) -> int:
    return int(seat.game.players[player].bounty)


def open_standings(selection: Selection) -> None:
    seat = selection.seat

    def entry(key: str) -> ft.Control:
        def correct(value: int) -> object:
            return seat.play(actions.CorrectCounter(counter="score", value=value, player=key))

        def line() -> str:
            player = seat.game.players[key]
            earned = f"{count(player.kills, 'kill')} · {written(player.bounty)} bounty earned"
            return f"{standing(seat.game, key)}\n{earned}"

        name = seat.game.players[key].name
        words = titled(name, line, 16, 13, gap=1)
        score = partial(_score, seat, key)
        editable = selection.master and seat.game.variant.rivals
        change = stepper(seat.device, f"score of {name}", score, correct) if editable else None
        return row(badge(Appearance("shield", colour_of(seat.game, key)), 32), grow(words), change)

    seat.device.open("Players", lambda: column(*map(entry, sorted(seat.game.players)), gap=14))


def open_flags(selection: Selection) -> None:
    seat = selection.seat

    def figure(label: str, field: str, counter: str = "") -> ft.Control:
        def value() -> int:
            return int(getattr(flags.whereabouts(seat.game, LANE), field))

        def correct(number: int) -> object:
            return seat.play(actions.CorrectCounter(counter="dropped", value=number))

        if counter and selection.master:
            change = stepper(seat.device, counter, value, correct)
            return labelled(label, change)
        return labelled(label, text(lambda: str(value()), 22, bold=True, centred=True, width=68))

    def make() -> ft.Control:
        return column(
            figure("At home", "home"),
            figure("Carried", "carried"),
            figure("Dropped", "dropped", "dropped flags"),
            figure("Stolen", "stolen"),
            note("Dropped flags go home after the wave. You lose when the last one is stolen."),
            gap=12,
        )

    seat.device.open("Flags", make, 420)
