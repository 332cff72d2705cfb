"""What each line of a roster was taken for, and what the user may say of it."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from companion.engine.content.roles import Side

# What the numbers are in lines such as "Goblin 12" or "Goblin;12". It is "" until the user says.
BareNumbers = Literal["", "counts", "prices"]


class TakenFor(Enum):
    """What a line was taken for. Only a `PROFILE` is imported."""

    PROFILE = auto()
    TITLE = auto()
    HEADER = auto()  # it names the columns
    SECTION = auto()
    PART = auto()  # a model or a weapon in an army's unit, or an upgrade in an inventory
    TOTAL = auto()
    REMARK = auto()
    LEFT_OUT = auto()  # by the user
    UNCLEAR = auto()


class LineResult(NamedTuple):
    """One line that is not blank, as it was read."""

    place: str  # such as "row 7"; no two lines have the same
    text: str
    taken_for: TakenFor
    name: str = ""  # the profile's; for any other line, the name that it would have if kept
    models: int | None = None  # the number on this line alone, or None if it gives none
    # The profile that it made, which `pack.of(f"{kind}s")[key]` is. Lines that add up share one.
    kind: str = ""
    key: str = ""
    side: Side | None = None  # None unless the file or the user says which
    weapons: tuple[str, ...] = ()  # its options, or an army unit's parts, in the file's words
    section: str = ""  # the heading that it stands under
    cause: str = ""  # why it is unclear
    doubt: str = ""  # what was assumed in taking it so
    has_stats: bool = False  # whether it gives options, stats, or a price known to be the game's
    has_bare_number: bool = False  # whether `BareNumbers` bears on it, said or not


class LineChoice(NamedTuple):
    """What the user has said of one line. Each default says nothing.

    Keeping a line makes a profile of it. If the rest of it is unclear, only its name and its count
    are read. To give a line a name or a count is to keep it, unless `keep` is False.
    """

    keep: bool | None = None
    name: str = ""
    models: int | None = None
    side: Side | None = None
