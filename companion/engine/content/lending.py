"""Units and statuses with no rule attached, which is how one game lends its own to another.

The Free table has no rules of its own, but can put any other game's miniatures on the table. A pack
that offers its profiles for that is a `Lender`, and each one arrives as a `PlainUnit`.
"""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import AfterValidator, Field

from companion.engine.content.appearance import Appearance, BaseProfile, Colour, Icon
from companion.engine.model import IF_ANY, Count, Note, Positive, tidy
from companion.engine.rules.statuses import Status

MOST_LEVELS = 10
STAT_LINE_LENGTH = 80


def _clean_stat_line(text: str) -> str:
    return tidy(text, STAT_LINE_LENGTH, "stat line")


class PlainUnit(BaseProfile):
    """A kind of unit with only a look, and the figures that a free table counts."""

    icon: Icon = "walker"
    colour: Colour = "orange"
    health: Count = 0  # 0 for one whose health is not counted
    bounty: Count = 0
    # For each level, the XP that it takes from the one before.
    levels: Annotated[tuple[Positive, ...], Field(max_length=MOST_LEVELS)] = ()
    # Its stat line, such as "M6 F3 A4". The app shows it, and never reads it.
    stats: Annotated[str, AfterValidator(_clean_stat_line), IF_ANY] = ""
    note: Annotated[Note, IF_ANY] = ""

    @classmethod
    def looking(
        cls,
        appearance: Appearance,
        name: str,
        *,
        health: int = 0,
        bounty: int = 0,
        levels: Iterable[int] = (),
        note: str = "",
    ) -> Self:
        """Return a unit that has the appearance of another game's profile."""
        return cls(
            name=name,
            health=health,
            bounty=bounty,
            levels=tuple(levels),
            note=note,
            **appearance._asdict(),
        )


class Lender:
    """A pack whose profiles and statuses can be used without its game."""

    def plain_units(self) -> Iterable[tuple[str, PlainUnit]]:
        """Return the id of each of its profiles, with that profile as a plain unit."""
        raise NotImplementedError

    @classmethod
    def plain_statuses(cls) -> Iterable[Status]:
        """Return its game's published statuses, with no rule attached."""
        return ()
