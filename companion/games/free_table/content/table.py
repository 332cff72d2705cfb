"""What a table keeps count of. Kept in a pack, it is a template."""

from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from companion.engine import limits
from companion.engine.content.appearance import BaseProfile, Colour, Icon
from companion.engine.content.lending import PlainUnit
from companion.engine.content.packs import BasePack, BaseScenario, Id
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import Name
from companion.engine.rules.statuses import CountedStatus
from companion.engine.words import fold

# The most entries that each of a table's lists may have.
MOST = {"players": limits.PLAYERS, "counters": 12, "phases": 12, "statuses": 24, "roster": 200}
Number = Annotated[int, Field(ge=-limits.COUNTER, le=limits.COUNTER, strict=True)]


class Counter(BaseProfile):
    """Something that a table counts, such as lives or each player's score."""

    id: str = ""  # it outlasts a change of name; "" until `rules.state.with_ids` gives it one
    icon: Icon = "round-star"
    colour: Colour = "blue"
    start: Number = 0
    least: Number = 0
    most: Number = limits.COUNTER
    each: StrictBool = False  # one for each player
    bounties: StrictBool = False  # units' bounties can be paid into it

    @model_validator(mode="after")
    def _starts_within(self) -> Self:
        if not self.least <= self.start <= self.most:
            raise BadInput(f"{self.name} must start from {self.least:,} to {self.most:,}")
        return self

    def within_limits(self, value: int) -> int:
        """Return the value, or the nearer limit if it lies outside them."""
        return max(self.least, min(self.most, value))


class Table(BaseScenario):
    """What one Free table keeps count of, and for whom. It is this game's scenario."""

    players: Annotated[tuple[Name, ...], Field(min_length=1)] = ("Player 1",)
    counters: tuple[Counter, ...] = ()
    phases: tuple[Name, ...] = ()  # the parts of a turn, in order; there may be none
    units: StrictBool = False  # whether it has unit cards
    abacus: StrictBool = False  # whether each player has one
    facing: StrictBool = False  # counters that fill the screen face their players
    statuses: tuple[CountedStatus, ...] = ()  # its own; the other games' are offered too
    roster: tuple[PlainUnit, ...] = ()  # the units that were typed in

    @model_validator(mode="after")
    def _fits(self) -> Self:
        """Refuse too many of any part, and two parts of one name. Only phases may share one."""
        names_by_field = {
            "players": self.players,
            "counters": [counter.name for counter in self.counters],
            "phases": self.phases,
            "statuses": [status.name for status in self.statuses],
            "roster": [unit.name for unit in self.roster],
        }
        for field, names in names_by_field.items():
            if len(names) > MOST[field]:
                what = "typed units" if field == "roster" else field
                raise OverLimit(f"a table can have at most {MOST[field]} {what}")
            folded = [fold(name) for name in names]
            repeated = [name for name in names if folded.count(fold(name)) > 1]
            if repeated and field != "phases":
                raise BadInput(f"{repeated[-1]} is in the {field} twice")
        return self


class Pack(BasePack):
    game = "free-table"
    kinds = ()

    scenarios: dict[Id, Table] = {}

    @property
    def photos(self) -> set[str]:
        units = (unit for table in self.scenarios.values() for unit in table.roster)
        return {unit.photo for unit in units if unit.photo}
