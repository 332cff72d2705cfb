"""The strip of players and flags under the counters, and the dialogs that its tiles open."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.defence.player_changes import structures_of
from companion.defence.seat_holders import earnings
from companion.engine.content.appearance import Appearance
from companion.engine.money import written
from companion.engine.words import count
from companion.ui import theme
from companion.ui.reactive.live import Tap
from companion.ui.table.defenders import DefendersDialog
from companion.ui.table.frame import GAP
from companion.ui.table.players import SITTING_OUT
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import card_button
from companion.ui.widgets.forms import labelled, stepper
from companion.ui.widgets.labels import badge, note, text
from companion.ui.widgets.layout import MIDDLE, column, grow, pad, row
from ...rules import actions
from ...rules.player_changes import PLAYER_CHANGES
from ...rules.state import COMMANDER, LANE, Game, StartingRoll
from ...rules.variants import flags
from ..wording import colour_of, flags_line, standing
from .selection import Selection

_NARROW_TILE = 124  # the least width for a purse alone
_WIDE_TILE = 200  # the least width for a longer line
_ROOMY_TILE = 240  # below this width, a tile has a smaller badge and less padding
_TILE_GAP = 6
_SLACK = 0.1  # so that rounding never makes a full strip scroll


def strip_height(game: Game) -> float:
    """Return the strip's height with the gap below it. A solo game for lives has none: 0."""
    if len(game.variant.names) > 1 or game.variant.goal == "flags":
        return theme.TARGET + GAP
    return 0


def players_strip(selection: Selection, width: float) -> ft.Control:
    """Return a row of tiles: the flags, then this device's player, then the others."""
    seat = selection.seat
    variant = seat.game.variant
    has_flags = variant.goal == "flags"
    seat_ids = []
    if len(seat.open_game.players) > 1:
        seat_ids = sorted(seat.open_game.players, key=lambda seat_id: seat_id != seat.player)

    tile_count = len(seat_ids) + 1 if has_flags else len(seat_ids)
    wide_tile = max(_WIDE_TILE, _equal_width(width, tile_count))
    tiles = []
    room_for_players = width
    if has_flags:
        tiles.append(_flags_tile(selection, wide_tile))
        room_for_players -= wide_tile + _TILE_GAP

    if variant.rivals:
        player_width = wide_tile
    else:
        player_width = max(_NARROW_TILE, _equal_width(room_for_players, max(1, len(seat_ids))))
    tiles += [_player_tile(selection, seat_id, player_width) for seat_id in seat_ids]
    return row(*tiles, gap=_TILE_GAP, scroll=ft.ScrollMode.HIDDEN, height=theme.TARGET)


def _equal_width(room: float, tiles: int) -> float:
    """Return the width at which this many tiles, with the gaps between them, fill the room."""
    return (room + _TILE_GAP) / tiles - (_TILE_GAP + _SLACK)


def _tile(
    width: float,
    identifier: str,
    appearance: Appearance,
    title: Callable[[], str],
    subtitle: Callable[[], str],
    tap: Tap,
    chosen: Callable[[], bool],
) -> ft.Control:
    small = width < _ROOMY_TILE
    captions = column(
        text(title, size=14 if small else 15, bold=True, lines=1),
        text(subtitle, size=14, colour=theme.DIM, lines=1),
        gap=0,
        alignment=MIDDLE,
    )
    return card_button(
        row(badge(appearance, size=20 if small else 30), grow(captions), gap=4 if small else 10),
        tap,
        chosen,
        identifier=identifier,
        padding=pad(4 if small else 8),
        bgcolor=theme.PANEL,
        width=width,
        height=theme.TARGET,
        fixed=True,
    )


def _flags_tile(selection: Selection, width: float) -> ft.Control:
    return _tile(
        width,
        "flags",
        Appearance("flag", "yellow"),
        title=lambda: "Flags",
        subtitle=lambda: flags_line(selection.game),
        tap=partial(open_flags, selection),
        chosen=lambda: False,
    )


def _appearance(game: Game, seat_id: str) -> Appearance:
    if seat_id == COMMANDER:
        return Appearance("crown", "grey")
    return Appearance("shield", colour_of(game, seat_id))


def _player_tile(selection: Selection, seat_id: str, width: float) -> ft.Control:
    seat = selection.seat
    name = seat.open_game.players[seat_id]
    is_commander = seat_id == COMMANDER

    def tap() -> None:
        has_a_part = not is_commander or seat.game.picking
        turns_to_them = selection.master and selection.acting != seat_id and has_a_part
        if turns_to_them:
            selection.turn_to(seat_id)
        else:
            Players(seat).open()

    def title() -> str:
        label = f"{name} (you)" if seat.player == seat_id else name
        if is_commander or not seat.game.variant.rivals:
            return label
        return f"{label} · score {written(seat.game.players[seat_id].bounty)}"

    def subtitle() -> str:
        if is_commander:
            return "Picking now" if seat.game.picking else "Commander"
        if seat_id in seat.game.sitting_out:
            return SITTING_OUT
        return standing(seat.game, seat_id)

    appearance = _appearance(seat.game, seat_id)
    return _tile(
        width, seat_id, appearance, title, subtitle, tap, chosen=lambda: selection.acting == seat_id
    )


class Players(DefendersDialog[Game]):
    """The Players dialog. The game master can correct rivals' scores there too."""

    def __init__(self, seat: Seat[Game]) -> None:
        super().__init__(seat, PLAYER_CHANGES)

    def appearance(self, player: str) -> Appearance:
        return _appearance(self.seat.game, player)

    def about(self, player: str) -> str:
        if player == COMMANDER:
            return "Commands the enemy"
        game = self.seat.game
        figures, *_ = earnings(game, player, game.players[player])
        towers = count(len(structures_of(game, player)), "tower")
        earned = f"{count(figures.kills, 'kill')} · {written(figures.bounty)} bounty earned"
        return f"{standing(game, player)} · {towers}\n{earned}"

    def welcome(self) -> str:
        if isinstance(self.seat.game.question, StartingRoll):
            return "They get a share of the starting roll."
        return super().welcome()

    def correct_money(self, player: str, amount: int) -> object:
        return self.seat.play(
            actions.CorrectCounter(counter="points", value=amount, player=player, whole=False)
        )

    def counters(self, player: str) -> ft.Control | None:
        seat = self.seat
        if not seat.game.variant.rivals:
            return super().counters(player)

        def score() -> int:
            return int(seat.game.players[player].bounty)

        def correct_score(value: int) -> object:
            return seat.play(actions.CorrectCounter(counter="score", value=value, player=player))

        name = seat.game.players[player].name
        score_stepper = stepper(seat.device, f"score of {name}", score, correct_score)
        return column(super().counters(player), labelled("Score", score_stepper), gap=6)


def open_flags(selection: Selection) -> None:
    """Open the count of flags in each place. The game master can correct the dropped ones."""
    selection.device.open("Flags", partial(_flag_counts, selection.seat), width=420)


def _flag_counts(seat: Seat[Game]) -> ft.Control:
    def dropped() -> int:
        return flags.whereabouts(seat.game, LANE).dropped

    def correct_dropped(number: int) -> object:
        return seat.play(actions.CorrectCounter(counter="dropped", value=number))

    if seat.player is None:
        dropped_control = stepper(seat.device, "dropped flags", dropped, correct_dropped)
    else:
        dropped_control = _big_number(dropped)
    return column(
        labelled("At home", _big_number(lambda: flags.whereabouts(seat.game, LANE).home)),
        labelled("Carried", _big_number(lambda: flags.whereabouts(seat.game, LANE).carried)),
        labelled("Dropped", dropped_control),
        labelled("Stolen", _big_number(lambda: flags.whereabouts(seat.game, LANE).stolen)),
        note("Dropped flags go home after the wave. You lose when the last one is stolen."),
        gap=12,
    )


def _big_number(value: Callable[[], int]) -> ft.Control:
    return text(lambda: str(value()), size=22, bold=True, centred=True, width=68)
