"""The one sign that is shown for all that an action did."""

from collections.abc import Iterable, Sequence
from typing import Self

from companion.engine.rules.events import Event
from companion.engine.table.news import Sign

_URGENCY = {"good": 0, "gold": 1, "bad": 2}


class JointEvent(Event):
    """An event of which one action can cause several, such as a kill."""

    @classmethod
    def joint_text(cls, events: Sequence[Self]) -> str:
        """Return the words of the one sign that stands for two or more of these."""
        raise NotImplementedError


def sign_for(events: Iterable[Event]) -> Sign | None:
    """Return a sign that covers all of the most urgent news among these events."""
    signed = [(event, sign) for event in events if (sign := event.sign())]
    if not signed:
        return None
    leader, leading = max(signed, key=lambda pair: _URGENCY[pair[1].tone])
    as_urgent = [event for event, sign in signed if sign.tone == leading.tone]
    if len(as_urgent) == 1:
        return leading
    if isinstance(leader, JointEvent):
        alike = [event for event in as_urgent if isinstance(event, type(leader))]
        if len(alike) == len(as_urgent):
            return Sign(leading.icon, leader.joint_text(alike), leading.tone)
    return Sign(leading.icon, f"{leading.text}, and {len(as_urgent) - 1} more", leading.tone)
