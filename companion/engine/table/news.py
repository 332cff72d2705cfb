"""What people are told of what has just happened. None of it needs a hand on the table."""

from typing import Literal, NamedTuple

NoticeTone = Literal["note", "warn"]


class Notice(NamedTuple):
    """A line of news or advice, which is shown beside the orders."""

    tone: NoticeTone
    text: str
    detail: str = ""


class Sign(NamedTuple):
    """Shown for a moment, for what is worth a cheer or a groan."""

    icon: str
    text: str
    tone: Literal["good", "gold", "bad"]
    number: int = 0  # of the unit that has left, whose place then shows it
