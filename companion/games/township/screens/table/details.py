"""Dialogs for looking closer, and for corrections."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.odds import Odds
from companion.engine.rules.abacus import CATEGORIES, Cell
from companion.ui.abacus.beads import ask_colour
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import when
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import choice, labelled, stepper
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, flow, row
from ...content.factions import FIGHTERS, Role, role_name
from ...foresight.odds import attack_odds
from ...rules import actions
from ...rules.corrections import cell_limit
from ...rules.state import PLAYERS, POSITIONS, Game, Stat, opponent
from ..wording import STATS, boost_words, explained
from .selection import Selection


def cell_name(game: Game, player: str, cell: Cell) -> str:
    category = f"L{cell.category} {CATEGORIES[cell.category]}"
    return f"{game.sides[player].name}, row {game.row_name(cell.row)}, {category}"


def open_cell(selection: Selection, player: str, cell: Cell) -> None:
    seat = selection.seat
    release = actions.Release(player=player, row=cell.row, category=cell.category)
    selection.seat.require(release)

    def held() -> int:
        return seat.game.sides[player].abacus.at(*cell)

    def correct(value: int) -> object:
        return seat.play(
            actions.CorrectCell(player=player, row=cell.row, category=cell.category, value=value)
        )

    def make() -> ft.Control:
        most = cell_limit(seat.game.sides[player].abacus, *cell)
        if seat.player:
            beads = labelled("Beads", text(lambda: str(held()), 22, bold=True))
        else:
            change = stepper(seat.device, "beads", held, correct, most=most)
            beads = labelled("Beads", change, "Correct it to match the real abacus.")
        frees = partial(button, enabled=lambda: held() > 0, expand=True)
        return column(
            beads,
            note("A player may release beads at any time, to make room in the row."),
            row(
                frees("Release one", partial(seat.play, release), repeats=True),
                frees(
                    "Release all", lambda: seat.play(release.replace(count=held())), meaning=held
                ),
            ),
            gap=12,
        )

    seat.device.open(cell_name(seat.game, player, cell), make, 420, turned=selection.far == player)


def open_colour(selection: Selection, player: str, number: int) -> None:
    now = actions.ColourRow(row=number, colour=selection.game.colours[number - 1])
    selection.seat.require(now)
    ask_colour(
        selection.device,
        number,
        now.colour,
        lambda c: selection.seat.play(now.replace(colour=c)),
        selection.far == player,
    )


def _threats(selection: Selection, player: str, role: Role) -> dict[str, Odds]:
    game, enemy = selection.game, opponent(player)
    side = game.sides[enemy]
    fighters = [unit for unit in FIGHTERS if unit in side.living]
    alive = role in game.sides[player].living
    return {side.faction.unit(u).name: attack_odds(game, enemy, u, role) for u in fighters if alive}


def open_unit(selection: Selection, player: str, role: Role) -> None:
    seat, faction = selection.seat, selection.game.sides[player].faction

    def alive() -> bool:
        return role not in seat.game.sides[player].dead

    def facts() -> str:
        if role == "spellcaster":
            return "It cannot attack, and defends at 0. It spends L3 to revive or to boost."
        lines = [explained(seat.game, player, role, stat) for stat in STATS]
        return "\n".join(
            lines + [boost_words(seat.game, b) for b in seat.game.boosts(player, role)]
        )

    def boost(stat: Stat) -> ft.Control:
        def boosted() -> bool:
            return any(boost.stat == stat for boost in seat.game.boosts(player, role))

        def flip() -> object:
            change = actions.CorrectBoost(
                player=player, unit=role, stat=stat, boosted=not boosted()
            )
            return seat.play(change)

        return toggle(f"{stat.capitalize()} boost", boosted, flip, size=14, expand=True)

    def set_life(lives: bool) -> object:
        change = actions.CorrectLife(player=player, unit=role, alive=lives)
        return lives != alive() and seat.play(change)

    def position(number: int) -> ft.Control:
        def here() -> bool:
            return seat.game.sides[player].positions.get(role) == number

        def tap() -> object:
            at = None if here() else number
            return seat.play(actions.NotePosition(player=player, unit=role, position=at))

        return button(
            str(number),
            tap,
            lambda: "solid" if here() else "plain",
            name=f"At position {number}",
            selected=here,
            width=48,
        )

    def make() -> ft.Control:
        corrections = [
            choice("Correct it", {True: "Alive", False: "Dead"}, alive, set_life),
            note("This leaves the kill count alone. Tap the count to correct that.", 13),
            when(
                lambda: seat.game.battle and alive() and role != "spellcaster",
                lambda: row(*map(boost, STATS)),
            ),
        ]
        places = [
            text("Position, if you care to note it", 16),
            flow(*map(position, POSITIONS), gap=4),
        ]
        return column(
            note(f"{role_name(role)} of {faction.name}"),
            text(facts, 16),
            workings(seat.device, partial(_threats, selection, player, role)),
            *(() if seat.player else corrections),
            *(places if seat.player in (None, player) else ()),
            gap=10,
        )

    seat.device.open(faction.unit(role).name, make, 420, turned=selection.far == player)


def open_turn(selection: Selection) -> None:
    seat = selection.seat
    selection.seat.require(actions.CorrectTurn(value=1))

    def correct(value: int) -> object:
        return seat.play(actions.CorrectTurn(value=value))

    def restart(player: str) -> ft.Control:
        tap = partial(
            seat.device.close_after, lambda: seat.play(actions.CorrectActive(player=player))
        )
        return button(seat.game.sides[player].name, tap, expand=True)

    def make() -> ft.Control:
        turn = stepper(seat.device, "turn", lambda: seat.game.turn, correct, 1, limits.COUNTER)
        again = text("Start this turn again, from income, as", 16)
        return column(labelled("Turn", turn), again, row(*map(restart, PLAYERS)), gap=12)

    seat.device.open("Correct the turn", make, 420)


def open_seating(selection: Selection) -> None:
    seat = selection.seat

    async def sit(player: str | None) -> None:
        if player != seat.game.far:
            await seat.play(actions.SitAcross(player=player))
        seat.device.close()

    def option(player: str | None) -> ft.Control:
        label = f"Across the table: {seat.game.sides[player].name}" if player else "Side by side"
        return row(toggle(label, seat.game.far == player, partial(sit, player), expand=True))

    about = "Lay the tablet flat between you. The far player's half is turned to face them."
    seat.device.open(
        "Face to face", lambda: column(note(about, 15), *map(option, (None, *PLAYERS))), 420
    )
