"""A numbered table for rolling a wave with real dice. Every creep has the same chance."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.defence.waves import Candidate
from companion.engine.printout import PrintedTable

_DICE = (6, 4, 8, 10, 12, 20)  # the d6 first, since every table has one
# Larger dice, by their sides, and how many d10 are read as their digits.
_DIGIT_DICE = {100: "two", 1_000: "three", 10_000: "four"}


class TableRow(NamedTuple):
    """The faces, from `first` to `last`, that bring one creep."""

    first: int
    last: int
    creep: Candidate | None  # None is "roll again"

    @property
    def faces(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


class DiceTable(NamedTuple):
    """The die to roll, by its number of `sides`, and the creep that each face brings."""

    sides: int
    rows: tuple[TableRow, ...]

    def instructions(self, noun: str) -> str:
        """Return how to roll a wave on this table. `noun` is the game's word for a creep."""
        die = f"a d{self.sides}"
        if self.sides in _DIGIT_DICE:
            digits = _DIGIT_DICE[self.sides]
            die = f"a d{self.sides} ({digits} d10 read as digits; all zeros is {self.sides})"
        return (
            f"Roll {die} for each {noun}, and take its value off the power until none is left."
            f" Roll again if a {noun} is worth too much, or leaves a rest that no {noun}s add up"
            " to. If the power cannot be made, aim for the largest total below it."
        )


def cheapest_first(creeps: Iterable[Candidate]) -> list[Candidate]:
    return sorted(creeps, key=lambda creep: (creep.value, creep.name.casefold(), creep.id))


def _best_die(creep_count: int) -> int:
    """Return the sides of the die that has a face for each creep and says "roll again" least."""
    large_enough = [sides for sides in _DICE if sides >= creep_count]
    if not large_enough:
        return min(sides for sides in _DIGIT_DICE if sides >= creep_count)
    return min(large_enough, key=lambda sides: (sides % creep_count) / sides)


def dice_table(candidates: Iterable[Candidate]) -> DiceTable:
    """Return the table for the creeps that have a miniature, with the cheapest first."""
    creeps = cheapest_first(creep for creep in candidates if creep.models != 0)
    if not creeps:
        return DiceTable(_DICE[0], ())
    sides = _best_die(len(creeps))
    faces_each = sides // len(creeps)
    rows = [
        TableRow(index * faces_each + 1, (index + 1) * faces_each, creep)
        for index, creep in enumerate(creeps)
    ]
    if rows[-1].last < sides:
        rows.append(TableRow(rows[-1].last + 1, sides, None))
    return DiceTable(sides, tuple(rows))


def _printed_row(row: TableRow) -> tuple[str, ...]:
    if row.creep is None:
        return row.faces, "Roll again", "", ""
    owned = "any" if row.creep.models is None else str(row.creep.models)
    return row.faces, row.creep.name, str(row.creep.value), owned


def dice_listing(candidates: Sequence[Candidate], unit: str = "Creep") -> list[PrintedTable]:
    """Return the table as one listing to print, or none if there is nothing to roll for.

    `unit` is the game's word for a creep, as a column's heading.
    """
    table = dice_table(candidates)
    if not table.rows:
        return []
    columns = {f"d{table.sides}": 2, unit: 12, "Value": 2, "Owned": 2}
    rows = [_printed_row(row) for row in table.rows]
    return [PrintedTable("Rolling with real dice", table.instructions(unit.lower()), columns, rows)]
