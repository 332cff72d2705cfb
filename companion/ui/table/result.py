"""The end of a game."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import quote

import flet as ft

from companion.defence.campaign.crowns import crowned
from companion.defence.definition import DefenceDefinition, as_defence
from companion.defence.play import evening_of
from companion.engine.rules.actions import Action
from companion.engine.rules.dice import Dice
from companion.engine.rules.state import Outcome
from companion.ui import theme
from companion.ui.display_board import DisplayUnit, lettered_units
from companion.ui.foresight.debrief import debrief_button
from companion.ui.poster.dialog import poster_button
from companion.ui.reactive.live import live
from companion.ui.setup.new_game import new_seed, open_new_game
from companion.ui.table.portrait import portrait
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import art, note, text
from companion.ui.widgets.layout import CENTRE, CENTRED, MIDDLE, column, flow, panel
from companion.ui.workshop.collections import collections


def _figure_tile(label: str, value: object, small: bool) -> ft.Control:
    figure = column(
        text(str(value), 24 if small else 32, display=True, lines=1),
        note(label, centred=True, height=46 if small else None),
        gap=0,
        horizontal_alignment=CENTRED,
    )
    return panel(figure, theme.CARD, pad=4 if small else 8, width=80 if small else 136)


def result_panel(
    won: bool,
    title: str,
    sentence: str,
    figures: Mapping[str, object],
    *more: ft.Control | None,
    small: bool = False,
) -> ft.Control:
    """Show how a game ended, with its `figures` by their labels, and then `more`."""
    colour = theme.GOLD if won else theme.BAD
    emblem = art("laurels-trophy" if won else "death-skull", 56 if small else 140, colour)
    heading = text(title, 34 if small else 52, colour, display=True, centred=True)
    head: list[ft.Control] = [emblem, heading]
    if small:
        head = [flow(emblem, heading, alignment=MIDDLE, vertical_alignment=CENTRED)]
    tiles = [_figure_tile(label, value, small) for label, value in figures.items()]
    content = column(
        *head,
        note(sentence, 15 if small else 18, centred=True),
        flow(*tiles, gap=4 if small else 8, alignment=MIDDLE),
        *more,
        gap=8 if small else 12,
        horizontal_alignment=CENTRED,
        scroll=ft.ScrollMode.AUTO,
        alignment=MIDDLE,
    )
    spoken = ft.Semantics(content=content, identifier="result", container=True)
    return panel(spoken, alignment=CENTRE, border=theme.edge(colour, 2))


def line_up(seat: Seat[Any]) -> ft.Control:
    """Show the portraits of the first twelve towers that are left standing."""
    rules = as_defence(seat.open_game.definition).heroes

    def towers() -> tuple[DisplayUnit, ...]:
        return lettered_units(seat.open_game.standing, crowned(rules, seat.game))[:12]

    def face(tower: DisplayUnit) -> ft.Control:
        spoken = f"{tower.name}, a hero" if tower.is_hero else tower.name
        return portrait(tower.appearance, tower.mark, 56, spoken, tower.is_hero)

    return live(towers, lambda shown: flow(*map(face, shown), gap=6, alignment=MIDDLE))


class _Onward(NamedTuple):
    """The button that leads to the set-up of another game."""

    label: str
    route: str


def _next_scenario(seat: Seat[Any]) -> _Onward | None:
    """Return the way to the scenario after this game's in its collection, if there is one.

    A game keeps only the name that its scenario gave it, perhaps with a number added.
    """
    game = seat.open_game.definition.id
    name_at_start = seat.open_game.journal.header["name"]
    for pack_key, pack in collections(seat.device).items():
        if pack.game != game:
            continue
        for key, next_key in pairwise(pack.scenarios):
            if re.fullmatch(rf"{re.escape(pack.scenarios[key].name)}( \d+)?", name_at_start):
                label = f"Next: {pack.scenarios[next_key].name[:28]}"
                return _Onward(label, f"/new/{game}/{pack_key}/{quote(next_key, safe='')}")
    return None


async def _play_again(seat: Seat[Any], opening: Outcome[Any] | None) -> None:
    """Start a new game with new dice, from `opening` or else from this game's own start."""
    open_game = seat.open_game
    opening = opening or open_game.opening
    if isinstance(open_game.definition, DefenceDefinition):
        opening = open_game.definition.with_players_of(opening, seat.game)
    dice = Dice(seed=new_seed(), thrown={})
    state = opening.state.replace(
        dice=dice, app_dice=seat.game.app_dice, description=seat.game.description
    )
    if evening_of(state):  # a second game must not claim the campaign's evening
        state = state.replace(evening=None)
    name = re.sub(r" \d+$", "", open_game.journal.header["name"])  # it is numbered afresh
    await open_new_game(seat.device, open_game.definition.id, name, opening._replace(state=state))


def _other_games(seat: Seat[Any], again: Outcome[Any] | None) -> list[ft.Control]:
    """Return Play again, and the button that leads to another set-up."""
    onward = None if again else _next_scenario(seat)
    if onward is None:
        onward = _Onward("New game", f"/new/{seat.open_game.definition.id}")
    go_onward = partial(seat.device.go, onward.route)
    return [
        button("Play again", partial(_play_again, seat, again), "gold", picture=ft.Icons.REPLAY),
        button(onward.label, go_onward, "gold", picture=ft.Icons.ARROW_FORWARD),
    ]


def onward_buttons(
    seat: Seat[Any], play_on: Action | None = None, again: Outcome[Any] | None = None
) -> ft.Control:
    """Return the buttons under a result. A player's own device has only the picture and debrief.

    `play_on` is the action that carries on past the result, or None if the game cannot. `again` is
    the opening from which Play again starts, for a game that is not one of a series of scenarios.
    With None, the game restarts from its own opening, and the next scenario is offered too.
    A campaign's game offers neither, as its gold button leads back to the campaign.
    """
    poster = poster_button(seat.device, seat.open_game)
    debrief = debrief_button(seat.device, seat.open_game)
    if seat.player:
        return flow(poster, debrief, alignment=MIDDLE)
    buttons = [] if seat.campaign_route else _other_games(seat, again)
    if play_on:
        buttons.append(button("Play on", partial(seat.play, play_on), picture=ft.Icons.PLAY_ARROW))
    return flow(*buttons, poster, debrief, alignment=MIDDLE)
