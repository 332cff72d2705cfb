"""A numbered table for rolling a wave with real dice. Every creep has the same chance."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.defence.waves import Candidate
from companion.engine.printout import Listing

_DICE = (6, 4, 8, 10, 12, 20)  # the d6 first, since every table has one
_DIGIT_DICE = {100: "two", 1_000: "three", 10_000: "four"}


class TableRow(NamedTuple):
    first: int
    last: int
    creep: Candidate | None  # None is "roll again"

    @property
    def faces(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


class DiceTable(NamedTuple):
    sides: int
    rows: tuple[TableRow, ...]

    @property
    def instructions(self) -> str:
        die = f"a d{self.sides}"
        if digits := _DIGIT_DICE.get(self.sides):
            die += f" ({digits} d10 read as digits; all zeros is {self.sides})"
        return (
            f"Roll {die} for each creep, and take its value off the power until none is left."
            " Roll again if a creep is worth too much, or leaves a rest that no creeps add up to."
            " If the power cannot be made, aim for the largest total below it."
        )


def dice_table(candidates: Iterable[Candidate]) -> DiceTable:
    """The cheapest creep comes first, on the die that needs rolling again least often."""
    creeps = sorted(
        (c for c in candidates if c.models != 0), key=lambda c: (c.value, c.name.casefold(), c.id)
    )
    if not creeps:
        return DiceTable(_DICE[0], ())
    many = len(creeps)
    dice = [sides for sides in _DICE if sides >= many] or [min(s for s in _DIGIT_DICE if s >= many)]
    sides = min(dice, key=lambda sides: sides % many / sides)
    each = sides // many
    rows = [TableRow(at * each + 1, (at + 1) * each, creep) for at, creep in enumerate(creeps)]
    if sides % many:
        rows.append(TableRow(many * each + 1, sides, None))
    return DiceTable(sides, tuple(rows))


def dice_listing(candidates: Sequence[Candidate], unit: str = "Creep") -> list[Listing]:
    """The table as a sheet to print, if there is anything to roll for."""
    table = dice_table(candidates)
    rows = [
        (row.faces, row.creep.name, str(row.creep.value), str(row.creep.models or "any"))
        if row.creep
        else (row.faces, "Roll again", "", "")
        for row in table.rows
    ]
    columns = {f"d{table.sides}": 2, unit: 12, "Value": 2, "Owned": 2}
    how = table.instructions.replace("creep", unit.lower())
    return [Listing("Rolling with real dice", how, columns, rows)] if rows else []
