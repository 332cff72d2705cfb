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
from ..content.factions import FIGHTERS, Role, Stat
from .state import Game, Mission, Reward, Strength, Take, opponent

_HALF = Fraction(1, 2)


class Deal(NamedTuple):
    """What the four digits of resource gathering decide."""

    exact: Fraction  # (a + b - c) / d
    rounded: int
    to_proposer: bool  # otherwise the opponent takes
    beads: int  # the most that may be taken
    cells: int  # the most cells that they may come from


def deal(digits: Sequence[int], halves: Literal["up", "down"]) -> Deal:
    """Return who may take how many beads, given the digits that the four d8 show.

    >>> deal((6, 6, 5, 6), "up")
    Deal(exact=Fraction(7, 6), rounded=1, to_proposer=True, beads=6, cells=5)
    """
    a, b, c, d = digits
    exact = Fraction(a + b - c, d)
    # Not `round`, which sends every half to an even number and so to the opponent.
    rounded = floor(exact + _HALF) if halves == "up" else ceil(exact - _HALF)
    if rounded % 2 == 1:
        return Deal(exact, rounded, to_proposer=True, beads=a, cells=c)
    return Deal(exact, rounded, to_proposer=False, beads=b, cells=d)


def largest_take(giver: Abacus, taker: Abacus, beads: int, cells: int) -> tuple[Beads, ...]:
    """Return the largest take that fits the taker's rows, within these limits.

    It takes the cell that gives the most beads, again and again. That greedy choice is the best,
    since each further cell of a row can add no more than the one before it.
    """
    taken: list[Beads] = []
    candidates = list(giver.filled_cells())
    beads_left = beads

    def gain(candidate: Beads) -> int:
        already_taken = in_row(taken, candidate.row)
        fitting = taker.fitting(candidate.row, already_taken + candidate.count)
        return min(beads_left, fitting - already_taken)

    while candidates and len(taken) < cells:
        best = max(candidates, key=gain)
        gained = gain(best)
        if gained == 0:
            break
        candidates.remove(best)
        taken.append(best.replace(count=gained))
        beads_left -= gained
    return gathered(taken)


def spread_reward(abacus: Abacus, beads: int) -> tuple[Beads, ...]:
    """Return a place for each bead that fits: the emptiest cell of offence or defence.

    Beads are best spread thin, since a d10 picks the row.
    """
    placed = []
    for _ in range(beads):
        rows_with_room = [row for row in ROWS if abacus.fitting(row, 1)]
        if not rows_with_room:
            break
        cells = [(row, category) for category in (OFFENCE, DEFENCE) for row in rows_with_room]
        row, category = min(cells, key=lambda cell: abacus.at(*cell))
        abacus = abacus.slid(row, category, 1)
        placed.append(Beads(row=row, category=category, count=1))
    return gathered(placed)


def proposal(game: Game, question: Take | Reward) -> tuple[Beads, ...]:
    """Return the beads that the app suggests as an answer to the question."""
    own = game.sides[question.player].abacus
    if isinstance(question, Reward):
        return spread_reward(own, question.beads)
    giver = game.sides[opponent(question.player)].abacus
    return largest_take(giver, own, question.beads, question.cells)


def can_gain(game: Game, mission: Mission) -> bool:
    """Say whether the mission, at its luckiest, brings the active player a bead or a kill."""
    side = game.side
    other = game.sides[opponent(game.active)]
    if mission == "trade":
        return bool(largest_take(other.abacus, side.abacus, beads=1, cells=1))
    if mission == "battle":
        has_fighter = any(role in FIGHTERS for role in side.living)
        can_attack = has_fighter and side.abacus.total(OFFENCE) > 0
        return can_attack and bool(other.living)
    can_act = game.rules.positioning != "paid" or side.abacus.total(MOVEMENT) > 0
    anyone_lives = bool(side.living or other.living)
    has_room = bool(spread_reward(side.abacus, beads=1))
    return can_act and anyone_lives and has_room


def objection(game: Game, question: Take | Reward, beads: Sequence[Beads]) -> str:
    """Return why these beads are no answer to the question, or "" if they are one."""
    for entry in beads:
        is_a_cell = entry.row in ROWS and entry.category in CATEGORIES
        if not is_a_cell or entry.count < 0:
            return "An abacus has rows 1 to 10 and L1 to L4, and no negative beads."
    beads = gathered(beads)
    if isinstance(question, Take):
        giver = game.sides[opponent(question.player)]
        for entry in beads:
            available = giver.abacus.at(*entry.cell)
            if entry.count > available:
                place = f"row {game.row_name(entry.row)}, L{entry.category}"
                return f"{giver.name}: {place} holds {count(available, 'bead')}."
        if len(beads) > question.cells:
            return f"The beads may come from at most {count(question.cells, 'cell')}."
    if sum(entry.count for entry in beads) > question.beads:
        return f"That is more than the {count(question.beads, 'bead')} allowed."
    side = game.sides[question.player]
    for row in ROWS:
        arriving = in_row(beads, row)
        room = side.abacus.fitting(row, arriving)
        if room < arriving:
            return f"{side.name}: row {game.row_name(row)} has {count(room, 'free bead')}."
    return ""


def row_to_pay(abacus: Abacus) -> int | None:
    """Return the row whose L4 bead is best spent, or None if no row has one.

    That is the fullest row, where income would be lost.
    """
    rows = abacus.rows_with(MOVEMENT)
    return max(rows, key=lambda row: sum(abacus.rows[row - 1]), default=None)


def is_boosted(game: Game, player: str, unit: Role, stat: Stat) -> bool:
    """Say whether a boost to this multiplier holds in this turn."""
    boosts = game.boosts(player, unit)
    return any(boost.stat == stat and boost.turn == game.turn for boost in boosts)


def multiplier(game: Game, player: str, unit: Role, stat: Stat) -> Fraction:
    """Return a unit's multiplier in this turn, with any boost."""
    base = game.sides[player].faction.multiplier(unit, stat)
    return base + 1 if is_boosted(game, player, unit, stat) else base


def kills(attack: Strength, defence: Strength, combat: Literal["multiply", "tie-break"]) -> bool:
    """Say whether the attack beats the defence, by this house rule for combat."""
    if not attack.beads:
        return False
    if combat == "multiply":
        return attack.value > defence.value
    return (attack.beads, attack.multiplier) > (defence.beads, defence.multiplier)
