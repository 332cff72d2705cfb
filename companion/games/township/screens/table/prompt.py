"""The controls under the banner, which take the answer to it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.rules.abacus import MOVEMENT, OFFENCE
from companion.engine.words import count, listed
from companion.ui import theme
from companion.ui.reactive.live import Tap, live, when
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.dice import die, die_pad
from companion.ui.widgets.labels import art, note, text
from companion.ui.widgets.layout import MIDDLE, column, grow, pad, row
from ...rules import actions, calculations
from ...rules.play import Die
from ...rules.state import PLAYERS, Mission, Spell
from . import battle, positions
from .bead_picker import picker
from .selection import Selection

Parts = list[ft.Control]
_ROW = theme.TARGET + 6


def way_back(selection: Selection) -> ft.Control:
    """It stays in the banner after a roll's last die, so that it is always in one place."""

    def make() -> ft.Control:
        return button(
            lambda: selection.way_back,
            selection.go_back,
            "plain",
            size=14,
            width=66 * selection.device.scale,
            meaning=lambda: (selection.way_back, selection.faces, selection.seat.open_game.played),
        )

    return when(lambda: selection.way_back, make)


def _key(selection: Selection) -> float:
    return 54 if selection.device.height >= 700 else theme.TARGET


def _pad_height(selection: Selection) -> float:
    """The same for every die of a roll, so that nothing moves while it is entered."""
    if selection.game.app_dice:
        return 0
    return (4 if isinstance(selection.roll, actions.RollTargets) else 2) * (_key(selection) + 6) - 6


def _pad(selection: Selection, width: float) -> ft.Control:
    def keys(now: tuple[Die | None, int]) -> ft.Control | None:
        if not (asked := now[0]):
            return None
        across = {6: 3, 8: 4, 10: 5, 20: 5}[asked.sides]
        size = min(_key(selection), (width + 5) // across - 6)
        faces = die_pad(asked.sides, selection.show_face, size)
        return row(ft.Container(faces, width=across * (size + 6) - 5), alignment=MIDDLE)

    # New keys for each die, so that a tap that was meant for one is never taken for the next.
    return live(lambda: (selection.die, len(selection.faces)), keys, height=_pad_height(selection))


def _roll(selection: Selection, width: float) -> Parts:
    game = selection.game

    def so_far(faces: tuple[tuple[int, int], ...]) -> ft.Control:
        return row(*(die(face, sides, 30) for sides, face in faces[-3:]), gap=3)

    def starts(player: str) -> ft.Control:
        first = partial(selection.send, actions.ChooseFirst(player=player))
        return button(f"First: {game.sides[player].name}", first, size=14, expand=True)

    rest = button(
        "Let the app roll",
        selection.let_the_app_roll,
        size=14,
        width=min(128 * selection.device.scale, width * 0.36),
        meaning=lambda: selection.faces,
    )
    truce = battle.break_off(selection) if game.battle and game.phase == "income" else None
    entered = grow(live(lambda: selection.faces, so_far))
    parts: Parts = [] if game.app_dice else [_pad(selection, width)]
    if truce or selection.faces or not game.app_dice:
        parts.append(row(entered, truce, None if game.app_dice else rest, gap=4))
    return parts + [row(*map(starts, PLAYERS), gap=4)] * (game.phase == "roll-off")


def _missions(selection: Selection, _: float) -> Parts:
    def card(
        mission: Mission, picture: str, name: str, about: Callable[[], str], lack: str, tap: Tap
    ) -> ft.Control:
        def words() -> str:
            return about() if calculations.can_gain(selection.game, mission) else lack

        both = column(text(name, 17, display=True, lines=1), note(words, lines=2), gap=0)
        content = row(art(picture, 38, theme.GOLD), grow(both), gap=10)
        return card_button(content, tap, padding=pad(8), height=_mission_height(selection))

    def readiness() -> str:
        abacus = selection.game.side.abacus
        stock = count(len(abacus.rows_with(OFFENCE)), "row")
        return f"To a kill. L1 in {stock}, {count(abacus.total(MOVEMENT), 'move')}."

    return [
        card(
            "trade",
            "scales",
            "Resource gathering",
            lambda: "Four d8 decide who takes beads.",
            "There is nothing that you could take.",
            partial(selection.start, actions.RollTrade()),
        ),
        card(
            "positioning",
            "bullseye",
            "Positioning",
            lambda: "Fill four positions, for a d6 of beads.",
            "It needs a free bead, and L4 if actions are paid for.",
            partial(selection.start, actions.RollTargets()),
        ),
        card(
            "battle",
            "crossed-swords",
            "Battle",
            readiness,
            "An attack needs a fighter, and beads in L1.",
            partial(selection.send, actions.StartBattle()),
        ),
    ]


def _mission_height(selection: Selection) -> float:
    return round(64 * selection.device.scale)


def _waiting(selection: Selection, _: float) -> Parts:
    game = selection.game
    if game.question:
        return []
    if game.positioning:
        targets = listed(map(str, game.positioning.targets))
        said = note(lambda: f"Fill {targets}. {positions.tally(selection.game)}")
        return [positions.board(selection), said]
    return [row(grow(), battle.break_off(selection))] if game.battle else []


class Prompt(NamedTuple):
    parts: Callable[[Selection, float], Parts]
    height: float  # its own, so that nothing moves while it is answered
    made_for: object
    least: float = 3 * _ROW  # what the orders leave it on a small screen


def prompt(selection: Selection) -> Prompt:
    game, roll = selection.game, selection.roll
    of = partial(Prompt, made_for=(selection.seat.open_game.moment, roll, game.app_dice))
    if not selection.my_move:
        watching = 260 if game.positioning else theme.TARGET * bool(game.battle)
        return of(_waiting, 0 if game.question else watching)
    if roll:
        truce = game.battle and game.phase == "income"
        rows = bool(truce or selection.faces or not game.app_dice) + (game.phase == "roll-off")
        keys = _pad_height(selection)
        return of(_roll, keys + rows * _ROW, least=max(keys, 3 * _ROW))
    if selection.picking:
        return of(picker, 270 if selection.device.layout == "phone" else 240)
    if isinstance(game.question, Spell):
        return of(battle.spells, 4 * _ROW)
    if game.phase == "mission":
        return of(_missions, 3 * _mission_height(selection) + 12)
    if game.phase == "positioning":
        return of(positions.positioning, 206 + 2 * _ROW)
    if selection.moving:
        return of(battle.moves, 5 * _ROW)
    return of(battle.battle_turn, battle.height(selection))
