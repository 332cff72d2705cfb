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
    events_with_signs = [(event, sign) for event in events if (sign := event.sign())]
    if not events_with_signs:
        return None
    top_event, top_sign = max(events_with_signs, key=lambda pair: _URGENCY[pair[1].tone])
    as_urgent = [event for event, sign in events_with_signs if sign.tone == top_sign.tone]
    if len(as_urgent) == 1:
        return top_sign
    if isinstance(top_event, JointEvent):
        alike = [event for event in as_urgent if isinstance(event, type(top_event))]
        if len(alike) == len(as_urgent):
            return Sign(top_sign.icon, top_event.joint_text(alike), top_sign.tone)
    return Sign(top_sign.icon, f"{top_sign.text}, and {len(as_urgent) - 1} more", top_sign.tone)
