"""The 20 positions, and the positioning mission."""

from functools import partial

import flet as ft

from companion.engine.rules.abacus import MOVEMENT
from companion.engine.words import count
from companion.ui import theme
from companion.ui.reactive.live import live
from companion.ui.widgets.buttons import button, tappable, toggle
from companion.ui.widgets.labels import badge, icon, text
from companion.ui.widgets.layout import CENTRE, MIDDLE, TOP, column, grow, row
from ...content.factions import ROLES, Role
from ...rules import actions
from ...rules.state import ACTIONS_TO_POSITION, PLAYERS, Game, Manoeuvre
from .battle import paying_rows
from .selection import Selection

_LEAF = theme.TARGET
_MANOEUVRES: dict[Manoeuvre, str] = {
    "step": "Step on the path",
    "leaf": "Step to a leaf",
    "controller": "Use the controller",
}


def _standing(game: Game, number: int) -> tuple[str, Role] | None:
    noted = (
        (p, role) for p in PLAYERS for role, at in game.sides[p].positions.items() if at == number
    )
    return next(noted, None)


def _ask_who(selection: Selection, number: int) -> None:
    seat = selection.seat

    def option(player: str, role: Role) -> ft.Control:
        here = _standing(seat.game, number) == (player, role)

        noted = actions.NotePosition(player=player, unit=role, position=None if here else number)
        tap = partial(seat.device.close_after, partial(seat.play, noted))
        name = seat.game.sides[player].faction.unit(role).name
        return row(toggle(name, here, tap, size=14, expand=True))

    def side(player: str) -> ft.Control:
        name = text(seat.game.sides[player].name, 16, bold=True, lines=1)
        return grow(column(name, *(option(player, role) for role in ROLES), gap=4))

    mine = [seat.player] if seat.player else PLAYERS
    seat.device.open(
        f"Who stands at {number}?", lambda: row(*map(side, mine), vertical_alignment=TOP), 460
    )


def _position(selection: Selection, number: int) -> ft.Control:
    def look() -> tuple[bool, tuple[str, Role] | None]:
        mission = selection.game.positioning
        return bool(mission and number in mission.targets), _standing(selection.game, number)

    def make(now: tuple[bool, tuple[str, Role] | None]) -> ft.Control:
        target, standing = now
        fill, ink, _ = theme.LOOKS["solid" if target else "plain"]
        spoken, marks = f"Position {number}" + ", target" * target, []
        if target:
            marks.append(icon(ft.Icons.GPS_FIXED, 14, ink))
        below: list[ft.Control] = [*marks]
        if standing:
            faction = selection.game.sides[standing[0]].faction
            below.append(badge(faction.appearance_of(standing[1]), 17))
            spoken += f", {faction.unit(standing[1]).name}"
        face = column(
            text(str(number), 16, ink, bold=target, centred=True, fitted=True),
            row(*below, gap=1, alignment=MIDDLE) if below else None,
            gap=0,
        )
        leaf = ft.Container(face, bgcolor=fill, border_radius=22, margin=1.5, alignment=CENTRE)
        return ft.Semantics(content=leaf, label=spoken, exclude_semantics=True)

    box = live(look, make, width=_LEAF, height=_LEAF)
    return tappable(box, partial(_ask_who, selection, number), identifier=f"position-{number}")


def board(selection: Selection) -> ft.Control:
    """A diagram only: which leaves adjoin is for the players to see on the real board."""

    def plate(*lines: tuple[int, ...]) -> ft.Control:
        rows = (row(*(_position(selection, n) for n in line), gap=0, tight=True) for line in lines)
        content = column(*rows, gap=0, horizontal_alignment=TOP)
        return ft.Container(content, bgcolor=theme.CARD, border_radius=26, padding=2)

    def platforms(*firsts: int) -> ft.Control:
        plates = (plate((n, n + 1), (n + 3, n + 2)) for n in firsts)
        return column(*plates, gap=6, horizontal_alignment=TOP)

    path = plate((17,), (18,), (19,), (20,))
    return row(platforms(1, 13), path, platforms(5, 9), gap=14, alignment=MIDDLE)


def actions_left(game: Game) -> int:
    return ACTIONS_TO_POSITION - len(game.positioning.done) if game.positioning else 0


def tally(game: Game) -> str:
    cost = ", one L4 each" * (game.rules.positioning == "paid")
    return f"{count(actions_left(game), 'action')} left{cost}. Any living unit counts."


def positioning(selection: Selection, _: float) -> list[ft.Control]:
    device, paid = selection.device, selection.game.rules.positioning == "paid"

    def possible() -> bool:
        affordable = not paid or selection.game.side.abacus.total(MOVEMENT) > 0
        return affordable and actions_left(selection.game) > 0

    def action(manoeuvre: Manoeuvre) -> ft.Control:
        def tap() -> object:
            return selection.send(actions.SpendAction(manoeuvre=manoeuvre, row=selection.row))

        return button(
            _MANOEUVRES[manoeuvre],
            tap,
            "plain",
            enabled=possible,
            size=14,
            expand=True,
            meaning=lambda: (selection.paying, actions_left(selection.game)),
        )

    give_up = partial(selection.send, actions.ReportFailure())

    def rows() -> ft.Control:
        return column(paying_rows(selection), button("Done", device.close, "solid"))

    def has_choice() -> bool:
        return len(selection.game.side.abacus.rows_with(MOVEMENT)) > 1

    pay = button(
        lambda: f"Pay from row {selection.paying}" if selection.paying else "No L4",
        partial(device.open, "The next action's L4", rows, 360, has_choice),
        enabled=has_choice,
        size=14,
        width=128,
    )
    end = button("Not filled: end the turn", give_up, size=14, expand=True)
    return [
        board(selection),
        row(*map(action, _MANOEUVRES), gap=4),
        row(end, pay if paid else None, gap=4),
    ]
