"""The controls under the banner, with which a player answers what the banner asks.

`prompt` picks the controls that are due, and says how tall they are. The layout gives the rest of
the room to the orders, which are the checklist of what to move on the real table.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.engine.rules.abacus import MOVEMENT, OFFENCE
from companion.engine.words import count, listed
from companion.ui import theme
from companion.ui.reactive.live import Live, Tap, live, now, when
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.dice import die, die_pad
from companion.ui.widgets.labels import art, note, text
from companion.ui.widgets.layout import MIDDLE, column, grow, pad, row
from ...rules import actions, calculations
from ...rules.play import Die
from ...rules.state import PLAYERS, Game, Mission, Spell
from . import battle, positions
from .bead_picker import picker
from .selection import Selection

Parts = list[ft.Control]
_ROW_HEIGHT = theme.TARGET + 6  # a row of buttons, with the gap under it
_KEYS_ACROSS = {6: 3, 8: 4, 10: 5, 20: 5}  # by the sides of the die
_KEY_GAP = 6  # between the keys for a die's faces
_BOARD_HEIGHT = 206  # of the diagram of the 20 positions
_CAPTIONED_BOARD_HEIGHT = 260


def way_back_button(selection: Selection) -> ft.Control:
    """Return the button that takes back a die or cancels a roll, shown only while it can.

    It stays in the banner after a roll's last die, so that it is always in one place.
    """

    def content() -> ft.Control:
        return button(
            lambda: selection.way_back,
            selection.go_back,
            "plain",
            size=14,
            width=66 * selection.device.scale,
            meaning=lambda: (selection.way_back, selection.faces, selection.seat.open_game.played),
        )

    return when(lambda: selection.way_back, content)


def _key_size(selection: Selection) -> float:
    return 54 if selection.device.height >= 700 else theme.TARGET


def _pad_height(selection: Selection) -> float:
    """Return the height of the keys for a real die, or 0 if the app rolls.

    It is the same for every die of a roll, so that nothing moves while that is entered.
    """
    if selection.game.app_dice:
        return 0
    rows = 4 if isinstance(selection.roll, actions.RollTargets) else 2  # a d20 needs four
    return rows * (_key_size(selection) + _KEY_GAP) - _KEY_GAP


def _pad(selection: Selection, width: float) -> ft.Control:
    """Return a key for each face of the real die that is asked for."""

    def keys(die_and_number: tuple[Die | None, int]) -> ft.Control | None:
        asked, _ = die_and_number
        if not asked:
            return None
        across = _KEYS_ACROSS[asked.sides]
        size = min(_key_size(selection), (width + _KEY_GAP - 1) // across - _KEY_GAP)
        faces = die_pad(asked.sides, selection.enter_face, size)
        pad_width = across * (size + _KEY_GAP) - _KEY_GAP + 1  # with a pixel to spare
        return row(ft.Container(faces, width=pad_width), alignment=MIDDLE)

    # New keys for each die, so that a tap that was meant for one is never taken for the next.
    return live(lambda: (selection.die, len(selection.faces)), keys, height=_pad_height(selection))


def _is_income_in_battle(game: Game) -> bool:
    return game.battle is not None and game.phase == "income"


def _has_dice_row(selection: Selection) -> bool:
    """Say whether a roll needs the row for its dice so far, and for the buttons beside them."""
    has_real_dice = bool(selection.faces) or not selection.game.app_dice
    return has_real_dice or _is_income_in_battle(selection.game)


def _latest_dice(faces: tuple[tuple[int, int], ...]) -> ft.Control:
    return row(*(die(face, sides, size=30) for sides, face in faces[-3:]), gap=3)


def _dice_row(selection: Selection, width: float) -> ft.Control:
    parts: Parts = [grow(live(lambda: selection.faces, _latest_dice))]
    if _is_income_in_battle(selection.game):
        parts.append(battle.break_off_button(selection))
    if not selection.game.app_dice:
        app_rolls = button(
            "Let the app roll",
            selection.let_the_app_roll,
            size=14,
            width=min(128 * selection.device.scale, width * 0.36),
            meaning=lambda: selection.faces,
        )
        parts.append(app_rolls)
    return row(*parts, gap=4)


def _goes_first_button(selection: Selection, player: str) -> ft.Control:
    tap = partial(selection.send, actions.ChooseFirst(player=player))
    return button(f"First: {selection.game.sides[player].name}", tap, size=14, expand=True)


def _roll(selection: Selection, width: float) -> Parts:
    """Return the controls of a roll. `_roll_height` must allow for each of them."""
    parts: Parts = []
    if not selection.game.app_dice:
        parts.append(_pad(selection, width))
    if _has_dice_row(selection):
        parts.append(_dice_row(selection, width))
    if selection.game.phase == "roll-off":
        parts.append(row(*(_goes_first_button(selection, player) for player in PLAYERS), gap=4))
    return parts


def _roll_height(selection: Selection) -> float:
    height = _pad_height(selection)
    if _has_dice_row(selection):
        height += _ROW_HEIGHT
    if selection.game.phase == "roll-off":
        height += _ROW_HEIGHT
    return height


def _missions(selection: Selection, _width: float) -> Parts:
    """Return a card for each mission. One that can gain nothing says why, but can be chosen."""

    def card(
        mission: Mission, *, picture: str, name: str, about: Live[str], if_futile: str, tap: Tap
    ) -> ft.Control:
        def description() -> str:
            return now(about) if calculations.can_gain(selection.game, mission) else if_futile

        texts = column(text(name, 17, display=True, lines=1), note(description, lines=2), gap=0)
        content = row(art(picture, 38, theme.GOLD), grow(texts), gap=10)
        return card_button(content, tap, padding=pad(8), height=_mission_height(selection))

    def about_battle() -> str:
        abacus = selection.game.side.abacus
        rows = count(len(abacus.rows_with(OFFENCE)), "row")
        moves = count(abacus.total(MOVEMENT), "move")
        return f"Fight until a unit dies. You have L1 in {rows}, and L4 for {moves}."

    return [
        card(
            "trade",
            picture="scales",
            name="Resource gathering",
            about="A gamble: take their beads, or lose yours.",
            if_futile="There is nothing that you could take.",
            tap=partial(selection.start_roll, actions.RollTrade()),
        ),
        card(
            "positioning",
            picture="bullseye",
            name="Positioning",
            about="A puzzle: fill four spaces, to win beads.",
            if_futile="It needs a free bead, and L4 if actions are paid for.",
            tap=partial(selection.start_roll, actions.RollTargets()),
        ),
        card(
            "battle",
            picture="crossed-swords",
            name="Battle",
            about=about_battle,
            if_futile="Fight until a unit dies. An attack needs a fighter, and beads in L1.",
            tap=partial(selection.send, actions.StartBattle()),
        ),
    ]


def _mission_height(selection: Selection) -> float:
    return round(64 * selection.device.scale)


def _waiting(selection: Selection, _width: float) -> Parts:
    """Return the controls that a player sees while it is the other's move."""
    game = selection.game
    if game.question:
        return []
    if game.positioning:
        targets = listed(map(str, game.positioning.targets))
        caption = note(lambda: f"Fill {targets}. {positions.tally(selection.game)}")
        return [positions.board(selection), caption]
    if game.battle:
        return [row(grow(), battle.break_off_button(selection))]
    return []


def _waiting_height(game: Game) -> float:
    if game.question:
        return 0
    if game.positioning:
        return _CAPTIONED_BOARD_HEIGHT
    return theme.TARGET if game.battle else 0


class Prompt(NamedTuple):
    """The controls that are due. They are built anew whenever any of these fields changes."""

    parts: Callable[[Selection, float], Parts]  # builds them, for a width
    height: float  # fixed, so that nothing moves while the prompt is answered
    made_for: object  # tells two prompts of one kind apart
    least_height: float = 3 * _ROW_HEIGHT  # the orders never squeeze it below this


def prompt(selection: Selection) -> Prompt:
    """Return the prompt for what this seat is asked now."""
    game = selection.game
    roll = selection.roll
    made_for = (selection.seat.open_game.moment, roll, game.app_dice)
    if not selection.my_move:
        return Prompt(_waiting, _waiting_height(game), made_for)
    if roll:
        least_height = max(_pad_height(selection), 3 * _ROW_HEIGHT)
        return Prompt(_roll, _roll_height(selection), made_for, least_height)
    if selection.picking:
        picker_height = 270 if selection.device.layout == "phone" else 240
        return Prompt(picker, picker_height, made_for)
    if isinstance(game.question, Spell):
        return Prompt(battle.spells, 4 * _ROW_HEIGHT, made_for)
    if game.phase == "mission":
        cards_height = 3 * _mission_height(selection) + 12  # three cards and two gaps
        return Prompt(_missions, cards_height, made_for)
    if game.phase == "positioning":
        return Prompt(positions.positioning, _BOARD_HEIGHT + 2 * _ROW_HEIGHT, made_for)
    if selection.moving:
        return Prompt(battle.moves, 5 * _ROW_HEIGHT, made_for)
    return Prompt(battle.battle_turn, battle.battle_turn_height(selection), made_for)
