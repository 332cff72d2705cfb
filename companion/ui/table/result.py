"""The end of a game."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import flet as ft

from companion.engine.actions import Action
from companion.ui import theme
from companion.ui.foresight.debrief import debrief_button
from companion.ui.table.seat import Seat
from companion.ui.widgets.buttons import button
from companion.ui.widgets.labels import caps, icon, note, text
from companion.ui.widgets.layout import CENTRE, CENTRED, MIDDLE, column, flow, panel


def all_waves(waves: int) -> str:
    return "the wave" if waves == 1 else f"all {waves} waves"


def result_panel(
    won: bool, title: str, sentence: str, figures: Mapping[str, object], *more: ft.Control | None
) -> ft.Control:
    colour = theme.GOLD if won else theme.BAD
    tiles = (
        panel(
            column(
                text(str(value), 30, bold=True, lines=1),
                caps(label, size=11),
                gap=0,
                horizontal_alignment=CENTRED,
            ),
            theme.CARD,
            width=150,
        )
        for label, value in figures.items()
    )
    content = column(
        icon(ft.Icons.EMOJI_EVENTS if won else ft.Icons.HEART_BROKEN, 76, colour),
        text(title, 48, colour, bold=True, centred=True),
        note(sentence, 17, centred=True),
        flow(*tiles, alignment=MIDDLE),
        *more,
        gap=14,
        horizontal_alignment=CENTRED,
        scroll=ft.ScrollMode.AUTO,
        alignment=MIDDLE,
    )
    return panel(
        ft.Semantics(content=content, identifier="result", container=True), alignment=CENTRE
    )


def onward_buttons(seat: Seat[Any], play_on: Action | None = None) -> ft.Control:
    device, debrief = seat.device, debrief_button(seat.device, seat.open_game)
    if seat.player:
        return flow(debrief, alignment=MIDDLE)
    again = partial(device.go, f"/new/{seat.open_game.definition.id}")
    return flow(
        button("Play on", partial(seat.play, play_on), picture=ft.Icons.PLAY_ARROW)
        if play_on
        else None,
        debrief,
        button("New game", again, picture=ft.Icons.ADD),
        alignment=MIDDLE,
    )
