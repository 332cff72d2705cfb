"""The one kind of status: published, house, typed in at a free table, or just a named marker.

A status is data. Each game's rules read the fields that mean something in that game, and a named
marker is a status that has only a name and a countdown.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from companion.engine import limits
from companion.engine.content.appearance import Icon
from companion.engine.errors import BadInput
from companion.engine.model import IF_ANY, Count, Named
from companion.engine.words import count, unknown

_NOT_STORED = Field(exclude=True)


class Status(Named):
    """Something that a unit carries for a while, such as poison, and what that does to it."""

    icon: Icon = "aura"
    turns: Annotated[int, Field(ge=0, le=limits.MARKER_TURNS, strict=True)] = 0  # 0 never ends
    damage: Count = 0  # each turn
    move: Annotated[int, IF_ANY] = 0  # inches added to the unit's move; a negative number slows it
    loses_turn: Annotated[bool, IF_ANY] = False

    # Only a *published* status, which a game's own rules define, sets the fields below. A saved
    # game stores such a status as its `key` alone, so they are never written.
    adjective: Annotated[str, _NOT_STORED] = ""  # such as "poisoned"
    verb: Annotated[str, _NOT_STORED] = ""  # such as "poisons"
    colour: Annotated[str, _NOT_STORED] = "yellow"  # of its printed token
    tone: Annotated[Literal["good", "bad", "info", "gold"], _NOT_STORED] = "gold"  # of its chip
    # Whether `turns` goes down each time that it does its damage (a *tick*), rather than at the end
    # of each turn.
    counts_ticks: Annotated[bool, _NOT_STORED] = False
    cancels: Annotated[str, _NOT_STORED] = ""  # the key of the status with which it cancels out
    immunity: Annotated[str, _NOT_STORED] = ""  # the id of the trait that keeps it off

    def __str__(self) -> str:
        if self.turns:
            return f"{self.name}, {count(self.turns, 'turn')}"
        return self.name

    @property
    def is_published(self) -> bool:
        """Whether a game's own rules define it, and so give it words of its own."""
        return bool(self.adjective)

    @property
    def key(self) -> str:
        """What tells it apart from the other statuses on a unit."""
        return self.adjective or self.name

    @property
    def noun(self) -> str:
        """Its name in the middle of a sentence. A name that a user wrote stays as written."""
        return self.name.lower() if self.is_published else self.name

    def plain(self) -> "Status":
        """Return it as it is lent to a game that knows none of its rules."""
        return Status(name=self.name, icon=self.icon, turns=self.turns, damage=self.damage)


def require_only(allowed: Sequence[str], stated: Any) -> Any:
    """Return a status's fields as a file gives them, or refuse any that is not `allowed`.

    A field at its default is always accepted. Anything that is not a table of fields is passed on,
    for the status's own validation to refuse.
    """
    if not isinstance(stated, dict):
        return stated
    for name, value in stated.items():
        if name in allowed:
            continue
        field = Status.model_fields.get(name)
        if field is None or value != field.default:
            raise BadInput(unknown("field", str(name)[:80], allowed))
    return stated


def _with_no_rule(stated: Any) -> Any:
    return require_only(("name", "icon", "turns", "damage"), stated)


# A status as a pack defines it for a game that only keeps count.
CountedStatus = Annotated[Status, BeforeValidator(_with_no_rule)]
