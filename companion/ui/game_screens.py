"""What a game's `screens` package declares."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from companion.defence.maps.model import Map
from companion.defence.maps.words import MapWords
from companion.engine.content.appearance import Appearance
from companion.engine.definition import AnyGame
from companion.engine.needs import Needs
from companion.engine.table.lessons import Lesson
from companion.ui.device import Build, Device
from companion.ui.display_board import Board
from companion.ui.emblem import Emblem
from companion.ui.table.frame import TableView
from companion.ui.table.seat import Seat
from companion.ui.workshop.declaration import Workshop


class GameScreens(NamedTuple):
    """All that the app needs to show one kind of game."""

    pitch: str  # a line about it, for the home screen
    emblem: Emblem
    setup: Callable[[Device, list[str]], Build]  # given the parts of the address after /new/GAME
    table: Callable[[Seat[Any]], TableView]
    workshop: Workshop[Any]
    board: Callable[[Any], Board]  # given the state, for the shared display
    # Given the state, for the home screen. With None, it shows the miniatures on the table.
    portraits: Callable[[Any], Sequence[Appearance]] | None = None
    # Given the state, its map if it has one, and what the things on that are called.
    map: Callable[[Any], tuple[Map | None, MapWords]] = lambda _: (None, MapWords())
    # A defence gives these two, for a composed game. The first is given its pack and scenario.
    needs: Callable[[Any, Any], Needs] | None = None
    # Given a scenario, says how its waves depart from the published rules, or "" if they do not.
    house_rule_in: Callable[[Any], str] = lambda _: ""
    lessons: Sequence[Lesson[Any]] = ()  # that teach a first game, in the order of reading
    has_room_for_lessons: Callable[[Any], bool] = lambda _: True  # given the state


def screens_of(game: AnyGame) -> GameScreens:
    """Return a game's screens, which are imported only when they are first needed."""
    screens: GameScreens = import_module(game.screens).SCREENS
    return screens
