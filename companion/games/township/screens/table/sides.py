"""A player's half: the faction's name, its abacus and its five units."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.ui import theme
from companion.ui.abacus.drawing import LEAST_HEIGHT, Frame
from companion.ui.reactive.live import bind, live
from companion.ui.table.banner import FILLS
from companion.ui.widgets.buttons import tab_button
from companion.ui.widgets.labels import text
from companion.ui.widgets.layout import column, grow, pad, row
from ...content.factions import ROLES, STATS, Role, figure
from ...rules import calculations
from ...rules.state import PLAYERS, Game
from ..wording import boost_text, multiplier_explained
from . import details
from .abacus import GetChanges, abacus
from .bead_picker import picker_bar
from .headline import PLAYER_COLOURS
from .selection import Selection
from .unit_tile import BRIEF_HEIGHT, NAMED_HEIGHT, UnitLook, unit_look, unit_tile

TITLE_HEIGHT = 30
GAP = 4
_TALLEST_ABACUS = 760


def _look(game: Game, player: str, role: Role) -> UnitLook:
    if role == "spellcaster":
        return unit_look(game, player, role, "Spells", ["spellcaster"])
    spoken = [multiplier_explained(game, player, role, stat) for stat in STATS]
    spoken += [boost_text(game, boost) for boost in game.boosts(player, role)]
    multipliers = [calculations.multiplier(game, player, role, stat) for stat in STATS]
    figures = " / ".join(map(figure, multipliers))
    return unit_look(game, player, role, figures, spoken)


def units(selection: Selection, player: str, width: float, height: float) -> ft.Control:
    """Return a player's five units in a row. A tap opens a unit's dialog."""

    def tile(role: Role) -> ft.Control:
        return unit_tile(
            lambda: _look(selection.game, player, role),
            partial(details.open_unit, selection, player, role),
            (width - 8) / len(ROLES),  # less the four gaps
            height,
            identifier=f"unit-{player}-{role}",
        )

    return row(*map(tile, ROLES), gap=2)


def _status(selection: Selection, player: str) -> str:
    """Return what a player's title says beside their name, or "" if there is nothing to say."""
    game = selection.game
    if game.winner:
        return "Winner" if game.winner == player else ""
    if selection.picking_from == player:
        return "Tap cells to pick"
    if game.waiting_for == player and game.phase != "roll-off":
        return "To play"
    return ""


def title(selection: Selection, player: str) -> ft.Control:
    """Return the bar with a player's name. It takes the banner's colour in their turn."""
    status = partial(_status, selection, player)

    def ink() -> str:
        return "#ffffff" if status() else theme.INK

    name = selection.game.sides[player].name
    if selection.seat.player == player:
        name = f"{name} (you)"
    content = row(
        grow(text(name, 19, ink, display=True, lines=1, fitted=True)),
        text(status, 15, ink, bold=True, fitted=True),
    )
    bar = ft.Container(content, height=TITLE_HEIGHT, padding=pad(12), border_radius=10)
    return bind(bar, bgcolor=lambda: FILLS[PLAYER_COLOURS[player]] if status() else theme.PANEL)


def open_units(selection: Selection) -> None:
    """Open both sides' units in full, for a screen that shows one side or only portraits."""
    device = selection.device

    def inner_width() -> float:
        dialog_width = min(520, device.width - 16)  # a narrow screen leaves a margin
        return dialog_width - 34  # less the room at its edges

    def both_sides(width: float) -> ft.Control:
        rows = []
        for player in PLAYERS:
            rows.append(title(selection, player))
            rows.append(units(selection, player, width, NAMED_HEIGHT + 8))
        return column(*rows, gap=GAP)

    device.open("Units", lambda: live(inner_width, both_sides))


def _tile_height(room: float) -> float:
    """Return the tallest unit tile that leaves enough of this height for an abacus."""
    for height in (NAMED_HEIGHT, BRIEF_HEIGHT):
        if room - height >= LEAST_HEIGHT:
            return height
    return theme.TARGET + 4


def half(
    selection: Selection,
    changes: GetChanges,
    player: str,
    width: float,
    height: float,
    *,
    tabbed: bool = False,
) -> ft.Control:
    """Return a player's title, abacus and units. Under a tab it has no title.

    While beads are picked on a small screen, their tally takes the units' place, so that it is
    in sight with the cells.
    """
    title_room = 0 if tabbed else TITLE_HEIGHT + GAP
    room = height - title_room - GAP
    tile_height = _tile_height(room)
    abacus_room = room - tile_height
    is_small = selection.device.is_small

    def foot(shows_tally: bool) -> ft.Control:
        if shows_tally:
            return picker_bar(selection)
        return units(selection, player, width, tile_height)

    frame = Frame(width, height=max(LEAST_HEIGHT, min(abacus_room, _TALLEST_ABACUS)))
    # Where both do not fit, the abacus scrolls and the units stay in sight.
    scroll = ft.ScrollMode.ALWAYS if abacus_room < LEAST_HEIGHT else ft.ScrollMode.AUTO
    return column(
        None if tabbed else title(selection, player),
        ft.Column([abacus(selection, changes, player, frame)], scroll=scroll, expand=True),
        live(lambda: is_small and selection.picking_from == player, foot),
        gap=GAP,
        tight=False,
        width=width,
        height=height,
    )


def tabs(
    selection: Selection,
    changes: GetChanges,
    shown: Callable[[], str | None],
    keys: Sequence[str | None],
) -> ft.Control:
    """Return a tab for each key. A key is a player, or None for the controls or the result.

    `shown` returns the key of the open tab. A player's tab is flagged when the latest step has
    changed their abacus.
    """

    def tab(key: str | None) -> ft.Control:
        if key:
            label = selection.game.sides[key].name
            usual_picture = "abacus"
        elif selection.game.winner:
            label = "Result"
            usual_picture = "laurels-trophy"
        else:
            label = "Play"
            usual_picture = "rolling-dices"

        def picture() -> theme.Picture:
            has_changed = any(player == key for player, _ in changes())
            return ft.Icons.NEW_RELEASES if has_changed else usual_picture

        return tab_button(
            label,
            lambda: shown() == key,
            partial(selection.show_tab, key),
            "plain",
            picture=picture,
            name=f"Abacus of {label}" if key else label,
            expand=True,
            fixed=True,
        )

    return row(*map(tab, keys), gap=4)
