"""The panel that says what is to be done now, and takes the answer."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.engine.actions import Action
from companion.engine.words import count, listed
from companion.ui import theme
from companion.ui.reactive.live import Live, bind, live, when
from companion.ui.widgets.buttons import button, card_button
from companion.ui.widgets.dice import die, die_pad
from companion.ui.widgets.labels import icon, note, text
from companion.ui.widgets.layout import column, flow, group, grow, panel, row, scrolling
from ...content.abacus import MOVEMENT, OFFENCE
from ...rules import actions, events
from ...rules.play import Die
from ...rules.state import PLAYERS, Defence, Game, Reward, Spell, Take, opponent
from . import battle, positions
from .bead_picker import picker
from .selection import Selection

TALLEST = 392
_ROLL_TITLES: dict[type[Action], str] = {
    actions.RollTrade: "Resource gathering",
    actions.RollTargets: "Target positions",
    actions.ReportSuccess: "The reward",
    actions.RollSpell: "Roll for a spell",
}
Parts = list[ft.Control]


def _head(title: Live[str], detail: Live[str], aside: ft.Control | None = None) -> ft.Control:
    lines = 2 if aside else 4
    words = column(text(title, 17, bold=True, lines=1), note(detail, 12.5, lines=lines), gap=0)
    return row(group(words, identifier="prompt", expand=True), aside, gap=4)


def _about_roll(game: Game, roll: actions.Rolling) -> tuple[str, str]:
    name = game.side.name
    income = "A d6 picks L1 to L4, a d10 the row, and a d6 how many beads."
    match roll, game.question:
        case actions.RollStartingIncome(), _:
            left = f"{count(game.opening_rolls, 'roll')} to go, for each player in turn."
            return "Starting income" + f": {name}" * (not game.app_dice), f"{left} {income}"
        case actions.RollOff(), _:
            return "Who goes first?", "Each rolls a d6, and the higher starts."
        case actions.RollIncome(), _:
            return f"Income: {name}", income
        case actions.Attack(unit=unit), _:
            whose = game.side.faction.unit(unit).name
            return (
                f"Attack: {whose}",
                f"{name} rolls for a row, and for how much of its L1 to spend.",
            )
        case _, Defence(player=player, unit=unit, attack=blow):
            side, against = game.sides[player], events.working(blow, game.rules.combat)
            detail = f"The attack is {against}. {side.name} rolls for a row, and for its L2."
            return f"Defence: {side.faction.unit(unit).name}", detail
    return _ROLL_TITLES[type(roll)], f"{name} rolls."


def _pad(selection: Selection, width: float) -> Parts:
    def keys(asked: Die | None) -> ft.Control | None:
        if not asked:
            return None
        across = {6: 6, 8: 4, 10: 5, 20: 5}[asked.sides]
        size = max(theme.TARGET, min(56 if asked.sides < 20 else 50, (width + 6) // across - 6))
        pad = die_pad(asked.sides, selection.show_face, size)
        return row(ft.Container(pad, width=min(width, across * (size + 6) - 5)))

    def so_far(faces: tuple[tuple[int, int], ...]) -> ft.Control:
        return flow(*(die(face, sides, 30) for sides, face in faces[-6:]), gap=3)

    def asking() -> str:
        asked = selection.die
        zero = " (0 is 10)" * bool(asked and asked.sides == 10)
        return f"Tap your roll: d{asked.sides}{zero} for {asked.purpose}" if asked else ""

    back = when(
        lambda: selection.faces or selection.rolling,
        lambda: button(
            lambda: "Wrong die" if selection.faces else "Cancel",
            selection.go_back,
            size=13,
            width=84,
        ),
    )
    ask = group(text(asking, 15, theme.GOLD, bold=True, lines=2), identifier="asking", expand=True)
    return [
        row(ask, back, height=theme.TARGET),
        live(lambda: selection.die and selection.die._replace(purpose=""), keys),
        live(lambda: tuple(selection.faces), so_far),
    ]


def _roll(selection: Selection, width: float) -> Parts:
    roll = selection.roll
    assert roll

    def starts(player: str) -> ft.Control:
        first = partial(selection.play, actions.ChooseFirst(player=player))
        return button(f"First: {selection.game.sides[player].name}", first, size=14, expand=True)

    about = partial(_about_roll, roll=roll)
    aside = (
        battle.break_off(selection)
        if selection.game.battle and selection.game.phase == "income"
        else None
    )
    parts = [_head(lambda: about(selection.game)[0], lambda: about(selection.game)[1], aside)]
    if not selection.game.app_dice:
        parts += _pad(selection, width)
    if isinstance(roll, actions.RollOff):
        parts += [note("Or say who starts.", 13), row(*map(starts, PLAYERS), gap=4)]
    return parts


def _missions(selection: Selection, _: float) -> Parts:
    def mission(
        picture: theme.Picture, name: str, about: Live[str], tap: Callable[[], object]
    ) -> Any:
        words = column(text(name, 16, bold=True), note(about, 13, lines=3), gap=0)
        return card_button(row(icon(picture, 28, theme.GOLD), grow(words), gap=10), tap, padding=8)

    def readiness() -> str:
        abacus = selection.game.side.abacus
        stock = count(len(abacus.rows_with(OFFENCE)), "row")
        moves = count(abacus.total(MOVEMENT), "move")
        return f"Fight until a unit dies. You have {stock} to attack from (L1), and {moves} (L4)."

    trade = "Four d8 decide which of you takes beads from the other."
    place = "Fill four positions in three actions, for a d6 of beads."
    start = selection.start
    return [
        _head(f"Mission: {selection.game.side.name}", "Choose one."),
        mission(
            ft.Icons.SWAP_HORIZ, "Resource gathering", trade, lambda: start(actions.RollTrade())
        ),
        mission(ft.Icons.GPS_FIXED, "Positioning", place, lambda: start(actions.RollTargets())),
        mission("sword", "Battle", readiness, lambda: selection.play(actions.StartBattle())),
    ]


def _beads(selection: Selection, _: float) -> Parts:
    question = selection.picking
    assert question
    name, beads = selection.game.sides[question.player].name, count(question.beads, "bead")
    if isinstance(question, Take):
        giver = selection.game.sides[opponent(question.player)].name
        limit = f"Up to {beads} of {giver}, from at most {count(question.cells, 'cell')}."
        return [_head(f"Taking: {name}", limit), *picker(selection, question)]
    return [_head(f"Reward: {name}", f"Place {beads} in any cells."), *picker(selection, question)]


def _targets(selection: Selection) -> ft.Control:
    mission = selection.game.positioning
    targets = listed(map(str, mission.targets if mission else ()))
    return _head(f"Fill {targets}", lambda: positions.tally(selection.game))


def _positioning(selection: Selection, _: float) -> Parts:
    return [_targets(selection), *positions.positioning(selection)]


def _battle(selection: Selection, _: float) -> Parts:
    rule = lambda: battle.truce_rule(selection.game)  # noqa: E731
    head = _head(f"Battle: {selection.game.side.name}", rule, battle.break_off(selection))
    return [head, *battle.battle_turn(selection)]


def _moves(selection: Selection, _: float) -> Parts:
    def left() -> str:
        beads = count(selection.game.side.abacus.total(MOVEMENT), "bead")
        return f"Each costs one L4, and a unit moves once a turn. L4 holds {beads}."

    return [_head(f"Moves: {selection.game.side.name}", left), *battle.moves(selection)]


def _spells(selection: Selection, _: float) -> Parts:
    game = selection.game
    when_ = (
        f"An attack boost holds in your next turn ({game.turn + 2}), and a defence boost in the"
        f" opponent's ({game.turn + 1}). It costs one L3."
    )
    head = _head(f"Spell: {game.side.faction.spellcaster.name}", when_)
    return [
        head,
        live(lambda: selection.game.side.dead, lambda _: column(*battle.spells(selection), gap=4)),
    ]


def _waiting(selection: Selection, _: float) -> Parts:
    game = selection.game
    doing = {
        "take": "picking beads to take",
        "reward": "placing their reward",
        "spell": "choosing a spell",
        "defence": "rolling their defence",
        "mission": "choosing a mission",
        "positioning": "positioning",
        "battle": "taking their turn in the battle",
    }.get(game.question.kind if game.question else game.phase, "rolling income")
    aside = battle.break_off(selection) if game.battle and not game.question else None
    head = _head(f"Waiting for {game.sides[game.waiting_for].name}", f"They are {doing}.", aside)
    watching = game.positioning and not game.question
    return [head, _targets(selection), positions.board(selection)] if watching else [head]


Maker = Callable[[Selection, float], Parts]


def _kind(selection: Selection) -> tuple[Maker, float]:
    """Each has its own height, so that nothing moves while it is answered."""
    game = selection.game
    if not selection.my_move:
        return _waiting, 330 if game.positioning and not game.question else 84
    if roll := selection.roll:
        extra = 76 * isinstance(roll, actions.RollOff)
        if game.app_dice:
            return _roll, 92 + extra
        return _roll, TALLEST if isinstance(roll, actions.RollTargets) else 284 + extra // 3
    if isinstance(game.question, Take | Reward):
        return _beads, 350
    if isinstance(game.question, Spell):
        return _spells, 300
    if game.phase == "mission":
        return _missions, 300
    if game.phase == "positioning":
        return _positioning, TALLEST
    return (_moves if selection.moving else _battle), TALLEST


def prompt_panel(
    selection: Selection, width: float, most: float, fixed: bool = False
) -> ft.Control:
    """No taller than `most`, and just that if it is `fixed`."""

    def shown() -> tuple[object, ...]:
        game = selection.game
        return _kind(selection)[0], selection.seat.open_game.moment, selection.roll, game.app_dice

    def make(_: object) -> ft.Control:
        parts = scrolling(*_kind(selection)[0](selection, width - 16), gap=4)
        parts.scroll = ft.ScrollMode.ALWAYS
        return parts

    return bind(
        panel(live(shown, make), pad=ft.Padding(8, 7, 8, 5), width=width),
        height=lambda: most if fixed else min(most, _kind(selection)[1]),
    )
