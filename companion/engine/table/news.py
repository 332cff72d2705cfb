"""What people are told of what has just happened. None of it needs a hand on the table."""

from typing import Literal, NamedTuple

NoticeTone = Literal["note", "warn"]


class Notice(NamedTuple):
    """A line of news or advice, which is shown beside the orders (see `orders.py`)."""

    tone: NoticeTone
    text: str
    detail: str = ""


class Sign(NamedTuple):
    """An icon and a few words that flash on screen, for what is worth a cheer or a groan."""

    icon: str
    text: str
    tone: Literal["good", "gold", "bad"]
    # The number of a unit that has just left, in whose place on screen the sign is shown; 0 for
    # none.
    number: int = 0
