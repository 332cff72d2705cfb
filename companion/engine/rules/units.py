"""Numbered units, such as creeps and monsters, and placing, removing and renumbering them.

When a unit leaves the table its number *rests*: no new unit gets it until the game releases it,
usually at the next turn. So one number does not mean two miniatures within a turn.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from operator import attrgetter
from typing import Any, ClassVar, Generic, Self, TypeVar

from companion.engine import limits
from companion.engine.errors import Gone, OverLimit
from companion.engine.model import Frozen
from companion.engine.rules.play import BasePlay
from companion.engine.rules.state import GameState


class Who(Frozen):
    """A unit, as it was known at the time of an event."""

    id: str
    profile: str
    name: str
    number: int

    def __str__(self) -> str:
        return f"{self.name} #{self.number}"


class Unit(Frozen):
    """A miniature on the table that is known by its number."""

    id: str
    number: int  # on its miniature's base
    profile: str


BY_NUMBER = attrgetter("number")
U = TypeVar("U", bound=Unit)


class UnitsState(GameState, Generic[U]):
    """The state of a game with numbered units. Each game stores those under a name of its own."""

    unit_word: ClassVar[str]  # what messages call one, such as "creep"

    freed: tuple[int, ...] = ()  # the numbers that are resting, since their units have just left
    made: int = 0  # how many units and structures have been made; their ids are numbered from it

    @property
    def units(self) -> Mapping[str, U]:
        """The units on the table, by id."""
        raise NotImplementedError

    def with_units(self, units: dict[str, U], freed: tuple[int, ...]) -> Self:
        """Return the state with these units on the table, and `freed` as its resting numbers."""
        raise NotImplementedError

    def name_of(self, unit: U) -> str:
        """Return the name of a unit's profile."""
        raise NotImplementedError

    def unit(self, key: str) -> U:
        """Return the unit with this id, or raise `Gone`."""
        unit = self.units.get(key)
        if unit is None:
            raise Gone(f"That {self.unit_word} is no longer on the table.")
        return unit

    def units_in_order(self) -> list[U]:
        return sorted(self.units.values(), key=BY_NUMBER)

    def chosen(self, keys: Iterable[str]) -> list[U]:
        """Return the units with these ids, each once, in the order of their numbers."""
        units = [self.unit(key) for key in set(keys)]
        units.sort(key=BY_NUMBER)
        return units

    def who(self, unit: U) -> Who:
        return Who(id=unit.id, profile=unit.profile, name=self.name_of(unit), number=unit.number)

    def called(self, unit: U) -> str:
        """Return a unit's name and number, such as "Troll #3"."""
        return f"{self.name_of(unit)} #{unit.number}"

    def free_numbers(self) -> Iterator[int]:
        """Return, without end and lowest first, the numbers that are neither in use nor at rest."""
        taken = {unit.number for unit in self.units.values()}
        taken.update(self.freed)
        return (number for number in count(1) if number not in taken)


S = TypeVar("S", bound=UnitsState[Any])


class UnitsPlay(BasePlay[S], Generic[S, U]):
    """The working copy of a game with numbered units."""

    def next_serial(self) -> int:
        """Return a number that no id in this game has had."""
        self.set(made=self.game.made + 1)
        return self.game.made

    def put_units(self, *units: U) -> None:
        """Put units on the table, each in place of any with the same id."""
        on_table = {**self.game.units}
        for unit in units:
            on_table[unit.id] = unit
        self.game = self.game.with_units(on_table, self.game.freed)

    def take_off(self, *gone: U) -> None:
        """Take units off the table, and let their numbers rest."""
        on_table = {**self.game.units}
        resting = list(self.game.freed)
        for unit in gone:
            on_table.pop(unit.id, None)
            resting.append(unit.number)
        self.game = self.game.with_units(on_table, tuple(resting))

    def require_room(self) -> None:
        """Raise `OverLimit` if the table can take no further unit."""
        most = limits.CREEPS_ON_TABLE
        if len(self.game.units) >= most:
            raise OverLimit(f"The table holds at most {most:,} {self.game.unit_word}s.")

    def correct_number(self, unit: U, number: int, called: str) -> str:
        """Give a unit a number, and return the label for undo.

        Taking another unit's number swaps the two. `called` is the unit's name in the log.
        """
        for other in self.game.units.values():
            if other.number == number:
                self.put_units(other.replace(number=unit.number))
        self.put_units(unit.replace(number=number))
        self.set(freed=tuple(resting for resting in self.game.freed if resting != number))
        return self.corrected(f"number of {called}", unit.number, number)
