"""Distances are written as 24" everywhere. This rewords them for those who measure in cm."""

import re
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

# "cm" converts. "small-cm" reads the same numbers as centimetres, for small miniatures.
Distances = Literal["inches", "cm", "small-cm"]

# Rather than 2.54, so that moves and ranges still add up, and can be found on a tape.
CM_TO_THE_INCH = Decimal("2.5")

_DISTANCE = r'(?<![\w.])(?P<dice>[0-9]*d)?(?P<number>[0-9]+(?:\.[0-9]+)?)"'
_QUOTATION = r'(?<!\w)"[^"\s][^"\n]*"'


def reword(text: str, distances: Distances, own: Collection[str] = ()) -> str:
    """Quotations are left as they are, and so are the `own` texts, such as names, within it."""
    if distances == "inches" or '"' not in text:
        return text

    def one(found: re.Match[str]) -> str:
        dice, number = found["dice"] or "", found["number"]
        if not number:
            return found[0]
        if distances == "cm":
            scaled = (Decimal(number) * CM_TO_THE_INCH).normalize()
            number = f"{number} × {CM_TO_THE_INCH}" if dice else f"{scaled:f}"
        return f"{dice}{number}\u00a0cm"

    lower = text.lower()  # a heading may be in capitals
    within = sorted((words for words in own if words.lower() in lower), key=len, reverse=True)
    kept = [rf"(?<![0-9])(?i:{re.escape(words)})" for words in within]
    return re.sub("|".join((*kept, _QUOTATION, _DISTANCE)), one, text)


def own_texts(value: object) -> Iterator[str]:
    """What people wrote in a pack or a game that `reword` would otherwise change.

    A text that is nothing but a distance cannot be told from the game's own, and is left out.
    """
    if isinstance(value, str):
        if '"' in value and re.search(_DISTANCE, value) and not re.fullmatch(_DISTANCE, value):
            yield value
    elif isinstance(value, BaseModel):
        yield from own_texts(vars(value))
    elif isinstance(value, Mapping | tuple | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from own_texts(part)


def inches(number: int) -> str:
    return f'{number}"'
