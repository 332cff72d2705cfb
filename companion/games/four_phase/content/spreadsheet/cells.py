"""One field of a profile, from a cell and back."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.sheets.cells import tick, whole_number
from companion.engine.sheets.rows import SheetCell
from companion.engine.words import fold, unknown
from ..profiles import EFFECTS, ELEMENTS, RANGES, Effect, Level, Splash

_LONGEST_CELL = limits.NOTE_LENGTH * 4  # in characters

# A stat, its number, and the separator after it: "fire +1, ", "range=2 ", "attack: 3".
_STAT_AND_NUMBER = re.compile(
    r"(?P<stat>[a-z][a-z_ -]*?) ?[=:]? ?(?P<number>[+-]?\d{1,9})\"?(?:[ ,;]+|$)"
)
# "knockdown" or "knock down" at the start of an effect.
_KNOCK_DOWN = re.compile(r"^knock ?down")
# "slowing" or "slows" at the start of an effect.
_SLOWING = re.compile(r"^slow(ing|s)\b")
# The place where an effect's name ends, with any punctuation before its numbers.
_END_OF_NAME = re.compile(r"(?![a-z-])[ ,:=]*")


def read(field: str, cell: str) -> object:
    """Return the value that a cell gives a field. The profile has yet to validate it.

    >>> read("elements", "Fire +1, ice: −2"), read("effect", "Poison 2, difficulty 4")
    ({'fire': 1, 'ice': -2}, {'kind': 'poison', 'amount': 2, 'difficulty': 4})
    """
    if len(cell) > _LONGEST_CELL:
        raise OverLimit(f"the {field} can have at most {_LONGEST_CELL:,} characters")
    if field in RANGES:
        return whole_number(cell, field, RANGES[field].least)
    if field == "levels":
        return _levels(cell)
    ticked = tick(cell)
    if field in ("area", "once"):
        if ticked is None:
            raise BadInput(f"{cell[:80]!r} under {field!r} is neither yes nor no")
        return ticked
    if ticked is False:  # such as "no" or "0"
        return {} if field == "elements" else None
    text = fold(cell).replace("−", "-").replace("–", "-")
    if field == "elements":
        return _numbers(text, "element", ELEMENTS, example="fire +1, ice -2")
    if field == "splash":
        example = "range=2 attack=3 strength=3"
        return _numbers(text, "splash stat", Splash.model_fields, example)
    if field == "effect":
        return _effect(text)
    return text


def _levels(cell: str) -> list[dict[str, int]]:
    """Return the gains of each level. Semicolons or line ends divide the levels."""
    levels = [level for level in cell.replace("\n", ";").split(";") if level.strip()]
    example = "xp=10 range=2; xp=20 attack=1"
    return [_numbers(fold(level), "gain", Level.model_fields, example) for level in levels]


def _effect(text: str) -> dict[str, object]:
    """Return an effect's fields. A bare number after its name is its amount."""
    text = _KNOCK_DOWN.sub("knock-down", text)
    text = _SLOWING.sub("slow", text)
    kind, rest = _END_OF_NAME.split(text, maxsplit=1)
    if kind not in EFFECTS:
        raise BadInput(unknown("effect", kind or text, EFFECTS))
    if rest[:1].isdecimal():
        rest = f"amount {rest}"
    stats = ("amount", "difficulty")
    numbers = _numbers(rest, "effect stat", stats, example="poison 2, difficulty 3")
    return {"kind": kind, **numbers}


def _numbers(text: str, noun: str, stats: Collection[str], example: str) -> dict[str, int]:
    """Return the number that a text gives each stat. `noun` and `example` word the errors."""
    numbers: dict[str, int] = {}
    position = 0
    while position < len(text):
        pair = _STAT_AND_NUMBER.match(text, position)
        if not pair:
            raise BadInput(f"{text[:80]!r} is not clear; write it as in {example!r}")
        stat = pair["stat"].strip().replace(" ", "_").replace("-", "_")
        if stat not in stats:
            raise BadInput(unknown(noun, stat, stats))
        if stat in numbers:
            raise BadInput(f"{text[:80]!r} gives {stat!r} twice; write it as in {example!r}")
        numbers[stat] = int(pair["number"])
        position = pair.end()
    return numbers


def write(value: Any) -> SheetCell:
    """Return the cell for the value of a profile's field, in a form that `read` takes."""
    if isinstance(value, bool):
        return "yes" if value else None
    if isinstance(value, dict):  # the modifiers for elements
        return ", ".join(f"{element} {modifier:+}" for element, modifier in sorted(value.items()))
    if isinstance(value, Effect):
        return f"{value.kind} amount={value.amount} difficulty={value.difficulty}"
    if isinstance(value, Splash):
        return _pairs(value)
    if isinstance(value, tuple):  # the levels
        return "; ".join(_pairs([("xp", level.xp), *level.gains.items()]) for level in value)
    cell: SheetCell = value
    return cell


def _pairs(numbers: Iterable[tuple[str, int]]) -> str:
    return " ".join(f"{stat}={number}" for stat, number in numbers)
