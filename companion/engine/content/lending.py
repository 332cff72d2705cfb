"""Units and statuses with no rule attached, which is how one game lends its own to another."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import Field

from companion.engine.content.appearance import Appearance, BaseProfile, Colour, Icon
from companion.engine.model import Count, Positive
from companion.engine.rules.statuses import Status

MOST_LEVELS = 10


class PlainUnit(BaseProfile):
    icon: Icon = "walker"
    colour: Colour = "orange"
    health: Count = 0  # 0 for one whose health is not counted
    bounty: Count = 0
    levels: Annotated[tuple[Positive, ...], Field(max_length=MOST_LEVELS)] = ()  # XP from the last

    @classmethod
    def looking(cls, appearance: Appearance, name: str, **counted: Any) -> Self:
        return cls(name=name, **appearance._asdict(), **counted)


class PlainStatus(Status):
    """The name under which Point-Buy's pack lends its statuses."""

    @staticmethod
    def of(kind: Status, turns: int, damage: int) -> Any:
        return kind.plain()


class Lender:
    """A pack whose profiles and statuses can be used without its game."""

    def plain_units(self) -> Iterable[tuple[str, PlainUnit]]:
        """Each with its profile's id."""
        raise NotImplementedError

    @classmethod
    def plain_statuses(cls) -> Iterable[Status]:
        return ()
