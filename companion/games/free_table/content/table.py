"""What a table keeps count of. Kept in a pack, it is a template."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from companion.engine import limits
from companion.engine.content.appearance import BaseProfile, Colour, Icon
from companion.engine.content.lending import PlainUnit
from companion.engine.content.packs import BasePack, BaseScenario, Id
from companion.engine.errors import BadInput, OverLimit
from companion.engine.model import IF_ANY, Frozen, Name, checked
from companion.engine.rules.statuses import CountedStatus
from companion.engine.words import fold

# The most entries that each of a table's lists may have.
MOST = {"players": limits.PLAYERS, "counters": 12, "phases": 12, "statuses": 24, "roster": 200}
MOST_IN_A_WARBAND = 100
NOBODY = 0  # in place of a player's number, for the units that have no owner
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
    refills: Annotated[StrictBool, IF_ANY] = False  # each turn begins with it at its start

    @model_validator(mode="after")
    def _starts_within(self) -> Self:
        if not self.least <= self.start <= self.most:
            raise BadInput(f"{self.name} must start from {self.least:,} to {self.most:,}")
        return self

    def within_limits(self, value: int) -> int:
        """Return the value, or the nearer limit if it lies outside them."""
        return max(self.least, min(self.most, value))


class Warband(Frozen):
    """The units with which one player begins a game."""

    # The player's place among the table's players, counted from 1, so it outlasts a change of name.
    player: Annotated[int, Field(ge=0, le=limits.PLAYERS, strict=True)] = NOBODY
    units: tuple[PlainUnit, ...]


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
    activations: StrictBool = False  # units can be marked as activated
    warbands: tuple[Warband, ...] = ()  # the units that a game begins with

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

    @model_validator(mode="after")
    def _warbands_fit(self) -> Self:
        for player in {warband.player for warband in self.warbands}:
            size = sum(len(warband.units) for warband in self.warbands if warband.player == player)
            if size > MOST_IN_A_WARBAND:
                raise OverLimit(f"a warband can have at most {MOST_IN_A_WARBAND} units")
        return self

    @property
    def owners(self) -> tuple[int, ...]:
        """Each player's number, and then `NOBODY`."""
        return (*range(1, len(self.players) + 1), NOBODY)

    def _owner_of(self, warband: Warband) -> int:
        """Return a warband's player, or `NOBODY` if the table has too few players for that."""
        return warband.player if warband.player <= len(self.players) else NOBODY

    def warband(self, owner: int) -> tuple[PlainUnit, ...]:
        """Return the units with which one of the `owners` begins."""
        theirs = [warband for warband in self.warbands if self._owner_of(warband) == owner]
        return tuple(unit for warband in theirs for unit in warband.units)

    def with_warband(self, owner: int, units: Iterable[PlainUnit]) -> Self:
        """Return the table with these units in place of that owner's."""
        warbands = [warband for warband in self.warbands if self._owner_of(warband) != owner]
        if units := tuple(units):
            warbands.append(Warband(player=owner, units=units))
        return checked(self, warbands=sorted(warbands, key=lambda warband: warband.player))

    def warband_title(self, owner: int) -> str:
        if owner == NOBODY:
            return "Units with no owner"
        return f"{self.players[owner - 1]}'s warband"

    @property
    def starting_units(self) -> list[PlainUnit]:
        """The units of all its warbands."""
        return [unit for owner in self.owners for unit in self.warband(owner)]


class Pack(BasePack):
    game = "free-table"
    kinds = ()

    scenarios: dict[Id, Table] = {}

    @property
    def photos(self) -> set[str]:
        tables = self.scenarios.values()
        parts: list[BaseProfile] = []
        for table in tables:
            parts += [*table.counters, *table.roster, *table.starting_units]
        return {part.photo for part in parts if part.photo}
