"""A threat with no answer: creeps that nothing in a collection can hurt, and a way to mend that.

`Tuning.unhurt` finds such creeps, for the composer and for My miniatures alike.
"""

from collections.abc import Callable
from typing import Any, NamedTuple


class Unanswered(NamedTuple):
    """What a collection has no answer to, and the offer of one that needs no new miniature."""

    threat: str  # a sentence, such as "Nothing of yours gets through the Crab's armour."
    offer: str  # for a button, such as "Give Archer an armour-piercing upgrade"
    outcome: str  # a sentence that says what taking the offer has done
    mend: Callable[[Any], Any]  # returns the collection with the answer in it
