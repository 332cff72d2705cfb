"""The arithmetic of Township, in exact fractions. The rules and the screens both use it."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Literal, NamedTuple

from companion.engine.rules.abacus import (
    CATEGORIES,
    DEFENCE,
    MOVEMENT,
    OFFENCE,
    ROWS,
    Abacus,
    Beads,
    gathered,
    in_row,
)
from companion.engine.words import count
from ..content.factions import FIGHTERS, Role
from .state import Game, Mission, Reward, Stat, Strength, Take, opponent

_HALF = Fraction(1, 2)


class Deal(NamedTuple):
    exact: Fraction
    rounded: int
    to_proposer: bool
    beads: int
    cells: int


def deal(digits: Sequence[int], halves: Literal["up", "down"]) -> Deal:
    """
    >>> deal((6, 6, 5, 6), "up")
    Deal(exact=Fraction(7, 6), rounded=1, to_proposer=True, beads=6, cells=5)
    """
    a, b, c, d = digits
    exact = Fraction(a + b - c, d)
    # Not `round`, which sends every half to an even number and so to the opponent.
    rounded = floor(exact + _HALF) if halves == "up" else ceil(exact - _HALF)
    return Deal(exact, rounded, True, a, c) if rounded % 2 else Deal(exact, rounded, False, b, d)


def largest_take(giver: Abacus, taker: Abacus, beads: int, cells: int) -> tuple[Beads, ...]:
    """Within a row each further cell adds no more than the last, so the greedy choice is best."""
    taken: list[Beads] = []
    left = list(giver.held())

    def gain(some: Beads) -> int:
        had = in_row(taken, some.row)
        return min(beads, taker.fitting(some.row, had + some.count) - had)

    while left and len(taken) < cells and gain(best := max(left, key=gain)):
        left.remove(best)
        taken.append(best.replace(count=gain(best)))
        beads -= taken[-1].count
    return gathered(taken)


def spread_reward(abacus: Abacus, beads: int) -> tuple[Beads, ...]:
    """Each bead to the thinnest cell of offence or defence, since a d10 picks the row."""
    placed = []
    for _ in range(beads):
        cells = [(r, c) for c in (OFFENCE, DEFENCE) for r in ROWS if abacus.fitting(r, 1)]
        if cells:
            row, category = min(cells, key=lambda cell: abacus.at(*cell))
            abacus = abacus.slid(row, category, 1)
            placed.append(Beads(row=row, category=category, count=1))
    return gathered(placed)


def proposal(game: Game, question: Take | Reward) -> tuple[Beads, ...]:
    own = game.sides[question.player].abacus
    if isinstance(question, Reward):
        return spread_reward(own, question.beads)
    giver = game.sides[opponent(question.player)].abacus
    return largest_take(giver, own, question.beads, question.cells)


def can_gain(game: Game, mission: Mission) -> bool:
    """Whether the mission, at its luckiest, brings the active player a bead or a kill."""
    side, other = game.side, game.sides[opponent(game.active)]
    if mission == "trade":
        return bool(largest_take(other.abacus, side.abacus, 1, 1))
    if mission == "battle":
        return bool(
            side.abacus.total(OFFENCE) and set(FIGHTERS) & set(side.living) and other.living
        )
    can_act = game.rules.positioning != "paid" or side.abacus.total(MOVEMENT)
    return bool(can_act and (side.living or other.living) and spread_reward(side.abacus, 1))


def objection(game: Game, question: Take | Reward, beads: Sequence[Beads]) -> str:
    """Why these beads are no answer to the question, or nothing if they are one."""
    if any(b.row not in ROWS or b.category not in CATEGORIES or b.count < 0 for b in beads):
        return "An abacus has rows 1 to 10 and L1 to L4, and no negative beads."
    beads, side = gathered(beads), game.sides[question.player]
    if isinstance(question, Take):
        giver = game.sides[opponent(question.player)]
        for some in beads:
            if some.count > (held := giver.abacus.at(*some.cell)):
                place = f"row {game.row_name(some.row)}, L{some.category}"
                return f"{giver.name}: {place} holds {count(held, 'bead')}."
        if len(beads) > question.cells:
            return f"The beads may come from at most {count(question.cells, 'cell')}."
    if sum(some.count for some in beads) > question.beads:
        return f"That is more than the {count(question.beads, 'bead')} allowed."
    for row in ROWS:
        if (room := side.abacus.fitting(row, wanted := in_row(beads, row))) < wanted:
            return f"{side.name}: row {game.row_name(row)} has {count(room, 'free bead')}."
    return ""


def row_to_pay(abacus: Abacus) -> int | None:
    """The L4 bead that is best spent: that of the fullest row, where income would be lost."""
    rows = abacus.rows_with(MOVEMENT)
    return max(rows, key=lambda row: sum(abacus.rows[row - 1]), default=None)


def is_boosted(game: Game, player: str, unit: Role, stat: Stat) -> bool:
    return any((b.stat, b.turn) == (stat, game.turn) for b in game.boosts(player, unit))


def multiplier(game: Game, player: str, unit: Role, stat: Stat) -> Fraction:
    """As it stands in this turn."""
    return game.sides[player].faction.multiplier(unit, stat) + is_boosted(game, player, unit, stat)


def kills(attack: Strength, defence: Strength, combat: Literal["multiply", "tie-break"]) -> bool:
    if not attack.beads:
        return False
    if combat == "multiply":
        return attack.value > defence.value
    return (attack.beads, attack.multiplier) > (defence.beads, defence.multiplier)
