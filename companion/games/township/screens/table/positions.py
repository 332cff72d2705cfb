"""The board's 20 positions, and the positioning mission.

A position on a platform is called a leaf, and the controller is what moves the platforms. Here
every position is drawn as a leaf, those of the path too.
"""

from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.rules.abacus import MOVEMENT
from companion.engine.words import count
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button, tappable, toggle
from companion.ui.widgets.labels import badge, icon, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, TOP, column, grow, row
from ...content.board import PATH
from ...content.factions import ROLES, Role
from ...rules import actions
from ...rules.state import ACTIONS_TO_POSITION, PLAYERS, Game, Manoeuvre
from .battle import paying_rows
from .selection import Selection

_LEAF_SIZE = theme.TARGET
_MANOEUVRE_LABELS: dict[Manoeuvre, str] = {
    "step": "Step by path or bridge",
    "leaf": "Step from leaf to leaf",
    "controller": "Use the controller",
}


class _Occupant(NamedTuple):
    player: str
    role: Role


class _PositionLook(NamedTuple):
    is_target: bool
    occupant: _Occupant | None


def _occupant(game: Game, number: int) -> _Occupant | None:
    """Return the unit that is noted at this position, or None."""
    for player in PLAYERS:
        for role, position in game.sides[player].positions.items():
            if position == number:
                return _Occupant(player, role)
    return None


def _ask_who_stands_at(selection: Selection, number: int) -> None:
    """Open the choice of the unit at a position. Tapping the noted one forgets it."""
    seat = selection.seat

    def option(player: str, role: Role) -> ft.Control:
        is_here = _occupant(seat.game, number) == _Occupant(player, role)
        action = actions.NotePosition(
            player=player, unit=role, position=None if is_here else number
        )
        tap = partial(seat.device.close_after, partial(seat.play, action))
        name = seat.game.sides[player].faction.unit(role).name
        return row(toggle(name, is_here, tap, size=14, expand=True))

    def side(player: str) -> ft.Control:
        name = text(seat.game.sides[player].name, 16, bold=True, lines=1)
        return grow(column(name, *(option(player, role) for role in ROLES), gap=4))

    def content() -> ft.Control:
        players = [seat.player] if seat.player else PLAYERS
        return row(*map(side, players), vertical_alignment=TOP)

    seat.device.open(f"Who stands at {number}?", content, width=460)


def _position_look(game: Game, number: int) -> _PositionLook:
    is_target = game.positioning is not None and number in game.positioning.targets
    return _PositionLook(is_target, _occupant(game, number))


def _leaf(game: Game, number: int, look: _PositionLook) -> ft.Control:
    """Return a position's number, marked if it is a target and with any unit noted on it."""
    fill, ink, _ = theme.LOOKS["solid" if look.is_target else "plain"]
    spoken = f"Position {number}"
    badges: list[ft.Control] = []
    if look.is_target:
        badges.append(icon(ft.Icons.GPS_FIXED, 14, ink))
        spoken += ", target"
    if look.occupant:
        faction = game.sides[look.occupant.player].faction
        badges.append(badge(faction.appearance_of(look.occupant.role), 17))
        spoken += f", {faction.unit(look.occupant.role).name}"
    face = column(
        text(str(number), 16, ink, bold=look.is_target, centred=True, fitted=True),
        row(*badges, gap=1, alignment=MIDDLE) if badges else None,
        gap=0,
    )
    leaf = ft.Container(face, bgcolor=fill, border_radius=22, margin=3, alignment=CENTRE)
    return ft.Semantics(content=leaf, label=spoken, exclude_semantics=True)


def _position(selection: Selection, number: int) -> ft.Control:
    leaf = live(
        lambda: _position_look(selection.game, number),
        lambda look: _leaf(selection.game, number, look),
        width=_LEAF_SIZE,
        height=_LEAF_SIZE,
    )
    tap = partial(_ask_who_stands_at, selection, number)
    return tappable(leaf, tap, identifier=f"position-{number}")


def _joining_line(across: int, down: int) -> ft.Control:
    """Return the line through the middles of a plate's positions, to be drawn behind them."""
    thickness = 3
    inset = (_LEAF_SIZE - thickness) / 2
    return ft.Container(
        left=inset,
        top=inset,
        width=(across - 1) * _LEAF_SIZE + thickness,
        height=(down - 1) * _LEAF_SIZE + thickness,
        border=theme.edge(theme.INK, thickness),
    )


def _plate(selection: Selection, lines: list[list[int]]) -> ft.Control:
    """Return a platform or the path, given its positions line by line."""
    rows = []
    for line in lines:
        leaves = [_position(selection, number) for number in line]
        rows.append(row(*leaves, gap=0, tight=True))
    content = column(*rows, gap=0, horizontal_alignment=TOP)
    joined = ft.Stack([_joining_line(len(lines[0]), len(lines)), content])
    return ft.Container(joined, bgcolor=theme.CARD, border_radius=26, padding=2)


def _bridges() -> ft.Control:
    """Return the bridges of one side of the path, each level with one of its positions."""
    thickness = 6
    bars = [ft.Container(width=14, height=thickness, bgcolor=theme.DIM) for _ in PATH]
    return column(*bars, gap=_LEAF_SIZE - thickness, width=14)


def board(selection: Selection) -> ft.Control:
    """Return a diagram of the 20 positions, laid out as on the suggested board."""
    top_left = _plate(selection, [[1, 2], [4, 3]])
    top_right = _plate(selection, [[5, 6], [8, 7]])
    bottom_right = _plate(selection, [[9, 10], [12, 11]])
    bottom_left = _plate(selection, [[13, 14], [16, 15]])
    path = _plate(selection, [[17], [18], [19], [20]])
    left = column(top_left, bottom_left, gap=6, horizontal_alignment=TOP)
    right = column(top_right, bottom_right, gap=6, horizontal_alignment=TOP)
    return row(left, _bridges(), path, _bridges(), right, gap=0, alignment=MIDDLE)


def _actions_left(game: Game) -> int:
    if not game.positioning:
        return 0
    return ACTIONS_TO_POSITION - len(game.positioning.done)


def tally(game: Game) -> str:
    """Return how many positioning actions are left, and what they cost."""
    left = count(_actions_left(game), "action")
    if game.rules.positioning == "paid":
        return f"{left} left, one L4 each. Any living unit counts."
    return f"{left} left. Any living unit counts."


def _can_act(game: Game) -> bool:
    affordable = game.rules.positioning == "free" or game.side.abacus.total(MOVEMENT) > 0
    return affordable and _actions_left(game) > 0


def _action_button(selection: Selection, manoeuvre: Manoeuvre) -> ft.Control:
    return button(
        _MANOEUVRE_LABELS[manoeuvre],
        lambda: selection.send(actions.SpendAction(manoeuvre=manoeuvre, row=selection.chosen_row)),
        "plain",
        enabled=lambda: _can_act(selection.game),
        size=14,
        expand=True,
        meaning=lambda: (selection.paying_row, _actions_left(selection.game)),
    )


def _paying_row_button(selection: Selection) -> ft.Control:
    """Return the button that names the row that pays for the next action, and offers others."""
    device = selection.device

    def label() -> str:
        return f"Pay from row {selection.paying_row}" if selection.paying_row else "No L4"

    def has_choice() -> bool:
        return len(selection.game.side.abacus.rows_with(MOVEMENT)) > 1

    def content() -> ft.Control:
        return column(paying_rows(selection), button("Done", device.close, "solid"))

    tap = partial(device.open, "The next action's L4", content, width=360, while_=has_choice)
    return button(label, tap, enabled=has_choice, size=14, width=128)


def positioning(selection: Selection, _width: float) -> list[ft.Control]:
    """Return the controls of the positioning mission: the board, the actions, and giving up."""
    action_buttons = [_action_button(selection, manoeuvre) for manoeuvre in _MANOEUVRE_LABELS]
    give_up = partial(selection.send, actions.ReportFailure())
    last_row: list[ft.Control] = [button("Not filled: end the turn", give_up, size=14, expand=True)]
    if selection.game.rules.positioning == "paid":
        last_row.append(_paying_row_button(selection))
    return [board(selection), row(*action_buttons, gap=4), row(*last_row, gap=4)]
