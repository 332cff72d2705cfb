"""What people type into one cell: numbers, ticks and nothing."""

import re
from collections.abc import Iterable
from decimal import Decimal

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.words import fold

_BLANK = {"", "-", "–", "—", "none", "n/a"}
_YES = {"x", "×", "y", "yes", "true", "1", "✓", "✔", "☑", "☒", "✅", "●", "•", "*"}
_NO = {"n", "no", "false", "0", "☐"} | _BLANK
_UNLIMITED = ("unlimited", "any", "∞")

# The name in a row that adds up the others: "Total", "Subtotal:", "Grand total", "Sum".
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum):?")
# What programs add to a tick: the ".0" of "1.0", or the mark that draws a symbol as an emoji.
_TICK_DECORATION = re.compile(r"(?<=\d)[.,]0{1,2}$|\ufe0f")
# A unit after a number: points, gold, or inches in any spelling.
_UNIT = re.compile(r" ?(points?|pts?\.?|gold|gp|\"|''|”|\u2032\u2032|in\.?|inch(es)?)$")
# A cell in scientific format: "1.2e+03".
_SCIENTIFIC = re.compile(r"\d([.,]\d+)?e\+?\d\d?")
# "1,200" or "1.200", which is a thousand times more in one country than in another.
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# "1200", "1 200" or "1'200", perhaps with decimals that are all zero.
_WHOLE_NUMBER = re.compile(r"(?P<digits>\d+|\d{1,3}(?:[ '\u2019]\d{3})+)(?:[.,]0*)?")


def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or holds only a dash or a word for nothing."""
    return fold(cell) in _BLANK


def is_total(name: str) -> bool:
    """Return whether a row of this name is likely to be the sum of the others."""
    return bool(_TOTAL.fullmatch(fold(name)))


def tick(cell: str) -> bool | None:
    """Return whether a cell says yes or no, or None if it says neither.

    >>> tick("X"), tick("no"), tick("1.0"), tick("maybe")
    (True, False, True, None)
    """
    word = _TICK_DECORATION.sub("", fold(cell[:80]))
    if word in _YES:
        return True
    if word in _NO:
        return False
    return None


def whole_number(cell: str, what: str, least: int) -> int:
    """Return the whole number in a cell. `what` names it in a refusal.

    >>> cells = ("4", "4.0", "4,0", "4 pts", '4"', "1 200")
    >>> [whole_number(cell, "value", least=1) for cell in cells]
    [4, 4, 4, 4, 4, 1200]
    """
    word = _UNIT.sub("", fold(cell[:80])).lstrip("'+")
    if _SCIENTIFIC.fullmatch(word):
        exact = Decimal(word.replace(",", "."))
        word = f"{exact.normalize():f}"
    if _THOUSANDS_OR_DECIMALS.fullmatch(word):
        as_thousands = _digits_of(word)
        as_decimals = word[:-4]  # without the separator and its three digits
        raise BadInput(
            f"the {what} {word!r} can be read two ways; write {as_thousands} or {as_decimals}"
        )
    match = _WHOLE_NUMBER.fullmatch(word)
    number = int(_digits_of(match["digits"])) if match else None
    if number is None or number < least:
        raise BadInput(f"the {what} {cell[:80]!r} must be a whole number, {least} or more")
    if number > limits.COUNTER:
        raise OverLimit(f"the {what} can be at most {limits.COUNTER:,}")
    return number


def _digits_of(word: str) -> str:
    return "".join(filter(str.isdecimal, word))


def agreed_number(cells: Iterable[str], what: str, least: int) -> int | None:
    """Return the number that these cells all give, or None if they are all blank."""
    numbers = {whole_number(cell, what, least) for cell in cells if not is_blank(cell)}
    if len(numbers) > 1:
        raise BadInput(
            f"two columns give the {what}, as {min(numbers)} and {max(numbers)}; keep one"
        )
    return numbers.pop() if numbers else None


def models_owned(cells: Iterable[str]) -> int | None:
    """Return how many miniatures these cells say are owned. None means as many as are needed."""
    counts = []
    for cell in cells:
        if fold(cell) not in _UNLIMITED:
            without_times = cell.strip("xX× ")  # as in "x3" or "3×"
            counts.append(without_times or cell)
    return agreed_number(counts, "number of models", least=0)
