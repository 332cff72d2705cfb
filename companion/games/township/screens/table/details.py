"""Dialogs for looking closer, and for corrections."""

from functools import partial

import flet as ft

from companion.engine import limits
from companion.engine.odds import Odds
from companion.engine.rules.abacus import CATEGORIES, BeadColour, Cell
from companion.ui.abacus.beads import ask_colour
from companion.ui.foresight.table_odds import workings
from companion.ui.reactive.live import when
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button, toggle
from companion.ui.widgets.forms import choice, labelled, stepper
from companion.ui.widgets.keywords import words_button
from companion.ui.widgets.labels import note, text
from companion.ui.widgets.layout import column, flow, row
from ...content.factions import FIGHTERS, STATS, Role, Stat, role_name
from ...content.terms import SPELLCASTER, unit_terms
from ...foresight.odds import attack_odds
from ...rules import actions
from ...rules.corrections import cell_limit
from ...rules.state import PLAYERS, POSITIONS, Game, opponent
from ..wording import boost_text, multiplier_explained
from .selection import Selection


def cell_name(game: Game, player: str, cell: Cell) -> str:
    """Return a cell's full name, such as "Light, row 3 Yellow, L1 offence"."""
    category = f"L{cell.category} {CATEGORIES[cell.category]}"
    return f"{game.sides[player].name}, row {game.row_name(cell.row)}, {category}"


def open_cell(selection: Selection, player: str, cell: Cell) -> None:
    """Open the dialog that releases a cell's beads, and lets the game master correct them."""
    seat = selection.seat
    release_one = actions.Release(player=player, row=cell.row, category=cell.category)
    seat.require(release_one)

    def beads() -> int:
        return seat.game.sides[player].abacus.at(*cell)

    def has_beads() -> bool:
        return beads() > 0

    def correct(value: int) -> object:
        return seat.play(
            actions.CorrectCell(player=player, row=cell.row, category=cell.category, value=value)
        )

    def release_all() -> object:
        return seat.play(release_one.replace(count=beads()))

    def bead_count() -> ft.Control:
        if seat.player:
            return labelled("Beads", text(lambda: str(beads()), 22, bold=True))
        most = cell_limit(seat.game.sides[player].abacus, *cell)
        number = stepper(seat.device, "beads", beads, correct, most=most)
        return labelled("Beads", number, "Correct it to match the real abacus.")

    def content() -> ft.Control:
        release_button = partial(button, enabled=has_beads, expand=True)
        return column(
            bead_count(),
            note("A player may release beads at any time, to make room in the row."),
            row(
                release_button("Release one", partial(seat.play, release_one), repeats=True),
                release_button("Release all", release_all, meaning=beads),
            ),
            gap=12,
        )

    title = cell_name(seat.game, player, cell)
    seat.device.open(title, content, width=420, turned=selection.far == player)


def open_colour(selection: Selection, player: str, number: int) -> None:
    """Open the choice of a row's colour, facing the player whose abacus was tapped."""
    current = selection.game.colours[number - 1]
    selection.seat.require(actions.ColourRow(row=number, colour=current))

    def recolour(colour: BeadColour) -> object:
        return selection.seat.play(actions.ColourRow(row=number, colour=colour))

    ask_colour(selection.device, number, current, recolour, turned=selection.far == player)


class _UnitDialog:
    """What is known of one unit, with the corrections and notes that this seat may make."""

    def __init__(self, seat: Seat[Game], player: str, role: Role) -> None:
        self.seat = seat
        self.player = player
        self.role = role

    def content(self) -> ft.Control:
        seat = self.seat
        parts: list[ft.Control | None] = [
            note(f"{role_name(self.role)} of {seat.game.sides[self.player].name}"),
            text(self._facts, 16),
            words_button(partial(unit_terms, self.role)),
            workings(seat.device, self._threats),
        ]
        if not seat.player:
            parts += [
                choice(
                    "Correct it", {True: "Alive", False: "Dead"}, self._is_alive, self._set_life
                ),
                note("This leaves the kill count alone. Tap the count to correct that.", 13),
                when(self._can_be_boosted, lambda: row(*map(self._boost_toggle, STATS))),
            ]
        if seat.player in (None, self.player):
            parts += [
                text("Position, if you care to note it", 16),
                flow(*map(self._position_button, POSITIONS), gap=4),
            ]
        return column(*parts, gap=10)

    def _is_alive(self) -> bool:
        return self.role not in self.seat.game.sides[self.player].dead

    def _can_be_boosted(self) -> bool:
        is_living_fighter = self._is_alive() and self.role in FIGHTERS
        return is_living_fighter and self.seat.game.battle is not None

    def _facts(self) -> str:
        if self.role == "spellcaster":
            return SPELLCASTER.text
        game = self.seat.game
        lines = [multiplier_explained(game, self.player, self.role, stat) for stat in STATS]
        lines += [boost_text(game, boost) for boost in game.boosts(self.player, self.role)]
        return "\n".join(lines)

    def _threats(self) -> dict[str, Odds]:
        """Return the odds that each living enemy fighter kills this unit, by the enemy's name."""
        if not self._is_alive():
            return {}
        game = self.seat.game
        enemy = opponent(self.player)
        side = game.sides[enemy]
        return {
            side.faction.unit(fighter).name: attack_odds(game, enemy, fighter, self.role)
            for fighter in FIGHTERS
            if fighter in side.living
        }

    def _set_life(self, alive: bool) -> object:
        if alive == self._is_alive():
            return None
        return self.seat.play(actions.CorrectLife(player=self.player, unit=self.role, alive=alive))

    def _boost_toggle(self, stat: Stat) -> ft.Control:
        def is_boosted() -> bool:
            boosts = self.seat.game.boosts(self.player, self.role)
            return any(boost.stat == stat for boost in boosts)

        def flip() -> object:
            correction = actions.CorrectBoost(
                player=self.player, unit=self.role, stat=stat, boosted=not is_boosted()
            )
            return self.seat.play(correction)

        return toggle(f"{stat.capitalize()} boost", is_boosted, flip, size=14, expand=True)

    def _position_button(self, number: int) -> ft.Control:
        def is_here() -> bool:
            return self.seat.game.sides[self.player].positions.get(self.role) == number

        def tap() -> object:
            position = None if is_here() else number
            return self.seat.play(
                actions.NotePosition(player=self.player, unit=self.role, position=position)
            )

        return button(
            str(number),
            tap,
            tone=lambda: "solid" if is_here() else "plain",
            name=f"At position {number}",
            selected=is_here,
            width=48,
        )


def open_unit(selection: Selection, player: str, role: Role) -> None:
    """Open a unit's dialog, facing its player."""
    name = selection.game.sides[player].faction.unit(role).name
    dialog = _UnitDialog(selection.seat, player, role)
    selection.device.open(name, dialog.content, width=420, turned=selection.far == player)


def open_turn(selection: Selection) -> None:
    """Open the dialog that renumbers this turn, or starts it again as either player's."""
    seat = selection.seat
    seat.require(actions.CorrectTurn(value=1))

    def correct(value: int) -> object:
        return seat.play(actions.CorrectTurn(value=value))

    def restart_button(player: str) -> ft.Control:
        restart = partial(seat.play, actions.CorrectActive(player=player))
        tap = partial(seat.device.close_after, restart)
        return button(seat.game.sides[player].name, tap, expand=True)

    def content() -> ft.Control:
        turn = stepper(
            seat.device, "turn", lambda: seat.game.turn, correct, least=1, most=limits.COUNTER
        )
        return column(
            labelled("Turn", turn),
            text("Start this turn again, from income, as", 16),
            row(*map(restart_button, PLAYERS)),
            gap=12,
        )

    seat.device.open("Correct the turn", content, width=420)


def open_seating(selection: Selection) -> None:
    """Open the choice of who, if anyone, sits across the table."""
    seat = selection.seat

    async def sit(player: str | None) -> None:
        if player != seat.game.far:
            await seat.play(actions.SitAcross(player=player))
        seat.device.close()

    def option(player: str | None) -> ft.Control:
        label = f"Across the table: {seat.game.sides[player].name}" if player else "Side by side"
        return row(toggle(label, seat.game.far == player, partial(sit, player), expand=True))

    def content() -> ft.Control:
        about = "Lay the tablet flat between you. The far player's half is turned to face them."
        return column(note(about, 15), option(None), *map(option, PLAYERS))

    seat.device.open("Face to face", content, width=420)
