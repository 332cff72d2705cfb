"""What a game's `screens` package declares."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from companion.engine.content.appearance import Appearance
from companion.engine.definition import AnyGame
from companion.ui.device import Device, Make
from companion.ui.display_board import Board
from companion.ui.emblem import Emblem
from companion.ui.table.frame import TableView
from companion.ui.table.seat import Seat
from companion.ui.workshop.declaration import Workshop


class GameScreens(NamedTuple):
    pitch: str
    emblem: Emblem
    setup: Callable[[Device, list[str]], Make]
    table: Callable[[Seat[Any]], TableView]
    workshop: Workshop[Any]
    board: Callable[[Any], Board]
    portraits: Callable[[Any], Sequence[Appearance]] | None = None  # else those on the table


def screens_of(game: AnyGame) -> GameScreens:
    screens: GameScreens = import_module(game.screens).SCREENS
    return screens
