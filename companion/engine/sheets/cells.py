"""What people type into one cell: numbers, ticks and nothing."""

import re
from collections.abc import Iterable
from decimal import Decimal

from companion.engine import limits
from companion.engine.errors import BadInput, OverLimit
from companion.engine.words import fold

_NOTHING = {"", "-", "–", "—", "none", "n/a"}
_TICKS = {
    **dict.fromkeys(("x", "×", "y", "yes", "true", "1", *"✓✔☑☒✅●•*"), True),
    **dict.fromkeys(("n", "no", "false", "0", "☐", *_NOTHING), False),
}
_UNITS = r" ?(points?|pts?\.?|gold|gp|\"|''|”|\u2032\u2032|in\.?|inch(es)?)$"


def is_blank(cell: str) -> bool:
    return fold(cell) in _NOTHING


def is_total(name: str) -> bool:
    return bool(re.fullmatch(r"(grand |sub)?(totals?|sum):?", fold(name)))


def tick(cell: str) -> bool | None:
    """None if it says neither yes nor no.

    >>> tick("X"), tick("no"), tick("1.0"), tick("maybe")
    (True, False, True, None)
    """
    return _TICKS.get(re.sub(r"(?<=\d)[.,]0{1,2}$|\ufe0f", "", fold(cell[:80])))


def whole_number(cell: str, what: str, least: int) -> int:
    """
    >>> [whole_number(cell, "value", 1) for cell in ("4", "4.0", "4,0", "4 pts", '4"', "1 200")]
    [4, 4, 4, 4, 4, 1200]
    """
    word = re.sub(_UNITS, "", fold(cell[:80])).lstrip("'+")
    if re.fullmatch(r"\d([.,]\d+)?e\+?\d\d?", word):  # a cell in scientific format
        word = f"{Decimal(word.replace(',', '.')).normalize():f}"
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", word):
        whole = re.sub(r"[.,]", "", word)
        raise BadInput(f"the {what} {word!r} can be read two ways; write {whole} or {word[:-4]}")
    match = re.fullmatch(r"(\d+|\d{1,3}(?:[ '\u2019]\d{3})+)(?:[.,]0*)?", word)
    number = int(re.sub(r"\D", "", match[1])) if match else -1
    if number < least:
        raise BadInput(f"the {what} {cell[:80]!r} must be a whole number, {least} or more")
    if number > limits.COUNTER:
        raise OverLimit(f"the {what} can be at most {limits.COUNTER:,}")
    return number


def one_number(written: Iterable[str], what: str, least: int) -> int | None:
    """What several columns agree on."""
    numbers = {whole_number(cell, what, least) for cell in written if not is_blank(cell)}
    if len(numbers) > 1:
        raise BadInput(
            f"two columns give the {what}, as {min(numbers)} and {max(numbers)}; keep one"
        )
    return min(numbers, default=None)


def models_owned(written: Iterable[str]) -> int | None:
    """None is as many as needed."""
    counts = [c.strip("xX× ") or c for c in written if fold(c) not in ("unlimited", "any", "∞")]
    return one_number(counts, "number of models", 0)
