"""The end of a game."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import pairwise
from typing import Any
from urllib.parse import quote

import flet as ft

from companion.engine.rules.actions import Action
from companion.engine.rules.dice import Dice
from companion.engine.rules.state import Outcome
from companion.ui import theme
from companion.ui.display_board import lettered_units
from companion.ui.foresight.debrief import debrief_button
from companion.ui.setup.new_game import new_seed, open_new_game
from companion.ui.table.portrait import portrait
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import art, note, text
from companion.ui.widgets.layout import CENTRE, CENTRED, MIDDLE, column, flow, panel
from companion.ui.workshop.collections import collections


def all_waves(waves: int) -> str:
    return "the wave" if waves == 1 else f"all {waves} waves"


def result_panel(
    won: bool,
    title: str,
    sentence: str,
    figures: Mapping[str, object],
    *more: ft.Control | None,
    small: bool = False,
) -> ft.Control:
    colour = theme.GOLD if won else theme.BAD

    def tile(label: str, value: object) -> ft.Control:
        words = column(
            text(str(value), 24 if small else 32, display=True, lines=1),
            note(label, centred=True, height=46 if small else None),
            gap=0,
            horizontal_alignment=CENTRED,
        )
        return panel(words, theme.CARD, 4 if small else 8, width=80 if small else 136)

    emblem = art("laurels-trophy" if won else "death-skull", 56 if small else 140, colour)
    heading = text(title, 34 if small else 52, colour, display=True, centred=True)
    content = column(
        *(
            [flow(emblem, heading, alignment=MIDDLE, vertical_alignment=CENTRED)]
            if small
            else [emblem, heading]
        ),
        note(sentence, 15 if small else 18, centred=True),
        flow(*(tile(*pair) for pair in figures.items()), gap=4 if small else 8, alignment=MIDDLE),
        *more,
        gap=8 if small else 12,
        horizontal_alignment=CENTRED,
        scroll=ft.ScrollMode.AUTO,
        alignment=MIDDLE,
    )
    spoken = ft.Semantics(content=content, identifier="result", container=True)
    return panel(spoken, alignment=CENTRE, border=theme.edge(colour, 2))


def line_up(seat: Seat[Any]) -> ft.Control:
    """The towers that are left standing."""
    standing = lettered_units(seat.open_game.standing)
    towers = [portrait(t.appearance, t.mark, 56, t.name) for t in standing]
    return flow(*towers[:12], gap=6, alignment=MIDDLE)


def _next_scenario(seat: Seat[Any]) -> tuple[str, str] | None:
    """Its name and its address. A game keeps only the name that its scenario gave it."""
    game, began_as = seat.open_game.definition.id, seat.open_game.journal.header["name"]
    for home, pack in collections(seat.device).items():
        for (_, played), (key, following) in pairwise(pack.scenarios.items()):
            if pack.game == game and re.fullmatch(rf"{re.escape(played.name)}( \d+)?", began_as):
                return following.name, f"/new/{game}/{home}/{quote(key, safe='')}"
    return None


async def _play_again(seat: Seat[Any], opening: Outcome[Any] | None) -> None:
    """From the same start, with new dice."""
    open_game = seat.open_game
    opening, dice = opening or open_game.opening, Dice(seed=new_seed(), thrown={})
    state = opening.state.replace(dice=dice, app_dice=seat.game.app_dice)
    name = re.sub(r" \d+$", "", open_game.journal.header["name"])
    await open_new_game(seat.device, open_game.definition.id, name, opening._replace(state=state))


def onward_buttons(
    seat: Seat[Any], play_on: Action | None = None, again: Outcome[Any] | None = None
) -> ft.Control:
    """`again` is how to start over, for a game that is not one of a series of scenarios."""
    device, debrief = seat.device, debrief_button(seat.device, seat.open_game)
    if seat.player:
        return flow(debrief, alignment=MIDDLE)
    following = None if again else _next_scenario(seat)
    label, route = (
        (f"Next: {following[0][:28]}", following[1])
        if following
        else ("New game", f"/new/{seat.open_game.definition.id}")
    )
    return flow(
        button("Play again", partial(_play_again, seat, again), "gold", picture=ft.Icons.REPLAY),
        button(label, partial(device.go, route), "gold", picture=ft.Icons.ARROW_FORWARD),
        button("Play on", partial(seat.play, play_on), picture=ft.Icons.PLAY_ARROW)
        if play_on
        else None,
        debrief,
        alignment=MIDDLE,
    )
