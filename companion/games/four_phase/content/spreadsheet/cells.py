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

_PAIR = re.compile(r"([a-z][a-z_ -]*?) ?[=:]? ?([+-]?\d{1,9})\"?(?:[ ,;]+|$)")


def read(field: str, cell: str) -> object:
    """The profile checks what this gives.

    >>> read("elements", "Fire +1, ice: −2"), read("effect", "Poison 2, difficulty 4")
    ({'fire': 1, 'ice': -2}, {'kind': 'poison', 'amount': 2, 'difficulty': 4})
    """
    if len(cell) > limits.NOTE_LENGTH * 4:
        raise OverLimit(f"the {field} can have at most {limits.NOTE_LENGTH * 4:,} characters")
    words = re.sub("[−–]", "-", fold(cell))
    if field in RANGES:
        return whole_number(cell, field, RANGES[field].least)
    if field in ("area", "once"):
        if (ticked := tick(cell)) is None:
            raise BadInput(f"{cell[:80]!r} under {field!r} is neither yes nor no")
        return ticked
    if field != "levels" and tick(cell) is False:
        return {} if field == "elements" else None
    if field == "elements":
        return _numbers(words, "element", ELEMENTS, "fire +1, ice -2")
    if field == "splash":
        return _numbers(words, "splash stat", Splash.model_fields, "range=2 attack=3 strength=3")
    if field == "levels":
        levels = filter(str.strip, re.split(r"[;\n]", cell))
        example = "xp=10 range=2; xp=20 attack=1"
        return [_numbers(fold(level), "gain", Level.model_fields, example) for level in levels]
    return _effect(words) if field == "effect" else words


def _effect(words: str) -> dict[str, object]:
    words = re.sub(r"^slow(ing|s)\b", "slow", re.sub(r"^knock ?down", "knock-down", words))
    kind, rest = re.split(r"(?![a-z-])[ ,:=]*", words, maxsplit=1)
    if kind not in EFFECTS:
        raise BadInput(unknown("effect", kind or words, EFFECTS))
    rest = f"amount {rest}" if rest[:1].isdecimal() else rest
    stats = ("amount", "difficulty")
    return {"kind": kind, **_numbers(rest, "effect stat", stats, "poison 2, difficulty 3")}


def _numbers(words: str, what: str, known: Collection[str], example: str) -> dict[str, int]:
    numbers: dict[str, int] = {}
    at = 0
    while at < len(words):
        if not (pair := _PAIR.match(words, at)):
            raise BadInput(f"{words[:80]!r} is not clear; write it as in {example!r}")
        key, at = re.sub("[ -]", "_", pair[1].strip()), pair.end()
        if key not in known:
            raise BadInput(unknown(what, key, known))
        if key in numbers:
            raise BadInput(f"{words[:80]!r} gives {key!r} twice; write it as in {example!r}")
        numbers[key] = int(pair[2])
    return numbers


def write(value: Any) -> SheetCell:
    if isinstance(value, bool):
        return "yes" if value else None
    if isinstance(value, dict):
        return ", ".join(f"{element} {n:+}" for element, n in sorted(value.items()))
    if isinstance(value, Effect):
        return (
            f"{value.kind} {_pairs([('amount', value.amount), ('difficulty', value.difficulty)])}"
        )
    if isinstance(value, Splash):
        return _pairs(value)
    if isinstance(value, tuple):
        return "; ".join(_pairs([("xp", level.xp), *level.gains.items()]) for level in value)
    cell: SheetCell = value
    return cell


def _pairs(numbers: Iterable[tuple[str, int]]) -> str:
    return " ".join(f"{stat}={number}" for stat, number in numbers)
